* One blow in ten from the main hand throws lightning that grows with the wielder's level.
* The wielder, the victim and the onlookers each get a line of their own.
#6400 O
T HIT
if where primary
chance 1/10
silent
send holder &+BLightning leaps from your blade into ${victim}!&n
send victim &+BLightning leaps from ${holder}'s blade into you!&n
around holder,victim &+BLightning leaps from ${holder}'s blade into ${victim}!&n
attack level of holder / 2 + 2d6 type lightning
~
S
