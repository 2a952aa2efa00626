* A reeve pays for every three wolves. A kill counts for each player of the group who is there, and a pet's for its master.
#6430 M
T ASK "bounty" "wolf" "wolves"
when counter wolf_tally >= 3 on actor
  add wolf_tally -3 on actor
  adjust coins 300
  say Three fewer. Here is your bounty, $n.
else
  say I pay for three wolves. You have ${counter wolf_tally on actor}.
end
~
S

#6431 M
T DEATH
signal wolf_slain for group
~
T SIGNAL wolf_slain
if ispc
add wolf_tally 1 on actor
send actor Wolves slain: ${counter wolf_tally on actor}.
~
S
