/* The journal, the detection of misuse, and the check of the world's lists. */
#include <stdarg.h>

#include "stub.h"

namespace
{
struct Line {
	Entry entry;
	uint64_t who;
	string text;
};
vector<Line> lines;
int undrained_faults;
const int MAX_FAULTS = 20;
const int LONGEST_NOWHERE = 2 * WAIT_SEC;

/* Counts a list of objects that should all say they are `where`. */
template <class Belongs> long check_contents(P_obj list, Belongs belongs, const char *where, long limit)
{
	long count = 0;
	for (P_obj obj = list; obj; obj = obj->next_content) {
		if (thing(obj)->life != LIVE || !belongs(obj) || ++count > limit) {
			fault("the list of objects %s is broken", where);
			break;
		}
	}
	return count;
}

long check_character(P_char ch, long objects)
{
	const char *name = J_NAME(ch);
	if (!IS_ALIVE(ch))
		fault("%s is dead but still in the game", name);
	if (GET_MONEY(ch) < 0)
		fault("%s has a negative purse", name);
	if (P_char player = IS_NPC(ch) ? MORPH_ORIG(ch) : NULL)
		if (body(player)->life != LIVE || player->only.pc->switched != ch)
			fault("%s is the shape of a player who does not have it", name);
	P_char foe = GET_OPPONENT(ch);
	if (foe && body(foe)->life != LIVE)
		fault("%s fights an extracted character", name);
	long held =
		check_contents(ch->carrying, [&](P_obj obj) { return OBJ_CARRIED_BY(obj, ch); }, "carried", objects);
	for (P_obj obj : ch->equipment) {
		if (obj && (thing(obj)->life != LIVE || !OBJ_WORN_BY(obj, ch)))
			fault("%s wears an object that is elsewhere", name);
		held += obj != NULL;
	}
	return held;
}

void check_placed(P_obj obj)
{
	long &since = thing(obj)->nowhere_since;
	if (hostility.threw || ledger_is_hindered())
		since = -2;
	if (since >= 0 && pulse - since > LONGEST_NOWHERE) {
		fault("%s was left nowhere, neither placed nor freed", obj->short_description);
		since = -2;
	}
}

/* A throw may cut a move in half. Nothing else may. */
void check_rooms_of_characters()
{
	vector<P_char> lost;
	for (P_char ch = character_list; ch; ch = ch->next)
		if (ch->in_room == NOWHERE)
			lost.push_back(ch);
	for (P_char ch : lost) {
		if (body(ch)->life != LIVE || ch->in_room != NOWHERE)
			continue;
		if (!hostility.threw)
			fault("%s was left in no room", J_NAME(ch));
		char_to_room(ch, real_room(blueprint.home), -2);
	}
}
}

void stub::journal(Entry entry, uint64_t who, const char *text)
{
	if (entry == ENTRY_OUTPUT && !lines.empty() && lines.back().entry == entry && lines.back().who == who)
		lines.back().text += text;
	else
		lines.push_back({ entry, who, text });
}

void stub::pretended(const char *kind, const char *name)
{
	if (!counting)
		journal(ENTRY_PRETENDED, 0, printed("the %s `%s`", kind, name).c_str());
}

void stub::fault(const char *format, ...)
{
	if (++undrained_faults > MAX_FAULTS)
		return;
	char text[MAX_INPUT_LENGTH];
	va_list args;
	va_start(args, format);
	vsnprintf(text, sizeof text, format, args);
	va_end(args);
	journal(ENTRY_FAULT, 0, text);
}

bool stub::reject(P_char ch, const char *function)
{
	fault("%s was given %s character", function,
	      !ch ? "a null" : body(ch)->life == GUTTED ? "an extracted" : "a freed");
	return false;
}

bool stub::reject(P_obj obj, const char *function)
{
	fault("%s was given a %s object", function, obj ? "freed" : "null");
	return false;
}

bool stub::sound_room(int room, const char *function)
{
	if (room >= 0 && room <= top_of_world)
		return true;
	fault("%s was given room index %d, which does not exist", function, room);
	return false;
}

void stub::used_after(const char *caller, const char *what)
{
	if (!hostility.struck)
		fault("%s goes on to use %s that a proc has extracted", caller, what);
}

int stub_wrong_kind(const char *macro)
{
	fault("%s was used on an extracted character, or one of the wrong kind", macro);
	return 0;
}

void stub_check(void)
{
	Inside inside;
	hostility.budget = 0;
	check_rooms_of_characters();

	long characters = 0, objects = 0, standing = 0, placed = 0;
	for (P_obj obj = object_list; obj; obj = obj->next)
		objects++;
	for (P_obj obj = object_list; obj; obj = obj->next) {
		placed += check_contents(
			obj->contains, [&](P_obj o) { return OBJ_INSIDE_OBJ(o, obj); }, "inside another", objects);
		if (OBJ_NOWHERE(obj)) {
			placed++;
			check_placed(obj);
		}
	}
	for (P_char ch = character_list; ch; ch = ch->next) {
		characters++;
		placed += check_character(ch, objects);
	}
	for (int room = 0; room <= top_of_world; room++) {
		placed += check_contents(
			world[room].contents, [&](P_obj o) { return OBJ_IN_ROOM(o, room); }, "on a floor", objects);
		for (P_char ch = world[room].people; ch; ch = ch->next_in_room) {
			if (body(ch)->life != LIVE || ch->in_room != room || ++standing > characters) {
				fault("the list of people in room %d is broken", world[room].number);
				break;
			}
		}
	}
	if (standing != characters)
		fault("%ld characters are in the game, but %ld in its rooms", characters, standing);
	if (placed != objects)
		fault("%ld objects are in the game, but %ld in its lists", objects, placed);
	hostility.struck = hostility.threw = false;
}

void stub_drain(void (*take)(void *, int, uint64_t, const char *, size_t), void *context)
{
	for (const Line &line : lines)
		take(context, line.entry, line.who, line.text.data(), line.text.size());
	vector<Line>().swap(lines);
	undrained_faults = 0;
}
