//! Finding things that may be anywhere, without walking the host's long lists each time.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::Cx;
use super::hearers::Hearers;
use super::scheduler::Job;
use super::targets::Crowd;
use crate::lang::Kind;
use crate::lang::limits::PULSES_PER_SECOND;
use crate::world::{Char, Identity, Pin, Place, Room, Thing, World};

#[derive(Default)]
pub struct Rosters {
    instances: FxHashMap<(Kind, i32), Roll>,
    /// The mobs that each instance loaded.
    summons: FxHashMap<Identity, Vec<Pin>>,
}

/// A vnum's instances as last found, newest first.
struct Roll {
    proto: u32,
    pins: Vec<Pin>,
}

const SWEEP_PULSES: u32 = 300 * PULSES_PER_SECOND;
/// Checking an object's pin walks the pile that it lies in, so more than this are cheaper to find in the host's list.
const MOST_PINNED_OBJECTS: usize = 256;

impl<W: World> Cx<'_, W> {
    /// The newest `most` live instances of a vnum, newest first.
    pub(super) fn instances(&mut self, kind: Kind, vnum: i32, most: usize) -> Hearers {
        let mut found = Hearers::new();
        let mut rosters = self.e.rosters.borrow_mut();
        let roll = match rosters.instances.entry((kind, vnum)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => match self.w.index_of(kind, vnum) {
                Some(index) if kind == Kind::Room => return smallvec![Thing::Room(Room(index))],
                Some(proto) => new.insert(Roll { proto, pins: Vec::new() }),
                None => return found,
            },
        };
        let (proto, population) = (roll.proto, self.w.population(kind, roll.proto).max(0) as usize);
        if kind == Kind::Obj && population > MOST_PINNED_OBJECTS {
            return self.walk_for(kind, proto, population, most, |_| true);
        }
        self.spend(roll.pins.len() + if kind == Kind::Obj { roll.pins.len().pow(2) / 64 } else { 0 });
        roll.pins.retain_mut(|pin| {
            self.w.find(pin).filter(|&thing| self.is_in_world(thing)).map(|thing| found.push(thing)).is_some()
        });
        drop(rosters);
        // If the host counts no more than are known, there are no others.
        if found.len() < population {
            found = self.complete_roll(kind, vnum, proto, &found, population);
        }
        found.truncate(most);
        found
    }

    /// The host lists the newest first, so the walk for those that are missing is nearly always short.
    #[inline(never)]
    fn complete_roll(&mut self, kind: Kind, vnum: i32, proto: u32, known: &[Thing], population: usize) -> Hearers {
        let mut unmet: FxHashSet<_> = known.iter().map(|thing| thing.address()).collect();
        let mut found =
            self.walk_for(kind, proto, population - known.len(), usize::MAX, |thing| !unmet.remove(&thing.address()));
        found.extend(known.iter().copied().filter(|thing| unmet.contains(&thing.address())));
        let pins = found.iter().filter_map(|&thing| self.w.pin(thing)).collect();
        self.e.rosters.borrow_mut().instances.insert((kind, vnum), Roll { proto, pins });
        found
    }

    /// Walks the host's list until `missing` instances have counted, and gives at most `most` that are in the world.
    fn walk_for(
        &self,
        kind: Kind,
        proto: u32,
        mut missing: usize,
        most: usize,
        mut counts: impl FnMut(Thing) -> bool,
    ) -> Hearers {
        let (mut found, mut walked) = (Hearers::new(), 0);
        let mut is_last = |thing: Option<Thing>| {
            walked += 1;
            thing.is_some_and(|thing| {
                found.extend(self.is_in_world(thing).then_some(thing));
                missing -= usize::from(counts(thing));
                missing == 0 || found.len() == most
            })
        };
        if kind == Kind::Mob {
            self.w.all_chars().any(|(ch, its)| is_last((its == Some(proto)).then_some(Thing::Char(ch))));
        } else {
            self.w.all_objs().any(|obj| is_last((obj.proto == proto as i32).then_some(Thing::Obj(obj))));
        }
        self.spend(walked / 16 + found.len());
        found
    }

    fn is_in_world(&self, thing: Thing) -> bool {
        match thing {
            Thing::Char(ch) => super::scene::is_alive(self.w, ch),
            Thing::Obj(obj) => self.w.obj(obj).is_some_and(|facts| facts.place != Place::Nowhere),
            _ => false,
        }
    }

    pub(super) fn add_summon(&mut self, owner: Identity, mob: Char) {
        let Some(pin) = self.w.pin(Thing::Char(mob)) else { return };
        let known = self.e.rosters.borrow().summons.contains_key(&owner);
        self.e.rosters.borrow_mut().summons.entry(owner).or_default().push(pin);
        if !known {
            self.schedule(SWEEP_PULSES, Job::SweepSummons(owner));
        }
    }

    /// Forgets those that have gone.
    pub(super) fn summons_of(&self, owner: Identity) -> Crowd {
        let mut living = Crowd::new();
        if let Some(pins) = self.e.rosters.borrow_mut().summons.get_mut(&owner) {
            self.spend(pins.len());
            pins.retain_mut(|pin| matches!(self.w.find(pin), Some(Thing::Char(mob)) if { living.push(mob); true }));
        }
        living
    }

    /// An owner may die without ever asking for its summons again.
    pub(super) fn sweep_summons(&mut self, owner: Identity) {
        if self.summons_of(owner).is_empty() {
            self.e.rosters.borrow_mut().summons.remove(&owner);
        } else {
            self.schedule(SWEEP_PULSES, Job::SweepSummons(owner));
        }
    }
}
