/* The ledger of players' items and coins, on the hosts that keep one. On the others nothing needs it. */
#pragma once

extern "C" {
/* What the ledger knows an object by. Never reused. */
unsigned long long sp_item_id(P_obj obj);
/* Changes whenever the ledger commits a move of that item; 0 if it has never heard of it. */
unsigned long long sp_item_revision(unsigned long long id);
/* Whether `ch` is a player whose items the ledger tracks, and this is such an item. */
bool sp_ledger_tracks(P_obj obj, P_char ch);
/* Whether it turns to dust as that player gets it. */
bool sp_crumbles_for(P_obj obj, P_char ch);
bool sp_ledger_gives(P_obj obj, P_char ch);
/* False if the ledger refused; the object is then still the caller's. `container` may be null. */
bool sp_grant(P_obj obj, P_char ch, P_obj container);
/* Whether it has yet to finish any move of an item to or from this player. */
bool sp_ledger_is_busy(P_char ch);

/* Whether the ledger would accept a change of this player's purse now. */
bool sp_purse_is_free(P_char ch);
/* False if the ledger refused. Otherwise it calls `done`, at once or pulses later. */
bool sp_pay(P_char ch, int copper, void (*done)(P_char ch, bool committed));
}
