/* Players who are apart from their connection: in another shape, or with a lost link. */
#include "stub.h"

P_desc descriptor_list;

namespace
{
const int LIMBO = 0;

void hand_link(P_char from, P_char to)
{
	/* A body that was left behind may have been given a link of its own. */
	set_link(to, false);
	to->desc = from->desc;
	from->desc = NULL;
	if (to->desc) {
		to->desc->character = to;
		to->desc->original = IS_NPC(to) ? from : NULL;
	}
}

void move_to(P_char ch, int room, int dir)
{
	char_from_room(ch);
	if (body(ch)->life == LIVE && IS_ALIVE(ch) && ch->in_room == NOWHERE)
		char_to_room(ch, room, dir);
}

/* Makes the shape an ordinary mob again, and gives its player. */
P_char part(P_char mob)
{
	P_char ch = MORPH_ORIG(mob);
	hand_link(mob, ch);
	mob->only.npc->orig_char = ch->only.pc->switched = NULL;
	REMOVE_BIT(ch->specials.act, PLR_MORPH);
	return ch;
}
}

int IS_MORPH(P_char ch) { return readable(ch, "IS_MORPH") && IS_NPC(ch) && ch->only.npc && ch->only.npc->orig_char; }

/* The player's own body waits in Limbo, with all that they carry and all their affects. */
P_char morph(P_char ch, int rnum, int mode)
{
	HostCall call;
	P_char mob = present(ch) && IS_PC(ch) && !ch->only.pc->switched ? read_mobile(rnum, mode) : NULL;
	if (!mob)
		return NULL;
	const int room = present(ch) ? ch->in_room : LIMBO;
	/* While the mob was loaded, mischief may have given them another shape, which must not be left without them. */
	if (present(ch) && !ch->only.pc->switched) {
		stop_fighting(ch);
		StopAllAttackers(ch);
		hand_link(ch, mob);
		mob->only.npc->orig_char = ch;
		ch->only.pc->switched = mob;
		SET_BIT(ch->specials.act, PLR_MORPH);
		move_to(ch, LIMBO, DIR_NORTH);
	}
	if (body(mob)->life == LIVE)
		char_to_room(mob, room, DIR_NORTH);
	return present(mob) ? mob : NULL;
}

P_char un_morph(P_char mob)
{
	HostCall call;
	if (!IS_MORPH(mob)) {
		fault("un_morph was given somebody who is in their own shape");
		return NULL;
	}
	const int room = mob->in_room == NOWHERE ? LIMBO : mob->in_room;
	P_char ch = part(mob);
	extract_char(mob);
	if (body(ch)->life == LIVE)
		move_to(ch, room, -1);
	return ch;
}

/* Before either half of a morph is freed, so that the other does not point at it. */
void stub::end_morph(P_char ch)
{
	if (P_char mob = IS_PC(ch) ? ch->only.pc->switched : IS_MORPH(ch) ? ch : NULL)
		part(mob);
}

/* In the host a shape lasts until its spell ends, and only staff can leave one by this command. */
void do_return(P_char ch, char *, int)
{
	if (!IS_MORPH(ch))
		return tell(ch, "You are in your own shape.");
	announce("You take your own shape again.", "$n changes shape.", ch);
	un_morph(ch);
}

void stub::list_link(P_desc d)
{
	d->next = descriptor_list;
	descriptor_list = d;
}

/* One who has lost their link stays in the game, with no descriptor. */
void stub::set_link(P_char ch, bool linked)
{
	if (linked && !ch->desc)
		list_link(ch->desc = new descriptor_data{ CON_PLAYING, ch, MORPH_ORIG(ch), NULL });
	if (linked || !ch->desc)
		return;
	P_desc *link = &descriptor_list;
	while (*link && *link != ch->desc)
		link = &(*link)->next;
	if (*link)
		*link = ch->desc->next;
	delete ch->desc;
	ch->desc = NULL;
}
