/* Damage types, flags and results. */
#ifndef STUB_DAMAGE_H
#define STUB_DAMAGE_H

#include "structs.h"

#define SPLDAM_GENERIC 1
#define SPLDAM_FIRE 2
#define SPLDAM_COLD 3
#define SPLDAM_LIGHTNING 4
#define SPLDAM_GAS 5
#define SPLDAM_ACID 6
#define SPLDAM_NEGATIVE 7
#define SPLDAM_HOLY 8
#define SPLDAM_PSI 9
#define SPLDAM_SPIRIT 10
#define SPLDAM_SOUND 11
#define SPLDAM_EARTH 12

#define SPLDAM_NOSHRUG BIT_10
#define SPLDAM_BREATH BIT_11
#define SPLDAM_NODEFLECT BIT_16
#define SPLDAM_NOVAMP BIT_17
#define SPLDAM_SPELL BIT_18
#define RAWDAM_TRANCEVAMP BIT_20
#define RAWDAM_BTXVAMP BIT_21
#define RAWDAM_HOLYSAC BIT_22
#define RAWDAM_SANCTUARY BIT_23
#define RAWDAM_IMPRISON BIT_24
#define RAWDAM_VINES BIT_25
#define RAWDAM_NOKILL BIT_26
#define RAWDAM_NOEXP BIT_27
#define RAWDAM_SHRTVMP BIT_28
#define RAWDAM_DEFAULT 167247872

#define DAM_BOTHDEAD (-2)
#define DAM_CHARDEAD (-1)
#define DAM_NONEDEAD 0
#define DAM_VICTDEAD 1

/* Indices of attack_hit_text. */
#define MSG_HIT 0
#define MSG_SLASH 3

struct damage_messages {
	char *attacker;
	char *victim;
	char *room;
	char *death_attacker;
	char *death_victim;
	char *death_room;
	int type;
	P_obj obj;
};

#endif
