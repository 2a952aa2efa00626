//! New instances. The host tells of one before it is anywhere, so its `REPOP`
//! comes at the next pulse, or before its first other trigger.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::engine::Cx;
use crate::engine::records::homes::Homes;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{HostCall, Keep, Obj, Place, Thing, World};

/// Something that is nowhere for this long is the host's own business, like a shop's sample.
const PATIENCE: u8 = 32;

#[derive(Clone, Copy)]
pub struct Birth {
    kind: Kind,
    index: u32,
    /// 0 unless a trigger loaded it.
    depth: u8,
    pulses: u8,
    /// The census's number of the newest character who was in the world at the time.
    newest: u64,
}

/// By address.
pub type Births = RefCell<FxHashMap<usize, Birth>>;

impl<W: World> Cx<'_, W> {
    pub fn note_birth(&mut self, slot: &Slot, thing: Thing) {
        // An object may bring state with it, which must be looked at whatever its triggers.
        if slot.kind == Kind::Obj && !slot.entries.is_empty() || slot.has(Event::Repop) {
            let newest = if slot.kind == Kind::Obj { self.w.last_arrival() } else { 0 };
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

    /// Rooms come first, then mobs, then objects, and each kind in the order of their birth.
    pub fn welcome_newborn(&mut self) {
        let mut found = Vec::new();
        {
            let births = &mut *self.e.births.borrow_mut();
            births.retain(|&address, birth| {
                let listed = match birth.kind {
                    Kind::Room => self.w.room_at(birth.index).map(|room| (birth.index.into(), Thing::Room(room))),
                    kind => self.w.listed_at(kind, address).filter(|&(_, thing)| match thing {
                        Thing::Obj(obj) => obj.proto as u32 == birth.index,
                        _ => matches!(thing, Thing::Char(mob) if self.w.mob_proto(mob) == Some(birth.index)),
                    }),
                };
                let kinds = (birth.kind != Kind::Room, birth.kind == Kind::Obj);
                listed.map(|(number, thing)| found.push(((kinds, number), thing))).is_some()
            });
            if births.is_empty() {
                // Boot leaves a large table behind.
                return births.shrink_to(64);
            }
        }
        found.sort_unstable_by_key(|&(order, _)| order);
        // Those with nothing to run are never held up.
        let (busy, quiet): (Vec<_>, Vec<_>) = found
            .into_iter()
            .map(|(_, thing)| thing)
            .partition(|&thing| self.slot_of(thing).is_some_and(|slot| slot.has(Event::Repop)));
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
        let Some(holder) = self.w.outermost(obj).and_then(Place::holder) else { return false };
        let joined_later =
            || self.w.listed_at(Kind::Mob, holder.address()).is_some_and(|(number, _)| number > birth.newest);
        self.w.is_player(holder) && (self.w.char(holder).is_none() || joined_later())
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
