* `journal` tells a player where they stand in this zone's quests, in any of its rooms.
* It only reads the counters that the quests keep: here, those of the recipes `topics` and `kill-count`.
#6500 R
T ALSO zone
~
T VERB journal
send actor &+WYour journal of the Fens:&n
when counter bell_quest = 1 on actor
  send actor - Bring the ferryman the chapel's bell.
else when counter bell_quest = 2 on actor
  send actor - Done: the ferryman has his bell.
else
  send actor - The ferryman has something on his mind.
end
when counter wolf_tally > 0 on actor
  send actor - Wolves for the reeve: ${counter wolf_tally on actor}. He pays for every three.
end
~
S
