/* Taking down the description of a world, from which each boot builds one. */
#include "stub.h"

void stub_add_room(int vnum, int zone, const char *name, const char *description, unsigned flags, int sector)
{
	if (blueprint.home == NOWHERE)
		blueprint.home = vnum;
	blueprint.rooms.push_back({ vnum, zone, flags, sector, name, description, {} });
}

void stub_add_exit(int dir, int to, int info, int key)
{
	if (dir >= 0 && dir < NUM_EXITS && !blueprint.rooms.empty())
		blueprint.rooms.back().exits.push_back({ dir, to, info, key });
}

void stub_add_mob(int vnum, const char *short_descr, const char *keywords, const Sheet *sheet)
{
	blueprint.mobs.push_back({ vnum, short_descr, keywords, *sheet });
}

void stub_add_obj(int vnum, const char *short_descr, const char *keywords, const Spec *spec)
{
	blueprint.objs.push_back({ vnum, short_descr, keywords, *spec });
}

void stub_add_extra(const char *keyword, const char *text)
{
	if (!blueprint.objs.empty())
		blueprint.objs.back().extras.emplace_back(keyword, text);
}

void stub_add_spell(const char *name)
{
	if (!blueprint.objs.empty())
		blueprint.objs.back().spell = name;
}

void stub_add_proc(int kind, int vnum, int cmd, const char *text, int result)
{
	blueprint.procs.push_back({ kind, vnum, cmd, result, text, NULL, world != NULL });
	assign_proc(blueprint.procs.back());
}

void stub_add_load(int kind, int vnum, int room, int place, int keep, bool at_boot)
{
	blueprint.loads.push_back({ kind, vnum, room, place, keep, at_boot });
}
