/* Flags and enumerations, with the host's values. */
#ifndef STUB_DEFINES_H
#define STUB_DEFINES_H

#include "races.h"

#define TRUE 1
#define FALSE 0
#define NOWHERE (-1)

#define BIT_1 0x1U
#define BIT_2 0x2U
#define BIT_3 0x4U
#define BIT_4 0x8U
#define BIT_5 0x10U
#define BIT_6 0x20U
#define BIT_7 0x40U
#define BIT_8 0x80U
#define BIT_9 0x100U
#define BIT_10 0x200U
#define BIT_11 0x400U
#define BIT_12 0x800U
#define BIT_13 0x1000U
#define BIT_14 0x2000U
#define BIT_15 0x4000U
#define BIT_16 0x8000U
#define BIT_17 0x10000U
#define BIT_18 0x20000U
#define BIT_19 0x40000U
#define BIT_20 0x80000U
#define BIT_21 0x100000U
#define BIT_22 0x200000U
#define BIT_23 0x400000U
#define BIT_24 0x800000U
#define BIT_25 0x1000000U
#define BIT_26 0x2000000U
#define BIT_27 0x4000000U
#define BIT_28 0x8000000U
#define BIT_29 0x10000000U
#define BIT_30 0x20000000U
#define BIT_31 0x40000000U
#define BIT_32 0x80000000U

/* Directions. */
#define DIR_NORTH 0
#define DIR_EAST 1
#define DIR_SOUTH 2
#define DIR_WEST 3
#define DIR_UP 4
#define DIR_DOWN 5
#define DIR_NORTHWEST 6
#define DIR_SOUTHWEST 7
#define DIR_NORTHEAST 8
#define DIR_SOUTHEAST 9
#define NUM_EXITS 10

/* exit_info, room_flags and the flags of a move. */
#define EX_ISDOOR BIT_1
#define EX_CLOSED BIT_2
#define EX_LOCKED BIT_3
#define EX_PICKABLE BIT_6
#define EX_SECRET BIT_7
#define EX_BLOCKED BIT_8
#define EX_PICKPROOF BIT_9
#define ROOM_DARK BIT_1
#define ROOM_LOCKER BIT_2
#define ROOM_NO_MOB BIT_3
#define ROOM_INDOORS BIT_4
#define ROOM_SILENT BIT_5
#define ROOM_UNDERWATER BIT_6
#define ROOM_NO_RECALL BIT_7
#define ROOM_NO_MAGIC BIT_8
#define ROOM_TUNNEL BIT_9
#define ROOM_PRIVATE BIT_10
#define ROOM_ARENA BIT_11
#define ROOM_SAFE BIT_12
#define ROOM_NO_PRECIP BIT_13
#define ROOM_SINGLE_FILE BIT_14
#define ROOM_JAIL BIT_15
#define ROOM_NO_TELEPORT BIT_16
#define ROOM_UNUSED BIT_17
#define ROOM_HEAL BIT_18
#define ROOM_NO_HEAL BIT_19
#define ROOM_INN BIT_20
#define ROOM_DOCKABLE BIT_21
#define ROOM_MAGIC_DARK BIT_22
#define ROOM_MAGIC_LIGHT BIT_23
#define ROOM_NO_SUMMON BIT_24
#define ROOM_GUILD BIT_25
#define ROOM_TWILIGHT BIT_26
#define ROOM_NO_PSI BIT_27
#define ROOM_NO_GATE BIT_28
#define ROOM_NO_TRACK BIT_29
#define ROOM_ATRIUM BIT_30
#define ROOM_BLOCKS_SIGHT BIT_31
#define MVFLG_DRAG_FOLLOWERS BIT_1
#define MVFLG_NOMSG BIT_2
#define MVFLG_FLEE BIT_3

/* sector_type, and a zone's flags. */
#define SECT_INSIDE 0
#define SECT_CITY 1
#define SECT_FIELD 2
#define SECT_FOREST 3
#define SECT_HILLS 4
#define SECT_MOUNTAIN 5
#define SECT_WATER_SWIM 6
#define SECT_WATER_NOSWIM 7
#define SECT_NO_GROUND 8
#define SECT_UNDERWATER 9
#define SECT_UNDERWATER_GR 10
#define SECT_FIREPLANE 11
#define SECT_OCEAN 12
#define SECT_UNDRWLD_WILD 13
#define SECT_UNDRWLD_CITY 14
#define SECT_UNDRWLD_INSIDE 15
#define SECT_UNDRWLD_WATER 16
#define SECT_UNDRWLD_NOSWIM 17
#define SECT_UNDRWLD_NOGROUND 18
#define SECT_AIR_PLANE 19
#define SECT_WATER_PLANE 20
#define SECT_EARTH_PLANE 21
#define SECT_ETHEREAL 22
#define SECT_ASTRAL 23
#define SECT_DESERT 24
#define SECT_ARCTIC 25
#define SECT_SWAMP 26
#define SECT_UNDRWLD_MOUNTAIN 27
#define SECT_UNDRWLD_SLIME 28
#define SECT_UNDRWLD_LOWCEIL 29
#define SECT_UNDRWLD_LIQMITH 30
#define SECT_UNDRWLD_MUSHROOM 31
#define SECT_CASTLE_WALL 32
#define SECT_CASTLE_GATE 33
#define SECT_CASTLE 34
#define SECT_NEG_PLANE 35
#define SECT_PLANE_OF_AVERNUS 36
#define SECT_ROAD 37
#define SECT_SNOWY_FOREST 38
#define SECT_LAVA 39
#define NUM_SECT_TYPES 40
#define ZONE_SILENT BIT_1
#define ZONE_SAFE BIT_2

/* Object types. */
#define ITEM_LIGHT 1
#define ITEM_SCROLL 2
#define ITEM_WAND 3
#define ITEM_STAFF 4
#define ITEM_WEAPON 5
#define ITEM_MISSILE 7
#define ITEM_TREASURE 8
#define ITEM_ARMOR 9
#define ITEM_POTION 10
#define ITEM_WORN 11
#define ITEM_OTHER 12
#define ITEM_TRASH 13
#define ITEM_CONTAINER 15
#define ITEM_DRINKCON 17
#define ITEM_KEY 18
#define ITEM_FOOD 19
#define ITEM_MONEY 20
#define ITEM_CORPSE 24
#define ITEM_SHIP 28
#define ITEM_TELEPORT 25
#define ITEM_SWITCH 29
#define ITEM_QUIVER 30
#define ITEM_STORAGE 35
#define ITEM_LAST 41

/* wear_flags, extra_flags and a corpse's value[1]. */
#define ITEM_TAKE BIT_1
#define ITEM_WEAR_FINGER BIT_2
#define ITEM_WEAR_NECK BIT_3
#define ITEM_WEAR_BODY BIT_4
#define ITEM_WEAR_HEAD BIT_5
#define ITEM_WEAR_LEGS BIT_6
#define ITEM_WEAR_FEET BIT_7
#define ITEM_WEAR_HANDS BIT_8
#define ITEM_WEAR_ARMS BIT_9
#define ITEM_WEAR_SHIELD BIT_10
#define ITEM_WEAR_ABOUT BIT_11
#define ITEM_WEAR_WAIST BIT_12
#define ITEM_WEAR_WRIST BIT_13
#define ITEM_WIELD BIT_14
#define ITEM_HOLD BIT_15
#define ITEM_WEAR_QUIVER BIT_21
#define ITEM_GLOW BIT_1
#define ITEM_NOSHOW BIT_2
#define ITEM_BURIED BIT_3
#define ITEM_NOSELL BIT_4
#define ITEM_CAN_THROW2 BIT_5
#define ITEM_INVISIBLE BIT_6
#define ITEM_NOREPAIR BIT_7
#define ITEM_NODROP BIT_8
#define ITEM_RETURNING BIT_9
#define ITEM_PROCLIB BIT_12
#define ITEM_SECRET BIT_13
#define ITEM_FLOAT BIT_14
#define ITEM_NOLOCATE BIT_16
#define ITEM_NOIDENTIFY BIT_17
#define ITEM_LIT BIT_19
#define ITEM_TRANSIENT BIT_20
#define ITEM_TWOHANDS BIT_23
#define ITEM_NORENT BIT_24
#define ITEM_CAN_THROW1 BIT_25
#define ITEM_HUM BIT_26
#define ITEM_LEVITATES BIT_27
#define ITEM_ARTIFACT BIT_29
#define ITEM2_MAGIC BIT_7
#define ITEM2_CRUMBLELOOT BIT_12
#define ITEM2_SOULBIND BIT_14

/* In a container's value[1]. */
#define CONT_CLOSEABLE BIT_1
#define CONT_CLOSED BIT_3
#define CONT_LOCKED BIT_4
#define PC_CORPSE BIT_1
#define NPC_CORPSE BIT_2

/* loc_p and str_mask. */
#define LOC_NOWHERE BIT_1
#define LOC_ROOM BIT_2
#define LOC_CARRIED BIT_3
#define LOC_WORN BIT_4
#define LOC_INSIDE BIT_5
#define STRUNG_KEYS BIT_1
#define STRUNG_DESC1 BIT_2
#define STRUNG_DESC2 BIT_3
#define STRUNG_DESC3 BIT_4
#define STRUNG_EDESC BIT_5
#define NUMB_OBJ_VALS 8

/* Equipment slots. */
#define WEAR_LIGHT 0
#define WEAR_FINGER_R 1
#define WEAR_FINGER_L 2
#define WEAR_NECK_1 3
#define WEAR_NECK_2 4
#define WEAR_BODY 5
#define WEAR_HEAD 6
#define WEAR_LEGS 7
#define WEAR_FEET 8
#define WEAR_HANDS 9
#define WEAR_ARMS 10
#define WEAR_SHIELD 11
#define WEAR_ABOUT 12
#define WEAR_WAIST 13
#define WEAR_WRIST_R 14
#define WEAR_WRIST_L 15
#define WIELD 16
#define PRIMARY_WEAPON 16
#define SECONDARY_WEAPON 17
#define HOLD 18
#define WEAR_QUIVER 23
#define THIRD_WEAPON 25
#define FOURTH_WEAPON 26
#define CUR_MAX_WEAR 42
#define MAX_WEAR CUR_MAX_WEAR + 1 /* unparenthesised, as in the host */

/* specials.act and act2. */
#define ACT_SPEC BIT_1
#define ACT_SENTINEL BIT_2
#define ACT_ISNPC BIT_4
#define ACT_MEMORY BIT_12
#define ACT_TEACHER BIT_16
#define ACT_BREAK_CHARM BIT_26

#define PET_NOCASH BIT_1
#define PET_NOAGGRO BIT_3
#define ACT_SPEC_DIE BIT_24
#define ACT_ELITE BIT_25
#define ACT_MOUNT BIT_28
#define ACT_HUNTER BIT_31
#define ACT_SPEC_TEACHER BIT_32
#define PLR_MORTAL BIT_30
#define PLR_MORPH BIT_31
#define PLR2_WAIT BIT_29

/* specials.position is a posture plus a status. */
#define POS_PRONE 0
#define POS_SITTING 1
#define POS_KNEELING 2
#define POS_STANDING 3
#define STAT_DEAD BIT_3
#define STAT_DYING BIT_4
#define STAT_INCAP BIT_5
#define STAT_SLEEPING BIT_6
#define STAT_RESTING BIT_7
#define STAT_NORMAL BIT_8
#define STAT_MASK 252

/* affected_by to affected_by5. */
#define AFF_BLIND BIT_1
#define AFF_INVISIBLE BIT_2
#define AFF_DETECT_INVISIBLE BIT_4
#define AFF_HASTE BIT_5
#define AFF_KNOCKED_OUT BIT_13
#define AFF_BOUND BIT_15
#define AFF_SLEEP BIT_18
#define AFF_SNEAK BIT_20
#define AFF_HIDE BIT_21
#define AFF_FEAR BIT_22
#define AFF_CHARM BIT_23
#define AFF_INFRAVISION BIT_26
#define AFF_LEVITATE BIT_27
#define AFF_FLY BIT_28
#define AFF2_ULTRAVISION BIT_2
#define AFF2_MINOR_PARALYSIS BIT_9
#define AFF2_MAJOR_PARALYSIS BIT_10
#define AFF2_SLOW BIT_11
#define AFF2_POISONED BIT_15
#define AFF2_SILENCED BIT_17
#define AFF2_MINOR_INVIS BIT_18
#define AFF2_STUNNED BIT_20
#define AFF2_CASTING BIT_30
#define AFF3_ENLARGE BIT_16
#define AFF3_REDUCE BIT_17
#define AFF4_DEAF BIT_15
#define AFF5_FOLLOWING BIT_29

/* An affect's flags and location. */
#define AFFTYPE_SHORT BIT_1
#define AFFTYPE_NOSHOW BIT_2
#define AFFTYPE_NODISPEL BIT_3
#define AFFTYPE_NOMSG BIT_4
#define AFFTYPE_CUSTOM1 BIT_5
#define AFFTYPE_CUSTOM2 BIT_6
#define AFFTYPE_NOSAVE BIT_8
#define AFFTYPE_NOAPPLY BIT_9
#define AFFTYPE_STORE 262
#define AFFTYPE_PERM BIT_10
#define AFFTYPE_OFFLINE BIT_11
#define APPLY_NONE 0
#define APPLY_STR 1
#define APPLY_DEX 2
#define APPLY_INT 3
#define APPLY_WIS 4
#define APPLY_CON 5
#define APPLY_MANA 12
#define APPLY_HIT 13
#define APPLY_MOVE 14
#define APPLY_AC 17
#define APPLY_HITROLL 18
#define APPLY_DAMROLL 19
#define APPLY_SAVING_PARA 20
#define APPLY_SAVING_SPELL 24
#define APPLY_AGI 26
#define APPLY_POW 27
#define APPLY_CHA 28
#define APPLY_KARMA 29
#define APPLY_LUCK 30
#define APPLY_CURSE 51
#define APPLY_SPELL_PULSE 57
#define APPLY_COMBAT_PULSE 58
#define APPLY_LAST 58

/* Characters. */
#define SEX_NEUTRAL 0
#define SEX_MALE 1
#define SEX_FEMALE 2
#define CLASS_NONE 0
#define CLASS_WARRIOR BIT_1
#define CLASS_ROGUE BIT_13
#define CLASS_COUNT 30
#define LNK_RIDING 1
#define LNK_PET 8
#define EXP_DAMAGE 1
#define EXP_KILL 3
#define EXP_QUEST 5
#define EXP_BOON 10
#define CON_PLAYING 0

/* Hunting. */
#define HUNT_HUNTER 1
#define HUNT_JUSTICE_INVADER 4
#define HUNT_ROOM 129

/* Where generic_find looks. */
#define FIND_CHAR_ROOM BIT_1
#define FIND_OBJ_INV BIT_3
#define FIND_OBJ_ROOM BIT_4
#define FIND_OBJ_EQUIP BIT_6
#define FIND_NO_TRACKS BIT_9

typedef struct _flagDef {
	const char *flagShort;
	const char *flagLong;
	char editable;
	int defVal;
} flagDef;

struct race_names {
	const char *normal;
	const char *no_spaces;
	const char *ansi;
	const char *code;
};

struct class_names {
	const char *normal;
	const char *ansi;
	const char *code;
	const char letter;
};

#endif
