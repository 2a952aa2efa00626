/* The procs that the host knows by their addresses. To it, a ship is an object whose slot holds ship_obj_proc. */
#include "stub.h"

int storage_locker(int room, P_char ch, int cmd, char *arg);

/* The mobs that forge. */
struct smith_data {
	int vnum;
} smith_array[] = {
	{ 76010 }, { 82518 }, { 22269 }, { 76691 }, { 20240 }, { 40712 }, { 99716 }, { 9412 }, { 96058 },
	{ 6002 }, { 66410 }, { 1420 }, { 96916 }, { 75628 }, { 76502 }, { 28917 }, { 37755 }, { 0 },
};

namespace
{
/* Each answers `touch`, so that a play can see that it still runs. */
int answer(const char *name, P_char ch, int cmd)
{
	if (cmd != CMD_TOUCH || !ch)
		return FALSE;
	tell(ch, printed("The %s proc answers.", name));
	return TRUE;
}
}

int storage_locker(int, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int ship_obj_proc(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int epic_stone(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int castlewall(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int ballista(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int battering_ram(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int catapult(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int barb(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int flame_of_north(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int zion_dispator(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int zion_netheril(P_obj, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int smith(P_char, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int assoc_founder(P_char, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int world_quest(P_char, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }
int very_angry_npc(P_char, P_char ch, int cmd, char *) { return answer(__func__, ch, cmd); }

namespace
{
typedef void (*any_proc)();

#define NAMED(kind, proc) { kind, #proc, reinterpret_cast<any_proc>(proc) }
const struct {
	int kind;
	const char *name;
	any_proc proc;
} recognised[] = {
	NAMED(KIND_ROOM, storage_locker),
	NAMED(KIND_OBJ, ship_obj_proc),
	NAMED(KIND_OBJ, epic_stone),
	NAMED(KIND_OBJ, castlewall),
	NAMED(KIND_OBJ, ballista),
	NAMED(KIND_OBJ, battering_ram),
	NAMED(KIND_OBJ, catapult),
	NAMED(KIND_OBJ, barb),
	NAMED(KIND_OBJ, flame_of_north),
	NAMED(KIND_OBJ, zion_dispator),
	NAMED(KIND_OBJ, zion_netheril),
	NAMED(KIND_MOB, smith),
	NAMED(KIND_MOB, assoc_founder),
	NAMED(KIND_MOB, world_quest),
	NAMED(KIND_MOB, very_angry_npc),
};

any_proc proc_named(int kind, const char *name)
{
	for (const auto &row : recognised)
		if (row.kind == kind && !strcasecmp(row.name, name))
			return row.proc;
	return NULL;
}
}

bool stub::is_recognised(void (*proc)())
{
	for (const auto &row : recognised)
		if (row.proc == proc)
			return true;
	return false;
}

/* The host does this after the engine has booted, and only where it finds the slot empty. */
void stub::assign_smiths()
{
	for (const smith_data *row = smith_array; row->vnum; row++)
		if (real_mobile(row->vnum) >= 0 && !mob_index[real_mobile(row->vnum)].func.mob)
			mob_index[real_mobile(row->vnum)].func.mob = smith;
}

bool stub_add_recognised(int kind, int vnum, const char *name)
{
	const any_proc proc = proc_named(kind, name);
	if (proc) {
		blueprint.procs.push_back({ kind, vnum, 0, 0, "", proc, world != NULL });
		assign_proc(blueprint.procs.back());
	}
	return proc;
}

bool stub_recognises(int kind, int vnum, const char *name)
{
	const any_proc proc = proc_named(kind, name);
	if (!proc || !stub_exists(kind, vnum))
		return false;
	if (kind == KIND_ROOM)
		return proc == reinterpret_cast<any_proc>(world[real_room(vnum)].funct);
	if (kind == KIND_MOB)
		return proc == reinterpret_cast<any_proc>(mob_index[real_mobile(vnum)].func.mob);
	return proc == reinterpret_cast<any_proc>(obj_index[real_object(vnum)].func.obj);
}
