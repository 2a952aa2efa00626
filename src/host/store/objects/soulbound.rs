//! A soulbound object's values, copied onto its owner.
//!
//! The host never saves such an object, and its owner can call up a new copy at will. Without this, each copy would
//! have fresh charges, cooldowns and `once` marks.
//!
//! Every function here takes a live object.

use crate::host::store::record::Values;
use crate::host::store::{players, space};
use crate::host::{Duris, census, chars};
use crate::lang::{Key, KeyKind};
use crate::sys::{self, P_obj};
use crate::world::{Char, Keep};

/// The short key of the entry which says that there has been a copy, even if all its values are 0.
const EXISTED: Key = Key::from_bits(0);

/// Of the key on the player, the bits above the object's own short key.
unsafe fn prefix(obj: P_obj) -> u64 {
    // SAFETY: the caller passes a live object, and the shim only reads it.
    let vnum = unsafe { sys::sp_soulbound_vnum(obj) };
    Key::new(KeyKind::Mark, b"soulbound").child(KeyKind::Mark, vnum as u64).bits() >> Key::SHORT_BITS
}

unsafe fn owner(obj: P_obj) -> Option<Char> {
    // SAFETY: the caller passes a live object, and the shims only read.
    unsafe {
        if !sys::sp_is_soulbound(obj) {
            return None;
        }
        let holder = space::outermost(obj).holder().and_then(players::player_behind);
        holder.or_else(|| census::players().find(|&ch| sys::sp_is_soulbound_to(obj, chars::pointer(ch))))
    }
}

fn copied(owner: Char, prefix: u64) -> impl Iterator<Item = (Key, i32)> {
    let ours = move |entry: &players::Entry| entry.value != 0 && entry.key.bits() >> Key::SHORT_BITS == prefix;
    players::entries(owner).filter(ours).map(|entry| (Key::from_short_bits(entry.key.bits()), entry.value))
}

/// It may run the host's code, so the object is not to be used afterwards.
pub unsafe fn copy_to_owner(host: &mut Duris, obj: P_obj, values: &[(Key, i32)]) {
    // SAFETY: the caller passes a live object.
    let Some((owner, prefix)) = (unsafe { owner(obj).map(|owner| (owner, prefix(obj))) }) else { return };
    let is_gone = |&(key, _): &(Key, i32)| key != EXISTED && values.iter().all(|&(kept, _)| kept != key);
    let gone: Values = copied(owner, prefix).filter(is_gone).map(|(key, _)| (key, 0)).collect();
    for &(short, value) in gone.iter().chain(&[(EXISTED, 1)]).chain(values) {
        let key = Key::from_bits(prefix << Key::SHORT_BITS | short.short_bits());
        // Only an owner who has all the counters that they may is refused.
        let _ = players::set(host, owner, players::find(owner, key), key, Keep::Saved, value);
    }
}

/// The values of the last copy, if there was one.
pub unsafe fn recall(obj: P_obj) -> Option<Values> {
    // SAFETY: the caller passes a live object.
    let mut values: Values = unsafe { copied(owner(obj)?, prefix(obj)) }.collect();
    values.remove(values.iter().position(|&(key, _)| key == EXISTED)?);
    Some(values)
}
