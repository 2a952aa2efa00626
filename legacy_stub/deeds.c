/* What the Rust driver can make happen. */
#include "stub.h"

extern struct sector_data *sector_table;

namespace
{
const int STATS = 10;

void set_skill(Body *ch, int skill, int value)
{
	for (auto &known : ch->skills) {
		if (known.first == skill) {
			known.second = value;
			return;
		}
	}
	ch->skills.emplace_back(skill, value);
}

void set_stat(P_char ch, int stat, int value)
{
	stat_data &s = ch->base_stats;
	sh_int *const stats[STATS] = { &s.Str, &s.Dex, &s.Agi, &s.Con, &s.Pow, &s.Int, &s.Wis, &s.Cha, &s.Kar, &s.Luk };
	*stats[BOUNDED(0, stat, STATS - 1)] = value;
	body(ch)->weighed_con = s.Con;
	balance_affects(ch);
}

/* A shape that kills itself is a fault in the host. Here a play asked for the death, and the engine is not to blame. */
void slay(P_char ch, P_char killer) { die(ch, killer == ch && IS_MORPH(ch) ? MORPH_ORIG(ch) : killer); }

bool character_deed(int deed, P_char ch, P_char other, int number, int value)
{
	switch (deed) {
	case DEED_WATCH:
		return body(ch)->watched = true;
	case DEED_CRIT:
		return body(ch)->critical = true;
	case DEED_SET_HIT:
		GET_HIT(ch) = number;
		number > 0 ? update_pos(ch) : slay(ch, ch);
		return true;
	case DEED_SLAY:
		if (other)
			slay(ch, other);
		return other;
	case DEED_TELEPORT:
		if (real_room(number) != NOWHERE)
			spell_teleport(GET_LEVEL(ch), ch, &printed("%d", number)[0], SPELL_TYPE_SPELL, ch, NULL);
		return real_room(number) != NOWHERE;
	case DEED_WANDER:
		if (!IS_FIGHTING(ch))
			take_turn(ch, number);
		return true;
	case DEED_TAME:
		for (P_char ahead = other; ahead; ahead = ahead->following)
			if (ahead == ch)
				return false;
		if (!other || IS_PC(ch))
			return false;
		add_follower(ch, other);
		body(ch)->master = other;
		return true;
	case DEED_SET_AFFECT:
		set_innate(ch, number, value);
		return true;
	case DEED_SET_ASLEEP:
		if (value)
			stop_fighting(ch);
		SET_POS(ch, value ? POS_PRONE + STAT_SLEEPING : POS_STANDING + STAT_NORMAL);
		return true;
	case DEED_SET_DYING:
		if (value)
			stop_fighting(ch);
		SET_POS(ch, value ? POS_PRONE + STAT_INCAP : POS_STANDING + STAT_NORMAL);
		return true;
	case DEED_SET_LINKDEAD:
		if (IS_PC(ch) || IS_MORPH(ch))
			set_link(ch, !value);
		return IS_PC(ch) || IS_MORPH(ch);
	case DEED_MORPH:
		return morph(ch, number, VIRTUAL);
	case DEED_SET_SKILL:
		set_skill(body(ch), number, value);
		return true;
	case DEED_SET_STAT:
		set_stat(ch, number, value);
		return true;
	default:
		fault("the stub has no deed %d", deed);
		return false;
	}
}

bool put_item(P_obj obj, int place, uint64_t where)
{
	if (place == PLACE_ROOM) {
		obj_to_room(obj, real_room(where));
	} else if (place == PLACE_INSIDE) {
		P_obj box = item(where);
		if (!box)
			return false;
		obj_to_obj(obj, box);
	} else {
		P_char ch = character(where);
		if (!ch)
			return false;
		for (const auto &row : equipment_pos_table)
			if (place == PLACE_WORN && OBJ_NOWHERE(obj) && CAN_WEAR(obj, row[0]) && !ch->equipment[row[2]])
				equip_char(ch, obj, row[2], 0);
		if (place == PLACE_CARRIED)
			obj_to_char(obj, ch);
		else
			return OBJ_WORN(obj);
	}
	return true;
}
}

uint64_t stub_login(const char *name, int room, const Sheet *sheet)
{
	Step step;
	if (real_room(room) == NOWHERE)
		return 0;
	const uint64_t id = create_player(name, room, *sheet);
	log_in(id);
	if (P_char ch = find_player(id))
		balance_affects(ch);
	return id;
}

uint64_t stub_spawn(int vnum, int room)
{
	Step step;
	P_char mob = real_room(room) == NOWHERE ? NULL : read_mobile(vnum, VIRTUAL);
	if (!mob)
		return 0;
	const uint64_t id = id_of(mob);
	char_to_room(mob, real_room(room), -2);
	return id;
}

uint64_t stub_item(int vnum, int place, uint64_t where, const char *keyword, const char *text)
{
	Step step;
	P_obj obj = place == PLACE_ROOM && real_room(where) == NOWHERE ? NULL : read_object(vnum, VIRTUAL);
	if (!obj)
		return 0;
	if (keyword) {
		free_extras(obj);
		add_extra(obj, keyword, text);
		obj->str_mask |= STRUNG_EDESC;
	}
	const uint64_t id = id_of(obj);
	if (put_item(obj, place, where))
		return id;
	extract_obj(obj);
	return 0;
}

bool stub_type(uint64_t who, const char *line)
{
	Step step;
	P_char ch = character(who);
	if (ch && who >= FIRST_PLAYER && !ch->desc)
		return false;
	if (ch && IS_PC(ch) && (!CAN_ACT(ch) || !body(ch)->input.empty()))
		body(ch)->input.push_back(line);
	else if (ch)
		type_line(ch, line);
	return ch;
}

bool stub_deed(int deed, uint64_t who, uint64_t other, int number, int value)
{
	Step step;
	P_char ch = character(who);
	P_obj obj = item(who);
	switch (deed) {
	case DEED_RELOG:
		if (ch && IS_MORPH(ch))
			un_morph(ch);
		if (P_char player = find_player(who))
			log_out(player);
		return log_in(who);
	case DEED_DECAY:
		if (!obj || OBJ_NOWHERE(obj))
			return false;
		Decay(obj);
		return true;
	case DEED_HOUR:
		time_info.hour = number;
		return true;
	case DEED_WEATHER: {
		weather_data &now = sector_table->conditions;
		signed char *const small[] = { &now.precip_rate, &now.humidity, &now.temp };
		if (number < 3)
			*small[number] = value;
		else
			now.windspeed = value;
		return true;
	}
	case DEED_RESET:
		if (real_zone(number) >= 0)
			reset_zone(real_zone(number), 0);
		return real_zone(number) >= 0;
	case DEED_SEED:
		dice_state = other;
		return true;
	default:
		return present(ch) && character_deed(deed, ch, character(other), number, value);
	}
}
