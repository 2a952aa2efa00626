* No mortal's spell works in this room.
#6240 R
T CAST
if !staff
send actor Your ${spell} gutters and dies.
block
~
S
