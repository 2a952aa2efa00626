* A sword casts fireball when it strikes, at most every 30 seconds, and heals its wielder on a word.
#6120 O
T HIT
cooldown 30
emote flares white-hot!
cast 'fireball' victim level 40
~
T SPEECH "ember mend me"
if where worn
cooldown 300
cast 'cure light' self
~
S
