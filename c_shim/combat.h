/* The host's rules of fighting, and the blows and spells that follow them. */
#pragma once

extern "C" {
bool sp_is_peaceful(int room);
bool sp_should_area_hit(P_char ch, P_char vict);
bool sp_sends_away(int spell);
bool sp_is_for_the_worse(int apply, int by);
/* Of the first, second and fourth words of an affect's flags. */
bool sp_any_ailment(unsigned long aff, unsigned long aff2, unsigned long aff4);
bool sp_harms_area(int spell, bool aimed);
/* Between these two, should_area_hit passes them by. */
void sp_shelter(P_char ch);
void sp_unshelter(P_char ch);
/* Makes one who stands kneel, or the reverse, without a word. False if they were not in that posture. */
bool sp_brace(P_char ch, bool down);
bool sp_saves_with(P_char ch, int ordinal, int modifier);
void sp_hit(P_char ch, P_char vict, P_obj weapon);
void sp_stun(P_char ch, int pulses);
bool sp_knock_down_to(P_char ch, int ordinal);
void sp_disengage(P_char ch);
void sp_charm(P_char mob, P_char master, int ticks);
void sp_cast_without_target(P_char ch, int spell, int level);
void sp_mark_affects(P_char ch, int spell);
void sp_remove_marked_affects(P_char ch, int spell);
}
