/* The audiences of act. */
#ifndef STUB_COMM_H
#define STUB_COMM_H

#define TO_ROOM 0
#define TO_VICT 1
#define TO_NOTVICT 2
#define TO_CHAR 3
#define ACT_IGNORE_ZCOORD 8
#define ACT_SILENCEABLE 16
#define ACT_TERSE 32
#define ACT_NOTTERSE 64
#define ACT_NOEOL 128
#define ACT_PRIVATE 256

#endif
