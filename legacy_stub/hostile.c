/* The hostile mode: a call into the host may do anything that some real one does. */
#include <stdexcept>

#include "stub.h"

Hostility stub::hostility;
int stub::depth;

namespace
{
const int MISCHIEF_ODDS = 4, THROW_ODDS = 48;

size_t below(size_t limit) { return roll(hostility.dice) % limit; }

bool strikes(int odds)
{
	if (hostility.budget <= 0 || below(odds))
		return false;
	hostility.budget--;
	hostility.struck = true;
	return true;
}

void note(const char *deed, const char *name) { journal(ENTRY_MISCHIEF, 0, printed("%s %s", deed, name).c_str()); }

void maybe_throw()
{
	if (!strikes(THROW_ODDS))
		return;
	hostility.threw = true;
	note("throws", "an exception");
	throw runtime_error("hostile stub");
}

bool is_on_the_way_out(P_char ch) { return ch && (body(ch)->leaving || body(ch)->extracting); }

/* What is in nobody's hands yet, or on its way out, is left alone. A player's own body takes their other shape with
 * it, so it is on its way out when that is. */
P_char any_character()
{
	vector<P_char> all;
	for (P_char ch = character_list; ch; ch = ch->next)
		if (present(ch) && !is_on_the_way_out(ch) && !(IS_PC(ch) && is_on_the_way_out(ch->only.pc->switched)))
			all.push_back(ch);
	return all.empty() ? NULL : all[below(all.size())];
}

P_obj any_object()
{
	vector<P_obj> all;
	for (P_obj obj = object_list; obj; obj = obj->next)
		if (!OBJ_NOWHERE(obj))
			all.push_back(obj);
	return all.empty() ? NULL : all[below(all.size())];
}

/* What a character can see and do may change in the middle of a trigger. */
void change_state(P_char ch)
{
	switch (below(IS_PC(ch) && !ch->only.pc->switched ? 3 : 2)) {
	case 0:
		note("knocks out", J_NAME(ch));
		return KnockOut(ch, 1 + below(WAIT_SEC));
	case 1:
		note("stuns", J_NAME(ch));
		return Stun(ch, ch, 1 + below(WAIT_SEC), FALSE);
	default:
		note(ch->desc ? "drops the link of" : "reconnects", J_NAME(ch));
		return set_link(ch, !ch->desc);
	}
}

/* A shape with no name would be a crash of the host's own. */
void morph_at_random(P_char ch)
{
	const int shape = below(top_of_mobt + 1);
	if (*mob_index[shape].desc2)
		morph(ch, shape, REAL);
}

void meddle_with(P_char ch)
{
	static const char *const lines[] = { "say hello", "look", "get all", "drop all", "wear all", "remove all",
					     "north", "east", "south", "west", "pull lever", "flee", "sleep", "wake",
					     "stand", "return", "drag corpse north", "donate all" };
	P_char other = any_character();
	/* A move drags mounts and followers along, and one who is half out of a room cannot be dragged. */
	bool anyone_leaving = false;
	for (P_char each = character_list; each; each = each->next)
		anyone_leaving |= body(each)->leaving;
	switch (below(anyone_leaving ? 5 : 8)) {
	case 0:
		note("kills", J_NAME(ch));
		return die(ch, other);
	case 1:
		note("extracts", J_NAME(ch));
		return IS_PC(ch) ? log_out(ch) : extract_char(ch);
	case 2:
		note("nukes", J_NAME(ch));
		if (other->in_room == ch->in_room) {
			struct damage_messages silent = {};
			spell_damage(other, ch, 1, SPLDAM_FIRE, 0, &silent);
		}
		return;
	case 3:
		note("ticks", J_NAME(ch));
		call_mob(ch, NULL, CMD_PERIODIC, NULL);
		return;
	case 4:
		return change_state(ch);
	case 5:
		if (IS_NPC(ch) || top_of_mobt < 0)
			return change_state(ch);
		note("morphs", J_NAME(ch));
		return morph_at_random(ch);
	case 6:
		note("moves", J_NAME(ch));
		char_from_room(ch);
		if (IS_ALIVE(ch) && ch->in_room == NOWHERE)
			char_to_room(ch, below(top_of_world + 1), below(2) ? -1 : below(NUM_EXITS));
		return;
	default:
		note("commands", J_NAME(ch));
		return type_line(ch, lines[below(sizeof lines / sizeof *lines)]);
	}
}

void meddle_with(P_obj obj)
{
	switch (below(4)) {
	case 0:
		note("moves", obj->short_description);
		detach(obj);
		return obj_to_room(obj, below(top_of_world + 1));
	case 1:
		note("ticks", obj->short_description);
		call_obj(obj, NULL, CMD_PERIODIC, NULL);
		return;
	default:
		note("frees", obj->short_description);
		const int rnum = obj->R_num;
		extract_obj(obj);
		if (below(2)) /* a twin, most likely at the same address */
			obj_to_room(read_object(rnum, REAL), below(top_of_world + 1));
	}
}
}

void stub::before_call() { maybe_throw(); }

void stub::after_call()
{
	if (strikes(MISCHIEF_ODDS)) {
		Inside inside;
		P_obj obj = below(5) < 2 ? any_object() : NULL;
		if (obj)
			meddle_with(obj);
		else if (P_char ch = any_character())
			meddle_with(ch);
	}
	maybe_throw();
}
