//! The host's tables of rooms, zones and prototypes.

use std::cell::Cell;

use super::{Duris, GameThread};
use crate::lang::*;
use crate::sys::{self, index_data, room_data, zone_data};
use crate::world::*;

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

pub fn checked(kind: Kind, index: i32) -> Option<u32> {
    ((index as u32) < count(kind)).then_some(index as u32)
}

pub fn room_at(index: i32) -> Option<Room> {
    // SAFETY: `checked` gives only indices in range.
    checked(Kind::Room, index).map(|index| unsafe { Room::at(index) })
}

pub fn zone_at(index: i32) -> Option<Zone> {
    // SAFETY: only the game thread writes the count, and the index is within it.
    unsafe { (0..=sys::top_of_zone_table).contains(&index).then(|| Zone::at(index as u32)) }
}

pub fn room(room: Room) -> *mut room_data {
    // SAFETY: a `Room` is in range.
    unsafe { sys::world.add(room.index() as usize) }
}

pub fn zone(zone: Zone) -> *mut zone_data {
    // SAFETY: a `Zone` is in range.
    unsafe { sys::zone_table.add(zone.index() as usize) }
}

/// A mob's or object's row in its index.
pub fn prototype(kind: Kind, index: u32) -> *mut index_data {
    assert!(index < count(kind));
    // SAFETY: the index is below the length of the host's table.
    unsafe { if kind == Kind::Mob { sys::mob_index } else { sys::obj_index }.add(index as usize) }
}

pub fn population(kind: Kind, index: u32) -> i32 {
    // SAFETY: `prototype` checks the range.
    if kind == Kind::Room { 1 } else { unsafe { (*prototype(kind, index)).number } }
}

pub fn vnum_of(kind: Kind, index: u32) -> i32 {
    match checked(kind, index as i32) {
        // SAFETY: `checked` has found the index in the host's table.
        Some(_) if kind == Kind::Room => unsafe { (*room(Room::at(index))).number },
        // SAFETY: `checked` has found the index in the host's table.
        Some(_) => unsafe { (*prototype(kind, index)).virtual_number },
        None => -1,
    }
}

/// The host's own search takes some twenty steps, and a trigger asks for the same few vnums at every firing. So the last
/// answers are kept, and each is checked against the host's table before it is used again.
pub fn index_of(kind: Kind, vnum: i32) -> Option<u32> {
    const KEPT: usize = 1024;
    static ANSWERS: GameThread<[[Cell<u32>; KEPT]; 3]> = GameThread([const { [const { Cell::new(0) }; KEPT] }; 3]);
    let last = &ANSWERS[kind as usize][vnum as usize % KEPT];
    if vnum < 0 || vnum_of(kind, last.get()) != vnum {
        last.set(search(kind, vnum)?);
    }
    Some(last.get())
}

fn search(kind: Kind, vnum: i32) -> Option<u32> {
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

pub fn zone_of(at: Room) -> Zone {
    // SAFETY: a `Room` is in range, and so is its zone.
    unsafe { Zone::at((*room(at)).zone as u32) }
}

pub fn zone_of_vnum(vnum: i32) -> Option<Zone> {
    // SAFETY: `zone_at` checks the range.
    (0..).map_while(zone_at).find(|&found| unsafe { (*zone(found)).top } >= vnum)
}

/// From just past the top of the zone before, to this zone's top. A vnum beyond every zone is alone.
pub fn zone_vnums(vnum: i32) -> std::ops::RangeInclusive<i32> {
    let Some(own) = zone_of_vnum(vnum) else { return vnum..=vnum };
    // SAFETY: a `Zone` is in range.
    let top = |of: Zone| unsafe { (*zone(of)).top };
    zone_at(own.index() as i32 - 1).map_or(0, |before| top(before) + 1)..=top(own)
}

pub fn rooms_of(of: Zone) -> impl Iterator<Item = Room> + Clone {
    // SAFETY: a `Zone` is in range.
    let (first, last) = unsafe { ((*zone(of)).real_bottom, (*zone(of)).real_top) };
    let range = room_at(first).zip(room_at(last)).map_or(0..0, |(first, last)| first.index()..last.index() + 1);
    // SAFETY: both ends are in range, so all between them are.
    range.map(|index| unsafe { Room::at(index) })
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
        blocked: has(sys::SP_EX_BLOCKED),
    })
}

impl Tables for Duris {
    fn is_mini(&self) -> bool {
        // SAFETY: only the game thread, which this is, writes that integer.
        unsafe { sys::mini_mode == 1 }
    }

    fn hour(&self) -> i32 {
        super::reading();
        // SAFETY: only the game thread, which this is, writes that integer.
        unsafe { sys::time_info.hour as i32 }
    }

    fn unix_time(&self) -> i64 {
        // SAFETY: the shim takes no pointer and only reads the clock.
        unsafe { sys::sp_time() as i64 }
    }

    fn roll(&self, low: i32, high: i32) -> i32 {
        super::reading();
        // SAFETY: the host's dice take any two numbers, and the shim catches what it throws.
        unsafe { sys::sp_number(low, high) }
    }

    fn dice(&self, count: i32, sides: i32) -> i32 {
        // SAFETY: the host's dice take any two numbers, and the parser bounds how long they take.
        unsafe { sys::sp_dice(count, sides) }
    }

    fn index_of(&self, kind: Kind, vnum: i32) -> Option<u32> {
        index_of(kind, vnum)
    }

    fn vnum_of(&self, kind: Kind, index: u32) -> i32 {
        vnum_of(kind, index)
    }

    fn population(&self, kind: Kind, index: u32) -> i32 {
        population(kind, index)
    }

    fn room_at(&self, index: u32) -> Option<Room> {
        room_at(index as i32)
    }

    fn zone_of(&self, room: Room) -> Zone {
        zone_of(room)
    }

    fn zone_number(&self, zone: Zone) -> i32 {
        // SAFETY: a `Zone` is in range.
        unsafe { (*self::zone(zone)).number }
    }

    fn zone_of_vnum(&self, vnum: i32) -> Option<Zone> {
        zone_of_vnum(vnum)
    }

    fn rooms_of(&self, zone: Zone) -> impl Iterator<Item = Room> + Clone {
        rooms_of(zone)
    }

    fn is_light(&self, room: Room) -> bool {
        // SAFETY: a `Room` is in range.
        unsafe { sys::sp_is_light(room.index() as i32) }
    }

    fn exit(&self, room: Room, dir: Dir) -> Option<ExitFacts> {
        exit(room, dir)
    }
}
