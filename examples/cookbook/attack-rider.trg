* One blow in four from this dagger also burns with acid.
#6110 O
T HIT
chance 25
send self Your dagger hisses as it bites ${victim}.
attack 2d4 type acid hit "Acid eats into the wound!"
~
S
