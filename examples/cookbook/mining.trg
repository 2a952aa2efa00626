* A vein gives a lump of ore for every ten seconds of work, until its three are gone. A zone reset refills it.
#6350 R
T ACTIVITY quarry
verb mining
work 10
require counter vein_taken < 3
speed 200 if skill mine >= 50
repeat
~
T CMD mine
begin quarry
block
~
* cheat: allow reboot; the vein comes back with the zone
T FINISH quarry
add vein_taken 1
oload 6350 carried actor
~
T RESET
set vein_taken 0
~
S
