/* What conditions and values ask about characters, objects and rooms. */
#pragma once

SP_INT(CMD_OPEN);
static const int SP_SAVES = 5;

/* An ordinal is a place in the language's list of those words. */
extern "C" {
const char *sp_name_of_race(int race);
int sp_side(P_char ch);
int sp_size(P_char ch);
bool sp_is_of_family(P_char ch, int ordinal);
bool sp_has_mob_flag(P_char ch, unsigned bit);
void sp_set_mob_flag(P_char ch, unsigned bit, bool on);
void sp_hide(P_char ch);
void sp_frighten(P_char ch);
void sp_show_room(P_char ch, int room);
bool sp_is_hunting(P_char ch);
P_obj sp_find_named_obj(P_char ch, char *name);
bool sp_has_obj_flag(P_obj obj, int ordinal);
void sp_set_obj_flag(P_obj obj, int ordinal, bool on);
void sp_set_room_flag(int room, int bit, bool on);
void sp_set_sector(int room, int sector);
bool sp_alter_obj(P_obj obj, int ordinal, int number);
bool sp_alter_mob(P_char mob, int ordinal, int number);
int sp_base_stat(P_char ch, int ordinal);
void sp_adjust_stat(P_char ch, int ordinal, int amount);
/* `old` holds SP_SAVES numbers. */
void sp_worsen_saves(P_char ch, int by, int *old);
void sp_restore_saves(P_char ch, const int *old);
void sp_die(P_char mob);
int sp_weather(int room, int ordinal);
int sp_first_step(P_char ch, int room, int *length);
int sp_verb_of_dir(int dir);
bool sp_takes_no_target(int spell);
}
