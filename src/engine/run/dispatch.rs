//! From an event to its runs: which of a hearer's triggers match.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice::Iter;

use crate::engine::Cx;
use crate::engine::frame::Restore;
use crate::engine::records::entry::{Entry, Phase};
use crate::engine::records::slot::Slot;
use crate::engine::run::{Firing, Run};
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    pub fn fire(&mut self, slot: &Slot, event: Event, scene: &mut Scene) {
        self.offer(slot, slot.of(event).as_slice(), scene);
    }

    /// The same for one trigger. Says whether it fired.
    pub fn attempt(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) -> bool {
        self.offer(slot, std::slice::from_ref(entry), scene)
    }

    /// Runs each of these that matches, if self is still there and its gates let it. Says whether any fired.
    #[inline(never)]
    pub fn offer(&mut self, slot: &Slot, entries: &[Entry], scene: &mut Scene) -> bool {
        let (mut rest, mut fired) = (entries.iter(), false);
        // It comes round again only after a fault, or if self has gone.
        while let Some(first) = rest.find(|entry| matches(entry, scene)) {
            self.settle(scene);
            self.guarded(slot, first, scene, |run| run.attempt_each(&mut rest, &mut fired));
        }
        scene.stirred |= fired;
        fired
    }

    /// Runs `body` as part of a trigger, unless self is gone.
    ///
    /// If it panics or the host throws, the run's trigger is blamed, the result is `None`, and the event goes on.
    pub fn guarded<'r, 's, R>(
        &'r mut self,
        slot: &'r Slot,
        entry: &'r Entry,
        scene: &'r mut Scene<'s>,
        body: impl FnOnce(&mut Run<'r, 's, W>) -> R,
    ) -> Option<R> {
        let mut run = Run::new(self, slot, entry, scene);
        let outcome = catch_unwind(AssertUnwindSafe(|| run.can_be_set_off().then(|| body(&mut run))));
        outcome.map_err(|payload| run.report_fault(payload)).ok()?
    }

    /// Fires an event on one thing, whatever its record.
    pub fn fire_on(&mut self, thing: Thing, event: Event, scene: &mut Scene) {
        if let Some(slot) = self.slot_of(thing) {
            scene.turn_to(thing);
            self.fire(slot, event, scene);
        }
    }

    /// Fires an event on each hearer that is still in `room`, while `go_on` holds.
    pub fn broadcast(
        &mut self,
        hearers: &[Thing],
        room: Room,
        event: Event,
        scene: &mut Scene,
        go_on: impl Fn(&W, &Scene) -> bool,
    ) {
        for &hearer in hearers {
            if !go_on(self.w, scene) {
                break;
            }
            if room_of(self.w, hearer) == Some(room) {
                self.fire_on(hearer, event, scene);
            }
        }
    }
}

#[inline]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    entry.is_in_range(scene.subject) && (!entry.is_choosy || is_chosen(&entry.trigger, scene))
}

#[inline(never)]
fn is_chosen(trigger: &Trigger, scene: &Scene) -> bool {
    let hears = |keywords: &Keywords| scene.heard.is_none_or(|heard| keywords.matches(heard));
    trigger.passes(scene.subject) && trigger.keywords().is_none_or(hears)
}

impl<'a, W: World> Run<'a, '_, W> {
    /// A mob that was purged sets off nothing more, even while its extraction is put off.
    #[inline]
    fn can_be_set_off(&mut self) -> bool {
        !self.scene.replaced && self.still_here() && !self.my_mob().is_some_and(|mob| self.is_doomed(mob))
    }

    /// Tries its own trigger, and then each of the rest that matches. `fired` is set before any actions, which may
    /// end in a fault.
    fn attempt_each<'e: 'a>(&mut self, rest: &mut Iter<'e, Entry>, fired: &mut bool) {
        let _depth = Restore::set(&self.e.frame.depth, self.depth() + 1);
        loop {
            let acts = self.pass_gates();
            if let Some(acts) = acts {
                *fired = true;
                self.begin(acts);
            }
            let Some(next) = self.next_of(rest) else { return };
            (self.entry, self.firing) = (next, Firing::default());
            // Until one fires, nothing can have happened to self.
            if acts.is_some() && !self.can_be_set_off() {
                return;
            }
        }
    }

    /// A record with phases has a trigger for each value of one counter. That is read once, and those for its other
    /// values are passed over, unless the trace must say why they do not fire.
    fn next_of<'e>(&self, rest: &mut Iter<'e, Entry>) -> Option<&'e Entry> {
        let mut read = None;
        rest.find(|entry| {
            let is_in_phase = |phase: Phase| {
                let known = read.filter(|&(counter, _)| counter == phase.counter);
                let (_, value) =
                    *read.insert(known.unwrap_or_else(|| (phase.counter, self.get(self.scene.me, phase.counter))));
                value == phase.value || self.e.is_tracing()
            };
            matches(entry, self.scene) && entry.phase.is_none_or(is_in_phase)
        })
    }
}
