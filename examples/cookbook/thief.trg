* A cutpurse lifts a quarter of a player's coins, at most once a minute. They are on its corpse.
#6080 M
T PULSE
if coins >= 50 on random
if awake
if !fighting
cooldown 60
adjust coins 25% on self from random
around random A cutpurse brushes past ${random}.
wait 5
send random Your purse feels lighter.
~
S
