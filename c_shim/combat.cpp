/* The host's rules of fighting, and the blows and spells that follow them. */
#include <algorithm>
#include <iterator>

#include "shim.h"

bool sp_is_peaceful(int room) { return IS_ROOM(room, ROOM_SAFE) || IS_SET(zone_table[world[room].zone].flags, ZONE_SAFE); }
bool sp_should_area_hit(P_char ch, P_char vict) { return sp_ask([&]() -> bool { return should_area_hit(ch, vict); }); }

/* The host lets a player cast these only as their own target, so it has no need to count them as hostile. */
bool sp_sends_away(int spell)
{
#if defined(SPELL_GROUP_TELEPORT) && defined(SPELL_GROUP_RECALL)
	if (spell == SPELL_GROUP_TELEPORT || spell == SPELL_GROUP_RECALL)
		return true;
#endif
	return spell == SPELL_TELEPORT || spell == SPELL_WORD_OF_RECALL;
}

bool sp_is_for_the_worse(int apply, int by)
{
	const bool less_is_better = apply == APPLY_AC || (apply >= APPLY_SAVING_PARA && apply <= APPLY_SAVING_SPELL) ||
				    apply == APPLY_CURSE || apply == APPLY_SPELL_PULSE || apply == APPLY_COMBAT_PULSE;
	return less_is_better ? by > 0 : by < 0;
}

bool sp_any_ailment(unsigned long aff, unsigned long aff2, unsigned long aff4)
{
	return (aff & (AFF_BLIND | AFF_KNOCKED_OUT | AFF_BOUND | AFF_SLEEP | AFF_FEAR | AFF_CHARM)) ||
	       (aff2 & (AFF2_MINOR_PARALYSIS | AFF2_MAJOR_PARALYSIS | AFF2_SLOW | AFF2_POISONED | AFF2_SILENCED | AFF2_STUNNED)) ||
	       (aff4 & AFF4_DEAF);
}

bool sp_harms_area(int spell, bool aimed)
{
	if (!(IS_SPELL(spell)))
		return false;
	const unsigned targets = skills[spell].targets;
#ifdef SPELL_TURN_UNDEAD
	if (spell == SPELL_TURN_UNDEAD)
		return true;
#endif
	/* One that can be cast at somebody, as acid rain can, then strikes only them. */
	if (aimed && (targets & TAR_CHAR_ROOM))
		return false;
	return (targets & TAR_OFFAREA) || (IS_AGG_SPELL(spell) && (targets & (TAR_AREA | TAR_IGNORE)));
}

/* should_area_hit uses up one of these tags each time that it is asked, newest first. A mob's casting asks three times
 * before the spell begins, and a spell asks twice at most. */
void sp_shelter(P_char ch)
{
	const int most_questions = 6;
	struct affected_type tag = {};
	tag.type = TAG_IMMUNE_AREA;
	tag.flags = AFFTYPE_NOAPPLY | AFFTYPE_NOSAVE | AFFTYPE_NOSHOW | AFFTYPE_NOMSG | AFFTYPE_CUSTOM2;
	sp_guard([&] {
		for (int i = 0; i < most_questions; i++)
			affect_to_char(ch, &tag);
	});
}

void sp_unshelter(P_char ch) { sp_remove_marked_affects(ch, TAG_IMMUNE_AREA); }

bool sp_brace(P_char ch, bool down)
{
	if (GET_POS(ch) != (down ? POS_STANDING : POS_KNEELING))
		return false;
	SET_POS(ch, (down ? POS_KNEELING : POS_STANDING) + GET_STAT(ch));
	return true;
}

/* In the order of the language's saving throws. */
bool sp_saves_with(P_char ch, int ordinal, int modifier)
{
	const int saves[] = { SAVING_PARA, SAVING_ROD, SAVING_FEAR, SAVING_BREATH, SAVING_SPELL };
	return sp_ask([&]() -> bool { return NewSaves(ch, saves[ordinal], modifier); });
}

void sp_hit(P_char ch, P_char vict, P_obj weapon)
{
#ifdef IS_DESTROYING
	/* A blow starts a fight, and set_fighting aborts the MUD for one who is smashing something. */
	if (IS_DESTROYING(ch))
		return;
#endif
	/* hit would start the fight itself, and go on with a victim whom a dragon's opening breath had killed. */
	if (!IS_FIGHTING(ch) && IS_NPC(ch)) {
		sp_engage(ch, vict);
		if (sp_threw || !IS_ALIVE(ch) || !IS_ALIVE(vict) || !IS_FIGHTING(ch))
			return;
		/* The breath may have come back, and burnt the weapon. */
		if (weapon && std::find(std::begin(ch->equipment), std::end(ch->equipment), weapon) == std::end(ch->equipment))
			return;
	}
	sp_guard([&] { hit(ch, vict, weapon ? weapon : ch->equipment[PRIMARY_WEAPON]); });
}

/* The stunner's level counts only for a saving throw, which the last argument turns off. */
void sp_stun(P_char ch, int pulses) { sp_guard([&] { Stun(ch, ch, pulses, FALSE); }); }

bool sp_knock_down_to(P_char ch, int ordinal)
{
	const int postures[] = { POS_PRONE, POS_SITTING, POS_KNEELING };
	if (GET_POS(ch) <= postures[ordinal])
		return false;
	if (IS_RIDING(ch))
		sp_guard([&] { stop_riding(ch); });
	if (!IS_ALIVE(ch))
		return false;
	SET_POS(ch, postures[ordinal] + GET_STAT(ch));
	sp_settle_position(ch);
	return true;
}

void sp_disengage(P_char ch)
{
	sp_guard([&] {
		if (IS_CASTING(ch))
			StopCasting(ch);
		if (IS_FIGHTING(ch))
			stop_fighting(ch);
		StopAllAttackers(ch);
	});
}

void sp_charm(P_char mob, P_char master, int ticks)
{
	sp_guard([&] {
		if (IS_SET(mob->specials.act, ACT_BREAK_CHARM) || IS_SHOPKEEPER(mob) || GET_MASTER(mob))
			return;
		/* It refuses a ring of followers. */
		add_follower(mob, master);
		if (mob->following == master)
			setup_pet(mob, master, ticks, PET_NOCASH | PET_NOAGGRO);
	});
}

void sp_cast_without_target(P_char ch, int spell, int level)
{
	char nothing[MAX_INPUT_LENGTH] = "";
	if (sp_takes_no_target(spell))
		sp_guard([&] { skills[spell].spell_pointer(level, ch, nothing, SPELL_TYPE_SPELL, nullptr, nullptr); });
}

/* The MUD saves this flag with an affect, and leaves its meaning to each spell. */
void sp_mark_affects(P_char ch, int spell)
{
	for (struct affected_type *af = ch->affected; af; af = af->next)
		if (af->type == spell)
			af->flags |= AFFTYPE_CUSTOM2;
}

void sp_remove_marked_affects(P_char ch, int spell)
{
	sp_guard([&] {
		/* Removing one may remove others, so the search starts again each time. */
		for (struct affected_type *af = ch->affected; af;)
			if (af->type == spell && IS_SET(af->flags, AFFTYPE_CUSTOM2)) {
				affect_remove(ch, af);
				af = ch->affected;
			} else
				af = af->next;
	});
}
