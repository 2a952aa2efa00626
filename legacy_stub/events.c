/* The event queue, the clock and the ticks. */
#include "stub.h"

P_nevent current_nevent;
long stub::pulse;
int64_t stub::pending_events = -1; /* until the pool exists */

namespace
{
const time_t EPOCH = 1700000000;
const int WHEEL = 256;

struct Event : nevent_data {
	long due;
	Event *next;
	alignas(8) char small[32];
};

struct Queue {
	Event *first, *last;
	void push(Event *event)
	{
		event->next = NULL;
		(first ? last->next : first) = event;
		last = event;
	}
};

Queue wheel[WHEEL];
Event *spare;

void unlink_from(P_nevent &list, P_nevent nevent_data::*next, P_nevent event)
{
	P_nevent *link = &list;
	while (*link != event)
		link = &((*link)->*next);
	*link = event->*next;
}

P_nevent find_in(P_nevent list, P_nevent nevent_data::*next, event_func_type func)
{
	while (list && func && list->func != func)
		list = list->*next;
	return list;
}

void recycle(Event *event)
{
	disarm_single_event(event);
	if (event->data != event->small)
		free(event->data);
	event->next = spare;
	spare = event;
	pending_events--;
}

Event *enqueue(event_func func, int delay, P_char ch, P_obj obj, const void *data, int size)
{
	if (pending_events < 0) {
		fault("add_event was called before the event pool exists");
		return NULL;
	}
	Event *event = spare ? spare : new Event();
	spare = event->next;
	static_cast<nevent_data &>(*event) = { obj, ch, NULL, func, NULL, NULL, NULL };
	if (data && size > 0)
		event->data =
			memcpy(size <= static_cast<int>(sizeof event->small) ? event->small : malloc(size), data, size);
	if (ch) {
		event->next_char_nev = ch->nevents;
		ch->nevents = event;
	}
	if (obj) {
		event->next_obj_nev = obj->nevents;
		obj->nevents = event;
	}
	event->due = pulse + MAX(delay, 1);
	wheel[event->due % WHEEL].push(event);
	pending_events++;
	return event;
}

bool add_checked(event_func func, int delay, P_char ch, P_char victim, P_obj obj, const void *data, int size)
{
	if ((ch && !readable(ch, "add_event")) || (obj && !sound(obj, "add_event")))
		return false;
	if (!func || delay < 0 || (ch && !IS_ALIVE(ch)) || (victim && !ch))
		return false;
	Event *event = enqueue(func, delay, ch, obj, data, size);
	if (event)
		event->victim = victim;
	return event;
}

void event_wait(P_char ch, P_char, P_obj, void *) { REMOVE_BIT(ch->specials.act2, PLR2_WAIT); }
}

time_t stub_time(time_t *out)
{
	const time_t now = EPOCH + pulse / WAIT_SEC + quirks.lost_seconds;
	if (out)
		*out = now;
	return now;
}

#ifdef STUB_CURRENT
nevent_schedule_result add_event(event_func func, int delay, P_char ch, P_char victim, P_obj obj, int,
				 const void *data, int data_size)
{
	if (!depth && strikes_now(quirks.refused_events))
		return { false };
	return { add_checked(func, delay, ch, victim, obj, data, data_size) };
}

nevent_schedule_result add_event(event_func func, int delay, P_char ch)
{
	return add_event(func, delay, ch, NULL, NULL, 0, NULL, 0);
}
#else
void add_event(event_func func, int delay, P_char ch, P_char victim, P_obj obj, int, void *data, int data_size)
{
	add_checked(func, delay, ch, victim, obj, data, data_size);
}
#endif

void stub::schedule(event_func func, int delay, P_char ch, P_obj obj, const void *data, int size)
{
	enqueue(func, delay, ch, obj, data, size);
}

/* A disarmed event stays on the wheel until it is due. */
void disarm_single_event(P_nevent event)
{
	if (event->ch)
		unlink_from(event->ch->nevents, &nevent_data::next_char_nev, event);
	if (event->obj)
		unlink_from(event->obj->nevents, &nevent_data::next_obj_nev, event);
	event->func = NULL;
	event->ch = NULL;
	event->obj = NULL;
}

P_nevent get_scheduled(P_char ch, event_func_type func)
{
	return readable(ch, "get_scheduled") ? find_in(ch->nevents, &nevent_data::next_char_nev, func) : NULL;
}

P_nevent get_scheduled(P_obj obj, event_func_type func)
{
	return sound(obj, "get_scheduled") ? find_in(obj->nevents, &nevent_data::next_obj_nev, func) : NULL;
}

P_nevent get_scheduled(event_func_type func)
{
	for (const Queue &queue : wheel)
		for (Event *event = queue.first; event; event = event->next)
			if (event->func == func)
				return event;
	return NULL;
}

int ne_event_time(P_nevent event) { return static_cast<Event *>(event)->due - pulse; }

void disarm_char_nevents(P_char ch, event_func_type func)
{
	while (P_nevent event = get_scheduled(ch, func))
		disarm_single_event(event);
}

void disarm_obj_nevents(P_obj obj, event_func_type func)
{
	while (P_nevent event = get_scheduled(obj, func))
		disarm_single_event(event);
}

void ne_init_events(void)
{
	pending_events = 0;
	/* The host's loop stops one short, so the last room is never asked. */
	for (int room = 0; room < top_of_world; room++)
		if (call_room(room, room, NULL, CMD_SET_PERIODIC, NULL))
			schedule(room_event, PULSE_MOBILE, NULL, NULL, &room, sizeof room);

	vector<char> stocked(top_of_zone_table + 1);
	for (const LoadPlan &load : blueprint.loads)
		if (load.at_boot && real_room(load.room) != NOWHERE)
			stocked[world[real_room(load.room)].zone] = true;
	for (int zone = 0; zone <= top_of_zone_table; zone++)
		if (stocked[zone])
			reset_zone(zone, 0);
}

void ne_events(void)
{
	Queue &queue = wheel[pulse % WHEEL];
	Event *next = queue.first;
	queue = Queue();
	while (Event *event = next) {
		next = event->next;
		if (event->func && event->due > pulse) {
			queue.push(event);
			continue;
		}
		if (event->func && (!event->victim || body(event->victim)->life == LIVE)) {
			Handover handover;
			current_nevent = event;
			event->func(event->ch, event->victim, event->obj, event->data);
			current_nevent = NULL;
		}
		recycle(event);
	}
}

void stub::drop_events()
{
	for (Queue &queue : wheel) {
		while (Event *event = queue.first) {
			queue.first = event->next;
			recycle(event);
		}
	}
	while (Event *event = spare) {
		spare = event->next;
		delete event;
	}
	pending_events = -1;
}

/* The one caller that passes a room's vnum instead of its index. */
void room_event(P_char, P_char, P_obj, void *data)
{
	Inside inside;
	const int room = *static_cast<int *>(data);
	if (!sound_room(room, "room_event") || !world[room].funct)
		return;
	call_room(room, world[room].number, NULL, CMD_PERIODIC, NULL);
	schedule(room_event, PULSE_MOBILE, NULL, NULL, &room, sizeof room);
}

void event_object_proc(P_char, P_char, P_obj obj, void *)
{
	Inside inside;
	const Held held(obj);
	call_obj(obj, NULL, CMD_PERIODIC, NULL);
	if (held.live())
		return schedule(event_object_proc, PULSE_MOBILE, NULL, obj);
#ifndef STUB_CURRENT
	used_after("event_object_proc", "an object");
#endif
}

void event_mob_proc(P_char mob, P_char, P_obj, void *)
{
	Inside inside;
	if (P_nevent lag = get_scheduled(mob, event_wait))
		return schedule(event_mob_proc, ne_event_time(lag) + 1, mob, NULL);
	if (!mob_index[GET_RNUM(mob)].func.mob)
		return fault("event_mob_proc calls the empty proc slot of %s", J_NAME(mob));
	call_mob(mob, NULL, CMD_PERIODIC, NULL);
	if (IS_ALIVE(mob))
		schedule(event_mob_proc, PULSE_MOBILE, mob, NULL);
}

void CharWait(P_char ch, int delay)
{
	HostCall call;
	if (!readable(ch, "CharWait") || !IS_ALIVE(ch) || delay < 0)
		return;
	P_nevent lag = get_scheduled(ch, event_wait);
	if (lag && ne_event_time(lag) >= delay)
		return;
	disarm_char_nevents(ch, event_wait);
	if (!IS_TRUSTED(ch))
		SET_BIT(ch->specials.act2, PLR2_WAIT);
	schedule(event_wait, delay, ch, NULL);
}

/* Nobody regenerates here. */
#ifdef STUB_CURRENT
void StartRegen(P_char ch, regen_resource) { sound(ch, "StartRegen"); }
#else
void StartRegen(P_char ch, int) { sound(ch, "StartRegen"); }
#endif
