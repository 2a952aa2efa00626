/* The ledger of players' items and coins. */
#include "shim.h"

#ifdef SP_LEDGER
#include "currency_transaction.h"
#include "item_movement_transaction.h"
#include "item_ownership_runtime.h"
#ifdef SP_HAS_economic_gameplay_authority
#include "economic_gameplay_authority.h"
#endif
#ifdef SP_HAS_currency_transaction_can_submit_nonrebasable
#define currency_transaction_can_submit currency_transaction_can_submit_nonrebasable
#endif

unsigned long long sp_item_id(P_obj obj) { return obj->obj_uid; }

unsigned long long sp_item_revision(unsigned long long id)
{
	return sp_ask([&]() -> unsigned long long {
		item_ownership_runtime_entry row = {};
		return item_ownership_runtime_lookup(id, &row) ? row.item_revision + 1 : 0;
	});
}

/* Coins and players' corpses are saved in ways of their own, and a locker's stand-in has no id. */
bool sp_ledger_tracks(P_obj obj, P_char ch)
{
	const bool player_corpse = obj->type == ITEM_CORPSE && IS_SET(obj->value[1], PC_CORPSE);
	return IS_PC(ch) && GET_PID(ch) > 0 && obj->obj_uid && obj->type != ITEM_MONEY && !player_corpse;
}

bool sp_crumbles_for(P_obj obj, P_char ch) { return IS_SET(obj->extra2_flags, ITEM2_CRUMBLELOOT) && !IS_TRUSTED(ch); }

bool sp_ledger_gives(P_obj obj, P_char ch)
{
	return sp_ask([&] {
		const item_owner_identity player = { item_owner_type::player, static_cast<uint64_t>(GET_PID(ch)), 0 };
		item_ownership_runtime_entry row = {};
		return item_ownership_runtime_lookup(obj->obj_uid, &row) && row.state == item_custody_state::active &&
		       item_owner_identity_equal(row.owner, player);
	});
}

bool sp_grant(P_obj obj, P_char ch, P_obj container)
{
	return sp_guard([&] { return item_creation_grant_submit_to_player(ch, obj, ch, container); });
}

bool sp_ledger_is_busy(P_char ch) { return sp_ask([&] { return item_movement_transaction_player_busy(ch); }); }

bool sp_purse_is_free(P_char ch)
{
	return sp_ask([&] {
#ifdef SP_HAS_economic_gameplay_authority
		/* While it keeps accounts, the host takes only its own kinds of payment. */
		if (economic_gameplay_authority::active())
			return false;
#endif
		return currency_transaction_can_submit(ch);
	});
}

static void (*on_paid)(P_char, bool);

static void paid(P_char ch, bool committed, const currency_command_result &, unsigned, const uint8_t *, size_t)
{
	on_paid(ch, committed);
}

bool sp_pay(P_char ch, int copper, void (*done)(P_char, bool))
{
	on_paid = done;
	const auto reason = copper > 0 ? currency_reason_type::wallet_reward : currency_reason_type::wallet_spend;
	return sp_ask([&] {
		return currency_transaction_submit_wallet_value(ch, copper, reason, 0, critical_source_site::command,
								critical_deadline_class::interactive, paid, nullptr, 0);
	});
}
#else
unsigned long long sp_item_id(P_obj) { return 0; }
unsigned long long sp_item_revision(unsigned long long) { return 0; }
bool sp_ledger_tracks(P_obj, P_char) { return false; }
bool sp_crumbles_for(P_obj, P_char) { return false; }
bool sp_ledger_gives(P_obj, P_char) { return false; }
bool sp_grant(P_obj, P_char, P_obj) { return false; }
bool sp_ledger_is_busy(P_char) { return false; }
bool sp_purse_is_free(P_char) { return true; }
bool sp_pay(P_char, int, void (*)(P_char, bool)) { return false; }
#endif
