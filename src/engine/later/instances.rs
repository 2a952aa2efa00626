//! Finding things that may be anywhere, without walking the host's long lists each time.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Cx;
use crate::engine::whereabouts::{Things, in_world};
use crate::lang::*;
use crate::world::{Pin, Thing, World};

/// The instances of each vnum that a trigger has asked for.
pub type Instances = RefCell<FxHashMap<(Kind, i32), Known>>;

/// A vnum's instances as last found, newest first.
pub struct Known {
    proto: u32,
    pins: Vec<Pin>,
    /// How many more the host counts than a long walk could find, and the clock's reading at that walk.
    lost: Option<(usize, u32)>,
}

/// Checking an object's pin walks the pile that it lies in, so more than this are cheaper to find in the host's list.
const MOST_PINNED_OBJECTS: usize = 256;

/// New instances are at the head of the host's lists. What a longer walk does not find is in no room, or was miscounted.
const SHORT_WALK: u32 = 2000;
/// For so many pulses, those are not looked for again.
const PATIENCE: u32 = 40;

impl<W: World> Cx<'_, W> {
    /// The newest `most` live instances of a vnum, newest first.
    pub fn instances(&mut self, kind: Kind, vnum: i32, most: usize) -> Things {
        let mut found = Things::new();
        let mut index = self.e.instances.borrow_mut();
        let known = match index.entry((kind, vnum)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => match self.w.index_of(kind, vnum) {
                Some(index) if kind == Kind::Room => {
                    return self.w.room_at(index).map(Thing::Room).into_iter().collect();
                }
                Some(proto) => new.insert(Known { proto, pins: Vec::new(), lost: None }),
                None => return found,
            },
        };
        let (proto, population) = (known.proto, self.w.population(kind, known.proto).max(0) as usize);
        if kind == Kind::Obj && population > MOST_PINNED_OBJECTS {
            return self.walk_for(kind, proto, population, most, |_| true);
        }
        self.spend(known.pins.len() + if kind == Kind::Obj { known.pins.len().pow(2) / 64 } else { 0 });
        known.pins.retain_mut(|pin| {
            self.w.find(pin).and_then(|thing| in_world(self.w, thing)).map(|thing| found.push(thing)).is_some()
        });
        let now = self.e.scheduler.clock();
        let lost = known.lost.filter(|&(_, then)| now.wrapping_sub(then) < PATIENCE).map_or(0, |(count, _)| count);
        drop(index);
        // If the host counts no more than are known, there are no others.
        if found.len() < population && found.len() + lost != population {
            found = self.find_the_rest(kind, vnum, proto, &found, population);
        }
        found.truncate(most);
        found
    }

    /// The host lists the newest first, so the walk for those that are missing is nearly always short.
    fn find_the_rest(&mut self, kind: Kind, vnum: i32, proto: u32, known: &[Thing], population: usize) -> Things {
        let work_before = self.work_so_far();
        let mut unmet: FxHashSet<_> = known.iter().map(|thing| thing.address()).collect();
        let mut found =
            self.walk_for(kind, proto, population - known.len(), usize::MAX, |thing| !unmet.remove(&thing.address()));
        found.extend(known.iter().copied().filter(|thing| unmet.contains(&thing.address())));
        let pins = found.iter().filter_map(|&thing| self.w.pin(thing)).collect();
        let was_long = self.work_so_far().wrapping_sub(work_before) > SHORT_WALK;
        let lost = was_long.then(|| (population.saturating_sub(found.len()), self.e.scheduler.clock()));
        self.e.instances.borrow_mut().insert((kind, vnum), Known { proto, pins, lost });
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
    ) -> Things {
        let (mut found, mut walked) = (Things::new(), 0);
        let mut is_last = |thing: Option<Thing>| {
            walked += 1;
            thing.is_some_and(|thing| {
                found.extend(in_world(self.w, thing));
                missing -= usize::from(counts(thing));
                missing == 0 || found.len() == most
            })
        };
        if kind == Kind::Mob {
            self.w.all_chars().any(|(ch, its)| is_last((its == Some(proto)).then_some(Thing::Char(ch))));
        } else {
            self.w.all_objs().any(|obj| is_last((obj.proto == proto as i32).then_some(Thing::Obj(obj))));
        }
        self.charge_the_pulse(walked);
        self.spend(found.len());
        found
    }
}
