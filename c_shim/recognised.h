/* Hand-written procs that the host looks for in a slot. */
#pragma once

extern "C" {
/* The name of the proc at that address, if it is in recognised.def. */
const char *sp_recognised_name(size_t address);
/* The proc that the host gives this mob after boot if it finds the slot empty. */
mob_proc_type sp_smith_proc(int vnum);
}
