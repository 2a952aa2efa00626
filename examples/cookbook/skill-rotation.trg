* A duellist uses three moves in a fixed order, one each round, and opens every fight with the first.
#6030 M
T FIGHT
add duel_step 1
when counter duel_step = 1
  do kick ${opponent}
else when counter duel_step = 2
  cast 'magic missile' opponent
else
  attack 3d6 hit "The duellist lunges and runs you through!"
  set duel_step 0
end
~
T PEACE
set duel_step 0
~
S
