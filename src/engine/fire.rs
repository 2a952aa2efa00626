//! From an event to its runs: which of a hearer's triggers match.

use super::Cx;
use super::frame::Frame;
use super::run::Run;
use super::scene::{Firing, Scene, room_of};
use super::slots::{Entry, Slot};
use crate::hint::unlikely;
use crate::lang::limits::DEPTH;
use crate::lang::{Event, Filter};
use crate::world::{Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    #[inline]
    pub(super) fn fire(&mut self, slot: &Slot, event: Event, scene: &mut Scene) {
        if slot.has(event) {
            self.fire_all(slot, event, scene);
        }
    }

    #[inline(never)]
    fn fire_all(&mut self, slot: &Slot, event: Event, scene: &mut Scene) {
        scene.firing = Firing::default();
        self.attempt_each(slot, event, scene, Filter::passes);
    }

    /// Tries each trigger of the event whose filter is `wanted`, while self lasts, in a new scene.
    ///
    /// Each type of `wanted` gets a copy of the loop, and of the commonest conditions and actions.
    #[inline(always)]
    pub(super) fn attempt_each(
        &mut self,
        slot: &Slot,
        event: Event,
        scene: &mut Scene,
        wanted: impl Fn(&Filter, u64) -> bool,
    ) {
        self.one_deeper(
            scene,
            #[inline(always)]
            |cx, scene, wary| {
                let mut next = slot.first(event);
                while let Some(entry) = next {
                    if wanted(&entry.trigger.filter, scene.subject)
                        && Run::new(cx.apart(), slot, entry, scene).attempt(wary, |run| run.steps::<false>(0))
                        && (slot.after(entry).is_none() || !scene.goes_on(cx.w))
                    {
                        break;
                    }
                    next = slot.after(entry).inspect(|_| scene.firing = Firing::default());
                }
            },
        );
    }

    /// Runs one trigger if its gates let it, and says whether they did.
    #[inline(never)]
    pub(super) fn attempt(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) -> bool {
        scene.firing = Firing::default();
        self.one_deeper(scene, |cx, scene, wary| {
            Run::new(cx.apart(), slot, entry, scene).attempt(wary, |run| run.execute(0))
        })
    }

    /// Runs self's triggers with `body`, unless self is gone. It is told whether they are traced or too deep.
    #[inline(always)]
    fn one_deeper<R: Default>(&mut self, scene: &mut Scene, body: impl FnOnce(&mut Self, &mut Scene, bool) -> R) -> R {
        self.settle(scene);
        if !scene.goes_on(self.w) {
            return R::default();
        }
        let wary = unlikely(self.depth() >= DEPTH) || unlikely(self.e.is_tracing());
        self.within(
            Frame::deeper,
            #[inline(always)]
            |cx| body(cx, scene, wary),
        )
    }

    /// Runs `body` as part of a trigger, unless self is gone. `None` also after a fault.
    pub(super) fn guarded<R>(
        &mut self,
        slot: &Slot,
        entry: &Entry,
        scene: &mut Scene,
        body: impl FnOnce(&mut Run<W>) -> R,
    ) -> Option<R> {
        scene.goes_on(self.w).then(|| Run::new(self.apart(), slot, entry, scene).shielded(body))?
    }

    /// Fires an event on one thing, whatever its record.
    #[inline]
    pub(super) fn fire_on(&mut self, thing: Thing, event: Event, scene: &mut Scene) {
        if let Some(slot) = self.slot_of(thing) {
            scene.turn_to(thing);
            self.fire(slot, event, scene);
        }
    }

    /// Fires an event on each hearer that is still in `room`, while `go_on` holds.
    #[inline]
    pub(super) fn broadcast(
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

#[inline(always)]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.filter.passes(scene.subject) && has_keywords(entry, scene)
}

#[inline(always)]
pub fn has_keywords(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}
