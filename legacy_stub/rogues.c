/* Taking an object from somebody, or passing them one unnoticed. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

/* It always succeeds. The flat host has it switched off for mortals. */
void do_steal(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	P_char victim = get_char_room_vis(ch, target);
	if (!victim || victim == ch)
		return tell(ch, "You find nothing to steal.");
	if (IS_SHOPKEEPER(victim))
		return tell(ch, "A shopkeeper is too watchful to steal from.");
	int slot;
	P_obj obj = get_obj_in_list_vis(ch, name, victim->carrying);
	if (obj) {
		if (STUDIOPROC_REFUSES(GET, ch, obj, 0)) return; /* studioproc */
		obj_from_char(obj);
	} else if (find_worn(victim, name, &slot)) {
		if (STUDIOPROC_REFUSES(GET, ch, victim->equipment[slot], 0)) return; /* studioproc */
		if (STUDIOPROC_REFUSES(REMOVE, victim, victim->equipment[slot], 0)) return; /* studioproc */
		obj = unequip_char(victim, slot);
	} else {
		return tell(ch, "You find nothing to steal.");
	}
	act("You steal $p.", FALSE, ch, obj, NULL, TO_CHAR);
	obj_to_char(obj, ch);
}

/* It always succeeds. The weapon stays with its owner. */
void do_disarm(P_char ch, char *argument, int)
{
	char target[MAX_INPUT_LENGTH];
	one_argument(argument, target);
	P_char victim = get_char_room_vis(ch, target);
	if (!victim || victim == ch || !victim->equipment[WIELD] || CHAR_IN_SAFE_ROOM(ch))
		return tell(ch, "You find nobody to disarm.");
	if (STUDIOPROC_REFUSES(REMOVE, victim, victim->equipment[WIELD], 0)) { CharWait(ch, PULSE_VIOLENCE); return; } /* studioproc */
	act("You disarm $N.", FALSE, ch, NULL, victim, TO_CHAR);
	obj_to_char(unequip_char(victim, WIELD), victim);
	CharWait(ch, PULSE_VIOLENCE);
}

/* The receiver's procs are not told. With too little skill, the object falls to the floor. */
void do_slip(P_char ch, char *argument, int)
{
	const int sure_skill = 50;
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	if (!GET_CHAR_SKILL(ch, SKILL_SLIP))
		return tell(ch, "You do not know how.");
	P_obj obj = carried(ch, name);
	if (!obj || stuck(ch, obj))
		return;
	P_char vict = get_char_room_vis(ch, target);
	if (!vict || vict == ch)
		return tell(ch, "Slip it to whom?");
	if (GET_CHAR_SKILL(ch, SKILL_SLIP) >= sure_skill) {
		if (STUDIOPROC_REFUSES(OFFER, ch, obj, vict)) return; /* studioproc */
		act("You slip $p to $N.", FALSE, ch, obj, vict, TO_CHAR);
		obj_from_char(obj);
		obj_to_char(obj, vict);
	} else {
		if (STUDIOPROC_REFUSES(DROP, ch, obj, 0)) return; /* studioproc */
		act("You fumble $p, and it falls.", FALSE, ch, obj, NULL, TO_CHAR);
		obj_from_char(obj);
		obj_to_room(obj, ch->in_room);
	}
}
