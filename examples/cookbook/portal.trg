* Touching the mirror takes a player and their group to another room, with their pets. Teleport locks still hold.
#6140 O
T CMD touch
if arg names self
if where floor
block
signal mirror_draws for group
~
T SIGNAL mirror_draws
send actor The glass ripples and draws you in.
move actor 6141
when room 6141 on actor
  move pets 6141
end
~
S
