/* The game loop, and the doors through which Rust builds, plays and inspects the world. */
#include <algorithm>
#include <unordered_map>

#include "stub.h"

namespace
{
const int NOON = 12, MISCHIEF_PER_STEP = 6, STATS = 10;
const uint64_t DEFAULT_SEED = 1;
bool mini;

/* Pool entries are never unmapped while the world stands, so a stale one is safe to test. */
unordered_map<uint64_t, Body *> known_mobs;
unordered_map<uint64_t, Thing *> known_objs;

template <class Entry> uint64_t remember(unordered_map<uint64_t, Entry *> &known, Entry *entry)
{
	if (known.size() >= 64 && !(known.size() & (known.size() - 1)))
		for (auto at = known.begin(); at != known.end();)
			at = at->second->life == LIVE && at->second->id == at->first ? next(at) : known.erase(at);
	known[entry->id] = entry;
	return entry->id;
}

template <class Entry> Entry *recall(const unordered_map<uint64_t, Entry *> &known, uint64_t id)
{
	const auto found = known.find(id);
	return found != known.end() && found->second->life == LIVE && found->second->id == id ? found->second : NULL;
}

uint64_t id_of(P_char ch)
{
	ch = ch ? GET_PLYR(ch) : NULL;
	return !ch ? 0 : IS_PC(ch) ? body(ch)->id : remember(known_mobs, body(ch));
}

/* A player's id means whichever shape they are in. */
P_char character(uint64_t id)
{
	P_char ch = find_player(id);
	return !ch ? recall(known_mobs, id) : ch->only.pc->switched ? ch->only.pc->switched : ch;
}

/* Something that the driver asked for. Each has a fresh allowance of mischief. */
struct Step : Inside {
	Step()
	{
		if (depth == 1)
			hostility.budget = MISCHIEF_PER_STEP;
	}
};

bool matches(P_char ch, int vnum) { return vnum < 0 || (IS_NPC(ch) && GET_VNUM(ch) == vnum); }
bool matches(P_obj obj, int vnum) { return vnum < 0 || OBJ_VNUM(obj) == vnum; }

void shut_down()
{
	hostility.budget = 0;
	tear_down();
	forget_ledger();
	vector<ProcPlan> &procs = blueprint.procs;
	procs.erase(remove_if(procs.begin(), procs.end(), [](const ProcPlan &proc) { return proc.late; }), procs.end());
	known_mobs = {};
	known_objs = {};
}

void set_skill(Body *ch, int skill, int value)
{
	for (auto &known : ch->skills) {
		if (known.first == skill) {
			known.second = value;
			return;
		}
	}
	ch->skills.emplace_back(skill, value);
}

void set_stat(P_char ch, int stat, int value)
{
	stat_data &s = ch->base_stats;
	sh_int *const stats[STATS] = { &s.Str, &s.Dex, &s.Agi, &s.Con, &s.Pow, &s.Int, &s.Wis, &s.Cha, &s.Kar, &s.Luk };
	*stats[BOUNDED(0, stat, STATS - 1)] = value;
	balance_affects(ch);
}

bool character_deed(int deed, P_char ch, P_char other, int number, int value)
{
	switch (deed) {
	case DEED_WATCH:
		return body(ch)->watched = true;
	case DEED_CRIT:
		return body(ch)->critical = true;
	case DEED_SET_HIT:
		GET_HIT(ch) = number;
		number > 0 ? update_pos(ch) : die(ch, ch);
		return true;
	case DEED_SLAY:
		if (other)
			die(ch, other);
		return other;
	case DEED_TELEPORT:
		if (real_room(number) != NOWHERE)
			spell_teleport(GET_LEVEL(ch), ch, &printed("%d", number)[0], SPELL_TYPE_SPELL, ch, NULL);
		return real_room(number) != NOWHERE;
	case DEED_WANDER:
		if (!IS_FIGHTING(ch))
			take_turn(ch, number);
		return true;
	case DEED_TAME:
		for (P_char ahead = other; ahead; ahead = ahead->following)
			if (ahead == ch)
				return false;
		if (!other || IS_PC(ch))
			return false;
		add_follower(ch, other);
		body(ch)->master = other;
		return true;
	case DEED_SET_AFFECT:
		set_innate(ch, number, value);
		return true;
	case DEED_SET_ASLEEP:
		if (value)
			stop_fighting(ch);
		SET_POS(ch, value ? POS_PRONE + STAT_SLEEPING : POS_STANDING + STAT_NORMAL);
		return true;
	case DEED_SET_DYING:
		if (value)
			stop_fighting(ch);
		SET_POS(ch, value ? POS_PRONE + STAT_INCAP : POS_STANDING + STAT_NORMAL);
		return true;
	case DEED_SET_LINKDEAD:
		if (IS_PC(ch) || IS_MORPH(ch))
			set_link(ch, !value);
		return IS_PC(ch) || IS_MORPH(ch);
	case DEED_MORPH:
		return morph(ch, number, VIRTUAL);
	case DEED_SET_SKILL:
		set_skill(body(ch), number, value);
		return true;
	default:
		set_stat(ch, number, value);
		return true;
	}
}

bool put_item(P_obj obj, int place, uint64_t where)
{
	if (place == PLACE_ROOM) {
		obj_to_room(obj, real_room(where));
	} else if (place == PLACE_INSIDE) {
		P_obj box = recall(known_objs, where);
		if (!box)
			return false;
		obj_to_obj(obj, box);
	} else {
		P_char ch = character(where);
		if (!ch)
			return false;
		for (const auto &row : equipment_pos_table)
			if (place == PLACE_WORN && OBJ_NOWHERE(obj) && CAN_WEAR(obj, row[0]) && !ch->equipment[row[2]])
				equip_char(ch, obj, row[2], 0);
		if (place == PLACE_CARRIED)
			obj_to_char(obj, ch);
		else
			return OBJ_WORN(obj);
	}
	return true;
}
}

void stub_add_room(int vnum, int zone, const char *name, const char *description, unsigned flags, int sector)
{
	if (blueprint.home == NOWHERE)
		blueprint.home = vnum;
	blueprint.rooms.push_back({ vnum, zone, flags, sector, name, description, {} });
}

void stub_add_exit(int dir, int to, int info, int key)
{
	if (dir >= 0 && dir < NUM_EXITS && !blueprint.rooms.empty())
		blueprint.rooms.back().exits.push_back({ dir, to, info, key });
}

void stub_add_mob(int vnum, const char *short_descr, const char *keywords, const Sheet *sheet)
{
	blueprint.mobs.push_back({ vnum, short_descr, keywords, *sheet });
}

void stub_add_obj(int vnum, const char *short_descr, const char *keywords, const Spec *spec)
{
	blueprint.objs.push_back({ vnum, short_descr, keywords, *spec });
}

void stub_add_extra(const char *keyword, const char *text)
{
	if (!blueprint.objs.empty())
		blueprint.objs.back().extras.emplace_back(keyword, text);
}

void stub_add_spell(const char *name)
{
	if (!blueprint.objs.empty())
		blueprint.objs.back().spell = name;
}

void stub_add_proc(int kind, int vnum, int cmd, const char *text, int result)
{
	blueprint.procs.push_back({ kind, vnum, cmd, result, text, NULL, world != NULL });
	assign_proc(blueprint.procs.back());
}

void stub_add_load(int kind, int vnum, int room, int place, int keep, bool at_boot)
{
	blueprint.loads.push_back({ kind, vnum, room, place, keep, at_boot });
}

void stub_configure(bool mini_world, bool count_only, bool hostile, uint64_t hostile_seed)
{
	mini = mini_world;
	counting = count_only;
	hostility = { hostile, false, false, 0, hostile_seed };
	dice_state = DEFAULT_SEED;
	bytes_sent = pulse = 0;
	time_info = time_info_data();
	time_info.hour = NOON;
	assign_command_pointers();
}

void stub_boot(void)
{
	Inside inside;
	if (blueprint.home == NOWHERE)
		blueprint.home = 0;
	boot_db(mini);
}

void stub_reboot(void)
{
	Inside inside;
	vector<P_char> shapes;
	for (P_char ch = character_list; ch; ch = ch->next)
		if (IS_MORPH(ch))
			shapes.push_back(ch);
	for (P_char shape : shapes)
		if (IS_MORPH(shape))
			un_morph(shape);
	const vector<uint64_t> players = save_everyone();
	shut_down();
	boot_db(mini);
	for (const uint64_t id : players)
		log_in(id);
}

void stub_destroy(void)
{
	shut_down();
	forget_players();
	forget_names();
	forget_artifacts();
	quirks = Quirks();
	blueprint = Blueprint();
}

uint64_t stub_login(const char *name, int room, const Sheet *sheet)
{
	Step step;
	if (real_room(room) == NOWHERE)
		return 0;
	const uint64_t id = create_player(name, room, *sheet);
	log_in(id);
	if (P_char ch = find_player(id))
		balance_affects(ch);
	return id;
}

uint64_t stub_spawn(int vnum, int room)
{
	Step step;
	P_char mob = real_room(room) == NOWHERE ? NULL : read_mobile(vnum, VIRTUAL);
	if (!mob)
		return 0;
	const uint64_t id = id_of(mob);
	char_to_room(mob, real_room(room), -2);
	return id;
}

uint64_t stub_item(int vnum, int place, uint64_t where, const char *keyword, const char *text)
{
	Step step;
	P_obj obj = place == PLACE_ROOM && real_room(where) == NOWHERE ? NULL : read_object(vnum, VIRTUAL);
	if (!obj)
		return 0;
	if (keyword) {
		free_extras(obj);
		add_extra(obj, keyword, text);
		obj->str_mask |= STRUNG_EDESC;
	}
	const uint64_t id = remember(known_objs, thing(obj));
	if (put_item(obj, place, where))
		return id;
	extract_obj(obj);
	return 0;
}

/* A negative vnum is any, and a negative room anywhere. */
uint64_t stub_find(int kind, int vnum, int room, int nth)
{
	const int index = real_room(room);
	if (room >= 0 && index == NOWHERE)
		return 0;
	if (kind == KIND_MOB) {
		for (P_char ch = room < 0 ? character_list : world[index].people; ch;
		     ch = room < 0 ? ch->next : ch->next_in_room)
			if (matches(ch, vnum) && !nth--)
				return id_of(ch);
		return 0;
	}
	for (P_obj obj = room < 0 ? object_list : world[index].contents; obj;
	     obj = room < 0 ? obj->next : obj->next_content)
		if (!OBJ_NOWHERE(obj) && matches(obj, vnum) && !nth--)
			return remember(known_objs, thing(obj));
	return 0;
}

bool stub_type(uint64_t who, const char *line)
{
	Step step;
	P_char ch = character(who);
	if (ch && who >= FIRST_PLAYER && !ch->desc)
		return false;
	if (ch && IS_PC(ch) && (!CAN_ACT(ch) || !body(ch)->input.empty()))
		body(ch)->input.push_back(line);
	else if (ch)
		type_line(ch, line);
	return ch;
}

bool stub_deed(int deed, uint64_t who, uint64_t other, int number, int value)
{
	Step step;
	P_char ch = character(who);
	P_obj obj = recall(known_objs, who);
	switch (deed) {
	case DEED_RELOG:
		if (ch && IS_MORPH(ch))
			un_morph(ch);
		if (P_char player = find_player(who))
			log_out(player);
		return log_in(who);
	case DEED_DECAY:
		if (!obj || OBJ_NOWHERE(obj))
			return false;
		Decay(obj);
		return true;
	case DEED_HOUR:
		time_info.hour = number;
		return true;
	case DEED_RESET:
		if (real_zone(number) >= 0)
			reset_zone(real_zone(number), 0);
		return real_zone(number) >= 0;
	case DEED_SEED:
		dice_state = other;
		return true;
	default:
		return present(ch) && character_deed(deed, ch, character(other), number, value);
	}
}

void stub_pulse(void)
{
	Step step;
	pulse++;
	read_input();
	ne_events();
	perform_violence();
	if (pulse % PULSES_IN_TICK == 0)
		affect_update();
	run_ledger();
	pool_bodies();
}

bool stub_view(uint64_t who, CharView *view)
{
	P_char ch = character(who);
	if (!ch)
		return false;
	const int zone = ch->in_room == NOWHERE ? -1 : ROOM_ZONE_NUMBER(ch->in_room);
	*view = { id_of(GET_OPPONENT(ch)), IS_NPC(ch) ? GET_VNUM(ch) : -1, ROOM_VNUM(ch->in_room), zone,
		  GET_HIT(ch), GET_MAX_HIT(ch), GET_MONEY(ch), ch->specials.position, GET_ALIGNMENT(ch),
		  GET_EXP(ch), GET_MANA(ch), GET_VITALITY(ch), !CAN_ACT(ch), IS_TRUSTED(ch), IS_SHOPKEEPER(ch) };
	return true;
}

void *stub_address(int kind, uint64_t id)
{
	return kind == KIND_MOB ? static_cast<void *>(character(id)) : static_cast<P_obj>(recall(known_objs, id));
}

int stub_count_in_room(int kind, int vnum, int room)
{
	const int index = real_room(room);
	int count = 0;
	for (P_char ch = kind == KIND_MOB && index >= 0 ? world[index].people : NULL; ch; ch = ch->next_in_room)
		count += matches(ch, vnum);
	for (P_obj obj = kind == KIND_OBJ && index >= 0 ? world[index].contents : NULL; obj; obj = obj->next_content)
		count += matches(obj, vnum);
	return count;
}

int stub::count_held(P_char ch, int vnum, bool worn_only)
{
	int count = 0;
	for (P_obj obj : ch->equipment)
		count += obj && matches(obj, vnum);
	for (P_obj obj = worn_only ? NULL : ch->carrying; obj; obj = obj->next_content)
		count += matches(obj, vnum);
	return count;
}

int stub_count_held(uint64_t who, int vnum, bool worn_only)
{
	P_char ch = character(who);
	return ch ? count_held(ch, vnum, worn_only) : 0;
}

/* An object that has left the world and only waits to be freed does not count. */
int stub_count_live(int kind, int vnum)
{
	int count = 0;
	for (P_char ch = kind == KIND_MOB ? character_list : NULL; ch; ch = ch->next)
		count += matches(ch, vnum);
	for (P_obj obj = kind == KIND_OBJ ? object_list : NULL; obj; obj = obj->next)
		count += !OBJ_NOWHERE(outermost(obj)) && matches(obj, vnum);
	return count;
}

bool stub_exists(int kind, int vnum)
{
	return (kind == KIND_MOB ? real_mobile : kind == KIND_OBJ ? real_object : real_room)(vnum) >= 0;
}

bool stub_has_flag(uint64_t who, int flag)
{
	P_char ch = character(who);
	return ch && flag_word(ch, flag) >> flag % 64 & 1;
}

bool stub_affected(uint64_t who, int spell)
{
	P_char ch = character(who);
	return ch && affected_by_spell(ch, spell);
}

bool stub_exit(int room, int dir, int *to, int *info)
{
	const int index = real_room(room);
	const room_direction_data *way =
		index >= 0 && dir >= 0 && dir < NUM_EXITS ? world[index].dir_option[dir] : NULL;
	if (way) {
		*to = ROOM_VNUM((way->exit_info & EX_BLOCKED ? NOWHERE : way->to_room));
		*info = way->exit_info;
	}
	return way;
}

void stub_totals(Totals *totals)
{
	*totals = { 0, stub_count_live(KIND_OBJ, -1), 0, 0, pending_events, bytes_sent, pulse };
	for (P_char ch = character_list; ch; ch = ch->next) {
		totals->characters++;
		totals->coins += GET_MONEY(ch);
		totals->hit_points += GET_HIT(ch);
	}
	for (P_obj obj = object_list; obj; obj = obj->next)
		totals->coins += obj->type == ITEM_MONEY ? obj->value[0] : 0;
}
