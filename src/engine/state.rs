//! The one store: counters, marks, timers and memories, on any kind of owner.
//!
//! Characters and objects carry their own values, so those die with them.
//! Rooms and zones never go, and keep theirs here.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Cx;
use super::run::Run;
use super::trace::Complaint;
use crate::hint::rarely;
use crate::lang::{Counter, Key, KeyKind, Target};
use crate::world::{Char, Full, Keep, Thing, World};

/// By the room's or zone's address. Nothing is kept for a 0.
#[derive(Default)]
pub struct Places(RefCell<FxHashMap<usize, FxHashMap<Key, i32>>>);

impl Places {
    #[inline(never)]
    fn get(&self, place: usize, key: Key) -> i32 {
        self.0.borrow().get(&place).and_then(|values| values.get(&key)).copied().unwrap_or(0)
    }

    #[inline(never)]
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

const MEMORY: Key = Key::new(KeyKind::Memory, b"memory");

impl<W: World> Cx<'_, W> {
    #[inline(always)]
    pub(super) fn get(&self, owner: Thing, key: Key) -> i32 {
        // Asking for a character first is one test where a `match` would be two.
        if let Thing::Char(ch) = owner {
            self.w.stored(Thing::Char(ch), key)
        } else {
            rarely();
            if let Thing::Obj(_) = owner { self.w.stored(owner, key) } else { self.e.places.get(owner.address(), key) }
        }
    }

    /// Gives the old value.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        owner: Thing,
        key: Key,
        keep: Keep,
        change: impl FnOnce(i32) -> i32,
    ) -> Result<i32, Full> {
        if let Thing::Char(_) | Thing::Obj(_) = owner {
            return self.w.update(owner, key, keep, change);
        }
        let old = self.e.places.get(owner.address(), key);
        self.e.places.set(owner.address(), key, change(old));
        Ok(old)
    }

    /// Sets one of the engine's own marks, and gives its old value.
    pub(super) fn mark(&mut self, owner: Thing, key: Key, value: i32) -> i32 {
        self.update(owner, key, Keep::Transient, |_| value).unwrap_or(0)
    }

    pub(super) fn values(&self, owner: Thing) -> Vec<(Key, i32, Keep)> {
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

    pub(super) fn erase(&mut self, owner: Thing, which: impl Fn(Key, i32) -> bool) {
        let values = self.values(owner);
        self.spend(values.len());
        for (key, ..) in values.into_iter().filter(|&(key, value, _)| which(key, value)) {
            self.mark(owner, key, 0);
        }
    }

    /// Pulses until a timer of that length ends. One that ends later than it could was set by another clock.
    pub(super) fn time_left(&self, owner: Thing, key: Key, length: u32) -> Option<u32> {
        const SLACK: u32 = 8;
        let end = self.get(owner, key);
        let left = (end as u32).wrapping_sub(self.e.scheduler.clock());
        (end != 0 && (1..=length + SLACK).contains(&left)).then_some(left)
    }

    pub(super) fn memory_key(&self, ch: Char) -> Option<Key> {
        Some(MEMORY.child(KeyKind::Memory, self.w.player_id(ch)? as u64))
    }
}

impl<W: World> Run<'_, '_, W> {
    /// False, with a line in the log, if the owner is full.
    #[inline(always)]
    pub fn store(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> bool {
        let stored = self.update(owner, key, keep, change).is_ok();
        if !stored {
            self.refuse_value(owner);
        }
        stored
    }

    #[cold]
    fn refuse_value(&mut self, owner: Thing) {
        let name = String::from_utf8_lossy(self.w.name(owner).unwrap_or_default()).into_owned();
        self.complain(Complaint::Full, || format!("{name} holds as many counters as it may; one more was refused"));
    }

    /// With `sweep`, first clears self's timers that have ended, for those that have one per actor.
    pub fn start_timer(&mut self, key: Key, pulses: u32, sweep: bool) -> bool {
        let (me, now) = (self.scene.me, self.e.scheduler.clock());
        if sweep && self.get(me, key) == 0 {
            self.erase(me, |key, end| key.kind() == KeyKind::Timer && end.wrapping_sub(now as i32) <= 0);
        }
        let end = now.wrapping_add(pulses).max(1);
        self.store(me, key, Keep::Saved, |_| end as i32)
    }

    /// Those whose counter is meant.
    pub fn owners(&mut self, on: Target) -> super::hearers::Hearers {
        let owners = self.things(on);
        for &owner in &owners {
            if let Thing::Obj(obj) = owner {
                self.migrate(obj);
            }
        }
        owners
    }

    #[inline(always)]
    pub fn change_counter(&mut self, counter: &Counter, change: impl Fn(i32) -> i32 + Copy) {
        let me = self.scene.me;
        if !matches!(counter.on, Target::Me) {
            self.apart().change_each(counter, change);
        } else if self.update(me, counter.key, Keep::Saved, change).is_err() {
            let me = self.scene.me;
            self.apart().refuse_value(me);
        }
    }

    #[inline(never)]
    fn change_each(&mut self, counter: &Counter, change: impl Fn(i32) -> i32 + Copy) {
        if let Target::Who(who) = counter.on
            && !who.is_plural()
        {
            if let Some(ch) = self.one(who) {
                self.store(Thing::Char(ch), counter.key, Keep::Saved, change);
            }
            return;
        }
        for &owner in &self.owners(counter.on) {
            self.store(owner, counter.key, Keep::Saved, change);
        }
    }
}
