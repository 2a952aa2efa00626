/* Making, moving and removing objects. Any of these may call back. */
#include "shim.h"

P_obj sp_read_object(int rnum)
{
#ifdef SP_HAS_read_object_for_creation
	return sp_guard([&] { return read_object_for_creation(rnum, REAL); });
#else
	return sp_guard([&] { return read_object(rnum, REAL); });
#endif
}

void sp_obj_to_room(P_obj obj, int room) { sp_guard([&] { obj_to_room(obj, room); }); }
void sp_obj_to_char(P_obj obj, P_char ch) { sp_guard([&] { obj_to_char(obj, ch); }); }
void sp_obj_to_obj(P_obj obj, P_obj container) { sp_guard([&] { obj_to_obj(obj, container); }); }
void sp_equip(P_obj obj, P_char ch, int slot) { sp_guard([&] { equip_char(ch, obj, slot, 0); }); }

/* The host's table of wear flag, keyword and slot, as `wear all` walks it. */
extern int equipment_pos_table[CUR_MAX_WEAR][3];

int sp_free_slot(P_obj obj, P_char ch)
{
	for (const auto &row : equipment_pos_table)
		if ((obj->wear_flags & static_cast<unsigned>(row[0])) && !ch->equipment[row[2]])
			return row[2];
	return -1;
}

void sp_detach_obj(P_obj obj)
{
	sp_guard([&] {
		if (OBJ_ROOM(obj))
			obj_from_room(obj);
		else if (OBJ_CARRIED(obj))
			obj_from_char(obj);
		else if (OBJ_INSIDE(obj))
			obj_from_obj(obj);
		else if (OBJ_WORN(obj))
			for (int slot = 0; slot < (MAX_WEAR); slot++)
				if (obj->loc.wearing->equipment[slot] == obj) {
					unequip_char(obj->loc.wearing, slot);
					break;
				}
	});
}

void sp_set_timer(P_obj obj, int pulses)
{
	sp_guard([&] {
		affect_from_obj(obj, TAG_OBJ_DECAY);
		set_obj_affected(obj, pulses, TAG_OBJ_DECAY, 0);
		sp_save_apart(obj);
	});
}

bool sp_is_nowhere(P_obj obj) { return OBJ_NOWHERE(obj); }
bool sp_is_artifact(P_obj obj) { return IS_ARTIFACT(obj); }
bool sp_artifact_is_free(int vnum) { return sp_ask([&] { return !get_artifact_data_sql(vnum, nullptr); }); }
void sp_artifact_moved(P_obj obj) { sp_guard([&] { artifact_update_location_sql(obj); }); }
void sp_artifact_gone(P_obj obj) { sp_guard([&] { remove_owned_artifact_sql(obj); }); }
