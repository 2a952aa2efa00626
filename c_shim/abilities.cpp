/* Item abilities, on hosts that have them. */
#include <string>

#include "shim.h"

#ifdef SP_HAS_begin_studio_ability
#include "studio_abilities.h"

/* The host's parser wants the legacy engine's numbers for these. */
enum { LEGACY_OBJECT = 1, LEGACY_CMD = 10, LEGACY_HIT = 15 };

static std::string complaint;

const char *sp_abilities_reload(void)
{
	return sp_guard([&] { return studio_abilities_reload_file(complaint) ? nullptr : complaint.c_str(); });
}

const char *sp_ability_parse(int vnum, bool hit, const char *argument, unsigned *id)
{
	const bool parsed = sp_ask([&] {
		complaint = "the MUD could not read it";
		return parse_studio_ability_action(LEGACY_OBJECT, vnum, hit ? LEGACY_HIT : LEGACY_CMD, hit ? -1 : CMD_USE,
						   argument, *id, complaint);
	});
	return parsed ? nullptr : complaint.c_str();
}

bool sp_ability_begin(unsigned id, bool hit, P_obj obj, P_char user, P_char struck, const char *arguments)
{
	return sp_guard([&] {
		const auto event = hit ? studio_ability_trigger::hit : studio_ability_trigger::use;
		return begin_studio_ability(id, event, obj, user, struck, arguments) != item_action_start::legacy;
	});
}

#else

const char *sp_abilities_reload(void) { return nullptr; }
const char *sp_ability_parse(int, bool, const char *, unsigned *) { return "this MUD has no item abilities"; }
bool sp_ability_begin(unsigned, bool, P_obj, P_char, P_char, const char *) { return false; }

#endif
