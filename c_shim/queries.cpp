/* The host's macros, name tables and read-only functions, made callable. */
#include "shim.h"

extern const char *command[], *spells[], *apply_types[], *item_types[];
extern const struct race_names race_names_table[];
extern const struct class_names class_names_table[];
extern flagDef affected1_bits[], affected2_bits[], affected3_bits[], affected4_bits[], affected5_bits[];

/* The tables end in several ways. Callers count up from 0 and stop at a null. */
static const char *until_newline(const char *name) { return name && *name != '\n' ? name : nullptr; }
static const char *or_empty(const char *name) { return name ? name : ""; }

const char *sp_name(int table, int index)
{
	flagDef *affs[] = { affected1_bits, affected2_bits, affected3_bits, affected4_bits, affected5_bits };
	switch (table) {
	case SP_VERBS:
		return index < MAX_CMD_LIST - 1 ? until_newline(command[index]) : nullptr;
	case SP_SPELLS:
		return index <= (MAX_AFFECT_TYPES) ? until_newline(or_empty(spells[index])) : nullptr;
	case SP_CLASSES:
		return index < CLASS_COUNT ? or_empty(class_names_table[index + 1].normal) : nullptr;
	case SP_RACES:
		return index < LAST_RACE ? or_empty(race_names_table[index + 1].code) : nullptr;
	case SP_APPLIES:
		return until_newline(apply_types[index]);
	case SP_ITEM_TYPES:
		return until_newline(item_types[index]);
	default:
		return index < 64 ? affs[table - SP_AFF1][index].flagShort : nullptr;
	}
}

int sp_spell_traits(int spell)
{
	if (!((IS_SPELL(spell)) || IS_POISON(spell)) || !skills[spell].spell_pointer)
		return 0;
	const unsigned targets = skills[spell].targets;
	const bool takes_object = targets & (TAR_OBJ_INV | TAR_OBJ_ROOM | TAR_OBJ_WORLD | TAR_OBJ_EQUIP);
	const bool takes_char = targets & (TAR_IGNORE | TAR_CHAR_ROOM | TAR_CHAR_WORLD | TAR_SELF_ONLY | TAR_AREA | TAR_OFFAREA);
	return SP_CASTABLE | (IS_AGG_SPELL(spell) ? SP_HOSTILE : 0) | (takes_object && !takes_char ? SP_NEEDS_OBJECT : 0);
}

bool sp_is_safe(int room) { return IS_ROOM(room, ROOM_SAFE); }

unsigned sp_ways_of_verb(int cmd)
{
	if (cmd == CMD_FLEE || cmd == CMD_DOORBASH)
		return (1u << NUM_EXITS) - 1;
	const int dir = sp_ask([&] { return cmd_to_exitnumb(cmd) + 1; }) - 1;
	return dir >= 0 && dir < NUM_EXITS ? 1u << dir : 0;
}

int sp_leave_veto(void)
{
#ifdef ROOM_PROC_LEAVE_VETO
	return ROOM_PROC_LEAVE_VETO;
#else
	return 0;
#endif
}

bool sp_say_escapes(void)
{
#ifdef SP_HAS_escape_act_dollars
	return true;
#else
	return false;
#endif
}

int sp_stat(P_char ch, int stat)
{
	const struct stat_data &s = ch->curr_stats;
	const int stats[] = { s.Str, s.Dex, s.Agi, s.Con, s.Pow, s.Int, s.Wis, s.Cha, s.Kar, s.Luk };
	return stats[stat];
}

/* In the order of the language's damage types. */
int sp_damage_type(int ordinal)
{
	static const int types[] = { 0, SPLDAM_FIRE, SPLDAM_COLD, SPLDAM_LIGHTNING, SPLDAM_GAS, SPLDAM_ACID, SPLDAM_NEGATIVE,
				     SPLDAM_HOLY, SPLDAM_PSI, SPLDAM_SPIRIT, SPLDAM_SOUND, SPLDAM_EARTH, SPLDAM_GENERIC };
	return types[ordinal];
}

int sp_real_room(int vnum) { return sp_ask([&] { return real_room(vnum); }); }
int sp_real_mobile(int vnum) { return sp_ask([&] { return real_mobile(vnum); }); }
int sp_real_object(int vnum) { return sp_ask([&] { return real_object(vnum); }); }
int sp_number(int low, int high) { return sp_ask([&] { return number(low, high); }); }
int sp_dice(int count, int sides) { return sp_ask([&] { return dice(count, sides); }); }
long sp_time(void) { return time(0); }
bool sp_has_class(P_char ch, unsigned bit) { return sp_ask([&]() -> bool { return GET_CLASS(ch, bit); }); }
bool sp_can_see(P_char ch, P_char other) { return sp_ask([&]() -> bool { return CAN_SEE(ch, other); }); }
bool sp_is_light(int room) { return sp_ask([&]() -> bool { return IS_LIGHT(room); }); }
bool sp_affected(P_char ch, int spell) { return sp_ask([&]() -> bool { return affected_by_spell(ch, spell); }); }
int sp_player_id(P_char ch) { return ch->only.pc->pid; }
P_char sp_shape(P_char player) { return player->only.pc->switched; }
bool sp_hidden(P_char ch) { return IS_TRUSTED(ch) && ch->only.pc->wiz_invis > 0; }
int sp_home_vnum(P_char ch) { return IS_PC(sp_true_self(ch)) ? sp_true_self(ch)->player.hometown : ch->player.birthplace; }
P_char sp_master(P_char ch) { return sp_ask([&] { return GET_MASTER(ch); }); }
P_char sp_true_self(P_char ch) { return MORPH_ORIG(ch) ? MORPH_ORIG(ch) : ch; }
P_char sp_rider(P_char ch) { return sp_ask([&] { return GET_RIDER(ch); }); }
P_char sp_mount(P_char ch) { return sp_ask([&] { return GET_MOUNT(ch); }); }
P_char sp_find_named(P_char ch, const char *name) { return sp_ask([&] { return get_char_room_vis(ch, name); }); }

int sp_skill(P_char ch, int skill)
{
	return sp_ask([&]() -> int { return skill < MAX_SKILLS ? GET_CHAR_SKILL(ch, skill) : 0; });
}
