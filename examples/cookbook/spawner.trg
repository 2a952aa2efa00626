* A nest hatches a spider every other tick while players are in the zone, up to three at a time.
#6100 O
T PULSE 2
if pcs zone > 0
if mobs 6100 zone < 3
echo A spider crawls out of the nest.
mload 6100
~
S
