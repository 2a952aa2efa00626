/* Standing, sitting, resting and sleeping. A position is a posture and a status, which change separately. */
#include "stub.h"

namespace
{
const int UNCHANGED = -1;

const struct {
	int cmd, posture, status;
	const char *to_char, *to_room;
} changes[] = {
	{ CMD_STAND, POS_STANDING, STAT_NORMAL, "You stand up.", "$n stands up." },
	{ CMD_SIT, POS_SITTING, UNCHANGED, "You sit down.", "$n sits down." },
	{ CMD_KNEEL, POS_KNEELING, UNCHANGED, "You kneel.", "$n kneels." },
	{ CMD_RECLINE, POS_PRONE, UNCHANGED, "You lie down.", "$n lies down." },
	{ CMD_REST, POS_SITTING, STAT_RESTING, "You rest.", "$n rests." },
	{ CMD_ALERT, UNCHANGED, STAT_NORMAL, "You are alert.", "$n looks alert." },
	{ CMD_SLEEP, UNCHANGED, STAT_SLEEPING, "You fall asleep.", "$n falls asleep." },
};

const char *objection(P_char ch, int cmd)
{
	if (!IS_AWAKE(ch))
		return "You would have to wake first.";
	if (IS_IMMOBILE(ch) && cmd != CMD_ALERT)
		return "You cannot move.";
	if (IS_FIGHTING(ch) && (cmd == CMD_SLEEP || cmd == CMD_REST))
		return "Not in the middle of a fight!";
	/* So one who slept on their feet and woke is resting, until they type alert. */
	return cmd == CMD_STAND && GET_POS(ch) == POS_STANDING ? "You are standing already." : NULL;
}
}

void do_posture(P_char ch, char *, int cmd)
{
	if (const char *problem = objection(ch, cmd))
		return tell(ch, problem);
	for (const auto &change : changes) {
		if (change.cmd != cmd)
			continue;
		const bool stays = change.posture == UNCHANGED || (cmd == CMD_REST && GET_POS(ch) == POS_PRONE);
		tell(ch, change.to_char);
		act(change.to_room, TRUE, ch, NULL, NULL, TO_ROOM);
		SET_POS(ch, (stays ? GET_POS(ch) : change.posture) +
				    (change.status == UNCHANGED ? GET_STAT(ch) : change.status));
	}
}

void do_wake(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char sleeper = *name ? get_char_room_vis(ch, name) : ch;
	if (IS_IMMOBILE(ch))
		return tell(ch, "You cannot move.");
	if (!sleeper)
		return tell(ch, "They are not here.");
	if (GET_STAT(sleeper) != STAT_SLEEPING)
		return tell(ch, sleeper == ch ? "You are awake already." : "They are awake already.");
	if (IS_AFFECTED(sleeper, AFF_SLEEP | AFF_KNOCKED_OUT))
		return tell(ch, "That sleep is too deep.");
	SET_POS(sleeper, GET_POS(sleeper) + STAT_RESTING);
	announce("You wake.", "$n wakes.", sleeper);
}
