/* Hand-written procs that do the jobs of the benchmark's triggers, the way the
 * host's own procs are written. They follow the game's rules as triggers do,
 * keep state in plain fields, and trust every pointer. */
#include "stub.h"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#else
#define CALLGRIND_START_INSTRUMENTATION
#endif

namespace
{
/* Vnums, as in world.rs. */
const int SIGIL = 30001, GUARD = 20001, BURIED = 20010, NEWCOMER = 20028, WATCHMAN = 20029, PROTOTYPES = 20000;
const int QUEST_TAG = 2100, DIGGING_SECONDS = 20;

struct {
	int count, phase, latches, mood, banned, proclibs;
} state;

char *sentries_lines[PROTOTYPES + 1];

bool carries(P_char ch, int vnum)
{
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		if (OBJ_VNUM(obj) == vnum)
			return true;
	return false;
}

bool is_helpless(P_char ch) { return !IS_AWAKE(ch) || IS_IMMOBILE(ch); }

void speak(P_char mob, const char *line)
{
	if (!is_helpless(mob))
		say(mob, line);
}

/* The work of the host's `act`, which the stub leaves out while it only counts output. */
void show_room(const char *text, P_char ch, P_char other)
{
	for (P_char reader = world[ch->in_room].people; reader; reader = reader->next_in_room) {
		if (!reader->desc)
			continue;
		char line[MAX_STRING_LENGTH], *end = line;
		for (const char *at = text; *at; at++) {
			if (*at != '$')
				*end++ = *at;
			else
				end = stpcpy(end, PERS(*++at == 'n' ? ch : other, reader, FALSE));
		}
		strcpy(end, "\r\n");
		send_to_char(line, reader);
	}
}

/* Of their group, or the pet or mount of somebody who is. */
bool is_with(P_char ch, P_char other)
{
	for (P_char one : { other, get_linked_char(other, LNK_PET), get_linking_char(other, LNK_RIDING) })
		if (one && (one == ch || (ch->group && one->group == ch->group)))
			return true;
	return false;
}

void burn(P_char attacker, P_char victim)
{
	struct damage_messages silent = {};
	const int rolled = dice(2, 6) + 3;
	act("Flames lick at you!", FALSE, victim, NULL, NULL, TO_CHAR);
	spell_damage(attacker, victim, rolled, SPLDAM_FIRE, RAWDAM_NOKILL | RAWDAM_NOEXP | SPLDAM_SPELL, &silent);
}

void ward(P_char mob, P_char ch)
{
	if (affected_by_spell(ch, SPELL_ARMOR))
		return;
	affected_type af = {};
	af.type = SPELL_ARMOR;
	af.duration = 5;
	af.level = GET_LEVEL(mob);
	affect_to_char(ch, &af);
}

/* As the host's own procs find one. */
P_char newest_mob(int vnum)
{
	const int rnum = real_mobile(vnum);
	P_char mob = character_list;
	while (mob && !(IS_NPC(mob) && GET_RNUM(mob) == rnum))
		mob = mob->next;
	return mob;
}

int mobs_in_zone(P_char mob, int vnum)
{
	const zone_data &zone = zone_table[world[mob->in_room].zone];
	int count = 0;
	for (int room = zone.real_bottom; room <= zone.real_top; room++)
		for (P_char other = world[room].people; other; other = other->next_in_room)
			count += IS_NPC(other) && IS_ALIVE(other) && GET_VNUM(other) == vnum;
	return count;
}

void event_later(P_char mob, P_char, P_obj, void *) { send_to_room("The bell falls silent.\r\n", mob->in_room); }

struct Digging {
	int room, hit, done;
};

void event_dig(P_char ch, P_char, P_obj, void *data)
{
	Digging work = *static_cast<Digging *>(data);
	if (ch->in_room != work.room || GET_HIT(ch) < work.hit || IS_FIGHTING(ch) || is_helpless(ch))
		return;
	if (++work.done == DIGGING_SECONDS)
		send_to_room("The hole is dug.\r\n", ch->in_room);
	else
		add_event(event_dig, WAIT_SEC, ch, NULL, NULL, 0, &work, sizeof work);
}
}

extern "C" {
int yard_hit_attack(P_obj, P_char ch, int cmd, char *arg)
{
	P_char victim = reinterpret_cast<P_char>(arg);
	if (cmd == CMD_MELEE_HIT && IS_ALIVE(victim) && !IS_TRUSTED(victim) && !is_with(ch, victim) &&
	    !CHAR_IN_SAFE_ROOM(ch) && !CHAR_IN_SAFE_ROOM(victim) && should_area_hit(ch, victim))
		burn(victim, victim);
	return FALSE;
}

int yard_area_attack(P_char mob, P_char, int cmd, char *)
{
	for (P_char victim = cmd == CMD_PULL ? world[mob->in_room].people : NULL, next; victim; victim = next) {
		next = victim->next_in_room;
		if (victim != mob && !IS_TRUSTED(victim) && should_area_hit(mob, victim))
			burn(mob, victim);
	}
	return FALSE;
}

int yard_long(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd != CMD_PULL || !IS_PC(ch) || GET_LEVEL(ch) < 5 || !GET_CLASS(ch, CLASS_WARRIOR) ||
	    GET_RACE(ch) != RACE_HUMAN || 100L * GET_HIT(ch) / GET_MAX_HIT(ch) <= 10 || IS_FIGHTING(ch) ||
	    carries(ch, SIGIL) || state.banned)
		return FALSE;
	for (int verse = 0; verse < 6; verse++) {
		speak(mob, "Hear me, traveller.");
		send_to_room("The hall falls silent.\r\n", mob->in_room);
		state.count++;
		state.mood = 3;
	}
	return FALSE;
}

int yard_cast(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd == CMD_PULL && ch)
		MobCastSpell(mob, ch, NULL, SPELL_CURE_LIGHT, 60);
	return FALSE;
}

int yard_mload_purge(P_char mob, P_char, int cmd, char *)
{
	if (cmd != CMD_PULL)
		return FALSE;
	P_char heir = read_mobile(GET_RNUM(mob), REAL);
	GET_BIRTHPLACE(heir) = ROOM_VNUM(mob->in_room);
	char_to_room(heir, mob->in_room, -2);
	act("$n dissolves into wisps of nothing.", TRUE, mob, NULL, NULL, TO_ROOM);
	extract_char(mob);
	return TRUE;
}

int yard_affect(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd == CMD_PULL) {
		ward(mob, ch);
		affect_from_char(ch, SPELL_ARMOR);
	} else if (cmd == CMD_NOD) {
		ward(mob, ch);
		if (affected_by_spell(ch, SPELL_ARMOR))
			send_to_char("Warded.\r\n", ch);
	}
	return FALSE;
}

int yard_echo(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd == CMD_PULL && ch)
		show_room("The lever creaks as $n pulls it, and $N frowns.", ch, mob);
	return FALSE;
}

int yard_gates(P_char, P_char ch, int cmd, char *)
{
	return cmd == CMD_EAST && ch && GET_CLASS(ch, CLASS_WARRIOR) && GET_RACE(ch) == RACE_HUMAN &&
	       !affected_by_spell(ch, SPELL_HASTE) && GET_LEVEL(ch) >= 5;
}

int yard_rset(P_char, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL && newest_mob(NEWCOMER))
		state.count = 7;
	return FALSE;
}

/* The ordinary mob of world.rs. Each vnum's proc would have its own line. */
int yard_sentry(P_char mob, P_char ch, int cmd, char *)
{
	if (cmd == CMD_EAST && ch && !carries(ch, SIGIL)) {
		speak(mob, sentries_lines[GET_VNUM(mob)]);
		return TRUE;
	}
	if (cmd == CMD_MOB_COMBAT && number(1, 100) <= 30) {
		char deed[] = "snarls.";
		state.count++;
		do_emote(mob, deed, 0);
	}
	return FALSE;
}

void yard_write_sentries_lines(void)
{
	for (int vnum = 0; vnum <= PROTOTYPES; vnum++)
		sentries_lines[vnum] = strdup(printed("You do not pass without sigil %d.", (vnum - 4) * 2).c_str());
}

int yard_idle(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_DEATH)
		send_to_room("A mob says 'Alas.'\r\n", mob->in_room);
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
	if (cmd != CMD_MOB_COMBAT || !GET_OPPONENT(mob))
		return FALSE;
	state.count++;
	for (int wanted = 2; wanted <= 5; wanted++)
		if (state.phase == wanted)
			speak(mob, "Burn!");
	const int share = 100L * GET_HIT(mob) / GET_MAX_HIT(mob);
	for (int step = 1; step <= 3; step++)
		if (share < step * 25 && !(state.latches & 1 << step)) {
			state.latches |= 1 << step;
			state.phase++;
		}
	return FALSE;
}

int yard_pulse(P_char mob, P_char ch, int cmd, char *arg)
{
	if (cmd == CMD_PERIODIC && ++state.count % 2000000000 == 0)
		speak(mob, "Time passes.");
	return yard_idle(mob, ch, cmd, arg);
}

int yard_oneof(P_char mob, P_char, int cmd, char *)
{
	static const char *const lines[] = { "Move along.", "Nothing to see here.", "Mind the step." };
	if (cmd == CMD_PULL)
		speak(mob, lines[number(0, 2)]);
	return FALSE;
}

int yard_counter(P_obj, P_char, int cmd, char *)
{
	if (cmd == CMD_RUB)
		state.count++;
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
	return shop_keeper(mob, ch, cmd, arg) || yard_other_verb(mob, ch, cmd, arg);
}

int yard_player_counter(P_char, P_char ch, int cmd, char *)
{
	if (cmd != CMD_PULL || !ch)
		return FALSE;
	affected_type *af = ch->affected;
	while (af && af->type != QUEST_TAG)
		af = af->next;
	if (!af) {
		affected_type tag = {};
		tag.type = QUEST_TAG;
		tag.duration = -1;
		tag.flags = AFFTYPE_STORE;
		af = affect_to_char(ch, &tag);
	}
	state.count = ++af->modifier;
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
		state.proclibs += IS_SET(obj->extra_flags, ITEM_PROCLIB) != 0;
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		state.proclibs += IS_SET(obj->extra_flags, ITEM_PROCLIB) != 0;
	for (P_obj obj : ch->equipment)
		state.proclibs += obj && IS_SET(obj->extra_flags, ITEM_PROCLIB);
}

int yard_count_guards(P_char mob, P_char, int cmd, char *) { return cmd == CMD_PULL && mobs_in_zone(mob, GUARD) > 0; }

int yard_signal_zone(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL)
		state.count += mobs_in_zone(mob, WATCHMAN);
	return FALSE;
}

int yard_radd(P_char, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL && newest_mob(BURIED))
		state.count++;
	return FALSE;
}

int yard_wait(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL)
		add_event(event_later, 10 * WAIT_SEC, mob, NULL, NULL, 0, NULL, 0);
	return FALSE;
}

int yard_dig(P_char mob, P_char, int cmd, char *)
{
	if (cmd == CMD_PULL && !is_helpless(mob)) {
		Digging work = { mob->in_room, GET_HIT(mob), 0 };
		add_event(event_dig, WAIT_SEC, mob, NULL, NULL, 0, &work, sizeof work);
	}
	return FALSE;
}

int yard_hour(int vnum)
{
	const int rnum = real_mobile(vnum);
	for (P_char mob = character_list; mob; mob = mob->next)
		if (IS_NPC(mob) && GET_RNUM(mob) == rnum)
			send_to_room("A bell tolls.\r\n", mob->in_room);
	return FALSE;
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

void yard_reset(int zone)
{
	for (int room = zone_table[zone].real_bottom; room <= zone_table[zone].real_top; room++)
		if (world[room].funct)
			send_to_room("Something stops you.\r\n", room);
}

void yard_clear_counters(void) { state = {}; }
void yard_print_counter(P_char ch) { send_to_char(printed("%d\r\n", state.count).c_str(), ch); }

/* The rest sets the stage, and reads it. */

/* Callgrind would spend most of its time on the building of the world. */
void yard_start_instrumenting(void) { CALLGRIND_START_INSTRUMENTATION; }

void yard_only_count_output(bool only) { counting = only; }

struct Census {
	int64_t people, hit_points, spells;
};

Census yard_census(int room_vnum)
{
	Census sums = {};
	for (P_char ch = world[real_room(room_vnum)].people; ch; ch = ch->next_in_room) {
		sums.people++;
		sums.hit_points += GET_HIT(ch);
		sums.spells += affected_by_spell(ch, SPELL_ARMOR);
	}
	return sums;
}

/* Everybody there is well again, on their feet and unwarded, the door is open, and every fight ends. */
void yard_restore(int room_vnum)
{
	room_data &room = world[real_room(room_vnum)];
	for (P_char ch = room.people; ch; ch = ch->next_in_room) {
		GET_HIT(ch) = GET_MAX_HIT(ch);
		SET_POS(ch, POS_STANDING + STAT_NORMAL);
		affect_from_char(ch, SPELL_ARMOR);
		REMOVE_BIT(ch->specials.act2, PLR2_WAIT);
	}
	while (combat_list)
		stop_fighting(combat_list);
	if (room.dir_option[0])
		room.dir_option[0]->exit_info = EX_ISDOOR;
}

/* Mobs and objects alike. Those that were loaded last come first in the host's lists. */
void yard_remove_all(int first_vnum, int last_vnum)
{
	int mobs = 0, objects = 0;
	for (int vnum = first_vnum; vnum <= last_vnum; vnum++) {
		mobs += real_mobile(vnum) < 0 ? 0 : mob_index[real_mobile(vnum)].number;
		objects += real_object(vnum) < 0 ? 0 : obj_index[real_object(vnum)].number;
	}
	for (P_obj obj = object_list, next; obj && objects; obj = next) {
		next = obj->next;
		if (OBJ_VNUM(obj) >= first_vnum && OBJ_VNUM(obj) <= last_vnum && objects-- && !OBJ_NOWHERE(obj))
			extract_obj(obj);
	}
	for (P_char mob = character_list, next; mob && mobs; mob = next) {
		next = mob->next;
		if (IS_NPC(mob) && GET_VNUM(mob) >= first_vnum && GET_VNUM(mob) <= last_vnum && mobs--)
			extract_char(mob);
	}
}

void yard_put_back(P_char ch, int room_vnum)
{
	if (ch->in_room != real_room(room_vnum)) {
		char_from_room(ch);
		char_to_room(ch, real_room(room_vnum), -2);
	}
}

P_char yard_first_mob(int room)
{
	P_char mob = world[room].people;
	while (mob && !IS_NPC(mob))
		mob = mob->next_in_room;
	return mob;
}

void yard_watch(P_char mob) { body(mob)->watched = true; }
void yard_next_hour(void) { time_info.hour = (time_info.hour + 1) % 24; }
int yard_room_of(P_char ch) { return ch->in_room; }
int yard_zone_of(P_char ch) { return world[ch->in_room].zone; }
void yard_face(P_char mob, P_char foe) { GET_OPPONENT(mob) = foe; }
mob_proc_type yard_proc_of(P_char mob) { return mob_index[GET_RNUM(mob)].func.mob; }
obj_proc_type yard_proc_of_obj(P_obj obj) { return obj_index[obj->R_num].func.obj; }
}
