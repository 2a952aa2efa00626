* Whatever is dropped on the rope bridge falls into the gorge.
#6280 R
T DROP
echo ${item} slips between the planks.
move item 6281
at 6281 echo ${item} tumbles down from above.
~
S
