//! Telling whether something kept across pulses is still the same thing.
//!
//! The flat tree has no ids, and both trees reuse addresses. So a pinned thing
//! gets a serial number in its own store, which dies with it. To check a pin,
//! find its address in one of the host's lists, and only then read the serial.

use std::collections::{HashMap, HashSet};

use rustc_hash::FxBuildHasher;

use super::{Duris, EPOCH, SCRATCH, chars, objects, store};
use crate::lang::{Key, KeyKind};
use crate::world::{Keep, Obj, Pin, Place, Thing};

pub const SERIAL: Key = Key::new(KeyKind::Mark, b"serial");

/// What is worth remembering for the length of one pulse.
pub struct Scratch {
    /// Addresses whose object was purged or replaced, and the epoch of that.
    ended: HashMap<usize, u32, FxBuildHasher>,
    /// Walks of the host's long lists in this pulse.
    walks: u32,
    /// After many walks, every address in those lists.
    census: Option<HashSet<usize, FxBuildHasher>>,
    last_serial: i32,
}

impl Scratch {
    pub const fn new() -> Self {
        Self { ended: HashMap::with_hasher(FxBuildHasher), walks: 0, census: None, last_serial: 0 }
    }

    pub fn clear(&mut self) {
        if !self.ended.is_empty() {
            self.ended.clear();
        }
        (self.walks, self.census) = (0, None);
    }

    /// Every handle so far taken at this address is dead.
    pub fn end(&mut self, address: usize) {
        self.ended.insert(address, EPOCH.get());
        EPOCH.set(EPOCH.get().wrapping_add(1));
    }

    pub fn has_ended(&self, obj: Obj) -> bool {
        !self.ended.is_empty()
            && self.ended.get(&obj.address.get()).is_some_and(|at| at.wrapping_sub(obj.seen) as i32 >= 0)
    }

    /// `None` while a walk is still cheaper than a census.
    fn was_listed(&mut self, address: usize) -> Option<bool> {
        const WALKS_PER_CENSUS: u32 = 8;
        self.walks += 1;
        if self.walks <= WALKS_PER_CENSUS {
            return None;
        }
        let everything = || chars::all().map(|ch| ch.0.get()).chain(objects::all().map(|obj| obj.addr())).collect();
        Some(self.census.get_or_insert_with(everything).contains(&address))
    }
}

pub fn pin(host: &mut Duris, thing: Thing) -> Option<Pin> {
    let (thing, room) = match thing {
        Thing::Room(_) | Thing::Zone(_) => return Some(Pin { thing, serial: 0, room: None }),
        Thing::Char(ch) => (thing, Some(chars::facts(ch).filter(|facts| facts.alive)?.room)),
        Thing::Obj(obj) => {
            let facts = objects::facts(obj)?;
            (Thing::Obj(facts.obj), facts.place.holder().and_then(chars::facts).map(|holder| holder.room))
        }
    };
    let mut serial = store::get(thing, SERIAL);
    if serial == 0 {
        serial = {
            let mut scratch = SCRATCH.borrow_mut();
            scratch.last_serial = scratch.last_serial % i32::MAX + 1;
            scratch.last_serial
        };
        store::update(host, thing, SERIAL, Keep::Transient, |_| serial).ok()?;
    }
    Some(Pin { thing, serial, room })
}

/// `found` is live, and at the pin's address.
fn confirm(pin: &Pin, found: Thing) -> Option<Thing> {
    let alive = match (found, pin.thing) {
        (Thing::Char(ch), _) => chars::living(ch).is_some(),
        (Thing::Obj(found), Thing::Obj(pinned)) => found == pinned,
        _ => false,
    };
    (alive && store::get(found, SERIAL) == pin.serial).then_some(found)
}

pub fn find_nearby(pin: &Pin) -> Option<Thing> {
    let is_there = |wanted| pin.room.is_some_and(|room| chars::people(room).any(|ch| ch == wanted));
    match pin.thing {
        Thing::Room(_) | Thing::Zone(_) => Some(pin.thing),
        Thing::Char(ch) => confirm(pin, is_there(ch).then_some(pin.thing)?),
        Thing::Obj(obj) => {
            let holder = objects::last_holder(obj).filter(|&holder| is_there(holder));
            let held = holder.into_iter().flat_map(|ch| [Place::Carried(ch), Place::Worn(ch)]);
            let found = objects::among(obj, held.chain(objects::last_floor(obj).map(Place::Floor)))?;
            // SAFETY: found in one of the host's lists.
            confirm(pin, Thing::Obj(unsafe { objects::handle(found) }?))
        }
    }
}

pub fn find(pin: &mut Pin) -> Option<Thing> {
    if let Some(found) = find_nearby(pin) {
        return Some(found);
    }
    let address = pin.thing.address();
    let listed = SCRATCH.borrow_mut().was_listed(address);
    let found = match pin.thing {
        _ if listed == Some(false) => return None,
        // Whoever was listed at any time in this pulse is still readable.
        Thing::Char(ch) => (listed.is_some() || chars::all().any(|other| other == ch)).then_some(pin.thing)?,
        // SAFETY: found in the host's list.
        _ => Thing::Obj(unsafe { objects::handle(objects::all().find(|obj| obj.addr() == address)?) }?),
    };
    pin.thing = confirm(pin, found)?;
    let bearer = match found {
        Thing::Obj(obj) => objects::last_holder(obj),
        Thing::Char(ch) => Some(ch),
        _ => None,
    };
    pin.room = bearer.and_then(chars::facts).map(|facts| facts.room);
    Some(found)
}
