/* Optional one-line hooks for the host.
 *
 * A hook costs a load and a branch while no trigger listens. Compiling one in
 * also tells the engine, before main, that this host has it.
 *
 * A hook that is an expression is a veto. When it is true the host must
 * abandon the deed at once and touch none of the arguments again: a trigger
 * refused it, or moved, killed or purged one of them.
 *
 * A hook that is a statement is a notice. Nothing is moved, hurt or freed
 * inside it (such actions wait for the next pulse), so it is safe anywhere. */
#ifndef STUDIOPROC_HOOKS_H
#define STUDIOPROC_HOOKS_H

struct char_data;
struct obj_data;
struct damage_messages;

enum studioproc_hook {
	STUDIOPROC_HOOK_WALK,
	STUDIOPROC_HOOK_TELEPORT,
	STUDIOPROC_HOOK_ARRIVED,
	STUDIOPROC_HOOK_GET,
	STUDIOPROC_HOOK_DROP,
	STUDIOPROC_HOOK_WEAR,
	STUDIOPROC_HOOK_REMOVE,
	STUDIOPROC_HOOK_CONSUME,
	STUDIOPROC_HOOK_OFFER,
	STUDIOPROC_HOOK_BRIBE,
	STUDIOPROC_HOOK_DOOR,
	STUDIOPROC_HOOK_CAST,
	STUDIOPROC_HOOK_HURT,
	STUDIOPROC_HOOK_CRIT,
	STUDIOPROC_HOOK_FIGHT,
	STUDIOPROC_HOOK_ACT,
	STUDIOPROC_HOOK_COMMAND,
	STUDIOPROC_HOOK_RESET,
	STUDIOPROC_HOOK_LOGIN,
	STUDIOPROC_HOOK_EXTRACT
};

enum studioproc_door_deed {
	STUDIOPROC_OPEN,
	STUDIOPROC_CLOSE,
	STUDIOPROC_LOCK,
	STUDIOPROC_UNLOCK,
	STUDIOPROC_PICK
};

extern "C" {
extern unsigned studioproc_hooks;     /* one bit for each hook compiled in */
extern unsigned studioproc_listening; /* those of them that the engine needs */
extern int studioproc_mob_flights;    /* how many are on the stack */

int studioproc_walk(struct char_data *ch, int dir, int to_room, unsigned flags);
int studioproc_teleport(struct char_data *ch, int to_room);
void studioproc_arrived(struct char_data *ch, int dir);
int studioproc_handle(int hook, struct char_data *ch, struct obj_data *obj, struct char_data *vict);
int studioproc_refuses(int hook, struct char_data *ch, struct obj_data *obj, struct char_data *vict);
int studioproc_refuses_spell(struct char_data *ch, int spell, struct char_data *vict, struct obj_data *obj);
void studioproc_bribe(struct char_data *ch, struct char_data *vict, int copper);
int studioproc_door(struct char_data *ch, int dir, int deed);
int studioproc_cast(struct char_data *ch, int spell, struct char_data *vict, struct obj_data *obj);
int studioproc_hurt(struct char_data *ch, struct char_data *vict, double *dam, int type,
		    const struct damage_messages *messages);
void studioproc_crit(struct char_data *ch, struct char_data *vict, struct obj_data *weapon);
void studioproc_fight(struct char_data *ch, struct char_data *vict);
void studioproc_act(const char *text, struct char_data *ch, struct obj_data *obj, void *vict, int type);
int studioproc_command(struct char_data *ch, int cmd, const char *line);
void studioproc_reset(int zone);
void studioproc_login(struct char_data *ch);
int studioproc_extract(struct obj_data *obj, int gone_for_good);
int studioproc_save(struct char_data *ch, int may_wait);
int studioproc_save_obj(struct obj_data *obj, int may_wait);
void studioproc_save_locker(struct char_data *keeper, int room);
void studioproc_copyover(int arriving);

/* The staff command, in the shape of any other do_ function. */
void studioproc_staff(struct char_data *ch, char *arg, int cmd);
}

/* The number of the `triggers` command, given the host's table of names. */
inline int studioproc_staff_number(const char *const *names)
{
	int number = 1;
	while (__builtin_strcmp(names[number - 1], "triggers") != 0)
		number++;
	return number;
}

/* Naming this member makes the compiler emit its initialiser. */
template <int Hook> struct studioproc_site {
	static const unsigned known;
};
template <int Hook> const unsigned studioproc_site<Hook>::known = (studioproc_hooks |= 1u << Hook);

#define STUDIOPROC_ON(hook) \
	((void)&studioproc_site<STUDIOPROC_HOOK_##hook>::known, \
	 (__atomic_load_n(&studioproc_listening, __ATOMIC_RELAXED) >> STUDIOPROC_HOOK_##hook & 1u) != 0)
#define STUDIOPROC_VETO(hook, call) (STUDIOPROC_ON(hook) && (call) != 0)
#define STUDIOPROC_NOTICE(hook, call) (STUDIOPROC_ON(hook) ? (call) : (void)0)
#define STUDIOPROC_ITEM(hook, ch, obj, vict) \
	STUDIOPROC_VETO(hook, studioproc_handle(STUDIOPROC_HOOK_##hook, ch, obj, vict))

/* Vetoes. Rooms are indices. */

/* A move on foot has passed the host's own checks. `flags` are its MVFLG_ bits.
 * `dir` is STUDIOPROC_DRAGGED for somebody who is pulled after another. */
#define STUDIOPROC_DRAGGED (-1)
#define STUDIOPROC_WALK(ch, dir, to_room, flags) \
	STUDIOPROC_VETO(WALK, studioproc_walk(ch, dir, to_room, flags))
/* A teleport, recall, summon or portal is about to take `ch` out of its room. */
#define STUDIOPROC_TELEPORT(ch, to_room) STUDIOPROC_VETO(TELEPORT, studioproc_teleport(ch, to_room))
/* `obj` is still where it was before the deed. */
#define STUDIOPROC_GET(ch, obj) STUDIOPROC_ITEM(GET, ch, obj, 0)
#define STUDIOPROC_DROP(ch, obj) STUDIOPROC_ITEM(DROP, ch, obj, 0)
#define STUDIOPROC_WEAR(ch, obj) STUDIOPROC_ITEM(WEAR, ch, obj, 0)
#define STUDIOPROC_REMOVE(ch, obj) STUDIOPROC_ITEM(REMOVE, ch, obj, 0)
#define STUDIOPROC_CONSUME(ch, obj) STUDIOPROC_ITEM(CONSUME, ch, obj, 0)
#define STUDIOPROC_OFFER(ch, obj, vict) STUDIOPROC_ITEM(OFFER, ch, obj, vict)
/* `deed` is a studioproc_door_deed. */
#define STUDIOPROC_DOOR(ch, dir, deed) STUDIOPROC_VETO(DOOR, studioproc_door(ch, dir, deed))
/* `vict` and `obj` may be null. */
#define STUDIOPROC_CAST(ch, spell, vict, obj) STUDIOPROC_VETO(CAST, studioproc_cast(ch, spell, vict, obj))
/* `dam` is a double variable, which a trigger may rewrite. `type` is a SPLDAM_
 * type, or 0 for melee. `messages` may be null. */
#define STUDIOPROC_HURT(ch, vict, dam, type, messages) \
	STUDIOPROC_VETO(HURT, studioproc_hurt(ch, vict, &(dam), type, messages))
/* The interpreter has looked up the first word of `line`, the whole typed
 * line. `cmd` is 0 or less when it is no command. */
#define STUDIOPROC_COMMAND(ch, cmd, line) STUDIOPROC_VETO(COMMAND, studioproc_command(ch, cmd, line))
/* First in extract_obj. True while a trigger runs: the object has then left
 * the world, and the engine frees it once the host is done with it. */
#define STUDIOPROC_EXTRACT(obj, gone_for_good) \
	STUDIOPROC_VETO(EXTRACT, studioproc_extract(obj, gone_for_good))

/* Vetoes for places where nothing may change under the host, such as the middle
 * of a loop. A trigger can refuse the deed, but what it would move, hurt or free
 * waits for the next pulse, so every argument is as it was afterwards. */

/* `hook` is GET, DROP, REMOVE, OFFER, or CONSUME for a drink that goes from `obj` into
 * another vessel. `vict` is null unless an offer has a receiver. */
#define STUDIOPROC_REFUSES(hook, ch, obj, vict) \
	STUDIOPROC_VETO(hook, studioproc_refuses(STUDIOPROC_HOOK_##hook, ch, obj, vict))
#define STUDIOPROC_REFUSES_SPELL(ch, spell, vict, obj) \
	STUDIOPROC_VETO(CAST, studioproc_refuses_spell(ch, spell, vict, obj))

/* Notices. */

/* char_to_room has set ch->in_room; `dir` is its own argument. */
#define STUDIOPROC_ARRIVED(ch, dir) STUDIOPROC_NOTICE(ARRIVED, studioproc_arrived(ch, dir))
#define STUDIOPROC_BRIBE(ch, vict, copper) STUDIOPROC_NOTICE(BRIBE, studioproc_bribe(ch, vict, copper))
/* `weapon` may be null. */
#define STUDIOPROC_CRIT(ch, vict, weapon) STUDIOPROC_NOTICE(CRIT, studioproc_crit(ch, vict, weapon))
/* In set_fighting. */
#define STUDIOPROC_FIGHT(ch, vict) STUDIOPROC_NOTICE(FIGHT, studioproc_fight(ch, vict))
/* First in act, with its own arguments. */
#define STUDIOPROC_ACT(text, ch, obj, vict, type) \
	STUDIOPROC_NOTICE(ACT, studioproc_act(text, ch, obj, vict, type))
/* `zone` is an index. */
#define STUDIOPROC_RESET(zone) STUDIOPROC_NOTICE(RESET, studioproc_reset(zone))
#define STUDIOPROC_LOGIN(ch) STUDIOPROC_NOTICE(LOGIN, studioproc_login(ch))

/* Guards, which hold whether or not a trigger listens. */

/* First in each function that writes or captures a save. If state has made it
 * too large, the excess is set down on the floor. With `may_wait`, and with
 * SAVE_OBJ, nothing moves now: the result is true, the host skips this save, and
 * the engine asks for another at the next pulse. */
#define STUDIOPROC_SAVE(ch, may_wait) studioproc_save(ch, may_wait)
#define STUDIOPROC_SAVE_OBJ(obj) studioproc_save_obj(obj, 1)
#define STUDIOPROC_SAVE_CONTENTS(obj) studioproc_save_obj(obj, 0)
/* All that was in the locker's room has just been given to `keeper`. */
#define STUDIOPROC_SAVE_LOCKER(keeper, room) studioproc_save_locker(keeper, room)

/* With 0 just before the current tree's copyover calls exec, and with 1 once it has
 * rebuilt its world. Its image holds no object's state, so the engine carries that over. */
#define STUDIOPROC_COPYOVER(arriving) studioproc_copyover(arriving)

/* Clears one of the host's flags until the end of the expression, and then puts it
 * back, so that a trigger's own commands neither run under it nor change it. */
class studioproc_aside {
	bool &flag;
	const bool was;

    public:
	explicit studioproc_aside(bool &hosts) : flag(hosts), was(hosts) { flag = false; }
	~studioproc_aside() { flag = was; }
};

struct studioproc_nesting {
	int &depth;
	explicit studioproc_nesting(int &counter) : depth(++counter) {}
	~studioproc_nesting() { depth--; }
};
/* First in a function that may call itself without end. The eighth nested call returns `result` at once. */
#define STUDIOPROC_NOT_TOO_DEEP(result) \
	static int studioproc_depth; \
	const studioproc_nesting studioproc_call(studioproc_depth); \
	if (studioproc_depth >= 8) \
	return result

/* First in the function by which somebody flees. Its callers go on with a mob whether or not it got away alive, so
 * until it returns, triggers put off what could kill. */
#define STUDIOPROC_FLIGHT(ch) \
	int studioproc_other_flights = 0; \
	const studioproc_nesting studioproc_flight((ch) && IS_NPC(ch) ? studioproc_mob_flights : studioproc_other_flights)

#endif
