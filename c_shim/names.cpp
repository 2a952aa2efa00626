/* The exports under the C++ names that the host's callers want, and calls to
 * the host's own procs. */
#include <initializer_list>

#include "shim.h"

#include "studioproc.h"

extern int proclib_obj_proc(P_obj, P_char, int, char *);
extern int teacher(P_char, P_char, int, char *);
extern int thief(P_char, P_char, int, char *);
extern int item_switch(P_obj, P_char, int, char *);

/* In a namespace, a function with C linkage does not clash with its C++ twin. */
namespace rust
{
extern "C" {
void studioproc_boot(void);
void studioproc_speech(P_char, const char *);
void studioproc_give(P_char, P_obj, P_char);
void studioproc_kill(P_char, P_char);
int studioproc_mob(P_char, P_char, int, char *);
int studioproc_obj(P_obj, P_char, int, char *);
int studioproc_room(int, P_char, int, char *);
}
}

#ifdef SP_STUB_HOST
/* Only the stub world defines this, so the linker's complaint says what to do. */
extern "C" volatile int this_libstudioproc_is_for_the_stub__rebuild_it_with_DURIS_SRC;
#endif

void studioproc_boot(void)
{
#ifdef SP_STUB_HOST
	this_libstudioproc_is_for_the_stub__rebuild_it_with_DURIS_SRC = 1;
#endif
	rust::studioproc_boot();
}

void studioproc_speech(P_char ch, const char *text) { rust::studioproc_speech(ch, text); }
void studioproc_give(P_char vict, P_obj obj, P_char giver) { rust::studioproc_give(vict, obj, giver); }
void studioproc_kill(P_char killer, P_char victim) { rust::studioproc_kill(killer, victim); }
int studioproc_mob(P_char mob, P_char actor, int cmd, char *arg) { return rust::studioproc_mob(mob, actor, cmd, arg); }
int studioproc_obj(P_obj obj, P_char actor, int cmd, char *arg) { return rust::studioproc_obj(obj, actor, cmd, arg); }
int studioproc_room(int room, P_char actor, int cmd, char *arg) { return rust::studioproc_room(room, actor, cmd, arg); }

bool sp_threw = false;

mob_proc_type sp_mob_proc(void) { return studioproc_mob; }
obj_proc_type sp_obj_proc(void) { return studioproc_obj; }
room_proc_type sp_room_proc(void) { return studioproc_room; }
mob_proc_type sp_shop_keeper(void) { return shop_keeper; }

int sp_call_mob(mob_proc_type proc, P_char mob, P_char actor, int cmd, char *arg)
{
	return sp_guard([&] { return proc(mob, actor, cmd, arg); });
}

int sp_call_obj(obj_proc_type proc, P_obj obj, P_char actor, int cmd, char *arg)
{
	return sp_guard([&] { return proc(obj, actor, cmd, arg); });
}

int sp_call_room(room_proc_type proc, int room, P_char actor, int cmd, char *arg)
{
	return sp_guard([&] { return proc(room, actor, cmd, arg); });
}

int sp_call_proclib(P_obj obj, P_char ch, char *text)
{
	return sp_guard([&] { return proclib_obj_proc(obj, ch, CMD_SAY, text); });
}

/* The procs that the host's loaders put into a slot when they find it empty. */
mob_proc_type sp_default_mob_proc(P_char mob)
{
	return sp_ask([&]() -> mob_proc_type {
		if (mob->player.name && GET_CLASS(mob, CLASS_ROGUE))
			for (const char *word : { "thief", "rogue", "bandit", "assassin" })
				if (strstr(mob->player.name, word))
					return thief;
		return IS_SET(mob->specials.act, ACT_TEACHER) ? teacher : nullptr;
	});
}

obj_proc_type sp_default_obj_proc(P_obj obj) { return obj->type == ITEM_SWITCH ? item_switch : nullptr; }
