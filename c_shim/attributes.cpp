/* What conditions and values ask about characters, objects and rooms. */
#include "shim.h"

#include "graph.h"

/* The language lists these by the numbers that they have in the area files. */
static_assert(ROOM_DARK == 1UL << 0 && ROOM_NO_MAGIC == 1UL << 7 && ROOM_SAFE == 1UL << 11 &&
		      ROOM_MAGIC_DARK == 1UL << 21 && ROOM_NO_GATE == 1UL << 27 && ROOM_BLOCKS_SIGHT == 1UL << 30,
	      "this MUD numbers its room flags in another way");
static_assert(SECT_FOREST == 3 && SECT_OCEAN == 12 && SECT_DESERT == 24, "this MUD numbers its sectors in another way");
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
		default:
			return IS_CONSTRUCT(ch);
		}
	});
}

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

static const unsigned long obj_flags[] = { ITEM_GLOW,   ITEM_HUM,   ITEM_INVISIBLE, ITEM_SECRET,
					   ITEM_NODROP, ITEM_FLOAT, ITEM_NOLOCATE };

bool sp_has_obj_flag(P_obj obj, int ordinal) { return obj->extra_flags & obj_flags[ordinal]; }

void sp_set_obj_flag(P_obj obj, int ordinal, bool on)
{
	const auto changed = with_flag(obj->extra_flags, obj_flags[ordinal], on);
#ifdef SP_HAS_set_obj_extra_flags
	sp_guard([&] { set_obj_extra_flags(obj, changed); });
#else
	obj->extra_flags = changed;
#endif
}

void sp_set_room_flag(int room, int bit, bool on)
{
	world[room].room_flags = with_flag(world[room].room_flags, 1UL << bit, on);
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
