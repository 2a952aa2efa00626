/* The table of artifacts. The host keeps it in its database, so it outlasts a reboot. */
#include <map>

#include "stub.h"

namespace
{
struct Row {
	bool owned; /* a player has held it, so its time is running */
	string where;
};
map<int, Row> table;
}

bool get_artifact_data_sql(int vnum, arti_data *)
{
	const auto row = table.find(vnum);
	return row != table.end() && row->second.owned;
}

/* What staff hold is not tracked. */
void artifact_update_location_sql(P_obj arti)
{
	if (!sound(arti, "artifact_update_location_sql") || !IS_ARTIFACT(arti))
		return;
	P_obj outer = outermost(arti);
	P_char holder = holder_of(arti);
	if (holder && IS_TRUSTED(holder))
		return;
	Row &row = table[OBJ_VNUM(arti)];
	row.owned |= holder && IS_PC(holder);
	row.where = holder	    ? printed("with %s", J_NAME(holder)) :
		    OBJ_ROOM(outer) ? printed("in room %d", world[outer->loc.room].number) :
				      "not in the game";
}

/* It clears the row of the vnum, whoever holds another copy. */
bool remove_owned_artifact_sql(P_obj arti, int)
{
	if (!sound(arti, "remove_owned_artifact_sql") || !IS_ARTIFACT(arti))
		return false;
	table[OBJ_VNUM(arti)] = { false, "not in the game" };
	return true;
}

void do_artifact_sql(P_char ch, char *, int)
{
	for (const auto &row : table)
		tell(ch, printed("Artifact %d is %s.", row.first, row.second.where.c_str()));
}

void stub::forget_artifacts() { table.clear(); }
