/* The current tree's limits on what it saves in one piece, and on what it loads. */
#include "pet_restore_runtime.h"
#include "saves.h"
#include "studioproc_hooks.h" /* studioproc */

#ifdef STUB_CURRENT
namespace
{
const size_t MOST_ROWS = 8192, MOST_OBJECTS = 4096, MOST_BYTES = 4 << 20;
const size_t OBJECT_BYTES = 384, EXTRA_BYTES = 98, AFFECT_BYTES = 16;
/* A veteran's status, skills, acquaintances, trophies and finished zones. */
const size_t PLAYER_ROWS = 1300;

struct Tally {
	size_t objects = 0, bytes = 0;
	/* An object's affects are rows only as it is saved, and its applies only as a player is loaded. */
	size_t rows = 0, affects = 0, applies = 0;

	void add(P_obj list)
	{
		for (P_obj obj = list; obj; obj = obj->next_content) {
			objects++, rows++, bytes += OBJECT_BYTES;
			for (obj_affect *af = obj->affects; af; af = af->next)
				affects++, bytes += AFFECT_BYTES;
			for (const auto &apply : obj->affected)
				applies += apply.location || apply.modifier;
			rows += obj->trap_eff || obj->trap_charge;
			for (extra_descr_data *extra = obj->ex_description; extra; extra = extra->next) {
				rows++, bytes += EXTRA_BYTES;
				for (const char *text : { extra->keyword, extra->description })
					bytes += text ? strlen(text) : 0;
			}
			add(obj->contains);
		}
	}

	void add(P_char ch)
	{
		for (P_obj obj : ch->equipment)
			add(obj);
		add(ch->carrying);
	}

	void check(const char *name) const
	{
		if (rows + affects > MOST_ROWS || objects > MOST_OBJECTS || bytes > MOST_BYTES)
			fault("%s would not be saved, with %zu rows, %zu objects and %zu bytes", name, rows + affects,
			      objects, bytes);
	}
};
}

void stub::check_rows(P_char player, size_t saved_affects)
{
	Tally tally;
	tally.rows = PLAYER_ROWS + saved_affects;
	tally.add(player);
	for (follow_type *node = player->followers; node; node = node->next)
		if (node->follower->in_room == player->in_room && GET_MASTER(node->follower) == player)
			tally.add(node->follower);
	tally.check(GET_NAME(player));
	if (const player_held_pet_state *held = player->only.pc->held_pets)
		for (const player_item_snapshot &item : held->pets[0].items)
			tally.rows += 1 + item.extra_descriptions.size();
	if (tally.rows + tally.applies > MOST_ROWS)
		fault("%s would be saved, and then not load, with %zu rows", GET_NAME(player), tally.rows + tally.applies);
}

void player_snapshot_capture(P_char ch)
{
	STUDIOPROC_SAVE(ch, 0); /* studioproc */
	save_player(ch);
}

void player_item_snapshot_contents_capture(P_obj container)
{
	STUDIOPROC_SAVE_CONTENTS(container); /* studioproc */
	Tally tally;
	tally.add(container->contains);
	tally.check(container->short_description);
}

void stub::save_contents(P_obj container) { player_item_snapshot_contents_capture(container); }

void stub::save_keeper(P_char keeper)
{
	Tally tally;
	tally.add(keeper);
	tally.check(GET_NAME(keeper));
}

/* For tests of the limits. */
extern "C" {
/* As the periodic save does, and that of a player who quits or loses their link. */
void stub_checkpoint(uint64_t player) { player_snapshot_capture(find_player(player)); }

/* As a locker does with each of its private chests. */
void stub_save_private_chest(P_obj chest) { player_item_snapshot_contents_capture(chest); }

void stub_give_applies(P_char ch)
{
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		for (auto &apply : obj->affected)
			apply = { 1, 1 };
}

void stub_set_traps(P_char ch)
{
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		obj->trap_eff = obj->trap_charge = 1;
}

/* A pet that could not be restored, with that many objects that each have state. */
void stub_hold_pet(P_char owner, size_t objects)
{
	static player_held_pet_state held;
	held.pets.assign(1, { vector<player_item_snapshot>(objects, { {}, { "_sp\t2" } }) });
	owner->only.pc->held_pets = &held;
}
}
#endif
