/* Only the current shape keeps the saves of pets that it could not bring back, and writes them with their owner. */
#if defined(STUB_CURRENT) && !defined(STUB_PET_RESTORE_RUNTIME_H)
#define STUB_PET_RESTORE_RUNTIME_H

#include <array>
#include <vector>

struct player_item_snapshot {
	std::array<std::array<short, 2>, 4> affects;
	std::vector<const char *> extra_descriptions;
};

struct player_pet_snapshot {
	std::vector<player_item_snapshot> items;
};

struct player_held_pet_state {
	std::vector<player_pet_snapshot> pets;
};

#endif
