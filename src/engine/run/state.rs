//! The one store: counters, marks, timers and memories, on any kind of owner.
//!
//! Characters and objects carry their own values, so those die with them.
//! Rooms and zones never go, and keep theirs here.

mod hoards;
mod memory;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::engine::Cx;
use crate::engine::records::homes::HOME;
use crate::engine::run::Run;
use crate::engine::run::complaints::Complaint;
use crate::engine::whereabouts::Things;
use crate::lang::*;
use crate::world::{Full, Keep, Obj, Thing, World, pulses_until};

/// By the room's or zone's address. Nothing is kept for a 0.
#[derive(Default)]
pub struct Places(RefCell<FxHashMap<usize, FxHashMap<Key, i32>>>);

impl Places {
    fn get(&self, place: usize, key: Key) -> i32 {
        self.0.borrow().get(&place).and_then(|values| values.get(&key)).copied().unwrap_or(0)
    }

    fn set(&self, place: usize, key: Key, value: i32) {
        let mut places = self.0.borrow_mut();
        let values = places.entry(place).or_default();
        if value == 0 {
            values.remove(&key);
        } else {
            values.insert(key, value);
        }
    }
}

impl<W: World> Cx<'_, W> {
    #[inline]
    pub fn get(&self, owner: Thing, key: Key) -> i32 {
        match owner {
            Thing::Char(_) | Thing::Obj(_) => self.w.stored(owner, key),
            Thing::Room(_) | Thing::Zone(_) => self.e.places.get(owner.address(), key),
        }
    }

    /// Gives the old value.
    pub fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
        if let Thing::Char(_) | Thing::Obj(_) = owner {
            return self.w.update(owner, key, keep, change);
        }
        let old = self.e.places.get(owner.address(), key);
        self.e.places.set(owner.address(), key, change(old));
        Ok(old)
    }

    /// Sets one of the engine's own marks, and gives its old value.
    pub fn mark(&mut self, owner: Thing, key: Key, value: i32) -> i32 {
        self.update(owner, key, Keep::Transient, |_| value).unwrap_or(0)
    }

    pub fn values(&self, owner: Thing) -> Vec<(Key, i32, Keep)> {
        match owner {
            Thing::Char(_) | Thing::Obj(_) => self.w.all_stored(owner),
            Thing::Room(_) | Thing::Zone(_) => {
                let places = self.e.places.0.borrow();
                places
                    .get(&owner.address())
                    .into_iter()
                    .flatten()
                    .map(|(&key, &value)| (key, value, Keep::Transient))
                    .collect()
            }
        }
    }

    pub fn erase(&mut self, owner: Thing, which: impl Fn(Key, i32) -> bool) {
        let values = self.values(owner);
        self.spend(values.len());
        for (key, ..) in values.into_iter().filter(|&(key, value, _)| which(key, value)) {
            self.mark(owner, key, 0);
        }
    }

    /// Pulses until a timer of that length ends. One that ends later than it could was set by another clock.
    pub fn time_left(&self, owner: Thing, key: Key, length: u32) -> Option<u32> {
        const SLACK: u32 = 8;
        let now = self.e.scheduler.clock();
        let left = match owner {
            Thing::Char(_) | Thing::Obj(_) => self.w.deadline(owner, key, now),
            Thing::Room(_) | Thing::Zone(_) => pulses_until(self.get(owner, key), now),
        };
        left.filter(|&left| left <= length + SLACK)
    }

    /// Brings what an older version or the legacy engine stored on an object into today's format.
    pub fn migrate(&mut self, obj: Obj) {
        let counters = self.w.legacy_counters(obj).into_iter();
        let counters: Vec<_> = counters.map(|(slot, value)| (self.legacy_key(slot), value)).collect();
        self.w.upgrade_stored(obj, &counters);
    }

    /// For `become`: the successor gets the counters, the memories and the home.
    pub fn pass_on_state(&mut self, old: Thing, new: Thing) {
        let mut saved = Vec::new();
        for (key, value, keep) in self.values(old) {
            if matches!(key.kind(), KeyKind::Counter | KeyKind::Memory) || key.short() == HOME.short() {
                match keep {
                    Keep::Saved => saved.push((key, value)),
                    Keep::Transient => _ = self.mark(new, key, value),
                }
            }
        }
        if let Thing::Obj(new) = new {
            self.w.upgrade_stored(new, &saved);
        }
    }
}

impl<W: World> Run<'_, '_, W> {
    /// False, with a line in the log, if the owner is full.
    pub fn store(&mut self, owner: Thing, key: Key, keep: Keep, change: impl Fn(i32) -> i32 + Copy) -> bool {
        self.update(owner, key, keep, change).is_ok() || self.store_after_making_room(owner, key, keep, &change)
    }

    #[cold]
    fn store_after_making_room(&mut self, owner: Thing, key: Key, keep: Keep, change: &dyn Fn(i32) -> i32) -> bool {
        let now = self.e.scheduler.clock();
        self.w.drop_passed_deadlines(owner, now);
        self.update(owner, key, keep, change).map_err(|Full| self.refuse_value(owner)).is_ok()
    }

    fn refuse_value(&mut self, owner: Thing) {
        let name = String::from_utf8_lossy(self.w.name(owner).unwrap_or_default()).into_owned();
        self.complain(Complaint::Full, || format!("{name} has no room for more state; one more was refused"));
    }

    /// Starts a cooldown on any kind of owner. False, with a line in the log, if that is full.
    pub fn start_deadline(&mut self, owner: Thing, key: Key, pulses: u32) -> bool {
        let now = self.e.scheduler.clock();
        if let Thing::Room(_) | Thing::Zone(_) = owner {
            self.erase(owner, |key, end| key.kind() == KeyKind::Timer && pulses_until(end, now).is_none());
            return self.store(owner, key, Keep::Saved, |_| now.wrapping_add(pulses).max(1) as i32);
        }
        self.w.set_deadline(owner, key, now, pulses).map_err(|Full| self.refuse_value(owner)).is_ok()
    }

    /// Those whose counter is meant.
    pub fn owners(&mut self, on: Target) -> Things {
        let owners = self.things(on);
        for &owner in &owners {
            if let Thing::Obj(obj) = owner
                && self.w.has_saved_state(obj)
            {
                self.migrate(obj);
            }
        }
        owners
    }
}
