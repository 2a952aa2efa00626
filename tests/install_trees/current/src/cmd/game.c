#include "host.h"
#include "mob/studioproc.h"
#include "studioproc_hooks.h" /* studioproc */

void boot_db()
{
	studioproc_library();
	studioproc_boot();
	ne_init_events();
}

enum class captured { ok, refused };

captured
player_snapshot_capture(P_char who, int revision)
{
	STUDIOPROC_SAVE(who, 0); /* studioproc */
	return who && revision ? captured::ok : captured::refused;
}

captured player_save_pipeline_terminal(P_char who)
{
	STUDIOPROC_SAVE(who, 0); /* studioproc */
	return player_snapshot_capture(who, roll());
}

captured player_item_snapshot_list_capture(P_char owner)
{
	if (owner && IS_NPC(owner)) STUDIOPROC_SAVE(owner, 0); /* studioproc */
	return owner ? captured::ok : captured::refused;
}

captured player_item_snapshot_contents_capture(P_obj container)
{
	STUDIOPROC_SAVE_CONTENTS(container); /* studioproc */
	return container ? captured::ok : captured::refused;
}

void say(P_char ch, const char *words)
{
	studioproc_speech(ch, words);
}

void die(P_char ch, P_char killer)
{
	studioproc_kill(killer, ch);
	make_corpse(ch);
}

void act(const char *text, int hidden, P_char ch, P_obj obj, void *other, int audience, bool plain)
{
	STUDIOPROC_ACT(text, ch, obj, other, audience); /* studioproc */
	if (hidden || obj || other || audience || plain)
		tell(text, ch);
}

void act(const char *text, int hidden, P_char ch, P_obj obj, void *other, int audience)
{
	act(text, hidden, ch, obj, other, audience, false);
}

int64_t coin_debit_value(int);
void announce_coin_give(P_char, P_char, int64_t);
void bulk_drop_object(P_char, P_obj);

namespace
{
bool item_get_rejected = false, item_get_ack_publication = false;

void start_bulk_drop(P_char actor)
{
	for (P_obj object = actor->carrying, later = nullptr; object; object = later)
	{
		if (STUDIOPROC_ON(DROP) && !(OBJ_CARRIED_BY(object, actor))) break; /* studioproc */
		later = object->next_content;
		if (STUDIOPROC_DROP(actor, object)) { if (IS_ALIVE(actor)) continue; else return; } /* studioproc */
		bulk_drop_object(actor, object);
	}
}

bool begin_coin_give_credit(P_char sender, P_char recipient, const int &coins)
{
	const int64_t worth = coin_debit_value(coins);
	const auto is_enough = [&]() { return worth > 0; };
	if (!is_enough())
		return false;
	announce_coin_give(sender, recipient, worth);
	STUDIOPROC_BRIBE(sender, recipient, worth > 2147483647 ? 2147483647 : static_cast<int>(worth)); /* studioproc */
	return true;
}
}

void do_give(P_char ch, P_char to, int /*cmd*/)
{
	P_obj gift = ch->carrying;
	if (!gift || begin_coin_give_credit(ch, to, roll()))
		return start_bulk_drop(ch);
	if (STUDIOPROC_OFFER(ch, gift, to)) return; /* studioproc */
	obj_from_char(gift);
	obj_to_char(gift, to);
	studioproc_give(to, gift, ch);
}

template <class Item> class timed_use;

class device_adapter final : public skill_data
{
    public:
	void resolve(P_char user, const int &spell) const noexcept
	{
		if (STUDIOPROC_REFUSES_SPELL(user, spell, user->foe, nullptr)) return; /* studioproc */
		skills[spell].spell_pointer(1, user, nullptr, 0, user->foe, nullptr);
	}
	/* Not the host's function of that name, though it is the longer. */
	int die(P_char ch, P_char killer) const { return ch->life + killer->life + ch->moves + killer->moves; }
};

bool take_coins(P_char actor, P_obj pile)
{
	if (STUDIOPROC_GET(actor, pile)) return FALSE; /* studioproc */
	actor->points.cash[0] += pile->type;
	return true;
}

void get(P_char ch, P_obj obj, P_obj bag, int /*showit*/)
{
	item_get_rejected = true;
	if (item_get_ack_publication)
		goto checked;
	if (bag && bag->type)
		return;
checked:
	if (STUDIOPROC_ON(GET) && !(bag ? OBJ_INSIDE(obj) && obj->loc.inside == bag : OBJ_ROOM(obj) && obj->loc.room == ch->in_room)) { item_get_rejected = true; return; } /* studioproc */
	if (studioproc_aside(item_get_ack_publication), studioproc_aside(item_get_rejected), STUDIOPROC_GET(ch, obj)) { item_get_rejected = true; return; } /* studioproc */
	if (obj->type == ITEM_MONEY)
		return;
	obj_to_char(obj, ch);
	item_get_rejected = false;
}

void unsaved(P_obj);

/* Skipping an object here would never end. */
static void start_empty(P_char ch, P_obj from, P_obj to)
{
	while (P_obj first = from->contains) {
		if (OBJ_ROOM(first->loc.inside) && STUDIOPROC_REFUSES(GET, ch, first, 0)) { if (IS_ALIVE(ch)) break; else return; } /* studioproc */
		if (!OBJ_ROOM(first->loc.inside) && OBJ_ROOM(to) && STUDIOPROC_REFUSES(DROP, ch, first, 0)) { if (IS_ALIVE(ch)) break; else return; } /* studioproc */
		unsaved(first);
		obj_to_obj(first, to);
	}
	tell("Done.", ch);
}

void do_empty(P_char ch)
{
	start_empty(ch, ch->carrying, ch->equipment[0]);
}

extern "C" int execl(const char *, const char *, ...);

bool copyover_save(bool is_small)
{
	if (roll())
		return false;
	STUDIOPROC_COPYOVER(0); /* studioproc */
	if (is_small)
		execl("server", "-m", nullptr);
	else
		execl("server", "", nullptr);
	return false;
}

int copyover_recover()
{
	int success = 0;
	if (roll())
		goto failed;
	success = 1;
	STUDIOPROC_COPYOVER(1); /* studioproc */
	return success;
failed:
	return 0;
}
