//! The events of a fight, from its first blow to a death.

use super::fire::matches;
use super::hearers::Hearers;
use super::scene::{Scene, is_alive, is_alive_in};
use super::scheduler::Job;
use super::slots::{Entry, Slot};
use super::targets::living_in;
use super::{Cx, hazard};
use crate::hint::unlikely;
use crate::lang::*;
use crate::world::{Char, Obj, Pin, Place, Thing, World};

const WATCHED: Key = Key::new(KeyKind::Mark, b"watched");
const ENGAGED: Key = Key::new(KeyKind::Mark, b"engaged");
const DIED: Key = Key::new(KeyKind::Mark, b"died");

/// Damage that has landed.
#[derive(Clone, Copy)]
pub struct Blow {
    pub amount: i32,
    pub kind: DamageType,
    /// The address that the blow's messages give for its weapon. It is only compared.
    pub weapon: Option<std::num::NonZeroUsize>,
}

impl<W: World> Cx<'_, W> {
    /// Whether two who were fighting in one room can no longer.
    #[inline(always)]
    fn parted(&self, one: Char, other: Option<Char>, were_together: bool) -> bool {
        let Some(facts) = self.w.char(one).filter(|facts| facts.alive) else { return true };
        other.is_some_and(|other| {
            if were_together { !is_alive_in(self.w, other, facts.room) } else { !is_alive(self.w, other) }
        })
    }

    fn together(&self, one: Char, other: Option<Char>) -> bool {
        !self.parted(one, other, true)
    }

    /// True skips the mob's own tactics. `watches` is the slot's [`watches_fights`](Slot::watches_fights).
    #[inline(always)]
    pub fn round(&mut self, slot: &Slot, me: impl Into<Thing>, watches: bool) -> bool {
        let Thing::Char(mob) = me.into() else { return false };
        let Some(opponent) = self.w.char(mob).map(|facts| facts.opponent) else { return false };
        // The entry point puts the frame back.
        self.e.frame.update(|frame| frame.forbidding(hazard::EXTRACTS));
        let stirred = watches && self.notice_fight(slot, mob);
        let mut scene = Scene { stirred, ..Scene::new(Thing::Char(mob), opponent) };
        self.attempt_each(slot, Event::Fight, &mut scene, |_, _| true);
        let health = |w: &W| w.char(mob).map_or((0, 0), |facts| (i64::from(facts.hp) * 100, i64::from(facts.max_hp)));
        let (mut share, mut whole) = health(self.w);
        for entry in slot.of(Event::HpBelow) {
            // The same as comparing the percentage rounded down, without the division.
            if matches!(entry.trigger.filter, Filter::Below(limit) if unlikely(share < whole * i64::from(limit))) {
                self.apart().fell_below(slot, entry, mob, &mut scene);
                (share, whole) = health(self.w);
            }
        }
        scene.blocked || scene.ended || scene.stirred && self.parted(mob, opponent, true)
    }

    #[inline(never)]
    fn fell_below(&mut self, slot: &Slot, entry: &Entry, mob: Char, scene: &mut Scene) {
        if self.mark(Thing::Char(mob), entry.trigger.key, 1) == 0 {
            self.watch(mob);
            self.attempt(slot, entry, scene);
        }
    }

    /// A blow or spell is about to be dealt to the mob or the object's wearer. True cancels it.
    #[inline(always)]
    pub(super) fn threatened(
        &mut self,
        slot: &Slot,
        me: Thing,
        actor: Option<Char>,
        attacker: Option<Char>,
        spell: Option<Option<(i32, DamageType)>>,
    ) -> bool {
        let (victim, attacker) = match me {
            Thing::Char(mob) => (Some(mob), actor),
            _ => (actor, attacker),
        };
        let Some(struck) = victim else { return false };
        if let Thing::Char(mob) = me {
            self.rearm(slot, mob);
        }
        let together = self.together(struck, attacker);
        let mut scene = Scene { victim, ..Scene::new(me, actor.filter(|&actor| Thing::Char(actor) != me)) };
        if slot.watches_fights() {
            scene.stirred = self.notice_fight(slot, struck);
        }
        let mode = if spell.is_some() { Mode::Spell } else { Mode::Melee };
        let (amount, kind) = spell.map_or((0, DamageType::Physical), |known| known.unwrap_or((0, DamageType::Generic)));
        (scene.subject, scene.facts.mode, scene.facts.amount, scene.facts.damage_type) =
            (mode as u64, Some(mode), amount, Some(kind));
        self.fire(slot, Event::Damaged, &mut scene);
        scene.blocked || scene.stirred && self.parted(struck, attacker, together)
    }

    /// `None` cancels the damage.
    #[inline]
    pub fn hurt(&mut self, attacker: Option<Char>, victim: Char, blow: Blow) -> Option<i32> {
        if blow.amount > 0 {
            self.interrupt(victim, Interrupt::Hurt);
        }
        let mut hearers = Hearers::new();
        if self.e.harming.get() != Some(victim) {
            self.seek_in(Event::Hurt, Place::Worn(victim), &mut hearers);
            self.seek(Event::Hurt, [victim], &mut hearers);
        }
        if hearers.is_empty() { Some(blow.amount) } else { self.offer_blow(&hearers, attacker, victim, blow) }
    }

    #[inline(never)]
    fn offer_blow(&mut self, hearers: &[Thing], attacker: Option<Char>, victim: Char, blow: Blow) -> Option<i32> {
        let together = self.together(victim, attacker);
        let mut name = arrayvec::ArrayVec::<u8, 128>::new();
        let weapon = attacker.zip(blow.weapon).and_then(|(attacker, address)| {
            self.w.contents(Place::Worn(attacker)).find(|&worn| Thing::Obj(worn).address() == address.get())
        });
        name.extend(
            weapon.and_then(|weapon| self.w.name(Thing::Obj(weapon))).unwrap_or_default().iter().copied().take(128),
        );
        let mode = if blow.kind == DamageType::Physical { Mode::Melee } else { Mode::Spell };
        for &hearer in hearers {
            let Some(slot) = self.slot_of(hearer) else { continue };
            let mut scene =
                Scene { victim: Some(victim), subject: mode as u64, label: &name, ..Scene::new(hearer, attacker) };
            (scene.facts.mode, scene.facts.amount, scene.facts.damage_type) =
                (Some(mode), blow.amount, Some(blow.kind));
            scene.facts.spell =
                attacker.filter(|_| mode == Mode::Spell).map_or(0, |caster| self.e.traffic.spell_of(caster));
            // The first trigger that fires owns the hit.
            if slot.of(Event::Hurt).any(|entry| matches(entry, &scene) && self.attempt(slot, entry, &mut scene)) {
                return (!scene.blocked && !self.parted(victim, attacker, together)).then_some(scene.facts.amount);
            }
        }
        (!self.parted(victim, attacker, together)).then_some(blow.amount)
    }

    pub fn critical(&mut self, attacker: Char, victim: Char, weapon: Option<Obj>) {
        let mut scene = Scene { victim: Some(victim), item: weapon, ..Scene::new(Thing::Char(attacker), Some(victim)) };
        for hearer in [Thing::Char(attacker)].into_iter().chain(weapon.map(Thing::Obj)) {
            self.fire_on(hearer, Event::Crit, &mut scene);
        }
    }

    /// The host is in the middle of starting this fight, so it is looked at on the next pulse.
    pub fn fight_started(&mut self, ch: Char) {
        if let Some(slot) = self.slot_of(Thing::Char(ch)) {
            self.watch_fight(slot, ch);
        }
    }

    pub(super) fn watch_fight(&mut self, slot: &Slot, mob: Char) {
        if slot.watches_fights() {
            self.watch(mob);
        }
    }

    fn watch(&mut self, mob: Char) {
        if self.get(Thing::Char(mob), WATCHED) == 0
            && let Some(pin) = self.w.pin(Thing::Char(mob))
        {
            self.mark(Thing::Char(mob), WATCHED, 1);
            self.schedule(1, Job::Watch(pin));
        }
    }

    /// Its opponent, else anybody who is fighting it.
    fn foe_of(&self, mob: Char) -> Option<Char> {
        let facts = self.w.char(mob)?;
        let opponent = facts.opponent.filter(|&opponent| is_alive_in(self.w, opponent, facts.room));
        opponent
            .or_else(|| living_in(self.w, facts.room).find(|(_, other)| other.opponent == Some(mob)).map(|(ch, _)| ch))
    }

    /// Fires `AGGRO` if the mob's fight is new, and says whether it did.
    #[inline(never)]
    fn notice_fight(&mut self, slot: &Slot, mob: Char) -> bool {
        let me = Thing::Char(mob);
        let Some(foe) = (self.get(me, ENGAGED) == 0).then(|| self.foe_of(mob)).flatten() else { return false };
        self.mark(me, ENGAGED, 1);
        self.watch(mob);
        let mut scene = Scene::new(me, Some(foe));
        self.fire(slot, Event::Aggro, &mut scene);
        scene.stirred
    }

    /// At full health, a mob's `HPBELOW` triggers may fire again.
    pub(super) fn rearm(&mut self, slot: &Slot, mob: Char) {
        if slot.has(Event::HpBelow) && self.w.char(mob).is_some_and(|facts| facts.hp >= facts.max_hp) {
            slot.of(Event::HpBelow).for_each(|entry| _ = self.mark(Thing::Char(mob), entry.trigger.key, 0));
        }
    }

    /// Runs every pulse while the mob is in a fight or has an `HPBELOW` latched. The host reports neither end.
    pub(super) fn review(&mut self, mut pin: Pin) {
        let Some(me @ Thing::Char(mob)) = self.w.find(&mut pin) else { return };
        let Some(slot) = self.slot_of(me) else {
            self.mark(me, WATCHED, 0);
            return;
        };
        self.rearm(slot, mob);
        let (was_engaged, is_engaged) =
            (self.get(me, ENGAGED) != 0, slot.watches_fights() && self.foe_of(mob).is_some());
        let latched = slot.of(Event::HpBelow).any(|entry| self.get(me, entry.trigger.key) != 0);
        if is_engaged || latched {
            self.schedule(1, Job::Watch(pin));
        } else {
            self.mark(me, WATCHED, 0);
        }
        if is_engaged && !was_engaged {
            self.notice_fight(slot, mob);
        } else if was_engaged && !is_engaged {
            self.mark(me, ENGAGED, 0);
            self.fire(slot, Event::Peace, &mut Scene::new(me, None));
        }
    }

    /// The victim is dead, and the host has yet to choose between a corpse and the mob's proc.
    pub fn killed(&mut self, killer: Option<Char>, victim: Char) {
        if let Some((killer, room)) =
            killer.and_then(|killer| Some((killer, self.w.char(killer).filter(|facts| facts.alive)?.room)))
        {
            let mut scene = Scene { victim: Some(victim), ..Scene::new(Thing::Char(killer), Some(victim)) };
            self.fire_on(Thing::Char(killer), Event::Kill, &mut scene);
            let mut hearers = Hearers::new();
            self.seek_in(Event::Kill, Place::Worn(killer), &mut hearers);
            self.seek(Event::Kill, [room], &mut hearers);
            scene.actor = Some(killer);
            self.broadcast(&hearers, room, Event::Kill, &mut scene, |w, _| is_alive(w, killer));
        }
        let Some(slot) = self.slot_of(Thing::Char(victim)).filter(|slot| slot.has(Event::Death)) else { return };
        // A hand-written death proc keeps its place, and the data then runs after it.
        let left_to_own = slot.tenancy().own.first.is_some() && self.w.dies_specially(victim);
        if !left_to_own && !self.has_died(Thing::Char(victim)) {
            let blocked = self.death(slot, victim, killer);
            self.w.set_dies_specially(victim, blocked);
        }
    }

    pub(super) fn has_died(&self, mob: Thing) -> bool {
        self.get(mob, DIED) != 0
    }

    /// False if that was already known.
    pub(super) fn note_death(&mut self, mob: Thing) -> bool {
        self.mark(mob, DIED, 1) == 0
    }

    /// Whether to leave no corpse.
    pub(super) fn death(&mut self, slot: &Slot, mob: Char, killer: Option<Char>) -> bool {
        let mut scene = Scene::new(Thing::Char(mob), killer.filter(|&killer| killer != mob));
        scene.facts.dying = true;
        if slot.has(Event::Death) && self.note_death(scene.me) {
            self.fire(slot, Event::Death, &mut scene);
        }
        scene.blocked
    }
}
