/* Other verbs that do what get, drop, give, a walk or a spell does. */
#include "host.h"
#include "studioproc_hooks.h" /* studioproc */

void do_steal(P_char thief, P_char mark, int slot)
{
	P_obj loot = slot ? mark->equipment[slot] : mark->carrying;
	if (roll())
		return;
	if (slot) {
		if (STUDIOPROC_REFUSES(GET, thief, mark->equipment[slot], 0)) return; /* studioproc */
		if (STUDIOPROC_REFUSES(REMOVE, mark, mark->equipment[slot], 0)) return; /* studioproc */
		tell("Off it comes.", thief);
		loot = unequip_char(mark, slot);
	} else {
		if (STUDIOPROC_REFUSES(GET, thief, loot, 0)) return; /* studioproc */
		tell("Out it comes.", thief);
		obj_from_char(loot);
	}
	obj_to_char(loot, thief);
}

void do_drag(P_char ch, char *way, P_char body, P_obj load)
{
	if (body) {
		command_interpreter(ch, way);
		if (ch->in_room == NOWHERE)
			return;
		if (STUDIOPROC_WALK(body, STUDIOPROC_DRAGGED, ch->in_room, 0)) return; /* studioproc */
		char_from_room(body);
		char_to_room(body, ch->in_room, 0);
		return;
	}
	if (STUDIOPROC_REFUSES(GET, ch, load, 0)) return; /* studioproc */
	act("$n heaves at $p.", TRUE, ch, load, 0, TO_ROOM);
	command_interpreter(ch, way);
	obj_from_room(load);
	obj_to_room(load, ch->in_room);
}

void do_gather(P_char ch, P_obj arrow, P_obj quiver)
{
	for (P_obj later; arrow; arrow = later) {
		later = arrow->next_content;
		if (STUDIOPROC_REFUSES(GET, ch, arrow, 0)) { if (IS_ALIVE(ch)) continue; else return; } /* studioproc */
		if (OBJ_ROOM(arrow))
			obj_from_room(arrow);
		else
			obj_from_obj(arrow);
		obj_to_obj(arrow, quiver);
	}
	tell("Gathered.", ch);
}

bool put(P_char ch, P_obj obj, P_obj bag)
{
	if (obj == bag)
		return false;
	if (OBJ_ROOM(bag) && STUDIOPROC_REFUSES(DROP, ch, obj, 0)) return FALSE; /* studioproc */
	tell("In it goes.", ch);
	if (OBJ_CARRIED(obj))
		obj_from_char(obj);
	obj_to_obj(obj, bag);
	return true;
}

void do_slip(P_char ch, P_obj note, P_char to)
{
	if (roll()) {
		if (STUDIOPROC_REFUSES(OFFER, ch, note, to)) return; /* studioproc */
		obj_from_char(note);
		obj_to_char(note, to);
	} else {
		if (STUDIOPROC_REFUSES(DROP, ch, note, 0)) return; /* studioproc */
		obj_from_char(note);
		obj_to_room(note, ch->in_room);
	}
}

void do_junk(P_char ch, P_obj rubbish)
{
	if (STUDIOPROC_REFUSES(DROP, ch, rubbish, 0)) return; /* studioproc */
	if (!IS_SET(rubbish->extra_flags, ITEM_NODROP)) {
		ch->points.cash[1]++;
		extract_obj(rubbish, TRUE);
	}
}

void try_to_donate(P_char ch, P_obj alms)
{
	if (STUDIOPROC_REFUSES(DROP, ch, alms, 0)) return; /* studioproc */
	obj_from_char(alms);
	obj_to_obj(alms, world[ch->in_room].contents);
}

void do_salvage(P_char ch, P_obj scrap)
{
	if (IS_SET(scrap->extra_flags, ITEM_NODROP))
		return;
	if (STUDIOPROC_REFUSES(DROP, ch, scrap, 0)) return; /* studioproc */
	if (ch->moves)
		extract_obj(scrap);
}

void do_throw(P_char ch, P_obj knife)
{
	if (!IS_OBJ_STAT(knife, ITEM_RETURNING) && STUDIOPROC_REFUSES(DROP, ch, knife, 0)) return; /* studioproc */
	if (!IS_OBJ_STAT(knife, ITEM_RETURNING) && OBJ_WORN(knife) && STUDIOPROC_REFUSES(REMOVE, ch, knife, 0)) return; /* studioproc */
	ch->moves -= chance_to_hit(ch);
	if (!IS_OBJ_STAT(knife, ITEM_RETURNING))
		obj_to_room(knife, ch->in_room);
}

void do_fire(P_char ch, P_obj quiver)
{
	while (P_obj bolt = quiver->contains) {
		if (STUDIOPROC_REFUSES(DROP, ch, bolt, 0)) { if (IS_ALIVE(ch)) break; else return; } /* studioproc */
		obj_from_obj(bolt);
		obj_to_room(bolt, ch->in_room);
	}
}

void CharWait(P_char ch, int pulses) { ch->moves -= pulses; }

void do_disarm(P_char ch, P_char foe)
{
	if (roll())
		return;
	if (STUDIOPROC_REFUSES(REMOVE, foe, foe->equipment[1], 0)) { CharWait(ch, 8); return; } /* studioproc */
	tell("Away it flies.", ch);
	obj_to_char(unequip_char(foe, 1), foe);
	CharWait(ch, 8);
}

void do_fill(P_char ch, P_obj cup, P_obj spring)
{
	const char *drinks[] = { "Water.", "Ale." };
	if (cup == spring)
		return;
	if (STUDIOPROC_REFUSES(CONSUME, ch, spring, 0)) return; /* studioproc */
	tell(drinks[spring->type], ch);
}

static bool throw_potion(P_char ch, P_obj flask, P_char at)
{
	for (int n = 0; n < flask->type; n++)
		if (at)
			{ /* studioproc */
			if (STUDIOPROC_REFUSES_SPELL(ch, n, at, nullptr)) { if (IS_ALIVE(ch)) continue; else return FALSE; } /* studioproc */
			(*skills[n].spell_pointer)(1, ch, nullptr, 0, at, nullptr);
			} /* studioproc */
	return true;
}

void do_throw_potion(P_char ch, P_obj flask)
{
	if (STUDIOPROC_REFUSES(DROP, ch, flask, 0)) return; /* studioproc */
	throw_potion(ch, flask, ch->foe);
}

void cast_as_area(P_char ch, int spell)
{
	void (*cast)(int, P_char, char *, int, P_char, P_obj) = skills[spell].spell_pointer;
	EACH_MEMBER(member, ch)
	{
		if (STUDIOPROC_REFUSES_SPELL(ch, spell, member->ch, nullptr)) { if (IS_ALIVE(ch)) continue; else return; } /* studioproc */
		(*cast)(1, ch, nullptr, SPELL_TYPE_SPELL, member->ch, nullptr);
	}
}

bool shop_trade_transaction_submit(P_char, P_obj);

void shopping_sell(P_obj ware, P_char seller, P_char keeper)
{
	if (IS_SET(ware->extra_flags, ITEM_NODROP))
		return;
	if (STUDIOPROC_REFUSES(OFFER, seller, ware, 0)) return; /* studioproc */
	if (shop_trade_transaction_submit(seller, ware))
		return;
	act("$n trades $p.", FALSE, seller, ware, 0, TO_ROOM);
	obj_from_char(ware);
	obj_to_char(ware, keeper);
}

/* One for each backend, and each counts a lot in its own way. */
#ifdef __NO_MYSQL__
bool auction_offer(P_char ch, P_obj lot)
{
	struct { int id; } listed[3];
	if (IS_SET(lot->extra_flags, ITEM_NODROP))
		return TRUE;
	if (STUDIOPROC_REFUSES(OFFER, ch, lot, 0)) return TRUE; /* studioproc */
	P_obj copy = lot;
	for (int n = 0; n < 3; n++, copy = copy->next_content) {
		if (copy != lot && STUDIOPROC_REFUSES(OFFER, ch, copy, 0)) return TRUE; /* studioproc */
		listed[n] = { copy->obj_uid };
	}
	return listed[0].id;
}
#else
bool auction_offer(P_char ch, P_obj lot)
{
	if (IS_SET(lot->extra_flags, ITEM_NODROP))
		return TRUE;
	if (STUDIOPROC_REFUSES(OFFER, ch, lot, 0)) return TRUE; /* studioproc */
	P_obj copy = lot;
	for (int more = roll(); more; more--) {
		if (!copy->next_content || copy->next_content->R_num != lot->R_num)
			return TRUE;
		copy = copy->next_content;
		if (STUDIOPROC_REFUSES(OFFER, ch, copy, 0)) return TRUE; /* studioproc */
	}
	tell("Listed.", ch);
	return TRUE;
}
#endif
