//! Reading what is saved with an object, in whichever format and place it is.
//!
//! Every function here takes a live object.

use super::descriptions::{self, Form};
use super::record::{self, Values};
use super::{is_current_tree, obj_affects};
use crate::lang::limits::OBJECT_VALUES;
use crate::lang::{Key, KeyKind};
use crate::sys::P_obj;

/// Version 1 saved these two. Now any record shows that its object has had its `REPOP`, and serials are not saved.
const OBSOLETE: [Key; 2] = [Key::new(KeyKind::Mark, b"born"), Key::new(KeyKind::Mark, b"serial")];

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
pub fn merge(values: &mut Values, more: impl IntoIterator<Item = (Key, i32)>) {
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

    /// Version 1 let remembered players fill an object. Past today's limit, they take no counter's place.
    pub fn is_full(&self, new: Key) -> bool {
        let others = self.values.iter().filter(|(key, _)| key.kind() != KeyKind::Memory).count();
        let is_from_version_1 = self.values.len() > OBJECT_VALUES && new.kind() != KeyKind::Memory;
        (if is_from_version_1 { others } else { self.values.len() }) >= OBJECT_VALUES
    }

    pub fn carrier_to_write(&self) -> Carrier {
        if is_current_tree() || self.values.len() > OBJECT_VALUES {
            Carrier::Description
        } else {
            self.carrier.unwrap_or(Carrier::Affects)
        }
    }
}

/// Whether it holds state in any form, as an object that was just loaded does only if it was restored.
pub unsafe fn has_state(obj: P_obj) -> bool {
    // SAFETY: the caller passes a live object, and this only reads it.
    unsafe { obj_affects::ours(obj).next().is_some() || descriptions::ours(obj).next().is_some() }
}

/// By slot.
pub unsafe fn legacy_counters(obj: P_obj) -> Vec<(usize, i32)> {
    let counter = |(description, form)| match form {
        // SAFETY: it is in the list of a live object.
        Form::LegacyCounter(slot) => Some((slot, descriptions::number(unsafe { descriptions::text(description) }))),
        _ => None,
    };
    // SAFETY: the caller passes a live object, and this only reads it.
    unsafe { descriptions::ours(obj) }.filter_map(counter).collect()
}
