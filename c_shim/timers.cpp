/* The host's event queue. */
#include <type_traits>

#include "shim.h"
#include "studioproc_hooks.h"

extern void event_mob_proc(P_char, P_char, P_obj, void *);
extern void event_object_proc(P_char, P_char, P_obj, void *);
extern void room_event(P_char, P_char, P_obj, void *);

extern void event_mob_mundane(P_char, P_char, P_obj, void *);
extern P_nevent current_nevent;

/* The flat tree's add_event gives nothing; the current one says whether it took the event. */
template <class Add> static bool took(Add add, std::true_type) { return add(), true; }
template <class Add> static bool took(Add add, std::false_type) { return static_cast<bool>(add()); }

static void schedule(event_func func, int pulses, P_char ch, P_obj obj, void *data, int size)
{
	const auto add = [&] { return add_event(func, pulses, ch, nullptr, obj, 0, data, size); };
	if (!took(add, std::is_void<decltype(add())>())) {
		sp_log_trouble("STUDIOPROC: the MUD refused an event, which counts as an exception.");
		sp_threw = true;
	}
}

int studioproc_mob_flights;

bool sp_is_mob_turn(void)
{
	return studioproc_mob_flights || (current_nevent && current_nevent->func == event_mob_mundane);
}

static void (*on_pulse)(unsigned);

static void event_studioproc_pulse(P_char, P_char, P_obj, void *data)
{
	unsigned token;
	memcpy(&token, data, sizeof token);
	on_pulse(token);
}

void sp_next_pulse(void (*callback)(unsigned), unsigned token)
{
	on_pulse = callback;
	sp_guard([&] { schedule(event_studioproc_pulse, 1, nullptr, nullptr, &token, sizeof token); });
}

/* The table of artifacts was told when the object left the world. */
static void event_studioproc_extract(P_char, P_char, P_obj obj, void *)
{
	sp_guard([&] { extract_obj(obj, FALSE); });
	sp_threw = false; /* no firing is left to end */
}

/* Until then it is nowhere, which its proc's tick and its other events do not expect. */
void sp_extract_soon(P_obj obj)
{
	sp_guard([&] {
		disarm_obj_nevents(obj, nullptr);
		schedule(event_studioproc_extract, 1, nullptr, obj, nullptr, 0);
	});
}

bool sp_extracts_soon(P_obj obj) { return sp_ask([&] { return get_scheduled(obj, event_studioproc_extract) != nullptr; }); }

/* The ticks that the loaders start when a proc asks for them. False if they already run. */
bool sp_tick_mob(P_char mob)
{
	return sp_guard([&] {
		if (get_scheduled(mob, event_mob_proc))
			return false;
		schedule(event_mob_proc, PULSE_MOBILE, mob, nullptr, nullptr, 0);
		return true;
	});
}

bool sp_tick_obj(P_obj obj)
{
	return sp_guard([&] {
		if (get_scheduled(obj, event_object_proc))
			return false;
		schedule(event_object_proc, PULSE_MOBILE, nullptr, obj, nullptr, 0);
		return true;
	});
}

bool sp_tick_room(int room)
{
	sp_guard([&] { schedule(room_event, PULSE_MOBILE, nullptr, nullptr, &room, sizeof room); });
	return true;
}
