/* Putting equipment on and taking it off. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

/* Wear flag, keyword and slot. */
int equipment_pos_table[CUR_MAX_WEAR][3] = {
	{ ITEM_WIELD, 12, WIELD },
	{ ITEM_WEAR_BODY, 3, WEAR_BODY },
	{ ITEM_WEAR_LEGS, 5, WEAR_LEGS },
	{ ITEM_WEAR_ARMS, 8, WEAR_ARMS },
	{ ITEM_WEAR_WAIST, 10, WEAR_WAIST },
	{ ITEM_WEAR_HANDS, 7, WEAR_HANDS },
	{ ITEM_WEAR_FEET, 6, WEAR_FEET },
	{ ITEM_WEAR_HEAD, 4, WEAR_HEAD },
	{ ITEM_WEAR_SHIELD, 14, WEAR_SHIELD },
	{ ITEM_WEAR_FINGER, 1, WEAR_FINGER_L },
	{ ITEM_WEAR_FINGER, 1, WEAR_FINGER_R },
	{ ITEM_WEAR_WRIST, 11, WEAR_WRIST_L },
	{ ITEM_WEAR_WRIST, 11, WEAR_WRIST_R },
	{ ITEM_WEAR_NECK, 2, WEAR_NECK_1 },
	{ ITEM_WEAR_NECK, 2, WEAR_NECK_2 },
	{ ITEM_WEAR_ABOUT, 9, WEAR_ABOUT },
	{ ITEM_WIELD, 12, SECONDARY_WEAPON },
	{ ITEM_HOLD, 13, HOLD },
	{ ITEM_WEAR_QUIVER, 19, WEAR_QUIVER },
};

const int KEYWORD_WIELD = 12, KEYWORD_HOLD = 13, KEYWORD_ANY = -1;

int wear(P_char ch, P_obj obj_object, int keyword, bool showit)
{
	if (STUDIOPROC_ON(WEAR) && ch && obj_object && !OBJ_CARRIED_BY(obj_object, ch)) return TRUE; /* studioproc */
	HostCall call;
	if (!sound(ch, "wear") || !sound(obj_object, "wear"))
		return FALSE;
	int slot = -1;
	for (const auto &row : equipment_pos_table)
		if (slot < 0 && CAN_WEAR(obj_object, row[0]) && (keyword == KEYWORD_ANY || keyword == row[1]) &&
		    !ch->equipment[row[2]])
			slot = row[2];
	if (slot < 0) {
		if (showit)
			act("You have nowhere to put $p.", FALSE, ch, obj_object, NULL, TO_CHAR);
		return FALSE;
	}
	{
		Handover handover;
		if (STUDIOPROC_WEAR(ch, obj_object)) return FALSE; /* studioproc */
	}
	obj_from_char(obj_object);
	equip_char(ch, obj_object, slot, 0);
	const bool weapon = slot == WIELD || slot == SECONDARY_WEAPON;
	if (showit)
		announce(weapon ? "You wield $p." : "You wear $p.", weapon ? "$n wields $p." : "$n wears $p.", ch,
			 obj_object);
	return TRUE;
}

void do_wear(P_char ch, char *argument, int cmd)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	if (!is_all(name) && !carried(ch, name))
		return;
	const int keyword = cmd == CMD_WEAR ? KEYWORD_ANY : cmd == CMD_WIELD ? KEYWORD_WIELD : KEYWORD_HOLD;
	for (const Held &held : named(ch, name, ch->carrying))
		if (present(ch) && held.live() && OBJ_CARRIED_BY(held.obj, ch))
			wear(ch, held.obj, keyword, true);
}

int remove_item(P_char ch, P_obj obj, int position)
{
	if (!stuck(ch, obj)) {
		{
			Handover handover;
			if (STUDIOPROC_REMOVE(ch, obj)) return -1; /* studioproc */
		}
		announce("You stop using $p.", "$n stops using $p.", ch, obj);
		obj_to_char(unequip_char(ch, position), ch);
	}
	return 0;
}

void do_remove(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	int slot;
	if (is_all(name)) {
		for (slot = 0; slot < MAX_WEAR && present(ch); slot++)
			if (ch->equipment[slot] && (!name[3] || isname(name + 4, ch->equipment[slot]->name)))
				remove_item(ch, ch->equipment[slot], slot);
	} else if (P_obj obj = find_worn(ch, name, &slot)) {
		remove_item(ch, obj, slot);
	} else {
		tell(ch, "You are not using that.");
	}
}
