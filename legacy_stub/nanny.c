/* Players: their saved files, entering the game and leaving it. */
#include "persistence_checkpoint.h"
#include "saves.h"
#include "studioproc_hooks.h" /* studioproc */

namespace
{
struct Account {
	uint64_t id;
	string name;
	Sheet sheet;
	int room;
	bool played;
	stat_data stats;
	char_point_data points;
	sh_int alignment;
	vector<pair<int, int>> skills;
	vector<affected_type> affects;
	SavedItems items;
	P_char online;
	unsigned changed;
};
vector<Account> accounts;

Account *account_of(uint64_t id)
{
	return id >= FIRST_PLAYER && id - FIRST_PLAYER < accounts.size() ? &accounts[id - FIRST_PLAYER] : NULL;
}

P_char restore_character(Account &account)
{
	Body *ch = new_character(account.sheet);
	const bool staff = account.sheet.flags & SHEET_STAFF, hidden = account.sheet.flags & SHEET_HIDDEN;
	ch->id = account.id;
	ch->only.pc = new pc_only_data{ static_cast<int>(account.id - FIRST_PLAYER) + 1, 0 };
	ch->only.pc->wiz_invis = staff && hidden ? MAXLVLMORTAL : 0;
	ch->specials.affected_by |= hidden && !staff ? AFF_HIDE : 0;
	ch->player.name = str_dup(account.name.c_str());
	GET_HOME(ch) = GET_BIRTHPLACE(ch) = GET_ORIG_BIRTHPLACE(ch) = blueprint.home;
	if (account.played) {
		ch->base_stats = account.stats;
		body(ch)->weighed_con = ch->base_stats.Con;
		ch->skills = account.skills;
		GET_ALIGNMENT(ch) = account.alignment;
		for (auto af = account.affects.rbegin(); af != account.affects.rend(); ++af)
			affect_to_char(ch, &*af);
		ch->points = account.points;
		balance_affects(ch);
	}
	return account.online = ch;
}

/* What is left of a short affect is on its event. */
int time_left(P_char ch, affected_type *af)
{
	for (P_nevent event = af->flags & AFFTYPE_SHORT ? ch->nevents : NULL; event; event = event->next_char_nev)
		if (event->func == event_short_affect && *static_cast<affected_type **>(event->data) == af)
			return ne_event_time(event);
	return af->duration;
}

#ifdef STUB_CURRENT
long stored_total(const vector<affected_type> &affects)
{
	long total = 0;
	for (const affected_type &af : affects)
		total += af.flags & AFFTYPE_NOAPPLY ? af.modifier : 0;
	return total;
}

/* Between full saves the host writes only what is marked, so a crash would lose the rest. */
void check_marked(Account &account, const vector<affected_type> &before)
{
	if (!hostility.on && stored_total(before) != stored_total(account.affects) &&
	    !(account.changed & PLAYER_COMPONENT_AFFECTS))
		fault("%s's stored affects changed, and the host was not told", account.name.c_str());
	account.changed = 0;
}
#else
void check_marked(Account &, const vector<affected_type> &) {}
#endif
}

#ifdef STUB_CURRENT
void mark_player_dirty_components(int pid, unsigned components)
{
	if (Account *account = account_of(FIRST_PLAYER + pid - 1))
		account->changed |= components;
}
#endif

void stub::save_player(P_char ch)
{
	Account &account = *account_of(body(ch)->id);
	const bool dead = !IS_ALIVE(ch);
	account.played = true;
	account.room = dead || ch->in_room == NOWHERE ? blueprint.home : world[ch->in_room].number;
	account.stats = ch->base_stats;
	account.points = ch->points;
	if (dead)
		account.points.hit = account.points.max_hit;
	account.alignment = GET_ALIGNMENT(ch);
	account.skills = body(ch)->skills;
	vector<affected_type> before;
	before.swap(account.affects);
	for (affected_type *af = ch->affected; af; af = af->next) {
		if (!(af->flags & AFFTYPE_NOSAVE)) {
			account.affects.push_back(*af);
			account.affects.back().duration = time_left(ch, af);
			account.affects.back().context = NULL;
		}
	}
	if (!dead)
		check_marked(account, before);
	account.items = save_items(ch, account.affects.size());
}

SavedItems &stub::saved_items_of(uint64_t id) { return account_of(id)->items; }

uint64_t stub::create_player(const char *name, int room, const Sheet &sheet)
{
	accounts.emplace_back();
	Account &account = accounts.back();
	account.id = FIRST_PLAYER + accounts.size() - 1;
	account.name = name;
	account.sheet = sheet;
	account.room = room;
	if (sheet.flags & SHEET_STAFF && sheet.level <= MAXLVLMORTAL)
		account.sheet.level = OVERLORD;
	return account.id;
}

P_char stub::find_player(uint64_t id)
{
	Account *account = account_of(id);
	P_char ch = account ? account->online : NULL;
	return ch && body(ch)->life == LIVE && body(ch)->id == id ? ch : NULL;
}

/* Items are loaded while their owner is in no list and no room. */
void enter_game(P_desc d)
{
	P_char ch = d->character;
	const Account &account = *account_of(body(ch)->id);
	restore_items(ch, account.items);
	list_character(ch);
	if (!char_to_room(ch, real_room(account.room), -2))
		return;
	act("$n has entered the game.", TRUE, ch, NULL, NULL, TO_ROOM);
	do_look(ch, NULL, CMD_LOOK);
	STUDIOPROC_LOGIN(d->character); /* studioproc */
}

bool stub::log_in(uint64_t id)
{
	Account *account = account_of(id);
	if (!account || find_player(id))
		return false;
	P_char ch = restore_character(*account);
	ch->desc = new descriptor_data{ CON_PLAYING, ch, NULL, NULL };
	enter_game(ch->desc);
	return true;
}

void stub::log_out(P_char ch)
{
	writeCharacter(ch, RENT_INN, ch->in_room);
	const auto discard = [](P_obj obj) {
		detach(obj);
		extract_obj(obj);
	};
	for (P_obj obj : ch->equipment)
		if (obj)
			discard(obj);
	while (ch->carrying)
		discard(ch->carrying);
	extract_char(ch);
}

vector<uint64_t> stub::save_everyone()
{
	vector<uint64_t> online;
	for (Account &account : accounts) {
		if (P_char ch = find_player(account.id)) {
			writeCharacter(ch, RENT_INN, ch->in_room);
			online.push_back(account.id);
		}
		account.online = NULL;
	}
	return online;
}

/* Lag holds a player's input back. One line is read each pulse. */
void stub::read_input()
{
	for (size_t i = 0; i < accounts.size(); i++) {
		P_char ch = find_player(accounts[i].id);
		if (!ch || !CAN_ACT(ch) || body(ch)->input.empty())
			continue;
		const string line = body(ch)->input.front();
		body(ch)->input.erase(body(ch)->input.begin());
		type_line(ch, line);
	}
}

void stub::forget_players() { vector<Account>().swap(accounts); }
