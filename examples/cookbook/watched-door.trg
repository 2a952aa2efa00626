* While the butler is here, nobody picks the lock of the north door.
#6230 M
T DOOR pick
if dir north
if cansee
say Kindly do not ${verb} that lock, $n.
block
~
S
