* An almoner gives each player 100 copper a day. The cooldown is kept on the player, so no respawn or reboot renews it.
#6440 M
T ASK "alms"
when cooling alms_given on actor
  say You have had today's, $n. Come back in ${cooling alms_given on actor}.
else
  cool alms_given 86400 on actor
  adjust coins 100
  say Spend it on bread, $n.
end
~
S
