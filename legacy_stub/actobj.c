/* Handling objects and coins. */
#include "stub.h"
#include "studioproc.h" /* studioproc */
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
};

namespace
{
const int KEYWORD_WIELD = 12, KEYWORD_HOLD = 13, KEYWORD_ANY = -1;

bool is_all(const char *name) { return !strcmp(name, "all") || !strncmp(name, "all.", 4); }

/* The objects of a list that "orb", "2.orb", "all.orb" or "all" names. A trigger may take
 * any of them away meanwhile, so they are held. */
vector<Held> named(P_char ch, const char *name, P_obj list)
{
	vector<Held> found;
	for (P_obj obj = is_all(name) ? list : NULL; obj; obj = obj->next_content)
		if (CAN_SEE_OBJ(ch, obj) && (!name[3] || isname(name + 4, obj->name)))
			found.emplace_back(obj);
	if (P_obj obj = is_all(name) ? NULL : get_obj_in_list_vis(ch, name, list))
		found.emplace_back(obj);
	return found;
}

P_obj carried(P_char ch, const char *argument)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_obj obj = get_obj_in_list_vis(ch, name, ch->carrying);
	if (!obj)
		tell(ch, "You do not have that.");
	return obj;
}

P_obj container_named(P_char ch, const char *name)
{
	P_obj box = find_near(ch, name);
	if (box && (box->type == ITEM_CONTAINER || box->type == ITEM_CORPSE || box->type == ITEM_QUIVER ||
		    box->type == ITEM_STORAGE))
		return box;
	tell(ch, "You see no such container.");
	return NULL;
}

bool stuck(P_char ch, P_obj obj)
{
	if (IS_OBJ_STAT(obj, ITEM_NODROP))
		act("You cannot let go of $p.", FALSE, ch, obj, NULL, TO_CHAR);
	return IS_OBJ_STAT(obj, ITEM_NODROP);
}

/* Reads "<n> <coin>" off the front, and gives what follows; null if it is something else. */
const char *coins_named(const char *argument, int &type, int &amount)
{
	static const char *coins[] = { "copper", "silver", "gold", "platinum", "coins", "\n" };
	char count[MAX_INPUT_LENGTH], coin[MAX_INPUT_LENGTH];
	const char *rest = first_word(first_word(argument, count), coin);
	type = search_block(coin, coins, FALSE);
	if (type < 0 || !*count || strlen(count) > 9 || count[strspn(count, "0123456789")])
		return NULL;
	type %= 4;
	amount = atoi(count);
	return rest;
}

const int COIN_VALUE[] = { 1, 10, 100, 1000 };

bool pay(P_char ch, int type, int amount)
{
	const long copper = static_cast<long>(amount) * COIN_VALUE[type];
	if (copper <= GET_MONEY(ch) && !SUB_MONEY(ch, copper, 0))
		return true;
	tell(ch, "You do not have that many coins.");
	return false;
}

void dropped(P_char ch, P_obj obj)
{
	announce("You drop $p.", "$n drops $p.", ch, obj);
	obj_to_room(obj, ch->in_room);
}
}

void get(P_char ch, P_obj o_obj, P_obj s_obj, int)
{
	if (!sound(ch, "get") || !sound(o_obj, "get"))
		return;
	s_obj ? obj_from_obj(o_obj) : obj_from_room(o_obj);
	announce("You get $p.", "$n gets $p.", ch, o_obj);
	if (o_obj->type == ITEM_MONEY) {
		ADD_MONEY(ch, o_obj->value[0]);
		o_obj->value[0] = 0;
		extract_obj(o_obj);
	} else {
		obj_to_char(o_obj, ch);
	}
}

void do_get(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], source[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), source);
	P_obj box = *source ? container_named(ch, source) : NULL;
	if (*source && !box)
		return;
	const int room = ch->in_room;
	const vector<Held> wanted = named(ch, name, box ? box->contains : world[room].contents);
	if (wanted.empty())
		tell(ch, "You do not see that here.");
	for (const Held &held : wanted) {
		P_obj obj = held.obj;
		if (!present(ch) || !held.live() || !(box ? OBJ_INSIDE_OBJ(obj, box) : OBJ_IN_ROOM(obj, ch->in_room)))
			continue;
		if (!CAN_WEAR(obj, ITEM_TAKE)) {
			act("You cannot take $p.", FALSE, ch, obj, NULL, TO_CHAR);
			continue;
		}
		{
			Handover handover;
			if (STUDIOPROC_GET(ch, obj)) continue; /* studioproc */
		}
		get(ch, obj, box, TRUE);
	}
}

void do_dropalldot(P_char ch, char *name, int)
{
	for (const Held &held : named(ch, name, ch->carrying)) {
		P_obj obj = held.obj;
		if (present(ch) && held.live() && OBJ_CARRIED_BY(obj, ch) && !stuck(ch, obj)) {
			{
				Handover handover;
				if (STUDIOPROC_DROP(ch, obj)) continue; /* studioproc */
			}
			obj_from_char(obj);
			dropped(ch, obj);
		}
	}
}

void do_drop(P_char ch, char *argument, int cmd)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	int type, amount;
	if (coins_named(argument, type, amount))
		return pay(ch, type, amount) ? dropped(ch, coin_pile(amount * COIN_VALUE[type])) : void();
	if (is_all(name))
		return do_dropalldot(ch, name, cmd);
	P_obj obj = carried(ch, name);
	if (obj && !stuck(ch, obj)) {
		{
			Handover handover;
			if (STUDIOPROC_DROP(ch, obj)) return; /* studioproc */
		}
		obj_from_char(obj);
		dropped(ch, obj);
	}
}

void do_put(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	P_obj box = container_named(ch, target);
	if (!box || (!is_all(name) && !carried(ch, name)))
		return;
	for (const Held &held : named(ch, name, ch->carrying)) {
		if (held.obj == box || stuck(ch, held.obj))
			continue;
		obj_from_char(held.obj);
		obj_to_obj(held.obj, box);
		act("You put $p in $P.", FALSE, ch, held.obj, box, TO_CHAR);
		act("$n puts $p in $P.", TRUE, ch, held.obj, box, TO_ROOM);
	}
}

void do_give(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	int type, amount;
	const char *after_coins = coins_named(argument, type, amount);
	one_argument(after_coins ? after_coins : one_argument(argument, name), target);
	P_char vict = get_char_room_vis(ch, target);
	if (!vict || vict == ch)
		return tell(ch, "Give it to whom?");
	if (after_coins) {
		if (static_cast<long>(amount) * COIN_VALUE[type] + GET_MONEY(vict) > 2000000000 ||
		    !pay(ch, type, amount))
			return;
		act("You give $N some coins.", FALSE, ch, NULL, vict, TO_CHAR);
		act("$n gives you some coins.", FALSE, ch, NULL, vict, TO_VICT);
		act("$n gives $N some coins.", TRUE, ch, NULL, vict, TO_NOTVICT);
		vict->points.cash[type] += amount;
		STUDIOPROC_BRIBE(ch, vict, amount * COIN_VALUE[type]); /* studioproc */
		return;
	}
	P_obj obj = carried(ch, name);
	if (!obj || stuck(ch, obj))
		return;
	{
		Handover handover;
		if (STUDIOPROC_OFFER(ch, obj, vict)) return; /* studioproc */
	}
	obj_from_char(obj);
	act("You give $p to $N.", FALSE, ch, obj, vict, TO_CHAR);
	act("$n gives you $p.", FALSE, ch, obj, vict, TO_VICT);
	act("$n gives $p to $N.", TRUE, ch, obj, vict, TO_NOTVICT);
	obj_to_char(obj, vict);
	Handover handover;
	if (vict->carrying == obj) studioproc_give(vict, obj, ch); /* studioproc */
}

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

void do_eat(P_char ch, char *argument, int)
{
	P_obj obj = carried(ch, argument);
	if (!obj)
		return;
	if (obj->type != ITEM_FOOD)
		return tell(ch, "You cannot eat that.");
	{
		Handover handover;
		if (STUDIOPROC_CONSUME(ch, obj)) return; /* studioproc */
	}
	announce("You eat $p.", "$n eats $p.", ch, obj);
	extract_obj(obj);
}

/* The scenario format's food serves as drink and potion too. */
void do_drink(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_obj obj = find_near(ch, name);
	if (!obj || (obj->type != ITEM_DRINKCON && obj->type != ITEM_FOOD))
		return tell(ch, "You find nothing to drink.");
	{
		Handover handover;
		if (STUDIOPROC_CONSUME(ch, obj)) return; /* studioproc */
	}
	act("$n drinks from $p.", TRUE, ch, obj, NULL, TO_ROOM);
	act("You drink from $p.", FALSE, ch, obj, NULL, TO_CHAR);
}

void do_quaff(P_char ch, char *argument, int)
{
	P_obj obj = carried(ch, argument);
	if (!obj)
		return;
	if (obj->type != ITEM_POTION && obj->type != ITEM_FOOD)
		return tell(ch, "You cannot quaff that.");
	{
		Handover handover;
		if (STUDIOPROC_CONSUME(ch, obj)) return; /* studioproc */
	}
	announce("You quaff $p.", "$n quaffs $p.", ch, obj);
	extract_obj(obj);
}

/* Finds one hidden object, or failing that one secret door. */
void do_search(P_char ch, char *, int)
{
	P_obj obj = world[ch->in_room].contents;
	while (obj && !IS_OBJ_STAT(obj, ITEM_SECRET))
		obj = obj->next_content;
	if (obj) {
		REMOVE_BIT(obj->extra_flags, ITEM_SECRET);
		const Held held(obj);
		const bool quiet = call_obj(obj, ch, CMD_FOUND, NULL);
		if (!held.live() || (!quiet && !present(ch)))
			used_after("do_search", held.live() ? "a character" : "an object");
		else if (!quiet)
			announce("You find $p!", "$n finds $p!", ch, obj);
		return;
	}
	for (int dir = 0; dir < NUM_EXITS; dir++) {
		if (EXIT(ch, dir) && EXIT(ch, dir)->exit_info & EX_SECRET) {
			REMOVE_BIT(EXIT(ch, dir)->exit_info, EX_SECRET);
			return tell(ch, printed("You find a secret door leading %s!", dirs[dir]));
		}
	}
	tell(ch, "You find nothing.");
}
