/* What the stub's own files share. An engine never includes this. */
#ifndef STUB_STUB_H
#define STUB_STUB_H

#include <string>
#include <vector>

#include "comm.h"
#include "damage.h"
#include "db.h"
#include "driver.h"
#include "events.h"
#include "graph.h"
#include "interp.h"
#include "prototypes.h"
#include "specs.prototypes.h"
#include "spells.h"
#include "structs.h"
#include "utils.h"

#define NO_SPELL "Undefined" /* fills the gaps of spells[] */
#define VOBJ_CORPSE 2
#define VOBJ_COINS 3
#define CMD_ARRIVAL (-50) /* plus the direction */
#define CMD_LEAVING (-75)

extern P_room world;
extern int top_of_world, top_of_mobt, top_of_objt, top_of_zone_table, mini_mode;
extern P_index mob_index, obj_index;
extern struct zone_data *zone_table;
extern P_char character_list, combat_list;
extern P_desc descriptor_list;
extern P_obj object_list;
extern P_nevent current_nevent;
extern struct time_info_data time_info;
extern struct command_info cmd_info[MAX_CMD_LIST];
extern Skill skills[MAX_AFFECT_TYPES + 1];
extern const char *command[], *spells[], *dirs[];
extern struct race_names race_names_table[];
extern const int rev_dir[NUM_EXITS];
extern struct attack_hit_type attack_hit_text[];
extern int equipment_pos_table[CUR_MAX_WEAR][3];

void event_mob_mundane(P_char mob, P_char victim, P_obj object, void *data);
void event_mob_proc(P_char mob, P_char victim, P_obj object, void *data);
void event_object_proc(P_char ch, P_char victim, P_obj obj, void *data);
void event_short_affect(P_char ch, P_char victim, P_obj obj, void *data);
int teacher(P_char ch, P_char pl, int cmd, char *arg);
int proclib_obj_proc(P_obj obj, P_char ch, int cmd, char *argument);

namespace stub
{
/* With fewer hit points than this, a character is dead. */
const int LAST_BREATH = -10;

/* memory.c. The host's struct comes first; the rest outlives it, so that a stale
 * pointer can always be recognised. */

enum Life { FREED, LIVE, GUTTED };

struct Body : char_data {
	Life life;
	uint64_t id;
	Body *previous; /* in character_list */
	int hits, frail, hardest_save;
	int weighed_con; /* the base constitution that their hit points allow for */
	uint64_t innate[5]; /* the affect flags that no affect gave */
	bool tough, saves, critical, watched;
	bool dying, leaving, extracting; /* the host is part-way through that */
	P_char master, mount, rider;
	vector<string> input;
	vector<pair<int, int>> skills;
};

struct Thing : obj_data {
	Life life;
	uint64_t id;
	long nowhere_since; /* a pulse; -1 once placed, -2 if a throw or the ledger stranded it */
	bool crumbles;
};

inline Body *body(P_char ch) { return static_cast<Body *>(ch); }
inline Thing *thing(P_obj obj) { return static_cast<Thing *>(obj); }

/* An object, remembered across a call that may free it. */
struct Held {
	P_obj obj;
	uint64_t id;
	explicit Held(P_obj held) : obj(held), id(held ? thing(held)->id : 0) {}
	bool live() const { return obj && thing(obj)->life == LIVE && thing(obj)->id == id; }
};

Body *new_body();
Thing *new_thing();
void retire_body(P_char ch);
void release_obj_mem(P_obj obj);
void pool_bodies();
bool is_body(const void *address);
void release_memory();

/* audit.c. A fault is something that would have harmed the real host. */

void journal(Entry entry, uint64_t who, const char *text);
/* A verb or spell was used that the host has and the stub only names. */
void pretended(const char *kind, const char *name);
void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool reject(P_char ch, const char *function);
bool reject(P_obj obj, const char *function);
bool sound_room(int room, const char *function);
/* The host reads `what` again after its proc: a fault, unless mischief took it. */
void used_after(const char *caller, const char *what);
inline bool sound(P_char ch, const char *function) { return (ch && body(ch)->life == LIVE) || reject(ch, function); }
inline bool sound(P_obj obj, const char *function)
{
	return (obj && thing(obj)->life == LIVE) || reject(obj, function);
}
/* For the functions that the host lets see an extracted character. */
inline bool readable(P_char ch, const char *function)
{
	return (ch && body(ch)->life != FREED) || reject(ch, function);
}
inline int total_stats(P_char ch)
{
	const stat_data &own = ch->base_stats;
	return own.Str + own.Dex + own.Agi + own.Con + own.Pow + own.Int + own.Wis + own.Cha + own.Kar + own.Luk;
}

inline bool present(P_char ch) { return ch && body(ch)->life == LIVE && IS_ALIVE(ch) && ch->in_room != NOWHERE; }

/* hostile.c. Mischief strikes only in calls that the engine makes itself, so the
 * stub need guard its code only where it has handed control over. */

struct Hostility {
	bool on, struck, threw;
	int budget;
	uint64_t dice;
};
extern Hostility hostility;
extern int depth; /* stub functions entered since the engine last had control */
void before_call();
void after_call();

struct Inside {
	Inside() { depth++; }
	~Inside() { depth--; }
};

struct Handover {
	const int saved = depth;
	explicit Handover(bool to_own_proc = false) { depth = to_own_proc ? depth : 0; }
	~Handover() { depth = saved; }
};

/* Something that the driver asked for. Each has a fresh allowance of mischief. */
struct Step : Inside {
	static const int MISCHIEF_PER_STEP = 6;
	Step()
	{
		if (depth == 1)
			hostility.budget = MISCHIEF_PER_STEP;
	}
};

/* Opens a host function that prints or changes the world. */
struct HostCall {
	HostCall()
	{
		if (hostility.on && !depth)
			before_call();
		depth++;
	}
	~HostCall() noexcept(false)
	{
		if (!--depth && hostility.on)
			after_call();
	}
};

/* db.c */

struct ExitPlan {
	int dir, to, info, key;
};
struct RoomPlan {
	int vnum, zone;
	unsigned flags;
	int sector;
	string name, description;
	vector<ExitPlan> exits;
};
struct MobPlan {
	int vnum;
	string short_descr, keywords;
	Sheet sheet;
};
struct ObjPlan {
	int vnum;
	string short_descr, keywords;
	Spec spec;
	vector<pair<string, string>> extras = {};
	string spell = ""; /* by name, because the spells are numbered only at boot */
};
struct ProcPlan {
	int kind, vnum, cmd, result;
	string text;
	void (*recognised)(); /* null for a proc that the other fields describe */
	bool late;	      /* assigned while the game runs */
};
struct LoadPlan {
	int kind, vnum, room;
	int place; /* an object may go to the mob loaded before it */
	int keep;  /* how many the room should have */
	bool at_boot;
};
struct Blueprint {
	vector<RoomPlan> rooms;
	vector<MobPlan> mobs;
	vector<ObjPlan> objs;
	vector<ProcPlan> procs;
	vector<LoadPlan> loads;
	int home = NOWHERE;
};
extern Blueprint blueprint;

Body *new_character(const Sheet &sheet);
void list_character(P_char ch);
void unlist_character(P_char ch);
void add_extra(P_obj obj, const char *keyword, const char *text);
void free_extras(P_obj obj);
void tear_down();

/* actobj.c. `carried` and `stuck` tell the character what is wrong. */
bool is_all(const char *name);
vector<Held> named(P_char ch, const char *name, P_obj list);
P_obj carried(P_char ch, const char *argument);
bool stuck(P_char ch, P_obj obj);

/* affects.c. A flag is 64 times its word, from 0, plus its bit. */
unsigned long &flag_word(P_char ch, int flag);
void set_innate(P_char ch, int flag, bool on);

/* comm.c */
extern bool counting; /* output is only counted */
extern int64_t bytes_sent;
string printed(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A player with a link, or a mob that a scenario has named. */
bool listens(P_char ch);
void tell(P_char ch, const string &line);
/* The same deed as its doer and the room see it. */
void announce(const char *to_char, const char *to_room, P_char ch, P_obj obj = NULL, P_char vict = NULL);

/* ids.c. What is gone gives null. */
uint64_t id_of(P_char ch);
uint64_t id_of(P_obj obj);
P_char character(uint64_t id);
P_obj item(uint64_t id);
void forget_ids();

/* views.c */
int count_held(P_char ch, int vnum, bool worn_only);

/* events.c */
extern long pulse;
extern int64_t pending_events;
void schedule(event_func func, int delay, P_char ch, P_obj obj, const void *data = NULL, int size = 0);
void drop_events();

/* nanny.c */
uint64_t create_player(const char *name, int room, const Sheet &sheet);
P_char find_player(uint64_t id);
void save_player(P_char ch);
vector<uint64_t> save_everyone();
bool log_in(uint64_t id);
void log_out(P_char ch);
void read_input();
void forget_players();

/* morph.c */
void end_morph(P_char ch);
void list_link(P_desc d);
void set_link(P_char ch, bool linked);

/* verbs.c */
command_info verb_rules(const char *verb);
bool is_procs_verb(const char *verb);
bool works_paralysed(const char *verb);

/* artifact.c */
void forget_artifacts();

/* ledger.c. Only the third shape has a ledger; in the others these do nothing. */

/* False if the object has gone to the ledger instead of to `where`. `ch` is who would hold it, if anybody. */
bool ledger_admits(P_obj obj, P_char ch, int where);
/* True if the change of purse has gone to the ledger, which may have refused it. */
bool ledger_takes_over(P_char ch, int coins, bool *accepted);
/* Whether an item may have good reason to wait long. */
bool ledger_is_hindered();
void run_ledger();
void forget_ledger();

/* quirks.c. Each is a number of times, or of pulses. */

struct Quirks {
	int refused_events, failed_questions, ledger_delay, ledger_failures, ledger_busy, ledger_accounting, ledger_strays;
	/* Time that has passed on the wall clock with no pulses, as when the host stalls. */
	int lost_seconds;
};
extern Quirks quirks;
bool strikes_now(int &times_left);
/* Opens a host function that changes nothing. */
void answer_or_throw();

/* mobact.c */
void take_turn(P_char mob, int dir);

/* group.c */
void leave_company(P_char ch);

/* handler.c */
void detach(P_obj obj);
P_obj outermost(P_obj obj);
/* Who carries or wears it, or a container that it is in. */
P_char holder_of(P_obj obj);
P_obj coin_pile(int copper);

/* special.c */
int call_mob(P_char mob, P_char actor, int cmd, char *arg);
int call_obj(P_obj obj, P_char actor, int cmd, char *arg);
int call_room(int room, int passed, P_char actor, int cmd, char *arg);

/* interp.c */
void type_line(P_char ch, const string &line);
void rename_verbs(const vector<const char *> &verbs, const vector<unsigned> &levels);

/* common.c, magic.c, specs.c and utility.c */
void apply_names();
void forget_names();
void define_spell(int number, const char *name, unsigned targets);
void assign_procs();
void assign_proc(const ProcPlan &proc);
void assign_smiths();
bool is_recognised(void (*proc)());
bool is_own(void (*proc)());
extern uint64_t dice_state;
uint64_t roll(uint64_t &state);
P_obj find_worn(P_char ch, const char *name, int *slot);
P_obj find_near(P_char ch, const char *name);
const char *first_word(const char *text, char *word);
const char *skip_spaces(const char *text);
}

using namespace stub;

#endif
