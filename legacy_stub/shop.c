/* Shopkeepers. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

/* The keeper pays the object's cost, and keeps it. */
void shopping_sell(char *arg, P_char ch, P_char keeper)
{
	P_obj obj = carried(ch, arg);
	if (!obj || stuck(ch, obj))
		return;
	if (STUDIOPROC_REFUSES(OFFER, ch, obj, 0)) return; /* studioproc */
	act("$n sells $p.", TRUE, ch, obj, NULL, TO_ROOM);
	act("You sell $p.", FALSE, ch, obj, NULL, TO_CHAR);
	ADD_MONEY(ch, MAX(0, obj->cost));
	obj_from_char(obj);
	obj_to_char(obj, keeper);
}

/* A dead shopkeeper's stock is destroyed, and there is no corpse. */
int shop_keeper(P_char keeper, P_char ch, int cmd, char *arg)
{
	if ((cmd != CMD_LIST && cmd != CMD_BUY && cmd != CMD_SELL && cmd != CMD_DEATH) || !sound(keeper, "shop_keeper"))
		return FALSE;
	HostCall call;
	if (cmd == CMD_SELL)
		shopping_sell(arg, ch, keeper);
	else if (cmd != CMD_DEATH)
		act("$n shows you the wares.", FALSE, keeper, NULL, ch, TO_VICT);
	while (P_obj obj = cmd == CMD_DEATH ? keeper->carrying : NULL) {
		obj_from_char(obj);
		extract_obj(obj, TRUE);
	}
	return TRUE;
}
