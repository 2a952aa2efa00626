* Fumes take a twentieth of each player's hit points every tick.
#6190 R
T PULSE
send players Yellow fumes sear your lungs.
damage 5% on players
~
S
