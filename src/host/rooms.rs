//! The host's tables of rooms, zones and prototypes.

use crate::lang::{Dir, Kind};
use crate::sys::{self, index_data, room_data, zone_data};
use crate::world::{ExitFacts, Room, Zone};

#[inline]
pub fn count(kind: Kind) -> u32 {
    // SAFETY: plain integers, read on the game thread.
    let top = unsafe {
        match kind {
            Kind::Mob => sys::top_of_mobt,
            Kind::Obj => sys::top_of_objt,
            Kind::Room => sys::top_of_world,
        }
    };
    top.wrapping_add(1) as u32
}

#[inline]
pub fn checked(kind: Kind, index: i32) -> Option<u32> {
    ((index as u32) < count(kind)).then_some(index as u32)
}

#[inline]
pub fn room_at(index: i32) -> Option<Room> {
    checked(Kind::Room, index).map(Room)
}

pub fn zone_at(index: i32) -> Option<Zone> {
    // SAFETY: a plain integer.
    (0..=unsafe { sys::top_of_zone_table }).contains(&index).then_some(Zone(index as u32))
}

#[inline]
pub fn room(room: Room) -> *mut room_data {
    // SAFETY: a `Room` is in range.
    unsafe { sys::world.add(room.0 as usize) }
}

#[inline]
pub fn zone(zone: Zone) -> *mut zone_data {
    // SAFETY: a `Zone` is in range.
    unsafe { sys::zone_table.add(zone.0 as usize) }
}

/// A mob's or object's row in its index.
#[inline]
pub fn prototype(kind: Kind, index: u32) -> *mut index_data {
    assert!(index < count(kind));
    // SAFETY: just checked.
    unsafe { if kind == Kind::Mob { sys::mob_index } else { sys::obj_index }.add(index as usize) }
}

#[inline]
pub fn vnum_of(kind: Kind, index: u32) -> i32 {
    match checked(kind, index as i32) {
        // SAFETY: in range.
        Some(_) if kind == Kind::Room => unsafe { (*room(Room(index))).number },
        // SAFETY: in range.
        Some(_) => unsafe { (*prototype(kind, index)).virtual_number },
        None => -1,
    }
}

pub fn index_of(kind: Kind, vnum: i32) -> Option<u32> {
    // SAFETY: the look-ups take any number.
    let index = unsafe {
        match kind {
            Kind::Mob => sys::sp_real_mobile(vnum),
            Kind::Obj => sys::sp_real_object(vnum),
            Kind::Room => sys::sp_real_room(vnum),
        }
    };
    checked(kind, index).filter(|&index| vnum_of(kind, index) == vnum)
}

#[inline]
pub fn zone_of(at: Room) -> Zone {
    // SAFETY: a `Room` is in range, and so is its zone.
    Zone(unsafe { (*room(at)).zone } as u32)
}

pub fn zone_of_vnum(vnum: i32) -> Option<Zone> {
    // SAFETY: `zone_at` checks the range.
    (0..).map_while(zone_at).find(|&found| unsafe { (*zone(found)).top } >= vnum)
}

#[inline]
pub fn rooms_of(of: Zone) -> impl Iterator<Item = Room> + Clone {
    // SAFETY: a `Zone` is in range.
    let (first, last) = unsafe { ((*zone(of)).real_bottom, (*zone(of)).real_top) };
    let range = room_at(first).zip(room_at(last)).map_or(0..0, |(first, last)| first.0..last.0 + 1);
    range.map(Room)
}

pub fn way(from: Room, dir: Dir) -> *mut sys::room_direction_data {
    // SAFETY: a `Room` is in range, and the index is checked.
    unsafe { (*room(from)).dir_option[dir as usize] }
}

pub fn exit(from: Room, dir: Dir) -> Option<ExitFacts> {
    // SAFETY: an exit is null or lives as long as its room.
    let way = unsafe { way(from, dir).as_ref() }?;
    let has = |flag| way.exit_info as u64 & flag as u64 != 0;
    Some(ExitFacts {
        to: room_at(way.to_room).filter(|&to| to != from || !has(sys::SP_EX_BLOCKED)),
        closed: has(sys::SP_EX_CLOSED),
        locked: has(sys::SP_EX_LOCKED),
        secret: has(sys::SP_EX_SECRET),
    })
}
