/* Booting and ending the game, and its loop. */
#include <algorithm>

#include "stub.h"

extern struct sector_data *sector_table;

namespace
{
const int NOON = 12;
const uint64_t DEFAULT_SEED = 1;
bool mini;

void shut_down()
{
	hostility.budget = 0;
	tear_down();
	forget_ledger();
	vector<ProcPlan> &procs = blueprint.procs;
	procs.erase(remove_if(procs.begin(), procs.end(), [](const ProcPlan &proc) { return proc.late; }), procs.end());
	forget_ids();
}
}

void stub_configure(bool mini_world, bool count_only, bool hostile, uint64_t hostile_seed)
{
	mini = mini_world;
	counting = count_only;
	hostility = { hostile, false, false, 0, hostile_seed };
	dice_state = DEFAULT_SEED;
	bytes_sent = pulse = 0;
	time_info = time_info_data();
	time_info.hour = NOON;
	sector_table->conditions = weather_data();
	assign_command_pointers();
}

void stub_boot(void)
{
	Inside inside;
	if (blueprint.home == NOWHERE)
		blueprint.home = 0;
	boot_db(mini);
}

void stub_reboot(void)
{
	Inside inside;
	vector<P_char> shapes;
	for (P_char ch = character_list; ch; ch = ch->next)
		if (IS_MORPH(ch))
			shapes.push_back(ch);
	for (P_char shape : shapes)
		if (IS_MORPH(shape))
			un_morph(shape);
	const vector<uint64_t> players = save_everyone();
	shut_down();
	boot_db(mini);
	for (const uint64_t id : players)
		log_in(id);
}

void stub_destroy(void)
{
	shut_down();
	forget_players();
	forget_names();
	forget_artifacts();
	quirks = Quirks();
	blueprint = Blueprint();
}

void stub_pulse(void)
{
	Step step;
	pulse++;
	read_input();
	ne_events();
	perform_violence();
	if (pulse % PULSES_IN_TICK == 0)
		affect_update();
	run_ledger();
	pool_bodies();
}
