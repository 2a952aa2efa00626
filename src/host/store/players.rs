//! A player's values, each as one affect.
//!
//! The value is the affect's `modifier`. The key's two halves of 31 bits go in the upper halves of `bitvector4` and
//! `bitvector5`: both trees save those, and the host's own flags, which some code tests even on a data-only affect,
//! are all in the lower halves.
//!
//! An affect is never removed, because the host may be walking the list. At 0 it stops being saved and is free for the
//! next key.

use crate::host::{Duris, chars, linked};
use crate::lang::limits::{PLAYER_COUNTERS, PLAYER_DEADLINES, PLAYER_MEMORIES};
use crate::lang::{Key, KeyKind};
use crate::sys::{self, affected_type};
use crate::world::{Char, Full, Keep};

/// `TAG_STUDIOPROC_TRIG` in the current tree, and unused in the flat one.
const TAG: i32 = 2198;

const _: () = assert!(size_of::<std::ffi::c_ulong>() == 8, "stored keys need a 64-bit host");

/// One of our affects. It is used only until the next effect.
#[derive(Clone, Copy)]
pub struct Entry {
    affect: *mut affected_type,
    pub key: Key,
    pub value: i32,
    pub keep: Keep,
}

pub fn is_player(ch: Char) -> bool {
    !chars::has_flag(ch, sys::SP_ACT_ISNPC)
}

/// The player themselves, or the one who has taken this mob's shape.
pub fn player_behind(ch: Char) -> Option<Char> {
    if is_player(ch) {
        return Some(ch);
    }
    chars::original(ch).filter(|&player| is_player(player))
}

fn affects(ch: Char) -> impl Iterator<Item = *mut affected_type> {
    // SAFETY: a `Char` is readable, its affects are live, and no effect runs while they are walked.
    unsafe { linked((*chars::pointer(ch)).affected, |affect| (*affect).next) }
}

fn is_saved(affect: &affected_type) -> bool {
    affect.flags as u64 & sys::SP_AFFTYPE_NOSAVE as u64 == 0
}

/// The host's own too.
pub fn saved_affects(ch: Char) -> usize {
    // SAFETY: an affect in a character's list is live.
    affects(ch).filter(|&affect| is_saved(unsafe { &*affect })).count()
}

pub fn saved_values(ch: Char) -> usize {
    entries(ch).filter(|entry| entry.keep == Keep::Saved).count()
}

/// Free ones too.
pub fn entries(player: Char) -> impl Iterator<Item = Entry> {
    affects(player).filter_map(|pointer| {
        // SAFETY: an affect in a character's list is live.
        let affect = unsafe { &*pointer };
        (affect.type_ as i32 == TAG).then(|| Entry {
            affect: pointer,
            key: Key::from_bits(affect.bitvector4 as u64 >> 32 << 31 | affect.bitvector5 as u64 >> 32),
            value: affect.modifier,
            keep: if is_saved(affect) { Keep::Saved } else { Keep::Transient },
        })
    })
}

pub fn find(player: Char, key: Key) -> Option<Entry> {
    entries(player).find(|entry| entry.key == key && entry.value != 0)
}

/// `found` is what [`find`] just gave. A value that is there already stays saved or not, whatever `keep` says.
pub fn set(host: &mut Duris, player: Char, found: Option<Entry>, key: Key, keep: Keep, value: i32) -> Result<(), Full> {
    let Some(pointer) = chars::whole(player) else { return Ok(()) };
    let keep = found.map_or(keep, |entry| entry.keep);
    if found.is_none() && keep == Keep::Saved {
        make_room(player, key.kind())?;
    }
    let unsaved = if keep == Keep::Saved && value != 0 { 0 } else { sys::SP_AFFTYPE_NOSAVE };
    let fill = |affect: &mut affected_type| {
        (affect.type_, affect.duration, affect.modifier) = (TAG as _, -1, value);
        affect.flags = (sys::SP_AFFTYPE_STORE | sys::SP_AFFTYPE_NOMSG | sys::SP_AFFTYPE_PERM | unsaved) as _;
        affect.bitvector4 = (key.bits() >> 31 << 32) as _;
        affect.bitvector5 = ((key.bits() & 0x7fff_ffff) << 32) as _;
    };
    if let Some(entry) = found.or_else(|| entries(player).find(|entry| entry.value == 0)) {
        // SAFETY: no effect has run since the entry was read, and the reference ends with the call.
        fill(unsafe { &mut *entry.affect });
    } else {
        // SAFETY: the host clears this plain struct with memset too.
        let mut affect: affected_type = unsafe { std::mem::zeroed() };
        fill(&mut affect);
        // SAFETY: the character is whole, and the host copies the affect.
        host.effect(|| unsafe { sys::sp_affect_to_char(pointer, &mut affect) });
    }
    if keep == Keep::Saved && chars::living(player).is_some() {
        // SAFETY: a living character. The host only sets a flag.
        unsafe { sys::sp_char_changed(pointer) };
    }
    Ok(())
}

/// Deadlines and memories each have a limit of their own, so that they never crowd out a quest's counters.
fn make_room(player: Char, kind: KeyKind) -> Result<(), Full> {
    let group = |kind| if kind == KeyKind::Mark { KeyKind::Counter } else { kind };
    let limit = match kind {
        KeyKind::Counter | KeyKind::Mark => PLAYER_COUNTERS,
        KeyKind::Timer => PLAYER_DEADLINES,
        KeyKind::Memory => PLAYER_MEMORIES,
    };
    let rivals = entries(player).filter(|entry| entry.keep == Keep::Saved && group(entry.key.kind()) == group(kind));
    if rivals.count() >= limit { Err(Full) } else { Ok(()) }
}
