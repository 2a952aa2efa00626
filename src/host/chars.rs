//! Reading characters.

use std::num::NonZeroUsize;

use super::{linked, rooms};
use crate::hint::{likely, unlikely};
use crate::lang::{Position, Sex};
use crate::sys::{self, P_char};
use crate::world::{Char, CharFacts, Room};

/// The bits of a position that are not its status.
const POSTURE: i32 = 3;

#[inline]
pub fn handle(ch: P_char) -> Option<Char> {
    NonZeroUsize::new(ch.expose_provenance()).map(Char)
}

#[inline]
pub fn pointer(ch: Char) -> P_char {
    std::ptr::with_exposed_provenance_mut(ch.0.get())
}

#[inline]
pub fn pointer_or_null(ch: Option<Char>) -> P_char {
    ch.map_or(std::ptr::null_mut(), pointer)
}

/// The pointer of a character whom the host has not yet freed.
#[inline]
pub fn whole(ch: Char) -> Option<P_char> {
    let ch = pointer(ch);
    // SAFETY: a `Char` is readable; freeing nulls `only`, whichever member it is.
    likely(unsafe { !(*ch).only.npc.is_null() }).then_some(ch)
}

/// The pointer of a character who is whole and in a room.
#[inline]
pub fn present(ch: Char) -> Option<P_char> {
    let ch = whole(ch)?;
    // SAFETY: a `Char` is readable.
    if unlikely(unsafe { (*ch).in_room } < 0) {
        return None;
    }
    Some(ch)
}

/// The pointer of a character who is present and not dying.
#[inline]
pub fn living(ch: Char) -> Option<P_char> {
    present(ch).filter(|&ch| likely(is_above(ch, sys::SP_STAT_DEAD)))
}

#[inline]
fn status(ch: P_char) -> i32 {
    // SAFETY: callers pass the pointer of a `Char`.
    unsafe { (*ch).specials.position as i32 & sys::SP_STAT_MASK }
}

/// The posture's bits lie below the status's, so they need not be masked off.
#[inline]
fn is_above(ch: P_char, status: i32) -> bool {
    const _: () = assert!(sys::SP_STAT_MASK & POSTURE == 0);
    // SAFETY: callers pass the pointer of a `Char`.
    unsafe { (*ch).specials.position as i32 & (sys::SP_STAT_MASK | POSTURE) > status | POSTURE }
}

#[inline]
pub fn has_flag(ch: Char, flag: std::ffi::c_ulong) -> bool {
    // SAFETY: a `Char` is readable.
    unsafe { (*pointer(ch)).specials.act as u64 & flag as u64 != 0 }
}

pub fn set_flag(mob: Char, flag: std::ffi::c_ulong, on: bool) {
    if proto(mob).is_some() {
        // SAFETY: a whole mob.
        let act = unsafe { &mut (*pointer(mob)).specials.act };
        *act = (if on { *act as u64 | flag as u64 } else { *act as u64 & !flag as u64 }) as _;
    }
}

/// A whole mob's prototype.
#[inline(always)]
pub fn proto(ch: Char) -> Option<u32> {
    if !has_flag(ch, sys::SP_ACT_ISNPC) {
        return None;
    }
    // SAFETY: a mob's `only.npc` is live, or null once it is freed.
    Some(unsafe { (*pointer(ch)).only.npc.as_ref() }?.R_num as u32)
}

#[inline(always)]
pub fn facts(ch: Char) -> Option<CharFacts> {
    // SAFETY: a `Char` is readable, and the reference ends with this function.
    let data = unsafe { &*present(ch)? };
    let (proto, level) = (proto(ch), data.player.level as i32);
    Some(CharFacts {
        room: Room(data.in_room as u32),
        alive: is_above(pointer(ch), sys::SP_STAT_DEAD),
        proto,
        staff: proto.is_none() && level > sys::SP_MAXLVLMORTAL && !has_flag(ch, sys::SP_PLR_MORTAL),
        level,
        align: data.specials.alignment as i32,
        hp: data.points.hit as i32,
        max_hp: data.points.max_hit as i32,
        race: data.player.race as i32,
        sex: match data.player.sex as i32 {
            sys::SP_SEX_MALE => Sex::Male,
            sys::SP_SEX_FEMALE => Sex::Female,
            _ => Sex::Neutral,
        },
        awake: is_above(pointer(ch), sys::SP_STAT_SLEEPING),
        coins: data.points.cash.iter().rev().fold(0, |copper, &coins| copper * 10 + coins as i64),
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

#[inline]
pub fn people(room: Room) -> impl Iterator<Item = Char> {
    // SAFETY: a room's list holds readable characters, and no effect runs while it is walked.
    unsafe { linked((*rooms::room(room)).people, |ch| (*ch).next_in_room) }.filter_map(handle)
}

pub fn all() -> impl Iterator<Item = Char> {
    // SAFETY: as for `people`.
    unsafe { linked(sys::character_list, |ch| (*ch).next) }.filter_map(handle)
}
