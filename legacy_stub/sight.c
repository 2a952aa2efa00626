/* Who can see whom, and by what name. */
#include "stub.h"

namespace
{
int lights_in(P_obj list)
{
	int lights = 0;
	for (P_obj obj = list; obj; obj = obj->next_content)
		lights += IS_OBJ_STAT(obj, ITEM_LIT) != 0;
	return lights;
}

bool in_the_dark(P_char viewer, int room)
{
	return room != NOWHERE && !IS_AFFECTED(viewer, AFF_INFRAVISION) && !IS_AFFECTED2(viewer, AFF2_ULTRAVISION) &&
	       !CAN_DAYPEOPLE_SEE(room);
}

/* The dark turns others into red shapes, and hides these altogether. */
bool is_cold(P_char ch)
{
	return IS_UNDEAD(ch) || IS_RACEWAR_UNDEAD(ch) || IS_PLANT(ch) ||
	       (IS_ELEMENTAL(ch) && GET_RACE(ch) != RACE_F_ELEMENTAL) ||
	       race_among(GET_RACE(ch),
			    { RACE_AQUATIC_ANIMAL, RACE_PARASITE, RACE_GOLEM, RACE_SNAKE, RACE_ARACHNID, RACE_INSECT });
}
}

int char_light(P_char ch)
{
	int lights = 0;
	if (sound(ch, "char_light"))
		for (P_obj worn : ch->equipment)
			lights += lights_in(worn);
	return lights;
}

int room_light(int room_nr, int flag)
{
	const int room = flag == REAL ? room_nr : real_room(room_nr);
	if (!sound_room(room, "room_light"))
		return -1;
	int lights = lights_in(world[room].contents);
	for (P_char ch = world[room].people; ch; ch = ch->next_in_room)
		for (P_obj worn : ch->equipment)
			lights += lights_in(worn);
	return world[room].light = MIN(lights, 127);
}

/* Nobody is excepted from being unseen, not even from their own sight. */
bool ac_can_see(P_char sub, P_char obj, bool)
{
	answer_or_throw();
	if (!sound(sub, "CAN_SEE") || !sound(obj, "CAN_SEE"))
		return false;
	if (sub->in_room == NOWHERE || !IS_AWAKE(sub) || WIZ_INVIS(sub, obj))
		return false;
	if (IS_TRUSTED(sub))
		return true;
	const bool invisible = IS_AFFECTED(obj, AFF_INVISIBLE) || IS_AFFECTED2(obj, AFF2_MINOR_INVIS);
	if ((invisible && !IS_AFFECTED(sub, AFF_DETECT_INVISIBLE)) || IS_BLIND(sub) || IS_AFFECTED(obj, AFF_HIDE))
		return false;
	return IS_NPC(sub) || !is_cold(obj) || !(in_the_dark(sub, sub->in_room) || in_the_dark(sub, obj->in_room));
}

/* The dark hides no object. */
bool ac_can_see_obj(P_char sub, P_obj obj, int)
{
	if (!sound(sub, "CAN_SEE_OBJ") || !sound(obj, "CAN_SEE_OBJ"))
		return false;
	if (IS_TRUSTED(sub) && GET_LEVEL(sub) >= IMMORTAL)
		return true;
	const unsigned hiding = ITEM_SECRET | ITEM_BURIED | (IS_PC(sub) ? ITEM_NOSHOW : 0) |
				(IS_AFFECTED(sub, AFF_DETECT_INVISIBLE) ? 0 : ITEM_INVISIBLE);
	return IS_AWAKE(sub) && !IS_BLIND(sub) && !IS_OBJ_STAT(obj, hiding);
}

/* A player in another shape looks with their own side's eyes, and is looked at as a mob. */
bool racewar(P_char viewer, P_char viewee)
{
	if (!readable(viewer, "racewar") || !readable(viewee, "racewar") || !IS_ALIVE(viewer) || !IS_ALIVE(viewee))
		return false;
	viewer = GET_PLYR(viewer);
	return !IS_TRUSTED(viewer) && !IS_TRUSTED(viewee) && opposite_racewar(viewer, viewee);
}

bool opposite_racewar(P_char ch, P_char victim)
{
	return readable(ch, "opposite_racewar") && readable(victim, "opposite_racewar") && IS_PC(ch) && IS_PC(victim) &&
	       GET_RACEWAR(ch) != GET_RACEWAR(victim);
}

char *PERS(P_char ch, P_char vict, int short_d) { return PERS(ch, vict, short_d, false); }

/* What `vict` calls `ch`. As in the host, the next call may overwrite the result. */
char *PERS(P_char ch, P_char vict, int, bool noansi)
{
	static char name[MAX_INPUT_LENGTH];
	if (!CAN_SEE(vict, ch))
		return strcpy(name, "someone");
	if (!IS_TRUSTED(vict) && in_the_dark(vict, ch->in_room))
		return strcpy(name, noansi ? "a red shape" : "&+ra red shape&n");
	if (!racewar(vict, ch))
		return J_NAME(ch);
	const race_names &race = race_names_table[GET_RACE(ch)];
	if (noansi)
		return strcpy(name, race.normal);
	snprintf(name, sizeof name, "%s %s", ANA(*race.normal), race.ansi);
	return name;
}
