* A dragon draws breath, and three seconds later burns everyone who stayed.
#6000 M
T FIGHT
cooldown 20
emote draws a long, rattling breath.
wait 3
attack 4d10+20 type fire scope room save breath half hit "&+RFlame washes over you!&n"
~
S
