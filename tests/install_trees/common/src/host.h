#ifndef HOST_H
#define HOST_H
#include <cstdint>

#define MAX_CMD 4 // with the closing newline
enum { FALSE, TRUE, NOWHERE = -1, TO_ROOM = 0, TO_CHAR = 3, MAXLVLMORTAL = 56, STAT_DEAD = 4, POS_PRONE = 0 };
enum { DAM_NONEDEAD = 0, DAM_VICTDEAD = 1, DAM_CHARDEAD = -1, DAM_BOTHDEAD = -2 };
enum { EX_CLOSED = 1, EX_LOCKED = 2, ACT_SPEC_DIE = 8, ITEM_MONEY = 20, ITEM_NODROP = 1, ITEM_RETURNING = 2, SPELL_TYPE_SPELL = 0 };

typedef struct char_data *P_char;
typedef struct obj_data *P_obj;
struct damage_messages;
struct group_list { P_char ch; group_list *next; };
struct obj_data { int type, where, extra_flags, R_num, obj_uid; P_obj next_content, contains; struct { int room; P_obj inside; P_char carrying; } loc; };
struct char_data {
	int in_room, life, moves, flags;
	P_obj carrying, equipment[4];
	P_char foe;
	group_list *group;
	struct { int cash[4]; } points;
};
struct exit_data { int to_room, exit_info; };
struct room_data { P_obj contents; exit_data *exits[6]; };
struct descriptor_data { P_char character; };
struct command_info { void (*command_pointer)(P_char, char *, int); int position, level; };
struct skill_data { void (*spell_pointer)(int, P_char, char *, int, P_char, P_obj); };
extern room_data world[];
extern command_info cmd_info[];
extern skill_data skills[];

#define IS_ALIVE(ch) (ch && (ch)->life > 0)
#define IS_NPC(ch) ((ch)->flags)
#define GET_OPPONENT(ch) ((ch)->foe)
#define EXIT(ch, dir) (world[(ch)->in_room].exits[dir])
#define SET_BIT(set, bit) ((set) |= (bit))
#define REMOVE_BIT(set, bit) ((set) &= ~(bit))
#define OBJ_ROOM(o) ((o)->where == 1)
#define OBJ_INSIDE(o) ((o)->where == 2)
#define OBJ_CARRIED(o) ((o)->where == 3)
#define OBJ_WORN(o) ((o)->where == 4)
#define IS_SET(set, bit) ((set) & (bit))
#define IS_OBJ_STAT(o, bit) IS_SET((o)->extra_flags, bit)
#define OBJ_CARRIED_BY(o, c) ((o)->loc.carrying == (c))
#define EACH_MEMBER(m, ch) for (group_list *m = (ch)->group; m; m = m->next)

void act(const char *, int, P_char, P_obj, void *, int);
void tell(const char *, P_char);
int roll(), chance_to_hit(P_char);
void command_interpreter(P_char, char *);
void obj_from_obj(P_obj), obj_to_obj(P_obj, P_obj);
void char_from_room(P_char);
bool char_to_room(P_char, int, int);
void obj_from_char(P_obj), obj_from_room(P_obj), obj_to_char(P_obj, P_char), obj_to_room(P_obj, int);
void extract_obj(P_obj, int = FALSE);
P_obj unequip_char(P_char, int);
void equip_char(P_char, P_obj, int);
void get(P_char, P_obj, P_obj, int);
void ne_init_events(), make_corpse(P_char), critical_attack(P_char), check_magic_doors(P_char, const char *);
int old_search_block(const char *, const char **);
#endif
