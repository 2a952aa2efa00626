* An ogre chief drops one prize: usually one of three gems, sometimes a helm, rarely the axe. Coins grow with his level.
* The weights add up to 100, so each is a percentage.
#6480 M
T DEATH
pick
option 70
  oload 6479 + 1d3
option 25
  oload 6483
option 5
  oload 6484
  zecho &+YThe axe of the ogre kings has a new master.&n
end
adjust coins level * 10 + 1d20
~
S
