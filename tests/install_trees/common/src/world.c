#include "host.h"
#include "studioproc_hooks.h" /* studioproc */

#if 0
/* An older draft. It's never compiled, and its braces don't balance. */
bool char_to_room(P_char ch, int room, int dir) { {
	ch->in_room = room; ch->in_room = room; ch->in_room = room; ch->in_room = room;
#endif

bool char_to_room(P_char who,
		  int where, /* an index */
		  int way)
{
	if (who->in_room == where)
		return false;
	// who->in_room = where;
	tell("who->in_room = where; }", who);
	who->in_room =
		where;
	STUDIOPROC_ARRIVED(who, way); /* studioproc */
	return way >= 0;
}

bool char_to_room(P_char who, int where) { return char_to_room(who, where, -1); }

int do_simple_move_skipping_procs(P_char ch, int way, unsigned how)
{
	const int need_movement = how ? 2 : 1;
	if (!EXIT(ch, way) || ch->moves < need_movement)
		return FALSE;
	if (STUDIOPROC_WALK(ch, way, EXIT(ch, way)->to_room, how)) return FALSE; /* studioproc */
	if (ch->life)
		if (!ch->flags)
			ch->moves -= need_movement;
	act("$n is off.", TRUE, ch, 0, 0, TO_ROOM);
	const int there = EXIT(ch, way)->to_room;
	char_from_room(ch);
	return char_to_room(ch, there, way);
}

void do_open(P_char ch, int door)
{
	if (door < 0)
		tell("No door.", ch);
	else if (EXIT(ch, door)->exit_info & EX_LOCKED)
		tell("Locked.", ch);
	else {
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_OPEN)) return; /* studioproc */
		REMOVE_BIT(EXIT(ch, door)->exit_info, EX_CLOSED);
	}
}

void do_close(P_char ch, int door)
{
	if (door >= 0)
		{ /* studioproc */
		if (STUDIOPROC_DOOR(ch, door, STUDIOPROC_CLOSE)) return; /* studioproc */
		SET_BIT(EXIT(ch, door)->exit_info, EX_CLOSED);
		} /* studioproc */
}

void teleport_to(P_char ch, int there)
{
	if (there == NOWHERE)
		return;
	if (STUDIOPROC_TELEPORT(ch, there)) return; /* studioproc */
#ifdef LOUD
	if (ch->flags) {
#else
	if (ch->life) {
#endif
		act("$n is gone.", TRUE, ch, 0, 0, TO_ROOM);
	}
	char_from_room(ch);
	char_to_room(ch, there, 0);
}

void spell_teleport(P_char, P_char vict)
{
	int there = roll();
	if (vict->in_room != there && STUDIOPROC_TELEPORT(vict, there)) return; /* studioproc */
	act("$n is gone.", TRUE, vict, 0, 0, TO_ROOM);
	if (vict->in_room != there) {
		char_from_room(vict);
		char_to_room(vict, there, -1);
	}
}

void spell_summon(P_char ch, P_char vict)
{
	int here;
	if (!vict)
		return;
	if (STUDIOPROC_TELEPORT(vict, ch->in_room)) return; /* studioproc */
	act("$n is called away.", TRUE, vict, 0, 0, TO_ROOM);
	here = ch->in_room;
	char_from_room(vict);
	char_to_room(vict, here, -1);
}

void spell_group_teleport(P_char ch)
{
	const int there = roll();
	EACH_MEMBER(member, ch)
	{
		{ P_char sp_mover = member->ch; if (STUDIOPROC_TELEPORT(sp_mover, there)) { if (IS_ALIVE(sp_mover)) continue; else return; } } /* studioproc */
		act("$n is gone.", TRUE, member->ch, 0, 0, TO_ROOM);
		char_from_room(member->ch);
		char_to_room(member->ch, there, -1);
	}
}

void spell_mind_travel(P_char ch)
{
	int there = NOWHERE;
	while (there == NOWHERE) there = roll(); /* studioproc */
	if (STUDIOPROC_TELEPORT(ch, there)) return; /* studioproc */
	char_from_room(ch);
	while (there == NOWHERE)
		there = roll();
	char_to_room(ch, there, -1);
}

void spell_relocate(P_char ch, P_char vict)
{
	teleport_to(ch, vict->in_room);
}

void reset_zone(int zone, int)
{
	world[zone].contents = nullptr;
#ifdef SIEGES
	roll();
#endif
	STUDIOPROC_RESET(zone); /* studioproc */
}

void enter_game(descriptor_data *d)
{
	tell("Welcome.", d->character);
	STUDIOPROC_LOGIN(d->character); /* studioproc */
	return;
}

void event_spellcast(P_char ch, P_char vict, int *spell)
{
	switch (*spell) {
	case 0:
		return;
	default:
		if (STUDIOPROC_CAST(ch, *spell, vict, nullptr)) return; /* studioproc */
		(*skills[*spell].spell_pointer)(roll(), ch, nullptr, 0, vict, nullptr);
	}
}

int melee_damage(P_char ch, P_char vict, double dam, int, damage_messages *messages)
{
	int left;
	if (!ch || !vict) {
		return DAM_NONEDEAD;
	}
	if (STUDIOPROC_HURT(ch, vict, dam, 0, messages)) return IS_ALIVE(ch) ? (IS_ALIVE(vict) ? DAM_NONEDEAD : DAM_VICTDEAD) : (IS_ALIVE(vict) ? DAM_CHARDEAD : DAM_BOTHDEAD); /* studioproc */
	left = vict->life -= static_cast<int>(dam);
	return left <= 0 && messages;
}

int spell_damage(P_char ch, P_char vict, double dam, int type, unsigned, damage_messages *messages, int *total)
{
	if (STUDIOPROC_HURT(ch, vict, dam, type, messages)) return IS_ALIVE(ch) ? (IS_ALIVE(vict) ? DAM_NONEDEAD : DAM_VICTDEAD) : (IS_ALIVE(vict) ? DAM_CHARDEAD : DAM_BOTHDEAD); /* studioproc */
	*total += type;
	return melee_damage(ch, vict, dam, 0, messages);
}

bool hit(P_char ch, P_char vict, P_obj weapon)
{
	int sic = roll();
	if (sic == -1 && !weapon)
		sic = 0;
	if (sic == -1) STUDIOPROC_CRIT(ch, vict, weapon); /* studioproc */
	if (sic == -1 && vict->life)
		critical_attack(ch);
	return true;
}

void set_fighting(P_char ch, P_char vict)
{
	GET_OPPONENT(ch) = vict;
	STUDIOPROC_FIGHT(ch, vict); /* studioproc */
}
static const int studioproc_commands = MAX_CMD + 1; /* studioproc */
#undef MAX_CMD /* studioproc */
#define MAX_CMD studioproc_commands /* studioproc */

const char *command[MAX_CMD] = {
	"north", /* 1, "and, no, more" */
	"say", "get",
	"triggers", /* studioproc */
	"\n"
};

#define CMD_GRT(n, least, function, rank) { cmd_info[n] = { function, least, rank }; }

void assign_command_pointers()
{
	CMD_GRT(1, STAT_DEAD, nullptr, 0);
	CMD_GRT(studioproc_staff_number(command), STAT_DEAD + POS_PRONE, studioproc_staff, MAXLVLMORTAL + 1); /* studioproc */
}

void command_interpreter(P_char ch, char *line)
{
	int verb;
	verb = old_search_block(line, command);
	if (STUDIOPROC_COMMAND(ch, verb, line)) return; /* studioproc */
	if (verb > 0 && cmd_info[verb].command_pointer)
		cmd_info[verb].command_pointer(ch, line, verb);
}

void do_flee(P_char ch, char *argument, int cmd)
{
	STUDIOPROC_FLIGHT(ch); /* studioproc */
	if (!argument || cmd)
		char_to_room(ch, roll(), 0);
}

bool leave_safe_room(P_char ch)
{
	STUDIOPROC_NOT_TOO_DEEP(TRUE); /* studioproc */
	return char_to_room(ch, roll(), 0);
}
