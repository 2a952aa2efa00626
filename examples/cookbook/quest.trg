* Three steps, remembered for each player: ask the herbalist, kill the boar, bring back its tusk.
#6200 M
T SPEECH "help" "work"
when counter tusk_quest = 0 on actor
  say A boar is rooting up my garden. Bring me its tusk.
  set tusk_quest 1 on actor
else when counter tusk_quest < 3 on actor
  say I am still waiting for that tusk, $n.
else
  say You have done enough, $n.
end
~
T GIVE 6200
when counter tusk_quest = 2 on actor
  say Peace at last! Take this.
  take 6200 on self
  give 6201
  adjust exp 500
  set tusk_quest 3 on actor
else
  say That is not your trophy.
  move item here
end
~
S

* Whoever strikes the last blow, each of the group who is on the quest gets a tusk. So does one who has lost theirs.
#6201 M
T DEATH
signal tusk_falls for group
~
T SIGNAL tusk_falls
if counter tusk_quest = 1 on actor or counter tusk_quest = 2 on actor
if !has 6200
send actor You wrench a tusk free.
oload 6200 carried actor
set tusk_quest 2 on actor
~
S
