/* Throwing weapons, and shooting and gathering arrows. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
/* In the hundred. Only the blind miss here. */
int chance_to_hit(P_char ch) { return IS_BLIND(ch) ? 0 : 100; }

/* MAX_WEAR if they wear none. */
int quiver_slot(P_char ch)
{
	int slot = 0;
	while (slot < MAX_WEAR && !(ch->equipment[slot] && ch->equipment[slot]->type == ITEM_QUIVER))
		slot++;
	return slot;
}

/* A mob that is shot at from afar runs, and the host then looks round from where it stands, alive or not. */
void MobRetaliateRange(P_char mob)
{
	char anywhere[] = "";
	do_flee(mob, anywhere, 0);
	if (body(mob)->life != LIVE)
		used_after("MobRetaliateRange", "a mob");
}

/* The first mob through that exit whom the name fits. */
P_char mob_beyond(P_char ch, const char *name, int dir)
{
	if (dir < 0 || !EXIT(ch, dir) || EXIT(ch, dir)->to_room == NOWHERE)
		return NULL;
	P_char mob = world[EXIT(ch, dir)->to_room].people;
	while (mob && !(IS_NPC(mob) && isname(name, GET_NAME(mob))))
		mob = mob->next_in_room;
	return mob;
}
}

/* A wielded weapon, at somebody here. It lands on the floor, unless it is one that returns. */
void do_throw(P_char ch, char *argument, int)
{
	static char to_char[] = "Your throw hits $N.", to_vict[] = "$n's throw hits you.", to_room[] = "$n's throw hits $N.";
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	int slot;
	P_obj weapon = find_worn(ch, name, &slot);
	P_char vict = get_char_room_vis(ch, target);
	if (!weapon || weapon->type != ITEM_WEAPON || !vict || vict == ch)
		return tell(ch, "Throw which wielded weapon at whom?");
	if (CHAR_IN_SAFE_ROOM(ch))
		return tell(ch, "This is a place of peace.");
	if (stuck(ch, weapon))
		return;
	if (!IS_OBJ_STAT(weapon, ITEM_RETURNING) && STUDIOPROC_REFUSES(DROP, ch, weapon, 0)) return; /* studioproc */
	if (!IS_OBJ_STAT(weapon, ITEM_RETURNING) && OBJ_WORN(weapon) && STUDIOPROC_REFUSES(REMOVE, ch, weapon, 0)) return; /* studioproc */
	const bool hits = chance_to_hit(ch);
	announce("You throw $p at $N.", "$n throws $p at $N.", ch, weapon, vict);
	if (!IS_OBJ_STAT(weapon, ITEM_RETURNING))
		obj_to_room(unequip_char(ch, slot), ch->in_room);
	damage_messages messages = { to_char, to_vict, to_room, to_char, to_vict, to_room, 0, NULL };
	if (hits)
		melee_damage(ch, vict, body(ch)->hits, 0, &messages);
}

/* One arrow from a worn quiver, with no need of a bow. It misses somebody here, or a mob in the next room, and
 * lands on the floor. */
void do_fire(P_char ch, char *argument, int)
{
	char target[MAX_INPUT_LENGTH], way[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, target), way);
	const int slot = quiver_slot(ch);
	P_obj arrow = slot < MAX_WEAR ? ch->equipment[slot]->contains : NULL;
	P_char vict = *way ? mob_beyond(ch, target, search_block(way, dirs, FALSE)) : get_char_room_vis(ch, target);
	if (!arrow || !vict || vict == ch)
		return tell(ch, "Fire what at whom?");
	if (STUDIOPROC_REFUSES(DROP, ch, arrow, 0)) return; /* studioproc */
	obj_from_obj(arrow);
	obj_to_room(arrow, ch->in_room);
	announce("You fire $p past $N.", "$n fires $p past $N.", ch, arrow, vict);
	if (*way && present(vict))
		MobRetaliateRange(vict);
}

/* From the floor or from a corpse. As in the host, the quiver is off its wearer meanwhile. */
void do_gather(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	const int slot = quiver_slot(ch);
	if (IS_NPC(ch) || slot == MAX_WEAR)
		return tell(ch, "You wear no quiver.");
	P_obj corpse = get_obj_in_list_vis(ch, name, world[ch->in_room].contents);
	if (*name && (!corpse || corpse->type != ITEM_CORPSE))
		return tell(ch, "You cannot gather from that.");
	P_obj quiver = unequip_char(ch, slot);
	int gathered = 0;
	for (P_obj arrow = corpse ? corpse->contains : world[ch->in_room].contents, next; arrow; arrow = next) {
		next = arrow->next_content;
		if (arrow->type != ITEM_MISSILE)
			continue;
		if (STUDIOPROC_REFUSES(GET, ch, arrow, 0)) continue; /* studioproc */
		detach(arrow);
		obj_to_obj(arrow, quiver);
		gathered++;
	}
	equip_char(ch, quiver, slot, 0);
	tell(ch, printed("You gather %d of them.", gathered));
}
