/* Item abilities, which only the current shape has. */
#if defined(STUB_CURRENT) && !defined(DURIS_STUDIO_ABILITIES_H)
#define DURIS_STUDIO_ABILITIES_H

#include <string>

#include "structs.h"

enum class item_action_start { legacy, scheduled, suppressed };
enum class studio_ability_trigger { hit, use };

bool studio_abilities_reload_file(std::string &error);
bool parse_studio_ability_action(int target_type, int vnum, int event, int command,
				 const char *argument, uint32_t &id, std::string &error);
item_action_start begin_studio_ability(uint32_t id, studio_ability_trigger event, P_obj source,
				       P_char original_activator, P_char struck_victim,
				       const char *use_arguments);

#endif
