/* Hand-written procs. As in the host, no header declares teacher or proclib_obj_proc. */
#ifndef STUB_SPECS_PROTOTYPES_H
#define STUB_SPECS_PROTOTYPES_H

#include "structs.h"

int thief(P_char ch, P_char pl, int cmd, char *arg);
int item_switch(P_obj obj, P_char ch, int cmd, char *arg);

#endif
