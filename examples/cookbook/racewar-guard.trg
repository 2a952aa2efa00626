* A sentry keeps the evil side out of town, pets and all. He attacks those he sees, and calls the zone's watchmen.
* The call has a cooldown. The lock has none, and needs no sight.
#6460 M
T LEAVE
if dir north
if side evil
emote bars the gate.
block
~
T ENTER any
if side evil
if cansee
engage actor
signal sentry_alarm
~
T SIGNAL sentry_alarm
cooldown 60
zecho &+RA horn sounds from the town gate!&n
signal watch_called zone
~
S

#6461 M
T SIGNAL watch_called
if awake on self
if !fighting on self
hunt actor
~
S
