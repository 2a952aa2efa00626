* A key that can be carried off on foot, but goes back where it was found if its holder teleports.
#6300 O
T MOVED teleport home
send actor The iron key melts out of your hand.
move self home
~
S
