//! Reading objects, without ever reading one that has been freed.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{EPOCH, GameThread, chars, linked, rooms};
use crate::hint::likely;
use crate::sys::{self, P_obj};
use crate::world::{Char, Obj, ObjFacts, Place, Room};

/// A handle's `near` is 0, a holder's address or eight times a room's index, with these bits.
const FLOOR: usize = 1;
const WORN: usize = 2;
/// In a container that is there.
const INSIDE: usize = 4;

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
#[inline(always)]
pub unsafe fn handle(obj: P_obj) -> Option<Obj> {
    // SAFETY: the caller's promise.
    unsafe { handle_with(obj, || near(obj)) }
}

#[inline(always)]
unsafe fn handle_with(obj: P_obj, near: impl FnOnce() -> usize) -> Option<Obj> {
    let address = NonZeroUsize::new(obj.expose_provenance())?;
    // SAFETY: the caller's promise.
    Some(Obj { address, proto: unsafe { (*obj).R_num }, seen: EPOCH.get(), near: near() })
}

/// # Safety
/// `obj` is live.
#[inline(always)]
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
            0
        }
    }
}

/// # Safety
/// As for [`handle`].
#[cold]
unsafe fn near_contents_of(container: P_obj) -> usize {
    // SAFETY: the caller's promise.
    if container.is_null() { 0 } else { unsafe { near(container) | INSIDE } }
}

/// The `near` of whatever is in that place.
#[inline(always)]
fn near_all_in(place: Place) -> usize {
    match place {
        Place::Carried(ch) => ch.0.get(),
        Place::Worn(ch) => ch.0.get() | WORN,
        Place::Floor(room) => (room.0 as usize) << 3 | FLOOR,
        Place::Inside(outer) => facts(outer).map_or(0, |outer| outer.obj.near | INSIDE),
        Place::Nowhere => 0,
    }
}

#[inline(always)]
pub fn handles_in(mut place: Place) -> impl Iterator<Item = Obj> {
    // One search for the container serves both uses below.
    if let Place::Inside(outer) = &mut place
        && !renew(outer)
    {
        place = Place::Nowhere;
    }
    let near = near_all_in(place);
    // SAFETY: objects from the host's lists.
    contents(place).filter_map(move |obj| unsafe { handle_with(obj, || near) })
}

/// The same handle, which looks in that place first.
pub fn expected_in(obj: Obj, place: Place) -> Obj {
    Obj { near: near_all_in(place), ..obj }
}

/// Who held it when it was last seen. They are readable only if that was in this pulse.
pub fn last_holder(obj: Obj) -> Option<Char> {
    NonZeroUsize::new(obj.near & !(WORN | INSIDE)).filter(|near| near.get() & FLOOR == 0).map(Char)
}

fn last_floor(obj: Obj) -> Option<Room> {
    if obj.near & FLOOR != 0 { rooms::room_at((obj.near >> 3) as i32) } else { None }
}

#[inline]
fn list(first: P_obj) -> impl Iterator<Item = P_obj> {
    // SAFETY: a list of contents holds live objects, and no effect runs while it is walked.
    linked(first, |obj| unsafe { (*obj).next_content })
}

pub fn all() -> impl Iterator<Item = P_obj> {
    // SAFETY: as for `list`.
    unsafe { linked(sys::object_list, |obj| (*obj).next) }
}

#[inline(always)]
pub fn contents(place: Place) -> impl Iterator<Item = P_obj> {
    // SAFETY: each owner is checked to be live, and no effect runs while its list is walked.
    let (first, slots): (P_obj, &[P_obj]) = unsafe {
        match place {
            Place::Floor(room) => ((*rooms::room(room)).contents, &[]),
            Place::Carried(ch) => ((*chars::pointer(ch)).carrying, &[]),
            Place::Worn(ch) => (std::ptr::null_mut(), &(*chars::pointer(ch)).equipment),
            Place::Inside(outer) => (locate(outer).map_or(std::ptr::null_mut(), |outer| (*outer).contains), &[]),
            Place::Nowhere => (std::ptr::null_mut(), &[]),
        }
    };
    slots.iter().copied().filter(|slot| !slot.is_null()).chain(list(first))
}

/// Whether anything on the floor, or that `ch` carries or wears, passes a test.
#[inline(always)]
pub fn any_near(ch: Char, room: Room, test: impl Fn(P_obj) -> bool) -> bool {
    // SAFETY: a `Char` is readable and a `Room` in range.
    let (ch, floor) = unsafe { (&*chars::pointer(ch), (*rooms::room(room)).contents) };
    if list(floor).any(&test) || list(ch.carrying).any(&test) {
        return true;
    }
    // The compiler unrolls a loop of this length.
    let (runs, rest) = ch.equipment.as_chunks::<21>();
    for slots in runs {
        if any_worn(slots, &test) {
            return true;
        }
    }
    any_worn(rest, &test)
}

#[inline(always)]
fn any_worn(slots: &[P_obj], test: impl Fn(P_obj) -> bool) -> bool {
    // SAFETY: from references. Volatile, so that an empty slot is tested where it lies.
    let read = |slot| unsafe { std::ptr::read_volatile(slot) };
    for slot in slots {
        if !read(slot).is_null() && test(read(slot)) {
            return true;
        }
    }
    false
}

/// The live object at the handle's address, if it is where it was, or elsewhere in that room and in no new container.
pub fn nearby(obj: Obj, holder: Option<Char>) -> Option<P_obj> {
    fn within(outer: P_obj, obj: Obj) -> Option<P_obj> {
        if outer.addr() == obj.address.get() {
            return Some(outer);
        }
        // SAFETY: an object from one of the host's lists.
        (obj.near & INSIDE != 0).then(|| list(unsafe { (*outer).contains }).find_map(|inner| within(inner, obj)))?
    }
    let among = |place| contents(place).find_map(|found| within(found, obj));
    let held_by = |ch| among(Place::Carried(ch)).or_else(|| among(Place::Worn(ch)));
    holder.and_then(held_by).or_else(|| {
        let room = last_floor(obj).or_else(|| Some(chars::facts(holder?)?.room))?;
        among(Place::Floor(room)).or_else(|| chars::people(room).find_map(held_by))
    })
}

/// The object's pointer, if it is still live.
#[inline(always)]
pub fn locate(obj: Obj) -> Option<P_obj> {
    if likely(obj.seen == EPOCH.get()) {
        Some(std::ptr::with_exposed_provenance_mut(obj.address.get()))
    } else {
        search(obj.address, obj.proto, obj.seen, obj.near)
    }
}

/// Brings a handle up to date. False if the object has gone.
#[inline(always)]
pub fn renew(obj: &mut Obj) -> bool {
    // SAFETY: just found.
    likely(obj.seen == EPOCH.get())
        || locate(*obj).and_then(|found| unsafe { handle(found) }).map(|new| *obj = new).is_some()
}

/// It takes a handle in pieces, which its callers can then keep in registers.
#[inline(never)]
fn search(address: NonZeroUsize, proto: i32, seen: u32, near: usize) -> Option<P_obj> {
    let obj = Obj { address, proto, seen, near };
    if ENDED.borrow().get(&address.get()).is_some_and(|at| at.wrapping_sub(seen) as i32 >= 0) {
        return None;
    }
    let found = nearby(obj, last_holder(obj)).or_else(|| all().find(|found| found.addr() == address.get()));
    // SAFETY: it was found in one of the host's lists.
    found.filter(|&found| unsafe { (*found).R_num } == obj.proto)
}

/// # Safety
/// `obj` is live.
#[inline(always)]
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
            None
        }
    };
    place.unwrap_or(Place::Nowhere)
}

#[inline(always)]
pub fn facts(mut obj: Obj) -> Option<ObjFacts> {
    if !renew(&mut obj) {
        return None;
    }
    let pointer: P_obj = std::ptr::with_exposed_provenance_mut(obj.address.get());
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
        strung: data.str_mask as u64 & sys::SP_STRUNG_EDESC as u64 != 0,
    })
}
