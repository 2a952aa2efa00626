//! The mobs that each instance has loaded.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::engine::Cx;
use crate::engine::later::jobs::Job;
use crate::engine::whereabouts::Crowd;
use crate::lang::limits::PULSES_PER_SECOND;
use crate::world::{Char, Identity, Pin, Thing, World};

pub type Summons = RefCell<FxHashMap<Identity, Vec<Pin>>>;

const SWEEP_PULSES: u32 = 300 * PULSES_PER_SECOND;

impl<W: World> Cx<'_, W> {
    pub fn add_summon(&mut self, owner: Identity, mob: Char) {
        let Some(pin) = self.w.pin(Thing::Char(mob)) else { return };
        let known = self.e.summons.borrow().contains_key(&owner);
        self.e.summons.borrow_mut().entry(owner).or_default().push(pin);
        if !known {
            self.schedule(SWEEP_PULSES, Job::SweepSummons(owner));
        }
    }

    /// For a mob that becomes another.
    pub fn hand_over_summons(&mut self, old: Char, new: Char) {
        let summons = self.w.identity(Thing::Char(old)).map_or_else(Crowd::new, |old| self.summons_of(old));
        for mob in summons.into_iter().filter(|&mob| mob != new) {
            if let Some(heir) = self.w.pin(Thing::Char(new)) {
                self.add_summon(heir.identity(), mob);
            }
        }
    }

    /// Forgets those that have gone.
    pub fn summons_of(&self, owner: Identity) -> Crowd {
        let mut living = Crowd::new();
        if let Some(pins) = self.e.summons.borrow_mut().get_mut(&owner) {
            self.spend(pins.len());
            pins.retain(|pin| matches!(self.w.find(pin), Some(Thing::Char(mob)) if { living.push(mob); true }));
        }
        living
    }

    /// An owner may die without ever asking for its summons again.
    pub fn sweep_summons(&mut self, owner: Identity) {
        if self.summons_of(owner).is_empty() {
            self.e.summons.borrow_mut().remove(&owner);
        } else {
            self.schedule(SWEEP_PULSES, Job::SweepSummons(owner));
        }
    }
}
