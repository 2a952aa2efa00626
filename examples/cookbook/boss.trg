* A lich raises two skeletons at 66% and drains the room from 33%.
* When the fight ends and it still lives, it dismisses them and heals, which also re-arms both phases.
#6050 M
T HPBELOW 66
say Rise, my servants!
mload 6051 2
engage random by summons
~
T HPBELOW 33
say Enough! Your lives are mine.
set lich_draining 1
~
T FIGHT
if counter lich_draining = 1
attack 2d10 type negative scope room hit "The lich drains your life!"
~
T PEACE
purge summons
set lich_draining 0
heal full
~
T DEATH
purge summons
~
S
