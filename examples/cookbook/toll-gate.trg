* Give the keeper 100 copper to cross the bridge once. The player's counter remembers the payment.
* The coins leave the game, or they could be had back from the keeper's corpse.
#6160 M
T BRIBE 1
adjust coins -amount on self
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
if counter toll_crossings = 0 on actor
say The toll is 100 copper.
block
~
S

* The payment is used up on the far side, because until then something else may refuse the move.
#6161 R
T ENTER
if dir west
if counter toll_crossings > 0 on actor
add toll_crossings -1 on actor
send actor The bar drops behind you.
~
S
