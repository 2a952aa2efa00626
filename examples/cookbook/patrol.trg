* By day a watchman walks between the gate and the market. By night he goes to the barracks and sleeps.
* `walk` finds the way from wherever he is, so he goes back to his round after a fight or a chase.
#6470 M
T PULSE
when hour < 6 or hour >= 21
  when !room 6473
    walk 6473
  else when awake
    do recline
    do sleep
  end
else when !awake or !position standing
  do wake
  do stand
else when counter patrol_back = 0
  walk 6472
else
  walk 6470
end
~
T MOVED
when room 6472
  set patrol_back 1
else when room 6470
  set patrol_back 0
end
~
S
