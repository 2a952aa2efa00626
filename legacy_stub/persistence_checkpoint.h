/* Only the current shape saves a player in parts, each when it is marked as changed. */
#if defined(STUB_CURRENT) && !defined(STUB_PERSISTENCE_CHECKPOINT_H)
#define STUB_PERSISTENCE_CHECKPOINT_H

const unsigned PLAYER_COMPONENT_AFFECTS = 1, PLAYER_COMPONENT_INVENTORY = 2, PLAYER_COMPONENT_EQUIPMENT = 4;

void mark_player_dirty_components(int pid, unsigned components);

#endif
