* A collector takes pearls and pays for them. Anything else stays with the giver.
#6220 M
T OFFER
if !item 6220
say I have no use for ${item}.
block
~
T GIVE 6220
say Exquisite!
take 6220 on self
adjust coins 250
~
S
