/* Saving and restoring a player's items, with each tree's costs and limits. */
#include "saves.h"

#include <algorithm>
#include <set>

#include "studioproc_hooks.h" /* studioproc */

namespace
{
/* The decay timer is the only affect of an object that has an event. */
int decay_time(P_obj obj)
{
	for (P_nevent event = obj->nevents; event; event = event->next_obj_nev)
		if (event->data)
			return ne_event_time(event);
	return -1;
}

void copy_extras(P_obj obj, SavedItem &item)
{
	item.has_extras = true;
	for (extra_descr_data *extra = obj->ex_description; extra; extra = extra->next)
		item.extras.emplace_back(extra->keyword ? extra->keyword : "",
					 extra->description ? extra->description : "");
}

#ifdef STUB_CURRENT
const size_t MOST_EXTRAS = 64, LONGEST_TEXT = 4096;

/* Every description is saved, whatever STRUNG_EDESC says. Affects count as rows, but only the decay timer comes back. */
size_t describe(P_obj obj, SavedItem &item)
{
	size_t rows = 1;
	item.timers[0] = obj->timer[0];
	for (obj_affect *af = obj->affects; af; af = af->next, rows++)
		if (af->type == TAG_OBJ_DECAY)
			item.affects.push_back({ decay_time(obj), af->type, af->data });
	copy_extras(obj, item);
	if (item.extras.size() > MOST_EXTRAS)
		fault("object %d has %zu descriptions, so its owner would not load", item.vnum, item.extras.size());
	if (set<pair<string, string>>(item.extras.begin(), item.extras.end()).size() < item.extras.size())
		fault("object %d has one description twice, so its owner would not load", item.vnum);
	for (const auto &extra : item.extras)
		if (extra.second.size() > LONGEST_TEXT)
			fault("object %d has a description too long to save", item.vnum);
	return rows + item.extras.size();
}

size_t stacking_saves(P_obj) { return 0; }

/* The prototype's stay, and the others go in front of them. */
void restore_extras(P_obj obj, const SavedItem &item)
{
	SavedItem stock;
	copy_extras(obj, stock);
	extra_descr_data *const prototypes = obj->ex_description;
	obj->ex_description = NULL;
	for (const auto &extra : item.extras) {
		if (find(stock.extras.begin(), stock.extras.end(), extra) == stock.extras.end()) {
			add_extra(obj, extra.first.c_str(), extra.second.c_str());
			obj->str_mask |= STRUNG_EDESC;
		}
	}
	extra_descr_data **end = &obj->ex_description;
	while (*end)
		end = &(*end)->next;
	*end = prototypes;
}
#else
const size_t PLAYER_SIZE = 13000, AFFECT_SIZE = 64, MOST = SAV_MAXSIZE;
const size_t ITEM_BYTES = 9, FLAGS_BYTES = 4, TIMERS_BYTES = 16, AFFECT_BYTES = 12;

bool has_timers(P_obj obj) { return obj->timer[0] || obj->timer[1] || obj->timer[2] || obj->timer[3]; }

/* Descriptions are saved only under STRUNG_EDESC, and then the prototype's are too. */
size_t describe(P_obj obj, SavedItem &item)
{
	size_t bytes = ITEM_BYTES + (obj->affects ? 1 : 0);
	copy(obj->timer, obj->timer + 4, item.timers);
	bytes += (has_timers(obj) || obj->str_mask ? FLAGS_BYTES : 0) + (has_timers(obj) ? TIMERS_BYTES : 0);
	for (obj_affect *af = obj->affects; af; af = af->next, bytes += AFFECT_BYTES)
		item.affects.push_back({ af->type == TAG_OBJ_DECAY ? decay_time(obj) : -1, af->type, af->data });
	if (item.affects.size() > INT8_MAX)
		fault("object %d has %zu affects, too many for the byte that counts them", item.vnum, item.affects.size());
	if (obj->str_mask & STRUNG_EDESC) {
		copy_extras(obj, item);
		bytes += 2;
	}
	for (const auto &extra : item.extras)
		bytes += 4 + extra.first.size() + extra.second.size();
	return bytes;
}

/* A plain object is written once, with a count of the later ones in its list
 * that look plain. Affects are not looked at, nor any bonus after the second, so
 * one that has nothing else is lost in the count, or counted twice, which loses
 * all the items. */
size_t stacking_saves(P_obj list)
{
	size_t bytes = 0;
	set<int> plain;
	for (P_obj obj = list; obj; obj = obj->next_content) {
		if (obj->contains || obj->str_mask || has_timers(obj))
			continue;
		if (!obj->affects && !obj->affected[2].location && !obj->affected[3].location)
			bytes += plain.insert(obj->R_num).second ? 0 : ITEM_BYTES;
		else if (plain.count(obj->R_num))
			fault("object %d has affects or bonuses, but would be saved as one of a count", OBJ_VNUM(obj));
	}
	return bytes;
}

/* They take the place of the prototype's. */
void restore_extras(P_obj obj, const SavedItem &item)
{
	free_extras(obj);
	obj->str_mask |= STRUNG_EDESC;
	for (const auto &extra : item.extras)
		add_extra(obj, extra.first.c_str(), extra.second.c_str());
}
#endif

size_t save_list(P_obj list, int slot, vector<SavedItem> &out)
{
	size_t size = 0;
	vector<SavedItem> items;
	for (P_obj obj = list; obj; obj = obj->next_content) {
		SavedItem item;
		item.vnum = OBJ_VNUM(obj);
		item.slot = slot;
		item.has_extra_flags = true;
		item.extra_flags = obj->extra_flags;
		size += describe(obj, item) + save_list(obj->contains, -1, item.contents);
		items.push_back(std::move(item));
	}
	out.insert(out.begin(), items.rbegin(), items.rend());
	return size - stacking_saves(list);
}

/* Each affect goes to the front of the list, so their order is reversed. */
P_obj restore_item(const SavedItem &item)
{
	P_obj obj = read_object(item.vnum, VIRTUAL);
	if (!obj)
		return NULL;
	obj->g_key = 1;
	if (item.has_extra_flags)
		obj->extra_flags = item.extra_flags;
	copy(item.timers, item.timers + 4, obj->timer);
	if (item.has_extras)
		restore_extras(obj, item);
	for (const SavedAffect &af : item.affects)
		set_obj_affected(obj, af.time, af.type, af.data);
	for (const SavedItem &inner : item.contents)
		if (P_obj content = restore_item(inner))
			obj_to_obj(content, obj);
	return obj;
}
}

SavedItems stub::save_items(P_char ch, size_t saved_affects)
{
	SavedItems saved;
	for (int slot = 0; slot < MAX_WEAR; slot++)
		saved.size += save_list(ch->equipment[slot], slot, saved.items);
	saved.size += save_list(ch->carrying, -1, saved.items);
#ifdef STUB_CURRENT
	check_rows(ch, saved_affects);
#else
	const size_t total = PLAYER_SIZE + saved_affects * AFFECT_SIZE + saved.size;
	if (total > MOST)
		fault("%s's save would have a size of %zu, and the host stops at %zu", GET_NAME(ch), total, MOST);
#endif
	return saved;
}

#ifndef STUB_CURRENT
char *ibuf;

bool writeObjectlist(P_obj list, int slot)
{
	vector<SavedItem> items;
	const size_t size = save_list(list, slot, items);
	ibuf = fill_n(ibuf, size, 0);
	return true;
}

/* It is written whatever its size, and lost at the next boot if that is too large. */
void stub::save_contents(P_obj container)
{
	vector<SavedItem> items;
	const size_t size = save_list(container->contains, -1, items);
	if (size > MOST)
		fault("%s would be saved with a size of %zu, and not restored", container->short_description, size);
}

void stub::save_keeper(P_char keeper) { save_items(keeper, 0); }
#endif

int writeCharacter(P_char ch, int type, int)
{
	if (STUDIOPROC_SAVE(ch, type == RENT_CRASH)) return 1; /* studioproc */
#ifdef STUB_CURRENT
	player_snapshot_capture(ch);
#else
	save_player(ch);
#endif
	return 1;
}

int writeShopKeeper(P_char keeper)
{
	STUDIOPROC_SAVE(keeper, 0); /* studioproc */
	save_keeper(keeper);
	return 1;
}

void writeCorpse(P_obj corpse)
{
	if (STUDIOPROC_SAVE_OBJ(corpse)) return; /* studioproc */
	save_contents(corpse);
}

void writeSavedItem(P_obj chest)
{
	if (STUDIOPROC_SAVE_OBJ(chest)) return; /* studioproc */
	save_contents(chest);
}

void stub::restore_items(P_char ch, const SavedItems &saved)
{
	for (const SavedItem &item : saved.items) {
		if (P_obj obj = restore_item(item)) {
			if (item.slot >= 0)
				equip_char(ch, obj, item.slot, 0);
			else
				obj_to_char(obj, ch);
		}
	}
}

/* For tests of the stored format: they read a player's last save, and add to it what an older version wrote. */
extern "C" {
size_t stub_saved_size(uint64_t player) { return saved_items_of(player).size; }

void stub_save(uint64_t player) { writeCharacter(find_player(player), RENT_CRASH, NOWHERE); }

void stub_save_shopkeeper(P_char keeper) { writeShopKeeper(keeper); }

void stub_save_chest(P_obj chest) { writeSavedItem(chest); }

/* These two move objects as the host's own code does, where no hook sees it. */
void stub_gather(P_char ch)
{
	while (P_obj obj = world[ch->in_room].contents) {
		obj_from_room(obj);
		obj_to_char(obj, ch);
	}
}

void stub_fill(P_obj chest, bool nested)
{
	P_obj into = chest;
	while (P_obj obj = chest->next_content) {
		obj_from_room(obj);
		obj_to_obj(obj, into);
		into = nested ? obj : chest;
	}
}

/* The flat tree then saves each of them apart. */
void stub_set_timers(P_char ch)
{
	for (P_obj obj = ch->carrying; obj; obj = obj->next_content)
		obj->timer[0] = 1;
}

void stub_add_saved_item(uint64_t player, int vnum)
{
	saved_items_of(player).items.emplace_back();
	saved_items_of(player).items.back().vnum = vnum;
}

void stub_add_saved_extra(uint64_t player, const char *keyword, const char *text)
{
	SavedItem &item = saved_items_of(player).items.back();
	item.has_extras = true;
	item.extras.emplace_back(keyword, text);
}

void stub_add_saved_affect(uint64_t player, sh_int type, sh_int data)
{
	SavedItem &item = saved_items_of(player).items.back();
	item.timers[3] = 1;
	item.affects.push_back({ -1, type, data });
}
}
