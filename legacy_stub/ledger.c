/* The third shape of host: a player's items and coins change only once a ledger has committed that, which takes
 * time and may fail. The stub's own commands commit at once; what the engine asks for waits its turn. */
#include "stub.h"

#ifdef STUB_LEDGER
#include <algorithm>
#include <map>

#include "currency_transaction.h"
#include "economic_gameplay_authority.h"
#include "item_movement_transaction.h"
#include "item_ownership_runtime.h"

namespace
{
struct Request {
	int pid;
	long due;
	Held item, container; /* for coins, both are empty */
	int64_t coins;
	currency_completion_fn completion;
	/* Of an item that the host freed while it waited, and makes again if the grant commits. */
	uint64_t stray_uid = 0;
	int stray_rnum = 0;
};
vector<Request> requests;
/* By uid. Freeing an item leaves its row. */
map<uint64_t, item_ownership_runtime_entry> rows;
bool hindered;

item_owner_identity owner_for(P_char ch)
{
	if (!ch || IS_NPC(ch))
		return { item_owner_type::room, 0, 0 };
	return { item_owner_type::player, static_cast<uint64_t>(GET_PID(ch)), 0 };
}

bool owns(P_char ch, P_obj obj)
{
	const auto row = rows.find(obj->obj_uid);
	return row != rows.end() && item_owner_identity_equal(row->second.owner, owner_for(ch));
}

void record(P_obj obj, P_char ch)
{
	if ((ch && IS_PC(ch)) || rows.count(obj->obj_uid))
		rows[obj->obj_uid] = { owner_for(ch), item_custody_state::active, rows[obj->obj_uid].item_revision + 1 };
	for (P_obj inner = obj->contains; inner; inner = inner->next_content)
		record(inner, ch);
}

bool is_tracked(P_obj obj)
{
	return obj->type != ITEM_MONEY && !(obj->type == ITEM_CORPSE && IS_SET(obj->value[1], PC_CORPSE));
}

bool is_waiting(P_char ch)
{
	return any_of(requests.begin(), requests.end(), [&](const Request &request) {
		return request.pid == GET_PID(ch);
	});
}

P_char player_of(const Request &request)
{
	P_char ch = character_list;
	while (ch && !(IS_PC(ch) && GET_PID(ch) == request.pid && present(ch)))
		ch = ch->next;
	return ch;
}

void finish_grant(const Request &request, P_char ch, bool committed)
{
	P_obj obj = request.item.obj, box = request.container.obj;
	if (!request.item.live() || !OBJ_NOWHERE(obj))
		return used_after("the ledger", "an item that it was granting");
	if (!committed) {
		tell(ch, "The ledger did not commit your item.");
		return extract_obj(obj);
	}
	if (thing(obj)->crumbles && !IS_TRUSTED(ch))
		fault("%s crumbled during its grant, which blocks all later ones", obj->short_description);
	record(obj, ch);
	obj_to_char(obj, ch);
	if (request.item.live() && request.container.live() && OBJ_CARRIED_BY(box, ch)) {
		obj_from_char(obj);
		obj_to_obj(obj, box);
	}
}

void finish_stray(const Request &request, P_char ch, bool committed)
{
	if (P_obj obj = committed ? read_object(request.stray_rnum, REAL) : NULL) {
		obj->obj_uid = request.stray_uid;
		record(obj, ch);
		obj_to_char(obj, ch);
	}
}

void finish_payment(const Request &request, P_char ch, bool committed)
{
	committed &= GET_MONEY(ch) + request.coins >= 0;
	if (committed)
		request.coins > 0 ? ADD_MONEY(ch, request.coins) : (void)SUB_MONEY(ch, -request.coins, 0);
	if (request.completion) {
		Handover handover;
		request.completion(ch, committed, {}, 0, NULL, 0);
	}
}

bool submit_coins(P_char ch, int64_t coins, currency_completion_fn completion)
{
	if (!coins || quirks.ledger_accounting || !currency_transaction_can_submit(ch) || GET_MONEY(ch) + coins < 0)
		return false;
	requests.push_back({ GET_PID(ch), pulse + quirks.ledger_delay, Held(NULL), Held(NULL), coins, completion });
	return true;
}
}

bool item_owner_identity_equal(const item_owner_identity &left, const item_owner_identity &right)
{
	return left.type == right.type && left.id == right.id;
}

bool item_ownership_runtime_lookup(uint64_t item_uid, item_ownership_runtime_entry *entry)
{
	const auto row = rows.find(item_uid);
	if (row != rows.end())
		*entry = row->second;
	return row != rows.end();
}

/* It only fills a plain container that the player carries loose. */
bool item_creation_grant_submit_to_player(P_char, P_obj object, P_char recipient, P_obj box)
{
	if (!sound(object, "a grant") || !sound(recipient, "a grant") || IS_NPC(recipient) || !OBJ_NOWHERE(object))
		return false;
	if (quirks.ledger_busy > 0 || (box && !(OBJ_CARRIED_BY(box, recipient) && box->type == ITEM_CONTAINER)))
		return false;
	requests.push_back({ GET_PID(recipient), pulse + quirks.ledger_delay, Held(object), Held(box), 0, NULL });
	return true;
}

/* Then it refuses our payments, though it says that it could take one. */
bool economic_gameplay_authority::active() { return quirks.ledger_accounting; }

bool item_movement_transaction_player_busy(P_char ch)
{
	return sound(ch, "the ledger") && any_of(requests.begin(), requests.end(), [&](const Request &request) {
		       return !request.coins && request.pid == GET_PID(ch);
	       });
}

bool currency_transaction_can_submit(P_char ch)
{
	return sound(ch, "a payment") && IS_PC(ch) && quirks.ledger_busy <= 0 && !is_waiting(ch);
}

bool currency_transaction_submit_wallet_value(P_char ch, int64_t value, currency_reason_type, int64_t,
					      critical_source_site, critical_deadline_class,
					      currency_completion_fn completion, const void *, size_t)
{
	return submit_coins(ch, value, completion);
}

bool stub::ledger_admits(P_obj obj, P_char ch, int where)
{
	if (depth > 1) {
		record(obj, ch);
		return true;
	}
	if (!ch || IS_NPC(ch) || !is_tracked(obj) || (where != LOC_INSIDE && owns(ch, obj)))
		return true;
	if (where != LOC_CARRIED) {
		fault("%s reached %s behind the ledger's back", obj->short_description, J_NAME(ch));
		return true;
	}
	if (!item_creation_grant_submit_to_player(ch, obj, ch)) {
		tell(ch, "The ledger is too busy for your item.");
		extract_obj(obj);
	}
	return false;
}

bool stub::ledger_takes_over(P_char ch, int coins, bool *accepted)
{
	if (depth > 1 || IS_NPC(ch))
		return false;
	*accepted = submit_coins(ch, coins, NULL);
	return true;
}

bool stub::ledger_is_hindered() { return hindered; }

/* A result waits for a player who is away. */
void stub::run_ledger()
{
	Inside inside;
	hindered |= quirks.ledger_delay || quirks.ledger_busy || quirks.ledger_failures || quirks.ledger_accounting || hostility.on;
	strikes_now(quirks.ledger_busy);
	for (Request &request : requests) {
		if (request.item.live() && strikes_now(quirks.ledger_strays)) {
			request.stray_uid = request.item.obj->obj_uid;
			request.stray_rnum = request.item.obj->R_num;
			extract_obj(request.item.obj);
		}
	}
	for (size_t at = 0; at < requests.size();) {
		const Request request = requests[at];
		P_char ch = request.due <= pulse ? player_of(request) : NULL;
		if (!ch) {
			at++;
			continue;
		}
		requests.erase(requests.begin() + at);
		const auto finish = request.coins ? finish_payment : request.stray_uid ? finish_stray : finish_grant;
		finish(request, ch, !strikes_now(quirks.ledger_failures));
	}
}

void stub::forget_ledger()
{
	requests.clear();
	rows.clear();
	hindered = false;
}
#else
bool stub::ledger_admits(P_obj, P_char, int) { return true; }
bool stub::ledger_takes_over(P_char, int, bool *) { return false; }
bool stub::ledger_is_hindered() { return false; }
void stub::run_ledger() {}
void stub::forget_ledger() {}
#endif
