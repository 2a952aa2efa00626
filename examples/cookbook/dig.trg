* Thirty seconds with a shovel opens the way down. Darkness slows it, friends speed it, and it can be left and taken up again.
#6340 R
T ACTIVITY dig
verb digging
work 20 "clearing rubble"
work 10 "levering the slab"
require has 6340
require door 6340 down closed
speed 50 if !light
assist 2 50
resumable
~
T CMD dig
begin dig
block
~
T FINISH dig
echo The slab tips over, and stairs lead down.
exit 6340 down state open both
~
S
