* Every four ticks the hedges move, and each exit leads to any one of the rooms 6171 to 6173.
#6170 R
T PULSE 4
exit 6170 north to 6171-6173
exit 6170 east to 6171-6173
echo The hedges creak and rearrange themselves.
~
S
