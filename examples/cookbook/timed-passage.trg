* A lever opens the portcullis for ten seconds. Pulling it again starts the time afresh.
#6180 R
T CMD pull lever
overlap restart
block
echo Chains rattle, and the portcullis stands open.
exit 6180 north state open both
wait 7
echo The portcullis shudders.
wait 3
exit 6180 north state locked both
echo The portcullis crashes down.
at 6181 echo The portcullis crashes down.
~
S
