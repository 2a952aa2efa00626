//! Effects that take the host several calls, with a check between each two.

use super::{Duris, chars, names, objects, rethrow, rooms};
use crate::lang::{Affect, Dir, DoorState, Duration, Kind, Named};
use crate::sys;
use crate::world::{Char, Obj, Place, Room};

/// `char_to_room`'s directions for no arrival: with a look, and without.
const LOOK: i32 = -1;
const NO_LOOK: i32 = -2;

/// Whole, alive and in no room.
fn adrift(ch: Char) -> bool {
    // SAFETY: a whole character.
    chars::whole(ch).is_some_and(|ch| unsafe {
        (*ch).in_room < 0 && (*ch).specials.position as i32 & sys::SP_STAT_MASK > sys::SP_STAT_DEAD
    })
}

fn is_in(ch: Char, room: Room) -> bool {
    chars::facts(ch).is_some_and(|facts| facts.alive && facts.room == room)
}

/// Leaves nobody in no room, even if the host throws.
fn land(host: &mut Duris, ch: Char, room: Room, dir: i32) -> bool {
    let mut returned = true;
    for _ in 0..4 {
        if adrift(ch) {
            // SAFETY: a character in no room, and a room in range.
            returned &= host.attempt(|| unsafe { sys::sp_char_to_room(chars::pointer(ch), room.0 as i32, dir) }).1;
        }
    }
    if !returned {
        rethrow();
    }
    is_in(ch, room)
}

/// The host walks a mob out of a safe room by recursion, which among safe rooms may never end.
fn traps_mobs(room: Room) -> bool {
    // SAFETY: a room in range.
    let is_safe = |room: Room| unsafe { sys::sp_is_safe(room.0 as i32) };
    is_safe(room) && Dir::ALL.iter().filter_map(|&dir| rooms::exit(room, dir)?.to).any(is_safe)
}

pub fn load_mob(host: &mut Duris, proto: u32, room: Room) -> Option<Char> {
    let proto = rooms::checked(Kind::Mob, proto as i32).filter(|_| !traps_mobs(room))?;
    // SAFETY: a prototype in range.
    let mob = chars::handle(host.effect(|| unsafe { sys::sp_read_mobile(proto as i32) }))?;
    // SAFETY: a `Char` is readable. The host sends strays back to their birthplace.
    unsafe { (*chars::pointer(mob)).player.birthplace = rooms::vnum_of(Kind::Room, room.0) };
    land(host, mob, room, NO_LOOK).then_some(mob)
}

pub fn move_char(host: &mut Duris, ch: Char, room: Room, quiet: bool) -> bool {
    let Some(pointer) = chars::living(ch) else { return false };
    // SAFETY: a living character.
    if traps_mobs(room) && chars::proto(ch).is_some() && unsafe { sys::sp_master(pointer) }.is_null() {
        return false;
    }
    // SAFETY: a living character.
    let ((), returned) = host.attempt(|| unsafe { sys::sp_char_from_room(pointer) });
    let arrived = land(host, ch, room, if quiet { NO_LOOK } else { LOOK });
    if !returned {
        rethrow();
    }
    arrived
}

/// Puts an object that is nowhere into a place, or discards it.
fn put(host: &mut Duris, obj: Obj, place: Place) -> Option<Obj> {
    let pointer = objects::locate(obj)?;
    // SAFETY: the object was just located, and each destination is checked right before its use.
    let ((), returned) = host.attempt(|| unsafe {
        match place {
            _ if objects::place(pointer) != Place::Nowhere => {}
            Place::Floor(room) => sys::sp_obj_to_room(pointer, room.0 as i32),
            // The dying can still be given something, for their corpse.
            Place::Carried(ch) | Place::Worn(ch) => match chars::present(ch) {
                Some(ch) if matches!(place, Place::Worn(_)) && sys::sp_free_slot(pointer, ch) >= 0 => {
                    sys::sp_equip(pointer, ch, sys::sp_free_slot(pointer, ch))
                }
                Some(ch) => sys::sp_obj_to_char(pointer, ch),
                None => {}
            },
            Place::Inside(outer) => {
                if let Some(outer) =
                    objects::facts(outer).filter(|outer| outer.container).and_then(|outer| objects::locate(outer.obj))
                {
                    sys::sp_obj_to_obj(pointer, outer);
                }
            }
            Place::Nowhere => {}
        }
    });
    let placed = objects::facts(objects::expected_in(obj, place));
    if let Some(stray) = placed.filter(|facts| facts.place == Place::Nowhere) {
        discard(host, stray.obj, false);
    }
    if !returned {
        rethrow();
    }
    placed.filter(|facts| facts.place != Place::Nowhere).map(|facts| facts.obj)
}

pub fn load_obj(host: &mut Duris, proto: u32, place: Place) -> Option<Obj> {
    let proto = rooms::checked(Kind::Obj, proto as i32)?;
    // SAFETY: a prototype in range; the host gives null or a live object.
    let obj = unsafe { objects::handle(host.effect(|| sys::sp_read_object(proto as i32))) }?;
    put(host, obj, place)
}

pub fn move_obj(host: &mut Duris, obj: Obj, place: Place) {
    let Some(pointer) = objects::locate(obj) else { return };
    // SAFETY: just located.
    let ((), returned) = host.attempt(|| unsafe { sys::sp_detach_obj(pointer) });
    put(host, obj, place);
    if !returned {
        rethrow();
    }
}

pub fn discard(host: &mut Duris, obj: Obj, for_good: bool) {
    let Some(pointer) = objects::locate(obj) else { return };
    // SAFETY: just located. The event belongs to the object, so freeing it sooner cancels that.
    if !host.attempt(|| unsafe { sys::sp_extract_soon(pointer, for_good) }).1 {
        rethrow();
    }
    if let Some(pointer) = objects::locate(obj) {
        objects::end(obj.address.get());
        // SAFETY: just located.
        host.effect(|| unsafe { sys::sp_detach_obj(pointer) });
    }
}

pub fn set_exit(host: &mut Duris, room: Room, dir: Dir, to: Option<Option<Room>>, state: Option<DoorState>) {
    if rooms::way(room, dir).is_null() && to.flatten().is_some() {
        // SAFETY: a room and a direction in range.
        host.effect(|| unsafe { sys::sp_make_exit(room.0 as i32, dir as i32) });
    }
    // SAFETY: an exit is null or live, and the reference ends before the next effect.
    let Some(way) = (unsafe { rooms::way(room, dir).as_mut() }) else { return };
    if let Some(to) = to {
        // The host indexes its rooms with `to_room` unchecked, so an exit to nowhere is a blocked loop.
        let blocked = sys::SP_EX_BLOCKED as u64;
        let (was_blocked, info) = (way.exit_info as u64 & blocked, way.exit_info as u64 & !blocked);
        way.exit_info = match to {
            None => info | blocked,
            Some(_) if way.to_room == room.0 as i32 => info,
            Some(_) => info | was_blocked,
        } as _;
        way.to_room = to.unwrap_or(room).0 as i32;
    }
    if let Some(state) = state {
        // An exit without a door stays without one, so that players cannot open what a trigger shut.
        let shut = sys::SP_EX_CLOSED;
        let bits = match state {
            DoorState::Open => 0,
            DoorState::Closed => shut,
            DoorState::Locked => shut | sys::SP_EX_LOCKED,
            DoorState::Secret => shut | sys::SP_EX_SECRET,
        };
        way.exit_info = (way.exit_info as u64 & !(sys::SP_EX_CLOSED | sys::SP_EX_LOCKED | sys::SP_EX_SECRET) as u64
            | bits as u64) as _;
    }
    // SAFETY: a room in range.
    host.effect(|| unsafe { sys::sp_exits_changed(room.0 as i32) });
}

pub fn cast(host: &mut Duris, caster: Char, target: Char, spell: i32, level: Option<i32>) {
    let (Some(from), Some(at)) = (chars::living(caster), chars::living(target)) else { return };
    let traits = names::spell(spell);
    if traits.castable && !traits.needs_object {
        // SAFETY: two living characters, and a spell that takes one.
        host.effect(|| unsafe {
            match level {
                None => sys::sp_mob_cast(from, at, spell),
                Some(level) => sys::sp_cast(from, at, spell, level),
            }
        });
    }
}

/// The host wants an affect for each apply. The first also carries the flags.
pub fn add_affect(host: &mut Duris, ch: Char, affect: &Affect, level: i32) {
    let applies = if affect.applies.is_empty() { &[(0, 0)][..] } else { &affect.applies };
    for (nth, &(location, modifier)) in applies.iter().enumerate() {
        let Some(pointer) = chars::living(ch) else { return };
        // SAFETY: the host clears this plain struct with memset too.
        let mut data: sys::affected_type = unsafe { std::mem::zeroed() };
        (data.type_, data.level, data.location, data.modifier) =
            (affect.spell as _, level as _, location as _, modifier);
        (data.duration, data.flags) = match affect.duration {
            Duration::Ticks(ticks) => (ticks, 0),
            Duration::Pulses(pulses) => (pulses as i32, sys::SP_AFFTYPE_SHORT as _),
        };
        if nth == 0 {
            [data.bitvector, data.bitvector2, data.bitvector3, data.bitvector4, data.bitvector5] =
                affect.bits.map(|bits| bits as _);
        }
        // SAFETY: a living character; the host copies the affect.
        host.effect(|| unsafe { sys::sp_affect_to_char(pointer, &mut data) });
    }
}
