//! Finding things that may be anywhere, without walking the host's long lists each time.

use rustc_hash::FxHashMap;

use super::Cx;
use super::fire::Hearers;
use super::scheduler::Job;
use super::targets::Crowd;
use crate::lang::Kind;
use crate::lang::limits::PULSES_PER_SECOND;
use crate::world::{Char, Identity, Pin, Room, Thing, World};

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

impl<W: World> Cx<'_, W> {
    /// Every live instance of a vnum, newest first.
    pub(super) fn instances(&mut self, kind: Kind, vnum: i32) -> Hearers {
        self.last_roll(kind, vnum).unwrap_or_else(|| self.take_roll(kind, vnum))
    }

    pub(super) fn newest(&mut self, kind: Kind, vnum: i32) -> Option<Thing> {
        if let Some(found) = &self.last_roll(kind, vnum) {
            return found.first().copied();
        }
        // A vnum that keeps being loaded spoils every roll, but is near the head of the host's list.
        const HEAD: usize = 512;
        let proto = self.w.index_of(kind, vnum)?;
        let recent = match kind {
            Kind::Mob => {
                self.w.all_chars().take(HEAD).find(|found| found.1 == Some(proto)).map(|(ch, _)| Thing::Char(ch))
            }
            Kind::Obj => self.w.all_objs().take(HEAD).find(|obj| obj.proto == proto as i32).map(Thing::Obj),
            Kind::Room => None,
        };
        self.spend(HEAD / 16);
        recent.filter(|&thing| self.is_in_world(thing)).or_else(|| self.take_roll(kind, vnum).first().copied())
    }

    fn is_in_world(&self, thing: Thing) -> bool {
        match thing {
            Thing::Char(ch) => super::scene::is_alive(self.w, ch),
            Thing::Obj(obj) => self.w.obj(obj).is_some_and(|facts| facts.in_world),
            _ => false,
        }
    }

    #[inline(always)]
    fn last_roll(&self, kind: Kind, vnum: i32) -> Option<Hearers> {
        // If all that were there last time still are, and the host counts no more, there are no others.
        if let Some(Roll { proto, pins }) = self.e.rosters.borrow().instances.get(&(kind, vnum))
            && pins.len() as i32 == self.w.population(kind, *proto)
            && self.spend(pins.len())
        {
            let mut found = Hearers::new();
            if pins.iter().all(|pin| self.w.find_nearby(pin).map(|thing| found.push(thing)).is_some()) {
                return Some(found);
            }
        }
        None
    }

    #[inline(never)]
    fn take_roll(&mut self, kind: Kind, vnum: i32) -> Hearers {
        let Some(proto) = self.w.index_of(kind, vnum) else { return Hearers::new() };
        let (wanted, mut walked) = (self.w.population(kind, proto).max(0) as usize, 0);
        let found: Hearers = match kind {
            Kind::Room => return [Thing::Room(Room(proto))].into_iter().collect(),
            Kind::Mob => self
                .w
                .all_chars()
                .inspect(|_| walked += 1)
                .filter(|found| found.1 == Some(proto))
                .take(wanted)
                .map(|(ch, _)| Thing::Char(ch))
                .collect(),
            Kind::Obj => self
                .w
                .all_objs()
                .inspect(|_| walked += 1)
                .filter(|obj| obj.proto == proto as i32)
                .take(wanted)
                .map(Thing::Obj)
                .collect(),
        };
        self.spend(walked / 16 + found.len());
        let found: Hearers = found.into_iter().filter(|&thing| self.is_in_world(thing)).collect();
        // Checking a pin walks its room, so a new pile in one room is cheaper to find again in the host's list.
        if found.len().pow(2) / 4 <= walked {
            let pins = found.iter().filter_map(|&thing| self.w.pin(thing)).collect();
            self.e.rosters.borrow_mut().instances.insert((kind, vnum), Roll { proto, pins });
        } else {
            self.e.rosters.borrow_mut().instances.remove(&(kind, vnum));
        }
        found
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
