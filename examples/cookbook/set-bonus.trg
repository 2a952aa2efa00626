* Wearing all three pieces gives stone skin; taking any off ends it.
* WEAR and REMOVE come before the deed, so each waits a moment and then counts.
* The affect is short and renewed each tick, so it also ends if a piece is lost some other way.
* `mine` leaves alone a stone skin that somebody cast.
#6130 O
T WEAR
wait 0.25
signal granite_count
~
T PULSE
signal granite_count
~
T SIGNAL granite_count
if worn 6130,6131,6132 = 3 on self
unaffect 'stone skin' mine on self
affect 'stone skin' 10s on self apply ac -20
~
T REMOVE
if worn 6130,6131,6132 = 3
send actor The granite set falls silent.
unaffect 'stone skin' mine
~
S

#6131 O
T LIKE 6130
~
S

#6132 O
T LIKE 6130
~
S
