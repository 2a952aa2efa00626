* A wagon to climb into. Its inside is room 6310; it rolls between two stops every four ticks.
#6310 O
T CMD enter
if arg names self
if where floor
block
move actor 6310 via enter
~
T PULSE 4
if where floor
echo The wagon rolls away.
when room 6311
  move self 6312
else
  move self 6311
end
echo A wagon rolls up.
at 6310 echo The wagon jolts to a halt.
~
S

#6310 R
T CMD disembark
block
move actor outside 6310 via leave
~
S
