//! From an event to its runs: who hears it, and which of their triggers match.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Cx;
use super::run::Run;
use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use crate::lang::{Event, Kind};
use crate::world::{Char, Obj, Place, Room, Thing, World};

pub type Hearers = SmallVec<[Thing; 12]>;

/// What can have a record.
pub trait Hearer: Copy {
    const KIND: Kind;
    const THING: fn(Self) -> Thing;
}

impl Hearer for Char {
    const KIND: Kind = Kind::Mob;
    const THING: fn(Self) -> Thing = Thing::Char;
}

impl Hearer for Obj {
    const KIND: Kind = Kind::Obj;
    const THING: fn(Self) -> Thing = Thing::Obj;
}

impl Hearer for Room {
    const KIND: Kind = Kind::Room;
    const THING: fn(Self) -> Thing = Thing::Room;
}

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    pub(super) fn fire(&mut self, slot: &Rc<Slot>, event: Event, scene: &mut Scene) {
        if slot.has(event) {
            self.fire_inline(slot, event, scene);
        }
    }

    /// [`fire`](Self::fire), for the calls that the host makes most.
    #[inline(always)]
    pub(super) fn fire_inline(&mut self, slot: &Rc<Slot>, event: Event, scene: &mut Scene) {
        self.settle(scene);
        let mut entries = slot.of(event);
        let Some(first) = entries.as_slice().first() else { return };
        let mut run = Run::new(self.reborrow(), slot, first, scene);
        if !run.goes_on() {
            return;
        }
        while let Some(entry) = entries.next() {
            if matches(entry, run.scene) && run.attempt(entry) {
                if entries.len() == 0 || !run.goes_on() {
                    break;
                }
                run.start_afresh();
            }
        }
    }

    /// Runs one trigger if its gates let it, and says whether they did.
    pub(super) fn attempt(&mut self, slot: &Rc<Slot>, entry: &Entry, scene: &mut Scene) -> bool {
        self.settle(scene);
        let mut run = Run::new(self.reborrow(), slot, entry, scene);
        run.goes_on() && run.attempt(entry)
    }

    /// Runs `body` as part of a trigger, unless self is gone. `None` also after a fault.
    pub(super) fn guarded<R>(
        &mut self,
        slot: &Rc<Slot>,
        entry: &Entry,
        scene: &mut Scene,
        body: impl FnOnce(&mut Run<W>) -> R,
    ) -> Option<R> {
        let mut run = Run::new(self.reborrow(), slot, entry, scene);
        run.goes_on().then(|| run.shielded(body))?
    }

    /// Fires an event on one thing, whatever its record.
    #[inline]
    pub(super) fn fire_on(&mut self, thing: Thing, event: Event, scene: &mut Scene) {
        if let Some(slot) = self.slot_of(thing) {
            scene.turn_to(thing);
            self.fire(&slot, event, scene);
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
            let slots = self.e.slots.borrow();
            candidates.into_iter().for_each(|one| {
                if slots.of(self.w, T::THING(one)).is_some_and(|slot| slot.has(event)) {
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
    hearers.push(T::THING(one));
}

#[inline(always)]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    let trigger = &*entry.trigger;
    trigger.filter.passes(scene.subject)
        && trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}
