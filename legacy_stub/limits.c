/* Experience. Nobody gains or loses a level here, and no bonus multiplies a gain. */
#include <limits.h>

#include "stub.h"

namespace
{
/* Being well rested doubles a gain, and a race may add a third to that. */
const int GREATEST_FACTOR = 3;
}

/* It cannot take any away: every amount counts as at least 1. A player in another shape is a mob, and gets nothing. */
int gain_exp(P_char ch, P_char, int value, int)
{
	HostCall call;
	if (!sound(ch, "gain_exp") || IS_NPC(ch) || !sound_room(ch->in_room, "gain_exp") || CHAR_IN_SAFE_ROOM(ch))
		return 0;
	if (value > INT_MAX / GREATEST_FACTOR)
		fault("gain_exp was given %d, which its bonuses turn into a loss", value);
	value = MAX(1, value);
	GET_EXP(ch) = MIN(INT_MAX, static_cast<long>(GET_EXP(ch)) + value);
	return value;
}
