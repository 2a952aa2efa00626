/* What mobs do of their own accord, which here is very little. */
#include "stub.h"

namespace
{
const int INSTANT_CAST = 60, CAST_LAG = 2 * WAIT_SEC;
const size_t LONGEST_SEARCH = 32768;

/* The first step of a shortest way through open exits, or -1. */
int first_step(int from, int to)
{
	vector<signed char> step(top_of_world + 1, -1);
	vector<int> rooms = { from };
	for (size_t i = 0; i < rooms.size() && i < LONGEST_SEARCH && step[to] < 0; i++) {
		for (int dir = 0; dir < NUM_EXITS; dir++) {
			const room_direction_data *way = world[rooms[i]].dir_option[dir];
			if (!way || way->to_room == NOWHERE || way->to_room == from || way->exit_info & EX_CLOSED ||
			    step[way->to_room] >= 0)
				continue;
			step[way->to_room] = i ? step[rooms[i]] : dir;
			rooms.push_back(way->to_room);
		}
	}
	return step[to];
}
}

void MobCombat(P_char ch)
{
	if (IS_ACT(ch, ACT_SPEC) && IS_AWAKE(ch) && CAN_ACT(ch) && !IS_CASTING(ch))
		call_mob(ch, NULL, CMD_MOB_COMBAT, NULL);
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
	if (!(object ? sound(object, "MobCastSpell") : sound(victim, "MobCastSpell")))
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
		const int dir = first_step(ch->in_room, quarry->in_room);
		if (dir < 0)
			return;
		do_simple_move(ch, dir, 0);
	}
	if (!present(ch) || !present(quarry))
		return;
	if (ch->in_room != quarry->in_room)
		schedule(event_mob_hunt, PULSE_MOB_HUNT, ch, NULL, &hunt, sizeof hunt);
	else if (!CHAR_IN_SAFE_ROOM(ch))
		MobStartFight(ch, quarry);
}
