/* Eating and drinking, and the potions, scrolls, wands and staves that cast spells. */
#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
/* An object's values. A potion or a scroll has up to three spells, and a wand or a staff one. */
const int LEVEL = 0, FIRST_DOSE = 1, LAST_DOSE = 3, CHARGES = 2, DEVICE_SPELL = 3, LIQUID = 2;
const char *const drinks[] = { "water", "something stronger" };

bool castable(int spell) { return spell >= FIRST_SPELL && spell <= LAST_SPELL && skills[spell].spell_pointer; }

bool magic_works(P_char ch)
{
	if (IS_ROOM(ch->in_room, ROOM_NO_MAGIC))
		tell(ch, "Magic does not work here.");
	return !IS_ROOM(ch->in_room, ROOM_NO_MAGIC);
}

/* Whom a wand or a scroll is aimed at. Without a name, its user. */
P_char target_named(P_char ch, const char *argument)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char victim = *name ? get_char_room_vis(ch, name) : ch;
	if (!victim)
		tell(ch, "They are not here.");
	return victim;
}

/* Takes the object out of the game, and gives its values, so that no spell can free it under the caller. */
vector<int> spend(P_obj obj)
{
	const vector<int> values(obj->value, obj->value + NUMB_OBJ_VALS);
	extract_obj(obj);
	return values;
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

/* `fill <vessel> <source>` and `pour <source> <vessel>`. Nothing here ever runs dry. */
void do_fill(P_char ch, char *argument, int cmd)
{
	char first[MAX_INPUT_LENGTH], second[MAX_INPUT_LENGTH];
	one_argument(one_argument(argument, first), second);
	P_obj vessel = find_near(ch, cmd == CMD_FILL ? first : second), source = find_near(ch, cmd == CMD_FILL ? second : first);
	if (!vessel || !source || vessel == source || vessel->type != ITEM_DRINKCON || source->type != ITEM_DRINKCON)
		return tell(ch, "That takes two things that hold a drink.");
	if (STUDIOPROC_REFUSES(CONSUME, ch, source, 0)) return; /* studioproc */
	act(printed("You fill $p with %s.", drinks[source->value[LIQUID] != 0]).c_str(), FALSE, ch, vessel, NULL, TO_CHAR);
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
	vector<int> values(obj->value, obj->value + NUMB_OBJ_VALS);
	if (obj->type != ITEM_POTION)
		values.assign(NUMB_OBJ_VALS, 0);
	extract_obj(obj);
	for (int dose = FIRST_DOSE; dose <= LAST_DOSE && present(ch); dose++) {
		const int spell = values[dose];
		if (!castable(spell) || skills[spell].targets & TAR_AREA || !magic_works(ch))
			continue;
		if (STUDIOPROC_REFUSES_SPELL(ch, spell, ch, 0)) continue; /* studioproc */
		(*skills[spell].spell_pointer)(values[LEVEL], ch, 0, SPELL_TYPE_POTION, ch, 0);
	}
}

void throw_potion(P_char ch, P_obj potion, P_char victim)
{
	announce("You throw $p at $N.", "$n throws $p at $N.", ch, potion, victim);
	const vector<int> values = spend(potion);
	for (int dose = FIRST_DOSE; dose <= LAST_DOSE && present(ch) && present(victim); dose++) {
		const int spell = values[dose];
		if (!castable(spell) || !magic_works(ch))
			continue;
		if (STUDIOPROC_REFUSES_SPELL(ch, spell, victim, 0)) continue; /* studioproc */
		(*skills[spell].spell_pointer)(values[LEVEL], ch, 0, SPELL_TYPE_POTION, victim, 0);
	}
}

void do_throw_potion(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	P_obj potion = carried(ch, argument);
	P_char victim = potion ? target_named(ch, one_argument(argument, name)) : NULL;
	if (!victim)
		return;
	if (potion->type != ITEM_POTION)
		return tell(ch, "That is no potion.");
	if (STUDIOPROC_REFUSES(DROP, ch, potion, 0)) return; /* studioproc */
	throw_potion(ch, potion, victim);
}

void do_recite(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], no_argument[] = "";
	P_obj scroll = carried(ch, argument);
	P_char victim = scroll ? target_named(ch, one_argument(argument, name)) : NULL;
	if (!victim)
		return;
	if (scroll->type != ITEM_SCROLL)
		return tell(ch, "That is no scroll.");
	announce("You recite $p.", "$n recites $p.", ch, scroll);
	const vector<int> values = spend(scroll);
	for (int dose = FIRST_DOSE; dose <= LAST_DOSE && present(ch) && present(victim); dose++) {
		const int spell = values[dose];
		if (!castable(spell) || !magic_works(ch))
			continue;
		{
			Handover handover;
			if (STUDIOPROC_CAST(ch, spell, victim, 0)) break; /* studioproc */
		}
		(*skills[spell].spell_pointer)(values[LEVEL], ch, no_argument, SPELL_TYPE_SCROLL, victim, 0);
	}
}

/* An area spell is cast once, and any other on each person here. A hostile one spares the caster's group. */
void cast_as_area(P_char ch, int spl, int level, char *arg)
{
	const int room = ch->in_room;
	const bool area = skills[spl].targets & (TAR_AREA | TAR_IGNORE);
	vector<P_char> targets(area ? 1 : 0);
	for (P_char other = area ? NULL : world[room].people; other; other = other->next_in_room)
		if (IS_AGG_SPELL(spl) ? other != ch && !grouped(ch, other) : !WIZ_INVIS(ch, other))
			targets.push_back(other);
	for (P_char tch : targets) {
		if (!present(ch) || (tch && (!present(tch) || tch->in_room != room)))
			continue;
		if (STUDIOPROC_REFUSES_SPELL(ch, spl, tch, 0)) continue; /* studioproc */
		(*skills[spl].spell_pointer)(level, ch, arg, SPELL_TYPE_SPELL, tch, 0);
	}
}

void do_use(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH], no_argument[] = "";
	const char *rest = one_argument(argument, name);
	int slot;
	P_obj stick = find_worn(ch, name, &slot);
	if (!stick || (stick->type != ITEM_WAND && stick->type != ITEM_STAFF))
		return tell(ch, "You hold no such wand or staff.");
	const int spell = stick->value[DEVICE_SPELL], level = stick->value[LEVEL];
	P_char victim = target_named(ch, stick->type == ITEM_WAND ? rest : "");
	if (!victim || !magic_works(ch))
		return;
	if (stick->value[CHARGES] <= 0 || !castable(spell))
		return act("$p is spent.", FALSE, ch, stick, NULL, TO_CHAR);
	stick->value[CHARGES]--;
	announce("You use $p.", "$n uses $p.", ch, stick);
	if (stick->type == ITEM_STAFF)
		return cast_as_area(ch, spell, level, no_argument);
	{
		Handover handover;
		if (STUDIOPROC_CAST(ch, spell, victim, 0)) return; /* studioproc */
	}
	(*skills[spell].spell_pointer)(level, ch, no_argument, SPELL_TYPE_WAND, victim, 0);
}
