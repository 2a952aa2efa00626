* A cutpurse lifts 50 copper from a player, at most once a minute. The coins are on its corpse.
#6080 M
T PULSE
if coins >= 50 on random
if !fighting
cooldown 60
adjust coins -50 on random
adjust coins 50 on self
around random A cutpurse brushes past ${random}.
wait 5
send random Your purse feels lighter.
~
S
