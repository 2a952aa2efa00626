/* Combat rounds, damage and death. */
#include "stub.h"
#include "studioproc.h" /* studioproc */
#include "studioproc_hooks.h" /* studioproc */

P_char combat_list;

namespace
{
const int CRITICAL_MULTIPLIER = 2;
long next_round;

int outcome(P_char ch, P_char victim)
{
	if (IS_ALIVE(ch))
		return IS_ALIVE(victim) ? DAM_NONEDEAD : DAM_VICTDEAD;
	return IS_ALIVE(victim) ? DAM_CHARDEAD : DAM_BOTHDEAD;
}

bool face_to_face(P_char ch, P_char victim) { return present(ch) && present(victim) && ch->in_room == victim->in_room; }

bool can_damage(P_char ch, P_char victim, damage_messages *messages, const char *function)
{
	if (!messages)
		fault("%s was given null messages", function);
	return readable(ch, function) && readable(victim, function) && messages && IS_ALIVE(ch) && IS_ALIVE(victim);
}

/* Tells the victim's worn items, then the victim. True if the blow is off. */
bool procs_cancel(P_char ch, P_char victim, int cmd, proc_data data)
{
	const auto gone = [&] {
		if (outcome(ch, victim) != DAM_NONEDEAD)
			used_after(cmd == CMD_GOTHIT ? "a melee attack" : "spell_damage", "a character");
		return outcome(ch, victim) != DAM_NONEDEAD;
	};
	char *arg = reinterpret_cast<char *>(&data);
	for (int slot = 0; slot < MAX_WEAR; slot++)
		if (victim->equipment[slot] && (call_obj(victim->equipment[slot], victim, cmd, arg) || gone()))
			return true;
	return !affected_by_spell(victim, TAG_CONJURED_PET) && (call_mob(victim, ch, cmd, arg) || gone());
}

int attack_back(P_char ch, P_char victim)
{
	if (ch != victim && face_to_face(ch, victim) && !IS_FIGHTING(victim))
		set_fighting(victim, ch);
	return outcome(ch, victim);
}

void pv_common(P_char ch, P_char victim)
{
	proc_data data = {};
#ifndef STUB_CURRENT
	memset(&data, 0xdd, sizeof data); /* the flat host leaves the rest uninitialised */
#endif
	data.victim = ch;
	if (!procs_cancel(ch, victim, CMD_GOTHIT, data) && face_to_face(ch, victim))
		hit(ch, victim, ch->equipment[WIELD]);
}

void weapon_proc(P_obj weapon, P_char ch, P_char victim)
{
	const Held held(weapon);
	call_obj(weapon, ch, CMD_MELEE_HIT, reinterpret_cast<char *>(victim));
	if (!held.live())
		used_after("hit", "a weapon");
}

bool with_players(P_char ch) { return IS_PC(ch) || IS_MORPH(ch) || (ch->following && IS_PC(ch->following)); }

P_char leader_of(P_char ch) { return ch->following ? leader_of(ch->following) : ch; }

void strip_mortal_affects(P_char ch)
{
	for (affected_type *af = ch->affected, *next; af; af = next) {
		next = af->next;
		if (!(af->flags & AFFTYPE_PERM))
			affect_remove(ch, af);
	}
}
}

void set_fighting(P_char ch, P_char vict)
{
	HostCall call;
	if (!sound(ch, "set_fighting") || !sound(vict, "set_fighting") || ch == vict)
		return;
	if (IS_FIGHTING(ch))
		return fault("set_fighting was given %s, who is fighting already", J_NAME(ch));
	if (!present(ch) || !present(vict) || IS_IMMOBILE(ch))
		return;
	if (GET_STAT(ch) < STAT_NORMAL)
		SET_POS(ch, GET_POS(ch) + STAT_NORMAL);
	if (!combat_list)
		next_round = pulse + PULSE_VIOLENCE;
	ch->specials.next_fighting = combat_list;
	combat_list = ch;
	ch->specials.fighting = vict;
	STUDIOPROC_FIGHT(ch, vict); /* studioproc */
	if (IS_NPC(ch) && (IS_DRAGON(ch) || IS_TITAN(ch) || IS_AVATAR(ch)) && GET_LEVEL(ch) < 10)
		fault("the roar of %s carries a room for each 10 levels, and the host aborts at none", J_NAME(ch));
	/* A dragon opens a fight with its breath. */
	if (IS_NPC(ch) && IS_DRAGON(ch) && present(ch) && present(vict)) {
		damage_messages silent = {};
		spell_damage(ch, vict, 1, SPLDAM_FIRE, 0, &silent);
	}
}

void stop_fighting(P_char ch)
{
	HostCall call;
	if (!sound(ch, "stop_fighting") || !IS_FIGHTING(ch))
		return;
	P_char *link = &combat_list;
	while (*link != ch)
		link = &(*link)->specials.next_fighting;
	*link = ch->specials.next_fighting;
	ch->specials.fighting = ch->specials.next_fighting = NULL;
}

void StopAllAttackers(P_char ch)
{
	for (P_char attacker = combat_list, next; attacker; attacker = next) {
		next = attacker->specials.next_fighting;
		if (GET_OPPONENT(attacker) == ch)
			stop_fighting(attacker);
	}
}

/* Can mark a character dead without killing it. */
void update_pos(P_char ch)
{
	const bool by_engine = !depth;
	HostCall call;
	if (!readable(ch, "update_pos") || !IS_ALIVE(ch))
		return;
	if (IS_FIGHTING(ch) && GET_OPPONENT(ch)->in_room != ch->in_room)
		stop_fighting(ch);
	if (GET_HIT(ch) < LAST_BREATH && by_engine)
		fault("update_pos marked %s dead, and nothing will make them die", J_NAME(ch));
	if (GET_HIT(ch) <= 0)
		SET_POS(ch, POS_PRONE + (GET_HIT(ch) < LAST_BREATH ? STAT_DEAD : STAT_INCAP));
	else if (GET_STAT(ch) < STAT_SLEEPING)
		SET_POS(ch, GET_POS(ch) + STAT_RESTING);
	/* A mob with nothing to do is at once as its area loads it. */
	if (by_engine && IS_NPC(ch) && IS_AWAKE(ch) && !IS_FIGHTING(ch) && CAN_ACT(ch))
		ch->specials.position = ch->only.npc->default_pos;
}

#ifndef STUB_CURRENT
int raw_damage(P_char ch, P_char victim, double dam, uint flags, struct damage_messages *messages)
#else
int raw_damage(P_char ch, P_char victim, double dam, uint flags, struct damage_messages *messages, int *dealt)
#endif
{
	HostCall call;
	if (!can_damage(ch, victim, messages, "raw_damage"))
		return DAM_NONEDEAD;
	if (body(victim)->tough && dam > 1)
		dam = MAX(1, dam / 4);
	const int most = MAX(0, flags & RAWDAM_NOKILL ? GET_HIT(victim) - 1 : GET_HIT(victim));
	const int lost = IS_TRUSTED(victim) || !(dam > 0) ? 0 : dam < most ? static_cast<int>(dam) : most;
	GET_HIT(victim) -= lost;
#ifdef STUB_CURRENT
	if (dealt)
		*dealt = lost;
#endif
	const bool fatal = GET_HIT(victim) <= 0 && !(flags & RAWDAM_NOKILL) && !IS_TRUSTED(victim);
	act(fatal ? messages->death_attacker : messages->attacker, FALSE, ch, messages->obj, victim, TO_CHAR);
	act(fatal ? messages->death_victim : messages->victim, FALSE, ch, messages->obj, victim, TO_VICT);
	act(fatal ? messages->death_room : messages->room, FALSE, ch, messages->obj, victim, TO_NOTVICT);
	if (fatal)
		die(victim, ch);
	return outcome(ch, victim);
}

#ifndef STUB_CURRENT
int spell_damage(P_char ch, P_char victim, double dam, int type, uint flags, struct damage_messages *messages)
#else
int spell_damage(P_char ch, P_char victim, double dam, int type, uint flags, struct damage_messages *messages,
		 int *dealt)
#endif
{
	HostCall call;
	if (!can_damage(ch, victim, messages, "spell_damage"))
		return DAM_NONEDEAD;
	{
		Handover handover;
		if (STUDIOPROC_HURT(ch, victim, dam, type, messages)) return outcome(ch, victim); /* studioproc */
	}
	if (!sound(ch, "the rest of spell_damage") || !sound(victim, "the rest of spell_damage"))
		return outcome(ch, victim);
	const proc_data data = { ch, static_cast<int>(BOUNDED(0, dam, 2e9)), type, flags, messages };
	if (ch != victim && !(flags & SPLDAM_NODEFLECT) && procs_cancel(ch, victim, CMD_GOTNUKED, data))
		return outcome(ch, victim);
	messages->type |= type << 24;
	dam *= body(victim)->frail;
#ifndef STUB_CURRENT
	raw_damage(ch, victim, dam, RAWDAM_DEFAULT ^ flags, messages);
#else
	raw_damage(ch, victim, dam, RAWDAM_DEFAULT ^ flags, messages, dealt);
#endif
	return IS_PC(ch) && IS_PC(victim) ? outcome(ch, victim) : attack_back(ch, victim);
}

int melee_damage(P_char ch, P_char victim, double dam, int flags, struct damage_messages *messages)
{
	HostCall call;
	if (!can_damage(ch, victim, messages, "melee_damage"))
		return DAM_NONEDEAD;
	{
		Handover handover;
		if (STUDIOPROC_HURT(ch, victim, dam, 0, messages)) return outcome(ch, victim); /* studioproc */
	}
	if (!sound(ch, "the rest of melee_damage") || !sound(victim, "the rest of melee_damage"))
		return outcome(ch, victim);
	attack_back(victim, ch);
	raw_damage(ch, victim, dam, RAWDAM_DEFAULT | flags, messages);
	return attack_back(ch, victim);
}

bool hit(P_char ch, P_char victim, P_obj weapon)
{
	HostCall call;
	static char to_char[] = "You hit $N.", to_vict[] = "$n hits you.", to_room[] = "$n hits $N.";
	damage_messages messages = { to_char, to_vict, to_room, to_char, to_vict, to_room, 0, NULL };
	if (!sound(ch, "hit") || !sound(victim, "hit") || (weapon && !sound(weapon, "hit")) || !face_to_face(ch, victim))
		return false;
	const Held held(weapon);
	if (!IS_FIGHTING(ch) && IS_DRAGON(ch))
		set_fighting(ch, victim);
	if (body(victim)->life != LIVE) {
		used_after("hit", "a victim");
		return false;
	}
	const int sic = body(ch)->critical ? -1 : 0;
	body(ch)->critical = false;
	if (sic)
		tell(ch, "You score a critical hit!");
	if (sic == -1) STUDIOPROC_CRIT(ch, victim, weapon); /* studioproc */
	const int rolled = ch->points.damnodice ? dice(ch->points.damnodice, MAX(1, ch->points.damsizedice)) : body(ch)->hits;
	const double dam = static_cast<double>(rolled) * (sic == -1 ? CRITICAL_MULTIPLIER : 1);
	melee_damage(ch, victim, dam, 0, &messages);
	if (face_to_face(ch, victim) && held.live() && OBJ_WORN_BY(weapon, ch))
		weapon_proc(weapon, ch, victim);
	return true;
}

/* It spares a group, but not a pet or a mount that is outside the group. */
bool should_area_hit(P_char ch, P_char victim)
{
	if (!sound(ch, "should_area_hit") || !sound(victim, "should_area_hit") ||
	    !sound_room(victim->in_room, "should_area_hit"))
		return false;
	if (ch == victim || CHAR_IN_SAFE_ROOM(victim) || !IS_ALIVE(victim))
		return false;
	if (GET_OPPONENT(ch) == victim || GET_OPPONENT(victim) == ch)
		return true;
	if ((!with_players(ch) && !with_players(victim)) || IS_TRUSTED(victim))
		return false;
	if (affected_type *immunity = get_spell_from_char(victim, TAG_IMMUNE_AREA)) {
		affect_remove(victim, immunity);
		return false;
	}
	return GET_OPPONENT(ch) == leader_of(victim) || GET_OPPONENT(victim) == leader_of(ch) || !grouped(ch, victim);
}

/* Rounds are counted from the start of the fighting, so earlier steps do not shift them. */
void perform_violence(void)
{
	if (!combat_list || pulse < next_round)
		return;
	next_round = pulse + PULSE_VIOLENCE;
	vector<P_char> fighters;
	for (P_char ch = combat_list; ch; ch = ch->specials.next_fighting)
		fighters.push_back(ch);
	for (auto turn = fighters.rbegin(); turn != fighters.rend(); ++turn) {
		P_char ch = *turn;
		if (!present(ch) || !IS_FIGHTING(ch))
			continue;
		if (!face_to_face(ch, GET_OPPONENT(ch)))
			stop_fighting(ch);
		else if (IS_AWAKE(ch) && !IS_IMMOBILE(ch))
			pv_common(ch, GET_OPPONENT(ch));
		if (present(ch) && IS_NPC(ch) && IS_FIGHTING(ch))
			MobCombat(ch);
	}
}

P_obj make_corpse(P_char ch, int)
{
	if (!sound(ch, "make_corpse") || !sound_room(ch->in_room, "make_corpse"))
		return NULL;
	P_obj corpse = read_object(VOBJ_CORPSE, VIRTUAL);
	corpse->type = ITEM_CORPSE;
	corpse->value[1] = IS_PC(ch) ? PC_CORPSE : NPC_CORPSE;
	corpse->short_description = str_dup(printed("the corpse of %s", J_NAME(ch)).c_str());
	corpse->str_mask |= STRUNG_DESC2;
	const auto bury = [&](P_obj obj) {
		detach(obj);
		obj_to_obj(obj, corpse);
	};
	for (P_obj obj : ch->equipment)
		if (obj)
			bury(obj);
	while (ch->carrying)
		bury(ch->carrying);
	if (const int copper = GET_MONEY(ch)) {
		SUB_MONEY(ch, copper, 0);
		bury(coin_pile(copper));
	}
	obj_to_room(corpse, ch->in_room);
	return corpse;
}

void die(P_char ch, P_char killer)
{
	HostCall call;
	if (!sound(ch, "die") || !readable(killer, "die"))
		return;
	if (body(ch)->dying)
		return fault("die was given %s, who is dying already", J_NAME(ch));
	/* It is the player who dies, in their own shape. */
	if (IS_MORPH(ch)) {
		const bool own_doing = killer == ch;
		if (own_doing && !hostility.on)
			fault("die goes on to use the freed shape of %s as their killer", J_NAME(MORPH_ORIG(ch)));
		ch = un_morph(ch);
		killer = own_doing ? ch : killer;
		if (!present(ch))
			return;
	}
	body(ch)->dying = true;
	tell(ch, "You have died.");
	if (IS_PC(ch) || !IS_ACT(ch, ACT_SPEC_DIE))
		act("$n is dead!", TRUE, ch, NULL, NULL, TO_ROOM);
	GET_HIT(ch) = MIN(GET_HIT(ch), LAST_BREATH - 1);
	SET_POS(ch, POS_PRONE + STAT_DEAD);
	stop_fighting(ch);
	StopAllAttackers(ch);
	{
		Handover handover;
		studioproc_kill(killer, ch); /* studioproc */
	}
	if (!sound(ch, "the rest of die"))
		return;
	if (IS_NPC(ch) && IS_ACT(ch, ACT_SPEC_DIE) && IS_ACT(ch, ACT_SPEC) && mob_index[GET_RNUM(ch)].func.mob)
		call_mob(ch, killer, CMD_DEATH, NULL);
	else
		make_corpse(ch, 0);
	if (body(ch)->life != LIVE)
		return;
	if (IS_PC(ch)) {
		strip_mortal_affects(ch);
		save_player(ch);
	}
	extract_char(ch);
}
