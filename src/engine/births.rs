//! New instances. The host tells of one before it is anywhere, so its `REPOP`
//! comes at the next pulse, or before its first other trigger.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::alerts::Alert;
use super::scene::{Scene, outermost, room_of};
use super::slots::Slot;
use super::{Cx, Engine};
use crate::lang::{Destination, Event, Key, KeyKind, Kind, Op, Target};
use crate::world::{Char, Keep, Obj, Place, Room, Thing, World};

/// On an object that has had its `REPOP`. Being saved, it tells a restored object from a new one.
const BORN: Key = Key::new(KeyKind::Mark, b"born");
/// One more than the vnum of the room where an object was first placed.
pub const HOME: Key = Key::new(KeyKind::Mark, b"home");

/// Something that is nowhere for this long is the host's own business, like a shop's sample.
const PATIENCE: u8 = 32;

/// Which objects some trigger may send home, so that their homes must be noted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Homes {
    #[default]
    None,
    WithRecords,
    Any,
}

impl Homes {
    pub fn needed_by(op: &Op) -> Self {
        match op {
            Op::Move(order) if order.to == Destination::Home => match order.target {
                Target::Who(_) => Self::None,
                Target::Me => Self::WithRecords,
                _ => Self::Any,
            },
            _ => Self::None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Birth {
    kind: Kind,
    index: u32,
    /// 0 unless a trigger loaded it.
    depth: u8,
    pulses: u8,
    /// The newest character who was in the world at the time.
    newest: Option<Char>,
}

/// By address.
pub type Births = RefCell<FxHashMap<usize, Birth>>;

impl Engine {
    /// The host is freeing the object at that address. To look for it in vain would take a walk of all objects.
    #[inline(always)]
    pub fn forget_birth(&self, address: usize) {
        if self.alerts.has(Alert::Births)
            && let Ok(mut births) = self.births.try_borrow_mut()
        {
            births.remove(&address);
        }
    }
}

impl<W: World> Cx<'_, W> {
    pub(super) fn note_birth(&mut self, slot: &Slot, thing: Thing) {
        // An object may bring state with it, which must be looked at whatever its triggers.
        if slot.kind == Kind::Obj && !slot.entries.is_empty() || slot.has(Event::Repop) {
            let newest = self.w.all_chars().map(|(ch, _)| ch).take(4).find(|&ch| self.w.char(ch).is_some());
            let birth = Birth { kind: slot.kind, index: slot.index, depth: self.depth(), pulses: 0, newest };
            self.e.births.borrow_mut().insert(thing.address(), birth);
            self.e.alerts.set(Alert::Births, true);
        }
    }

    /// Runs self's `REPOP` first, if that is still to come.
    #[inline(always)]
    pub(super) fn settle(&mut self, scene: &mut Scene) {
        if self.e.alerts.has(Alert::Births) {
            self.apart().welcome_self(scene);
        }
    }

    #[cold]
    fn welcome_self(&mut self, scene: &mut Scene) {
        scene.stirred |= self.welcome(scene.me);
    }

    /// Each is found in the host's lists, where the newest come first; any that are not have gone.
    pub(super) fn welcome_newborn(&mut self) {
        let mut found = Vec::new();
        {
            let births = &mut *self.e.births.borrow_mut();
            if births.is_empty() {
                // Boot leaves a large table behind.
                births.shrink_to(64);
                self.e.alerts.set(Alert::Births, false);
                return;
            }
            let count = |kind| births.values().filter(|birth| birth.kind == kind).count();
            let is_new =
                |thing: Thing, index| births.get(&thing.address()).is_some_and(|birth| Some(birth.index) == index);
            let objs = self.w.all_objs().filter(|&obj| is_new(Thing::Obj(obj), Some(obj.proto as u32)));
            found.extend(objs.take(count(Kind::Obj)).map(Thing::Obj));
            let mobs = self.w.all_chars().filter(|&(ch, proto)| is_new(Thing::Char(ch), proto));
            found.extend(mobs.take(count(Kind::Mob)).map(|(ch, _)| Thing::Char(ch)));
            let mut rooms: Vec<_> =
                births.values().filter(|birth| birth.kind == Kind::Room).map(|birth| birth.index).collect();
            rooms.sort_unstable_by(|a, b| b.cmp(a));
            found.extend(rooms.into_iter().map(|index| Thing::Room(Room(index))));
            let aged = |thing: &Thing| {
                Some((
                    thing.address(),
                    births.get(&thing.address()).map(|&birth| Birth { pulses: birth.pulses + 1, ..birth })?,
                ))
            };
            *births = found.iter().filter_map(aged).filter(|(_, birth)| birth.pulses <= PATIENCE).collect();
        }
        // An object in a bag is slow to find again once anything has happened, so those with nothing to run go first.
        let (busy, quiet): (Vec<_>, Vec<_>) =
            found.into_iter().rev().partition(|&thing| self.slot_of(thing).is_some_and(|slot| slot.has(Event::Repop)));
        for thing in quiet.into_iter().chain(busy) {
            self.e.refill();
            self.welcome(thing);
        }
        self.e.alerts.set(Alert::Births, !self.e.births.borrow().is_empty());
    }

    /// Whether a trigger may have run.
    #[inline(never)]
    fn welcome(&mut self, thing: Thing) -> bool {
        let Some(birth) = self.e.births.borrow().get(&thing.address()).copied() else { return false };
        let Some(slot) = self.slot_of(thing).filter(|slot| (slot.kind, slot.index) == (birth.kind, birth.index)) else {
            return false;
        };
        let restored = matches!(thing, Thing::Obj(obj) if birth.depth == 0 && self.was_restored(obj, birth));
        if !restored && room_of(self.w, thing).is_none() {
            return false;
        }
        self.e.births.borrow_mut().remove(&thing.address());
        if let Thing::Obj(obj) = thing {
            self.welcome_obj(slot, obj, restored);
        }
        if !restored {
            let depth = self.depth().max(birth.depth);
            self.at_depth(depth, |cx| cx.fire(slot, Event::Repop, &mut Scene::new(thing, None)));
        }
        !restored
    }

    /// The host restores an object by loading a new one and overwriting it.
    fn was_restored(&self, obj: Obj, birth: Birth) -> bool {
        if self.w.obj(obj).is_some_and(|facts| facts.strung) || self.get(Thing::Obj(obj), BORN) != 0 {
            return true;
        }
        // One that was saved with no state shows only by its owner, who joins the world after it.
        let Some(holder) = outermost(self.w, obj).and_then(Place::holder) else { return false };
        let Some(facts) = self.w.char(holder) else { return self.w.is_player(holder) };
        let newest = birth.newest.filter(|&newest| self.w.char(newest).is_some());
        let mut newer = self.w.all_chars().map(|(ch, _)| ch).take_while(|&ch| Some(ch) != birth.newest);
        facts.is_player() && newest == birth.newest && newer.any(|ch| ch == holder)
    }

    fn welcome_obj(&mut self, slot: &Slot, obj: Obj, restored: bool) {
        let thing = Thing::Obj(obj);
        if restored {
            self.w.unpin(obj);
            self.migrate(obj);
        } else if slot.has(Event::Repop) {
            let _ = self.update(thing, BORN, Keep::Saved, |_| 1);
        }
        if self.e.homes.get() != Homes::None
            && let Some(room) = room_of(self.w, thing)
        {
            self.note_home(obj, room, Keep::Saved);
        }
        self.watch_floor(slot, obj);
    }

    /// Unless it has one. An object without a record gets its home when it is first picked up.
    pub(super) fn note_home(&mut self, obj: Obj, room: Room, keep: Keep) {
        let home = self.w.vnum_of(Kind::Room, room.0).wrapping_add(1);
        let _ = self.update(Thing::Obj(obj), HOME, keep, |known| if known == 0 { home } else { known });
    }

    /// Carries what the legacy engine stored on an object over to our keys.
    pub(super) fn migrate(&mut self, obj: Obj) {
        for (slot, value) in self.w.take_legacy_counters(obj) {
            let key = self.legacy_key(slot);
            let _ = self.update(Thing::Obj(obj), key, Keep::Saved, |ours| if ours == 0 { value } else { ours });
        }
    }
}
