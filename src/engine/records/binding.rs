//! Putting our procs into the host's slots, and giving those back.

use std::rc::Rc;

use crate::engine::records::entry::State;
use crate::engine::records::homes::Homes;
use crate::engine::records::hooks::{stands_in_for_hooks, useful_hooks};
use crate::engine::records::index::Records;
use crate::engine::records::slot::{Binding, Slot};
use crate::engine::records::verbs::VerbBits;
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Room, Thing, World};

impl Engine {
    /// Whether the host still has our procs where we put them, as it does not after loading its world anew.
    pub fn is_bound<W: World>(&self, w: &W) -> bool {
        self.records()
            .all()
            .chain(self.index.passing.borrow().values().map(Rc::as_ref))
            .any(|slot| w.is_bound(slot.kind, slot.index))
    }

    /// Whether the host has been asked to tick this room.
    pub fn is_ticked(&self, room: Room) -> bool {
        self.bound_slot(Kind::Room, room.index())
            .is_some_and(|slot| slot.binding().own_ticks || slot.binding().ticks_for_us)
    }
}

impl<W: World> Cx<'_, W> {
    /// At every moment, each slot of the host that holds our proc has a slot here, which knows its own.
    pub fn bind_records(&mut self, records: Vec<Record>, triggers: usize) {
        let (vocabulary, hooks) = {
            let loaded = self.e.loaded.borrow();
            (loaded.vocabulary.clone(), loaded.hooks)
        };
        if !records.is_empty() {
            self.e.verbs.learn(&*vocabulary);
        }
        let verbs = self.e.verbs.bits();
        let (mut slots, mut listening, mut homes) = (Records::default(), 0, Homes::None);
        for Record { kind, vnum, triggers, .. } in records {
            let Some(index) = self.w.index_of(kind, vnum).filter(|_| !triggers.is_empty()) else { continue };
            for trigger in &triggers {
                listening |= useful_hooks(trigger, kind);
                homes = trigger.steps.iter().map(|step| Homes::needed_by(step.op.action())).fold(homes, Homes::max);
            }
            let mut slot = Slot::new(kind, vnum, index, triggers, &verbs);
            if stands_in_for_hooks(&slot, hooks) {
                slot.stand_in();
            }
            slot.set_binding(self.e.bound_slot(kind, index).map(|old| old.binding()).unwrap_or_default());
            if self.is_switched_off(kind, vnum) {
                slot.entries.iter().for_each(|entry| entry.set(State::OFF, true));
            }
            slots.insert(slot.into_shared());
        }
        let passed_on = self.e.index.passing.take();
        let dropped = self.e.records().all().chain(passed_on.values().map(Rc::as_ref));
        let dropped: Vec<_> = dropped
            .filter(|old| slots.get(old.kind, old.index).is_none())
            .map(|old| self.pass_on(old.kind, old.index, old.binding()))
            .collect();
        self.e.replace_records(slots);
        self.e.homes.set(homes);
        if homes == Homes::Any {
            listening |= Hook::Get.bit();
        }
        self.w.publish(listening & hooks, triggers);
        self.take_slots(true);
        self.give_back(&dropped);
    }

    /// Puts our proc into a record's slot, if it is not there. `in_time` is false for a hand-written proc that came
    /// too late to be asked about ticks. Says whether it took the slot.
    fn take_slot(&mut self, slot: &Slot, in_time: bool) -> bool {
        if self.w.is_bound(slot.kind, slot.index) {
            return false;
        }
        let refusal = self.w.recognised_proc(slot.kind, slot.index).and_then(|proc| recognised::reason(&proc));
        let was_displaced = slot.entries.iter().any(|entry| entry.state().contains(State::DISPLACED));
        slot.entries.iter().for_each(|entry| entry.set(State::DISPLACED, refusal.is_some()));
        match &refusal {
            Some(_) if was_displaced => {}
            Some(reason) => self.w.log(&format!("STUDIOPROC: {} is off for now: {reason}.", slot.title())),
            None => {
                let own = self.w.bind(slot.kind, slot.index);
                slot.set_binding(Binding { own, own_ticks: in_time && own.first.is_some(), ..slot.binding() });
            }
        }
        refusal.is_none()
    }

    fn take_slots(&mut self, in_time: bool) {
        self.e.records().all().for_each(|slot| _ = self.take_slot(slot, in_time));
    }

    /// The host may assign a proc at any time, and does not say so. Each pulse looks at a share of the slots.
    pub fn review_slots(&mut self, pulse: u64) {
        const PULSES_FOR_ALL: usize = 16;
        for slot in self.e.records().share(pulse as usize % PULSES_FOR_ALL, PULSES_FOR_ALL) {
            if self.take_slot(slot, false) {
                let title = slot.title();
                self.w.log(&format!("STUDIOPROC: the MUD changed the proc of {title}; its record is bound again."));
            }
        }
    }

    fn give_back(&mut self, slots: &[Rc<Slot>]) {
        for slot in slots.iter().filter(|slot| !slot.binding().ticks_for_us) {
            let own = slot.binding().own;
            self.w.unbind(slot.kind, slot.index, own);
            self.e.index.passing.borrow_mut().remove(&(slot.kind, slot.index));
            if slot.kind == Kind::Mob && own.first.is_none() {
                for thing in self.w.instances(Kind::Mob, slot.index).collect::<Vec<_>>() {
                    let Thing::Char(mob) = thing else { continue };
                    self.w.set_has_proc(mob, false);
                }
            }
        }
    }

    /// The host's events are starting, and it has told this room.
    pub fn room_started(&mut self, room: Room) {
        if let Some(slot) = self.e.records().get(Kind::Room, room.index()) {
            self.note_birth(slot, Thing::Room(room));
        }
        self.release_room(room);
    }

    /// On the first pulse, finishes what the host left undone.
    pub fn finish_boot(&mut self) {
        let (booting, late) = {
            let mut loaded = self.e.loaded.borrow_mut();
            (std::mem::take(&mut loaded.booting), std::mem::take(&mut loaded.late))
        };
        if booting {
            // The host assigns some procs after boot, over ours.
            self.take_slots(false);
            self.start_rooms(|w, room| !w.starts_room(room));
        }
        if late {
            self.adopt_the_living();
        }
    }

    /// Gives `REPOP` to the rooms that are `new`, and ticks to those that need them and have none.
    pub fn start_rooms(&mut self, new: impl Fn(&W, Room) -> bool) {
        for (room, slot) in self.rooms_with(Event::Repop) {
            if new(self.w, room) {
                self.note_birth(slot, Thing::Room(room));
            }
        }
        for (room, slot) in self.rooms_with(Event::Pulse).into_iter().filter(|(_, slot)| !slot.binding().ticks_for_us) {
            let mut binding = slot.binding();
            binding.own_ticks = self.w.starts_room(room)
                && binding.own.first.is_some_and(|proc| {
                    if new(self.w, room) { self.w.wants_ticks(proc, room) } else { binding.own_ticks }
                });
            binding.ticks_for_us = !binding.own_ticks;
            slot.set_binding(binding);
            if binding.ticks_for_us {
                self.w.start_ticks(Thing::Room(room));
            }
        }
    }

    /// Gives live instances what they would have got had they been born bound.
    pub fn adopt_the_living(&mut self) {
        let slots = |kind| self.e.records().all().filter(move |slot| slot.kind == kind);
        let things = slots(Kind::Obj).chain(slots(Kind::Mob)).flat_map(|slot| self.w.instances(slot.kind, slot.index));
        for thing in things.collect::<Vec<_>>() {
            let Some(slot) = self.slot_of(thing) else { continue };
            self.adopt(slot, thing);
            match thing {
                Thing::Char(mob) => self.w.set_has_proc(mob, true),
                Thing::Obj(obj) => {
                    self.migrate(obj);
                    self.watch_floor(slot, obj);
                    self.watch_timer(obj);
                }
                _ => {}
            }
            if slot.has(Event::Pulse) && self.w.start_ticks(thing) {
                slot.set_binding(Binding { own_ticks: false, ticks_for_us: true, ..slot.binding() });
            }
        }
    }

    /// Binds a room that has no record, so that the host reports to us there.
    pub fn borrow_room(&mut self, room: Room) {
        if self.e.bound_slot(Kind::Room, room.index()).is_none() && !self.w.is_bound(Kind::Room, room.index()) {
            let own = self.w.bind(Kind::Room, room.index());
            self.pass_on(
                Kind::Room,
                room.index(),
                Binding { own, own_ticks: own.first.is_some(), ..Binding::default() },
            );
        }
    }

    pub fn release_room(&mut self, room: Room) {
        let borrowed = self.e.index.passing.borrow().get(&(Kind::Room, room.index())).cloned();
        self.give_back(borrowed.as_slice());
    }

    /// Makes a slot with no triggers, which only calls the hand-written proc.
    fn pass_on(&self, kind: Kind, index: u32, binding: Binding) -> Rc<Slot> {
        let slot = Slot::new(kind, self.w.vnum_of(kind, index), index, Vec::new(), &VerbBits::default()).into_shared();
        slot.set_binding(binding);
        self.e.index.passing.borrow_mut().insert((kind, index), slot.clone());
        slot
    }
}

impl<W: World> Cx<'_, W> {
    /// Undoes what binding did to the host's defaults for this instance.
    pub fn adopt(&mut self, slot: &Slot, me: Thing) {
        let mut binding = slot.binding();
        if binding.own.first.is_none() {
            binding.own.first = self.w.default_proc(me);
            slot.set_binding(binding);
        }
        // With no proc of its own the flag meant nothing; with ours it would cost the corpse.
        if let (Thing::Char(mob), None) = (me, binding.own.first) {
            self.w.set_dies_specially(mob, false);
        }
    }
}
