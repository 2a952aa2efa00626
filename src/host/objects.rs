//! Reading objects, which the host frees at once.
//!
//! It takes them from a pool that never gives memory back, and clears an object's `prev` as it frees it. So that one
//! field can be read at any time, and tells whether the rest can.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ledger::promises::{self, Promise};
use super::{Duris, EPOCH, GameThread, census, chars, linked, rooms};
use crate::sys::{self, P_obj};
use crate::world::*;

/// Addresses whose object was purged or replaced in this pulse, and the epoch of that.
static ENDED: GameThread<RefCell<FxHashMap<usize, u32>>> =
    GameThread(RefCell::new(FxHashMap::with_hasher(FxBuildHasher)));

/// Every handle so far taken at this address is dead.
pub fn end(address: usize) {
    ENDED.borrow_mut().insert(address, EPOCH.get());
    EPOCH.set(EPOCH.get().wrapping_add(1));
}

pub fn forget_ended() {
    ENDED.borrow_mut().clear();
}

/// # Safety
/// `obj` is null or live.
pub unsafe fn handle(obj: P_obj) -> Option<Obj> {
    let address = NonZeroUsize::new(obj.expose_provenance())?;
    // SAFETY: the caller promises null or a live object, and null is not read.
    Some(unsafe { Obj::at(address, (*obj).R_num, EPOCH.get()) })
}

/// The object that has this address now, if any.
///
/// # Safety
/// Some object has had it since boot.
pub unsafe fn now_at(obj: P_obj) -> Option<Obj> {
    // SAFETY: the pool keeps `prev` readable, and only an object in the host's list has one or is its head.
    unsafe { (!(*obj).prev.is_null() || obj == sys::object_list).then(|| handle(obj))? }
}

/// The object of the same prototype that has the handle's address now. It may be another.
pub fn at_address_of(obj: Obj) -> Option<Obj> {
    // SAFETY: a handle is made only for a live object.
    unsafe { now_at(pointer(obj)) }.filter(|&found| found == obj)
}

fn pointer(obj: Obj) -> P_obj {
    std::ptr::with_exposed_provenance_mut(obj.address())
}

pub fn handles_in(place: Place) -> impl Iterator<Item = Obj> {
    super::reading();
    // SAFETY: whatever is in one of the host's lists is live, and no effect runs during the walk.
    contents(place).inspect(|_| census::step()).filter_map(|obj| unsafe { handle(obj) })
}

/// The host's list of all objects, newest first. It is far too long to walk for a trigger: see `census`.
pub fn all() -> impl Iterator<Item = P_obj> {
    // SAFETY: whatever is in the host's list is live, and no effect runs during the walk.
    unsafe { linked(sys::object_list, |obj| (*obj).next) }.inspect(|_| census::step())
}

pub fn contents(place: Place) -> impl Iterator<Item = P_obj> {
    // SAFETY: each owner is checked to be live, and no effect runs while its list is walked.
    let (mut next, slots): (P_obj, &[P_obj]) = unsafe {
        match place {
            Place::Floor(room) => ((*rooms::room(room)).contents, &[]),
            Place::Carried(ch) => ((*chars::pointer(ch)).carrying, &[]),
            Place::Worn(ch) => (std::ptr::null_mut(), &(*chars::pointer(ch)).equipment),
            Place::Inside(outer) => (locate(outer).map_or(std::ptr::null_mut(), |outer| (*outer).contains), &[]),
            Place::Nowhere => (std::ptr::null_mut(), &[]),
        }
    };
    let (mut slots, mut promised) = (slots.iter().copied(), promised_to(place).into_iter());
    std::iter::from_fn(move || {
        if next.is_null() {
            return slots.find(|slot| !slot.is_null()).or_else(|| promised.next());
        }
        // SAFETY: a list of contents holds live objects, and no effect runs while it is walked.
        let after = unsafe { (*next).next_content };
        Some(std::mem::replace(&mut next, after))
    })
}

/// Where triggers see an object that the host has nowhere, because its ledger has yet to deliver it.
///
/// # Safety
/// `obj` is live.
#[inline]
unsafe fn promised_place(obj: P_obj) -> Place {
    // SAFETY: the caller promises a live object.
    match unsafe { promises::promise_for(obj) } {
        Some(Promise::Carried(ch)) => Place::Carried(ch),
        Some(Promise::Worn(ch)) => Place::Worn(ch),
        // SAFETY: the container is in the host's list, and no effect has run since it was found there.
        Some(Promise::Inside(bag)) => unsafe { handle(bag) }.map_or(Place::Nowhere, Place::Inside),
        None => Place::Nowhere,
    }
}

#[inline]
fn promised_to(place: Place) -> Vec<P_obj> {
    let promise = || match place {
        Place::Carried(ch) => Some(Promise::Carried(ch)),
        Place::Worn(ch) => Some(Promise::Worn(ch)),
        Place::Inside(bag) => locate(bag).map(Promise::Inside),
        Place::Floor(_) | Place::Nowhere => None,
    };
    // SAFETY: `locate` gives only a live container.
    unsafe { promises::promised(promise) }
}

/// The object's pointer, if it is still live.
pub fn locate(mut obj: Obj) -> Option<P_obj> {
    renew(&mut obj).then(|| pointer(obj))
}

/// Brings a handle up to date. False if the object has gone.
#[inline]
pub fn renew(obj: &mut Obj) -> bool {
    obj.seen() == EPOCH.get() || after_an_effect(*obj).map(|new| *obj = new).is_some()
}

fn after_an_effect(obj: Obj) -> Option<Obj> {
    let has_ended = ENDED.borrow().get(&obj.address()).is_some_and(|at| at.wrapping_sub(obj.seen()) as i32 >= 0);
    at_address_of(obj).filter(|_| !has_ended)
}

/// # Safety
/// `obj` is live.
#[inline]
pub unsafe fn place(obj: P_obj) -> Place {
    // SAFETY: the caller's promise. The union is read as the member that `loc_p` names.
    let place = unsafe {
        let is = |flag| (*obj).loc_p as u64 & flag as u64 != 0;
        if is(sys::SP_LOC_ROOM) {
            rooms::room_at((*obj).loc.room).map(Place::Floor)
        } else if is(sys::SP_LOC_CARRIED) {
            chars::handle((*obj).loc.carrying).map(Place::Carried)
        } else if is(sys::SP_LOC_WORN) {
            chars::handle((*obj).loc.wearing).map(Place::Worn)
        } else if is(sys::SP_LOC_INSIDE) {
            handle((*obj).loc.inside).map(Place::Inside)
        } else {
            Some(promised_place(obj))
        }
    };
    place.unwrap_or(Place::Nowhere)
}

/// The object itself, or the container around it that is in no other, and the place of that.
///
/// # Safety
/// `obj` is live.
pub unsafe fn outermost(mut obj: P_obj) -> (P_obj, Place) {
    loop {
        // SAFETY: the object is live, and so is whatever contains it.
        match unsafe { place(obj) } {
            Place::Inside(bag) => obj = pointer(bag),
            place => return (obj, place),
        }
    }
}

pub fn outermost_place(obj: Obj) -> Option<Place> {
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    locate(obj).map(|obj| unsafe { outermost(obj) }.1)
}

pub fn facts(mut obj: Obj) -> Option<ObjFacts> {
    super::reading();
    if !renew(&mut obj) {
        return None;
    }
    // SAFETY: the handle is up to date, and the reference ends with this function.
    let (data, place) = unsafe { (&*pointer(obj), place(pointer(obj))) };
    let item_type = data.type_ as i32;
    Some(ObjFacts {
        obj,
        place,
        item_type,
        takeable: data.wear_flags as u64 & sys::SP_ITEM_TAKE as u64 != 0,
        container: matches!(
            item_type,
            sys::SP_ITEM_CONTAINER | sys::SP_ITEM_QUIVER | sys::SP_ITEM_STORAGE | sys::SP_ITEM_CORPSE
        ),
        player_corpse: item_type == sys::SP_ITEM_CORPSE && data.value[1] as u64 & sys::SP_PC_CORPSE as u64 != 0,
    })
}

/// Tells apart the places that are in no container. A character's address has its lowest three bits free.
fn number_of(place: Place) -> usize {
    match place {
        Place::Floor(room) => (room.index() as usize) << 3 | 1,
        Place::Carried(ch) => ch.address(),
        Place::Worn(ch) => ch.address() | 2,
        Place::Inside(_) | Place::Nowhere => 0,
    }
}

impl Objects for Duris {
    fn obj(&self, obj: Obj) -> Option<ObjFacts> {
        facts(obj)
    }

    fn place_of(&self, obj: Obj) -> Option<Place> {
        super::reading();
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        locate(obj).map(|obj| unsafe { place(obj) })
    }

    fn outermost(&self, obj: Obj) -> Option<Place> {
        super::reading();
        outermost_place(obj)
    }

    fn renew(&self, obj: &mut Obj) -> bool {
        renew(obj)
    }

    fn contents(&self, place: Place) -> impl Iterator<Item = Obj> {
        handles_in(place)
    }

    fn epoch(&self) -> u32 {
        EPOCH.get()
    }

    fn moment(&self, thing: Thing) -> Moment {
        let place = match thing {
            // SAFETY: a `Char` is readable.
            Thing::Char(ch) => (unsafe { (*chars::pointer(ch)).in_room }) as usize,
            Thing::Obj(obj) => locate(obj).map_or(usize::MAX, |obj| {
                // SAFETY: `locate` gives only a live object, and no effect has run since.
                let (outer, place) = unsafe { outermost(obj) };
                number_of(place) | usize::from(outer != obj) << 2
            }),
            Thing::Room(_) | Thing::Zone(_) => 0,
        };
        Moment { epoch: EPOCH.get(), place }
    }

    fn anything_since(&self, moment: Moment) -> bool {
        moment.epoch != EPOCH.get()
    }

    fn has_moved(&self, thing: Thing, since: Moment) -> bool {
        self.moment(thing).place != since.place
    }
}
