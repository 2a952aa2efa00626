* A stile keeps every mob in the field, except the shepherd. Players come and go.
#6320 R
T BARRIER east
deny npc
allow shepherd
around actor $n balks at the stile.
~
S
