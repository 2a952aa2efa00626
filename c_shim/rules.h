/* The game's own rules, which triggers follow: who can act, speak, and see or name whom. */
#pragma once

SP_INT(ITEM_MONEY);

extern "C" {
bool sp_is_able(P_char ch);
bool sp_is_immobile(P_char ch);
bool sp_can_speak(P_char ch);
bool sp_can_emote(P_char ch);
/* Hidden, invisible or disguised. */
bool sp_is_concealed(P_char ch);
/* The side of a player, in any shape; -1 for a mob. */
int sp_player_side(P_char ch);
bool sp_racewar(P_char viewer, P_char ch);
/* A name lasts until the next call of the host. */
const char *sp_seen_name(P_char ch, P_char viewer);
const char *sp_seen_obj_name(P_obj obj, P_char viewer);
const char *sp_race_name(P_char ch);
/* Fills `out` with up to `most` of the characters who are being played, and says how many there are. */
int sp_played(P_char *out, int most);
bool sp_tell_finds_player(P_char ch, const char *name);
/* The speaker's words or emote, for one listener. Each `$` in `text` is doubled. */
void sp_speak_to(P_char ch, P_char listener, char *text, bool emote);
/* Pulses until the object's timer runs out, or -1. */
int sp_timer_left(P_obj obj);
void sp_decay(P_obj obj);
}
