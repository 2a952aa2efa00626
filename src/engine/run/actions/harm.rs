//! Who may be harmed, and the actions that take hit points.

use crate::engine::Restore;
use crate::engine::run::Run;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{Crowd, crowd_of, holder_of, is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Audience, Char, Obj, Pin, Thing, World, undoing};

/// Parts of a trigger's key from here up are its steps'.
const FIRST_STEP: u64 = 16;

/// How an action comes to be aimed at somebody.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aimed {
    /// The line names them.
    ByName,
    /// They stand in its area.
    ByArea,
}

impl<W: World> Run<'_, '_, W> {
    pub fn is_here(&self, ch: Char) -> bool {
        self.here().is_some_and(|here| is_alive_in(self.w, ch, here))
    }

    /// After a `wait`, an action on a body needs that body here, unless the line has only now found it elsewhere.
    pub fn can_reach(&self, ch: Char) -> bool {
        let facts = &self.scene.facts;
        let may_have_left = facts.waited || facts.actor_left && Some(ch) == self.scene.actor;
        let reaches = !may_have_left || self.firing.looked_afar || self.is_here(ch) || Some(ch) == self.my_char();
        if !reaches {
            self.trace(|| "  they left during the wait".into());
        }
        reaches
    }

    pub fn may_harm(&mut self, ch: Char, aimed: Aimed) -> bool {
        self.can_reach(ch) && self.rules_allow_harm(ch, aimed)
    }

    /// The game's rules on who may be hurt. Every harmful action asks here.
    pub fn rules_allow_harm(&mut self, ch: Char, aimed: Aimed) -> bool {
        let allowed = match self.source_of_harm() {
            None => !self.is_dropped_in_safety(ch),
            // A cursed thing may hurt whoever holds it.
            Some(source) if source == ch => aimed == Aimed::ByName && self.dead_pets_master().is_none(),
            Some(source) => match self.player_behind(source) {
                Some(player) => {
                    !self.is_with(player, ch)
                        && !self.is_at_peace(source)
                        && !self.is_at_peace(ch)
                        && self.w.should_area_hit(source, ch)
                }
                None => aimed == Aimed::ByName || self.w.should_area_hit(source, ch),
            },
        };
        if !allowed && aimed == Aimed::ByName {
            self.trace(|| "  the game's rules spare them".into());
        }
        allowed
    }

    /// Whether their things or coins may be taken. Taking them from a player or a pet is harm, unless they are the
    /// one behind it or asked for it. A mount that is nobody's pet is its rider's.
    pub fn may_take_from(&mut self, ch: Char) -> bool {
        if self.is_consenting(ch) {
            return true;
        }
        let is_players = |ch: &Char| self.player_behind(*ch).is_some();
        let Some(owner) = Some(ch).filter(is_players).or_else(|| self.w.rider(ch).filter(is_players)) else {
            return true;
        };
        self.is_consenting(owner) || self.is_own_doing(owner) || self.rules_allow_harm(owner, Aimed::ByName)
    }

    /// Whether an object may be moved, changed or destroyed, which robs whoever has it.
    pub fn may_tamper_with(&mut self, obj: Obj) -> bool {
        Some(obj) == self.my_obj() || holder_of(self.w, Thing::Obj(obj)).is_none_or(|owner| self.may_take_from(owner))
    }

    /// For what may as well be a favour, such as a move: it can be done to friends, but is harm to other players.
    pub fn may_impose_on(&mut self, ch: Char) -> bool {
        self.player_to_blame().is_some_and(|player| self.is_with(player, ch)) || self.may_take_from(ch)
    }

    /// Whether they may be set upon somebody. In a safe room a player cannot have even their friends fight.
    pub fn may_make_fight(&mut self, ch: Char) -> bool {
        self.may_impose_on(ch)
            && !(self.is_at_peace(ch) && self.player_behind(ch).is_some() && self.player_to_blame().is_some())
    }

    /// An actor who speaks, gives or handles something accepts its price. One who only passes by, is struck or is picked
    /// by a signal does not.
    pub fn is_consenting(&self, ch: Char) -> bool {
        use Event::*;
        let is_passive = matches!(self.trigger().event, Enter | Leave | Admit | Barrier | Act | Hit | Crit);
        Some(ch) == self.scene.actor && !is_passive && !self.scene.facts.bystander
    }

    fn is_own_doing(&mut self, ch: Char) -> bool {
        self.source_of_harm().is_some_and(|source| self.masters(source).any(|master| master == ch))
    }

    /// Those here, besides the caster, whom an area spell must not reach. `None` if no player is behind it.
    pub fn friends_of(&mut self, caster: Char) -> Option<Crowd> {
        let player = self.player_to_blame()?;
        Some(self.crowd(|ch, _| ch != caster && self.is_with(player, ch)))
    }

    /// The mob, or the object's holder. A thing that has since been put down, used up or, in a safe room, handed on is
    /// still its user's doing, and a dead pet its master's.
    fn source_of_harm(&mut self) -> Option<Char> {
        let Scene { me, actor, facts, past, .. } = *self.scene;
        let holder = self.my_mob().or_else(|| holder_of(self.w, me));
        if past.is_none() && !facts.sent_late {
            return holder;
        }
        let is_later = facts.waited || facts.sent_late || self.is_used_up();
        match actor.filter(|&actor| is_later && self.is_portable() && self.is_consenting(actor)) {
            Some(user) if holder.is_none_or(|holder| self.is_at_peace(holder)) => Some(user),
            _ => holder.or_else(|| self.find_char(self.dead_pets_master())),
        }
    }

    fn dead_pets_master(&self) -> Option<Pin> {
        self.scene.past?.my_master
    }

    fn player_to_blame(&mut self) -> Option<Char> {
        self.source_of_harm().and_then(|source| self.player_behind(source))
    }

    /// They themselves, or their master.
    pub fn player_behind(&self, ch: Char) -> Option<Char> {
        self.masters(ch).find(|&ch| self.counts_as_player(ch))
    }

    /// Whether they are that player, of their group, or a pet or the mount of one of those.
    fn is_with(&self, player: Char, ch: Char) -> bool {
        let group = self.w.char(player).and_then(|facts| facts.group);
        let is_member =
            |ch| ch == player || group.is_some() && self.w.char(ch).is_some_and(|facts| facts.group == group);
        self.masters(ch).any(is_member) || self.w.rider(ch).is_some_and(is_member)
    }

    pub fn is_at_peace(&self, ch: Char) -> bool {
        self.w.char(ch).is_some_and(|facts| self.w.is_peaceful(facts.room))
    }

    /// Putting a thing down before using it is no way round a safe room, nor is leaving the game after a pet's death.
    fn is_dropped_in_safety(&self, ch: Char) -> bool {
        (self.is_portable() || self.dead_pets_master().is_some())
            && !self.is_consenting(ch)
            && (self.is_at_peace(ch) || room_of(self.w, self.scene.me).is_some_and(|room| self.w.is_peaceful(room)))
    }

    /// Whether self is, or was, an object that players can carry about.
    fn is_portable(&self) -> bool {
        self.is_used_up() || self.my_obj().and_then(|me| self.w.obj(me)).is_some_and(|facts| facts.takeable)
    }

    /// Whether this is an object's run that goes on as a room.
    pub fn is_used_up(&self) -> bool {
        self.slot.kind == Kind::Obj && self.my_obj().is_none()
    }

    /// Does something to each of them whom the rules let it harm.
    pub fn harm_each(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        self.each(who, |run, ch| {
            if run.may_harm(ch, Aimed::ByName) {
                deed(run, ch);
            }
        });
    }

    /// Does something to each of them whom the rules let it impose on.
    pub fn impose_on_each(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        self.each(who, |run, ch| {
            if run.may_impose_on(ch) {
                deed(run, ch);
            }
        });
    }

    /// An amount of hit points, of which a share is at least one.
    pub fn hit_points(&mut self, amount: Value, ch: Char) -> i32 {
        let most = self.w.char(ch).map_or(0, |facts| facts.max_hp);
        match self.value_against(amount, most.into()) {
            Some(points @ 1..) => points,
            _ => self.share_of(amount).is_some().into(),
        }
    }

    /// The hit points that this firing must leave them with: a fifth of what
    /// they had before its first blow. `None` if it may not hurt them at all.
    fn floor_of(&mut self, ch: Char) -> Option<i32> {
        let facts = self.w.char(ch).filter(|facts| facts.alive && !facts.staff)?;
        let floor = facts.hp - (i64::from(facts.hp.max(0)) * 4 / 5) as i32;
        Some(if self.entry.hurts_twice { self.first_floor(ch, floor) } else { floor })
    }

    fn first_floor(&mut self, ch: Char, floor: i32) -> i32 {
        let known = &mut self.firing.least_hp;
        known.iter().find(|(victim, _)| *victim == ch).map(|&(_, first)| first).unwrap_or_else(|| {
            known.push((ch, floor));
            floor
        })
    }

    fn margin(&self, ch: Char, floor: i32) -> i32 {
        self.w.char(ch).map_or(0, |facts| facts.hp.saturating_sub(floor))
    }

    /// The host scales damage after we hand it over, so any excess is given back. An unresisted
    /// share of somebody's hit points is `exact`, so a shortfall is made up too.
    fn wound(&mut self, attacker: Char, ch: Char, amount: i32, kind: DamageType, floor: i32, exact: bool) {
        let before = self.margin(ch, floor);
        let amount = amount.min(before);
        if amount < 1 {
            return;
        }
        let hurt = |run: &mut Self| {
            let _harming = Restore::set(&run.e.harming, Some(ch));
            run.w.damage(attacker, ch, amount, kind);
        };
        undoing(self, hurt, |run| {
            let after = run.margin(ch, floor);
            let due = if exact && after < before { before - amount } else { after.max(0) };
            if due != after {
                run.w.set_hp(ch, floor + due);
            }
        });
    }

    pub fn damage(&mut self, amount: Value, ch: Char) {
        let Some(floor) = self.floor_of(ch) else { return };
        let (exact, amount) = (self.share_of(amount).is_some(), self.hit_points(amount, ch));
        if amount.min(self.margin(ch, floor)) > 0 {
            self.announce(c"&+rYou are wracked by unseen forces!&n", ch, None, Audience::Subject);
            self.wound(ch, ch, amount, DamageType::Physical, floor, exact);
        }
    }

    pub fn attack(&mut self, attack: &Attack, step: usize) {
        if let Some(cooldown) = attack.cooldown.filter(|_| self.firing.rest.is_empty()) {
            let key = self.trigger().key.child(KeyKind::Timer, FIRST_STEP + step as u64);
            let (me, pulses) = (self.scene.me, self.pulses(cooldown));
            if self.time_left(me, key, self.longest(cooldown)).is_some() || !self.start_deadline(me, key, pulses) {
                return self.trace(|| "  skipped: its cd has not passed".into());
            }
        }
        let aimed = if attack.spread == Spread::One { Aimed::ByName } else { Aimed::ByArea };
        let victims = self.victims(attack);
        self.each_of(&victims, |run, ch| {
            if Some(ch) != run.my_mob() && run.still_here() && run.spend(4) && run.may_harm(ch, aimed) {
                run.strike(attack, ch);
            }
        });
    }

    /// Those whom an attack is aimed at, before the rules spare any.
    fn victims(&mut self, attack: &Attack) -> Crowd {
        let named = |run: &mut Self| match attack.on {
            Some(who) => run.all(who),
            None => crowd_of(run.one(Who::Actor).or_else(|| run.one(Who::Opponent))),
        };
        match attack.spread {
            Spread::One => named(self),
            Spread::Room => self.crowd(|_, _| true),
            Spread::NotTank => {
                let tank = self.one(Who::Opponent);
                self.crowd(|ch, _| Some(ch) != tank)
            }
            Spread::Group => {
                let named = named(self);
                // As in the legacy engine, an event that gives the attack no target leaves nobody out.
                let everybody = named.is_empty() && attack.on.is_none() && !self.scene.had_actor();
                let is_in = |group| named.iter().any(|&ch| self.w.char(ch).is_some_and(|facts| facts.group == group));
                self.crowd(|ch, facts| everybody || named.contains(&ch) || facts.group.is_some() && is_in(facts.group))
            }
        }
    }

    fn strike(&mut self, attack: &Attack, ch: Char) {
        let Some(floor) = self.floor_of(ch) else { return };
        let mut amount = self.hit_points(attack.amount, ch);
        if attack.save.is_some_and(|save| self.w.saves_with(ch, save, 0)) {
            if !attack.half {
                return attack.miss.iter().for_each(|text| self.show_blow(text, ch, Audience::Subject));
            }
            amount /= 2;
        }
        if amount.min(self.margin(ch, floor)) < 1 {
            return;
        }
        if attack.hit.is_none() && self.is_loud() {
            self.strike_plainly(ch);
        }
        attack.hit.iter().for_each(|text| self.show_blow(text, ch, Audience::Subject));
        attack.room.iter().for_each(|text| self.show_blow(text, ch, Audience::Onlookers));
        // The host makes a victim fight back, so only a mob that is there to be fought is the attacker.
        let attacker =
            self.my_mob().filter(|&mob| self.w.char(ch).is_some_and(|facts| is_alive_in(self.w, mob, facts.room)));
        let exact = attack.damage_type == DamageType::Physical && self.share_of(attack.amount).is_some();
        self.wound(attacker.unwrap_or(ch), ch, amount, attack.damage_type, floor, exact);
    }

    pub fn swing(&mut self, blows: Value, victim: Char) {
        if self.scene.facts.extra_blow {
            return self.trace(|| "  skipped: a swing set this off".into());
        }
        let _swinging = Restore::set(&self.e.in_progress.swinging, true);
        for _ in 0..self.value(blows).unwrap_or(0) {
            // Each blow may kill, disarm or put to flight.
            let wielder = self.my_mob().or_else(|| self.wearer_in(WearSlot::Wielded));
            let wielder = wielder.filter(|&ch| ch != victim && self.is_here(ch) && !self.is_at_peace(ch));
            let Some(wielder) = wielder.filter(|_| self.is_here(victim) && self.still_here() && self.spend(64)) else {
                return;
            };
            let weapon = self.my_obj();
            self.w.hit(wielder, victim, weapon);
            self.charge_for_bystanders(None);
        }
    }
}
