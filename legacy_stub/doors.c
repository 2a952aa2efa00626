/* Opening, closing and locking doors. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
int direction_named(char *word)
{
	static const char *diagonals[] = { "nw", "sw", "ne", "se", "\n" };
	const int diagonal = search_block(word, diagonals, TRUE);
	return diagonal >= 0 ? DIR_NORTHWEST + diagonal : search_block(word, dirs, FALSE);
}

/* Takes "door", "north" or "door north". Says why not, and gives -1, unless the door has
 * all of the bits in `with` and none in `without`. */
int find_door(P_char ch, const char *argument, int with, int without)
{
	char first[MAX_INPUT_LENGTH], second[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, first), second);
	const int named = direction_named(*second ? second : first);
	for (int door = 0; *first && door < NUM_EXITS; door++) {
		const int info = EXIT(ch, door) ? EXIT(ch, door)->exit_info : 0;
		if ((named >= 0 && door != named) || !(info & EX_ISDOOR) || info & EX_SECRET)
			continue;
		const int missing = with & ~info, excess = without & info;
		if (!missing && !excess)
			return door;
		tell(ch, missing & EX_CLOSED ? "It is open." : missing ? "It is not locked." :
			 excess & EX_LOCKED ? "It is locked." : "It is closed already.");
		return -1;
	}
	tell(ch, "You see no such door.");
	return -1;
}

bool has_key(P_char ch, int door)
{
	const int key = EXIT(ch, door)->key;
	if (key <= 0 || count_held(ch, key, false))
		return true;
	tell(ch, "You do not have the key.");
	return false;
}

/* Tells the room, and makes the far side of the door agree. */
void worked_door(P_char ch, int door, const char *verb)
{
	const room_direction_data *way = EXIT(ch, door);
	room_direction_data *back = way->to_room == NOWHERE ? NULL : world[way->to_room].dir_option[rev_dir[door]];
	const int state = EX_CLOSED | EX_LOCKED;
	if (back && back->to_room == ch->in_room && back->exit_info & EX_ISDOOR)
		back->exit_info = (back->exit_info & ~state) | (way->exit_info & state);
	announce(printed("You %s the door.", verb).c_str(), printed("$n %ss the door.", verb).c_str(), ch);
}
}

void do_open(P_char ch, char *argument, int)
{
	const int door = find_door(ch, argument, EX_CLOSED, EX_LOCKED);
	if (door < 0)
		return;
	{
		Handover handover;
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_OPEN)) return; /* studioproc */
	}
	REMOVE_BIT(EXIT(ch, door)->exit_info, EX_CLOSED);
	worked_door(ch, door, "open");
}

void do_close(P_char ch, char *argument, int)
{
	const int door = find_door(ch, argument, 0, EX_CLOSED);
	if (door < 0)
		return;
	{
		Handover handover;
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_CLOSE)) return; /* studioproc */
	}
	SET_BIT(EXIT(ch, door)->exit_info, EX_CLOSED);
	worked_door(ch, door, "close");
}

void do_lock(P_char ch, char *argument, int)
{
	const int door = find_door(ch, argument, EX_CLOSED, EX_LOCKED);
	if (door < 0 || !has_key(ch, door))
		return;
	{
		Handover handover;
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_LOCK)) return; /* studioproc */
	}
	SET_BIT(EXIT(ch, door)->exit_info, EX_LOCKED);
	worked_door(ch, door, "lock");
}

void do_unlock(P_char ch, char *argument, int)
{
	const int door = find_door(ch, argument, EX_CLOSED | EX_LOCKED, 0);
	if (door < 0 || !has_key(ch, door))
		return;
	{
		Handover handover;
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_UNLOCK)) return; /* studioproc */
	}
	REMOVE_BIT(EXIT(ch, door)->exit_info, EX_LOCKED);
	worked_door(ch, door, "unlock");
}

void do_pick(P_char ch, char *argument, int)
{
	const int door = find_door(ch, argument, EX_CLOSED | EX_LOCKED, 0);
	if (door < 0)
		return;
	{
		Handover handover;
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_PICK)) return; /* studioproc */
	}
	REMOVE_BIT(EXIT(ch, door)->exit_info, EX_LOCKED);
	worked_door(ch, door, "pick");
}
