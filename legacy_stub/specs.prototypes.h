/* Hand-written procs. As in the host, no header declares teacher or proclib_obj_proc. */
#ifndef STUB_SPECS_PROTOTYPES_H
#define STUB_SPECS_PROTOTYPES_H

#include "structs.h"

int thief(P_char ch, P_char pl, int cmd, char *arg);
int item_switch(P_obj obj, P_char ch, int cmd, char *arg);

/* recognised.c. As in the host, no header declares storage_locker. */
int ship_obj_proc(P_obj obj, P_char ch, int cmd, char *arg);
int epic_stone(P_obj obj, P_char ch, int cmd, char *arg);
int castlewall(P_obj obj, P_char ch, int cmd, char *arg);
int ballista(P_obj obj, P_char ch, int cmd, char *arg);
int battering_ram(P_obj obj, P_char ch, int cmd, char *arg);
int catapult(P_obj obj, P_char ch, int cmd, char *arg);
int barb(P_obj obj, P_char ch, int cmd, char *arg);
int flame_of_north(P_obj obj, P_char ch, int cmd, char *arg);
int zion_dispator(P_obj obj, P_char ch, int cmd, char *arg);
int zion_netheril(P_obj obj, P_char ch, int cmd, char *arg);
int smith(P_char mob, P_char ch, int cmd, char *arg);
int assoc_founder(P_char mob, P_char ch, int cmd, char *arg);
int world_quest(P_char mob, P_char ch, int cmd, char *arg);
int very_angry_npc(P_char mob, P_char ch, int cmd, char *arg);

#endif
