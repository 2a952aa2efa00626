#include <initializer_list>

#include "shim.h"

/* Weak, because no tree has them all. One that is missing has the address 0. */
#define MOB(name, loss) extern int name(P_char, P_char, int, char *) __attribute__((weak));
#define OBJ(name, loss) extern int name(P_obj, P_char, int, char *) __attribute__((weak));
#define ROOM(name, loss) extern int name(int, P_char, int, char *) __attribute__((weak));
#include "recognised.def"
MOB(smith, "")
#undef MOB
#undef OBJ
#undef ROOM

const char *sp_recognised_name(size_t address)
{
#define MOB(name, loss)                                          \
	if (address && address == reinterpret_cast<size_t>(name)) \
		return #name;
#define OBJ MOB
#define ROOM MOB
#include "recognised.def"
	return nullptr;
}

mob_proc_type sp_smith_proc([[maybe_unused]] int vnum)
{
#ifdef SP_SMITH_VNUMS
	for (int one : { SP_SMITH_VNUMS })
		if (one == vnum)
			return smith;
#endif
	return nullptr;
}
