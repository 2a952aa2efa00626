* A tripwire drops a blade on whoever walks in from the south, unless they fly. A thief who searches there may find it.
* The finder steps over it from then on, and can `cut wire` for everybody until the zone resets.
#6490 R
T CMD search
if class thief or class rogue
if counter wire_cut = 0 on zone
cooldown 30 per actor
when stat dex + 1d40 > 100
  set wire_seen 1 on actor
  send actor You spot a tripwire across the way north. You could CUT the WIRE.
  block
end
~
T VERB cut wire
when counter wire_seen = 1 on actor and counter wire_cut = 0 on zone
  set wire_cut 1 on zone
  send actor You ease the tension off the wire, and cut it.
  around actor $n cuts a wire that you had not noticed.
else
  send actor You see no wire to cut.
end
~
T RESET
set wire_cut 0 on zone
~
S

#6491 R
T ENTER
if dir south
if ispc
if !aff fly
if counter wire_cut = 0 on zone
if counter wire_seen = 0 on actor
attack 15% hit "A wire snaps, and a blade swings into you!" room "A blade swings down into $n!"
~
S
