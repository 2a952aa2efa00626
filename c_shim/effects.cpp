/* Host calls that print or change the world. Any of them may call back. */
#include "shim.h"

#ifdef SP_HAS_world_activity_room_exits_changed
#include "world_activity.h"
#endif

#ifndef IS_DESTROYING
#define IS_DESTROYING(ch) false
#endif

#ifdef SP_HAS_regen_resource
#define SP_MANA_REGEN regen_resource::mana
#define SP_MOVE_REGEN regen_resource::vitality
#else
#define SP_MANA_REGEN EVENT_MANA_REGEN
#define SP_MOVE_REGEN EVENT_MOVE_REGEN
#endif

extern int say(P_char, const char *);

void sp_log(const char *line) { sp_guard([&] { logit(LOG_STATUS, "%s", line); }); }

void sp_act(const char *text, int hide, P_char ch, P_obj obj, P_char vict, int to)
{
	sp_guard([&] { act(text, hide, ch, obj, static_cast<void *>(vict), to); });
}

void sp_send_to_char(const char *text, P_char ch) { sp_guard([&] { send_to_char(text, ch); }); }
void sp_send_to_room(const char *text, int room) { sp_guard([&] { send_to_room(text, room); }); }
void sp_send_to_zone(const char *text, int zone) { sp_guard([&] { send_to_zone(zone, text); }); }
void sp_say(P_char ch, const char *text) { sp_guard([&] { say(ch, text); }); }
void sp_emote(P_char ch, char *text) { sp_guard([&] { do_emote(ch, text, 0); }); }

void sp_command(P_char ch, int cmd, char *arg)
{
	sp_guard([&] {
		if (cmd_info[cmd].command_pointer && MIN_POS(ch, cmd_info[cmd].minimum_position))
			cmd_info[cmd].command_pointer(ch, arg, cmd);
	});
}

/* From 60 up, the last argument means "at once, without a spell slot". */
void sp_mob_cast(P_char ch, P_char vict, int spell) { sp_guard([&] { MobCastSpell(ch, vict, nullptr, spell, 60); }); }

void sp_cast(P_char ch, P_char vict, int spell, int level)
{
	char nothing[MAX_INPUT_LENGTH] = "";
	sp_guard([&] { skills[spell].spell_pointer(level, ch, nothing, SPELL_TYPE_SPELL, vict, nullptr); });
}

P_char sp_read_mobile(int rnum) { return sp_guard([&] { return read_mobile(rnum, REAL); }); }

P_obj sp_read_object(int rnum)
{
#ifdef SP_HAS_read_object_for_creation
	return sp_guard([&] { return read_object_for_creation(rnum, REAL); });
#else
	return sp_guard([&] { return read_object(rnum, REAL); });
#endif
}

void sp_char_from_room(P_char ch) { sp_guard([&] { char_from_room(ch); }); }
bool sp_char_to_room(P_char ch, int room, int dir) { return sp_guard([&]() -> bool { return char_to_room(ch, room, dir); }); }
void sp_extract_char(P_char ch) { sp_guard([&] { extract_char(ch); }); }
void sp_obj_to_room(P_obj obj, int room) { sp_guard([&] { obj_to_room(obj, room); }); }
void sp_obj_to_char(P_obj obj, P_char ch) { sp_guard([&] { obj_to_char(obj, ch); }); }
void sp_obj_to_obj(P_obj obj, P_obj container) { sp_guard([&] { obj_to_obj(obj, container); }); }
void sp_equip(P_obj obj, P_char ch, int slot) { sp_guard([&] { equip_char(ch, obj, slot, 0); }); }

/* The host's table of wear flag, keyword and slot, as `wear all` walks it. */
extern int equipment_pos_table[CUR_MAX_WEAR][3];

int sp_free_slot(P_obj obj, P_char ch)
{
	for (const auto &row : equipment_pos_table)
		if ((obj->wear_flags & static_cast<unsigned>(row[0])) && !ch->equipment[row[2]])
			return row[2];
	return -1;
}

void sp_detach_obj(P_obj obj)
{
	sp_guard([&] {
		if (OBJ_ROOM(obj))
			obj_from_room(obj);
		else if (OBJ_CARRIED(obj))
			obj_from_char(obj);
		else if (OBJ_INSIDE(obj))
			obj_from_obj(obj);
		else if (OBJ_WORN(obj))
			for (int slot = 0; slot < (MAX_WEAR); slot++)
				if (obj->loc.wearing->equipment[slot] == obj) {
					unequip_char(obj->loc.wearing, slot);
					break;
				}
	});
}

void sp_set_timer(P_obj obj, int pulses)
{
	sp_guard([&] {
		affect_from_obj(obj, TAG_OBJ_DECAY);
		set_obj_affected(obj, pulses, TAG_OBJ_DECAY, 0);
		sp_save_apart(obj);
	});
}

void sp_damage(P_char ch, P_char vict, int amount, int type)
{
	sp_guard([&] {
		struct damage_messages silent = {};
		const unsigned flags = RAWDAM_NOKILL | RAWDAM_NOEXP;
		if (type)
			spell_damage(ch, vict, amount, type, flags | SPLDAM_SPELL, &silent);
		else
			raw_damage(ch, vict, amount, flags, &silent);
	});
}

/* In the order of the language's saving throws. */
bool sp_saves(P_char ch, int ordinal)
{
	const int saves[] = { SAVING_PARA, SAVING_ROD, SAVING_FEAR, SAVING_BREATH, SAVING_SPELL };
	return sp_guard([&]() -> bool { return saves_spell(ch, saves[ordinal]); });
}

/* Below -10, update_pos marks a character dead without killing them, and the host then never does. */
static void settle_position(P_char ch)
{
	if (GET_HIT(ch) >= -10)
		sp_guard([&] { update_pos(ch); });
}

void sp_set_hit(P_char ch, int hit)
{
	GET_HIT(ch) = hit;
	settle_position(ch);
}

static long clamp_to(long low, long value, long high) { return value < low ? low : value > high ? high : value; }

void sp_adjust(P_char ch, int pool, int amount)
{
	sp_guard([&] {
		auto &points = ch->points;
		switch (pool) {
		case SP_COINS:
			if (amount > 0)
				ADD_MONEY(ch, amount);
			else if (amount < 0)
				SUB_MONEY(ch, -amount, 0);
			break;
		case SP_ALIGN:
			ch->specials.alignment = clamp_to(-1000, long{ ch->specials.alignment } + amount, 1000);
			break;
		case SP_EXP:
			if (IS_PC(ch))
				gain_exp(ch, nullptr, amount, EXP_QUEST);
			break;
		case SP_MANA:
			points.mana = clamp_to(0, long{ points.mana } + amount, points.max_mana);
			StartRegen(ch, SP_MANA_REGEN);
			break;
		default:
			points.vitality = clamp_to(0, long{ points.vitality } + amount, points.max_vitality);
			StartRegen(ch, SP_MOVE_REGEN);
		}
	});
}

void sp_lag(P_char ch, int pulses) { sp_guard([&] { CharWait(ch, pulses); }); }

void sp_knock_down(P_char ch)
{
	SET_POS(ch, POS_PRONE + GET_STAT(ch));
	settle_position(ch);
}

/* set_fighting aborts the MUD when its character is busy. */
void sp_engage(P_char ch, P_char vict)
{
	sp_guard([&] {
		if (!GET_OPPONENT(ch) && !ch->specials.next_fighting && !IS_DESTROYING(ch))
			set_fighting(ch, vict);
	});
}

void sp_hunt(P_char ch, P_char vict)
{
	sp_guard([&] {
		if (get_scheduled(ch, event_mob_hunt))
			return;
		struct hunt_data hunt = {};
		hunt.hunt_type = HUNT_JUSTICE_INVADER;
#ifdef SP_HAS_schedule_mob_hunt
		hunt.target_runtime_id = vict->runtime_id;
		schedule_mob_hunt(ch, hunt);
#else
		hunt.targ.victim = vict;
		add_event(event_mob_hunt, PULSE_MOB_HUNT, ch, nullptr, nullptr, 0, &hunt, sizeof hunt);
#endif
	});
}

void sp_affect_to_char(P_char ch, struct affected_type *af) { sp_guard([&] { affect_to_char(ch, af); }); }
void sp_affect_from_char(P_char ch, int spell) { sp_guard([&] { affect_from_char(ch, spell); }); }

void sp_make_exit(int room, int dir)
{
	sp_guard([&] {
		struct room_direction_data *way;
		CREATE(way, struct room_direction_data, 1, MEM_TAG_DIRDATA);
		memset(way, 0, sizeof *way);
		way->to_room = room;
		way->exit_info = EX_BLOCKED;
		way->key = -1;
		world[room].dir_option[dir] = way;
	});
}

void sp_exits_changed(int room)
{
#ifdef SP_HAS_world_activity_room_exits_changed
	sp_guard([&] { world_activity_room_exits_changed(room); });
#else
	(void)room;
#endif
}
