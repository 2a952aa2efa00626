/* Rare troubles of the host, which a scenario asks for by name and number. */
#include <stdexcept>

#include "stub.h"

Quirks stub::quirks;

bool stub_quirk(const char *name, int amount)
{
	const pair<const char *, int *> known[] = {
		{ "refused_events", &quirks.refused_events }, { "failed_questions", &quirks.failed_questions },
		{ "ledger_delay", &quirks.ledger_delay },     { "ledger_failures", &quirks.ledger_failures },
		{ "ledger_busy", &quirks.ledger_busy },       { "lost_seconds", &quirks.lost_seconds },
		{ "ledger_accounting", &quirks.ledger_accounting }, { "ledger_strays", &quirks.ledger_strays },
	};
	for (const auto &quirk : known) {
		if (!strcasecmp(quirk.first, name)) {
			*quirk.second = amount;
			return true;
		}
	}
	return false;
}

bool stub::strikes_now(int &times_left)
{
	if (times_left <= 0)
		return false;
	times_left--;
	return true;
}

void stub::answer_or_throw()
{
	if (!depth && strikes_now(quirks.failed_questions))
		throw runtime_error("a question failed");
}
