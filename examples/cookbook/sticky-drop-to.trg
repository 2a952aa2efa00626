* When the last player leaves the inn, what was left on the floor goes to the lost property room.
#6290 R
T EMPTY
move floor 6291
~
S
