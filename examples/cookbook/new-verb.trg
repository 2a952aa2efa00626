* A word that the MUD does not know becomes a command in this room.
#6260 R
T VERB scry
send actor You whisper '${arg}', and the pool shows you a distant tower.
around actor $n stares into the pool.
~
S
