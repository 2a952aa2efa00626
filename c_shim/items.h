/* Making, moving and removing objects, and the host's table of artifacts. */
#pragma once

extern "C" {
P_obj sp_read_object(int rnum);
void sp_obj_to_room(P_obj obj, int room);
void sp_obj_to_char(P_obj obj, P_char ch);
void sp_obj_to_obj(P_obj obj, P_obj container);
void sp_equip(P_obj obj, P_char ch, int slot);
int sp_free_slot(P_obj obj, P_char ch);
void sp_detach_obj(P_obj obj);
void sp_set_timer(P_obj obj, int pulses);
bool sp_is_nowhere(P_obj obj);
bool sp_is_soulbound(P_obj obj);
/* Whether the host keeps a pointer to it, or has changed an exit for it. */
bool sp_is_fixture(P_obj obj);

bool sp_is_artifact(P_obj obj);
/* False if a player has it, who may be out of the game. */
bool sp_artifact_is_free(int vnum);
void sp_artifact_moved(P_obj obj);
void sp_artifact_gone(P_obj obj);
}
