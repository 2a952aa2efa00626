//! What is saved with an object: one record, kept where that tree saves it most cheaply.
//!
//! The current tree saves every extra description and loses most affects, so there the record is a description. The
//! flat tree saves descriptions only all together, the prototype's included, so there it is in affects. An object from
//! an older version that has too many values for those keeps a description in the flat tree too.
//!
//! Every function here takes a live object.

use super::descriptions::{self, Form, Stock};
use super::record::{self, Values};
use super::{is_current_tree, obj_affects, space};
use crate::host::{Duris, bytes};
use crate::lang::limits::OBJECT_VALUES;
use crate::lang::{Key, KeyKind};
use crate::sys::{self, P_obj};
use crate::world::Full;

/// Version 1 saved these two. Now any record shows that its object has had its `REPOP`, and serials are not saved.
const OBSOLETE: [Key; 2] = [Key::new(KeyKind::Mark, b"born"), Key::new(KeyKind::Mark, b"serial")];

/// The current tree refuses to load a player who has an item with more than 64, and may add one of its own.
const MOST_DESCRIPTIONS: usize = 63;

#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Affects,
    Description,
}

pub struct Saved {
    pub values: Values,
    /// `None` if it has no record.
    pub carrier: Option<Carrier>,
}

pub unsafe fn read(obj: P_obj) -> Saved {
    // SAFETY: the object is live, and nothing changes it here.
    unsafe {
        let bytes = obj_affects::read(obj);
        let carrier = (!bytes.is_empty()).then_some(Carrier::Affects);
        let mut saved = Saved { values: record::decode(&bytes).collect(), carrier };
        for (description, form) in descriptions::ours(obj).filter(|&(_, form)| descriptions::is_current(form)) {
            let text = descriptions::text(description);
            match form {
                Form::Version1(key) if OBSOLETE.contains(&key) => {}
                Form::Version1(key) => merge(&mut saved.values, [(key, descriptions::number(text))]),
                _ if saved.values.is_empty() => saved.values.extend(record::decode(&descriptions::unhex(text))),
                _ => merge(&mut saved.values, record::decode(&descriptions::unhex(text))),
            }
            saved.carrier = Some(Carrier::Description);
        }
        saved
    }
}

/// Adds those whose keys are not there yet.
fn merge(values: &mut Values, more: impl IntoIterator<Item = (Key, i32)>) {
    for (key, value) in more {
        if value != 0 && values.iter().all(|&(known, _)| known != key.short()) {
            values.push((key.short(), value));
        }
    }
}

impl Saved {
    pub fn get(&self, key: Key) -> i32 {
        self.values.iter().find(|&&(known, _)| known == key.short()).map_or(0, |&(_, value)| value)
    }

    /// Version 1 let remembered players fill an object. Where they are past today's limit, they take no counter's place.
    fn is_full(&self, new: Key) -> bool {
        let others = self.values.iter().filter(|(key, _)| key.kind() != KeyKind::Memory).count();
        let is_from_version_1 = self.values.len() > OBJECT_VALUES && new.kind() != KeyKind::Memory;
        (if is_from_version_1 { others } else { self.values.len() }) >= OBJECT_VALUES
    }

    fn carrier_to_write(&self) -> Carrier {
        if is_current_tree() || self.values.len() > OBJECT_VALUES {
            Carrier::Description
        } else {
            self.carrier.unwrap_or(Carrier::Affects)
        }
    }
}

/// `saved` is what was just read from it. Only a new value can be refused.
pub unsafe fn set(host: &mut Duris, obj: P_obj, mut saved: Saved, key: Key, value: i32) -> Result<(), Full> {
    match saved.values.iter().position(|&(known, _)| known == key.short()) {
        Some(at) if value == 0 => _ = saved.values.remove(at),
        Some(at) => saved.values[at].1 = value,
        None if saved.is_full(key) => return Err(Full),
        None => {
            // SAFETY: the object is live.
            unsafe { make_room(obj, &saved, saved.values.len() + 1) }?;
            saved.values.push((key.short(), value));
        }
    }
    // SAFETY: the object is live.
    unsafe { write(host, obj, &saved, saved.carrier_to_write()) };
    Ok(())
}

/// Gives it a record, if only an empty one.
pub unsafe fn start_record(host: &mut Duris, obj: P_obj) -> Result<(), Full> {
    // SAFETY: the object is live.
    unsafe {
        let saved = read(obj);
        if saved.carrier.is_none() {
            make_room(obj, &saved, 0)?;
            write(host, obj, &saved, saved.carrier_to_write());
        }
    }
    Ok(())
}

/// For a record that is about to hold `count` values.
unsafe fn make_room(obj: P_obj, saved: &Saved, count: usize) -> Result<(), Full> {
    // SAFETY: the object is live.
    unsafe {
        if saved.carrier.is_none() && is_current_tree() && descriptions::all(obj).count() >= MOST_DESCRIPTIONS {
            return Err(Full);
        }
        let before = saved.carrier.map_or(0, |carrier| space::of_record(carrier, saved.values.len()));
        space::claim_on_obj(obj, space::of_record(saved.carrier_to_write(), count).saturating_sub(before))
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

/// Whether it holds state in any form, as an object that was just loaded does only if it was restored.
pub unsafe fn has_state(obj: P_obj) -> bool {
    // SAFETY: the object is live.
    unsafe { obj_affects::ours(obj).next().is_some() || descriptions::ours(obj).next().is_some() }
}

/// By slot.
pub unsafe fn legacy_counters(obj: P_obj) -> Vec<(usize, i32)> {
    let counter = |(description, form)| match form {
        // SAFETY: it is in the list of a live object.
        Form::LegacyCounter(slot) => Some((slot, descriptions::number(unsafe { descriptions::text(description) }))),
        _ => None,
    };
    // SAFETY: the object is live.
    unsafe { descriptions::ours(obj) }.filter_map(counter).collect()
}

/// Whether the flat tree may be saving its prototype's descriptions only because an older version asked it to.
pub unsafe fn may_be_bloated(obj: P_obj) -> bool {
    // SAFETY: the object is live.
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
