//! The events of rounds and blows.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::run::dispatch::matches;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive, is_alive_in};
use crate::lang::*;
use crate::world::{Char, Obj, Place, Thing, World};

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
    fn parted(&self, one: Char, other: Option<Char>, were_together: bool) -> bool {
        let Some(facts) = self.w.char(one).filter(|facts| facts.alive) else { return true };
        other.is_some_and(|other| {
            if were_together { !is_alive_in(self.w, other, facts.room) } else { !is_alive(self.w, other) }
        })
    }

    fn together(&self, one: Char, other: Option<Char>) -> bool {
        !self.parted(one, other, true)
    }

    /// True skips the mob's own tactics.
    pub fn round(&mut self, slot: &Slot, mob: Char) -> bool {
        let Some(opponent) = self.w.char(mob).map(|facts| facts.opponent) else { return false };
        let stirred = slot.watches_fights() && self.notice_fight(slot, mob);
        let mut scene = Scene { stirred, ..Scene::new(Thing::Char(mob), opponent) };
        self.fire(slot, Event::Fight, &mut scene);
        let share = |w: &W| w.char(mob).and_then(|facts| facts.hp_percent());
        let mut hp = slot.has(Event::HpBelow).then(|| share(self.w)).flatten();
        for entry in slot.of(Event::HpBelow) {
            if matches!((entry.trigger.filter, hp), (Filter::Below(limit), Some(hp)) if hp < limit)
                && self.mark(Thing::Char(mob), entry.trigger.key, 1) == 0
            {
                self.watch(mob);
                self.attempt(slot, entry, &mut scene);
                hp = share(self.w);
            }
        }
        scene.blocked || scene.ended || scene.stirred && self.parted(mob, opponent, true)
    }

    /// A blow or spell is about to be dealt to the mob or the object's wearer. True cancels it.
    pub fn threatened(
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
        let mut scene =
            Scene { victim, killer: attacker, ..Scene::new(me, actor.filter(|&actor| Thing::Char(actor) != me)) };
        if slot.watches_fights() {
            scene.stirred = self.notice_fight(slot, struck);
        }
        let mode = if spell.is_some() { Mode::Spell } else { Mode::Melee };
        let (amount, kind) = spell.map_or((0, DamageType::Physical), |known| known.unwrap_or((0, DamageType::Generic)));
        (scene.subject, scene.facts.mode, scene.facts.amount, scene.facts.damage_type) =
            (mode as u64, Some(mode), amount, Some(kind));
        self.in_deed(|cx| cx.fire(slot, Event::Damaged, &mut scene));
        scene.blocked || scene.stirred && self.parted(struck, attacker, together)
    }

    /// `None` cancels the damage.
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
                attacker.filter(|_| mode == Mode::Spell).map_or(0, |caster| self.e.in_progress.spell_of(caster));
            // The first trigger that fires owns the hit.
            if slot
                .of(Event::Hurt)
                .any(|entry| matches(entry, &scene) && self.in_deed(|cx| cx.attempt(slot, entry, &mut scene)))
            {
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
}
