/* Whom the ledger gives each item to. */
#pragma once

#include <stdint.h>

enum class item_owner_type { room, player };
enum class item_custody_state { absent, active };

struct item_owner_identity {
	item_owner_type type;
	uint64_t id, context;
};

struct item_ownership_runtime_entry {
	item_owner_identity owner;
	item_custody_state state;
	uint64_t item_revision;
};

bool item_ownership_runtime_lookup(uint64_t item_uid, item_ownership_runtime_entry *entry);
bool item_owner_identity_equal(const item_owner_identity &left, const item_owner_identity &right);
