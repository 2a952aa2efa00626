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

extern const char *command[];
extern int say(P_char, const char *);

void sp_log(const char *line) { sp_guard([&] { logit(LOG_STATUS, "%s", line); }); }

void sp_log_trouble(const char *line)
{
	static int left_to_log = 20;
	const bool threw = sp_threw;
	if (left_to_log > 0) {
		left_to_log--;
		sp_log(line);
	}
	sp_threw = threw;
}

void sp_act(const char *text, int hide, P_char ch, P_obj obj, P_char vict, int to)
{
	sp_guard([&] { act(text, hide, ch, obj, static_cast<void *>(vict), to); });
}

void sp_send_to_char(const char *text, P_char ch) { sp_guard([&] { send_to_char(text, ch); }); }
void sp_send_to_room(const char *text, int room) { sp_guard([&] { send_to_room(text, room); }); }
void sp_send_to_zone(const char *text, int zone) { sp_guard([&] { send_to_zone(zone, text); }); }
void sp_say(P_char ch, const char *text) { sp_guard([&] { say(ch, text); }); }
void sp_emote(P_char ch, char *text) { sp_guard([&] { do_emote(ch, text, 0); }); }

/* What can be typed in one's sleep is about the player's screen, channels and settings, and not about the body. Such
 * commands take a connection and a player's data for granted. These few are the exceptions. */
static bool needs_connected_player(int cmd)
{
	for (const char *verb : { "sleep", "wake", "vis", "consent", "disband", "speak", "target", "scent", "call", "save" })
		if (!strcmp(command[cmd - 1], verb))
			return false;
	return (cmd_info[cmd].minimum_position & STAT_MASK) <= STAT_SLEEPING;
}

enum sp_outcome sp_command(P_char ch, int cmd, char *arg)
{
	return sp_guard([&] {
		const auto &info = cmd_info[cmd];
		if (!(IS_PC(ch) && ch->desc) && info.command_pointer != do_action && needs_connected_player(cmd))
			return SP_NEEDS_LINK;
		if (!MIN_POS(ch, info.minimum_position))
			return SP_OUT_OF_POSITION;
		if (info.command_pointer)
			info.command_pointer(ch, arg, cmd);
		return SP_CALLED;
	});
}

/* The host crashes when a player in another shape dies by their own doing: it frees the shape, and then reads the
 * killer. So they change back before they are made the caster of a spell that may come to that. */
P_char sp_fit_caster(P_char ch, int spell)
{
	if (!MORPH_ORIG(ch))
		return ch;
	const char *name = skills[spell].name;
	const bool may_kill_caster = IS_AGG_SPELL(spell) || (name && !strcmp(name, "transfer wellness"));
	return may_kill_caster ? sp_guard([&] { return un_morph(ch); }) : ch;
}

/* From 60 up, the last argument means "at once, without a spell slot". A poison has no words to utter. */
void sp_mob_cast(P_char ch, P_char vict, int spell)
{
	if (IS_POISON(spell))
		sp_cast(ch, vict, spell, GET_LEVEL(ch));
	else
		sp_guard([&] { MobCastSpell(ch, vict, nullptr, spell, 60); });
}

void sp_cast(P_char ch, P_char vict, int spell, int level)
{
	char nothing[MAX_INPUT_LENGTH] = "";
	sp_guard([&] { skills[spell].spell_pointer(level, ch, nothing, SPELL_TYPE_SPELL, vict, nullptr); });
}

/* An empty short description is read as null, and the host crashes when it names such a mob. */
P_char sp_read_mobile(int rnum)
{
	static char unnamed[] = "someone";
	const P_char mob = sp_guard([&] { return read_mobile(rnum, REAL); });
	if (mob && !mob->player.short_descr)
		mob->player.short_descr = unnamed;
	return mob;
}

void sp_char_from_room(P_char ch) { sp_guard([&] { char_from_room(ch); }); }
bool sp_char_to_room(P_char ch, int room, int dir) { return sp_guard([&]() -> bool { return char_to_room(ch, room, dir); }); }
void sp_extract_char(P_char ch) { sp_guard([&] { extract_char(ch); }); }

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

/* Below -10, update_pos marks a character dead without killing them, and the host then never does. It also stands an
 * idle mob up, which is for the mob's next turn to do. */
void sp_settle_position(P_char ch)
{
	const int posture = GET_POS(ch);
	if (GET_HIT(ch) >= -10)
		sp_guard([&] { update_pos(ch); });
	if (IS_ALIVE(ch) && GET_POS(ch) > posture)
		SET_POS(ch, posture + GET_STAT(ch));
}

void sp_set_hit(P_char ch, int hit)
{
	GET_HIT(ch) = hit;
	sp_settle_position(ch);
}

static long clamp_to(long low, long value, long high) { return value < low ? low : value > high ? high : value; }

/* Some spells leave more than the maximum, and a change takes none of that away by the way. */
static long changed(long now, int amount, long most) { return clamp_to(now < 0 ? now : 0, now + amount, now > most ? now : most); }

/* Nobody gains experience in a safe room, which is where a player's own body waits while they are in another shape.
 * So for this call that room is only as safe as the one that the shape is in. */
static void gain_quest_exp(P_char ch, int amount)
{
	P_char shape = ch->only.pc->switched;
	auto &flags = world[ch->in_room].room_flags;
	const bool lifted = shape && shape->in_room != NOWHERE && !sp_is_safe(shape->in_room) && (flags & ROOM_SAFE);
	if (lifted)
		REMOVE_BIT(flags, ROOM_SAFE);
	sp_guard([&] { gain_exp(ch, nullptr, amount, EXP_QUEST); });
	if (lifted)
		SET_BIT(flags, ROOM_SAFE);
}

/* gain_exp cannot take any away, and its bonuses overflow. It gives a third of a level at most, which is far less
 * than this. A loss stops at the start of their level. */
static void adjust_exp(P_char ch, int amount)
{
	const int most = 200000000;
	if (amount > 0)
		gain_quest_exp(ch, amount < most ? amount : most);
	else if (GET_EXP(ch) > 0)
		GET_EXP(ch) = clamp_to(0, long{ GET_EXP(ch) } + amount, GET_EXP(ch));
}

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
				adjust_exp(ch, amount);
			break;
		case SP_MANA:
			points.mana = changed(points.mana, amount, points.max_mana);
			StartRegen(ch, SP_MANA_REGEN);
			break;
		case SP_MOVES:
			points.vitality = changed(points.vitality, amount, points.max_vitality);
			StartRegen(ch, SP_MOVE_REGEN);
			break;
		}
	});
}

void sp_lag(P_char ch, int pulses) { sp_guard([&] { CharWait(ch, pulses); }); }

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
