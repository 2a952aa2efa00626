/* What mobs do of their own accord, which here is very little. */
#include "stub.h"

namespace
{
const int INSTANT_CAST = 60, CAST_LAG = 2 * WAIT_SEC;
}

void MobCombat(P_char ch)
{
	if (IS_ACT(ch, ACT_SPEC) && IS_AWAKE(ch) && CAN_ACT(ch) && !IS_CASTING(ch))
		call_mob(ch, NULL, CMD_MOB_COMBAT, NULL);
}

/* A mob's own turn, in which it wanders. A blind one flees instead, and the host then goes on with its spells
 * without looking whether it got away alive. */
void event_mob_mundane(P_char ch, P_char, P_obj, void *data)
{
	const int dir = *static_cast<int *>(data);
	if (!IS_BLIND(ch)) {
		do_simple_move(ch, dir, 0);
		return;
	}
	do_simple_move(ch, dir, MVFLG_FLEE);
	if (body(ch)->life != LIVE)
		used_after("event_mob_mundane", "a mob");
}

void stub::take_turn(P_char mob, int dir)
{
	nevent_data turn = {};
	turn.func = event_mob_mundane;
	turn.ch = mob;
	current_nevent = &turn;
	event_mob_mundane(mob, NULL, NULL, &dir);
	current_nevent = NULL;
}

void MobStartFight(P_char ch, P_char vict)
{
	HostCall call;
	if (sound(ch, "MobStartFight") && sound(vict, "MobStartFight") && ch->in_room == vict->in_room &&
	    !IS_FIGHTING(ch))
		set_fighting(ch, vict);
}

/* `lvl` only says whether the cast is instant. The spell has the mob's own level. */
bool MobCastSpell(P_char ch, P_char victim, P_obj object, int spl, int lvl)
{
	HostCall call;
	if (!sound(ch, "MobCastSpell") || !sound_room(ch->in_room, "MobCastSpell"))
		return FALSE;
	if (!(IS_SPELL(spl)) || !skills[spl].spell_pointer) {
		fault("MobCastSpell was given %d, which is no spell", spl);
		return FALSE;
	}
	const bool aimed = victim || !(skills[spl].targets & (TAR_AREA | TAR_IGNORE));
	if (!(object ? sound(object, "MobCastSpell") : !aimed || sound(victim, "MobCastSpell")))
		return FALSE;
	if (IS_CASTING(ch))
		return TRUE;
	CharWait(ch, CAST_LAG);
	if (lvl >= INSTANT_CAST) {
		event_spellcast(ch, victim, object, &spl);
	} else {
		SET_BIT(ch->specials.affected_by2, AFF2_CASTING);
		add_event(event_spellcast, CAST_LAG, ch, victim, object, 0, &spl, sizeof spl);
	}
	return TRUE;
}

#ifdef STUB_CURRENT
void schedule_mob_hunt(P_char ch, hunt_data data)
{
	add_event(event_mob_hunt, PULSE_MOB_HUNT, ch, NULL, NULL, 0, &data, sizeof data);
}
#endif

/* The flat host knows the quarry only by address. */
void event_mob_hunt(P_char ch, P_char, P_obj, void *data)
{
	Inside inside;
	const hunt_data hunt = *static_cast<hunt_data *>(data);
#ifdef STUB_CURRENT
	P_char quarry = find_character_by_runtime_id(hunt.target_runtime_id);
#else
	P_char quarry = hunt.targ.victim;
#endif
	if (!present(ch) || !char_in_list(quarry) || !present(quarry) || quarry == ch)
		return;
	if (!IS_FIGHTING(ch) && CAN_ACT(ch) && ch->in_room != quarry->in_room) {
		int steps;
		const int dir = find_first_step(ch->in_room, quarry->in_room, hunt.huntFlags, FALSE, 0, &steps);
		if (dir < 0)
			return;
		if (EXIT(ch, dir)->exit_info & EX_CLOSED)
			do_open(ch, &printed("%s", dirs[dir])[0], CMD_OPEN);
		else
			do_simple_move(ch, dir, 0);
	}
	if (!present(ch) || !present(quarry))
		return;
	if (ch->in_room != quarry->in_room)
		schedule(event_mob_hunt, PULSE_MOB_HUNT, ch, NULL, &hunt, sizeof hunt);
	else if (!CHAR_IN_SAFE_ROOM(ch))
		MobStartFight(ch, quarry);
}
