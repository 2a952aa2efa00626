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

extern bool has_eq_slot(P_char ch, int slot);
extern int can_char_use_item(P_char ch, P_obj obj);
extern int get_numb_free_hands(P_char ch);
extern int wield_item_size(P_char ch, P_obj obj);

static bool could_wear(P_char ch, P_obj obj, unsigned way, int slot)
{
	const bool in_hand = way & (ITEM_WIELD | ITEM_HOLD | ITEM_WEAR_SHIELD);
	return has_eq_slot(ch, slot) && can_char_use_item(ch, obj) &&
	       (!in_hand || wield_item_size(ch, obj) <= get_numb_free_hands(ch));
}

/* A mob wears whatever its builder says, as in a zone reset. Players and pets wear only what they could put on. */
int sp_free_slot(P_obj obj, P_char ch)
{
	const auto slot_from_one = [&] {
		const bool by_the_rules = IS_PC(ch) || MORPH_ORIG(ch) || GET_MASTER(ch);
		for (const auto &row : equipment_pos_table) {
			const unsigned way = obj->wear_flags & static_cast<unsigned>(row[0]);
			if (way && !ch->equipment[row[2]] && (!by_the_rules || could_wear(ch, obj, way, row[2])))
				return row[2] + 1;
		}
		return 0;
	};
	return sp_ask(slot_from_one) - 1;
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
bool sp_is_soulbound(P_obj obj) { return obj->extra2_flags & ITEM2_SOULBIND; }

bool sp_is_fixture(P_obj obj)
{
	/* A nexus stone; siege engines and walls; a spell's wall; guildhalls' furniture; a ship's panel; an outpost's portal. */
	static const int vnums[][2] = { { 394, 394 },	  { 461, 464 },	    { 759, 759 },
					{ 48000, 48999 }, { 60000, 60000 }, { 97801, 97801 } };
	if (obj->R_num < 0 || (obj->wear_flags & ITEM_TAKE))
		return false;
	for (const auto &range : vnums)
		if (OBJ_VNUM(obj) >= range[0] && OBJ_VNUM(obj) <= range[1])
			return true;
	return obj->type == ITEM_SHIP;
}

bool sp_is_artifact(P_obj obj) { return IS_ARTIFACT(obj); }
bool sp_artifact_is_free(int vnum) { return sp_ask([&] { return !get_artifact_data_sql(vnum, nullptr); }); }
void sp_artifact_moved(P_obj obj) { sp_guard([&] { artifact_update_location_sql(obj); }); }
void sp_artifact_gone(P_obj obj) { sp_guard([&] { remove_owned_artifact_sql(obj); }); }
