#include "host.h"
#include "studioproc_hooks.h" /* studioproc */

enum { RENT_CRASH = 1 };

int writeCharacter(P_char ch, int type, int room)
{
	if (STUDIOPROC_SAVE(ch, type == RENT_CRASH)) return 1; /* studioproc */
	return ch->in_room == room && type;
}

void writeCorpse(P_obj corpse)
{
	if (STUDIOPROC_SAVE_OBJ(corpse)) return; /* studioproc */
	extract_obj(corpse->contains);
}

struct StorageLocker {
	P_char m_chLocker;
	int m_realRoom;
	bool LockerToPFile();
};

bool StorageLocker::LockerToPFile()
{
	if (!roll())
		return false;
	while (world[m_realRoom].contents)
		obj_to_char(world[m_realRoom].contents, m_chLocker);
	STUDIOPROC_SAVE_LOCKER(m_chLocker, m_realRoom); /* studioproc */
	return true;
}
