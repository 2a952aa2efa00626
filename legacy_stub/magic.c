/* Spells and casting. */
#include <utility>

#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

Skill skills[MAX_AFFECT_TYPES + 1];
const char *spells[MAX_AFFECT_TYPES + 1];

namespace
{
const int AFFECT_TICKS = 10;
/* Among a spell's targets: the scenario itself made it up, and expects no effect. */
const unsigned DECLARED = BIT_32;

/* Where a teleport spell is to land, when it is not left to the dice. */
int chosen_room(const char *arg) { return arg && *arg ? real_room(atoi(arg)) : NOWHERE; }

bool is_out(P_char ch) { return IS_ALIVE(ch) && ch->in_room == NOWHERE; }

void give_affect(int spell, int level, P_char victim, unsigned long bit, unsigned long bit2)
{
	if (affected_by_spell(victim, spell) || (IS_AGG_SPELL(spell) && saves_spell(victim, SAVING_SPELL)))
		return;
	tell(victim, printed("You feel the %s take hold.", spells[spell]));
	affected_type af = {};
	af.type = spell;
	af.duration = AFFECT_TICKS;
	af.level = level;
	af.bitvector = bit;
	af.bitvector2 = bit2;
	affect_to_char(victim, &af);
}

/* The spell being cast, for the spells that differ only in name. */
int spell_of(spell_func pointer)
{
	int spell = FIRST_SPELL;
	while (spell < LAST_SPELL && skills[spell].spell_pointer != pointer)
		spell++;
	return spell;
}

/* What skills[] points at, since the engine may call a spell directly. */
template <spell_func spell> void checked(int level, P_char ch, char *arg, int type, P_char victim, P_obj obj)
{
	HostCall call;
	if (sound(ch, "a spell") && (obj ? sound(obj, "a spell") : sound(victim, "a spell")) &&
	    sound_room(ch->in_room, "a spell"))
		spell(level, ch, arg, type, victim, obj);
}

/* An area spell needs no victim. */
template <spell_func spell> void checked_area(int level, P_char ch, char *arg, int type, P_char victim, P_obj obj)
{
	HostCall call;
	if (sound(ch, "a spell") && (!victim || sound(victim, "a spell")) && sound_room(ch->in_room, "a spell"))
		spell(level, ch, arg, type, victim, obj);
}

template <int Number, unsigned long Bit, unsigned long Bit2 = 0>
void spell_affect(int level, P_char, char *, int, P_char victim, P_obj)
{
	if (victim)
		give_affect(spell_of(checked<spell_affect<Number, Bit, Bit2>>), level, victim, Bit, Bit2);
}

/* Every poison. In the host each has an event of its own, which does its harm later. */
void spell_toxin(int, P_char, char *, int, P_char victim, P_obj)
{
	if (victim)
		tell(victim, "Poison enters your blood.");
}

template <int Amount> void spell_cure(int, P_char, char *, int, P_char victim, P_obj)
{
	if (!present(victim))
		return;
	GET_HIT(victim) += BOUNDED(0, GET_MAX_HIT(victim) - GET_HIT(victim), Amount);
	tell(victim, "You feel better.");
	update_pos(victim);
}

template <int Amount, int Type> void spell_bolt(int, P_char ch, char *, int, P_char victim, P_obj)
{
	const char *name = spells[spell_of(checked<spell_bolt<Amount, Type>>)];
	string to_char = printed("Your %s strikes $N.", name), to_vict = printed("$n's %s strikes you.", name),
	       to_room = printed("$n's %s strikes $N.", name);
	damage_messages messages = { &to_char[0], &to_vict[0], &to_room[0], &to_char[0],
				     &to_vict[0], &to_room[0], 0,	    NULL };
	if (victim)
		spell_damage(ch, victim, Amount, Type, 0, &messages);
}

/* Calls `strike` for each of the others in the caster's room, with what the rule for area spells says of them. */
template <class Strike> void sweep(P_char ch, Strike strike)
{
	const int room = ch->in_room;
	vector<P_char> people;
	for (P_char other = world[room].people; other; other = other->next_in_room)
		people.push_back(other);
	for (P_char other : people)
		if (other != ch && present(ch) && present(other) && other->in_room == room)
			strike(other, should_area_hit(ch, other));
}

/* As in the host, even those whom it spares lose their footing. */
void spell_earthquake(int, P_char ch, char *, int, P_char, P_obj)
{
	static char to_vict[] = "The ground throws you about.";
	announce("The ground shakes.", "The ground shakes.", ch);
	sweep(ch, [&](P_char victim, bool is_hit) {
		damage_messages messages = { NULL, to_vict, NULL, NULL, to_vict, NULL, 0, NULL };
		if (is_hit)
			spell_damage(ch, victim, 10, SPLDAM_EARTH, 0, &messages);
		else if (GET_POS(victim) == POS_STANDING && !IS_TRUSTED(victim) && !saves_spell(victim, SAVING_SPELL)) {
			SET_POS(victim, POS_KNEELING + GET_STAT(victim));
			tell(victim, "You lose your footing.");
		}
	});
}

void event_nova(P_char ch, P_char, P_obj, void *)
{
	Inside inside;
	static char to_vict[] = "The nova sears you.";
	if (present(ch))
		sweep(ch, [&](P_char victim, bool is_hit) {
			damage_messages messages = { NULL, to_vict, NULL, NULL, to_vict, NULL, 0, NULL };
			if (is_hit)
				spell_damage(ch, victim, 10, SPLDAM_FIRE, 0, &messages);
		});
}

/* It stands for the host's area spells that choose their victims long after they were cast. */
void spell_nova(int, P_char ch, char *, int, P_char, P_obj)
{
	add_event(event_nova, PULSE_VIOLENCE, ch, NULL, NULL, 0, NULL, 0);
	announce("A light gathers.", "A light gathers.", ch);
}

void spell_dispel_magic(int, P_char ch, char *, int, P_char victim, P_obj obj)
{
	if (obj) {
		const Held held(obj);
		if (call_obj(obj, ch, CMD_DISPEL, NULL))
			return;
		if (!held.live() || !present(ch))
			return used_after("spell_dispel_magic", "an object or a caster");
		return act("$p dims for a moment.", FALSE, ch, obj, NULL, TO_CHAR);
	}
	for (affected_type *af = victim->affected, *next; af; af = next) {
		next = af->next;
		if (!(af->flags & AFFTYPE_NODISPEL))
			affect_remove(victim, af);
	}
	tell(victim, "The magic on you unravels.");
}

/* The host's spells are not told their own number, so each that the stub only names has a function of its own. */
void cast_unknown(int spell, P_char ch, P_char victim, P_obj obj)
{
	HostCall call;
	const bool aimed = victim || !(skills[spell].targets & (TAR_AREA | TAR_IGNORE));
	if (!sound(ch, "a spell") || !(obj ? sound(obj, "a spell") : !aimed || sound(victim, "a spell")))
		return;
	if (!(skills[spell].targets & DECLARED))
		pretended("spell", spells[spell]);
	act("The air shimmers around $n.", FALSE, ch, NULL, NULL, TO_ROOM);
}

template <int Number> void spell_unknown(int, P_char ch, char *, int, P_char victim, P_obj obj)
{
	cast_unknown(Number, ch, victim, obj);
}

template <int... Numbers> spell_func unknown_spell(int number, integer_sequence<int, Numbers...>)
{
	static const spell_func pointers[] = { spell_unknown<Numbers>... };
	return pointers[number];
}
}

void teleport_to(P_char ch, int to_room, int)
{
	HostCall call;
	{
		Handover handover;
		if (STUDIOPROC_TELEPORT(ch, to_room)) return; /* studioproc */
	}
	act("$n fades from sight.", TRUE, ch, NULL, NULL, TO_ROOM);
	char_from_room(ch);
	if (is_out(ch) && char_to_room(ch, to_room, 0))
		act("$n fades into sight.", TRUE, ch, NULL, NULL, TO_ROOM);
}

void spell_teleport(int, P_char, char *arg, int, P_char victim, P_obj)
{
	if (!present(victim))
		return;
	const zone_data &zone = zone_table[world[victim->in_room].zone];
	int to_room = chosen_room(arg);
	if (to_room == NOWHERE && zone.real_top > zone.real_bottom) {
		to_room = number(zone.real_bottom, zone.real_top - 1);
		to_room += to_room >= victim->in_room;
	}
	if (to_room == NOWHERE)
		return;
	{
		Handover handover;
		if (STUDIOPROC_TELEPORT(victim, to_room)) return; /* studioproc */
	}
	act("$n fades from sight.", TRUE, victim, NULL, NULL, TO_ROOM);
	char_from_room(victim);
	if (is_out(victim) && char_to_room(victim, to_room, -1))
		act("$n fades into sight.", TRUE, victim, NULL, NULL, TO_ROOM);
}

static void spell_word_of_recall(int, P_char, char *, int, P_char victim, P_obj)
{
	const int home =
		present(victim) ? real_room(IS_PC(victim) ? GET_HOME(victim) : GET_BIRTHPLACE(victim)) : NOWHERE;
	if (home == NOWHERE)
		return;
	{
		Handover handover;
		if (STUDIOPROC_TELEPORT(victim, home)) return; /* studioproc */
	}
	act("$n is called home.", TRUE, victim, NULL, NULL, TO_ROOM);
	char_from_room(victim);
	if (is_out(victim) && char_to_room(victim, home, -1))
		act("$n comes home.", TRUE, victim, NULL, NULL, TO_ROOM);
}

static void spell_summon(int, P_char ch, char *, int, P_char victim, P_obj)
{
	const int here = ch->in_room;
	if (!present(victim) || victim->in_room == here)
		return;
	{
		Handover handover;
		if (STUDIOPROC_TELEPORT(victim, here)) return; /* studioproc */
	}
	act("$n is snatched away.", TRUE, victim, NULL, NULL, TO_ROOM);
	char_from_room(victim);
	if (is_out(victim) && char_to_room(victim, here, 0))
		announce("You have been summoned.", "$n answers a summons.", victim);
}

namespace
{
const unsigned KIND = TAR_SPELL | TAR_CHAR_ROOM, CRUEL = KIND | TAR_AGGRO | TAR_FIGHT_VICT;

const struct {
	int number;
	const char *name;
	unsigned targets;
	spell_func pointer;
} own_spells[] = {
	{ SPELL_ARMOR, "armor", KIND, checked<spell_affect<SPELL_ARMOR, 0>> },
	{ SPELL_TELEPORT, "teleport", KIND, checked<spell_teleport> },
	{ SPELL_BLESS, "bless", KIND, checked<spell_affect<SPELL_BLESS, 0>> },
	{ SPELL_BLINDNESS, "blindness", CRUEL, checked<spell_affect<SPELL_BLINDNESS, AFF_BLIND>> },
	{ SPELL_CURE_LIGHT, "cure light", KIND, checked<spell_cure<10>> },
	{ SPELL_CURSE, "curse", CRUEL, checked<spell_affect<SPELL_CURSE, 0>> },
	{ SPELL_DETECT_INVISIBLE, "detect invisibility", KIND,
	  checked<spell_affect<SPELL_DETECT_INVISIBLE, AFF_DETECT_INVISIBLE>> },
	{ SPELL_EARTHQUAKE, "earthquake", TAR_SPELL | TAR_AREA | TAR_AGGRO, checked_area<spell_earthquake> },
	{ SPELL_NOVA, "nova", TAR_SPELL | TAR_AREA | TAR_AGGRO, checked_area<spell_nova> },
	{ SPELL_MINOR_PARALYSIS, "minor paralysis", CRUEL,
	  checked<spell_affect<SPELL_MINOR_PARALYSIS, 0, AFF2_MINOR_PARALYSIS>> },
	{ SPELL_MAJOR_PARALYSIS, "major paralysis", CRUEL,
	  checked<spell_affect<SPELL_MAJOR_PARALYSIS, 0, AFF2_MAJOR_PARALYSIS>> },
	{ SPELL_FIREBALL, "fireball", CRUEL, checked<spell_bolt<20, SPLDAM_FIRE>> },
	{ SPELL_HEAL, "heal", KIND, checked<spell_cure<50>> },
	{ SPELL_INVISIBLE, "invisibility", KIND, checked<spell_affect<SPELL_INVISIBLE, AFF_INVISIBLE>> },
	{ SPELL_MAGIC_MISSILE, "magic missile", CRUEL, checked<spell_bolt<5, SPLDAM_GENERIC>> },
	{ SPELL_POISON, "poison", CRUEL, checked<spell_affect<SPELL_POISON, 0>> },
	{ SPELL_STONE_SKIN, "stone skin", KIND, checked<spell_affect<SPELL_STONE_SKIN, 0>> },
	{ SPELL_SUMMON, "summon", TAR_SPELL | TAR_CHAR_WORLD, checked<spell_summon> },
	{ SPELL_HASTE, "haste", KIND, checked<spell_affect<SPELL_HASTE, AFF_HASTE>> },
	{ SPELL_WORD_OF_RECALL, "word of recall", KIND, checked<spell_word_of_recall> },
	{ SPELL_DISPEL_MAGIC, "dispel magic", KIND | TAR_OBJ_INV | TAR_OBJ_ROOM, checked<spell_dispel_magic> },
	/* A skill in the host, but scenarios may cast it. */
	{ LAST_SPELL, "berserk", KIND, checked<spell_affect<LAST_SPELL, 0>> },
	{ FIRST_POISON, "neurotoxin", CRUEL, NULL },
	{ SKILL_SNEAK, "sneak", TAR_SKILL, NULL },
	{ SKILL_STEAL, "steal", TAR_SKILL, NULL },
	{ SKILL_PICK_LOCK, "pick lock", TAR_SKILL, NULL },
	{ SKILL_KICK, "kick", TAR_SKILL, NULL },
	{ SKILL_BASH, "bash", TAR_SKILL, NULL },
	{ SKILL_SLIP, "slip", TAR_SKILL, NULL },
	{ SKILL_MINE, "mine", TAR_SKILL, NULL },
};

P_char character_anywhere(P_char ch, const char *name)
{
	P_char other = character_list;
	while (other && !(present(other) && isname(name, GET_NAME(other)) && CAN_SEE(ch, other)))
		other = other->next;
	return other;
}
}

/* A spell that the stub does not know can be cast, to no effect. */
void stub::define_spell(int number, const char *name, unsigned targets)
{
	const bool spell = targets & TAR_SPELL && ((number >= FIRST_SPELL && number <= LAST_SPELL) || IS_POISON(number));
	spells[number] = name;
	skills[number] = { name, targets, NULL };
	if (spell && IS_POISON(number))
		skills[number].spell_pointer = checked<spell_toxin>;
	else if (spell)
		skills[number].spell_pointer = unknown_spell(number, make_integer_sequence<int, LAST_SPELL + 1>());
	for (const auto &own : own_spells)
		if (spell && own.pointer && !strcasecmp(own.name, name))
			skills[number] = { name, own.targets, own.pointer };
}

void assign_spell_pointers(void)
{
	for (int number = 0; number < MAX_AFFECT_TYPES; number++)
		define_spell(number, NO_SPELL, 0);
	spells[MAX_AFFECT_TYPES] = "\n";
	for (const auto &own : own_spells)
		define_spell(own.number, own.name, own.targets);
}

/* No dice are thrown. A modifier makes the throw harder by five points in the hundred, so 20 decides it. */
bool NewSaves(P_char ch, int save_type, int mod)
{
	const int decisive = 20;
	if (save_type < SAVING_PARA || save_type > SAVING_SPELL)
		fault("a saving throw of type %d was asked for, and there is none", save_type);
	if (!sound(ch, "NewSaves") || save_type < SAVING_PARA || save_type > SAVING_SPELL)
		return false;
	mod += ch->specials.apply_saving_throw[save_type];
	return mod < decisive && (mod <= -decisive || (body(ch)->saves && mod <= body(ch)->hardest_save));
}

bool saves_spell(P_char ch, int save_type) { return NewSaves(ch, save_type, 0); }

void StopCasting(P_char ch)
{
	HostCall call;
	if (!sound(ch, "StopCasting") || !IS_CASTING(ch))
		return;
	announce("You break off your spell.", "$n breaks off a spell.", ch);
	REMOVE_BIT(ch->specials.affected_by2, AFF2_CASTING);
	disarm_char_nevents(ch, event_spellcast);
}

void event_spellcast(P_char ch, P_char victim, P_obj obj, void *data)
{
	Inside inside;
	const int spell = *static_cast<int *>(data);
	char arg[MAX_INPUT_LENGTH] = "";
	REMOVE_BIT(ch->specials.affected_by2, AFF2_CASTING);
	announce(printed("You cast %s.", spells[spell]).c_str(), printed("$n casts %s.", spells[spell]).c_str(), ch);
	{
		Handover handover;
		if (STUDIOPROC_CAST(ch, spell, victim, obj)) return; /* studioproc */
	}
	(*skills[spell].spell_pointer)(GET_LEVEL(ch), ch, arg, SPELL_TYPE_SPELL, victim, obj);
}

void do_cast(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH] = "", target[MAX_INPUT_LENGTH];
	const char *open = skip_spaces(argument), *close = *open == '\'' ? strchr(open + 1, '\'') : NULL;
	if (!close)
		return tell(ch, "Cast '<spell>' [target]");
	memcpy(name, open + 1, close - open - 1);
	int spell = search_block(name, spells, TRUE);
	spell = spell > 0 ? spell : search_block(name, spells, FALSE);
	if (spell <= 0 || !skills[spell].spell_pointer)
		return tell(ch, "You know no such spell.");

	one_argument(close + 1, target);
	const unsigned targets = skills[spell].targets;
	P_char victim = *target ? get_char_room_vis(ch, target) : IS_AGG_SPELL(spell) ? GET_OPPONENT(ch) : ch;
	if (!victim && targets & TAR_CHAR_WORLD)
		victim = character_anywhere(ch, target);
	P_obj obj = victim ? NULL : find_near(ch, target);
	if (!present(victim) && !obj && !(targets & TAR_AREA))
		return tell(ch, "Cast it on whom?");
	if (IS_ROOM(ch->in_room, ROOM_NO_MAGIC) && !IS_TRUSTED(ch))
		return tell(ch, "Magic does not work here.");
	if (IS_AGG_SPELL(spell) && CHAR_IN_SAFE_ROOM(ch))
		return tell(ch, "This is a place of peace.");
	event_spellcast(ch, victim, obj, &spell);
}
