/* Looking at the world and at oneself. */
#include "stub.h"

namespace
{
void list_objects(P_char ch, P_obj list, const char *suffix)
{
	for (P_obj obj = list; obj; obj = obj->next_content)
		if (CAN_SEE_OBJ(ch, obj))
			tell(ch, printed("%s%s", obj->short_description, suffix));
}

const char *posture_of(P_char ch)
{
	static const char *const postures[] = { "lies", "sits", "kneels", "stands" };
	if (!IS_ALIVE(ch))
		return "lies dead";
	return !IS_AWAKE(ch) ? "sleeps" : IS_FIGHTING(ch) ? "is fighting" : postures[GET_POS(ch)];
}

void show_room(P_char ch, int index)
{
	const room_data &room = world[index];
	tell(ch, printed("&+C%s&n", room.name));
	if (const size_t length = strlen(room.description))
		send_to_char(printed(strchr("\r\n", room.description[length - 1]) ? "%s" : "%s\r\n", room.description)
				     .c_str(),
			     ch);
	if (index == ch->in_room)
		do_exits(ch, NULL, CMD_EXITS);
	list_objects(ch, room.contents, " lies here.");
	for (P_char other = room.people; other; other = other->next_in_room)
		if (other != ch && CAN_SEE(ch, other))
			tell(ch, printed("%s %s here.", PERS(other, ch, FALSE), posture_of(other)));
}

char *find_extra_near(P_char ch, char *word)
{
	for (P_obj obj : ch->equipment)
		if (char *text = obj ? find_ex_description(word, obj->ex_description) : NULL)
			return text;
	for (P_obj list : { ch->carrying, world[ch->in_room].contents })
		for (P_obj obj = list; obj; obj = obj->next_content)
			if (char *text = find_ex_description(word, obj->ex_description))
				return text;
	return NULL;
}
}

/* The host hides nothing but its own _id_ entries. */
char *find_ex_description(char *word, struct extra_descr_data *list)
{
	for (; list; list = list->next)
		if (list->keyword && strncmp(list->keyword, "_id_", 4) && isname(word, list->keyword))
			return list->description;
	return NULL;
}

void do_look(P_char ch, char *argument, int)
{
	HostCall call;
	if (!sound(ch, "do_look") || !sound_room(ch->in_room, "do_look") || counting || !listens(ch))
		return;
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	if (!IS_AWAKE(ch) || IS_AFFECTED(ch, AFF_BLIND)) {
		tell(ch, "You cannot see a thing.");
	} else if (!*name) {
		show_room(ch, ch->in_room);
	} else if (P_char other = get_char_room_vis(ch, name)) {
		tell(ch, printed("%s has %d of %d hit points.", PERS(other, ch, FALSE), GET_HIT(other),
				 GET_MAX_HIT(other)));
	} else if (const char *text = find_extra_near(ch, name)) {
		tell(ch, text);
	} else if (P_obj obj = find_near(ch, name)) {
		tell(ch, printed(obj->contains ? "%s holds:" : "You see %s.", obj->short_description));
		list_objects(ch, obj->contains, "");
	} else {
		tell(ch, "You do not see that here.");
	}
}

void new_look(P_char ch, const char *, int, int room)
{
	HostCall call;
	if (!sound(ch, "new_look") || !sound_room(room, "new_look") || counting || !listens(ch))
		return;
	if (!IS_AWAKE(ch) || IS_AFFECTED(ch, AFF_BLIND))
		tell(ch, "You cannot see a thing.");
	else
		show_room(ch, room);
}

void do_exits(P_char ch, char *, int)
{
	string exits;
	for (int dir = 0; dir < NUM_EXITS; dir++) {
		const room_direction_data *way = EXIT(ch, dir);
		if (way && way->to_room == NOWHERE)
			fault("an exit of room %d leads to room -1, which the host would read", world[ch->in_room].number);
		else if (way && !(way->exit_info & (EX_SECRET | EX_BLOCKED)))
			exits += printed(way->exit_info & EX_CLOSED ? " %s (closed)" : " %s", dirs[dir]);
	}
	tell(ch, printed("&+gExits:%s&n", exits.empty() ? " none" : exits.c_str()));
}

void do_score(P_char ch, char *, int)
{
	tell(ch, printed("You are %s, level %d.", J_NAME(ch), GET_LEVEL(ch)));
	tell(ch, printed("Hit points %d/%d, mana %d/%d, moves %d/%d.", GET_HIT(ch), GET_MAX_HIT(ch), GET_MANA(ch),
			 GET_MAX_MANA(ch), GET_VITALITY(ch), GET_MAX_VITALITY(ch)));
	tell(ch, printed("Alignment %d, experience %d, coins %d.", GET_ALIGNMENT(ch), GET_EXP(ch), GET_MONEY(ch)));
	tell(ch, printed("Armor %d, hitroll %d, damroll %d, strength %d.", ch->points.curr_armor, ch->points.hitroll,
			 ch->points.damroll, GET_C_STR(ch)));
	for (affected_type *af = ch->affected; af; af = af->next)
		if (!(af->flags & AFFTYPE_NOSHOW) && af->type < MAX_AFFECT_TYPES)
			tell(ch, printed("You are affected by %s.", spells[af->type]));
}

void do_inventory(P_char ch, char *, int)
{
	tell(ch, ch->carrying ? "You carry:" : "You carry nothing.");
	list_objects(ch, ch->carrying, "");
}

void do_equipment(P_char ch, char *, int)
{
	tell(ch, "You are using:");
	for (P_obj obj : ch->equipment)
		list_objects(ch, obj, "");
}
