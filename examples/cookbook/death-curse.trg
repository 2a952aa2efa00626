* A dying witch curses her killer's group. The curse lands after she is gone.
#6060 M
T DEATH
echo With her last breath, the witch points at $n.
wait 2
send group A chill settles on your soul.
affect curse 10 on group apply hitroll -5
~
S
