/* The shims of state.cpp. Included by shim.h. */
#ifndef STUDIOPROC_STATE_H
#define STUDIOPROC_STATE_H

SP_INT(CMD_PUT);

extern "C" {

/* Whether this is the current tree, which saves rows in a database, and only those that it was told have changed. */
extern const bool sp_saves_rows;

void sp_add_extra(P_obj obj, const char *keyword, const char *text);
void sp_free_extra(struct extra_descr_data *extra);
/* Replaces all of an object's affects of the two types by `count` blank ones. */
void sp_renew_obj_affects(P_obj obj, int first, int rest, int count);
/* Must follow the adding of any affect to an object, and any change of its bonuses. */
void sp_save_apart(P_obj obj);
/* Frees an object that was loaded only to be looked at. */
void sp_free_sample(P_obj obj);
/* 0 if it has none yet. It does not outlast the object. */
int sp_obj_serial(P_obj obj);
void sp_set_obj_serial(P_obj obj, int serial);
/* What the flat tree would save for a list of objects, which the caller knows to be no more than `most`. */
int sp_written_bytes(P_obj list, int most);
/* The player in whose save a pet is written, if any. */
P_char sp_saved_with(P_char ch);
/* The rows of a player's pets that are not in the game, and are saved and loaded with them all the same. */
int sp_held_pet_rows(P_char player);
bool sp_keeps_shop(P_char ch);
void sp_save_char(P_char ch);
/* A player's corpse, or a chest that is saved where it stands. */
void sp_save_obj(P_obj obj);
int sp_soulbound_vnum(P_obj obj);
bool sp_is_soulbound_to(P_obj obj, P_char player);
void sp_char_changed(P_char ch);
void sp_obj_changed(P_obj obj);
}

#endif
