* A sanctum that only clerics walk into, and that nobody teleports into or out of.
#6270 R
T ADMIT walk flee follow ride
if !class cleric
send actor The threshold will not let you by.
block
~
T ADMIT teleport
send actor A ward turns you aside.
block
~
T LEAVE teleport home
send actor A ward holds you here.
block
~
S
