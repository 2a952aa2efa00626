* A nest hatches a spider every other tick while players are in the zone, up to three at a time.
* They are counted in the whole world, or those that were lured away would be replaced.
#6100 O
T PULSE 2
if pcs zone > 0
if mobs 6100 world < 3
echo A spider crawls out of the nest.
mload 6100
~
S
