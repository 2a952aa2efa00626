//! Stored values on characters, as affects; objects' are in [`extras`].
//!
//! The value is the affect's `modifier`. The key's two halves of 31 bits go in
//! the upper halves of `bitvector4` and `bitvector5`: both trees save those,
//! and the host's own flags, which some code tests even on a data-only affect,
//! are all in the lower halves.
//!
//! An affect is never removed, because the host may be walking the list. At 0
//! it stops being saved and is free for the next key.

use super::chars::present;
use super::{Duris, chars, extras, identity, linked, objects};
use crate::lang::limits::{MOB_ENTRIES, PLAYER_COUNTERS};
use crate::lang::*;
use crate::sys::{self, P_char, affected_type};
use crate::world::*;

/// `TAG_STUDIOPROC_TRIG` in the current tree, and unused in the flat one.
const TAG: i32 = 2198;

const _: () = assert!(size_of::<std::ffi::c_ulong>() == 8, "stored keys need a 64-bit host");

fn halves(key: Key) -> (u32, u32) {
    ((key.bits() >> 31) as u32, key.bits() as u32 & 0x7fff_ffff)
}

fn upper(bits: std::ffi::c_ulong) -> u32 {
    (bits >> 32) as u32
}

fn affects(ch: P_char) -> impl Iterator<Item = *mut affected_type> {
    // SAFETY: a readable character's affects are live, and no effect runs while they are walked.
    unsafe { linked((*ch).affected, |affect| (*affect).next) }
}

fn ours(ch: P_char) -> impl Iterator<Item = *mut affected_type> {
    // SAFETY: from `affects`.
    affects(ch).filter(|&affect| unsafe { (*affect).type_ } as i32 == TAG)
}

fn find(ch: P_char, key: Key) -> Option<*mut affected_type> {
    let (high, low) = halves(key);
    // SAFETY: as for `affects`.
    unsafe {
        let mut at = (*ch).affected;
        while let Some(affect) = at.as_ref() {
            if upper(affect.bitvector5) == low && upper(affect.bitvector4) == high && affect.type_ as i32 == TAG {
                return Some(at);
            }
            at = affect.next;
        }
    }
    None
}

/// A mob is never saved, and neither is a 0.
fn flags(ch: Char, keep: Keep, value: i32) -> u64 {
    let saved = keep == Keep::Saved && value != 0 && !chars::has_flag(ch, sys::SP_ACT_ISNPC);
    (sys::SP_AFFTYPE_STORE
        | sys::SP_AFFTYPE_NOMSG
        | sys::SP_AFFTYPE_PERM
        | if saved { 0 } else { sys::SP_AFFTYPE_NOSAVE }) as u64
}

fn is_saved(affect: *mut affected_type) -> bool {
    // SAFETY: from `affects`.
    unsafe { (*affect).flags as u64 & sys::SP_AFFTYPE_NOSAVE as u64 == 0 }
}

pub fn get(owner: Thing, key: Key) -> i32 {
    match owner {
        // SAFETY: from `affects`.
        Thing::Char(ch) => find(chars::pointer(ch), key).map_or(0, |affect| unsafe { (*affect).modifier }),
        // SAFETY: just located.
        Thing::Obj(obj) => objects::locate(obj).map_or(0, |obj| unsafe { extras::get(obj, key) }),
        Thing::Room(_) | Thing::Zone(_) => 0,
    }
}

pub fn all(owner: Thing) -> Vec<(Key, i32, Keep)> {
    let mut entries: Vec<_> = match owner {
        Thing::Char(ch) => ours(chars::pointer(ch))
            .map(|affect| {
                // SAFETY: from `affects`.
                let (high, low, value) =
                    unsafe { ((*affect).bitvector4 as u64, (*affect).bitvector5 as u64, (*affect).modifier) };
                (
                    Key::from_bits(high >> 32 << 31 | low >> 32),
                    value,
                    if is_saved(affect) { Keep::Saved } else { Keep::Transient },
                )
            })
            .collect(),
        // SAFETY: just located.
        Thing::Obj(obj) => objects::locate(obj).map_or_else(Vec::new, |obj| unsafe { extras::all(obj) }),
        Thing::Room(_) | Thing::Zone(_) => Vec::new(),
    };
    entries.retain(|&(key, value, _)| value != 0 && key != super::identity::SERIAL);
    entries
}

pub fn update(
    host: &mut Duris,
    owner: Thing,
    key: Key,
    keep: Keep,
    change: impl FnOnce(i32) -> i32,
) -> Result<i32, Full> {
    match owner {
        Thing::Char(ch) => {
            // SAFETY: from `affects`.
            let (old, new) = unsafe {
                match find(chars::pointer(ch), key) {
                    Some(affect) if (*affect).modifier != 0 => {
                        let (old, new) = ((*affect).modifier, change((*affect).modifier));
                        if new != 0 {
                            (*affect).modifier = new;
                        } else {
                            place(host, ch, Some(affect), key, keep, 0)?;
                        }
                        (old, new)
                    }
                    found => {
                        let new = change(0);
                        if new != 0 {
                            place(host, ch, found, key, keep, new)?;
                        }
                        (0, new)
                    }
                }
            };
            if must_report(keep) && old != new && chars::living(ch).is_some() {
                // SAFETY: a living character. The host only sets a flag.
                unsafe { sys::sp_char_changed(chars::pointer(ch)) };
            }
            Ok(old)
        }
        Thing::Obj(obj) => {
            let Some(obj) = objects::locate(obj) else { return Ok(0) };
            if must_report(keep) {
                // SAFETY: just located. The host only sets a flag.
                unsafe { sys::sp_obj_changed(obj) };
            }
            // SAFETY: just located.
            unsafe { extras::update(host, obj, key, keep, change) }
        }
        Thing::Room(_) | Thing::Zone(_) => Ok(0),
    }
}

/// Whether the host would miss a change that it is not told of.
fn must_report(keep: Keep) -> bool {
    // SAFETY: a constant.
    keep == Keep::Saved && unsafe { sys::sp_tracks_changes }
}

/// Makes a value start or stop being 0.
fn place(
    host: &mut Duris,
    ch: Char,
    found: Option<*mut affected_type>,
    key: Key,
    keep: Keep,
    value: i32,
) -> Result<(), Full> {
    let Some(pointer) = chars::whole(ch) else { return Ok(()) };
    let flags = flags(ch, keep, value);
    if flags & sys::SP_AFFTYPE_NOSAVE as u64 == 0
        && ours(pointer).filter(|&affect| is_saved(affect)).count() >= PLAYER_COUNTERS
    {
        return Err(Full);
    }
    let fill = |affect: &mut affected_type| {
        let (high, low) = halves(key);
        (affect.type_, affect.duration, affect.flags) = (TAG as _, -1, flags as _);
        (affect.modifier, affect.bitvector4, affect.bitvector5) =
            (value, (u64::from(high) << 32) as _, (u64::from(low) << 32) as _);
    };
    // SAFETY: from `affects`.
    if let Some(affect) = found.or_else(|| ours(pointer).find(|&affect| unsafe { (*affect).modifier } == 0)) {
        // SAFETY: from `affects`, and the reference ends with the call.
        fill(unsafe { &mut *affect });
    } else if ours(pointer).count() < MOB_ENTRIES {
        // SAFETY: the host clears this plain struct with memset too.
        let mut affect: affected_type = unsafe { std::mem::zeroed() };
        fill(&mut affect);
        // SAFETY: the character is whole, and the host copies the affect.
        host.effect(|| unsafe { sys::sp_affect_to_char(pointer, &mut affect) });
    } else {
        return Err(Full);
    }
    Ok(())
}

impl Store for Duris {
    fn stored(&self, owner: Thing, key: Key) -> i32 {
        get(owner, key)
    }

    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)> {
        all(owner)
    }

    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
        update(self, owner, key, keep, change)
    }

    fn take_legacy_counters(&mut self, obj: Obj) -> Vec<(usize, i32)> {
        // SAFETY: just located.
        objects::locate(obj).map_or_else(Vec::new, |obj| unsafe { extras::take_legacy(obj) })
    }

    fn player_id(&self, ch: Char) -> Option<i32> {
        if chars::proto(ch).is_some() { None } else { with!(present(ch), sp_player_id()) }
    }

    fn pin(&mut self, thing: Thing) -> Option<Pin> {
        identity::pin(self, thing)
    }

    fn identity(&self, thing: Thing) -> Option<Identity> {
        let serial = get(thing, identity::SERIAL);
        (serial != 0 || matches!(thing, Thing::Room(_) | Thing::Zone(_))).then_some((thing.address(), serial))
    }

    fn unpin(&mut self, obj: Obj) {
        let _ = update(self, Thing::Obj(obj), identity::SERIAL, Keep::Transient, |_| 0);
    }

    fn find(&self, pin: &mut Pin) -> Option<Thing> {
        identity::find(pin)
    }
}
