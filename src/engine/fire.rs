//! From an event to its runs: who hears it, and which of their triggers match.

use smallvec::SmallVec;

use super::Cx;
use super::run::Run;
use super::scene::{Firing, Scene, room_of};
use super::slots::{Entry, Slot};
use crate::hint::unlikely;
use crate::lang::limits::DEPTH;
use crate::lang::{Event, Filter, Kind};
use crate::world::{Char, Obj, Place, Room, Thing, World};

pub type Hearers = SmallVec<[Thing; 12]>;

/// What can have a record.
pub trait Hearer: Copy + Into<Thing> {
    const KIND: Kind;
}

impl Hearer for Char {
    const KIND: Kind = Kind::Mob;
}

impl Hearer for Obj {
    const KIND: Kind = Kind::Obj;
}

impl Hearer for Room {
    const KIND: Kind = Kind::Room;
}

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
        self.attempt_each(slot, slot.of(event), scene, Filter::passes);
    }

    /// Runs one trigger if its gates let it, and says whether they did.
    #[inline(never)]
    pub(super) fn attempt(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) -> bool {
        self.attempt_each(slot, [entry], scene, |_, _| true)
    }

    /// Tries each entry whose filter is `wanted`, while self lasts, and says whether any fired.
    ///
    /// Each type of `wanted` gets a copy of the loop, and of the commonest conditions and actions.
    #[inline(always)]
    pub(super) fn attempt_each<'e>(
        &mut self,
        slot: &Slot,
        entries: impl IntoIterator<Item = &'e Entry>,
        scene: &mut Scene,
        wanted: impl Fn(&Filter, u64) -> bool,
    ) -> bool {
        self.settle(scene);
        if !scene.goes_on(self.w) {
            return false;
        }
        let (outer, mut entries, mut fired) = (self.e.frame.get(), entries.into_iter(), false);
        let wary = unlikely(outer.depth() >= DEPTH) || unlikely(self.e.is_tracing());
        self.e.frame.set(outer.deeper());
        let mut next = entries.next();
        while let Some(entry) = next {
            scene.firing = Firing::default();
            let passed = wanted(&entry.trigger.filter, scene.subject)
                && Run::new(self.apart(), slot, entry, scene).attempt(wary, |run| run.steps::<false>(0));
            next = entries.next();
            if passed {
                (fired, scene.fired, scene.stirred) = (true, true, true);
                if next.is_none() || !scene.goes_on(self.w) {
                    break;
                }
            }
        }
        self.e.frame.set(outer);
        fired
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

    /// Appends those of `candidates` whose record has the event.
    #[inline(always)]
    pub(super) fn gather<T: Hearer>(
        &self,
        hearers: &mut Hearers,
        event: Event,
        candidates: impl IntoIterator<Item = T>,
    ) {
        if self.e.any(T::KIND, event) {
            let slots = self.e.records();
            candidates.into_iter().for_each(|one| {
                if slots.of(self.w, one.into()).is_some_and(|slot| slot.has(event)) {
                    enlist(hearers, one);
                }
            });
        }
    }

    #[inline(always)]
    pub(super) fn gather_in(&self, hearers: &mut Hearers, event: Event, place: Place) {
        if self.e.any(Kind::Obj, event) {
            self.gather(hearers, event, self.w.contents(place));
        }
    }

    /// Appends the room, its mobs other than `except`, and what lies on its floor.
    #[inline(always)]
    pub(super) fn gather_around(&self, hearers: &mut Hearers, room: Room, event: Event, except: Option<Char>) {
        self.gather(hearers, event, [room]);
        self.gather(hearers, event, self.w.people(room).filter(|&ch| Some(ch) != except));
        self.gather_in(hearers, event, Place::Floor(room));
    }

    #[inline(always)]
    pub(super) fn hearers(&self, room: Room, event: Event, except: Option<Char>) -> Hearers {
        let mut hearers = Hearers::new();
        self.gather_around(&mut hearers, room, event, except);
        hearers
    }
}

/// Out of line, because most things listen for nothing.
#[inline(never)]
fn enlist<T: Hearer>(hearers: &mut Hearers, one: T) {
    hearers.push(one.into());
}

#[inline(always)]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.filter.passes(scene.subject) && has_keywords(entry, scene)
}

#[inline(always)]
pub fn has_keywords(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}
