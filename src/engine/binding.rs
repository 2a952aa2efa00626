//! Putting our procs into the host's slots, and giving those back.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::births::Homes;
use super::slots::{Entry, Slot, Slots, Tenancy};
use super::{Cx, Engine};
use crate::lang::*;
use crate::world::{Room, Thing, World};

/// The hooks that a trigger needs, and those that make it more exact.
fn useful_hooks(trigger: &Trigger, kind: Kind) -> u32 {
    let moves = Hook::Walk.bit() | Hook::Teleport.bit();
    trigger.hooks(kind)
        | Hook::Extract.bit()
        | match trigger.event {
            Event::Leave | Event::Enter | Event::Moved => moves | Hook::Arrived.bit(),
            Event::Aggro | Event::Peace => Hook::Fight.bit(),
            Event::Activity => Hook::Hurt.bit(),
            Event::Hurt => Hook::Cast.bit(),
            Event::Get | Event::Drop | Event::Wear | Event::Remove | Event::Consume | Event::Offer => {
                Hook::Command.bit()
            }
            _ => 0,
        }
}

impl Engine {
    /// Whether the host still has our procs where we put them, as it does not after loading its world anew.
    pub fn is_bound<W: World>(&self, w: &W) -> bool {
        self.slots.borrow().all().any(|slot| w.is_bound(slot.kind, slot.index))
    }
}

impl<W: World> Cx<'_, W> {
    /// At every moment, each slot of the host that holds our proc has a slot here, which knows its own.
    pub(super) fn bind_records(&mut self, records: Vec<Record>, triggers: usize) {
        let (vocabulary, hooks) = {
            let loaded = self.e.loaded.borrow();
            (loaded.vocabulary.clone(), loaded.hooks)
        };
        if !records.is_empty() {
            self.e.verbs.learn(&*vocabulary);
        }
        let synonyms = self.e.verbs.synonyms();
        let (mut slots, mut listening, mut homes) = (Slots::default(), 0, Homes::None);
        for Record { kind, vnum, triggers, .. } in records {
            let Some(index) = self.w.index_of(kind, vnum) else { continue };
            for trigger in &triggers {
                listening |= useful_hooks(trigger, kind);
                homes = trigger.steps.iter().map(|step| Homes::needed_by(step.op.action())).fold(homes, Homes::max);
            }
            let slot = Slot::new(kind, vnum, index, triggers, &synonyms);
            slot.set_tenancy(self.slot(kind, index).map(|old| old.tenancy()).unwrap_or_default());
            if stands_in_for_hooks(&slot, hooks) {
                slot.see_every_verb();
                slot.stands_in.set(true);
            }
            if self.is_switched_off(kind, vnum) {
                slot.entries.iter().for_each(|entry| entry.set(Entry::OFF, true));
            }
            slots.insert(Rc::new(slot));
        }
        let is_dropped = |old: &&Rc<Slot>| slots.get(old.kind, old.index).is_none();
        let emptied = |old: &Rc<Slot>| passing_on(old.kind, old.vnum, old.index, old.tenancy());
        let dropped: Vec<_> = self.e.slots.borrow().all().filter(is_dropped).map(emptied).collect();
        dropped.iter().for_each(|slot| slots.insert(slot.clone()));
        self.e.replace_slots(slots);
        self.e.homes.set(homes);
        if homes == Homes::Any {
            listening |= Hook::Get.bit();
        }
        self.w.publish(listening & hooks, triggers);
        self.take_slots(true);
        self.give_back(&dropped);
    }

    /// Binds every record whose slot is not ours. `in_time` is false for procs that came too late to be asked about ticks.
    fn take_slots(&mut self, in_time: bool) {
        let slots: Vec<_> = self.e.slots.borrow().all().filter(|slot| !slot.entries.is_empty()).cloned().collect();
        for slot in slots {
            if !self.w.is_bound(slot.kind, slot.index) {
                let own = self.w.bind(slot.kind, slot.index);
                slot.set_tenancy(Tenancy { own, own_ticks: in_time && own.first.is_some(), ..slot.tenancy() });
            }
        }
    }

    fn give_back(&mut self, slots: &[Rc<Slot>]) {
        let mut bare = FxHashSet::default();
        for slot in slots.iter().filter(|slot| !slot.tenancy().ticks_for_us) {
            let own = slot.tenancy().own;
            self.w.unbind(slot.kind, slot.index, own);
            self.e.slots.borrow_mut().remove(slot.kind, slot.index);
            bare.extend((slot.kind == Kind::Mob && own.first.is_none()).then_some(slot.index));
        }
        if !bare.is_empty() {
            let mobs: Vec<_> =
                self.w.all_chars().filter(|(_, proto)| proto.is_some_and(|proto| bare.contains(&proto))).collect();
            mobs.into_iter().for_each(|(mob, _)| self.w.set_has_proc(mob, false));
        }
    }

    /// The host's events are starting, and it has told this room.
    pub(super) fn room_started(&mut self, room: Room) {
        if let Some(slot) = self.slot(Kind::Room, room.0) {
            self.note_birth(&slot, Thing::Room(room));
        }
        self.release_room(room);
    }

    /// On the first pulse, finishes what the host left undone.
    pub(super) fn finish_boot(&mut self) {
        let (booting, late) = {
            let mut loaded = self.e.loaded.borrow_mut();
            (std::mem::take(&mut loaded.booting), std::mem::take(&mut loaded.late))
        };
        if booting {
            // The host assigns some procs after boot, over ours.
            self.take_slots(false);
            let last = self.w.count(Kind::Room).saturating_sub(1);
            self.start_rooms(|slot| slot.index == last);
        }
        if late {
            self.adopt_the_living();
        }
    }

    /// Gives `REPOP` to the rooms that are `new`, and ticks to those that need them and have none.
    pub(super) fn start_rooms(&mut self, new: impl Fn(&Slot) -> bool) {
        let (repop, pulse) = {
            let slots = self.e.slots.borrow();
            (slots.rooms_with(Event::Repop), slots.rooms_with(Event::Pulse))
        };
        repop.iter().filter(|slot| new(slot)).for_each(|slot| self.note_birth(slot, Thing::Room(Room(slot.index))));
        let last = self.w.count(Kind::Room).saturating_sub(1);
        for slot in pulse.iter().filter(|slot| !slot.tenancy().ticks_for_us) {
            let (room, mut tenancy) = (Room(slot.index), slot.tenancy());
            // The host asked the room's own proc at boot, if it was not the last room.
            tenancy.own_ticks = slot.index != last
                && tenancy
                    .own
                    .first
                    .is_some_and(|proc| if new(slot) { self.w.wants_ticks(proc, room) } else { tenancy.own_ticks });
            tenancy.ticks_for_us = !tenancy.own_ticks;
            slot.set_tenancy(tenancy);
            if tenancy.ticks_for_us {
                self.w.start_ticks(Thing::Room(room));
            }
        }
    }

    /// Gives live instances what they would have got had they been born bound.
    pub(super) fn adopt_the_living(&mut self) {
        let bound = |thing: &Thing| self.slot_of(*thing).is_some_and(|slot| !slot.entries.is_empty());
        let things = self.w.all_objs().map(Thing::Obj).chain(self.w.all_chars().map(|(ch, _)| Thing::Char(ch)));
        for thing in things.filter(bound).collect::<Vec<_>>() {
            let Some(slot) = self.slot_of(thing) else { continue };
            self.adopt(&slot, thing);
            match thing {
                Thing::Char(mob) => self.w.set_has_proc(mob, true),
                Thing::Obj(obj) => {
                    self.migrate(obj);
                    self.watch_floor(&slot, obj);
                }
                _ => {}
            }
            if slot.has(Event::Pulse) && self.w.start_ticks(thing) {
                slot.set_tenancy(Tenancy { own_ticks: false, ticks_for_us: true, ..slot.tenancy() });
            }
        }
    }

    /// Binds a room that has no record, so that the host reports to us there.
    pub(super) fn borrow_room(&mut self, room: Room) {
        if self.slot(Kind::Room, room.0).is_none() && !self.w.is_bound(Kind::Room, room.0) {
            let own = self.w.bind(Kind::Room, room.0);
            let tenancy = Tenancy { own, own_ticks: own.first.is_some(), ticks_for_us: false };
            self.e.slots.borrow_mut().insert(passing_on(
                Kind::Room,
                self.w.vnum_of(Kind::Room, room.0),
                room.0,
                tenancy,
            ));
        }
    }

    pub(super) fn release_room(&mut self, room: Room) {
        let borrowed = self.slot(Kind::Room, room.0).filter(|slot| slot.entries.is_empty());
        self.give_back(borrowed.as_slice());
    }
}

/// A slot with no triggers, which only calls the hand-written proc.
fn passing_on(kind: Kind, vnum: i32, index: u32, tenancy: Tenancy) -> Rc<Slot> {
    let slot = Slot::new(kind, vnum, index, Vec::new(), &[]);
    slot.set_tenancy(tenancy);
    Rc::new(slot)
}

/// Whether the record must see every command, to make up for a hook that the host lacks.
fn stands_in_for_hooks(slot: &Slot, hooks: u32) -> bool {
    let (hook, events) = match slot.kind {
        Kind::Mob => (Hook::Fight, Event::Aggro.bit() | Event::Peace.bit()),
        Kind::Obj => (Hook::Arrived, Event::Enter.bit()),
        Kind::Room => (Hook::Walk, Event::Leave.bit()),
    };
    hooks & hook.bit() == 0 && slot.has_any(events)
}
