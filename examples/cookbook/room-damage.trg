* Fumes take a twentieth of each player's hit points every tick, unless they wear a mask.
* The signal fires once for each player, so that each is tested alone.
#6190 R
T PULSE
signal vent_fumes for players
~
T SIGNAL vent_fumes
if !wearing 6190
silent
send actor Yellow fumes sear your lungs.
damage 5%
~
S
