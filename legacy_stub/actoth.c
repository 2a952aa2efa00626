/* Attacking, fleeing, quitting and the staff's commands. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
P_char foe_named(P_char ch, const char *argument)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char victim = *name ? get_char_room_vis(ch, name) : GET_OPPONENT(ch);
	if (!present(victim) || victim == ch || victim->in_room != ch->in_room)
		tell(ch, "They are not here.");
	else if (CHAR_IN_SAFE_ROOM(ch))
		tell(ch, "This is a place of peace.");
	else
		return victim;
	return NULL;
}

void engage(P_char ch, P_char victim)
{
	if (!IS_FIGHTING(ch))
		set_fighting(ch, victim);
	if (!IS_FIGHTING(victim))
		set_fighting(victim, ch);
}
}

/* The first blows fall in the next round. */
void do_hit(P_char ch, char *argument, int)
{
	P_char victim = foe_named(ch, argument);
	if (!victim)
		return;
	act("You attack $N!", FALSE, ch, NULL, victim, TO_CHAR);
	act("$n attacks you!", FALSE, ch, NULL, victim, TO_VICT);
	act("$n attacks $N!", FALSE, ch, NULL, victim, TO_NOTVICT);
	if (GET_OPPONENT(ch) != victim)
		stop_fighting(ch);
	engage(ch, victim);
}

/* Kicks and bashes are melee damage, but no attack of the round: no CMD_GOTHIT. */
void do_kick(P_char ch, char *argument, int cmd)
{
	P_char victim = foe_named(ch, argument);
	if (!victim)
		return;
	const char *verb = command[cmd - 1], *verbs = cmd == CMD_BASH ? "bashes" : "kicks";
	string to_char = printed("You %s $N.", verb), to_vict = printed("$n %s you.", verbs),
	       to_room = printed("$n %s $N.", verbs);
	damage_messages messages = { &to_char[0], &to_vict[0], &to_room[0], &to_char[0],
				     &to_vict[0], &to_room[0], 0,	    NULL };
	melee_damage(ch, victim, body(ch)->hits, 0, &messages);
}

/* True for one who withstands fear. Of the host's many reasons, the stub has one. */
bool fear_check(P_char ch)
{
	HostCall call;
	const bool fearless = !sound(ch, "fear_check") || !IS_ALIVE(ch) || IS_SET(ch->specials.act, ACT_ELITE);
	if (fearless && present(ch))
		announce("You know no fear.", "$n knows no fear.", ch);
	return fearless;
}

void do_flee(P_char ch, char *argument, int)
{
	STUDIOPROC_FLIGHT(ch); /* studioproc */
	HostCall call;
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	vector<int> ways;
	for (int dir = 0; dir < NUM_EXITS; dir++) {
		const room_direction_data *way = EXIT(ch, dir);
		if (way && way->to_room != NOWHERE && !(way->exit_info & (EX_CLOSED | EX_BLOCKED)) &&
		    (!*name || search_block(name, dirs, FALSE) == dir))
			ways.push_back(dir);
	}
	const int was_in = ch->in_room;
	if (!ways.empty())
		do_simple_move(ch, ways[number(0, ways.size() - 1)], MVFLG_FLEE);
	if (!present(ch))
		return;
	if (ch->in_room == was_in)
		return tell(ch, "You cannot escape!");
	stop_fighting(ch);
	StopAllAttackers(ch);
	tell(ch, "You flee!");
}

void do_quit(P_char ch, char *, int)
{
	if (IS_NPC(ch))
		return;
	announce("You leave the game.", "$n has left the game.", ch);
	log_out(ch);
}

/* Like several of the host's commands, it reads the descriptor without looking whether there is one. */
void do_toggle(P_char ch, char *, int)
{
	if (IS_NPC(ch) && !IS_MORPH(ch))
		return;
	if (!ch->desc)
		return fault("toggle reads the descriptor of %s, who has lost their link", J_NAME(ch));
	tell(ch, "You have nothing to toggle.");
}

/* The guild channel, which takes whoever uses it for a player. */
void do_gcc(P_char ch, char *, int)
{
	if (IS_NPC(ch))
		return fault("gcc reads the player's data of %s, who is a mob", J_NAME(ch));
	tell(ch, "You belong to no guild.");
}

void do_not_here(P_char ch, char *, int cmd)
{
	if (!is_procs_verb(command[cmd - 1]))
		pretended("command", command[cmd - 1]);
	tell(ch, "You cannot do that here.");
}

void do_goto(P_char ch, char *argument, int)
{
	const int room = real_room(strtol(argument, NULL, 10));
	if (room == NOWHERE || !*skip_spaces(argument))
		return tell(ch, "There is no such room.");
	act("$n is suddenly elsewhere.", TRUE, ch, NULL, NULL, TO_ROOM);
	char_from_room(ch);
	if (IS_ALIVE(ch) && ch->in_room == NOWHERE && char_to_room(ch, room, -1))
		act("$n is suddenly here.", TRUE, ch, NULL, NULL, TO_ROOM);
}

void do_load(P_char ch, char *argument, int)
{
	char kind[MAX_INPUT_LENGTH];
	const int vnum = strtol(first_word(argument, kind), NULL, 10), room = world[ch->in_room].number;
	const bool loaded = *kind == 'o' ? stub_item(vnum, PLACE_ROOM, room, NULL, NULL) : stub_spawn(vnum, room);
	if (present(ch))
		tell(ch, loaded ? "It appears." : "Load mob <vnum>, or obj <vnum>.");
}

void do_purge(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char victim = get_char_room_vis(ch, name);
	P_obj obj = find_near(ch, name);
	tell(ch, (victim && IS_NPC(victim)) || obj ? "Purged." : "Purge which mob or object?");
	if (victim && IS_NPC(victim))
		extract_char(victim);
	else if (obj)
		extract_obj(obj, TRUE);
}
