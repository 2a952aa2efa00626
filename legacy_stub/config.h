/* Sizes and rates. */
#ifndef STUB_CONFIG_H
#define STUB_CONFIG_H

#define MAX_INPUT_LENGTH 1024
#define MAX_STRING_LENGTH 65536
#define MAX_CMD 844
#define MAX_CMD_LIST 1000
#define MAX_OBJ_AFFECT 4
#define SAV_MAXSIZE 240000

/* Times, in pulses. */
#define WAIT_SEC 4
#define WAIT_ROUND 12
#define PULSE_VIOLENCE 16
#define PULSE_MOBILE 30
#define PULSE_MOB_HUNT 6
#define PULSES_IN_TICK 300
#define SECS_PER_MUD_HOUR 75

/* Levels. */
#define MAXLVLMORTAL 56
#define MINLVLIMMORTAL 57
#define AVATAR 57
#define IMMORTAL 58
#define LESSER_G 59
#define GREATER_G 60
#define FORGER 61
#define OVERLORD 62
#define MAXLVL 62

#endif
