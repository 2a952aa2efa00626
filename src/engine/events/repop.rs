//! New instances. The host tells of one before it is anywhere, so its `REPOP`
//! comes at the next pulse, or before its first other trigger.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::engine::records::homes::Homes;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{outermost, room_of};
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Char, HostCall, Keep, Obj, Place, Thing, World};

/// Something that is nowhere for this long is the host's own business, like a shop's sample.
const PATIENCE: u8 = 32;

#[derive(Clone, Copy)]
pub struct Birth {
    kind: Kind,
    index: u32,
    /// 0 unless a trigger loaded it.
    depth: u8,
    pulses: u8,
    /// The newest character who was in the world at the time. They may have been freed since, so this is only compared.
    newest: Option<Char>,
}

/// By address.
pub type Births = RefCell<FxHashMap<usize, Birth>>;

impl Engine {
    /// The host is freeing the object at that address. To look for it in vain would take a walk of all objects.
    pub fn forget_birth(&self, address: usize) {
        if let Ok(mut births) = self.births.try_borrow_mut() {
            births.remove(&address);
        }
    }
}

impl<W: World> Cx<'_, W> {
    pub fn note_birth(&mut self, slot: &Slot, thing: Thing) {
        // An object may bring state with it, which must be looked at whatever its triggers.
        if slot.kind == Kind::Obj && !slot.entries.is_empty() || slot.has(Event::Repop) {
            let newest = self.w.all_chars().map(|(ch, _)| ch).take(4).find(|&ch| self.w.char(ch).is_some());
            let birth = Birth { kind: slot.kind, index: slot.index, depth: self.depth(), pulses: 0, newest };
            self.e.births.borrow_mut().insert(thing.address(), birth);
        }
    }

    /// Runs self's `REPOP` first, if that is still to come.
    pub fn settle(&mut self, scene: &mut Scene) {
        if !self.e.births.borrow().is_empty() {
            scene.stirred |= self.welcome(scene.me);
        }
    }

    /// Each is found in the host's lists, where the newest come first; any that are not have gone.
    pub fn welcome_newborn(&mut self) {
        let mut found = Vec::new();
        {
            let births = &mut *self.e.births.borrow_mut();
            if births.is_empty() {
                // Boot leaves a large table behind.
                births.shrink_to(64);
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
            found.extend(rooms.into_iter().filter_map(|index| self.w.room_at(index)).map(Thing::Room));
            if found.len() < births.len() {
                *births = found.iter().filter_map(|thing| births.remove_entry(&thing.address())).collect();
            }
        }
        // An object in a bag is slow to find again once anything has happened, so those with nothing to run go first.
        let (busy, quiet): (Vec<_>, Vec<_>) =
            found.into_iter().rev().partition(|&thing| self.slot_of(thing).is_some_and(|slot| slot.has(Event::Repop)));
        quiet.into_iter().for_each(|thing| self.welcome_or_wait(thing));
        for thing in busy {
            if self.is_half_the_pulse_spent() {
                return;
            }
            self.welcome_or_wait(thing);
        }
    }

    fn welcome_or_wait(&mut self, thing: Thing) {
        self.e.budget.begin_event();
        if !self.welcome(thing)
            && let Entry::Occupied(mut nowhere) = self.e.births.borrow_mut().entry(thing.address())
        {
            nowhere.get_mut().pulses += 1;
            if nowhere.get().pulses >= PATIENCE {
                nowhere.remove();
            }
        }
    }

    /// Whether a trigger may have run.
    fn welcome(&mut self, thing: Thing) -> bool {
        let Some(birth) = self.e.births.borrow().get(&thing.address()).copied() else { return false };
        let Some(slot) = self.slot_of(thing).filter(|slot| (slot.kind, slot.index) == (birth.kind, birth.index)) else {
            return false;
        };
        let restored = matches!(thing, Thing::Obj(obj) if birth.depth == 0
 && (self.w.recall_soulbound(obj) || self.was_restored(obj, birth)));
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
        if self.w.has_saved_state(obj) {
            return true;
        }
        // One that was saved with no state shows only by its owner, who joins the world after it.
        let Some(holder) = outermost(self.w, obj).and_then(Place::holder) else { return false };
        let Some(facts) = self.w.char(holder) else { return self.w.is_player(holder) };
        let mut newest_first = self.w.all_chars().map(|(ch, _)| ch);
        facts.is_player()
            && newest_first
                .find(|&ch| ch == holder || Some(ch) == birth.newest)
                .is_some_and(|ch| Some(ch) != birth.newest)
            && birth.newest.is_none_or(|newest| newest_first.any(|ch| ch == newest))
    }

    fn welcome_obj(&mut self, slot: &Slot, obj: Obj, restored: bool) {
        let thing = Thing::Obj(obj);
        self.migrate(obj);
        if !restored && slot.has(Event::Repop) {
            // Saved state is what tells a restored object from a new one. Without room, only its owner can.
            let _ = self.w.start_saved_state(obj);
        }
        if self.e.homes.get() != Homes::None
            && let Some(room) = room_of(self.w, thing)
        {
            self.note_home(obj, room, Keep::Saved);
        }
        self.watch_floor(slot, obj);
        self.watch_timer(obj);
    }

    /// Whether the host should tick it.
    pub fn birth(&mut self, slot: &Slot, me: Thing, call: &impl HostCall<W>) -> bool {
        self.adopt(slot, me);
        let mut binding = slot.binding();
        binding.own_ticks = binding.own.first.is_some_and(|proc| call.pass_to(self.w, proc) != 0);
        binding.loads_asleep = matches!(me, Thing::Char(mob) if self.w.is_only_asleep(mob));
        binding.ticks_for_us |= !binding.own_ticks && slot.has(Event::Pulse);
        slot.set_binding(binding);
        match me {
            Thing::Room(room) => self.room_started(room),
            _ => self.note_birth(slot, me),
        }
        binding.own_ticks || slot.has(Event::Pulse)
    }
}
