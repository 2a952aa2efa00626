/* The host's structures, cut down to the fields that a trigger engine meets.
 * Fields of the current shape come last, so both shapes share their offsets. */
#ifndef STUB_STRUCTS_H
#define STUB_STRUCTS_H

#include <ctime>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config.h"
#include "defines.h"

/* Only the stub defines this. The wall clock is simulated. */
#define STUB_HOST 1
extern "C" time_t stub_time(time_t *out);
#define time(out) stub_time(out)

#define LOG_STATUS "logs/log/status"
#define LOG_DEBUG "logs/log/debug"
#define LOG_EXIT "logs/log/exit"

#define MEM_TAG_BUFFER "MBUF"
#define MEM_TAG_DIRDATA "MDIR"
#define MEM_TAG_EXDESCD "MEXD"
#define MEM_TAG_STRING "MSTR"

typedef signed char byte;
typedef unsigned char ubyte;
typedef signed short int sh_int;
typedef unsigned short int ush_int;
typedef unsigned int uint;
typedef unsigned long int ulong;

typedef struct char_data *P_char;
typedef struct descriptor_data *P_desc;
typedef struct index_data *P_index;
typedef struct nevent_data *P_nevent;
typedef struct obj_data *P_obj;
typedef struct room_data *P_room;

typedef void (*event_func_type)(P_char, P_char, P_obj, void *);
typedef int (*mob_proc_type)(P_char, P_char, int, char *);
typedef int (*obj_proc_type)(P_obj, P_char, int, char *);
typedef int (*room_proc_type)(int, P_char, int, char *);
typedef int (*qst_func_type)(P_char, P_char, int, char *);
typedef void (*spell_func)(int, P_char, char *, int, P_char, P_obj);

struct extra_descr_data {
	char *keyword;
	char *description;
	struct extra_descr_data *next;
};

struct obj_affect {
	sh_int type;
	sh_int data;
	ulong extra2;
	struct obj_affect *next;
};

struct obj_affected_type {
	byte location;
	byte modifier;
};

struct obj_data {
	int R_num;
	byte type;
	byte str_mask;
	char *name;
	char *description;
	char *short_description;
	char *action_description;
	struct extra_descr_data *ex_description;
	int value[NUMB_OBJ_VALS];
	unsigned int wear_flags;
	unsigned int extra_flags;
	unsigned int extra2_flags;
	int weight;
	int cost;
	long g_key;
	time_t timer[6];
	unsigned long bitvector, bitvector2, bitvector3, bitvector4, bitvector5; /* only read: its wearer gains nothing */
	struct obj_affected_type affected[MAX_OBJ_AFFECT];
	sh_int trap_eff, trap_charge; /* only saved: no trap springs */
	struct obj_affect *affects;
	byte loc_p;
	union {
		P_char carrying;
		P_char wearing;
		P_obj inside;
		int room;
	} loc;
	P_nevent nevents;
	P_obj contains;
	P_obj next_content;
	P_obj prev, next;
#ifdef STUB_CURRENT
	unsigned long obj_uid;
#endif
};

struct room_direction_data {
	int to_room;
	int key;
	char *general_description;
	char *keyword;
	sh_int exit_info;
};

struct room_data {
	int number;
	ush_int zone;
	byte sector_type;
	char *name;
	char *description;
	struct extra_descr_data *ex_description;
	struct room_direction_data *dir_option[NUM_EXITS];
	ulong room_flags;
	byte light;
	room_proc_type funct;
	P_obj contents;
	P_char people;
};

struct weather_data {
	signed char temp, humidity, precip_rate;
	int windspeed;
};

struct sector_data {
	struct weather_data conditions;
};

struct zone_data {
	int number;
	char *name;
	char *filename;
	int top;
	int real_top, real_bottom;
	int flags;
};

struct index_data {
	int virtual_number;
	int number; /* live instances */
	int limit;
	char *keys;
	char *desc1;
	char *desc2;
	char *desc3;
	union {
		mob_proc_type mob;
		obj_proc_type obj;
	} func;
	qst_func_type qst_func;
};

struct affected_type {
	sh_int type;
	byte wear_off_message_index;
	int duration;
	uint flags;
	int modifier;
	ubyte location;
	ubyte loc2;
	void *context;
	unsigned short level;
	unsigned long bitvector;
	unsigned long bitvector2;
	unsigned long bitvector3;
	unsigned long bitvector4;
	unsigned long bitvector5;
	struct affected_type *next;
};

struct char_player_data {
	char *name;
	char *short_descr;
	char *long_descr;
	char *description;
	ubyte sex;
	unsigned int m_class;
	ubyte race;
	ubyte racewar;
	ubyte level;
	byte size;
	unsigned int secondary_class;
	int hometown;   /* these three are vnums */
	int birthplace;
	int orig_birthplace;
};

struct stat_data {
	sh_int Str, Dex, Agi, Con, Pow, Int, Wis, Cha, Kar, Luk;
};

struct char_point_data {
	int base_hit;
	int hit;
	sh_int mana;
	sh_int vitality;
	int max_hit;
	sh_int max_mana;
	sh_int max_vitality;
	sh_int curr_armor;
	int cash[4];
	int curr_exp;
	byte damnodice; /* with none, each blow does what the scenario says */
	byte damsizedice;
	int base_hitroll;
	int base_damroll;
	int hitroll;
	int damroll;
};

struct char_special_data {
	unsigned long affected_by;
	unsigned long affected_by2;
	unsigned long affected_by3;
	unsigned long affected_by4;
	unsigned long affected_by5;
	byte z_cord;
	ubyte position;
	unsigned int act;
	unsigned int act2;
	int was_in_room; /* a vnum */
	sh_int alignment;
	byte apply_saving_throw[5];
	P_char fighting;
	P_char next_fighting;
};

struct pc_only_data {
	int pid;
	byte wiz_invis;
	P_char switched = NULL; /* the mob whose shape they have taken */
#ifdef STUB_CURRENT
	struct player_held_pet_state *held_pets = NULL;
#endif
};

struct npc_only_data {
	int R_num;
	int idnum;
	ubyte default_pos;
	sh_int attack_type;
	int home;
	P_char orig_char = NULL; /* the player who has taken this shape */
};

struct follow_type {
	P_char follower;
	struct follow_type *next;
};

/* Every member's `group` points at the first node, the leader's. */
struct group_list {
	P_char ch;
	struct group_list *next;
};

struct descriptor_data {
	byte connected;
	P_char character;
	P_char original;
	P_desc next;
};

struct char_data {
	int in_room;
	union {
		struct pc_only_data *pc;
		struct npc_only_data *npc;
	} only;
	P_desc desc;
	P_char next_in_room;
	P_char next;
	P_nevent nevents;
	struct char_player_data player;
	struct stat_data base_stats;
	struct stat_data curr_stats;
	struct char_point_data points;
	struct char_special_data specials;
	struct affected_type *affected;
	P_obj equipment[MAX_WEAR];
	P_obj carrying;
	P_char following;
	struct follow_type *followers;
	struct group_list *group;
#ifdef STUB_CURRENT
	uint64_t runtime_id;
#endif
};

struct nevent_data {
	P_obj obj;
	P_char ch;
	P_char victim;
	event_func_type func;
	void *data;
	P_nevent next_char_nev;
	P_nevent next_obj_nev;
};

/* What `arg` points at for CMD_GOTHIT and CMD_GOTNUKED. */
struct proc_data {
	P_char victim; /* the attacker */
	int dam;
	int attacktype;
	uint flags;
	struct damage_messages *messages;
};

struct hunt_data {
	ubyte hunt_type;
	ubyte retry;
	ubyte retry_dir;
	long huntFlags;
#ifdef STUB_CURRENT
	uint64_t target_runtime_id;
	int target_room;
#else
	union {
		P_char victim;
		int room;
	} targ;
#endif
};

struct time_info_data {
	sh_int second, minute, hour, day, month, year;
};

struct command_info {
	void (*command_pointer)(P_char, char *, int);
	byte minimum_position;
	bool in_battle;
	byte minimum_level;
	byte req_confirm;
	byte grantable;
	bool check_aggro;
};

struct s_skill {
	const char *name;
	unsigned int targets;
	void (*spell_pointer)(int, P_char, char *, int, P_char, P_obj);
};
typedef struct s_skill Skill;

struct attack_hit_type {
	const char *singular;
	const char *plural;
	const char *damaged;
};

#endif
