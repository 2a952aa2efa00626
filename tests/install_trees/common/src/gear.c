#include "host.h"
#include "studioproc_hooks.h" /* studioproc */

void extract_obj(P_obj obj, int for_good)
{
	if (STUDIOPROC_EXTRACT(obj, for_good)) return; /* studioproc */
	obj->where = for_good;
}

void execute_wear(P_char ch, P_obj obj, int slot)
{
	if (STUDIOPROC_ON(REMOVE) && !OBJ_CARRIED_BY(obj, ch)) return; /* studioproc */
	if (ch->in_room != NOWHERE && STUDIOPROC_WEAR(ch, obj)) return; /* studioproc */
	obj_from_char(obj);
	equip_char(ch, obj, slot);
}

int wear(P_char ch, P_obj obj, int slot)
{
	if (STUDIOPROC_ON(WEAR) && ch && obj && !OBJ_CARRIED_BY(obj, ch)) return TRUE; /* studioproc */
	switch (slot) {
	case 1:
		if (ch->equipment[1])
			break;
		if (ch->in_room != NOWHERE && STUDIOPROC_WEAR(ch, obj)) return FALSE; /* studioproc */
		act("$n holds $p.", TRUE, ch, obj, 0, TO_ROOM);
		obj_from_char(obj);
		equip_char(ch, obj, 1);
		return TRUE;
	default:
		execute_wear(ch, obj, slot);
	}
	return FALSE;
}

int remove_item(P_char ch, P_obj obj, int slot)
{
	if (!obj)
		return 4;
	if (STUDIOPROC_REMOVE(ch, obj)) return -1; /* studioproc */
	obj_to_char(unequip_char(ch, slot), ch);
	return 0;
}

void do_eat(P_char ch)
{
	P_obj food = ch->carrying;
	if (!food) {
		act("$n looks hungry.", TRUE, ch, 0, 0, TO_ROOM);
		return;
	}
	if (STUDIOPROC_CONSUME(ch, food)) return; /* studioproc */
	act("$n eats $p.", TRUE, ch, food, 0, TO_ROOM);
	extract_obj(food);
}

void do_drop(P_char ch)
{
	for (P_obj obj = ch->carrying, later; obj; obj = later) {
		if (STUDIOPROC_ON(DROP) && !(OBJ_CARRIED_BY(obj, ch))) break; /* studioproc */
		later = obj->next_content;
		if (STUDIOPROC_DROP(ch, obj)) { if (IS_ALIVE(ch)) continue; else return; } /* studioproc */
		act("$n drops $p.", TRUE, ch, obj, 0, TO_ROOM);
		obj_from_char(obj);
		obj_to_room(obj, ch->in_room);
	}
}

static bool MobSpellUp(P_char ch) { return ch->moves < 0; }

void event_mob_mundane(P_char ch)
{
	P_obj loot = world[ch->in_room].contents;
	if (loot) {
		if (STUDIOPROC_GET(ch, loot)) { if (IS_ALIVE(ch)) goto normal; else return; } /* studioproc */
		obj_from_room(loot);
		obj_to_char(loot, ch);
		goto normal;
	}
	if (MobSpellUp(ch))
		goto normal;
	if (!IS_ALIVE(ch)) return; /* studioproc */
	ch->moves++;
normal:
	roll();
}
