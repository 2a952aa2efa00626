* A tail sweep floors everyone who is fighting the wyrm, and spares onlookers.
#6020 M
T FIGHT
cooldown 16
emote sweeps $s tail across the floor.
attack 2d6+5 on enemies hit "The tail takes your legs from under you!"
knockdown on enemies
lag 2 on enemies
~
S
