/* Affects on characters and objects. */
#include "stub.h"

namespace
{
const int FIRST_UNNAMED_TYPE = 2198;

void add_to(sh_int &field, long amount) { field = BOUNDED(-32768, field + amount, 32767); }
void add_to(int &field, long amount) { field = BOUNDED(-2000000000L, field + amount, 2000000000L); }

void apply(P_char ch, const affected_type &af)
{
	stat_data &s = ch->curr_stats;
	const pair<int, sh_int *> small[] = {
		{ APPLY_STR, &s.Str }, { APPLY_DEX, &s.Dex }, { APPLY_AGI, &s.Agi }, { APPLY_CON, &s.Con },
		{ APPLY_POW, &s.Pow }, { APPLY_INT, &s.Int }, { APPLY_WIS, &s.Wis }, { APPLY_CHA, &s.Cha },
		{ APPLY_KARMA, &s.Kar }, { APPLY_LUCK, &s.Luk }, { APPLY_AC, &ch->points.curr_armor },
	};
	for (const auto &row : small)
		if (row.first == af.location)
			add_to(*row.second, af.modifier);
	if ((af.location == APPLY_MANA || af.location == APPLY_MOVE) && labs(af.modifier) > 30000)
		fault("an affect adds %d to 16 bits of %s, which wrap around", af.modifier, J_NAME(ch));
	if (af.location == APPLY_HITROLL)
		add_to(ch->points.hitroll, af.modifier);
	if (af.location == APPLY_DAMROLL)
		add_to(ch->points.damroll, af.modifier);
	if (af.location == APPLY_HIT)
		add_to(GET_MAX_HIT(ch), af.modifier);
}

void set_bits(P_char ch, const affected_type &af, bool on)
{
	char_special_data &s = ch->specials;
	const pair<unsigned long *, unsigned long> words[] = {
		{ &s.affected_by, af.bitvector },   { &s.affected_by2, af.bitvector2 },
		{ &s.affected_by3, af.bitvector3 }, { &s.affected_by4, af.bitvector4 },
		{ &s.affected_by5, af.bitvector5 },
	};
	for (const auto &word : words)
		*word.first = on ? *word.first | word.second : *word.first & ~word.second;
}

void add_short_affect(P_char ch, int type, int pulses, unsigned long bits, unsigned long bits2)
{
	affected_type af = {};
	af.type = type;
	af.flags = AFFTYPE_SHORT | AFFTYPE_NOSHOW | AFFTYPE_NODISPEL;
	af.duration = pulses;
	af.bitvector = bits;
	af.bitvector2 = bits2;
	affect_to_char(ch, &af);
}

void wear_off(P_char ch, affected_type *af)
{
	if (!(af->flags & AFFTYPE_NOMSG) && af->type < FIRST_UNNAMED_TYPE && strcmp(spells[af->type], NO_SPELL))
		tell(ch, printed("The %s wears off.", spells[af->type]));
	affect_remove(ch, af);
}

void event_drained(P_char ch, P_char, P_obj, void *)
{
	Inside inside;
	if (IS_ALIVE(ch) && ch->in_room != NOWHERE && GET_HIT(ch) < LAST_BREATH)
		die(ch, ch);
}

void event_obj_affect(P_char, P_char, P_obj obj, void *data)
{
	Inside inside;
	const sh_int type = *static_cast<sh_int *>(data);
	affect_from_obj(obj, type);
	if (type == TAG_OBJ_DECAY)
		Decay(obj);
}
}

void event_short_affect(P_char ch, P_char, P_obj, void *data)
{
	Inside inside;
	wear_off(ch, *static_cast<affected_type **>(data));
}

unsigned long &stub::flag_word(P_char ch, int flag)
{
	char_special_data &s = ch->specials;
	unsigned long *const words[] = { &s.affected_by, &s.affected_by2, &s.affected_by3, &s.affected_by4,
					 &s.affected_by5 };
	return *words[flag / 64];
}

/* Taking a flag away also ends the affects that give it. */
void stub::set_innate(P_char ch, int flag, bool on)
{
	const uint64_t bit = uint64_t(1) << flag % 64;
	uint64_t &innate = body(ch)->innate[flag / 64];
	innate = on ? innate | bit : innate & ~bit;
	for (affected_type *af = on ? NULL : ch->affected, *next; af; af = next) {
		next = af->next;
		const unsigned long words[] = { af->bitvector, af->bitvector2, af->bitvector3, af->bitvector4,
						af->bitvector5 };
		if (!(af->flags & AFFTYPE_NOAPPLY) && words[flag / 64] & bit)
			affect_remove(ch, af);
	}
	flag_word(ch, flag) &= ~bit;
	balance_affects(ch);
}

void Stun(P_char stunnee, P_char stunner, int duration, bool fear_check)
{
	HostCall call;
	if (!readable(stunnee, "Stun") || !readable(stunner, "Stun") || !IS_ALIVE(stunnee) || IS_STUNNED(stunnee) ||
	    (fear_check && NewSaves(stunnee, SAVING_FEAR, 0)))
		return;
	add_short_affect(stunnee, SPELL_PWORD_STUN, duration, 0, AFF2_STUNNED);
	announce("You are stunned!", "$n is stunned!", stunnee);
	stop_fighting(stunnee);
}

void KnockOut(P_char ch, int duration)
{
	HostCall call;
	if (!sound(ch, "KnockOut") || IS_TRUSTED(ch) || IS_AFFECTED(ch, AFF_KNOCKED_OUT))
		return;
	announce("You black out.", "$n is knocked out.", ch);
	SET_POS(ch, POS_PRONE + GET_STAT(ch));
	add_short_affect(ch, SKILL_HEADBUTT, duration, AFF_KNOCKED_OUT, 0);
}

/* Each point of base constitution that was gained or lost is worth a hit point, and the wounds stay as they were. */
char affect_total(P_char ch, int kill_ch)
{
	const int gained = ch->base_stats.Con - body(ch)->weighed_con;
	body(ch)->weighed_con = ch->base_stats.Con;
	add_to(ch->points.base_hit, gained);
	add_to(GET_HIT(ch), gained);
	balance_affects(ch);
	if (kill_ch && GET_HIT(ch) < LAST_BREATH)
		schedule(event_drained, 1, ch, NULL, NULL, 0);
	return FALSE;
}

void balance_affects(P_char ch)
{
	if (ch->base_stats.Con != body(ch)->weighed_con)
		return static_cast<void>(affect_total(ch, TRUE));
	for (int word = 0; word < 5; word++)
		flag_word(ch, 64 * word) |= body(ch)->innate[word];
	ch->curr_stats = ch->base_stats;
	memset(ch->specials.apply_saving_throw, 0, sizeof ch->specials.apply_saving_throw);
	ch->points.curr_armor = 0;
	ch->points.hitroll = ch->points.base_hitroll;
	ch->points.damroll = ch->points.base_damroll;
	const int before = GET_MAX_HIT(ch);
	GET_MAX_HIT(ch) = ch->points.base_hit;
	for (affected_type *af = ch->affected; af; af = af->next) {
		if (!(af->flags & AFFTYPE_NOAPPLY)) {
			apply(ch, *af);
			set_bits(ch, *af, true);
		}
	}
	for (P_obj worn : ch->equipment) {
		for (int nth = 0; worn && nth < MAX_OBJ_AFFECT; nth++) {
			affected_type bonus = {};
			bonus.location = worn->affected[nth].location;
			bonus.modifier = worn->affected[nth].modifier;
			apply(ch, bonus);
		}
	}
	/* An affect can take more than all. The host notices on the next pulse. */
	if (GET_MAX_HIT(ch) < LAST_BREATH && ch->in_room != NOWHERE && IS_ALIVE(ch) && !IS_TRUSTED(ch)) {
		GET_HIT(ch) = LAST_BREATH - 1;
		schedule(event_drained, 1, ch, NULL, NULL, 0);
	}
	GET_MAX_HIT(ch) = MAX(1, GET_MAX_HIT(ch));
	if (GET_MAX_HIT(ch) < before)
		GET_HIT(ch) = MIN(GET_HIT(ch), GET_MAX_HIT(ch));
}

struct affected_type *affect_to_char(P_char ch, struct affected_type *af)
{
	if (!sound(ch, "affect_to_char"))
		return NULL;
	if (af->type < 0 || af->type > MAX_AFFECT_TYPES) {
		fault("affect_to_char was given type %d, which is outside skills[]", af->type);
		return NULL;
	}
	affected_type *copy = new affected_type(*af);
	copy->next = ch->affected;
	ch->affected = copy;
	if (copy->flags & AFFTYPE_SHORT)
		schedule(event_short_affect, copy->duration, ch, NULL, &copy, sizeof copy);
	/* Stored data is only linked in, so that alone calls nothing back. */
	if (!(copy->flags & AFFTYPE_NOAPPLY)) {
		HostCall call;
		balance_affects(ch);
	}
	return copy;
}

void affect_remove(P_char ch, struct affected_type *af)
{
	if (!sound(ch, "affect_remove"))
		return;
	affected_type **link = &ch->affected;
	while (*link && *link != af)
		link = &(*link)->next;
	if (!*link)
		return fault("affect_remove was given an affect that %s does not have", J_NAME(ch));
	*link = af->next;
	for (P_nevent event = ch->nevents; event; event = event->next_char_nev) {
		if (event->func == event_short_affect && *static_cast<affected_type **>(event->data) == af) {
			disarm_single_event(event);
			break;
		}
	}
	if (!(af->flags & AFFTYPE_NOAPPLY)) {
		set_bits(ch, *af, false);
		balance_affects(ch);
	}
	if (af->type == SPELL_CHARM_PERSON)
		stop_follower(ch);
	delete af;
}

struct affected_type *get_spell_from_char(P_char ch, int spell)
{
	affected_type *af = readable(ch, "affected_by_spell") ? ch->affected : NULL;
	while (af && af->type != spell)
		af = af->next;
	return af;
}

bool affected_by_spell(P_char ch, int skill) { return get_spell_from_char(ch, skill); }

void affect_from_char(P_char ch, int skill)
{
	HostCall call;
	while (affected_type *af = get_spell_from_char(ch, skill))
		affect_remove(ch, af);
}

/* Once every PULSES_IN_TICK. An affect outlasts its count by one update. */
void affect_update(void)
{
	for (P_char ch = character_list; ch; ch = ch->next) {
		for (affected_type *af = ch->affected, *next; af; af = next) {
			next = af->next;
			if (!(af->flags & AFFTYPE_SHORT) && af->duration != -1 && af->duration-- <= 0)
				wear_off(ch, af);
		}
	}
}

struct obj_affect *get_obj_affect(P_obj obj, int spell)
{
	obj_affect *af = sound(obj, "get_obj_affect") ? obj->affects : NULL;
	while (af && af->type != spell)
		af = af->next;
	return af;
}

void set_obj_affected(P_obj obj, int time, sh_int spell, sh_int data)
{
	if (!sound(obj, "set_obj_affected"))
		return;
	obj->affects = new obj_affect{ spell, data, 0, obj->affects };
	if (time >= 0)
		schedule(event_obj_affect, time, NULL, obj, &spell, sizeof spell);
}

/* In pulses, or -1 if it does not run out. */
int obj_affect_time(P_obj obj, struct obj_affect *af)
{
	for (P_nevent event = sound(obj, "obj_affect_time") ? obj->nevents : NULL; event; event = event->next_obj_nev)
		if (event->func == event_obj_affect && *static_cast<sh_int *>(event->data) == af->type)
			return ne_event_time(event);
	return -1;
}

int affect_from_obj(P_obj obj, sh_int spell)
{
	if (!get_obj_affect(obj, spell))
		return FALSE;
	for (obj_affect **link = &obj->affects; obj_affect *af = *link;) {
		if (af->type == spell) {
			*link = af->next;
			delete af;
		} else {
			link = &af->next;
		}
	}
	for (P_nevent event = obj->nevents, next; event; event = next) {
		next = event->next_obj_nev;
		if (event->func == event_obj_affect && *static_cast<sh_int *>(event->data) == spell)
			disarm_single_event(event);
	}
	return TRUE;
}
