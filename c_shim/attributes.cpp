/* What conditions and values ask about characters, objects and rooms. */
#include "shim.h"

#include "graph.h"

/* The language lists these by the numbers that they have in the area files. */
static_assert(ROOM_DARK == 1UL << 0 && ROOM_NO_MAGIC == 1UL << 7 && ROOM_SAFE == 1UL << 11 &&
		      ROOM_MAGIC_DARK == 1UL << 21 && ROOM_NO_GATE == 1UL << 27 && ROOM_BLOCKS_SIGHT == 1UL << 30,
	      "this MUD numbers its room flags in another way");
static_assert(SECT_FOREST == 3 && SECT_OCEAN == 12 && SECT_DESERT == 24, "this MUD numbers its sectors in another way");
static_assert(ACT_SENTINEL == 1U << 1 && ACT_TEACHER == 1U << 15 && ACT_ELITE == 1U << 24 && ACT_MOUNT == 1U << 27 &&
		      ACT_HUNTER == 1U << 30,
	      "this MUD numbers its mob flags in another way");
static_assert(WEAR_HEAD == 6 && PRIMARY_WEAPON == 16 && HOLD == 18, "this MUD numbers its equipment in another way");

extern const struct race_names race_names_table[];

const char *sp_name_of_race(int race) { return race <= LAST_RACE ? race_names_table[race].normal : nullptr; }

int sp_side(P_char ch)
{
	const int sides[] = { RACEWAR_GOOD, RACEWAR_EVIL, RACEWAR_UNDEAD, RACEWAR_NEUTRAL };
	for (int ordinal = 0; ordinal < 4; ordinal++)
		if (GET_RACEWAR(GET_PLYR(ch)) == sides[ordinal])
			return ordinal;
	return -1;
}

int sp_size(P_char ch) { return GET_ALT_SIZE(ch); }

bool sp_is_of_family(P_char ch, int ordinal)
{
	return sp_ask([&]() -> bool {
		switch (ordinal) {
		case 0:
			return IS_UNDEADRACE(ch) || IS_UNDEAD(ch);
		case 1:
			return IS_DRAGON(ch);
		case 2:
			return IS_DEMON(ch);
		case 3:
			return IS_GIANT(ch);
		case 4:
			return IS_ELEMENTAL(ch);
		case 5:
			return IS_ANIMAL(ch);
		case 6:
			return IS_PLANT(ch);
		case 7:
			return IS_HUMANOID(ch);
		case 8:
			return IS_INSECT(ch);
		case 9:
			return IS_ANGEL(ch);
		case 10:
			return IS_CONSTRUCT(ch);
		case 11:
			return IS_GREATER_RACE(ch);
		}
		return false;
	});
}

void sp_hide(P_char ch)
{
	if (!IS_FIGHTING(ch) && !sp_mount(ch) && !sp_rider(ch))
		SET_BIT(ch->specials.affected_by, AFF_HIDE);
}

/* The last argument is no command, which tells the host that they did not choose to flee. */
void sp_frighten(P_char ch)
{
	char anywhere[MAX_INPUT_LENGTH] = "";
	sp_guard([&] {
		if (!fear_check(ch) && IS_ALIVE(ch))
			do_flee(ch, anywhere, 0);
	});
}

void sp_show_room(P_char ch, int room) { sp_guard([&] { new_look(ch, nullptr, CMD_LOOKAFAR, room); }); }

bool sp_is_hunting(P_char ch) { return sp_ask([&]() -> bool { return get_scheduled(ch, event_mob_hunt); }); }

P_obj sp_find_named_obj(P_char ch, char *name)
{
	P_char nobody = nullptr;
	P_obj found = nullptr;
	sp_ask([&] { generic_find(name, FIND_OBJ_INV | FIND_OBJ_EQUIP | FIND_OBJ_ROOM, ch, &nobody, &found); });
	return found;
}

template <class Flags> static Flags with_flag(Flags flags, unsigned long flag, bool on)
{
	return static_cast<Flags>(on ? flags | flag : flags & ~flag);
}

/* On a player the same bits are their settings. */
static bool is_true_mob(P_char ch) { return IS_NPC(ch) && !MORPH_ORIG(ch); }

bool sp_has_mob_flag(P_char ch, unsigned bit) { return is_true_mob(ch) && IS_SET(ch->specials.act, bit); }

void sp_set_mob_flag(P_char ch, unsigned bit, bool on)
{
	if (is_true_mob(ch))
		ch->specials.act = with_flag(ch->specials.act, bit, on);
}

/* In the order of the language's flags of an object. */
enum flag_word { EXTRA, EXTRA2, LID, WEAR };
static const struct {
	flag_word word;
	unsigned long bit;
} obj_flags[] = { { EXTRA, ITEM_GLOW },     { EXTRA, ITEM_HUM },      { EXTRA, ITEM_INVISIBLE }, { EXTRA, ITEM_SECRET },
		  { EXTRA, ITEM_NODROP },   { EXTRA, ITEM_FLOAT },    { EXTRA, ITEM_NOLOCATE },  { EXTRA, ITEM_LIT },
		  { EXTRA2, ITEM2_MAGIC },  { LID, CONT_CLOSED },     { LID, CONT_LOCKED },      { EXTRA, ITEM_ARTIFACT },
		  { EXTRA, ITEM_TWOHANDS }, { EXTRA, ITEM_NORENT },   { WEAR, ITEM_TAKE } };

/* On any other type of object, value[1] means something else. */
static bool has_lid(P_obj obj) { return obj->type == ITEM_CONTAINER && IS_SET(obj->value[1], CONT_CLOSEABLE); }

bool sp_has_obj_flag(P_obj obj, int ordinal)
{
	const unsigned long lid = has_lid(obj) ? obj->value[1] : 0;
	const unsigned long words[] = { obj->extra_flags, obj->extra2_flags, lid, obj->wear_flags };
	return words[obj_flags[ordinal].word] & obj_flags[ordinal].bit;
}

#ifndef SP_HAS_set_obj_extra_flags
#define set_obj_extra_flags(obj, flags) ((obj)->extra_flags = (flags))
#endif
#ifndef SP_HAS_set_obj_extra2_flags
#define set_obj_extra2_flags(obj, flags) ((obj)->extra2_flags = (flags))
#endif

/* The host keeps a count of the lights on each character and in each room. */
static void count_lights_around(P_obj obj)
{
	if (OBJ_WORN(obj))
		char_light(obj->loc.wearing);
	else if (OBJ_ROOM(obj))
		room_light(obj->loc.room, REAL);
}

void sp_set_obj_flag(P_obj obj, int ordinal, bool on)
{
	const unsigned long bit = obj_flags[ordinal].bit;
	sp_guard([&] {
		switch (obj_flags[ordinal].word) {
		case EXTRA:
			set_obj_extra_flags(obj, with_flag(obj->extra_flags, bit, on));
			if (bit == ITEM_LIT)
				count_lights_around(obj);
			break;
		case EXTRA2:
			set_obj_extra2_flags(obj, with_flag(obj->extra2_flags, bit, on));
			break;
		case LID:
			/* What is locked is closed, and what is open is not locked. */
			if (has_lid(obj))
				obj->value[1] = with_flag(obj->value[1], bit | (on ? CONT_CLOSED : CONT_LOCKED), on);
			break;
		case WEAR:
			break;
		}
	});
}

/* In the order of the language's properties. */
enum class property { cost, charges, destination, dice, sides, hitroll, damroll, level, max_hits };

/* An object has a few places for bonuses, and may have one kind in two. False if all hold other kinds. */
static bool set_bonus(P_obj obj, int apply, int bonus)
{
	bool is_set = false;
	for (auto &place : obj->affected)
		if (place.location == apply)
			place = {};
	for (auto &place : obj->affected)
		if (bonus && !is_set && place.location == APPLY_NONE) {
			place.location = apply;
			place.modifier = bonus;
			is_set = true;
		}
	sp_save_apart(obj);
	if (OBJ_WORN(obj))
		sp_guard([&] { balance_affects(obj->loc.wearing); });
	return is_set || !bonus;
}

/* False if this type of object has no such thing. Most of an object's values are indexes that the host never checks, so
 * only these can be changed. */
bool sp_alter_obj(P_obj obj, int ordinal, int number)
{
	const auto wanted = static_cast<property>(ordinal);
	if (wanted == property::hitroll || wanted == property::damroll)
		return set_bonus(obj, wanted == property::hitroll ? APPLY_HITROLL : APPLY_DAMROLL, number);
	const bool is_device = obj->type == ITEM_WAND || obj->type == ITEM_STAFF;
	if (wanted == property::cost && obj->type != ITEM_MONEY)
		obj->cost = number;
	else if (wanted == property::charges && is_device)
		obj->value[2] = BOUNDED(0, number, MAX(0, obj->value[1]));
	else if ((wanted == property::dice || wanted == property::sides) && obj->type == ITEM_WEAPON)
		obj->value[wanted == property::dice ? 1 : 2] = MAX(1, number);
	else if (wanted == property::destination && obj->type == ITEM_TELEPORT)
		obj->value[0] = number;
	else
		return false;
	return true;
}

/* It keeps the same share of its hit points, and at least one, whatever its affects take away. */
bool sp_alter_mob(P_char mob, int ordinal, int number)
{
	if (!is_true_mob(mob))
		return false;
	auto &points = mob->points;
	const long hit = GET_HIT(mob), most = MAX(1, GET_MAX_HIT(mob));
	switch (static_cast<property>(ordinal)) {
	case property::dice:
		points.damnodice = MAX(1, number);
		break;
	case property::sides:
		points.damsizedice = MAX(1, number);
		break;
	case property::hitroll:
		points.base_hitroll = number;
		break;
	case property::damroll:
		points.base_damroll = number;
		break;
	case property::level:
		/* The host aborts when one of these roars below level 10. */
		mob->player.level = MAX(IS_DRAGON(mob) || IS_TITAN(mob) || IS_AVATAR(mob) ? 10 : 1, number);
		break;
	case property::max_hits:
		points.base_hit = MAX(MAX(1, number), points.base_hit - GET_MAX_HIT(mob) + 1);
		break;
	default:
		return false;
	}
	sp_guard([&] { affect_total(mob, FALSE); });
	const long share = hit * GET_MAX_HIT(mob) / most;
	GET_HIT(mob) = hit < 1 ? hit : MAX(1L, share);
	return true;
}

static sh_int &base_stat(P_char ch, int ordinal)
{
	auto &own = ch->base_stats;
	sh_int *const stats[] = { &own.Str, &own.Dex, &own.Agi, &own.Con, &own.Pow,
				  &own.Int, &own.Wis, &own.Cha, &own.Kar, &own.Luk };
	return *stats[ordinal];
}

int sp_base_stat(P_char ch, int ordinal) { return base_stat(sp_true_self(ch), ordinal); }

/* The host's own pools keep a stat from 1 to 100. One that is outside that already is not pulled in by the way. */
void sp_adjust_stat(P_char ch, int ordinal, int amount)
{
	P_char owner = sp_true_self(ch);
	sh_int &stat = base_stat(owner, ordinal);
	const int now = stat, least = MIN(now, 1), most = MAX(now, 100), changed = now + amount;
	stat = BOUNDED(least, changed, most);
	/* Hit points go with constitution, and the host would kill one who was left with too few. */
	const int least_hit = MIN(GET_HIT(owner), 1);
	sp_guard([&] { affect_total(owner, FALSE); });
	GET_HIT(owner) = MAX(GET_HIT(owner), least_hit);
}

static_assert(sizeof char_data::specials.apply_saving_throw == SP_SAVES, "this MUD keeps saving throws in another way");

void sp_worsen_saves(P_char ch, int by, int *old)
{
	for (int save = 0; save < SP_SAVES; save++) {
		old[save] = ch->specials.apply_saving_throw[save];
		ch->specials.apply_saving_throw[save] = BOUNDED(-127, old[save] + by, 127);
	}
}

/* The spell may have changed what their saves should be, so the host is also asked to work them out again. */
void sp_restore_saves(P_char ch, const int *old)
{
	for (int save = 0; save < SP_SAVES; save++)
		ch->specials.apply_saving_throw[save] = old[save];
	if (IS_ALIVE(ch))
		sp_guard([&] { balance_affects(ch); });
}

/* With itself as the killer, the host gives nobody experience or a random drop. */
void sp_die(P_char mob) { sp_guard([&] { die(mob, mob); }); }

extern struct sector_data *sector_table;

int sp_weather(int room, int ordinal)
{
	return sp_ask([&]() -> int {
		const auto &now = sector_table[in_weather_sector(room)].conditions;
		const int measures[] = { now.precip_rate, now.humidity, now.temp, now.windspeed };
		return measures[ordinal];
	});
}

void sp_set_room_flag(int room, int bit, bool on)
{
	world[room].room_flags = with_flag(world[room].room_flags, 1UL << bit, on);
	sp_guard([&] { room_light(room, REAL); });
}

void sp_set_sector(int room, int sector)
{
	world[room].sector_type = sector;
	sp_guard([&] { room_light(room, REAL); });
}

/* Below 0 if there is no path, or they are there. */
int sp_first_step(P_char ch, int room, int *length)
{
	const long flags = IS_AFFECTED(ch, AFF_FLY) ? BFS_CAN_FLY : 0;
	int dir = -1;
	sp_ask([&] { dir = static_cast<signed char>(find_first_step(ch->in_room, room, flags, 0, 0, length)); });
	return dir;
}

int sp_verb_of_dir(int dir) { return sp_ask([&] { return exitnumb_to_cmd(dir); }); }

/* The spells that the MUD's own `cast` calls with a null victim. */
bool sp_takes_no_target(int spell)
{
	return (IS_SPELL(spell)) && skills[spell].spell_pointer && (skills[spell].targets & (TAR_IGNORE | TAR_AREA | TAR_OFFAREA));
}
