* A shaman heals whichever mob beside it is worst off, once that one is below half.
#6070 M
T PULSE
if hp < 50 on ally
emote chants over ${ally}.
cast 'heal' ally
~
S
