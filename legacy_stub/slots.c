/* What a body can wear and hold. equip_char asks none of this. */
#include "stub.h"

/* Everybody here has a human's body, and nobody has learnt to fight with two weapons. */
bool has_eq_slot(P_char, int slot) { return slot != SECONDARY_WEAPON; }

/* No object here is barred to a class or a race, and none takes two hands. */
int can_char_use_item(P_char ch, P_obj obj) { return sound(ch, "can_char_use_item") && sound(obj, "can_char_use_item"); }
int wield_item_size(P_char, P_obj) { return 1; }

int get_numb_free_hands(P_char ch)
{
	int hands = 2;
	for (const int slot : { WIELD, SECONDARY_WEAPON, HOLD, WEAR_SHIELD })
		hands -= ch->equipment[slot] != NULL;
	return MAX(0, hands);
}
