/* What the Rust driver can ask about the world. */
#include "stub.h"

namespace
{
bool matches(P_char ch, int vnum) { return vnum < 0 || (IS_NPC(ch) && GET_VNUM(ch) == vnum); }
bool matches(P_obj obj, int vnum) { return vnum < 0 || OBJ_VNUM(obj) == vnum; }
}

/* A negative vnum is any, and a negative room anywhere. */
uint64_t stub_find(int kind, int vnum, int room, int nth)
{
	const int index = real_room(room);
	if (room >= 0 && index == NOWHERE)
		return 0;
	if (kind == KIND_MOB) {
		for (P_char ch = room < 0 ? character_list : world[index].people; ch;
		     ch = room < 0 ? ch->next : ch->next_in_room)
			if (matches(ch, vnum) && !nth--)
				return id_of(ch);
		return 0;
	}
	for (P_obj obj = room < 0 ? object_list : world[index].contents; obj;
	     obj = room < 0 ? obj->next : obj->next_content)
		if (!OBJ_NOWHERE(obj) && matches(obj, vnum) && !nth--)
			return id_of(obj);
	return 0;
}

bool stub_view(uint64_t who, CharView *view)
{
	P_char ch = character(who);
	if (!ch)
		return false;
	const int zone = ch->in_room == NOWHERE ? -1 : ROOM_ZONE_NUMBER(ch->in_room);
	*view = { id_of(GET_OPPONENT(ch)), IS_NPC(ch) ? GET_VNUM(ch) : -1, ROOM_VNUM(ch->in_room), zone,
		  GET_HIT(ch), GET_MAX_HIT(ch), GET_MONEY(ch), ch->specials.position, GET_ALIGNMENT(ch),
		  GET_EXP(ch), GET_MANA(ch), GET_VITALITY(ch), total_stats(ch),
		  !CAN_ACT(ch), IS_TRUSTED(ch), IS_SHOPKEEPER(ch) };
	return true;
}

void *stub_address(int kind, uint64_t id)
{
	return kind == KIND_MOB ? static_cast<void *>(character(id)) : item(id);
}

int stub_count_in_room(int kind, int vnum, int room)
{
	const int index = real_room(room);
	int count = 0;
	for (P_char ch = kind == KIND_MOB && index >= 0 ? world[index].people : NULL; ch; ch = ch->next_in_room)
		count += matches(ch, vnum);
	for (P_obj obj = kind == KIND_OBJ && index >= 0 ? world[index].contents : NULL; obj; obj = obj->next_content)
		count += matches(obj, vnum);
	return count;
}

int stub::count_held(P_char ch, int vnum, bool worn_only)
{
	int count = 0;
	for (P_obj obj : ch->equipment)
		count += obj && matches(obj, vnum);
	for (P_obj obj = worn_only ? NULL : ch->carrying; obj; obj = obj->next_content)
		count += matches(obj, vnum);
	return count;
}

int stub_count_held(uint64_t who, int vnum, bool worn_only)
{
	P_char ch = character(who);
	return ch ? count_held(ch, vnum, worn_only) : 0;
}

/* An object that has left the world and only waits to be freed does not count. */
int stub_count_live(int kind, int vnum)
{
	int count = 0;
	for (P_char ch = kind == KIND_MOB ? character_list : NULL; ch; ch = ch->next)
		count += matches(ch, vnum);
	for (P_obj obj = kind == KIND_OBJ ? object_list : NULL; obj; obj = obj->next)
		count += !OBJ_NOWHERE(outermost(obj)) && matches(obj, vnum);
	return count;
}

bool stub_exists(int kind, int vnum)
{
	return (kind == KIND_MOB ? real_mobile : kind == KIND_OBJ ? real_object : real_room)(vnum) >= 0;
}

bool stub_has_zone(int number) { return real_zone(number) >= 0; }

bool stub_has_flag(uint64_t who, int flag)
{
	P_char ch = character(who);
	return ch && flag_word(ch, flag) >> flag % 64 & 1;
}

bool stub_affected(uint64_t who, int spell)
{
	P_char ch = character(who);
	return ch && affected_by_spell(ch, spell);
}

bool stub_exit(int room, int dir, int *to, int *info)
{
	const int index = real_room(room);
	const room_direction_data *way =
		index >= 0 && dir >= 0 && dir < NUM_EXITS ? world[index].dir_option[dir] : NULL;
	if (way) {
		*to = ROOM_VNUM((way->exit_info & EX_BLOCKED ? NOWHERE : way->to_room));
		*info = way->exit_info;
	}
	return way;
}

void stub_totals(Totals *totals)
{
	*totals = { 0, stub_count_live(KIND_OBJ, -1), 0, 0, pending_events, bytes_sent, pulse };
	for (P_char ch = character_list; ch; ch = ch->next) {
		totals->characters++;
		totals->coins += GET_MONEY(ch);
		totals->hit_points += GET_HIT(ch);
	}
	for (P_obj obj = object_list; obj; obj = obj->next)
		totals->coins += obj->type == ITEM_MONEY ? obj->value[0] : 0;
}
