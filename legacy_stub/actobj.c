/* Handling objects and coins. */
#include "stub.h"
#include "studioproc.h" /* studioproc */
#include "studioproc_hooks.h" /* studioproc */

namespace
{
P_obj container_named(P_char ch, const char *name)
{
	P_obj box = find_near(ch, name);
	if (box && (box->type == ITEM_CONTAINER || box->type == ITEM_CORPSE || box->type == ITEM_QUIVER ||
		    box->type == ITEM_STORAGE))
		return box;
	tell(ch, "You see no such container.");
	return NULL;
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

bool stub::is_all(const char *name) { return !strcmp(name, "all") || !strncmp(name, "all.", 4); }

/* The objects of a list that "orb", "2.orb", "all.orb" or "all" names. A trigger may take
 * any of them away meanwhile, so they are held. */
vector<Held> stub::named(P_char ch, const char *name, P_obj list)
{
	vector<Held> found;
	for (P_obj obj = is_all(name) ? list : NULL; obj; obj = obj->next_content)
		if (CAN_SEE_OBJ(ch, obj) && (!name[3] || isname(name + 4, obj->name)))
			found.emplace_back(obj);
	if (P_obj obj = is_all(name) ? NULL : get_obj_in_list_vis(ch, name, list))
		found.emplace_back(obj);
	return found;
}

P_obj stub::carried(P_char ch, const char *argument)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_obj obj = get_obj_in_list_vis(ch, name, ch->carrying);
	if (!obj)
		tell(ch, "You do not have that.");
	return obj;
}

bool stub::stuck(P_char ch, P_obj obj)
{
	if (IS_OBJ_STAT(obj, ITEM_NODROP))
		act("You cannot let go of $p.", FALSE, ch, obj, NULL, TO_CHAR);
	return IS_OBJ_STAT(obj, ITEM_NODROP);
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

bool put(P_char ch, P_obj o_obj, P_obj s_obj, int)
{
	if (o_obj == s_obj || stuck(ch, o_obj))
		return FALSE;
	if (OBJ_ROOM(s_obj) && STUDIOPROC_REFUSES(DROP, ch, o_obj, 0)) return FALSE; /* studioproc */
	obj_from_char(o_obj);
	obj_to_obj(o_obj, s_obj);
	act("You put $p in $P.", FALSE, ch, o_obj, s_obj, TO_CHAR);
	act("$n puts $p in $P.", TRUE, ch, o_obj, s_obj, TO_ROOM);
	return TRUE;
}

void do_put(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	P_obj box = container_named(ch, target);
	if (box && (is_all(name) || carried(ch, name)))
		for (const Held &held : named(ch, name, ch->carrying))
			put(ch, held.obj, box, TRUE);
}

/* Either container may be carried or on the floor. */
void do_empty(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], target[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, name), target);
	P_obj from = container_named(ch, name), into = from ? container_named(ch, target) : NULL;
	if (!into)
		return;
	if (from == into || !from->contains)
		return tell(ch, "There is nothing to move.");
	while (from->contains) {
		P_obj content = from->contains;
		if (OBJ_ROOM(content->loc.inside) && STUDIOPROC_REFUSES(GET, ch, content, 0)) break; /* studioproc */
		if (!OBJ_ROOM(content->loc.inside) && OBJ_ROOM(into) && STUDIOPROC_REFUSES(DROP, ch, content, 0)) break; /* studioproc */
		obj_from_obj(content);
		obj_to_obj(content, into);
		act("You move $p to $P.", FALSE, ch, content, into, TO_CHAR);
	}
}

/* The host lets only staff do this, and has them confirm it. */
void do_junk(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	if (!IS_TRUSTED(ch) || (!is_all(name) && !carried(ch, name)))
		return;
	for (const Held &held : named(ch, name, ch->carrying)) {
		P_obj obj = held.obj;
		if (IS_ARTIFACT(obj) || stuck(ch, obj))
			continue;
		if (STUDIOPROC_REFUSES(DROP, ch, obj, 0)) continue; /* studioproc */
		announce("You junk $p.", "$n junks $p.", ch, obj);
		extract_obj(obj, TRUE);
	}
}

void try_to_donate(P_char ch, P_obj obj)
{
	P_obj well = get_obj_in_list_vis(ch, "well", world[ch->in_room].contents);
	if (!well)
		return tell(ch, "There is no well here.");
	if (IS_ARTIFACT(obj) || obj->contains)
		return act("The well will not take $p.", FALSE, ch, obj, NULL, TO_CHAR);
	if (stuck(ch, obj))
		return;
	if (STUDIOPROC_REFUSES(DROP, ch, obj, 0)) return; /* studioproc */
	obj_from_char(obj);
	act("You donate $p.", FALSE, ch, obj, NULL, TO_CHAR);
	obj_to_obj(obj, well);
}

void do_donate(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	if (is_all(name) || carried(ch, name))
		for (const Held &held : named(ch, name, ch->carrying))
			try_to_donate(ch, held.obj);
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
