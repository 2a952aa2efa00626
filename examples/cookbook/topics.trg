* A ferryman who is asked, not overheard: `ask ferryman about the bell`. One answer leads to the next topic.
* He trades his charm for the bell, once for each player who has heard the story.
#6420 M
T ASK *
when arg "bell" "chapel"
  say It rang in the chapel until the flood. Bring it to me, and I will REWARD you.
  when counter bell_quest = 0 on actor
    set bell_quest 1 on actor
  end
else when arg "reward" and counter bell_quest = 1 on actor
  say My own charm against drowning.
else when arg "river" "work" "help"
  say The river took our BELL.
else
  say I know nothing of that. Ask me about the RIVER.
end
~
T OFFER
if !item 6420 or counter bell_quest != 1 on actor
say I did not ask you for that.
block
~
T GIVE 6420
if counter bell_quest = 1 on actor
take 6420 on self
set bell_quest 2 on actor
say I never thought to hear it again.
give 6421
~
S
