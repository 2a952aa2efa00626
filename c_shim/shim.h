/* Everything Rust sees of the host: its structs, globals and constants, and
 * the shims that stand in for its macros, overloads and C++ functions. This is
 * bindgen's input. No shim holds trigger logic. */
#ifndef STUDIOPROC_SHIM_H
#define STUDIOPROC_SHIM_H

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "prototypes.h"
#include "structs.h"

#include "comm.h"
#include "damage.h"
#include "db.h"
#include "events.h"
#include "interp.h"
#include "spells.h"
#include "utility.h"
#include "utils.h"
#if __has_include("weather.h")
#include "weather.h"
#endif

extern P_room world;
extern int top_of_world, top_of_mobt, top_of_objt, top_of_zone_table, mini_mode;
extern P_index mob_index, obj_index;
extern struct zone_data *zone_table;
extern P_char character_list;
extern P_obj object_list;
extern struct time_info_data time_info;
extern struct command_info cmd_info[];
extern Skill skills[];

/* bindgen cannot evaluate every macro, but it can evaluate a constant. */
#define SP_INT(name) static const int SP_##name = (name)
#define SP_BITS(name) static const unsigned long SP_##name = (name)
SP_INT(MAX_CMD_LIST);
SP_INT(MAX_INPUT_LENGTH);
SP_INT(NUM_EXITS);
SP_INT(MAXLVLMORTAL);
SP_INT(CMD_SET_PERIODIC);
SP_INT(CMD_PERIODIC);
SP_INT(CMD_SAY);
SP_INT(CMD_DEATH);
SP_INT(CMD_TOROOM);
SP_INT(CMD_GOTHIT);
SP_INT(CMD_GOTNUKED);
SP_INT(CMD_MOB_COMBAT);
SP_INT(CMD_MELEE_HIT);
SP_INT(CMD_DECAY);
SP_INT(CMD_FOUND);
SP_INT(TO_ROOM);
SP_INT(TO_VICT);
SP_INT(TO_NOTVICT);
SP_INT(TO_CHAR);
SP_INT(SEX_MALE);
SP_INT(SEX_FEMALE);
SP_INT(POS_PRONE);
SP_INT(POS_SITTING);
SP_INT(POS_KNEELING);
SP_INT(POS_STANDING);
SP_INT(STAT_DEAD);
SP_INT(STAT_SLEEPING);
SP_INT(STAT_RESTING);
SP_INT(STAT_MASK);
SP_INT(APPLY_HIT);
SP_INT(ITEM_CORPSE);
SP_INT(ITEM_CONTAINER);
SP_INT(ITEM_QUIVER);
SP_INT(ITEM_STORAGE);
SP_BITS(PC_CORPSE);
SP_BITS(ACT_ISNPC);
SP_BITS(ACT_SPEC);
SP_BITS(ACT_SPEC_DIE);
SP_BITS(PLR_MORTAL);
SP_BITS(ITEM_TAKE);
SP_BITS(ITEM_PROCLIB);
SP_BITS(LOC_ROOM);
SP_BITS(LOC_CARRIED);
SP_BITS(LOC_WORN);
SP_BITS(LOC_INSIDE);
SP_BITS(STRUNG_EDESC);
SP_BITS(EX_CLOSED);
SP_BITS(EX_LOCKED);
SP_BITS(EX_SECRET);
SP_BITS(EX_BLOCKED);
SP_BITS(AFFTYPE_SHORT);
SP_BITS(AFFTYPE_STORE);
SP_BITS(AFFTYPE_NOMSG);
SP_BITS(AFFTYPE_NOSAVE);
SP_BITS(AFFTYPE_PERM);
SP_BITS(AFF5_FOLLOWING);
SP_BITS(MVFLG_FLEE);

/* Name tables, for sp_name. Each ends with a null. */
enum sp_table { SP_VERBS, SP_SPELLS, SP_CLASSES, SP_RACES, SP_APPLIES, SP_ITEM_TYPES, SP_AFF1, SP_AFF2, SP_AFF3, SP_AFF4, SP_AFF5 };
/* Bits of sp_spell_traits. */
enum sp_trait { SP_CASTABLE = 1, SP_HOSTILE = 2, SP_NEEDS_OBJECT = 4 };
enum sp_pool { SP_COINS, SP_ALIGN, SP_EXP, SP_MANA, SP_MOVES };

extern "C" {

/* Set by an effect whose host call threw. Rust clears it. */
extern bool sp_threw;

/* names.cpp: the procs as the host sees them, and calls to its own. */
mob_proc_type sp_mob_proc(void);
obj_proc_type sp_obj_proc(void);
room_proc_type sp_room_proc(void);
int sp_call_mob(mob_proc_type proc, P_char mob, P_char actor, int cmd, char *arg);
int sp_call_obj(obj_proc_type proc, P_obj obj, P_char actor, int cmd, char *arg);
int sp_call_room(room_proc_type proc, int room, P_char actor, int cmd, char *arg);
int sp_call_proclib(P_obj obj, P_char ch, char *text);
mob_proc_type sp_shop_keeper(void);
mob_proc_type sp_default_mob_proc(P_char mob);
obj_proc_type sp_default_obj_proc(P_obj obj);

/* queries.cpp: nothing here changes the world. */
const char *sp_name(int table, int index);
int sp_spell_traits(int spell);
int sp_real_room(int vnum);
int sp_real_mobile(int vnum);
int sp_real_object(int vnum);
int sp_number(int low, int high);
int sp_dice(int count, int sides);
long sp_time(void);
int sp_leave_veto(void);
bool sp_has_class(P_char ch, unsigned bit);
bool sp_can_see(P_char ch, P_char other);
bool sp_is_light(int room);
bool sp_is_safe(int room);
/* A bit for each direction in which this command may take whoever gives it. */
unsigned sp_ways_of_verb(int cmd);
bool sp_affected(P_char ch, int spell);
int sp_skill(P_char ch, int skill);
int sp_stat(P_char ch, int stat);
int sp_player_id(P_char ch);
/* The mob that a player plays in place of their own body, or null. */
P_char sp_shape(P_char player);
bool sp_say_escapes(void);
bool sp_hidden(P_char ch);
int sp_home_vnum(P_char ch);
P_char sp_master(P_char ch);
/* The player whose other shape this is, or else the same character. */
P_char sp_true_self(P_char ch);
P_char sp_rider(P_char ch);
P_char sp_mount(P_char ch);
P_char sp_find_named(P_char ch, const char *name);
int sp_damage_type(int ordinal);

/* effects.cpp */
void sp_log(const char *line);
/* For what may happen on every pulse: only the first few are logged. */
void sp_log_trouble(const char *line);
void sp_act(const char *text, int hide, P_char ch, P_obj obj, P_char vict, int to);
void sp_send_to_char(const char *text, P_char ch);
void sp_send_to_room(const char *text, int room);
void sp_send_to_zone(const char *text, int zone);
void sp_say(P_char ch, const char *text);
void sp_emote(P_char ch, char *text);
enum sp_outcome { SP_CALLED, SP_OUT_OF_POSITION, SP_NEEDS_LINK };
enum sp_outcome sp_command(P_char ch, int cmd, char *arg);
/* The same character, or the player whose other shape it was. */
P_char sp_fit_caster(P_char ch, int spell);
void sp_mob_cast(P_char ch, P_char vict, int spell);
void sp_cast(P_char ch, P_char vict, int spell, int level);
P_char sp_read_mobile(int rnum);
void sp_char_from_room(P_char ch);
bool sp_char_to_room(P_char ch, int room, int dir);
void sp_extract_char(P_char ch);
void sp_damage(P_char ch, P_char vict, int amount, int type);
void sp_settle_position(P_char ch);
void sp_set_hit(P_char ch, int hit);
void sp_adjust(P_char ch, int pool, int amount);
void sp_lag(P_char ch, int pulses);
void sp_engage(P_char ch, P_char vict);
void sp_hunt(P_char ch, P_char vict);
void sp_affect_to_char(P_char ch, struct affected_type *af);
void sp_affect_from_char(P_char ch, int spell);
void sp_make_exit(int room, int dir);
void sp_exits_changed(int room);

/* timers.cpp. An event that the host refuses counts as a throw. */
void sp_next_pulse(void (*callback)(unsigned), unsigned token);
void sp_extract_soon(P_obj obj);
bool sp_extracts_soon(P_obj obj);
bool sp_is_mob_turn(void);
bool sp_tick_mob(P_char mob);
bool sp_tick_obj(P_obj obj);
bool sp_tick_room(int room);

/* abilities.cpp: a null result is success, anything else says what is wrong. */
const char *sp_abilities_reload(void);
const char *sp_ability_parse(int vnum, bool hit, const char *argument, unsigned *id);
bool sp_ability_begin(unsigned id, bool hit, P_obj obj, P_char user, P_char struck, const char *arguments);
}

#include "attributes.h"
#include "combat.h"
#include "items.h"
#include "ledger.h"
#include "recognised.h"
#include "rules.h"
#include "state.h"

/* Runs an effect. An exception stops here and gives the zero of the result's type. */
template <class Call> inline auto sp_guard(Call call) noexcept -> decltype(call())
{
	try {
		return call();
	} catch (...) {
		sp_threw = true;
		return decltype(call())();
	}
}

/* Asks the host a question. Nobody looks at sp_threw afterwards, so an exception is logged, and the answer is zero. */
template <class Call> inline auto sp_ask(Call call) noexcept -> decltype(call())
{
	try {
		return call();
	} catch (...) {
		sp_log_trouble("STUDIOPROC: the MUD threw an exception while it answered a question; that counts as no.");
		return decltype(call())();
	}
}

#endif
