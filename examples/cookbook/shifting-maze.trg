* Every four ticks the hedges move: one of two exits leads on, and the other back to the start.
#6170 R
T PULSE 4
pick
option
exit 6170 north to 6171
exit 6170 east to 6172
option
exit 6170 north to 6172
exit 6170 east to 6171
end
echo The hedges creak and rearrange themselves.
~
S
