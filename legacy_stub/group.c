/* Followers, groups, pets and mounts. */
#include "stub.h"

namespace
{
void share_group(group_list *group)
{
	for (group_list *member = group; member; member = member->next)
		member->ch->group = group;
}

/* A group of one is no group. */
void leave_group(P_char ch)
{
	group_list *group = ch->group, **link = &group;
	if (!group)
		return;
	while ((*link)->ch != ch)
		link = &(*link)->next;
	group_list *own = *link;
	*link = own->next;
	delete own;
	ch->group = NULL;
	share_group(group);
	if (group && !group->next)
		leave_group(group->ch);
}

void join_group(P_char ch, P_char leader)
{
	leave_group(ch);
	if (!leader->group)
		leader->group = new group_list{ leader, NULL };
	group_list *last = leader->group;
	while (last->next)
		last = last->next;
	last->next = new group_list{ ch, NULL };
	ch->group = leader->group;
	act("You join $N's group.", FALSE, ch, NULL, leader, TO_CHAR);
	act("$n joins your group.", FALSE, ch, NULL, leader, TO_VICT);
}

P_char someone_named(P_char ch, const char *argument)
{
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char other = get_char_room_vis(ch, name);
	if (!other)
		tell(ch, "They are not here.");
	return other;
}
}

bool grouped(P_char ch, P_char other)
{
	return sound(ch, "grouped") && sound(other, "grouped") && ch->group && ch->group == other->group;
}

void add_follower(P_char ch, P_char leader)
{
	for (P_char ahead = leader; ahead; ahead = ahead->following)
		if (ahead == ch)
			return;
	stop_follower(ch);
	ch->following = leader;
	leader->followers = new follow_type{ ch, leader->followers };
}

/* Only a player's pet ever comes free. */
int setup_pet(P_char mob, P_char ch, int duration, int flag)
{
	if (!sound(mob, "setup_pet") || !sound(ch, "setup_pet"))
		return 0;
	affected_type charm = {};
	charm.type = SPELL_CHARM_PERSON;
	charm.flags = AFFTYPE_NODISPEL;
	charm.bitvector = AFF_CHARM;
	charm.duration = IS_PC(ch) || IS_PC_PET(ch) ? duration : -1;
	affect_to_char(mob, &charm);
	body(mob)->master = ch;
	if (flag & PET_NOCASH)
		GET_COPPER(mob) = GET_SILVER(mob) = GET_GOLD(mob) = GET_PLATINUM(mob) = 0;
	return charm.duration;
}

void stop_follower(P_char ch)
{
	if (!ch->following)
		return;
	follow_type **link = &ch->following->followers;
	while ((*link)->follower != ch)
		link = &(*link)->next;
	follow_type *own = *link;
	*link = own->next;
	delete own;
	ch->following = body(ch)->master = NULL;
}

void stop_riding(P_char ch)
{
	if (P_char mount = body(ch)->mount)
		body(ch)->mount = body(mount)->rider = NULL;
}

void stub::leave_company(P_char ch)
{
	stop_follower(ch);
	while (ch->followers)
		stop_follower(ch->followers->follower);
	leave_group(ch);
	stop_riding(ch);
	if (body(ch)->rider)
		stop_riding(body(ch)->rider);
}

P_char get_linked_char(P_char ch, ush_int type)
{
	if (!readable(ch, "get_linked_char"))
		return NULL;
	return type == LNK_PET ? body(ch)->master : type == LNK_RIDING ? body(ch)->mount : NULL;
}

P_char get_linking_char(P_char ch, ush_int type)
{
	if (!readable(ch, "get_linking_char"))
		return NULL;
	for (follow_type *link = type == LNK_PET ? ch->followers : NULL; link; link = link->next)
		if (body(link->follower)->master)
			return link->follower;
	return type == LNK_RIDING ? body(ch)->rider : NULL;
}

void do_follow(P_char ch, char *argument, int)
{
	P_char leader = someone_named(ch, argument);
	if (leader == ch) {
		stop_follower(ch);
		return tell(ch, "You follow nobody.");
	}
	for (P_char ahead = leader; ahead; ahead = ahead->following)
		if (ahead == ch)
			return tell(ch, "You would go round in circles.");
	if (!leader)
		return;
	add_follower(ch, leader);
	act("You now follow $N.", FALSE, ch, NULL, leader, TO_CHAR);
	act("$n now follows you.", TRUE, ch, NULL, leader, TO_VICT);
}

/* "group all" enrols the followers who are here. Nobody's consent is needed. */
void do_group(P_char ch, char *argument, int)
{
	if (isname("all", argument)) {
		for (follow_type *link = ch->followers; link; link = link->next)
			if (link->follower->in_room == ch->in_room &&
			    (!ch->group || link->follower->group != ch->group))
				join_group(link->follower, ch);
	} else if (P_char other = someone_named(ch, argument)) {
		if (other == ch || (ch->group && other->group == ch->group))
			leave_group(other);
		else
			join_group(other, ch);
	}
}

void do_mount(P_char ch, char *argument, int)
{
	P_char mount = someone_named(ch, argument);
	if (!mount)
		return;
	if (mount == ch || IS_PC(mount) || GET_RIDER(mount) || GET_MOUNT(mount) || GET_RIDER(ch) || GET_MOUNT(ch))
		return tell(ch, "You cannot ride that.");
	body(ch)->mount = mount;
	body(mount)->rider = ch;
	announce("You mount $N.", "$n mounts $N.", ch, NULL, mount);
}

void do_dismount(P_char ch, char *, int)
{
	if (!GET_MOUNT(ch))
		return tell(ch, "You are not riding.");
	stop_riding(ch);
	announce("You dismount.", "$n dismounts.", ch);
}
