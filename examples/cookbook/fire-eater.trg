* An elemental is healed by fire, and takes half damage from weapons.
#6250 M
T HURT spell
if type fire
emote drinks in the ${attack}.
heal 10
block
~
T HURT melee
scale 50
~
S
