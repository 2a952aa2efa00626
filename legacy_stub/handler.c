/* Moving characters and objects between lists, and taking them out of the game. */
#include "files.h"
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
template <class Node> bool unlink_from(Node *&list, Node *Node::*next, Node *node)
{
	Node **link = &list;
	while (*link && *link != node)
		link = &((*link)->*next);
	if (!*link)
		return false;
	*link = node->*next;
	return true;
}

bool still_in(P_char ch, int room) { return IS_ALIVE(ch) && ch->in_room == room; }

void bring_along(P_char companion, P_char ch, int dir)
{
	if (!present(companion) || !present(ch) || companion->in_room == ch->in_room)
		return;
	char_from_room(companion);
	if (IS_ALIVE(companion) && companion->in_room == NOWHERE)
		char_to_room(companion, present(ch) ? ch->in_room : real_room(companion->specials.was_in_room), dir);
}

/* Every mob here is told, the entrant too, until one answers. */
void greet(P_char ch, int room)
{
	for (P_char mob = world[room].people; mob; mob = mob->next_in_room) {
		if (call_mob(mob, ch, CMD_TOROOM, NULL))
			return;
		if (body(ch)->life != LIVE)
			return used_after("char_to_room", "an entrant");
	}
}

bool unplaced(P_obj obj, const char *function)
{
	if (sound(obj, function) && !OBJ_NOWHERE(obj))
		fault("%s was given %s, which is somewhere already", function, obj->short_description);
	return obj && thing(obj)->life == LIVE && OBJ_NOWHERE(obj);
}

void place(P_obj obj, int where, P_obj &list)
{
	obj->loc_p = where;
	obj->next_content = list;
	thing(obj)->nowhere_since = -1;
	list = obj;
}

void unplace(P_obj obj)
{
	obj->loc_p = LOC_NOWHERE;
	obj->loc.room = NOWHERE;
	obj->next_content = NULL;
	thing(obj)->nowhere_since = pulse;
}

void take_from(P_obj obj, int where, const char *function)
{
	if (!sound(obj, function))
		return;
	if (obj->loc_p != where)
		return fault("%s was given %s, which is elsewhere", function, obj->short_description);
	P_obj &list = where == LOC_ROOM ? world[obj->loc.room].contents :
		      where == LOC_INSIDE ? obj->loc.inside->contains : obj->loc.carrying->carrying;
	if (!unlink_from(list, &obj_data::next_content, obj))
		fault("%s did not find %s in its list", function, obj->short_description);
	unplace(obj);
}

bool hand_to(P_obj obj, P_char ch)
{
	HostCall call;
	if (!unplaced(obj, "obj_to_char") || !sound(ch, "obj_to_char"))
		return false;
	if (thing(obj)->crumbles && IS_PC(ch) && !IS_TRUSTED(ch)) {
		act("$p crumbles at your touch.", FALSE, ch, obj, NULL, TO_CHAR);
		extract_obj(obj);
		return false;
	}
	if (!ledger_admits(obj, ch, LOC_CARRIED))
		return false;
	place(obj, LOC_CARRIED, ch->carrying);
	obj->loc.carrying = ch;
	artifact_update_location_sql(obj);
	if (IS_PC(ch) && !obj->g_key)
		obj->g_key = 1;
	return true;
}

void shed(P_obj obj, int room)
{
	detach(obj);
	room == NOWHERE ? extract_obj(obj) : obj_to_room(obj, room);
}

/* `forced` overrides a veto, as death and quitting do. */
void leave_room(P_char ch, bool forced)
{
	const int room = ch->in_room;
#ifdef STUB_CURRENT
	if (call_room(room, room, ch, CMD_LEAVING, NULL) == ROOM_PROC_LEAVE_VETO && !forced)
		return;
	if (body(ch)->life != LIVE || ch->in_room == NOWHERE || (ch->in_room != room && !forced))
		return;
#endif
	if (!unlink_from(world[ch->in_room].people, &char_data::next_in_room, ch))
		return fault("char_from_room did not find %s in the list of room %d", J_NAME(ch), world[room].number);
#ifndef STUB_CURRENT
	/* Unlinked, yet in_room still names the room. */
	(void)forced;
	body(ch)->leaving = true;
	call_room(room, room, ch, CMD_LEAVING, NULL);
	body(ch)->leaving = false;
#endif
	ch->specials.was_in_room = world[room].number;
	ch->in_room = NOWHERE;
	ch->next_in_room = NULL;
}
}

void char_from_room(P_char ch)
{
	HostCall call;
	if (readable(ch, "char_from_room") && ch->in_room != NOWHERE)
		leave_room(ch, false);
}

bool char_to_room(P_char ch, int room, int dir)
{
	HostCall call;
	if (!sound(ch, "char_to_room") || !sound_room(room, "char_to_room"))
		return FALSE;
	if (IS_NPC(ch) && !ch->player.short_descr) {
		fault("mob %d has no short description, which the host copies when it walks", GET_VNUM(ch));
		ch->player.short_descr = ch->player.long_descr;
	}
	if (ch->in_room != NOWHERE) {
#ifndef STUB_CURRENT
		fault("char_to_room was given %s, who is in a room already", J_NAME(ch));
#endif
		return FALSE;
	}
	const int was_in = real_room(ch->specials.was_in_room);
	ch->next_in_room = world[room].people;
	world[room].people = ch;
	ch->in_room = room;
	STUDIOPROC_ARRIVED(ch, dir); /* studioproc */
	if (IS_NPC(ch) && !GET_BIRTHPLACE(ch))
		GET_BIRTHPLACE(ch) = world[room].number;
	bring_along(GET_MOUNT(ch), ch, dir);
	bring_along(GET_RIDER(ch), ch, dir);
	if (!still_in(ch, room))
		return ch->in_room == room;
	if (dir >= 0)
		stop_fighting(ch);
	if (dir != -2)
		do_look(ch, NULL, CMD_LOOK);
	if (dir < 0)
		return TRUE;
	call_room(room, room, ch, CMD_ARRIVAL + dir, NULL);
	const bool alone = world[room].people == ch && !ch->next_in_room;
	if (still_in(ch, room) && was_in > 0 && !alone && !CHAR_IN_SAFE_ROOM(ch))
		greet(ch, room);
	return still_in(ch, room);
}

#ifdef STUB_CURRENT
uint64_t character_removal_generation;
bool char_to_room(P_char ch, int room, int dir, bool) { return char_to_room(ch, room, dir); }
bool obj_to_char(P_obj obj, P_char ch) { return hand_to(obj, ch); }
#else
void obj_to_char(P_obj obj, P_char ch) { hand_to(obj, ch); }
#endif

/* Coins merge, which frees the pile that was passed in. */
void obj_to_room(P_obj obj, int room)
{
	HostCall call;
	if (!unplaced(obj, "obj_to_room") || !sound_room(room, "obj_to_room"))
		return;
	for (P_obj pile = obj->type == ITEM_MONEY ? world[room].contents : NULL; pile; pile = pile->next_content) {
		if (pile->type == ITEM_MONEY) {
			pile->value[0] = MIN(2000000000L, static_cast<long>(pile->value[0]) + obj->value[0]);
			obj->value[0] = 0;
			return extract_obj(obj);
		}
	}
	ledger_admits(obj, NULL, LOC_ROOM);
	place(obj, LOC_ROOM, world[room].contents);
	obj->loc.room = room;
	if (obj->type == ITEM_CORPSE && IS_SET(obj->value[1], PC_CORPSE))
		writeCorpse(obj);
	artifact_update_location_sql(obj);
}

/* Unlike the other moves, it does not tell the table of artifacts. */
void obj_to_obj(P_obj obj, P_obj obj_to)
{
	HostCall call;
	if (!unplaced(obj, "obj_to_obj") || !sound(obj_to, "obj_to_obj"))
		return;
	for (P_obj outer = obj_to; outer; outer = OBJ_INSIDE(outer) ? outer->loc.inside : NULL)
		if (outer == obj)
			return fault("obj_to_obj would put %s inside itself", obj->short_description);
	ledger_admits(obj, holder_of(obj_to), LOC_INSIDE);
	place(obj, LOC_INSIDE, obj_to->contains);
	obj->loc.inside = obj_to;
}

void obj_from_room(P_obj obj)
{
	HostCall call;
	take_from(obj, LOC_ROOM, "obj_from_room");
}

void obj_from_char(P_obj obj)
{
	HostCall call;
	take_from(obj, LOC_CARRIED, "obj_from_char");
}

void obj_from_obj(P_obj obj)
{
	HostCall call;
	take_from(obj, LOC_INSIDE, "obj_from_obj");
}

static void count_bonuses(P_char ch, P_obj obj)
{
	for (const auto &bonus : obj->affected)
		if (bonus.location != APPLY_NONE)
			return balance_affects(ch);
}

void equip_char(P_char ch, P_obj obj, int pos, int)
{
	HostCall call;
	if (!unplaced(obj, "equip_char") || !sound(ch, "equip_char"))
		return;
	if (pos < 0 || pos >= MAX_WEAR || ch->equipment[pos])
		return fault("equip_char was given slot %d, which is not free", pos);
	ledger_admits(obj, ch, LOC_WORN);
	place(obj, LOC_WORN, ch->equipment[pos]);
	obj->loc.wearing = ch;
	count_bonuses(ch, obj);
	artifact_update_location_sql(obj);
}

P_obj unequip_char(P_char ch, int pos, bool)
{
	HostCall call;
	if (!sound(ch, "unequip_char"))
		return NULL;
	P_obj obj = pos >= 0 && pos < MAX_WEAR ? ch->equipment[pos] : NULL;
	if (!obj) {
		fault("unequip_char was given slot %d, which is empty", pos);
		return NULL;
	}
	ch->equipment[pos] = NULL;
	count_bonuses(ch, obj);
	unplace(obj);
	return obj;
}

void stub::detach(P_obj obj)
{
	if (OBJ_WORN(obj)) {
		int slot = 0;
		while (slot < MAX_WEAR && obj->loc.wearing->equipment[slot] != obj)
			slot++;
		unequip_char(obj->loc.wearing, slot);
	} else if (!OBJ_NOWHERE(obj)) {
		take_from(obj, obj->loc_p, "extract_obj");
	}
}

P_obj stub::outermost(P_obj obj)
{
	while (OBJ_INSIDE(obj))
		obj = obj->loc.inside;
	return obj;
}

P_char stub::holder_of(P_obj obj)
{
	obj = outermost(obj);
	return OBJ_CARRIED(obj) ? obj->loc.carrying : OBJ_WORN(obj) ? obj->loc.wearing : NULL;
}

P_obj stub::coin_pile(int copper)
{
	P_obj pile = read_object(VOBJ_COINS, VIRTUAL);
	pile->type = ITEM_MONEY;
	pile->value[0] = copper;
	return pile;
}

void extract_obj(P_obj obj, int gone_for_good)
{
	HostCall call;
	if (obj && thing(obj)->life != LIVE)
		return fault("extract_obj was given an object that is extracted already");
	if (STUDIOPROC_EXTRACT(obj, gone_for_good)) return; /* studioproc */
	if (!sound(obj, "extract_obj"))
		return;
	detach(obj);
	while (P_obj inner = obj->contains) {
		obj_from_obj(inner);
		extract_obj(inner, gone_for_good);
	}
	if (gone_for_good)
		remove_owned_artifact_sql(obj);
	free_obj(obj);
}

void extract_char(P_char ch)
{
	HostCall call;
	if (ch && body(ch)->life != LIVE)
		return fault("extract_char was given a character who is extracted already");
	if (!sound(ch, "extract_char"))
		return;
	if (body(ch)->extracting)
		return used_after("extract_char", "a character");
	/* Extracting a player's other shape only changes them back. */
	if (IS_MORPH(ch))
		return static_cast<void>(un_morph(ch));
	body(ch)->extracting = true;
	if (P_char shape = IS_PC(ch) ? ch->only.pc->switched : NULL) {
		end_morph(ch);
		if (!body(shape)->extracting)
			extract_char(shape);
	}
	const int room = ch->in_room;
	if (room != NOWHERE)
		leave_room(ch, true);
	stop_fighting(ch);
	StopAllAttackers(ch);
	leave_company(ch);
	for (P_obj obj : ch->equipment)
		if (obj)
			shed(obj, room);
	while (ch->carrying)
		shed(ch->carrying, room);
	unlist_character(ch);
	free_char(ch);
}

/* Only an object on the floor is told, and it is extracted whatever its proc did. */
void Decay(P_obj obj)
{
	HostCall call;
	if (!sound(obj, "Decay"))
		return;
	const Held held(obj);
	const bool quiet = OBJ_ROOM(obj) && call_obj(obj, NULL, CMD_DECAY, NULL);
	if (!held.live())
		return used_after("Decay", "an object");
	if (OBJ_CARRIED(obj) || OBJ_WORN(obj))
		act("$p falls to dust.", FALSE, obj->loc.carrying, obj, NULL, TO_CHAR);
	else if (OBJ_ROOM(obj) && !quiet)
		act("$p falls to dust.", FALSE, NULL, obj, NULL, TO_ROOM);
	extract_obj(obj, TRUE);
}
