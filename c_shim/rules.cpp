#include "shim.h"

#ifdef SP_HAS_gmcp_comm_channel
#include "gmcp.h"
#endif

/* The flat tree has an older name for it. */
#ifndef AFF2_CONCEALMENT
#define AFF2_CONCEALMENT AFF2_MINOR_INVIS
#endif

extern P_desc descriptor_list;
extern const struct race_names race_names_table[];

bool sp_is_able(P_char ch) { return sp_ask([&]() -> bool { return IS_AWAKE(ch) && !(IS_IMMOBILE(ch)); }); }
bool sp_is_immobile(P_char ch) { return sp_ask([&]() -> bool { return IS_IMMOBILE(ch); }); }
bool sp_racewar(P_char viewer, P_char ch) { return sp_ask([&] { return racewar(viewer, ch); }); }

int sp_player_side(P_char ch)
{
	P_char player = IS_NPC(ch) ? MORPH_ORIG(ch) : ch;
	return player ? GET_RACEWAR(player) : -1;
}

bool sp_is_concealed(P_char ch)
{
#ifdef IS_DISGUISE
	if (IS_DISGUISE(ch) || IS_AFFECTED(ch, AFF_WRAITHFORM) || IS_AFFECTED2(ch, AFF2_CONCEALMENT) ||
	    IS_AFFECTED3(ch, AFF3_ECTOPLASMIC_FORM))
		return true;
#endif
	return IS_AFFECTED(ch, AFF_INVISIBLE | AFF_HIDE) || sp_hidden(ch);
}

/* The tests that the host's say, ask and whisper share. Its own can_talk would print a refusal. */
bool sp_can_speak(P_char ch)
{
	return sp_ask([&]() -> bool {
#ifdef AFF_WRAITHFORM
		if (IS_AFFECTED(ch, AFF_WRAITHFORM))
			return false;
#endif
		if (IS_PC(ch) && !IS_TRUSTED(ch) && IS_ROOM(ch->in_room, ROOM_UNDERWATER))
			return false;
		return !IS_AFFECTED(ch, AFF_KNOCKED_OUT) && !is_silent(ch, false) && (CAN_SPEAK(ch));
	});
}

bool sp_can_emote(P_char ch)
{
	return sp_ask([&] { return !(IS_IMMOBILE(ch)) && !is_silent(ch, false); });
}

const char *sp_seen_name(P_char ch, P_char viewer)
{
	return sp_ask([&]() -> const char * { return PERS(ch, viewer, FALSE); });
}

const char *sp_seen_obj_name(P_obj obj, P_char viewer)
{
	return sp_ask([&]() -> const char * { return OBJS(obj, viewer); });
}

/* As PERS names somebody to the other side of the racewar. */
const char *sp_race_name(P_char ch)
{
	static char name[128];
	int race = GET_RACE(ch);
#ifdef IS_DISGUISE_PC
	if (IS_DISGUISE_NPC(ch))
		return ch->disguise.name;
	if (IS_DISGUISE_PC(ch))
		race = GET_DISGUISE_RACE(ch);
#endif
	const race_names &names = race_names_table[race];
	snprintf(name, sizeof name, "%s %s", ANA(*names.normal), names.ansi);
	return name;
}

int sp_played(P_char *out, int most)
{
	int count = 0;
	for (P_desc d = descriptor_list; d; d = d->next)
		if (d->character && !d->connected && count++ < most)
			out[count - 1] = d->character;
	return count;
}

bool sp_tell_finds_player(P_char ch, const char *name)
{
	return sp_ask([&] {
		for (P_desc d = descriptor_list; d; d = d->next) {
			P_char other = d->character;
			if (other && !d->connected && other->player.name && isname(other->player.name, name) &&
			    CAN_SEE(ch, other))
				return true;
		}
		return false;
	});
}

void sp_speak_to(P_char ch, P_char listener, char *text, bool emote)
{
	sp_guard([&] {
		const char *tongue = "", *heard = text;
#ifdef SP_HAS_language_CRYPT
		tongue = language_known(ch, listener);
		heard = language_CRYPT(ch, listener, text);
#endif
		char line[2 * MAX_INPUT_LENGTH];
		if (emote)
			snprintf(line, sizeof line, "$n %s", heard);
		else
			snprintf(line, sizeof line, "$n says %s'%s'", tongue, heard);
		act(line, FALSE, ch, nullptr, listener, TO_VICT | ACT_SILENCEABLE);
#ifdef SP_HAS_gmcp_comm_channel
		if (!emote)
			gmcp_comm_channel(listener, "say", PERS(ch, listener, FALSE), text);
#endif
	});
}

int sp_timer_left(P_obj obj)
{
	struct obj_affect *timer = sp_ask([&] { return get_obj_affect(obj, TAG_OBJ_DECAY); });
	return timer ? sp_ask([&] { return obj_affect_time(obj, timer); }) : -1;
}

void sp_decay(P_obj obj)
{
	sp_guard([&] {
		affect_from_obj(obj, TAG_OBJ_DECAY);
		Decay(obj);
	});
}
