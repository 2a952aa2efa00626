#5100 R
T CMD pull
if ispc
echo From Windows.
~
S
