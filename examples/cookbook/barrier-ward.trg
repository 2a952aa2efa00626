* Drop the salt, and no ghost can leave the room until it is picked up again.
#6330 O
T BARRIER any
deny ghost
around actor $n recoils from the salt.
~
S
