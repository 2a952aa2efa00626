* Darts hit a player who walks in, unless they are nimble. The trap takes a minute to reload.
#6150 R
T ENTER
if ispc
cooldown 60
echo A flagstone clicks under $n.
when stat dex >= 90
  send actor You twist aside as darts hiss past.
else
  attack 3d6 hit "Darts stab into you!" room "Darts stab into $n!"
  affect poison 2 save para
end
~
S
