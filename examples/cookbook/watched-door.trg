* While the butler is here, nobody picks the lock of the north door. He need not see them: he hears the pick.
#6230 M
T DOOR pick
if dir north
say Kindly do not ${verb} that lock, $n.
block
~
S
