/* What the host keeps of a player's items. Only the stub's own files include this. */
#ifndef STUB_SAVES_H
#define STUB_SAVES_H

#include "files.h"
#include "stub.h"

namespace stub
{
struct SavedAffect {
	int time;
	sh_int type, data;
};

struct SavedItem {
	int vnum = 0, slot = -1;
	bool has_extra_flags = false;
	unsigned extra_flags = 0;
	time_t timers[4] = {};
	bool has_extras = false;
	vector<pair<string, string>> extras;
	vector<SavedAffect> affects;
	vector<SavedItem> contents;
};

/* The items, and their size in that tree's unit: bytes in the flat one, and rows in the current one. */
struct SavedItems {
	vector<SavedItem> items;
	size_t size = 0;
};

/* Whatever would make the real host lose the player or an item is a fault. */
SavedItems save_items(P_char ch, size_t saved_affects);
void save_contents(P_obj container);
/* A shop's stock, or what a locker holds. */
void save_keeper(P_char keeper);
#ifdef STUB_CURRENT
void check_rows(P_char player, size_t saved_affects);
#endif
void restore_items(P_char ch, const SavedItems &saved);
/* Of a player who has been in the game. */
SavedItems &saved_items_of(uint64_t id);
}

#ifdef STUB_CURRENT
/* Every save of a player ends here. Only some come through writeCharacter. */
void player_snapshot_capture(P_char ch);
#endif

#endif
