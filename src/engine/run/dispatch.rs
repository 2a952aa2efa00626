//! From an event to its runs: which of a hearer's triggers match.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice::Iter;

use crate::engine::Cx;
use crate::engine::frame::Restore;
use crate::engine::records::slot::{Entry, Slot};
use crate::engine::run::Run;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    pub fn fire(&mut self, slot: &Slot, event: Event, scene: &mut Scene) {
        self.offer(slot, slot.of(event), scene);
    }

    /// The same for one trigger. Says whether it fired.
    pub fn attempt(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) -> bool {
        self.offer(slot, std::slice::from_ref(entry).iter(), scene)
    }

    /// Runs each of these that matches, if self is still there and its gates let it. Says whether any fired.
    #[inline(never)]
    fn offer(&mut self, slot: &Slot, mut entries: Iter<Entry>, scene: &mut Scene) -> bool {
        let mut any_fired = false;
        while let Some(first) = entries.find(|entry| matches(entry, scene)) {
            self.settle(scene);
            let mut fired = false;
            // Until one fires, nothing can have happened to self, so it is not looked for again.
            self.guarded(slot, first, scene, |run| {
                let _depth = Restore::set(&run.e.frame.depth, run.depth() + 1);
                loop {
                    run.attempt(&mut fired);
                    let Some(next) = (!fired).then(|| entries.find(|entry| matches(entry, run.scene))).flatten() else {
                        return;
                    };
                    run.entry = next;
                }
            });
            scene.stirred |= fired;
            any_fired |= fired;
        }
        any_fired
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
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            (!run.scene.replaced && run.still_here() && !run.is_purged()).then(|| body(&mut run))
        }));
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
    entry.trigger.passes(scene.subject)
        && entry.trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}

impl<W: World> Run<'_, '_, W> {
    /// A mob that was purged sets off nothing more, even while its extraction is put off.
    fn is_purged(&self) -> bool {
        self.my_mob().is_some_and(|mob| self.is_doomed(mob))
    }
}
