//! `AGGRO`, `PEACE` and the re-arming of `HPBELOW`. The host reports no fight's end, so a fighting mob is looked at
//! on each pulse.

use crate::engine::Cx;
use crate::engine::later::jobs::Job;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive_in, living_in};
use crate::lang::*;
use crate::world::{Char, Pin, Thing, World};

const WATCHED: Key = Key::new(KeyKind::Mark, b"watched");

const ENGAGED: Key = Key::new(KeyKind::Mark, b"engaged");

impl<W: World> Cx<'_, W> {
    /// The host is in the middle of starting this fight, so it is looked at on the next pulse.
    pub fn fight_started(&mut self, ch: Char) {
        if let Some(slot) = self.slot_of(Thing::Char(ch)) {
            self.watch_fight(slot, ch);
        }
    }

    pub fn watch_fight(&mut self, slot: &Slot, mob: Char) {
        if slot.watches_fights() {
            self.watch(mob);
        }
    }

    pub fn watch(&mut self, mob: Char) {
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
    pub fn notice_fight(&mut self, slot: &Slot, mob: Char) -> bool {
        let me = Thing::Char(mob);
        let Some(foe) = (self.get(me, ENGAGED) == 0).then(|| self.foe_of(mob)).flatten() else { return false };
        self.mark(me, ENGAGED, 1);
        self.watch(mob);
        let mut scene = Scene::new(me, Some(foe));
        self.fire(slot, Event::Aggro, &mut scene);
        scene.stirred
    }

    /// At full health, a mob's `HPBELOW` triggers may fire again.
    pub fn rearm(&mut self, slot: &Slot, mob: Char) {
        if slot.has(Event::HpBelow) && self.w.char(mob).is_some_and(|facts| facts.hp >= facts.max_hp) {
            slot.of(Event::HpBelow).for_each(|entry| _ = self.mark(Thing::Char(mob), entry.trigger.key, 0));
        }
    }

    /// Runs every pulse while the mob is in a fight or has an `HPBELOW` latched. The host reports neither end.
    pub fn review(&mut self, pin: Pin) {
        let Some(me @ Thing::Char(mob)) = self.w.find(&pin) else { return };
        let Some(slot) = self.slot_of(me) else {
            self.mark(me, WATCHED, 0);
            return;
        };
        self.rearm(slot, mob);
        let (was_engaged, is_engaged) =
            (self.get(me, ENGAGED) != 0, slot.watches_fights() && self.foe_of(mob).is_some());
        // Its fight is not over while those that it loaded fight on.
        let is_engaged = is_engaged
            || was_engaged && self.summons_of(pin.identity()).into_iter().any(|summon| self.foe_of(summon).is_some());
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
}
