//! Reading objects, without ever reading one that has been freed.

use std::cell::{Cell, RefCell};
use std::hash::Hasher;
use std::num::NonZeroUsize;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use super::ledger::promises::{self, Promise};
use super::{Duris, EPOCH, GameThread, chars, linked, rooms};
use crate::sys::{self, P_obj};
use crate::world::*;

/// A handle's `near` is 0, a holder's address or eight times a room's index, with these bits.
const FLOOR: usize = 1;
const WORN: usize = 2;
/// In a container that is there.
const INSIDE: usize = 4;

/// Addresses whose object was purged or replaced in this pulse, and the epoch of that.
static ENDED: GameThread<RefCell<FxHashMap<usize, u32>>> =
    GameThread(RefCell::new(FxHashMap::with_hasher(FxBuildHasher)));

static SEARCHED: GameThread<Cell<u32>> = GameThread(Cell::new(0));

/// Where the engine put objects in this pulse, as the `near` of a handle. Older handles would look in the old place.
static PLACED: GameThread<RefCell<FxHashMap<usize, usize>>> =
    GameThread(RefCell::new(FxHashMap::with_hasher(FxBuildHasher)));

/// Objects that the host is known to have freed, which spares a pin the walk of its list. Only a hook can tell.
static EXTRACTED: GameThread<RefCell<FxHashSet<Identity>>> =
    GameThread(RefCell::new(FxHashSet::with_hasher(FxBuildHasher)));

pub fn note_extracted(identity: Identity) {
    // To forget one costs only that walk.
    const MOST: usize = 20_000;
    let extracted = &mut *EXTRACTED.borrow_mut();
    if extracted.len() == MOST {
        extracted.clear();
    }
    extracted.insert(identity);
}

/// In the current tree a saved object keeps its serial, and may be loaded again at its old address.
pub fn note_present(identity: Identity) {
    EXTRACTED.borrow_mut().remove(&identity);
}

pub fn was_extracted(identity: Identity) -> bool {
    EXTRACTED.borrow().contains(&identity)
}

/// Every handle so far taken at this address is dead.
pub fn end(address: usize) {
    ENDED.borrow_mut().insert(address, EPOCH.get());
    EPOCH.set(EPOCH.get().wrapping_add(1));
}

pub fn forget_ended() {
    ENDED.borrow_mut().clear();
    PLACED.borrow_mut().clear();
}

/// # Safety
/// `obj` is null or live.
pub unsafe fn handle(obj: P_obj) -> Option<Obj> {
    // SAFETY: the caller promises null or a live object, and null is not read.
    unsafe { handle_with(obj, || near(obj)) }
}

unsafe fn handle_with(obj: P_obj, near: impl FnOnce() -> usize) -> Option<Obj> {
    let address = NonZeroUsize::new(obj.expose_provenance())?;
    // SAFETY: the caller promises null or a live object, and null is not read.
    Some(unsafe { Obj::at(address, (*obj).R_num, EPOCH.get(), near()) })
}

/// # Safety
/// `obj` is live.
unsafe fn near(obj: P_obj) -> usize {
    // SAFETY: the caller's promise. The union is read as the member that `loc_p` names.
    unsafe {
        let at = (*obj).loc_p as u64;
        if at & sys::SP_LOC_CARRIED as u64 != 0 {
            (*obj).loc.carrying.addr()
        } else if at & sys::SP_LOC_WORN as u64 != 0 {
            (*obj).loc.wearing.addr() | WORN
        } else if at & sys::SP_LOC_ROOM as u64 != 0 {
            ((*obj).loc.room as usize) << 3 | FLOOR
        } else if at & sys::SP_LOC_INSIDE as u64 != 0 {
            near_contents_of((*obj).loc.inside)
        } else {
            near_all_in(promised_place(obj))
        }
    }
}

/// # Safety
/// As for [`handle`].
unsafe fn near_contents_of(container: P_obj) -> usize {
    // SAFETY: the caller promises null or a live object, and null is not read.
    if container.is_null() { 0 } else { unsafe { near(container) | INSIDE } }
}

/// The `near` of whatever is in that place.
fn near_all_in(place: Place) -> usize {
    match place {
        Place::Carried(ch) => ch.address(),
        Place::Worn(ch) => ch.address() | WORN,
        Place::Floor(room) => (room.index() as usize) << 3 | FLOOR,
        Place::Inside(outer) => facts(outer).map_or(0, |outer| outer.obj.near() | INSIDE),
        Place::Nowhere => 0,
    }
}

pub fn handles_in(mut place: Place) -> impl Iterator<Item = Obj> {
    super::reading();
    // One search for the container serves both uses below.
    if let Place::Inside(outer) = &mut place
        && !renew(outer)
    {
        place = Place::Nowhere;
    }
    let near = near_all_in(place);
    // SAFETY: whatever is in one of the host's lists is live, and no effect runs during the walk.
    contents(place).filter_map(move |obj| unsafe { handle_with(obj, || near) })
}

/// The same handle, which looks in that place first. Until the next pulse, older handles do too.
pub fn expected_in(obj: Obj, place: Place) -> Obj {
    let near = near_all_in(place);
    PLACED.borrow_mut().insert(obj.address(), near);
    looking_near(obj, near)
}

fn looking_near(obj: Obj, near: usize) -> Obj {
    let Some(address) = NonZeroUsize::new(obj.address()) else { return obj };
    // SAFETY: the same object and moment, and a place's holder is readable.
    unsafe { Obj::at(address, obj.proto, obj.seen(), near) }
}

/// Who held it when it was last seen. They are readable only if that was in this pulse.
pub fn last_holder(obj: Obj) -> Option<Char> {
    let holder = obj.near() & !(WORN | INSIDE);
    if holder & FLOOR == 0 { chars::handle(std::ptr::with_exposed_provenance_mut(holder)) } else { None }
}

fn last_floor(obj: Obj) -> Option<Room> {
    if obj.near() & FLOOR != 0 { rooms::room_at((obj.near() >> 3) as i32) } else { None }
}

fn list(first: P_obj) -> impl Iterator<Item = P_obj> {
    // SAFETY: a list of contents holds live objects, and no effect runs while it is walked.
    linked(first, |obj| unsafe { (*obj).next_content })
}

pub fn all() -> impl Iterator<Item = P_obj> {
    // SAFETY: whatever is in the host's list is live, and no effect runs during the walk.
    unsafe { linked(sys::object_list, |obj| (*obj).next) }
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

/// The live object at the handle's address, if it is where it was, or elsewhere in that room and in no new container.
pub fn nearby(obj: Obj, holder: Option<Char>) -> Option<P_obj> {
    fn within(outer: P_obj, obj: Obj) -> Option<P_obj> {
        SEARCHED.set(SEARCHED.get().wrapping_add(1));
        if outer.addr() == obj.address() {
            return Some(outer);
        }
        // SAFETY: an object from one of the host's lists.
        (obj.near() & INSIDE != 0).then(|| list(unsafe { (*outer).contains }).find_map(|inner| within(inner, obj)))?
    }
    let among = |place| contents(place).find_map(|found| within(found, obj));
    let held_by = |ch| among(Place::Carried(ch)).or_else(|| among(Place::Worn(ch)));
    // A weapon is looked for after each effect of its trigger, and is nearly always still worn.
    if let Some(wearer) = holder.filter(|_| obj.near() & WORN != 0) {
        let pointer = std::ptr::with_exposed_provenance_mut(obj.address());
        // SAFETY: the holder is readable, and the slots are only compared.
        if unsafe { &(*chars::pointer(wearer)).equipment }.contains(&pointer) {
            return Some(pointer);
        }
    }
    holder.and_then(held_by).or_else(|| {
        let room = last_floor(obj).or_else(|| Some(chars::facts(holder?)?.room))?;
        among(Place::Floor(room)).or_else(|| chars::people(room).find_map(held_by))
    })
}

/// The object's pointer, if it is still live.
#[inline]
pub fn locate(obj: Obj) -> Option<P_obj> {
    if obj.seen() == EPOCH.get() { Some(std::ptr::with_exposed_provenance_mut(obj.address())) } else { search(obj) }
}

/// Looks for it in the host's lists, after an effect.
#[inline(never)]
fn search(obj: Obj) -> Option<P_obj> {
    if ENDED.borrow().get(&obj.address()).is_some_and(|at| at.wrapping_sub(obj.seen()) as i32 >= 0) {
        return None;
    }
    let look = |obj| nearby(obj, last_holder(obj));
    let placed = PLACED.borrow().get(&obj.address()).map(|&near| looking_near(obj, near));
    let found = placed.and_then(look).or_else(|| look(obj)).or_else(|| find_anywhere(obj.address()));
    // SAFETY: an object in one of the host's lists is live.
    found.filter(|&found| unsafe { (*found).R_num } == obj.proto)
}

/// Walks the host's list of all objects.
pub fn find_anywhere(address: usize) -> Option<P_obj> {
    all().inspect(|_| SEARCHED.set(SEARCHED.get().wrapping_add(1))).find(|obj| obj.addr() == address)
}

/// Brings a handle up to date. False if the object has gone.
#[inline]
pub fn renew(obj: &mut Obj) -> bool {
    obj.seen() == EPOCH.get() || found_again(*obj).map(|new| *obj = new).is_some()
}

#[inline(never)]
fn found_again(obj: Obj) -> Option<Obj> {
    // SAFETY: `search` gives only a live object, and no effect has run since.
    unsafe { handle(search(obj)?) }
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

pub fn facts(mut obj: Obj) -> Option<ObjFacts> {
    super::reading();
    if !renew(&mut obj) {
        return None;
    }
    let pointer: P_obj = std::ptr::with_exposed_provenance_mut(obj.address());
    // SAFETY: the handle is up to date, and the reference ends with this function.
    let (data, place) = unsafe { (&*pointer, place(pointer)) };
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

impl Objects for Duris {
    fn obj(&self, obj: Obj) -> Option<ObjFacts> {
        facts(obj)
    }

    fn place_of(&self, obj: Obj) -> Option<Place> {
        super::reading();
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        locate(obj).map(|obj| unsafe { place(obj) })
    }

    fn whereabouts(&self, obj: &Obj) -> Whereabouts {
        super::reading();
        let mut inner = locate(*obj);
        // SAFETY: `locate` gives only a live object, whose container is live too, and no effect has run since.
        while let Some(place) = inner.map(|inner| unsafe { place(inner) }) {
            match place {
                Place::Nowhere => break,
                Place::Floor(room) => return Whereabouts::Floor(room),
                Place::Carried(ch) | Place::Worn(ch) => return Whereabouts::With(ch),
                Place::Inside(bag) => inner = locate(bag),
            }
        }
        Whereabouts::Nowhere
    }

    fn renew(&self, obj: &mut Obj) -> bool {
        renew(obj)
    }

    fn contents(&self, place: Place) -> impl Iterator<Item = Obj> {
        handles_in(place)
    }

    fn all_objs(&self) -> impl Iterator<Item = Obj> {
        // SAFETY: whatever is in the host's list is live, and no effect runs during the walk.
        all().filter_map(|obj| unsafe { handle(obj) })
    }

    fn epoch(&self) -> u32 {
        EPOCH.get()
    }

    fn objects_searched(&self) -> u32 {
        SEARCHED.get()
    }

    fn moment(&self, thing: Thing) -> Moment {
        let place = match thing {
            // SAFETY: a `Char` is readable.
            Thing::Char(ch) => (unsafe { (*chars::pointer(ch)).in_room }) as usize,
            Thing::Obj(mut obj) => {
                if renew(&mut obj) {
                    obj.near()
                } else {
                    usize::MAX
                }
            }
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

    fn rest_of_list(&self, thing: Thing) -> u64 {
        let mut hash = FxHasher::default();
        match thing {
            Thing::Char(ch) => chars::after(ch).for_each(|next| hash.write_usize(next.address())),
            Thing::Obj(obj) => locate(obj).into_iter().flat_map(list).for_each(|next| hash.write_usize(next.addr())),
            Thing::Room(_) | Thing::Zone(_) => {}
        }
        hash.finish()
    }
}
