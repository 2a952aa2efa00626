/* Calling procs, and offering a command to each proc in the room. */
#include "stub.h"

namespace
{
/* Asks each object of a list. The host reads the next one out of the last. */
bool ask_objects(P_obj list, P_char ch, int cmd, char *arg)
{
	for (P_obj obj = list; obj; obj = obj->next_content) {
		const Held held(obj);
		if (call_obj(obj, ch, cmd, arg))
			return true;
		if (!held.live() || !present(ch)) {
			used_after("special", held.live() ? "a character" : "an object");
			return true;
		}
	}
	return false;
}

bool lost(P_char ch)
{
	if (!present(ch))
		used_after("special", "a character");
	return !present(ch);
}

bool ask_mobs(P_char ch, int cmd, char *arg)
{
	for (P_char mob = world[ch->in_room].people; mob; mob = mob->next_in_room) {
		const bool able =
			mob != ch && IS_AWAKE(mob) && !IS_IMMOBILE(mob) && !affected_by_spell(mob, TAG_CONJURED_PET);
		if (able && (call_mob(mob, ch, cmd, arg) || lost(ch)))
			return true;
	}
	for (P_char mob = world[ch->in_room].people; mob; mob = mob->next_in_room) {
		qst_func_type quest =
			mob != ch && IS_NPC(mob) && IS_AWAKE(mob) ? mob_index[GET_RNUM(mob)].qst_func : NULL;
		if (quest && (quest(mob, ch, cmd, arg) || lost(ch)))
			return true;
	}
	return false;
}
}

int stub::call_mob(P_char mob, P_char actor, int cmd, char *arg)
{
	mob_proc_type proc = IS_NPC(mob) ? mob_index[GET_RNUM(mob)].func.mob : NULL;
	Handover handover(hostility.on && is_own(reinterpret_cast<void (*)()>(proc)));
	return proc ? proc(mob, actor, cmd, arg) : 0;
}

int stub::call_obj(P_obj obj, P_char actor, int cmd, char *arg)
{
	obj_proc_type proc = obj_index[obj->R_num].func.obj;
	Handover handover(hostility.on && is_own(reinterpret_cast<void (*)()>(proc)));
	return proc ? proc(obj, actor, cmd, arg) : 0;
}

int stub::call_room(int room, int passed, P_char actor, int cmd, char *arg)
{
	room_proc_type proc = world[room].funct;
	Handover handover(hostility.on && is_own(reinterpret_cast<void (*)()>(proc)));
	return proc ? proc(passed, actor, cmd, arg) : 0;
}

bool special(P_char ch, int cmd, char *arg)
{
	HostCall call;
	if (!present(ch))
		return false;
	if (call_room(ch->in_room, ch->in_room, ch, cmd, arg) || lost(ch))
		return true;
	for (int slot = 0; slot < MAX_WEAR; slot++)
		if (ch->equipment[slot] && (call_obj(ch->equipment[slot], ch, cmd, arg) || lost(ch)))
			return true;
	return ask_objects(ch->carrying, ch, cmd, arg) || ask_mobs(ch, cmd, arg) ||
	       ask_objects(world[ch->in_room].contents, ch, cmd, arg);
}
