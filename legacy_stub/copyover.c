/* What the current tree's copyover does to the objects that no player holds. */
#include "stub.h"

#ifdef STUB_CURRENT
/* Each comes back as a fresh copy of its prototype, under its old id. */
static P_obj remade(P_obj old)
{
	P_obj fresh = read_object(old->R_num, REAL);
	fresh->obj_uid = old->obj_uid;
	for (P_obj inner = old->contains; inner; inner = inner->next_content)
		obj_to_obj(remade(inner), fresh);
	return fresh;
}

extern "C" void stub_remake_unowned()
{
	HostCall call;
	vector<P_obj> outermost;
	for (P_obj obj = object_list; obj; obj = obj->next)
		if (OBJ_ROOM(obj) || (OBJ_CARRIED(obj) && IS_NPC(obj->loc.carrying)))
			outermost.push_back(obj);
	for (P_obj old : outermost) {
		if (OBJ_ROOM(old))
			obj_to_room(remade(old), old->loc.room);
		else
			obj_to_char(remade(old), old->loc.carrying);
		extract_obj(old);
	}
}
#endif
