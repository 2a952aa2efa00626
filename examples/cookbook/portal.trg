* Touching the mirror takes a player and their group to another room. Teleport locks still hold.
#6140 O
T CMD touch mirror
if where floor
block
send group The glass ripples and draws you in.
move group 6141
~
S
