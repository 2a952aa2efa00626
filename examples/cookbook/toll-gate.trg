* Give the keeper 100 copper to cross the bridge once. The player's counter remembers the payment.
#6160 M
T BRIBE 1
when amount >= 100
say Thank you, $n. Cross when you like.
add toll_crossings 1 on actor
else
say ${amount} copper? I shall call that a tip. The toll is 100.
end
~
T LEAVE
if dir east
if ispc
when counter toll_crossings > 0 on actor
add toll_crossings -1 on actor
emote lifts the bar for $n.
else
say The toll is 100 copper.
block
end
~
S
