/* Hand-written procs that do the jobs of the benchmark's triggers, the way the
 * host's own procs are written. They keep state in the fields that the host
 * has for it, and trust every pointer. */
#include "stub.h"

namespace
{
const int SIGIL = 30001, ALARM = 50, GUARD = 20001;
const int QUEST_TAG = 2100;

int state[4];

bool carries(P_char ch, int vnum)
{
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		if (OBJ_VNUM(obj) == vnum)
			return true;
	return false;
}

void speak(P_char mob, const char *line)
{
	char buffer[MAX_INPUT_LENGTH];
	strcpy(buffer, line);
	do_say(mob, buffer, 0);
}

void event_later(P_char mob, P_char, P_obj, void *) { send_to_room("The bell falls silent.\r\n", mob->in_room); }

struct Digging {
	int room, hit, done;
};

void event_dig(P_char ch, P_char, P_obj, void *data)
{
	Digging work = *static_cast<Digging *>(data);
	if (!state[3] || ch->in_room != work.room || GET_HIT(ch) < work.hit || IS_FIGHTING(ch))
		return;
	if (++work.done % 10 == 0)
		send_to_char("You continue digging.\r\n", ch);
	add_event(event_dig, WAIT_SEC, ch, NULL, NULL, 0, &work, sizeof work);
}
}

extern "C" {
int yard_idle(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_DEATH)
		speak(mob, "Alas.");
	return FALSE;
}

int yard_other_verb(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL || cmd == CMD_PUSH || cmd == CMD_RUB)
		speak(mob, "Hands off.");
	return FALSE;
}

int yard_guard(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd != CMD_EAST || !ch || carries(ch, SIGIL))
		return FALSE;
	speak(mob, "You do not pass without the sigil.");
	return TRUE;
}

int yard_boss(P_char mob, P_char, int cmd, char *)
{
	int &rounds = state[0], &phase = state[1], &latches = state[2];
	if (cmd != CMD_MOB_COMBAT || !GET_OPPONENT(mob))
		return FALSE;
	rounds++;
	for (int wanted = 2; wanted <= 5; wanted++)
		if (phase == wanted)
			speak(mob, "Burn!");
	const int share = 100 * GET_HIT(mob) / GET_MAX_HIT(mob);
	for (int step = 1; step <= 3; step++)
		if (share < step * 25 && !(latches & 1 << step)) {
			latches |= 1 << step;
			phase++;
		}
	return FALSE;
}

int yard_pulse(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PERIODIC && ++state[0] % 2000000000 == 0)
		speak(mob, "Time passes.");
	return FALSE;
}

int yard_oneof(P_char mob, P_char, int cmd, char *)
{
	static const char *const lines[] = { "Move along.", "Nothing to see here.", "Mind the step." };
	if (cmd == CMD_PULL)
		speak(mob, lines[number(0, 2)]);
	return FALSE;
}

int yard_counter(P_obj obj, P_char, int cmd, char *)
{
	if (cmd == CMD_RUB)
		obj->value[7]++;
	return FALSE;
}

int yard_chance(P_char mob, P_char, int cmd, char *)
{
	if ((cmd == CMD_MOB_COMBAT || cmd == CMD_GOTHIT || cmd == CMD_TOROOM) && number(1, 100) <= 5)
		speak(mob, "Have at you!");
	return FALSE;
}

int yard_blade(P_obj, P_char ch, int cmd, char *)
{
	if (cmd == CMD_MELEE_HIT && number(1, 100) <= 5)
		send_to_room("The blade flares.\r\n", ch->in_room);
	return FALSE;
}

int yard_keeper(P_char mob, P_char ch, int cmd, char *arg)
{
	return shop_keeper(mob, ch, cmd, arg) || yard_idle(mob, ch, cmd, arg);
}

int yard_player_counter(P_char, P_char ch, int cmd, char *)
{
	for (affected_type *af = cmd == CMD_PULL && ch ? ch->affected : NULL; af; af = af->next)
		if (af->type == QUEST_TAG)
			return af->modifier++, FALSE;
	affected_type af = {};
	af.type = QUEST_TAG;
	af.duration = -1;
	af.flags = AFFTYPE_STORE;
	affect_to_char(ch, &af);
	return FALSE;
}

/* What the host does to bring speech to procs, and a listener's keyword tests. */
void yard_speech(P_char ch, const char *text)
{
	static const char *const words[] = { "dragon", "treasure", "password", "wizard", "quest",
					     "sword", "potion", "temple", "crown", "rumour" };
	char lower[MAX_INPUT_LENGTH] = "";
	for (P_char mob = world[ch->in_room].people; mob; mob = mob->next_in_room) {
		if (!IS_NPC(mob) || !mob_index[GET_RNUM(mob)].func.mob)
			continue;
		for (int at = 0; !*lower || at; at = text[at] ? at + 1 : 0)
			lower[at] = tolower(text[at]);
		for (const char *word : words)
			if (strstr(lower, word))
				speak(mob, "Ah, that.");
	}
	for (P_obj obj = world[ch->in_room].contents; obj; obj = obj->next_content)
		state[0] += IS_SET(obj->extra_flags, ITEM_PROCLIB) != 0;
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		state[0] += IS_SET(obj->extra_flags, ITEM_PROCLIB) != 0;
	for (P_obj obj : ch->equipment)
		state[0] += obj && IS_SET(obj->extra_flags, ITEM_PROCLIB);
}

/* Counts, or with `cmd` CMD_PUSH also bumps, the mobs of one vnum in the zone. */
int yard_zone(P_char mob, P_char, int cmd, char *)
{
	const zone_data &zone = zone_table[world[mob->in_room].zone];
	int count = 0;
	for (int room = zone.real_bottom; room <= zone.real_top; room++)
		for (P_char other = world[room].people; other; other = other->next_in_room)
			if (IS_NPC(other) && IS_ALIVE(other) && GET_VNUM(other) == GUARD)
				count++, state[0] += cmd == CMD_PUSH;
	if (count > ALARM)
		speak(mob, "Too many.");
	return FALSE;
}

/* Finds the newest mob of a vnum as the host's own procs do. */
int yard_remote(int vnum)
{
	const int rnum = real_mobile(vnum);
	for (P_char other = character_list; other; other = other->next)
		if (IS_NPC(other) && GET_RNUM(other) == rnum)
			return ++state[0];
	return 0;
}

int yard_wait(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL)
		add_event(event_later, 10 * WAIT_SEC, mob, NULL, NULL, 0, NULL, 0);
	return FALSE;
}

/* Starts digging, or with a null stops everybody's. */
void yard_dig(P_char ch)
{
	state[3] = ch != NULL;
	if (ch) {
		Digging work = { ch->in_room, GET_HIT(ch), 0 };
		add_event(event_dig, WAIT_SEC, ch, NULL, NULL, 0, &work, sizeof work);
	}
}

void yard_hour(int first_vnum, int last_vnum)
{
	for (P_char mob = character_list; mob; mob = mob->next)
		if (IS_NPC(mob) && GET_VNUM(mob) >= first_vnum && GET_VNUM(mob) <= last_vnum)
			send_to_room("A bell tolls.\r\n", mob->in_room);
}

/* A hook that offers its deed to the procs of one object and one character. */
int yard_parties(P_char ch, P_obj obj, P_char other)
{
	const bool heard = (obj && obj_index[obj->R_num].func.obj) || (other && IS_NPC(other) && mob_index[GET_RNUM(other)].func.mob);
	if (heard)
		send_to_char("Something stops you.\r\n", ch);
	return heard;
}

/* A hook that offers its deed to the procs of a room and of everything in it. */
int yard_room(P_char ch, int room)
{
	bool heard = world[room].funct;
	for (P_char mob = world[room].people; mob; mob = mob->next_in_room)
		heard |= IS_NPC(mob) && mob_index[GET_RNUM(mob)].func.mob;
	for (P_obj obj = world[room].contents; obj; obj = obj->next_content)
		heard |= obj_index[obj->R_num].func.obj != NULL;
	if (heard)
		send_to_char("Something stops you.\r\n", ch);
	return heard;
}

int yard_barrier(P_char ch)
{
	if (!IS_PC(ch) || isname("warden", GET_NAME(ch)))
		return FALSE;
	send_to_char("Something bars your way.\r\n", ch);
	return TRUE;
}

int yard_reset(int zone)
{
	for (int room = zone_table[zone].real_bottom; room <= zone_table[zone].real_top; room++)
		if (world[room].funct)
			send_to_room("Something stops you.\r\n", room);
	return FALSE;
}

/* Facts that the benchmark needs for its calls. */
int yard_room_of(P_char ch) { return ch->in_room; }
int yard_zone_of(P_char ch) { return world[ch->in_room].zone; }
void yard_face(P_char mob, P_char foe) { GET_OPPONENT(mob) = foe; }
mob_proc_type yard_proc_of(P_char mob) { return mob_index[GET_RNUM(mob)].func.mob; }
obj_proc_type yard_proc_of_obj(P_obj obj) { return obj_index[obj->R_num].func.obj; }
}
