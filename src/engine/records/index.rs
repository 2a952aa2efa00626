//! From a prototype or a room to its slot.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::records::replaceable::Replaceable;
use crate::engine::records::slot::Slot;
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Room, Thing, World};

#[derive(Default)]
pub struct Index {
    records: Replaceable<Records>,
    /// By kind: the events that any record has.
    events: [Cell<u64>; 3],
    /// Slots that hold our proc without a record, and only pass calls on.
    pub passing: RefCell<FxHashMap<(Kind, u32), Rc<Slot>>>,
}

/// The slots of one loaded file.
#[derive(Default)]
pub struct Records {
    /// By prototype, up to the last that is bound.
    prototypes: [Vec<Option<Rc<Slot>>>; 2],
    rooms: FxHashMap<u32, Rc<Slot>>,
    /// In file order.
    all: Vec<Rc<Slot>>,
}

impl Records {
    pub fn get(&self, kind: Kind, index: u32) -> Option<&Slot> {
        match kind {
            Kind::Room => self.of_room(index),
            _ => self.prototypes[kind as usize].get(index as usize)?.as_deref(),
        }
    }

    #[inline(never)]
    fn of_room(&self, index: u32) -> Option<&Slot> {
        self.rooms.get(&index).map(Rc::as_ref)
    }

    pub fn insert(&mut self, slot: Rc<Slot>) {
        let index = slot.index;
        self.all.push(slot.clone());
        if slot.kind == Kind::Room {
            self.rooms.insert(index, slot);
            return;
        }
        let table = &mut self.prototypes[slot.kind as usize];
        table.resize(table.len().max(index as usize + 1), None);
        table[index as usize] = Some(slot);
    }

    pub fn all(&self) -> impl Iterator<Item = &Slot> {
        self.all.iter().map(Rc::as_ref)
    }

    /// The `nth` of that many nearly equal parts of them.
    pub fn share(&self, nth: usize, parts: usize) -> impl Iterator<Item = &Slot> {
        self.all.chunks(self.all.len().div_ceil(parts).max(1)).nth(nth).unwrap_or_default().iter().map(Rc::as_ref)
    }

    pub fn of<W: World>(&self, w: &W, thing: Thing) -> Option<&Slot> {
        match thing {
            Thing::Char(ch) => self.get(Kind::Mob, w.mob_proto(ch)?),
            Thing::Obj(obj) => self.get(Kind::Obj, obj.proto as u32),
            Thing::Room(room) => w.has_proc(room).then(|| self.get(Kind::Room, room.index()))?,
            Thing::Zone(_) => None,
        }
    }
}

impl Engine {
    pub fn records(&self) -> &Records {
        self.index.records.get()
    }

    /// What our proc in that slot of the host answers for: a record, or only a hand-written proc.
    pub fn bound_slot(&self, kind: Kind, index: u32) -> Option<Rc<Slot>> {
        self.records()
            .get(kind, index)
            .map(Slot::share)
            .or_else(|| self.index.passing.borrow().get(&(kind, index)).cloned())
    }

    /// Whether any record of that kind has the event.
    pub fn any(&self, kind: Kind, event: Event) -> bool {
        self.index.events[kind as usize].get() & event.bit() != 0
    }

    pub fn replace_records(&self, mut records: Records) {
        let events = &self.index.events;
        records.prototypes.iter_mut().for_each(Vec::shrink_to_fit);
        events.iter().for_each(|events| events.set(0));
        records.all().for_each(|slot| events[slot.kind as usize].update(|events| events | slot.events));
        self.index.records.replace(records);
    }

    /// Frees the records that a boot or reload replaced.
    pub fn tidy(&mut self) {
        self.index.records.tidy();
    }
}

impl<'a, W: World> Cx<'a, W> {
    pub fn slot_of(&self, thing: Thing) -> Option<&'a Slot> {
        self.e.records().of(self.w, thing)
    }

    /// The rooms whose record has an event, in the host's order.
    pub fn rooms_with(&self, event: Event) -> Vec<(Room, &'a Slot)> {
        let slots = self.e.records().rooms.values().filter(|slot| slot.has(event));
        let mut found: Vec<_> = slots.filter_map(|slot| Some((self.w.room_at(slot.index)?, &**slot))).collect();
        found.sort_unstable_by_key(|&(room, _)| room);
        found
    }
}
