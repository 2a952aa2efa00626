/* Walking, portals and dragging. */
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

/* The dragger goes first, by an ordinary command, and what they drag is put beside them. */
void do_drag(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], way[MAX_INPUT_LENGTH], verb[MAX_INPUT_LENGTH];
	snprintf(way, sizeof way, "%s", first_word(argument, name));
	first_word(way, verb);
	const int cmd = old_search_block(verb, 0, strlen(verb), command, 2), was_in = ch->in_room;
	if (cmd != CMD_ENTER && cmd_to_exitnumb(cmd) < 0)
		return tell(ch, "Drag what, and which way?");
	if (P_char tch = get_char_room_vis(ch, name)) {
		if (IS_NPC(tch) || GET_STAT(tch) > STAT_INCAP)
			return tell(ch, "Only a dying player can be dragged.");
		command_interpreter(ch, way);
		if (!present(ch) || !present(tch) || tch->in_room != was_in || ch->in_room == was_in)
			return;
		{
			Handover handover;
			if (STUDIOPROC_WALK(tch, STUDIOPROC_DRAGGED, ch->in_room, 0)) return; /* studioproc */
		}
		char_from_room(tch);
		if (is_out(tch) && char_to_room(tch, present(ch) ? ch->in_room : was_in, 0) && present(ch))
			announce("You drag $N behind you.", "$n drags $N in.", ch, NULL, tch);
		return;
	}
	P_obj obj = get_obj_in_list_vis(ch, name, world[was_in].contents);
	if (!obj || obj->type == ITEM_MONEY || (!CAN_WEAR(obj, ITEM_TAKE) && obj->type != ITEM_CORPSE))
		return tell(ch, "You cannot drag that.");
	if (STUDIOPROC_REFUSES(GET, ch, obj, 0)) return; /* studioproc */
	const Held held(obj);
	command_interpreter(ch, way);
	if (!present(ch) || !held.live() || !OBJ_IN_ROOM(obj, was_in) || ch->in_room == was_in)
		return;
	obj_from_room(obj);
	announce("You drag $p behind you.", "$n drags $p in.", ch, obj);
	obj_to_room(obj, ch->in_room);
}
