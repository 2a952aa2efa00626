/* Storing values on the host's characters and objects. */
#include "shim.h"

#ifdef SP_HAS_mark_player_dirty_components
#include "persistence_checkpoint.h"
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

#ifdef SP_HAS_mark_player_dirty_components
const bool sp_tracks_changes = true;

static void mark_dirty(P_char ch, bool items)
{
	if (ch && IS_PC(ch))
		sp_guard([&] {
			mark_player_dirty_components(GET_PID(ch), items ? PLAYER_COMPONENT_INVENTORY | PLAYER_COMPONENT_EQUIPMENT :
									  PLAYER_COMPONENT_AFFECTS);
		});
}
#else
const bool sp_tracks_changes = false;

static void mark_dirty(P_char, bool) {}
#endif

void sp_char_changed(P_char ch) { mark_dirty(ch, false); }

void sp_obj_changed(P_obj obj)
{
	while (OBJ_INSIDE(obj) && obj->loc.inside)
		obj = obj->loc.inside;
	mark_dirty(OBJ_CARRIED(obj) ? obj->loc.carrying : OBJ_WORN(obj) ? obj->loc.wearing : nullptr, true);
}
