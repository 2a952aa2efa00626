/* A storage locker, as far as its save goes: all that lies in its room is given to a keeper, who is written. */
#include "saves.h"
#include "studioproc_hooks.h" /* studioproc */

struct StorageLocker {
	P_char m_chLocker;
	int m_realRoom;
	void LockerToPFile();
};

void StorageLocker::LockerToPFile()
{
	while (P_obj obj = world[m_realRoom].contents) {
		obj_from_room(obj);
		obj_to_char(obj, m_chLocker);
	}
	STUDIOPROC_SAVE_LOCKER(m_chLocker, m_realRoom); /* studioproc */
}

/* For tests. The host makes the keeper as it makes a player, and knows it by its name. */
extern "C" void stub_save_locker(P_char keeper, int vnum)
{
	char *const name = keeper->player.name;
	keeper->player.name = str_dup((string(name) + ".locker").c_str());
	str_free(name);
	StorageLocker{ keeper, real_room(vnum) }.LockerToPFile();
	save_keeper(keeper);
}
