/* Accessors. Where the host leaves an argument unparenthesised, so do these. */
#ifndef STUB_UTILS_H
#define STUB_UTILS_H

#include "db.h"
#include "structs.h"

/* The host raises SIGSEGV where these call stub_wrong_kind. */
int stub_wrong_kind(const char *macro);

#define CREATE(result, type, num, tag) \
	{ (result) = (type *)__malloc(sizeof(type) * (num), (tag), __FILE__, __LINE__); }
#define FREE(i) \
	{ __free(i, __FILE__, __LINE__); (i) = NULL; }

#define IS_SET(flag, bit) ((flag) & (bit))
#define SET_BIT(var, bit) ((var) = (var) | ((unsigned long)bit))
#define REMOVE_BIT(var, bit) ((var) = (var) & ~((unsigned long)bit))
#define LOWER(c) ((c) >= 'A' && (c) <= 'Z' ? (c) - 'A' + 'a' : (c))
#define UPPER(c) ((c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 'A' : (c))
#define ANA(letter) (strchr("aeiouyAEIOUY", letter) ? "An" : "A")
#define BOUNDED(a, b, c) (MIN(MAX(a, b), c))

#define IS_ROOM(room, flag) (IS_SET(world[room].room_flags, (flag)))
#define CAN_DAYPEOPLE_SEE(r) \
	(!IS_ROOM(r, ROOM_DARK | ROOM_MAGIC_DARK) || IS_ROOM(r, ROOM_MAGIC_LIGHT) || room_light(r, REAL) > 0)
#define IS_LIGHT(r) (CAN_DAYPEOPLE_SEE(r) && (!IS_ROOM(r, ROOM_MAGIC_DARK) || IS_ROOM(r, ROOM_MAGIC_LIGHT)))
#define ROOM_VNUM(r) ((r) >= 0 && (r) <= top_of_world ? world[r].number : NOWHERE)
#define ROOM_ZONE_NUMBER(r) (zone_table[world[r].zone].number)
#define CHAR_IN_SAFE_ROOM(ch) IS_ROOM((ch)->in_room, ROOM_SAFE)
#define EXIT(ch, door) (world[(ch)->in_room].dir_option[door])

#define IS_ACT(ch, flags) (IS_SET((ch)->specials.act, (flags)))
#define IS_NPC(ch) (IS_SET((ch)->specials.act, ACT_ISNPC))
#define IS_PC(ch) (!IS_NPC((ch)))
#define IS_ALIVE(ch) (ch && (GET_STAT(ch) > STAT_DEAD))
#define IS_AWAKE(ch) (GET_STAT(ch) > STAT_SLEEPING && !IS_AFFECTED((ch), AFF_KNOCKED_OUT))
#define IS_TRUSTED(ch) (IS_PC(ch) && GET_LEVEL(ch) > MAXLVLMORTAL && !IS_ACT(ch, PLR_MORTAL))
#define IS_FIGHTING(ch) ((ch)->specials.fighting != NULL)
#define IS_CASTING(ch) (IS_AFFECTED2(ch, AFF2_CASTING))
#ifndef STUB_CURRENT
#define IS_DESTROYING(ch) ((void)(ch), false)
#endif
#define IS_IMMOBILE(ch) \
	(IS_AFFECTED2(ch, AFF2_MAJOR_PARALYSIS | AFF2_MINOR_PARALYSIS) || \
	 IS_AFFECTED(ch, AFF_KNOCKED_OUT | AFF_BOUND) || affected_by_spell(ch, SPELL_SLEEP))
#define IS_STUNNED(ch) (IS_AFFECTED2(ch, AFF2_STUNNED))
#define IS_BLIND(ch) (IS_AFFECTED(ch, AFF_BLIND))
#define MORPH_ORIG(a) (IS_NPC(a) ? (a)->only.npc->orig_char : NULL)
#define GET_PLYR(a) (IS_MORPH(a) ? MORPH_ORIG(a) : (a))
/* The host silences RACE_NONE too. Here it is the race of every mob that a scenario gives none. */
#define CAN_SPEAK(ch) \
	(IS_HUMANOID(ch) || IS_DRAGON(ch) || IS_DEMON(ch) || IS_GIANT(ch) || IS_UNDEAD(ch) || \
	 race_among(GET_RACE(ch), { RACE_NONE, RACE_DRAGONKIN, RACE_EFREET, RACE_TITAN }) || \
	 ((IS_PC(ch) || IS_PC_PET(ch)) && !IS_ANIMAL(ch)))
#define IS_RIDING(ch) GET_MOUNT(ch)
#define IS_PC_PET(mob) (IS_NPC(mob) && GET_MASTER(mob) && IS_PC(GET_MASTER(mob)))
#define IS_SHOPKEEPER(a) \
	(IS_NPC(a) && (mob_index[GET_RNUM(a)].qst_func == shop_keeper || \
		       mob_index[GET_RNUM(a)].func.mob == shop_keeper))
#define CAN_ACT(ch) (!IS_SET((ch)->specials.act2, PLR2_WAIT))
#define CAN_SEE(sub, obj) (ac_can_see((sub), (obj), TRUE))
#define CAN_SEE_Z_CORD(sub, obj) (ac_can_see((sub), (obj), FALSE))
#define OBJS(obj, vict) (CAN_SEE_OBJ((vict), (obj)) ? (obj)->short_description : "something")
#define CAN_SEE_OBJ(sub, obj) (ac_can_see_obj((sub), (obj)))
#define WIZ_INVIS(viewer, target) \
	(IS_TRUSTED(target) && GET_LEVEL(viewer) <= (target)->only.pc->wiz_invis)

#define IS_AFFECTED(ch, bit) (IS_SET((ch)->specials.affected_by, (bit)))
#define IS_AFFECTED2(ch, bit) (IS_SET((ch)->specials.affected_by2, (bit)))
#define IS_AFFECTED3(ch, bit) (IS_SET((ch)->specials.affected_by3, (bit)))
#define IS_AFFECTED4(ch, bit) (IS_SET((ch)->specials.affected_by4, (bit)))
#define IS_AFFECTED5(ch, bit) (IS_SET((ch)->specials.affected_by5, (bit)))

#define GET_PID(ch) (IS_PC(ch) && (ch)->only.pc ? (ch)->only.pc->pid : stub_wrong_kind("GET_PID"))
#define GET_RNUM(ch) \
	(IS_NPC(ch) && (ch)->only.npc ? (ch)->only.npc->R_num : stub_wrong_kind("GET_RNUM"))
#define GET_VNUM(ch) (mob_index[GET_RNUM(ch)].virtual_number)
#define GET_IDNUM(ch) (ch->only.npc->idnum)
#define GET_NAME(ch) ((ch)->player.name)
#define J_NAME(a) (IS_NPC(a) ? a->player.short_descr : a->player.name)
#define GET_LEVEL(ch) ((int)(ch)->player.level)
#define GET_SEX(ch) ((ch)->player.sex)
#define GET_RACE(ch) ((ch)->player.race)
#define GET_RACEWAR(ch) ((ch)->player.racewar)
#define IS_RACEWAR_GOOD(ch) (GET_RACEWAR(ch) == RACEWAR_GOOD)
#define IS_RACEWAR_EVIL(ch) (GET_RACEWAR(ch) == RACEWAR_EVIL)
#define IS_RACEWAR_UNDEAD(ch) (GET_RACEWAR(ch) == RACEWAR_UNDEAD)
#define IS_RACEWAR_NEUTRAL(ch) (GET_RACEWAR(ch) == RACEWAR_NEUTRAL)
#define GET_SIZE(ch) ((ch)->player.size)
#define GET_ALT_SIZE(ch) \
	(BOUNDED(SIZE_MINIMUM, \
		 GET_SIZE(ch) + (IS_AFFECTED3(ch, AFF3_ENLARGE) ? 1 : IS_AFFECTED3(ch, AFF3_REDUCE) ? -1 : 0), SIZE_MAXIMUM))
#define GET_HOME(ch) ((ch)->player.hometown)
#define GET_BIRTHPLACE(ch) ((ch)->player.birthplace)
#define GET_ORIG_BIRTHPLACE(ch) ((ch)->player.orig_birthplace)
#define GET_ALIGNMENT(ch) ((ch)->specials.alignment)
#define GET_OPPONENT(ch) (ch->specials.fighting)
#define GET_MASTER(ch) (get_linked_char(ch, LNK_PET))
#define GET_MOUNT(ch) (get_linked_char(ch, LNK_RIDING))
#define GET_RIDER(ch) (get_linking_char(ch, LNK_RIDING))
#define GET_CHAR_SKILL(ch, num) (GET_CHAR_SKILL_P(ch, (num)))

#define GET_POS(ch) ((ch)->specials.position & 3)
#define GET_STAT(ch) ((ch)->specials.position & STAT_MASK)
#define SET_POS(ch, v) ((ch)->specials.position = (ubyte)(v))
#define MIN_POS(ch, v) (GET_POS(ch) >= ((v) & 3) && GET_STAT(ch) >= ((v) & STAT_MASK))

#define GET_HIT(ch) ((ch)->points.hit)
#define GET_MAX_HIT(ch) ((ch)->points.max_hit)
#define GET_MANA(ch) ((ch)->points.mana)
#define GET_MAX_MANA(ch) ((ch)->points.max_mana)
#define GET_VITALITY(ch) ((ch)->points.vitality)
#define GET_MAX_VITALITY(ch) ((ch)->points.max_vitality)
#define GET_EXP(ch) ((ch)->points.curr_exp)
#define GET_COPPER(ch) ((ch)->points.cash[0])
#define GET_SILVER(ch) ((ch)->points.cash[1])
#define GET_GOLD(ch) ((ch)->points.cash[2])
#define GET_PLATINUM(ch) ((ch)->points.cash[3])
#define GET_MONEY(ch) \
	(GET_COPPER(ch) + 10 * GET_SILVER(ch) + 100 * GET_GOLD(ch) + 1000 * GET_PLATINUM(ch))

#define GET_C_STR(ch) ((ch)->curr_stats.Str)
#define GET_C_DEX(ch) ((ch)->curr_stats.Dex)
#define GET_C_AGI(ch) ((ch)->curr_stats.Agi)
#define GET_C_CON(ch) ((ch)->curr_stats.Con)
#define GET_C_POW(ch) ((ch)->curr_stats.Pow)
#define GET_C_INT(ch) ((ch)->curr_stats.Int)
#define GET_C_WIS(ch) ((ch)->curr_stats.Wis)
#define GET_C_CHA(ch) ((ch)->curr_stats.Cha)
#define GET_C_KAR(ch) ((ch)->curr_stats.Kar)
#define GET_C_LUK(ch) ((ch)->curr_stats.Luk)

#define BY_SEX(ch, male, female, neuter) \
	(GET_SEX(ch) == SEX_MALE ? male : GET_SEX(ch) == SEX_FEMALE ? female : neuter)
#define HSSH(ch) BY_SEX(ch, "he", "she", "it")
#define HMHR(ch) BY_SEX(ch, "him", "her", "it")
#define HSHR(ch) BY_SEX(ch, "his", "her", "its")

#define OBJ_VNUM(obj) (obj_index[(obj)->R_num].virtual_number)
#define OBJ_SHORT(obj) ((obj)->short_description)
#define GET_ITEM_TYPE(obj) ((obj)->type)
#define CAN_WEAR(obj, part) (IS_SET((obj)->wear_flags, part))
#define IS_OBJ_STAT(obj, stat) (IS_SET((obj)->extra_flags, stat))
#define IS_ARTIFACT(obj) IS_OBJ_STAT(obj, ITEM_ARTIFACT)
#define OBJ_IS(o, where) ((o) != NULL && ((o)->loc_p & (where)))
#define OBJ_NOWHERE(o) OBJ_IS(o, LOC_NOWHERE)
#define OBJ_ROOM(o) OBJ_IS(o, LOC_ROOM)
#define OBJ_CARRIED(o) OBJ_IS(o, LOC_CARRIED)
#define OBJ_WORN(o) OBJ_IS(o, LOC_WORN)
#define OBJ_INSIDE(o) OBJ_IS(o, LOC_INSIDE)
#define OBJ_IN_ROOM(o, r) (OBJ_ROOM(o) && (o)->loc.room == (r))
#define OBJ_CARRIED_BY(o, c) (OBJ_CARRIED(o) && (o)->loc.carrying == (c))
#define OBJ_WORN_BY(o, c) (OBJ_WORN(o) && (o)->loc.wearing == (c))
#define OBJ_INSIDE_OBJ(o, box) (OBJ_INSIDE(o) && (o)->loc.inside == (box))

#endif
