/* Names, sight, dice and money. */
#include <ctype.h>

#include "stub.h"

uint64_t stub::dice_state;

namespace
{
const long MAX_PURSE = 2000000000;

/* Splits "2.orb" into 2 and "orb". Anything else before a dot gives 0, which matches nothing. */
int ordinal(const char *&name)
{
	const char *dot = strchr(name, '.');
	if (!dot)
		return 1;
	const size_t digits = strspn(name, "0123456789");
	const int nth = name + digits == dot && digits <= 6 ? atoi(name) : 0;
	name = dot + 1;
	return nth;
}

/* A player of the other side answers to their race, and not to their name. */
bool answers_to(P_char other, const char *name, P_char ch)
{
	return isname(name, racewar(ch, other) ? race_names_table[GET_RACE(other)].normal : GET_NAME(other));
}

void set_purse(P_char ch, long copper)
{
	for (int coin = 0; coin < 3; coin++, copper /= 10)
		ch->points.cash[coin] = copper % 10;
	GET_PLATINUM(ch) = copper;
}
}

const char *stub::skip_spaces(const char *text) { return text ? text + strspn(text, " ") : ""; }

const char *stub::first_word(const char *text, char *word)
{
	text = skip_spaces(text);
	for (int room = MAX_INPUT_LENGTH - 1; *text && *text != ' ' && room; room--)
		*word++ = tolower(static_cast<unsigned char>(*text++));
	*word = '\0';
	return text;
}

bool isname(const char *str, const char *namelist)
{
	const size_t length = strlen(str);
	for (const char *word = skip_spaces(namelist); length && *word; word = skip_spaces(word + strcspn(word, " ")))
		if (!strncasecmp(str, word, length) && (!word[length] || word[length] == ' '))
			return true;
	return false;
}

/* Capitalises the first letter after any colour codes. */
void CAP(char *str)
{
	while (str[0] == '&' && str[1]) {
		const size_t code = strchr("+-", str[1]) ? 3 : str[1] == '=' ? 4 : strchr("nN", str[1]) ? 2 : 0;
		if (!code || strnlen(str, code) < code)
			break;
		str += code;
	}
	*str = toupper(static_cast<unsigned char>(*str));
}

P_char get_char_room_vis(P_char ch, const char *name)
{
	if (!sound(ch, "get_char_room_vis") || !sound_room(ch->in_room, "get_char_room_vis"))
		return NULL;
	if (isname(name, "me self"))
		return ch;
	int nth = ordinal(name);
	for (P_char other = world[ch->in_room].people; other; other = other->next_in_room)
		if (answers_to(other, name, ch) && CAN_SEE(ch, other) && !--nth)
			return other;
	return NULL;
}

P_obj get_obj_in_list_vis(P_char ch, const char *name, P_obj list, bool)
{
	int nth = ordinal(name);
	for (P_obj obj = list; obj; obj = obj->next_content)
		if (isname(name, obj->name) && CAN_SEE_OBJ(ch, obj) && !--nth)
			return obj;
	return NULL;
}

P_obj stub::find_worn(P_char ch, const char *name, int *slot)
{
	int nth = ordinal(name);
	for (*slot = 0; *slot < MAX_WEAR; ++*slot)
		if (ch->equipment[*slot] && isname(name, ch->equipment[*slot]->name) && !--nth)
			return ch->equipment[*slot];
	return NULL;
}

P_obj stub::find_near(P_char ch, const char *name)
{
	int slot;
	if (P_obj obj = get_obj_in_list_vis(ch, name, ch->carrying))
		return obj;
	if (P_obj obj = find_worn(ch, name, &slot))
		return obj;
	return get_obj_in_list_vis(ch, name, world[ch->in_room].contents);
}

/* Takes the number off the front of the text, in place. */
int get_number(char **name)
{
	const char *rest = *name;
	const int nth = ordinal(rest);
	memmove(*name, rest, strlen(rest) + 1);
	return nth;
}

/* As in the host, the word that counts is the last one, unless "the", "in", "on" or "at" comes before the end,
 * and what is worn cannot be told apart by number. */
int generic_find(char *arg, int bitvector, P_char ch, P_char *tar_ch, P_obj *tar_obj)
{
	if (!sound(ch, "generic_find") || !sound_room(ch->in_room, "generic_find"))
		return 0;
	if (strlen(arg) >= MAX_INPUT_LENGTH) {
		fault("generic_find was given %zu bytes", strlen(arg));
		return 0;
	}
	char name[MAX_INPUT_LENGTH] = "";
	for (const char *rest = arg; *rest && !isname(name, "the in on at");)
		rest = first_word(rest, name);
	if (bitvector & FIND_CHAR_ROOM && (*tar_ch = get_char_room_vis(ch, name)))
		return FIND_CHAR_ROOM;
	if (bitvector & FIND_OBJ_INV && (*tar_obj = get_obj_in_list_vis(ch, name, ch->carrying)))
		return FIND_OBJ_INV;
	for (P_obj worn : ch->equipment) {
		if (bitvector & FIND_OBJ_EQUIP && worn && isname(name, worn->name)) {
			*tar_obj = worn;
			return FIND_OBJ_EQUIP;
		}
	}
	if (bitvector & FIND_OBJ_ROOM && (*tar_obj = get_obj_in_list_vis(ch, name, world[ch->in_room].contents)))
		return FIND_OBJ_ROOM;
	return 0;
}

int char_in_list(const P_char ch)
{
	P_char other = character_list;
	while (other && other != ch)
		other = other->next;
	return other != NULL;
}

int is_char_in_room(const P_char ch, int room)
{
	P_char other = room >= 0 && room <= top_of_world ? world[room].people : NULL;
	while (other && other != ch)
		other = other->next_in_room;
	return other != NULL;
}

#ifdef STUB_CURRENT
P_char find_character_by_runtime_id(uint64_t id)
{
	P_char ch = character_list;
	while (ch && ch->runtime_id != id)
		ch = ch->next;
	return ch;
}

P_obj find_live_object(P_obj obj, uint64_t uid)
{
	P_obj other = object_list;
	while (other && (other != obj || other->obj_uid != uid))
		other = other->next;
	return other;
}
#endif

/* SplitMix64. */
uint64_t stub::roll(uint64_t &state)
{
	uint64_t z = state += 0x9e3779b97f4a7c15;
	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

int number(int from, int to)
{
	const int64_t low = MIN(from, to), span = MAX(from, to) - low + 1;
	return low + static_cast<int64_t>((roll(dice_state) >> 32) * span >> 32);
}

int dice(int count, int size)
{
	long sum = 0;
	while (size > 0 && count-- > 0)
		sum += number(1, size);
	return BOUNDED(1, sum, MAX_PURSE);
}

int exitnumb_to_cmd(int exitnumb)
{
	return exitnumb <= DIR_DOWN ? CMD_NORTH + exitnumb : CMD_NORTHWEST + exitnumb - DIR_NORTHWEST;
}

int cmd_to_exitnumb(int cmd)
{
	if (cmd >= CMD_NORTH && cmd <= CMD_DOWN)
		return cmd - CMD_NORTH;
	return cmd >= CMD_NORTHWEST && cmd <= CMD_SE ? DIR_NORTHWEST + (cmd - CMD_NORTHWEST) % 4 : -1;
}

int flag2idx(int flag) { return flag ? 32 - __builtin_clz(flag) : 0; }

int GET_CLASS(P_char ch, uint cls)
{
	return sound(ch, "GET_CLASS") && ((ch->player.m_class | ch->player.secondary_class) & cls);
}

int GET_CHAR_SKILL_P(P_char ch, int skl)
{
	if (skl < 0 || skl >= MAX_SKILLS)
		fault("GET_CHAR_SKILL was given %d, which is outside the skill table", skl);
	if (sound(ch, "GET_CHAR_SKILL"))
		for (const auto &skill : body(ch)->skills)
			if (skill.first == skl)
				return skill.second;
	return 0;
}

void ADD_MONEY(P_char ch, int amount)
{
	HostCall call;
	if (amount < 0)
		return fault("ADD_MONEY was given the negative amount %d", amount);
	bool accepted;
	if (sound(ch, "ADD_MONEY") && !ledger_takes_over(ch, amount, &accepted))
		set_purse(ch, MIN(MAX_PURSE, static_cast<long>(GET_MONEY(ch)) + amount));
}

/* Takes all of the amount or nothing. */
int SUB_MONEY(P_char ch, int amount, int mode)
{
	HostCall call;
	if (!sound(ch, "SUB_MONEY") || mode || amount <= 0 || amount > GET_MONEY(ch))
		return -1;
	bool accepted;
	if (ledger_takes_over(ch, -amount, &accepted))
		return accepted ? 0 : -1;
	set_purse(ch, GET_MONEY(ch) - amount);
	return 0;
}
