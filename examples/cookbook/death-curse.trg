* A dying witch curses her killer's group. The curse lands at once, so that logging out is no escape, and is felt later.
#6060 M
T DEATH
echo With her last breath, the witch points at $n.
affect curse 10 on group apply hitroll -5
wait 2
send group A chill settles on your soul.
~
S
