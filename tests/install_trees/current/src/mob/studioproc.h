#include "host.h"
void studioproc_boot();
void studioproc_speech(P_char, const char *);
void studioproc_give(P_char, P_obj, P_char);
void studioproc_kill(P_char, P_char);
void studioproc_library();
