/* Tagged blocks, and the pools that make addresses recur. */
#include <deque>

#include "stub.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define STUB_ASAN
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(STUB_ASAN)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

namespace
{
const uint64_t MAGIC = 0x5354554242304b21;
const int GUTTED_PULSES = 10 * WAIT_SEC;
const size_t QUARANTINE = 64;

struct alignas(max_align_t) Header {
	uint64_t magic;
};

long live_blocks;
uint64_t last_id;

/* The host's pools never give memory back, so this field, which it clears in what it frees, stays readable. */
void *cleared_field(P_char ch) { return &ch->only; }
void *cleared_field(P_obj obj) { return &obj->prev; }

/* First in, first out. But for that field, a waiting entry's host part holds wild pointers. */
template <class Whole, class Host> struct Pool {
	vector<Whole *> all;
	deque<Whole *> waiting;

	Whole *take(size_t keep_back)
	{
		Whole *entry;
		if (waiting.size() > keep_back) {
			entry = waiting.front();
			waiting.pop_front();
			ASAN_UNPOISON_MEMORY_REGION(entry, sizeof(Host));
			*entry = Whole();
		} else {
			entry = new Whole();
			all.push_back(entry);
		}
		entry->life = LIVE;
		entry->id = ++last_id;
		return entry;
	}

	void give(Whole *entry, bool first)
	{
		entry->life = FREED;
		void *kept;
		memcpy(&kept, cleared_field(entry), sizeof kept);
		memset(static_cast<Host *>(entry), 0xdd, sizeof(Host));
		memcpy(cleared_field(entry), &kept, sizeof kept);
		ASAN_POISON_MEMORY_REGION(entry, sizeof(Host));
		ASAN_UNPOISON_MEMORY_REGION(cleared_field(entry), sizeof(void *));
		first ? waiting.push_front(entry) : waiting.push_back(entry);
	}

	void release()
	{
		for (Whole *entry : all) {
			ASAN_UNPOISON_MEMORY_REGION(entry, sizeof(Host));
			delete entry;
		}
		vector<Whole *>().swap(all);
		waiting.clear();
	}
};

Pool<Body, char_data> bodies;
Pool<Thing, obj_data> things;
deque<pair<long, Body *>> gutted;

bool hostile_coin() { return hostility.on && roll(hostility.dice) % 2; }
}

void *__malloc(size_t size, const char *, const char *, int)
{
	Header *header = static_cast<Header *>(calloc(1, sizeof(Header) + size));
	if (!header)
		abort();
	header->magic = MAGIC;
	live_blocks++;
	return header + 1;
}

void __free(void *p, const char *file, int line)
{
	Header *header = p ? static_cast<Header *>(p) - 1 : NULL;
	if (!header || header->magic != MAGIC)
		return fault("FREE at %s:%d was given a block that CREATE did not make, or one freed already", file,
			     line);
	*static_cast<volatile uint64_t *>(&header->magic) = 0;
	live_blocks--;
	free(header);
}

char *str_dup(const char *source)
{
	char *copy;
	CREATE(copy, char, strlen(source) + 1, MEM_TAG_STRING);
	return strcpy(copy, source);
}

void str_free(char *source)
{
	if (source)
		FREE(source);
}

Body *stub::new_body() { return bodies.take(0); }

/* The hostile mode either leaves a freed object poisoned or hands it straight out again. */
Thing *stub::new_thing() { return things.take(hostile_coin() ? QUARANTINE : 0); }
void stub::release_obj_mem(P_obj obj) { things.give(thing(obj), hostile_coin()); }

void stub::retire_body(P_char ch)
{
	body(ch)->life = GUTTED;
	gutted.emplace_back(pulse + GUTTED_PULSES, body(ch));
}

void stub::pool_bodies()
{
	for (; !gutted.empty() && gutted.front().first <= pulse; gutted.pop_front())
		bodies.give(gutted.front().second, false);
}

bool stub::is_body(const void *address)
{
	for (const Body *entry : bodies.all)
		if (entry == address)
			return true;
	return false;
}

void stub::release_memory()
{
	gutted.clear();
	bodies.release();
	things.release();
	if (live_blocks)
		fault("%ld blocks from CREATE or str_dup were never freed", live_blocks);
	live_blocks = 0;
}
