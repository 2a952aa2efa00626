/* The ids by which the Rust driver knows characters and objects. */
#include <unordered_map>

#include "stub.h"

namespace
{
/* Pool entries are never unmapped while the world stands, so a stale one is safe to test. */
unordered_map<uint64_t, Body *> known_mobs;
unordered_map<uint64_t, Thing *> known_objs;

template <class Entry> uint64_t remember(unordered_map<uint64_t, Entry *> &known, Entry *entry)
{
	if (known.size() >= 64 && !(known.size() & (known.size() - 1)))
		for (auto at = known.begin(); at != known.end();)
			at = at->second->life == LIVE && at->second->id == at->first ? next(at) : known.erase(at);
	known[entry->id] = entry;
	return entry->id;
}

template <class Entry> Entry *recall(const unordered_map<uint64_t, Entry *> &known, uint64_t id)
{
	const auto found = known.find(id);
	return found != known.end() && found->second->life == LIVE && found->second->id == id ? found->second : NULL;
}
}

uint64_t stub::id_of(P_char ch)
{
	ch = ch ? GET_PLYR(ch) : NULL;
	return !ch ? 0 : IS_PC(ch) ? body(ch)->id : remember(known_mobs, body(ch));
}

/* A player's id means whichever shape they are in. */
P_char stub::character(uint64_t id)
{
	P_char ch = find_player(id);
	return !ch ? recall(known_mobs, id) : ch->only.pc->switched ? ch->only.pc->switched : ch;
}

uint64_t stub::id_of(P_obj obj) { return remember(known_objs, thing(obj)); }
P_obj stub::item(uint64_t id) { return recall(known_objs, id); }

void stub::forget_ids()
{
	known_mobs = {};
	known_objs = {};
}
