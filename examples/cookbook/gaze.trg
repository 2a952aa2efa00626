* A basilisk blinds one player at random, unless they save or have a mirror to hand.
#6010 M
T FIGHT
cooldown 12
when carrying 6010 on random or wearing 6010 on random
  send random Your mirror turns the basilisk's gaze aside.
else
  send random The basilisk stares into your eyes.
  around random The basilisk fixes its gaze on ${random}.
  affect blindness 10s on random save para
end
~
S
