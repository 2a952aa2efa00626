* A guard lets nobody north without a pass, and attacks anyone who tries twice.
* LEAVE hears fleeing, following and riding too, and no `if cansee` lets the invisible by.
#6090 M
T LEAVE
if dir north
if ispc
if !has 6090
block
when remembers
  say I warned you!
  engage actor
else
  say No pass, no entry. Do not try again.
  remember
end
~
S
