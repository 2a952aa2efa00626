* A stone heals whoever holds it and rubs it. It has as many charges as its value 0, and needs five minutes between them.
* Both the count and the rest are kept on the stone, and saved with it.
#6410 O
T CMD rub
if arg names self
block
when !where worn
  send actor You must hold the stone to use it.
else when counter stone_used >= value 0
  send actor The stone is cold and dead.
else when cooling stone_rest
  send actor The stone is not ready. It needs ${cooling stone_rest} more.
else
  cool stone_rest 300
  add stone_used 1
  send actor The stone warms. Charges left: ${number value 0 - counter stone_used}.
  heal 25 on actor
end
~
S
