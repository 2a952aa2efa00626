/* Asking the ledger to give a player an item. */
#pragma once

#include "structs.h"

/* When it refuses, the object is still the caller's. Otherwise the ledger places it later, or frees it. */
bool item_creation_grant_submit_to_player(P_char actor, P_obj object, P_char recipient, P_obj target_container = NULL);
bool item_movement_transaction_player_busy(P_char actor);
