/* Finding a way from one room to another. */
#include "stub.h"

namespace
{
/* A closed or secret door is no obstacle, but a locked one is. */
bool passable(int from, const room_direction_data *way, long hunt_flags)
{
	if (!way || way->to_room == NOWHERE || way->exit_info & (EX_LOCKED | EX_BLOCKED))
		return false;
	const room_data &to = world[way->to_room];
	return to.sector_type != SECT_OCEAN && !(to.room_flags & ROOM_GUILD) &&
	       (hunt_flags & BFS_CAN_FLY || to.sector_type != SECT_NO_GROUND) &&
	       (!(hunt_flags & BFS_STAY_ZONE) || to.zone == world[from].zone);
}
}

::byte find_first_step(int src, int target, long hunt_flags, int, int, int *ttl_steps)
{
	if (!ttl_steps)
		fault("find_first_step was given nowhere to put the distance");
	if (!ttl_steps || !sound_room(src, "find_first_step") || !sound_room(target, "find_first_step"))
		return BFS_ERROR;
	if (src == target)
		return BFS_ALREADY_THERE;
	struct Reached {
		int room, first_step, steps;
	};
	vector<Reached> queue = { { src, 0, 0 } };
	vector<bool> seen(top_of_world + 1);
	seen[src] = true;
	for (size_t i = 0; i < queue.size(); i++) {
		if (i == BFS_MAX_ROOMS)
			return BFS_ERROR;
		const Reached from = queue[i];
		for (int dir = 0; dir < NUM_EXITS; dir++) {
			const room_direction_data *way = world[from.room].dir_option[dir];
			if (!passable(from.room, way, hunt_flags) || seen[way->to_room])
				continue;
			seen[way->to_room] = true;
			queue.push_back({ way->to_room, i ? from.first_step : dir, from.steps + 1 });
			if (way->to_room == target) {
				*ttl_steps = queue.back().steps;
				return queue.back().first_step;
			}
		}
	}
	return BFS_NO_PATH;
}
