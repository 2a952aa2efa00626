* Below 30% of its hit points an ogre goes berserk, and gains an extra blow each round.
#6040 M
T HPBELOW 30
emote howls with rage!
affect berserk 60s on self apply damroll 10
~
T FIGHT
if affect berserk
attack 2d8 hit "The ogre's wild swing crunches into you!"
~
S
