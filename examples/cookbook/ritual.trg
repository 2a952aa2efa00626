* At half health a cultist starts a ritual. Hurt him within twelve seconds, or a demon comes.
#6360 M
T ACTIVITY summoning
verb chanting
work 12
interrupt hurt move
~
T HPBELOW 50
say Come, master of the pit!
begin summoning on self
~
T CANCEL summoning
echo The half-formed gate collapses.
~
T FINISH summoning
echo A demon steps through the gate!
mload 6361
engage random by summons
~
S
