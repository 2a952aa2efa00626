/* Asking the ledger to change a player's purse. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "structs.h"

enum class currency_reason_type { wallet_reward, wallet_spend };
enum class critical_source_site { command };
enum class critical_deadline_class { interactive };
struct currency_command_result {};

using currency_completion_fn = void (*)(P_char character, bool committed, const currency_command_result &result,
					unsigned error_code, const uint8_t *context, size_t context_size);

bool currency_transaction_can_submit(P_char character);
bool currency_transaction_submit_wallet_value(P_char character, int64_t value, currency_reason_type reason,
					      int64_t reason_id, critical_source_site site,
					      critical_deadline_class deadline, currency_completion_fn completion,
					      const void *context, size_t context_size);
