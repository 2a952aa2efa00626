//! Reading characters.

use std::num::NonZeroUsize;

use super::{Duris, linked, rooms};
use crate::lang::*;
use crate::sys::{self, P_char};
use crate::world::*;

/// The bits of a position that are not its status.
const POSTURE: i32 = 3;

/// For a pointer that the host has just given, from a call or from one of its lists.
pub(super) fn handle(ch: P_char) -> Option<Char> {
    // SAFETY: the host keeps a character readable for forty pulses after it has gone.
    NonZeroUsize::new(ch.expose_provenance()).map(|address| unsafe { Char::at(address) })
}

pub fn pointer(ch: Char) -> P_char {
    std::ptr::with_exposed_provenance_mut(ch.address())
}

pub fn pointer_or_null(ch: Option<Char>) -> P_char {
    ch.map_or(std::ptr::null_mut(), pointer)
}

/// The pointer of a character whom the host has not yet freed. This may be asked however long ago they were seen,
/// because the host takes characters from a pool that never gives memory back. It may be another's by then.
pub fn whole(ch: Char) -> Option<P_char> {
    let ch = pointer(ch);
    // SAFETY: the pool keeps this field readable; freeing nulls `only`, whichever member it is.
    (unsafe { !(*ch).only.npc.is_null() }).then_some(ch)
}

/// The pointer of a character who is whole and in a room.
pub fn present(ch: Char) -> Option<P_char> {
    let ch = whole(ch)?;
    // SAFETY: a `Char` is readable.
    if unsafe { (*ch).in_room } < 0 {
        return None;
    }
    Some(ch)
}

/// The pointer of a character who is present and not dying.
pub fn living(ch: Char) -> Option<P_char> {
    present(ch).filter(|&ch| is_above(ch, sys::SP_STAT_DEAD))
}

fn status(ch: P_char) -> i32 {
    // SAFETY: callers pass the pointer of a `Char`.
    unsafe { (*ch).specials.position as i32 & sys::SP_STAT_MASK }
}

fn is_above(ch: P_char, least: i32) -> bool {
    status(ch) > least
}

pub fn has_flag(ch: Char, flag: std::ffi::c_ulong) -> bool {
    // SAFETY: a `Char` is readable.
    unsafe { (*pointer(ch)).specials.act as u64 & flag as u64 != 0 }
}

pub fn set_flag(mob: Char, flag: std::ffi::c_ulong, on: bool) {
    if proto(mob).is_some() {
        // SAFETY: a mob with a prototype has not been freed, and the reference ends with this function.
        let act = unsafe { &mut (*pointer(mob)).specials.act };
        *act = (if on { *act as u64 | flag as u64 } else { *act as u64 & !flag as u64 }) as _;
    }
}

/// A whole mob's prototype.
pub fn proto(ch: Char) -> Option<u32> {
    if !has_flag(ch, sys::SP_ACT_ISNPC) {
        return None;
    }
    // SAFETY: a mob's `only.npc` is live, or null once it is freed.
    Some(unsafe { (*pointer(ch)).only.npc.as_ref() }?.R_num as u32)
}

/// The character who has taken this mob's shape.
pub fn original(ch: Char) -> Option<Char> {
    proto(ch)?;
    // SAFETY: a mob with a prototype has its `only.npc`. The host keeps the original in the game while the shape lasts.
    handle(unsafe { (*(*pointer(ch)).only.npc).orig_char })
}

/// Most callers want one or two of them, and inlining leaves out the reading of the rest.
#[inline]
pub fn facts(ch: Char) -> Option<CharFacts> {
    super::reading();
    // SAFETY: a `Char` is readable, and the reference ends with this function.
    let data = unsafe { &*present(ch)? };
    let (proto, level) = (proto(ch), data.player.level as i32);
    Some(CharFacts {
        // SAFETY: the host indexes its rooms with a present character's `in_room`.
        room: unsafe { Room::at(data.in_room as u32) },
        alive: is_above(pointer(ch), sys::SP_STAT_DEAD),
        proto,
        staff: proto.is_none() && level > sys::SP_MAXLVLMORTAL && !has_flag(ch, sys::SP_PLR_MORTAL),
        level,
        hp: data.points.hit as i32,
        max_hp: data.points.max_hit as i32,
        race: data.player.race as i32,
        sex: match data.player.sex as i32 {
            sys::SP_SEX_MALE => Sex::Male,
            sys::SP_SEX_FEMALE => Sex::Female,
            _ => Sex::Neutral,
        },
        awake: is_above(pointer(ch), sys::SP_STAT_SLEEPING),
        opponent: handle(data.specials.fighting),
        group: NonZeroUsize::new(data.group.addr()),
    })
}

pub fn in_position(ch: Char, position: Position) -> bool {
    // SAFETY: a `Char` is readable.
    let posture = unsafe { (*pointer(ch)).specials.position } as i32 & POSTURE;
    match position {
        Position::Prone => posture == sys::SP_POS_PRONE,
        Position::Sitting => posture == sys::SP_POS_SITTING,
        Position::Kneeling => posture == sys::SP_POS_KNEELING,
        Position::Standing => posture == sys::SP_POS_STANDING,
        Position::Sleeping => status(pointer(ch)) == sys::SP_STAT_SLEEPING,
        Position::Resting => status(pointer(ch)) == sys::SP_STAT_RESTING,
    }
}

pub fn followers(ch: Char) -> usize {
    // SAFETY: a present character's list of followers is sound.
    present(ch).map_or(0, |ch| unsafe { linked((*ch).followers, |node| (*node).next).count() })
}

pub fn people(room: Room) -> impl Iterator<Item = Char> {
    super::reading();
    // SAFETY: a room's list holds readable characters, and no effect runs while it is walked.
    unsafe { linked((*rooms::room(room)).people, |ch| (*ch).next_in_room) }.filter_map(handle)
}

/// Those who come after them in their room's list.
pub fn after(ch: Char) -> impl Iterator<Item = Char> {
    // SAFETY: a present character is in a room's list, which holds readable characters, and no effect runs meanwhile.
    unsafe { linked(present(ch).map_or(std::ptr::null_mut(), |ch| (*ch).next_in_room), |ch| (*ch).next_in_room) }
        .filter_map(handle)
}

impl Chars for Duris {
    #[inline]
    fn char(&self, ch: Char) -> Option<CharFacts> {
        facts(ch)
    }

    fn mob_proto(&self, ch: Char) -> Option<u32> {
        proto(ch)
    }

    fn people(&self, room: Room) -> impl Iterator<Item = Char> {
        people(room)
    }

    fn next_in_room(&self, ch: Char) -> Option<Char> {
        after(ch).next()
    }

    fn is_player(&self, ch: Char) -> bool {
        !has_flag(ch, sys::SP_ACT_ISNPC)
    }

    fn shape_of(&self, player: Char) -> Option<Char> {
        let player = Some(player).filter(|&ch| self.is_player(ch))?;
        let shape = handle(with!(whole(player), sp_shape())?)?;
        whole(shape).and_then(|_| original(shape)).filter(|&original| original == player).map(|_| shape)
    }

    fn filled_slots(&self, ch: Char) -> u64 {
        // SAFETY: a `Char` is readable.
        let slots = unsafe { &(*pointer(ch)).equipment };
        let on_the_way = super::ledger::promises::count_to_wear(ch) as u64;
        slots.iter().fold(on_the_way, |bits, slot| bits.rotate_left(1) | u64::from(!slot.is_null()))
    }

    fn has_class(&self, ch: Char, bit: i32) -> bool {
        with!(present(ch), sp_has_class(1u32.checked_shl(bit as u32).unwrap_or(0))) == Some(true)
    }

    fn stat(&self, ch: Char, stat: Stat) -> i32 {
        with!(present(ch), sp_stat(stat as i32)).unwrap_or(0)
    }

    fn skill(&self, ch: Char, skill: i32) -> i32 {
        with!(living(ch), sp_skill(skill)).unwrap_or(0)
    }

    fn in_position(&self, ch: Char, position: Position) -> bool {
        in_position(ch, position)
    }

    fn affected(&self, ch: Char, spell: i32) -> bool {
        with!(present(ch), sp_affected(spell)) == Some(true)
    }

    fn can_see(&self, ch: Char, other: Char) -> bool {
        present(other).and_then(|other| with!(present(ch), sp_can_see(other))) == Some(true)
    }

    fn followers(&self, ch: Char) -> usize {
        followers(ch)
    }

    fn is_hidden(&self, ch: Char) -> bool {
        facts(ch).is_some_and(|facts| facts.staff) && with!(present(ch), sp_hidden()) == Some(true)
    }

    fn is_player_pet(&self, ch: Char) -> bool {
        let master = with!(present(ch), sp_master()).and_then(handle);
        master.and_then(facts).is_some_and(|master| master.is_player())
    }

    fn mount(&self, ch: Char) -> Option<Char> {
        handle(with!(present(ch), sp_mount())?)
    }

    fn home(&self, ch: Char) -> Option<Room> {
        self.room(with!(present(ch), sp_home_vnum())?)
    }

    fn came_from(&self, ch: Char) -> Option<Room> {
        // SAFETY: a `Char` is readable.
        self.room(unsafe { (*pointer(ch)).specials.was_in_room })
    }
}
