/* Whether the ledger keeps accounts, which it does only for the host's own kinds of payment. */
#pragma once

struct economic_gameplay_authority {
	static bool active();
};
