* Only the good can pick this sword up or wield it, and it cannot be put away in a fight.
#6210 O
T GET
if align < 350
send actor The hilt twists out of your grasp.
block
~
T WEAR
if align < 350
send actor The hilt twists out of your grasp.
block
~
T REMOVE
if fighting
send actor The sword will not leave your hand while a foe stands.
block
~
S
