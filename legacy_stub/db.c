/* Building the world from its blueprint, loading mobs and objects, and freeing it all. */
#include <algorithm>

#include "stub.h"
#include "studioproc.h" /* studioproc */
#include "studioproc_hooks.h" /* studioproc */

P_room world;
P_index mob_index, obj_index;
struct zone_data *zone_table;
int top_of_world = -1, top_of_mobt = -1, top_of_objt = -1, top_of_zone_table = -1, mini_mode;
P_char character_list;
P_obj object_list;
struct time_info_data time_info;
Blueprint stub::blueprint;

namespace
{
const int START_STAT = 80, START_POOL = 100;
int last_idnum;

char *text_of(string &text) { return &text[0]; }

/* Tables are in vnum order. Of two plans for one vnum, the first wins. */
template <class Plan> void put_in_order(vector<Plan> &plans)
{
	const auto before = [](const Plan &a, const Plan &b) { return a.vnum < b.vnum; };
	if (!is_sorted(plans.begin(), plans.end(), before))
		stable_sort(plans.begin(), plans.end(), before);
	const auto same = [](const Plan &a, const Plan &b) { return a.vnum == b.vnum; };
	plans.erase(unique(plans.begin(), plans.end(), same), plans.end());
}

template <class Row> int search_vnum(const Row *table, int top, int Row::*field, int vnum)
{
	const Row *end = table + (top + 1);
	const Row *found = lower_bound(table, end, vnum, [&](const Row &row, int v) { return row.*field < v; });
	return found != end && found->*field == vnum ? found - table : -1;
}

template <class Plan> P_index make_index(vector<Plan> &plans, int &top)
{
	put_in_order(plans);
	top = static_cast<int>(plans.size()) - 1;
	P_index index = new index_data[plans.size() + 1]();
	for (int i = 0; i <= top; i++) {
		index[i].virtual_number = plans[i].vnum;
		index[i].keys = text_of(plans[i].keywords);
		index[i].desc2 = text_of(plans[i].short_descr);
	}
	return index;
}

void boot_zones()
{
	vector<int> numbers;
	for (const RoomPlan &room : blueprint.rooms)
		if (numbers.empty() || numbers.back() != room.zone)
			numbers.push_back(room.zone);
	sort(numbers.begin(), numbers.end());
	numbers.erase(unique(numbers.begin(), numbers.end()), numbers.end());
	top_of_zone_table = static_cast<int>(numbers.size()) - 1;
	zone_table = new zone_data[numbers.size()];
	static char unnamed[] = "a zone";
	for (int i = 0; i <= top_of_zone_table; i++)
		zone_table[i] = { numbers[i], unnamed, unnamed, 0, NOWHERE, NOWHERE, 0 };
}

void boot_world()
{
	/* Index 0 of the rooms and of the zones means "none" to much of the host. */
	blueprint.rooms.push_back({ 0, 0, ROOM_SAFE, SECT_INSIDE, "Limbo", "", {} });
	put_in_order(blueprint.rooms);
	boot_zones();
	top_of_world = static_cast<int>(blueprint.rooms.size()) - 1;
	world = new room_data[blueprint.rooms.size()]();
	for (int i = 0; i <= top_of_world; i++) {
		RoomPlan &plan = blueprint.rooms[i];
		world[i].number = plan.vnum;
		world[i].name = text_of(plan.name);
		world[i].description = text_of(plan.description);
		world[i].room_flags = plan.flags;
		world[i].sector_type = plan.sector;
		world[i].zone = real_zone(plan.zone);
		zone_data &zone = zone_table[world[i].zone];
		zone.top = plan.vnum;
		zone.real_top = i;
		if (zone.real_bottom == NOWHERE)
			zone.real_bottom = i;
	}
	for (int i = 0; i <= top_of_world; i++) {
		for (const ExitPlan &plan : blueprint.rooms[i].exits) {
			room_direction_data *&way = world[i].dir_option[plan.dir];
			const int to = real_room(plan.to);
			if (way || to == NOWHERE)
				continue;
			CREATE(way, room_direction_data, 1, MEM_TAG_DIRDATA);
			*way = { to, plan.key, NULL, NULL, static_cast<sh_int>(plan.info) };
		}
	}
}

bool has_events(const char *function)
{
	if (pending_events < 0)
		fault("%s was called before the event pool exists", function);
	return pending_events >= 0;
}

bool in_table(int nr, int top, int type, const char *function)
{
	if (type == REAL && (nr < 0 || nr > top))
		fault("%s was given index %d, which does not exist", function, nr);
	return nr >= 0 && nr <= top;
}

/* A player's side follows from their race. */
int side_of(const Sheet &sheet)
{
	if (sheet.side != RACEWAR_NONE)
		return sheet.side;
	if (race_among(sheet.race, { RACE_THRIKREEN, RACE_MINOTAUR, RACE_TIEFLING }))
		return sheet.align < 0 ? RACEWAR_EVIL : RACEWAR_GOOD;
	if (race_among(sheet.race, { RACE_DROW, RACE_DUERGAR, RACE_GITHYANKI, RACE_OGRE, RACE_GOBLIN, RACE_ORC,
				       RACE_OROG, RACE_TROLL, RACE_KUOTOA, RACE_KOBOLD, RACE_DRIDER }))
		return RACEWAR_EVIL;
	if (race_among(sheet.race, { RACE_LICH, RACE_PVAMPIRE, RACE_PDKNIGHT, RACE_SHADE, RACE_REVENANT,
				       RACE_PSBEAST, RACE_WIGHT, RACE_GARGOYLE, RACE_PHANTOM }))
		return RACEWAR_UNDEAD;
	return RACEWAR_GOOD;
}

/* Puts a spell into the values of a potion, scroll, wand or staff, with a level and charges if it has none. */
void load_spell(P_obj obj, string name)
{
	const int level = 10, charges = 10;
	const bool device = obj->type == ITEM_WAND || obj->type == ITEM_STAFF;
	obj->value[device ? 3 : 1] = search_block(&name[0], spells, TRUE);
	if (!obj->value[0])
		obj->value[0] = level;
	if (device && !obj->value[2])
		obj->value[1] = obj->value[2] = charges;
}

unsigned wear_flags_of(const Spec &plan)
{
	if (plan.flags & IS_FIXED)
		return 0;
	if (plan.wear_flags)
		return ITEM_TAKE | plan.wear_flags;
	if (plan.type == ITEM_WEAPON)
		return ITEM_TAKE | ITEM_WIELD;
	unsigned flags = ITEM_TAKE;
	for (const auto &row : equipment_pos_table)
		flags |= row[0] & ~(ITEM_WIELD | ITEM_WEAR_QUIVER);
	return flags;
}
}

void boot_db(int mini)
{
	mini_mode = mini;
	blueprint.objs.push_back({ VOBJ_CORPSE, "a corpse", "corpse", { ITEM_CORPSE, 0, 0, 0, 0, {}, {} } });
	blueprint.objs.push_back({ VOBJ_COINS, "a pile of coins", "coins pile", { ITEM_MONEY, 0, 0, 0, 0, {}, {} } });
	boot_world();
	mob_index = make_index(blueprint.mobs, top_of_mobt);
	obj_index = make_index(blueprint.objs, top_of_objt);
	assign_procs();
	assign_command_pointers();
	assign_spell_pointers();
	apply_names();
	studioproc_boot(); /* studioproc */
	ne_init_events();
	assign_smiths();
}

int real_room(const int virt) { return search_vnum(world, top_of_world, &room_data::number, virt); }
int real_zone(const int virt) { return search_vnum(zone_table, top_of_zone_table, &zone_data::number, virt); }
int real_mobile(const int virt) { return search_vnum(mob_index, top_of_mobt, &index_data::virtual_number, virt); }
int real_object(const int virt) { return search_vnum(obj_index, top_of_objt, &index_data::virtual_number, virt); }

Body *stub::new_character(const Sheet &sheet)
{
	Body *ch = new_body();
#ifdef STUB_CURRENT
	ch->runtime_id = ch->id;
#endif
	ch->in_room = ch->specials.was_in_room = NOWHERE;
	ch->player.level = sheet.level;
	ch->player.m_class = sheet.cls ? 1u << (sheet.cls - 1) : 0;
	ch->player.race = sheet.race;
	ch->player.sex = sheet.sex;
	GET_RACEWAR(ch) = side_of(sheet);
	GET_SIZE(ch) = sheet.size;
	const sh_int s = START_STAT;
	ch->curr_stats = ch->base_stats = { s, s, s, s, s, s, s, s, s, s };
	GET_HIT(ch) = GET_MAX_HIT(ch) = ch->points.base_hit = sheet.hit;
	GET_MANA(ch) = GET_MAX_MANA(ch) = GET_VITALITY(ch) = GET_MAX_VITALITY(ch) = START_POOL;
	GET_COPPER(ch) = sheet.coins;
	GET_ALIGNMENT(ch) = sheet.align;
	SET_POS(ch, sheet.flags & SHEET_ASLEEP ? POS_PRONE + STAT_SLEEPING : POS_STANDING + STAT_NORMAL);
	for (int word = 0; word < 5; word++)
		flag_word(ch, 64 * word) = ch->innate[word] = sheet.innate[word];
	ch->weighed_con = ch->base_stats.Con;
	ch->hardest_save = sheet.hardest_save;
	ch->hits = sheet.hits;
	ch->frail = sheet.frail;
	ch->saves = sheet.flags & SHEET_SAVES;
	ch->tough = sheet.flags & SHEET_TOUGH;
	return ch;
}

void stub::list_character(P_char ch)
{
	ch->next = character_list;
	if (character_list)
		body(character_list)->previous = body(ch);
	character_list = ch;
	if (ch->desc)
		list_link(ch->desc);
}

void stub::unlist_character(P_char ch)
{
	Body *previous = body(ch)->previous;
	(previous ? previous->next : character_list) = ch->next;
	if (ch->next)
		body(ch->next)->previous = previous;
	ch->next = NULL;
}

P_char read_mobile(int nr, int type)
{
	HostCall call;
	nr = type == VIRTUAL ? real_mobile(nr) : nr;
	if (!has_events("read_mobile") || !in_table(nr, top_of_mobt, type, "read_mobile"))
		return NULL;
	const Sheet &sheet = blueprint.mobs[nr].sheet;
	index_data &index = mob_index[nr];
	P_char mob = new_character(sheet);
	mob->only.npc = new npc_only_data{ nr, ++last_idnum, mob->specials.position, MSG_HIT, 0 };
	GET_RACEWAR(mob) = sheet.side;
	mob->player.name = index.keys;
	mob->player.long_descr = index.desc2;
	mob->player.short_descr = *index.desc2 ? index.desc2 : NULL; /* as the host reads an empty text */
	mob->specials.act = ACT_ISNPC | sheet.act | (sheet.flags & SHEET_TEACHER ? ACT_TEACHER : 0);
	if (sheet.flags & SHEET_SPEC_DIE || IS_SHOPKEEPER(mob))
		SET_BIT(mob->specials.act, ACT_SPEC_DIE);
	if (sheet.flags & SHEET_HIDDEN)
		SET_BIT(mob->specials.affected_by, AFF_HIDE);
	if (sheet.flags & SHEET_THIEF)
		mob->player.m_class = CLASS_ROGUE;

	/* The default procs only fill an empty slot. */
	if (!index.func.mob && sheet.flags & SHEET_THIEF)
		index.func.mob = thief;
	if (!index.func.mob && IS_ACT(mob, ACT_TEACHER))
		index.func.mob = teacher;
	if (index.func.mob)
		SET_BIT(mob->specials.act, ACT_SPEC);

	index.number++;
	list_character(mob);
	if (call_mob(mob, NULL, CMD_SET_PERIODIC, NULL) && IS_ALIVE(mob))
		schedule(event_mob_proc, PULSE_MOBILE, mob, NULL);
	return sound(mob, "the end of read_mobile") ? mob : NULL;
}

P_obj read_object(int nr, int type)
{
	HostCall call;
	nr = type == VIRTUAL ? real_object(nr) : nr;
	if (!in_table(nr, top_of_objt, type, "read_object"))
		return NULL;
	const Spec &plan = blueprint.objs[nr].spec;
	index_data &index = obj_index[nr];
	Thing *obj = new_thing();
#ifdef STUB_CURRENT
	obj->obj_uid = obj->id;
#endif
	obj->R_num = nr;
	obj->type = plan.type;
	obj->name = index.keys;
	obj->short_description = obj->description = index.desc2;
	memcpy(obj->value, plan.values, sizeof obj->value);
	obj->cost = plan.cost;
	const uint64_t *grants = plan.grants;
	for (auto *word : { &obj->bitvector, &obj->bitvector2, &obj->bitvector3, &obj->bitvector4, &obj->bitvector5 })
		*word = *grants++;
	if (!blueprint.objs[nr].spell.empty())
		load_spell(obj, blueprint.objs[nr].spell);
	for (const auto &extra : blueprint.objs[nr].extras)
		add_extra(obj, extra.first.c_str(), extra.second.c_str());
	obj->wear_flags = wear_flags_of(plan);
	obj->extra_flags = (plan.flags & IS_HIDDEN ? ITEM_SECRET : 0) | (plan.flags & IS_PROCLIB ? ITEM_PROCLIB : 0) |
			   (plan.flags & IS_CURSED ? ITEM_NODROP : 0) | plan.extra_flags;
	obj->crumbles = plan.flags & IS_CRUMBLING;
	obj->extra2_flags |= obj->crumbles ? ITEM2_CRUMBLELOOT : 0;
	obj->extra2_flags |= plan.flags & IS_SOULBOUND ? ITEM2_SOULBIND : 0;
	if (plan.flags & IS_ENCHANTED) {
		obj->affected[0] = { APPLY_STR, 1 };
		obj->affected[1] = { APPLY_DEX, 1 };
	}
	obj->loc_p = LOC_NOWHERE;
	obj->loc.room = NOWHERE;
	obj->nowhere_since = pulse;
	obj->next = object_list;
	if (object_list)
		object_list->prev = obj;
	object_list = obj;
	index.number++;

	if (!index.func.obj && obj->type == ITEM_SWITCH)
		index.func.obj = item_switch;
	const Held held(obj);
	const bool ticks = call_obj(obj, NULL, CMD_SET_PERIODIC, NULL);
	if (!held.live()) {
		fault("read_object returns an object that its proc has extracted");
		return NULL;
	}
	if (ticks)
		schedule(event_object_proc, PULSE_MOBILE, NULL, obj);
	return obj;
}

#ifdef STUB_CURRENT
P_char read_mobile(int nr, int type, bool) { return read_mobile(nr, type); }
P_obj read_object_for_creation(int nr, int type) { return read_object(nr, type); }
#endif

void reset_zone(int zone, int)
{
	HostCall call;
	uint64_t last_mob = 0;
	for (const LoadPlan &load : blueprint.loads) {
		const int room = real_room(load.room);
		if (room == NOWHERE || world[room].zone != zone)
			continue;
		const bool missing = stub_count_in_room(load.kind, load.vnum, load.room) < load.keep;
		if (load.kind == KIND_MOB)
			last_mob = missing ? stub_spawn(load.vnum, load.room) : 0;
		else if (load.place == PLACE_ROOM ? missing : last_mob != 0)
			stub_item(load.vnum, load.place, load.place == PLACE_ROOM ? load.room : last_mob, NULL, NULL);
	}
	STUDIOPROC_RESET(zone); /* studioproc */
}

void stub::add_extra(P_obj obj, const char *keyword, const char *text)
{
	extra_descr_data **last = &obj->ex_description;
	while (*last)
		last = &(*last)->next;
	CREATE(*last, extra_descr_data, 1, MEM_TAG_EXDESCD);
	**last = { str_dup(keyword), str_dup(text), NULL };
}

void stub::free_extras(P_obj obj)
{
	while (extra_descr_data *extra = obj->ex_description) {
		obj->ex_description = extra->next;
		str_free(extra->keyword);
		str_free(extra->description);
		FREE(extra);
	}
}

void free_obj(P_obj obj)
{
	if (!sound(obj, "free_obj"))
		return;
	disarm_obj_nevents(obj, NULL);
	while (obj->affects)
		affect_from_obj(obj, obj->affects->type);
	free_extras(obj);
	if (obj->str_mask & STRUNG_DESC2)
		str_free(obj->short_description);
	(obj->prev ? obj->prev->next : object_list) = obj->next;
	if (obj->next)
		obj->next->prev = obj->prev;
	obj->prev = NULL;
	obj_index[obj->R_num].number--;
	release_obj_mem(obj);
}

void free_char(P_char ch)
{
	if (!sound(ch, "free_char"))
		return;
	end_morph(ch);
	disarm_char_nevents(ch, NULL);
	while (affected_type *af = ch->affected) {
		ch->affected = af->next;
		delete af;
	}
	if (IS_NPC(ch)) {
		mob_index[GET_RNUM(ch)].number--;
		delete ch->only.npc;
	} else {
		delete ch->only.pc;
		set_link(ch, false);
		str_free(ch->player.name);
	}
	ch->only.npc = NULL;
	ch->desc = NULL;
	ch->player.name = ch->player.short_descr = ch->player.long_descr = NULL;
	ch->in_room = NOWHERE;
	SET_POS(ch, POS_PRONE + STAT_DEAD);
#ifdef STUB_CURRENT
	character_removal_generation++;
#endif
	retire_body(ch);
}

/* The process ends, as far as the engine can tell: no proc or hook is called. */
void stub::tear_down()
{
	Inside inside;
	while (object_list)
		free_obj(object_list);
	for (P_char ch = character_list; ch; ch = ch->next)
		leave_company(ch);
	while (P_char ch = character_list) {
		unlist_character(ch);
		free_char(ch);
	}
	combat_list = NULL;
	drop_events();
	for (int room = 0; room <= top_of_world; room++)
		for (room_direction_data *&way : world[room].dir_option)
			if (way)
				FREE(way);
	delete[] world;
	delete[] zone_table;
	delete[] mob_index;
	delete[] obj_index;
	world = NULL;
	zone_table = NULL;
	mob_index = obj_index = NULL;
	top_of_world = top_of_mobt = top_of_objt = top_of_zone_table = -1;
	last_idnum = 0;
	release_memory();
}
