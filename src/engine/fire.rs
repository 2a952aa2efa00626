//! From an event to its runs: who hears it, and which of their triggers match.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Cx;
use super::run::Run;
use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use crate::lang::{Event, Kind};
use crate::world::{Char, Place, Room, Thing, World};

pub type Hearers = SmallVec<[Thing; 12]>;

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

    /// Appends those of `things`, all of one kind, whose record has the event.
    #[inline(always)]
    pub(super) fn gather(
        &self,
        hearers: &mut Hearers,
        kind: Kind,
        event: Event,
        things: impl IntoIterator<Item = Thing>,
    ) {
        if self.e.any(kind, event) {
            let slots = self.e.slots.borrow();
            things.into_iter().for_each(|thing| {
                if slots.of(self.w, thing).is_some_and(|slot| slot.has(event)) {
                    enlist(hearers, thing);
                }
            });
        }
    }

    #[inline(always)]
    pub(super) fn gather_in(&self, hearers: &mut Hearers, event: Event, place: Place) {
        if self.e.any(Kind::Obj, event) {
            self.gather(hearers, Kind::Obj, event, self.w.contents(place).map(Thing::Obj));
        }
    }

    /// Appends the room, its mobs other than `except`, and what lies on its floor.
    #[inline(always)]
    pub(super) fn gather_around(&self, hearers: &mut Hearers, room: Room, event: Event, except: Option<Char>) {
        self.gather(hearers, Kind::Room, event, [Thing::Room(room)]);
        self.gather(hearers, Kind::Mob, event, self.w.people(room).filter(|&ch| Some(ch) != except).map(Thing::Char));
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
fn enlist(hearers: &mut Hearers, thing: Thing) {
    hearers.push(thing);
}

#[inline(always)]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    let trigger = &*entry.trigger;
    trigger.filter.passes(scene.subject)
        && trigger.keywords().is_none_or(|keywords| scene.heard.is_none_or(|heard| keywords.matches(heard)))
}
