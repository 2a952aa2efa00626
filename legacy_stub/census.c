/* Who is in the game and what everybody holds, for src/stub/census.rs. */
#include "stub.h"

namespace
{
struct Resident {
	uint64_t id, master;
	int vnum, room, coins, exp, stats;
};

struct Belonging {
	uint64_t holder;
	int vnum, room, coins;
	bool worn, packed, portable;
};
}

extern "C" void stub_census(void (*resident)(void *, const Resident *), void (*belonging)(void *, const Belonging *),
			    void *context)
{
	for (P_char ch = character_list; ch; ch = ch->next) {
		P_char master = body(ch)->master;
		const Resident row = { body(ch)->id,
				       master ? body(master)->id : 0,
				       IS_NPC(ch) ? GET_VNUM(ch) : -1,
				       ROOM_VNUM(ch->in_room),
				       GET_MONEY(ch),
				       GET_EXP(ch),
				       total_stats(ch) };
		resident(context, &row);
	}
	for (P_obj obj = object_list; obj; obj = obj->next) {
		P_obj outer = outermost(obj);
		if (OBJ_NOWHERE(outer))
			continue;
		P_char holder = holder_of(obj);
		const Belonging row = { holder ? body(holder)->id : 0,
					OBJ_VNUM(obj),
					ROOM_VNUM((holder ? holder->in_room : outer->loc.room)),
					obj->type == ITEM_MONEY ? obj->value[0] : 0,
					OBJ_WORN(obj) != 0,
					obj != outer,
					obj->type != ITEM_CORPSE && (holder || CAN_WEAR(obj, ITEM_TAKE)) };
		belonging(context, &row);
	}
}
