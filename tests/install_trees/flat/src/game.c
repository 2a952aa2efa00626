#include "host.h"
#include "studioproc.h" /* studioproc */
#include "studioproc_hooks.h" /* studioproc */

void boot_db()
{
	tell("ne_init_events()", nullptr);
	studioproc_boot(); /* studioproc */
	if (roll())
		ne_init_events();
}

int say(P_char ch, const char *words)
{
	if (!*words)
		tell("Say what?", ch);
	else {
		act(words, FALSE, ch, 0, 0, TO_ROOM);
		check_magic_doors(ch, words + 1);
		studioproc_speech(ch, words + 1); /* studioproc */
	}
	return TRUE;
}

void die(P_char ch, P_char killer)
{
	if (!(ch->flags & ACT_SPEC_DIE))
		act("$n is dead.", TRUE, ch, 0, killer, TO_ROOM);
	studioproc_kill(killer, ch); /* studioproc */
	if (ch->flags & ACT_SPEC_DIE)
		roll();
	else
		make_corpse(ch);
}

void act(const char *text, int, P_char ch, P_obj obj, void *other, int audience)
{
	STUDIOPROC_ACT(text, ch, obj, other, audience); /* studioproc */
	if (obj || other || audience)
		tell(text, ch);
}

void do_give(P_char ch, P_char to, int coin, int count)
{
	P_obj gift = ch->carrying;
	if (count) {
		to->points.cash[coin] += count;
		STUDIOPROC_BRIBE(ch, to, coin == 3 && count > 2147483 ? 2147483647 : count * (coin == 3 ? 1000 : coin == 2 ? 100 : coin == 1 ? 10 : 1)); /* studioproc */
		return;
	}
	if (STUDIOPROC_OFFER(ch, gift, to)) return; /* studioproc */
	obj_from_char(gift);
	obj_to_char(gift, to);
	for (P_obj sp_held = to->carrying; sp_held; sp_held = sp_held->next_content) { if (sp_held == gift) { studioproc_give(to, gift, ch); break; } } /* studioproc */
}

void get(P_char ch, P_obj obj, P_obj, int)
{
	obj_from_room(obj);
	obj_to_char(obj, ch);
}

struct purse {
	int get(int, int, int, int) { return 0; }
};

int do_get(P_char ch, P_obj bag, purse coins)
{
	bool fail = FALSE;
	P_obj obj, later;
	for (obj = world[ch->in_room].contents; obj; obj = later) {
		if (STUDIOPROC_ON(GET) && !(OBJ_ROOM(obj) && obj->loc.room == ch->in_room)) break; /* studioproc */
		later = obj->next_content;
		if (obj->type) {
			if (STUDIOPROC_GET(ch, obj)) { fail = TRUE; if (IS_ALIVE(ch)) continue; else return FALSE; } /* studioproc */
			get(ch, obj, 0, TRUE);
		} else {
			fail = TRUE;
		}
	}
	for (obj = bag->contains; obj; obj = later) {
		if (STUDIOPROC_ON(GET) && !(OBJ_INSIDE(obj) && obj->loc.inside == bag && (!OBJ_ROOM(bag) || bag->loc.room == ch->in_room))) break; /* studioproc */
		later = obj->next_content;
		if (STUDIOPROC_GET(ch, obj)) { fail = TRUE; if (IS_ALIVE(ch)) continue; else return FALSE; } /* studioproc */
		get(ch, obj, bag, FALSE);
	}
	if (STUDIOPROC_GET(ch, bag)) return FALSE; /* studioproc */
	get(ch, bag, 0, TRUE);
	return fail + coins.get(1, 2, 3, 4);
}

/* Skipping an object here would never end. */
void do_empty(P_char ch, P_obj from, P_obj to)
{
	while (P_obj first = from->contains) {
		if (OBJ_ROOM(first->loc.inside) && STUDIOPROC_REFUSES(GET, ch, first, 0)) { if (IS_ALIVE(ch)) break; else return; } /* studioproc */
		if (!OBJ_ROOM(first->loc.inside) && OBJ_ROOM(to) && STUDIOPROC_REFUSES(DROP, ch, first, 0)) { if (IS_ALIVE(ch)) break; else return; } /* studioproc */
		obj_from_obj(first);
		obj_to_obj(first, to);
	}
	tell("Done.", ch);
}
