//! From an event to its runs: which of a hearer's triggers match.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::Cx;
use crate::engine::frame::Frame;
use crate::engine::records::slot::{Entry, Slot};
use crate::engine::run::Run;
use crate::engine::scene::{Firing, Scene};
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    pub fn fire(&mut self, slot: &Slot, event: Event, scene: &mut Scene) {
        for entry in slot.of(event) {
            if matches(entry, scene) {
                self.attempt(slot, entry, scene);
            }
        }
    }

    /// Runs one trigger if self is still there and the gates let it, and says whether it fired.
    pub fn attempt(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) -> bool {
        self.settle(scene);
        scene.firing = Firing::default();
        let mut fired = false;
        self.guarded(slot, entry, scene, |run| {
            run.e.frame.update(|frame| Frame { depth: frame.depth + 1, ..frame });
            run.attempt(&mut fired);
        });
        scene.stirred |= fired;
        fired
    }

    /// Runs `body` as part of a trigger, unless self is gone.
    ///
    /// If it panics or the host throws, this trigger is blamed, the result is `None`, and the event goes on.
    pub fn guarded<R>(
        &mut self,
        slot: &Slot,
        entry: &Entry,
        scene: &mut Scene,
        body: impl FnOnce(&mut Run<W>) -> R,
    ) -> Option<R> {
        let frame = self.e.frame.get();
        let mut run = Run::new(self, slot, entry, scene);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            (!run.scene.replaced && run.still_here() && !run.is_purged()).then(|| body(&mut run))
        }));
        run.e.frame.set(frame);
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

pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.passes(scene.subject)
        && entry.trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}

impl<W: World> Run<'_, '_, W> {
    /// A mob that was purged sets off nothing more, even while its extraction is put off.
    fn is_purged(&self) -> bool {
        self.my_mob().is_some_and(|mob| self.is_doomed(mob))
    }
}
