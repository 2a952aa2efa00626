/* Walking, doors and portals. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
const char *obstacle(P_char ch, int exitnumb)
{
	const room_direction_data *way = EXIT(ch, exitnumb);
	if (!way || way->to_room == NOWHERE || way->exit_info & EX_BLOCKED ||
	    (way->exit_info & EX_SECRET && way->exit_info & EX_CLOSED))
		return "You cannot go that way.";
	if (way->exit_info & EX_CLOSED)
		return "The door is closed.";
	if (IS_IMMOBILE(ch))
		return "You cannot move.";
	return GET_RIDER(ch) ? "Your rider decides where you go." : NULL;
}

void leave_message(P_char ch, int exitnumb, unsigned int flags)
{
	const char *verb = flags & MVFLG_FLEE ? "flees" : GET_MOUNT(ch) ? "rides" : "leaves";
	if (!(flags & MVFLG_NOMSG))
		act(printed("$n %s %s.", verb, dirs[exitnumb]).c_str(), TRUE, ch, NULL, NULL, TO_ROOM);
}

void enter_message(P_char ch, int exitnumb, unsigned int flags)
{
	const string from = exitnumb == DIR_UP	 ? "below" :
			    exitnumb == DIR_DOWN ? "above" :
						   printed("the %s", dirs[rev_dir[exitnumb]]);
	for (P_char other = world[ch->in_room].people; other && !(flags & MVFLG_NOMSG); other = other->next_in_room)
		if (other != ch)
			act(("$n enters from " + from + ".").c_str(), TRUE, ch, NULL, other,
			    TO_VICT | ACT_IGNORE_ZCOORD);
}

/* False if the room's proc kept the character, or took it. */
bool is_out(P_char ch)
{
	if (body(ch)->life != LIVE)
		used_after("a walk", "a character");
	return body(ch)->life == LIVE && ch->in_room == NOWHERE;
}

/* Followers type the direction themselves, so they pass special twice too. */
void drag_followers(P_char ch, int was_in, int exitnumb)
{
	vector<P_char> followers;
	for (follow_type *link = ch->followers; link; link = link->next)
		followers.push_back(link->follower);
	for (P_char follower : followers) {
		if (!present(follower) || !present(ch) || follower->in_room != was_in || !CAN_ACT(follower) ||
		    !MIN_POS(follower, POS_STANDING + STAT_RESTING) || IS_FIGHTING(follower) || !CAN_SEE(follower, ch))
			continue;
		act("You follow $N.", FALSE, follower, NULL, ch, TO_CHAR);
		SET_BIT(follower->specials.affected_by5, AFF5_FOLLOWING);
		type_line(follower, printed("%s %s", dirs[exitnumb], dirs[exitnumb]));
		REMOVE_BIT(follower->specials.affected_by5, AFF5_FOLLOWING);
	}
}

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

void do_move(P_char ch, char *, int cmd) { do_simple_move(ch, cmd_to_exitnumb(cmd), MVFLG_DRAG_FOLLOWERS); }

int do_simple_move(P_char ch, int exitnumb, unsigned int flags)
{
	HostCall call;
	if (!present(ch) || exitnumb < 0 || exitnumb >= NUM_EXITS || special(ch, exitnumb_to_cmd(exitnumb), NULL))
		return FALSE;
	return do_simple_move_skipping_procs(ch, exitnumb, flags);
}

int do_simple_move_skipping_procs(P_char ch, int exitnumb, unsigned int flags)
{
	HostCall call;
	if (const char *problem = obstacle(ch, exitnumb)) {
		tell(ch, problem);
		return FALSE;
	}
	{
		Handover handover;
		if (STUDIOPROC_WALK(ch, exitnumb, EXIT(ch, exitnumb)->to_room, flags)) return FALSE; /* studioproc */
	}
	if (!sound(ch, "the rest of a walk"))
		return FALSE;
	const int was_in = ch->in_room;
	const int new_room = was_in != NOWHERE && EXIT(ch, exitnumb) ? EXIT(ch, exitnumb)->to_room : NOWHERE;
	if (!sound_room(new_room, "the rest of a walk"))
		return FALSE;
	leave_message(ch, exitnumb, flags);

	/* To be seen arriving, the walker first drops into an occupied room and leaves it again. */
	if (world[new_room].people) {
		char_from_room(ch);
		if (!is_out(ch) || !char_to_room(ch, new_room, -2))
			return FALSE;
		enter_message(ch, exitnumb, flags);
	}
	char_from_room(ch);
	if (!is_out(ch))
		return FALSE;
	ch->specials.was_in_room = world[was_in].number;
	if (!char_to_room(ch, new_room, exitnumb))
		return FALSE;
	if (flags & MVFLG_DRAG_FOLLOWERS)
		drag_followers(ch, was_in, exitnumb);
	return TRUE;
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

void do_enter(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_obj portal = get_obj_in_list_vis(ch, name, world[ch->in_room].contents);
	if (!portal || portal->type != ITEM_TELEPORT || real_room(portal->value[0]) == NOWHERE)
		return tell(ch, "You find no way in.");
	announce("You enter $p.", "$n enters $p.", ch, portal);
	teleport_to(ch, real_room(portal->value[0]), 0);
}
