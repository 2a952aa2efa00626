/* What the engine assumes of its host, as far as a compiler can check it. docs/assumptions.md
 * lists them all. The SP_HOST_ numbers come from the host's sources, through the build script. */
#include "shim.h"

#define ASSUME(fact, words) static_assert(fact, "studioproc assumes that " words "; see its page on assumptions")

ASSUME(WAIT_SEC == 4, "a second has four pulses");
#ifdef SP_HOST_FREED_PULSES
ASSUME(SP_HOST_FREED_PULSES >= 10 * WAIT_SEC, "free_char leaves a character readable for ten seconds");
#endif

#ifdef SP_HOST_KEEPS_POOLS
ASSUME(SP_HOST_KEEPS_POOLS, "freed characters and objects go to mm_release, which keeps their memory");
ASSUME(SP_HOST_CLEARS_PREV, "extract_obj clears the object's prev");
#endif

ASSUME(AVATAR == MAXLVLMORTAL + 1, "staff begin at AVATAR, the level after MAXLVLMORTAL");
ASSUME(MAX_CMD < MAX_CMD_LIST, "cmd_info has room for one more command");

#ifdef SP_HOST_SAV_MAXSIZE
ASSUME(SP_HOST_SAV_MAXSIZE >= 240000, "a saved player, corpse or locker may take 240,000 bytes (SAV_MAXSIZE)");
#endif
#ifdef SP_HOST_PLAYER_SNAPSHOT_MAX_ROWS
ASSUME(SP_HOST_PLAYER_SNAPSHOT_MAX_ROWS >= 8192, "a saved player may take 8,192 rows (PLAYER_SNAPSHOT_MAX_ROWS)");
#endif
#ifdef SP_HOST_PLAYER_SNAPSHOT_MAX_BYTES
ASSUME(SP_HOST_PLAYER_SNAPSHOT_MAX_BYTES >= 4 << 20, "a saved player may take 4 MiB (PLAYER_SNAPSHOT_MAX_BYTES)");
#endif
#ifdef SP_HOST_PLAYER_SNAPSHOT_MAX_STRING_BYTES
ASSUME(SP_HOST_PLAYER_SNAPSHOT_MAX_STRING_BYTES >= 512,
       "a saved description may take 512 bytes (PLAYER_SNAPSHOT_MAX_STRING_BYTES)");
#endif
#ifdef SP_HOST_PLAYER_LOAD_ITEM_DESCRIPTION_MAX
ASSUME(SP_HOST_PLAYER_LOAD_ITEM_DESCRIPTION_MAX >= 64,
       "a player loads with 64 extra descriptions on an item (PLAYER_LOAD_ITEM_DESCRIPTION_MAX)");
#endif

#ifdef SP_HOST_TAG_IS_TAKEN
ASSUME(!SP_HOST_TAG_IS_TAKEN, "spells.h gives the affect types 2198 and 2199 to nothing else");
#endif
ASSUME((MAX_AFFECT_TYPES) >= 2199, "skills[] has entries for the affect types 2198 and 2199");

ASSUME(NUM_EXITS == 10, "a room has ten exits");
ASSUME((MAX_WEAR) <= 64, "a character has at most 64 slots of equipment");
ASSUME((POS_PRONE | POS_SITTING | POS_KNEELING | POS_STANDING) == 3 && (STAT_MASK & 3) == 0,
       "the low two bits of a position are the posture");
