//! Writing what is saved with an object: one record, kept where that tree saves it most cheaply.
//!
//! The current tree saves every extra description and loses most affects, so there the record is a description. The
//! flat tree saves descriptions only all together, the prototype's included, so there it is in affects. An object from
//! an older version that has too many values for those keeps a description in the flat tree too.
//!
//! Every function here takes a live object.

pub mod soulbound;

use super::descriptions::{self, Form, Stock};
use super::record;
use super::saved::{Carrier, Saved, has_state, merge, read};
use super::{is_current_tree, obj_affects, space};
use crate::host::{Duris, bytes};
use crate::lang::limits::OBJECT_VALUES;
use crate::lang::{Key, KeyKind};
use crate::sys::{self, P_obj};
use crate::world::Full;

/// The current tree refuses to load a player who has an item with more than 64, and may add one of its own.
const MOST_DESCRIPTIONS: usize = 63;

/// `saved` is what was just read from it. Only a new value can be refused.
pub unsafe fn set(host: &mut Duris, obj: P_obj, mut saved: Saved, key: Key, value: i32) -> Result<(), Full> {
    match saved.values.iter().position(|&(known, _)| known == key.short()) {
        Some(at) if value == 0 => _ = saved.values.remove(at),
        Some(at) => saved.values[at].1 = value,
        None if saved.is_full(key) => return Err(Full),
        None => {
            // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
            unsafe { make_room(obj, &saved, saved.values.len() + 1, key.kind()) }?;
            saved.values.push((key.short(), value));
        }
    }
    // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
    unsafe { write(host, obj, &saved, saved.carrier_to_write()) };
    // SAFETY: writing its record did not free it.
    unsafe { soulbound::copy_to_owner(host, obj, &saved.values) };
    Ok(())
}

/// Gives it a record, if only an empty one.
pub unsafe fn start_record(host: &mut Duris, obj: P_obj) -> Result<(), Full> {
    // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
    unsafe {
        let saved = read(obj);
        if saved.carrier.is_none() {
            make_room(obj, &saved, 0, KeyKind::Mark)?;
            write(host, obj, &saved, saved.carrier_to_write());
            soulbound::copy_to_owner(host, obj, &saved.values);
        }
    }
    Ok(())
}

/// Gives a new soulbound object what its owner's last copy held. False if there was none.
pub unsafe fn recall_soulbound(host: &mut Duris, obj: P_obj) -> bool {
    // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
    unsafe {
        let Some(values) = soulbound::recall(obj).filter(|_| !has_state(obj)) else { return false };
        let saved = Saved { values, carrier: None };
        write(host, obj, &saved, saved.carrier_to_write());
    }
    true
}

/// For a record that is about to hold `count` values, the last of that kind.
unsafe fn make_room(obj: P_obj, saved: &Saved, count: usize, kind: KeyKind) -> Result<(), Full> {
    // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
    unsafe {
        if saved.carrier.is_none() && is_current_tree() && descriptions::all(obj).count() >= MOST_DESCRIPTIONS {
            return Err(Full);
        }
        let before = saved.carrier.map_or(0, |carrier| space::of_record(carrier, saved.values.len()));
        let more = space::of_record(saved.carrier_to_write(), count).saturating_sub(before);
        space::or_overdraw(space::claim_on_obj(obj, more), kind)
    }
}

unsafe fn write(host: &mut Duris, obj: P_obj, saved: &Saved, carrier: Carrier) {
    // SAFETY: the object is live, and none of these calls frees it. The last only sets a flag on its owner.
    unsafe {
        if carrier == Carrier::Affects {
            obj_affects::write(host, obj, &record::encode(&saved.values));
        } else {
            descriptions::write(host, obj, &saved.values);
            obj_affects::write(host, obj, &[]);
            descriptions::set_strung(obj, !is_current_tree() || !has_secret_name(obj));
        }
        sys::sp_obj_changed(obj);
    }
}

/// `reveal true name` passes over an object with any `STRUNG_` flag. The current tree needs ours only for an auction.
unsafe fn has_secret_name(obj: P_obj) -> bool {
    // SAFETY: a live object's keywords are null or a C string.
    unsafe { bytes((*obj).name) }.unwrap_or_default().split(|&byte| byte == b' ').any(|word| word == b"_id_")
}

/// Whether the flat tree may be saving its prototype's descriptions only because an older version asked it to.
pub unsafe fn may_be_bloated(obj: P_obj) -> bool {
    // SAFETY: the caller passes a live object, and these calls free at most its affects and descriptions.
    unsafe {
        !is_current_tree()
            && descriptions::is_strung(obj)
            && obj_affects::ours(obj).next().is_none()
            && read(obj).values.len() <= OBJECT_VALUES
    }
}

/// Brings all its state into one record in the cheapest place, with the `inherited` values. Nothing is refused.
/// `stock` is its prototype's, if it [`may_be_bloated`].
pub unsafe fn upgrade(host: &mut Duris, obj: P_obj, inherited: &[(Key, i32)], stock: Option<Stock>) {
    // SAFETY: the object is live, and these calls only allocate and free its affects and descriptions.
    unsafe {
        // The current tree would not restore the affects of an object that came from a flat one.
        let is_old = descriptions::ours(obj).any(|(_, form)| form != Form::Record)
            || is_current_tree() && obj_affects::ours(obj).next().is_some();
        let is_described = descriptions::ours(obj).next().is_some();
        let is_stock = stock.is_some_and(|stock| stock.covers(obj));
        if !is_described && !is_old && inherited.is_empty() {
            // Version 1 left the flag on an object whose last value had gone.
            return descriptions::set_strung(obj, descriptions::is_strung(obj) && !is_stock);
        }
        let mut saved = read(obj);
        merge(&mut saved.values, inherited.iter().copied());
        // Affects can be larger than the descriptions that they replace.
        let freed = if is_stock { space::of_descriptions(obj) } else { 0 };
        let growth = space::of_record(Carrier::Affects, saved.values.len()).saturating_sub(freed);
        if !is_current_tree()
            && saved.values.len() <= OBJECT_VALUES
            && (!is_described || space::claim_on_obj(obj, growth).is_ok())
        {
            write(host, obj, &saved, Carrier::Affects);
            descriptions::remove(obj, |one| descriptions::form(descriptions::keyword(one)).is_some());
            descriptions::set_strung(obj, descriptions::is_strung(obj) && !is_stock);
        } else if is_old || !inherited.is_empty() {
            write(host, obj, &saved, Carrier::Description);
            let is_old = |form| form != Form::Record;
            descriptions::remove(obj, |one| descriptions::form(descriptions::keyword(one)).is_some_and(is_old));
        } else if is_current_tree() && has_secret_name(obj) {
            // The current tree sets the flag when it restores our description.
            descriptions::set_strung(obj, false);
        }
    }
}
