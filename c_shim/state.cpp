/* Storing values on the host's characters and objects. */
#include "shim.h"

#include <limits.h>
#include <vector>

#include "files.h"

#ifdef SP_HAS_mark_player_dirty_components
#include "persistence_checkpoint.h"
#else
extern char *ibuf;
#endif
#if defined(SP_HAS_player_held_pet_state) && __has_include("pet_restore_runtime.h")
#include "pet_restore_runtime.h"
#define SP_HOLDS_PETS
#endif

/* Appends, because the host takes some objects' first description for its own. */
void sp_add_extra(P_obj obj, const char *keyword, const char *text)
{
	sp_guard([&] {
		struct extra_descr_data *extra, **last = &obj->ex_description;
		CREATE(extra, struct extra_descr_data, 1, MEM_TAG_EXDESCD);
		memset(extra, 0, sizeof *extra);
		extra->keyword = str_dup(keyword);
		extra->description = str_dup(text);
		while (*last)
			last = &(*last)->next;
		*last = extra;
	});
}

void sp_free_extra(struct extra_descr_data *extra)
{
	sp_guard([&] {
		if (extra->keyword)
			str_free(extra->keyword);
		if (extra->description)
			str_free(extra->description);
		FREE(extra);
	});
}

void sp_renew_obj_affects(P_obj obj, int first, int rest, int count)
{
	sp_guard([&] {
		affect_from_obj(obj, first);
		affect_from_obj(obj, rest);
		for (int i = 0; i < count; i++)
			set_obj_affected(obj, -1, rest, 0);
	});
	if (count)
		sp_save_apart(obj);
}

/* The flat tree saves like objects as one with a count, and does not compare
 * their affects, nor any bonus after the second. It would drop this one's, or
 * count it twice and then save none of its owner's items. It does compare
 * timer[3], which it sets to the time of loading on some objects and never reads. */
void sp_save_apart(P_obj obj)
{
	if (!sp_saves_rows && !obj->timer[3])
		obj->timer[3] = 1;
}

void sp_free_sample(P_obj obj)
{
	sp_guard([&] { extract_obj(obj, FALSE); });
}

/* The flat tree has no ids for objects. It neither saves nor reads g_key, but
 * sets it to 1 on what players hold, so ours start at 2. */
int sp_obj_serial(P_obj obj)
{
#ifdef SP_HAS_mark_player_dirty_components
	if (obj->obj_uid)
		return static_cast<int>(obj->obj_uid % INT_MAX) + 1;
#endif
	return obj->g_key > 1 ? static_cast<int>(obj->g_key - 1) : 0;
}

void sp_set_obj_serial(P_obj obj, int serial) { obj->g_key = serial + 1L; }

#ifdef SP_HAS_mark_player_dirty_components
const bool sp_saves_rows = true;

static void mark_dirty(P_char ch, bool items)
{
	if (ch && IS_PC(ch))
		sp_guard([&] {
			mark_player_dirty_components(GET_PID(ch), items ? PLAYER_COMPONENT_INVENTORY | PLAYER_COMPONENT_EQUIPMENT :
									  PLAYER_COMPONENT_AFFECTS);
		});
}

/* This tree's saves are counted in rows. */
int sp_written_bytes(P_obj, int) { return 0; }
#else
const bool sp_saves_rows = false;

/* The host's writer appends at `ibuf`, and looks for no end. */
int sp_written_bytes(P_obj list, int most)
{
	char *const outer = ibuf;
	const int bytes = sp_guard([&] {
		std::vector<char> scratch(2 * static_cast<size_t>(most));
		ibuf = scratch.data();
		writeObjectlist(list, 0);
		return static_cast<int>(ibuf - scratch.data());
	});
	ibuf = outer;
	return bytes;
}

static void mark_dirty(P_char, bool) {}
#endif

P_char sp_saved_with(P_char ch)
{
	const P_char master = sp_saves_rows && IS_NPC(ch) ? sp_master(ch) : nullptr;
	return master && IS_PC(master) && master->in_room == ch->in_room ? master : nullptr;
}

#ifdef SP_HOLDS_PETS
int sp_held_pet_rows(P_char player)
{
	size_t rows = 0;
	if (!player->only.pc || !player->only.pc->held_pets)
		return 0;
	for (const auto &pet : player->only.pc->held_pets->pets) {
		for (const auto &item : pet.items) {
			rows += 1 + item.extra_descriptions.size();
			for (const auto &apply : item.affects)
				rows += apply[0] || apply[1];
		}
	}
	return static_cast<int>(rows);
}
#else
int sp_held_pet_rows(P_char) { return 0; }
#endif

bool sp_keeps_shop(P_char ch) { return sp_ask([&] { return IS_SHOPKEEPER(ch) && !GET_MASTER(ch); }); }

void sp_save_char(P_char ch)
{
	sp_guard([&] { writeCharacter(ch, RENT_CRASH, ch->in_room); });
}

void sp_save_obj(P_obj obj)
{
	sp_guard([&] { obj->type == ITEM_CORPSE ? writeCorpse(obj) : writeSavedItem(obj); });
}

int sp_soulbound_vnum(P_obj obj) { return OBJ_VNUM(obj); }

/* The host puts the owner's name in front of the keywords. */
bool sp_is_soulbound_to(P_obj obj, P_char player)
{
	const size_t length = obj->name ? strcspn(obj->name, " ") : 0;
	const char *name = GET_NAME(player);
	return length && name && strlen(name) == length && !strncmp(name, obj->name, length);
}

void sp_char_changed(P_char ch) { mark_dirty(ch, false); }

void sp_obj_changed(P_obj obj)
{
	while (OBJ_INSIDE(obj) && obj->loc.inside)
		obj = obj->loc.inside;
	mark_dirty(OBJ_CARRIED(obj) ? obj->loc.carrying : OBJ_WORN(obj) ? obj->loc.wearing : nullptr, true);
}
