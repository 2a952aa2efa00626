/* What the Rust driver (src/stub/raw.rs) sees of the stub world. Rooms are vnums here. */
#ifndef STUB_DRIVER_H
#define STUB_DRIVER_H

#include <stddef.h>
#include <stdint.h>

enum Kind { KIND_MOB, KIND_OBJ, KIND_ROOM };

enum SheetFlag {
	SHEET_SAVES = 1,
	SHEET_STAFF = 2,
	SHEET_HIDDEN = 4,
	SHEET_SPEC_DIE = 8,
	SHEET_SHOPKEEPER = 16,
	SHEET_TEACHER = 32,
	SHEET_THIEF = 64,
	SHEET_TOUGH = 128,
	SHEET_ASLEEP = 256
};

/* A player or a mob prototype. `cls` and `race` index the name tables. */
struct Sheet {
	int level, hit, cls, race, sex, align, coins, hits, frail, flags;
	int side;	    /* RACEWAR_NONE leaves it to the race */
	int size;
	int hardest_save;   /* with SHEET_SAVES, the greatest modifier that they still save against */
	unsigned act;	    /* a mob's ACT_ bits, which triggers read and the stub does not act on */
	uint64_t innate[5]; /* affected_by to affected_by5 */
};

/* An object prototype. */
struct Spec {
	int type, flags, cost;
	unsigned extra_flags;
	unsigned wear_flags; /* 0 lets it be worn anywhere */
	int values[8];
	uint64_t grants[5];
};

enum ItemFlag { IS_HIDDEN = 1, IS_PROCLIB = 2, IS_FIXED = 4, IS_CRUMBLING = 8, IS_CURSED = 16, IS_SOULBOUND = 32,
		IS_ENCHANTED = 64 };
enum Place { PLACE_ROOM, PLACE_CARRIED, PLACE_WORN, PLACE_INSIDE };
enum Table { TABLE_VERBS, TABLE_SPELLS, TABLE_CLASSES, TABLE_RACES, TABLE_APPLIES, TABLE_ITEM_TYPES, TABLE_AFF1 };

/* A player keeps one id through every login. Those of mobs and objects stay below. */
const uint64_t FIRST_PLAYER = uint64_t(1) << 62;

/* A hand-written proc answers a cmd, or one of these. */
enum { ON_ANY_VERB = 2000, ON_ARRIVAL };

/* Lines of the journal. */
enum Entry { ENTRY_OUTPUT, ENTRY_LOG, ENTRY_FAULT, ENTRY_TYPED, ENTRY_FORCED, ENTRY_SWALLOWED, ENTRY_MISCHIEF,
	     ENTRY_PRETENDED };

/* What stub_deed can do. */
enum Deed {
	DEED_WATCH,
	DEED_SET_HIT,
	DEED_SLAY,
	DEED_TELEPORT,
	DEED_WANDER,
	DEED_CRIT,
	DEED_TAME,
	DEED_SET_SKILL,
	DEED_SET_STAT,
	DEED_RELOG,
	DEED_DECAY,
	DEED_HOUR,
	DEED_WEATHER,
	DEED_RESET,
	DEED_SEED,
	DEED_SET_AFFECT,
	DEED_SET_ASLEEP,
	DEED_SET_LINKDEAD,
	DEED_SET_DYING,
	DEED_MORPH
};

struct CharView {
	uint64_t opponent;
	int vnum, room, zone, hit, max_hit, coins, position, align, exp, mana, moves, stats;
	bool lagged, staff, shopkeeper;
};

struct Totals {
	int64_t characters, objects, coins, hit_points, events, bytes_sent, pulses;
};

extern "C" {
/* The blueprint, from which each boot builds a world. */
void stub_add_room(int vnum, int zone, const char *name, const char *description, unsigned flags, int sector);
void stub_add_exit(int dir, int to, int info, int key); /* of the room added last */
void stub_add_mob(int vnum, const char *short_descr, const char *keywords, const Sheet *sheet);
void stub_add_obj(int vnum, const char *short_descr, const char *keywords, const Spec *spec);
/* These two are of the object added last. */
void stub_add_extra(const char *keyword, const char *text);
void stub_add_spell(const char *name);
/* While the game runs, these two assign the proc at once, and a reboot forgets it. The second takes a proc that
 * the host recognises by its address, and is false if that kind has none of that name. */
void stub_add_proc(int kind, int vnum, int cmd, const char *text, int result);
bool stub_add_recognised(int kind, int vnum, const char *name);
void stub_add_load(int kind, int vnum, int room, int place, int keep, bool at_boot);
void stub_clear_names(int table);
void stub_set_name(int table, int index, const char *name, const char *code, unsigned traits);
int stub_lookup(int table, const char *name);

void stub_configure(bool mini, bool counting, bool hostile, uint64_t hostile_seed);
void stub_boot(void);
void stub_reboot(void);
/* Frees the world and the blueprint. Only the journal is left. */
void stub_destroy(void);

/* Characters and objects are known by ids, which are never reused. 0 is none. */
uint64_t stub_login(const char *name, int room, const Sheet *sheet);
uint64_t stub_spawn(int vnum, int room);
uint64_t stub_item(int vnum, int place, uint64_t where, const char *keyword, const char *text);
uint64_t stub_find(int kind, int vnum, int room, int nth);
bool stub_type(uint64_t who, const char *line);
bool stub_deed(int deed, uint64_t who, uint64_t other, int number, int value);
void stub_pulse(void);
/* False if there is none of that name. */
bool stub_quirk(const char *name, int amount);

bool stub_view(uint64_t who, CharView *view);
void *stub_address(int kind, uint64_t id);
int stub_count_in_room(int kind, int vnum, int room);
int stub_count_held(uint64_t who, int vnum, bool worn_only);
int stub_count_live(int kind, int vnum);
bool stub_exists(int kind, int vnum);
bool stub_recognises(int kind, int vnum, const char *name);
bool stub_has_zone(int number);
bool stub_has_flag(uint64_t who, int flag);
bool stub_affected(uint64_t who, int spell);
bool stub_exit(int room, int dir, int *to, int *info);
void stub_totals(Totals *totals);
void stub_check(void);
void stub_drain(void (*take)(void *, int entry, uint64_t who, const char *text, size_t length), void *context);
}

#endif
