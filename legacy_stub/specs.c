/* Hand-written procs: the host's default ones, and those that a scenario asks for. */
#include "stub.h"
#include "studio_abilities.h"

namespace
{
bool answers(const ProcPlan &proc, int cmd)
{
	if (proc.cmd == ON_ANY_VERB)
		return cmd > 0 && cmd < CMD_MELEE_HIT;
	if (proc.cmd == ON_ARRIVAL)
		return proc.kind == KIND_ROOM ? cmd >= CMD_ARRIVAL && cmd < CMD_ARRIVAL + NUM_EXITS : cmd == CMD_TOROOM;
	return proc.cmd == cmd;
}

int scripted(int kind, int vnum, int room, int cmd)
{
	HostCall call;
	for (const ProcPlan &proc : blueprint.procs) {
		if (proc.kind != kind || proc.vnum != vnum || proc.recognised)
			continue;
		if (cmd == CMD_SET_PERIODIC && proc.cmd == CMD_PERIODIC)
			return TRUE;
		if (!answers(proc, cmd))
			continue;
		if (room != NOWHERE && !proc.text.empty())
			send_to_room((proc.text + "\r\n").c_str(), room);
		return proc.result;
	}
	return FALSE;
}

int room_of(P_obj obj)
{
	obj = outermost(obj);
	return OBJ_ROOM(obj) ? obj->loc.room : OBJ_NOWHERE(obj) ? NOWHERE : obj->loc.carrying->in_room;
}

int scripted_mob(P_char mob, P_char, int cmd, char *)
{
	return sound(mob, "a mob's own proc") ? scripted(KIND_MOB, GET_VNUM(mob), mob->in_room, cmd) : FALSE;
}

/* On a tick, the procs of pools and the like take `loc` for a room without looking. */
int scripted_obj(P_obj obj, P_char, int cmd, char *)
{
	if (!sound(obj, "an object's own proc"))
		return FALSE;
	/* The host answers for one that its own throw or its ledger has left nowhere. */
	const bool is_astray = OBJ_NOWHERE(obj) ? thing(obj)->nowhere_since >= 0 : !obj->wear_flags && !OBJ_ROOM(obj);
	if (cmd == CMD_PERIODIC && is_astray)
		fault("the proc of %s looks up its room, and it is in none", obj->short_description);
	return scripted(KIND_OBJ, OBJ_VNUM(obj), room_of(obj), cmd);
}

/* A hand-written proc knows that its tick brings a vnum. */
int scripted_room(int room, P_char, int cmd, char *)
{
	room = cmd == CMD_PERIODIC ? real_room(room) : room;
	return sound_room(room, "a room's own proc") ? scripted(KIND_ROOM, world[room].number, room, cmd) : FALSE;
}

int serve(P_char mob, P_char ch, const char *text)
{
	HostCall call;
	act(text, FALSE, mob, NULL, ch, TO_VICT);
	return TRUE;
}
}

bool stub::is_own(void (*proc)())
{
	const auto is = [&](auto own) { return proc == reinterpret_cast<void (*)()>(own); };
	return is(scripted_mob) || is(scripted_obj) || is(scripted_room) || is(shop_keeper) || is(teacher) ||
	       is(thief) || is(item_switch) || is_recognised(proc);
}

void stub::assign_procs()
{
	for (int nr = 0; nr <= top_of_mobt; nr++)
		if (blueprint.mobs[nr].sheet.flags & SHEET_SHOPKEEPER)
			mob_index[nr].func.mob = shop_keeper;
	for (const ProcPlan &proc : blueprint.procs)
		assign_proc(proc);
}

/* Like the host, it overwrites whatever is in the slot. Before boot there are no slots, and it does nothing. */
void stub::assign_proc(const ProcPlan &proc)
{
	const auto choose = [&](auto scripted) {
		return proc.recognised ? reinterpret_cast<decltype(scripted)>(proc.recognised) : scripted;
	};
	if (!stub_exists(proc.kind, proc.vnum))
		return;
	if (proc.kind == KIND_MOB)
		mob_index[real_mobile(proc.vnum)].func.mob = choose(scripted_mob);
	else if (proc.kind == KIND_OBJ)
		obj_index[real_object(proc.vnum)].func.obj = choose(scripted_obj);
	else
		world[real_room(proc.vnum)].funct = choose(scripted_room);
}

int teacher(P_char ch, P_char pl, int cmd, char *)
{
	return cmd == CMD_PRACTICE && serve(ch, pl, "$n gives you a lesson.");
}

int thief(P_char ch, P_char, int cmd, char *)
{
	if (cmd == CMD_PERIODIC)
		act("$n eyes your purse.", FALSE, ch, NULL, NULL, TO_ROOM);
	return cmd == CMD_SET_PERIODIC;
}

int item_switch(P_obj obj, P_char ch, int cmd, char *arg)
{
	char name[MAX_INPUT_LENGTH];
	if (cmd != CMD_PULL || !sound(obj, "item_switch") || !one_argument(arg, name) || !isname(name, obj->name))
		return FALSE;
	HostCall call;
	announce("$p clicks.", "$p clicks.", ch, obj);
	return TRUE;
}

int proclib_obj_proc(P_obj obj, P_char ch, int cmd, char *argument)
{
	HostCall call;
	if (cmd == CMD_SAY && sound(obj, "proclib_obj_proc") && sound(ch, "proclib_obj_proc"))
		tell(ch, printed("%s echoes '%s'", obj->short_description, argument));
	return FALSE;
}

#ifdef STUB_CURRENT
/* Item abilities 1 to 99 exist and start; 100 to 199 exist but leave the deed to the caller. */
const uint32_t FIRST_DECLINING = 100, LAST_ABILITY = 199;

bool studio_abilities_reload_file(string &error)
{
	error.clear();
	return true;
}

bool parse_studio_ability_action(int target_type, int, int event, int command, const char *argument, uint32_t &id,
				 string &error)
{
	const int object = 1, on_command = 10, on_hit = 15;
	char *end;
	const unsigned long number = strtoul(argument, &end, 10);
	if (target_type != object || !(event == on_hit || (event == on_command && command == CMD_USE)))
		error = "an item ability belongs in an object's HIT or CMD use";
	else if (*skip_spaces(end) || number < 1 || number > LAST_ABILITY)
		error = "no item ability has that id";
	else
		error.clear();
	id = number;
	return error.empty();
}

item_action_start begin_studio_ability(uint32_t id, studio_ability_trigger event, P_obj source,
				       P_char original_activator, P_char struck_victim, const char *)
{
	HostCall call;
	const bool struck = event == studio_ability_trigger::hit;
	if (!sound(source, "begin_studio_ability") || !sound(original_activator, "begin_studio_ability") ||
	    (struck && !sound(struck_victim, "begin_studio_ability")))
		return item_action_start::suppressed;
	if (id >= FIRST_DECLINING)
		return item_action_start::legacy;
	const string text = printed("$p begins ability %u.", id);
	announce(text.c_str(), text.c_str(), original_activator, source);
	return item_action_start::scheduled;
}
#endif
