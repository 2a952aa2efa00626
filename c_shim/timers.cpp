/* The host's event queue. */
#include "shim.h"

extern void event_mob_proc(P_char, P_char, P_obj, void *);
extern void event_object_proc(P_char, P_char, P_obj, void *);
extern void room_event(P_char, P_char, P_obj, void *);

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
	sp_guard([&] { add_event(event_studioproc_pulse, 1, nullptr, nullptr, nullptr, 0, &token, sizeof token); });
}

static void event_studioproc_extract(P_char, P_char, P_obj obj, void *data)
{
	sp_guard([&] { extract_obj(obj, *static_cast<bool *>(data)); });
	sp_threw = false; /* no firing is left to end */
}

void sp_extract_soon(P_obj obj, bool gone_for_good)
{
	sp_guard([&] { add_event(event_studioproc_extract, 1, nullptr, nullptr, obj, 0, &gone_for_good, sizeof gone_for_good); });
}

/* The ticks that the loaders start when a proc asks for them. False if they already run. */
bool sp_tick_mob(P_char mob)
{
	return sp_guard([&] {
		if (get_scheduled(mob, event_mob_proc))
			return false;
		add_event(event_mob_proc, PULSE_MOBILE, mob, nullptr, nullptr, 0, nullptr, 0);
		return true;
	});
}

bool sp_tick_obj(P_obj obj)
{
	return sp_guard([&] {
		if (get_scheduled(obj, event_object_proc))
			return false;
		add_event(event_object_proc, PULSE_MOBILE, nullptr, nullptr, obj, 0, nullptr, 0);
		return true;
	});
}

bool sp_tick_room(int room)
{
	sp_guard([&] { add_event(room_event, PULSE_MOBILE, nullptr, nullptr, nullptr, 0, &room, sizeof room); });
	return true;
}
