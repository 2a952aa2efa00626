//! A record held in an object's affects, two bytes in each.
//!
//! The flat tree saves these without saving the prototype's descriptions along with them.
//!
//! Every function here takes a live object.

use super::record::{self, Bytes};
use crate::host::{Duris, linked};
use crate::lang::limits::OBJECT_VALUES;
use crate::sys::{self, P_obj, obj_affect};

/// The type of the affect that holds a record's first two bytes. The flat tree reverses the list at each load, so
/// this tells from which end to read.
const FIRST: i16 = 2199;
const REST: i16 = 2198;

/// What the flat tree writes for one.
pub const SAVED_BYTES: usize = 12;

// The flat tree saves their number in a signed byte, and the host adds a few of its own.
const _: () = assert!(needed(record::longest(OBJECT_VALUES)) + 16 <= i8::MAX as usize);

pub const fn needed(bytes: usize) -> usize {
    bytes.div_ceil(2)
}

/// The host's own too.
pub unsafe fn all(obj: P_obj) -> impl Iterator<Item = *mut obj_affect> {
    // SAFETY: a live object owns its affects, and callers call no host code while they walk them.
    unsafe { linked((*obj).affects, |affect| (*affect).next) }
}

pub unsafe fn ours(obj: P_obj) -> impl Iterator<Item = *mut obj_affect> {
    // SAFETY: the object is live, so every affect in its list is.
    unsafe { all(obj).filter(|&affect| matches!((*affect).type_, FIRST | REST)) }
}

/// Empty if it has no record here.
pub unsafe fn read(obj: P_obj) -> Bytes {
    let (mut bytes, mut reversed) = (Bytes::new(), false);
    // SAFETY: the object is live, so every affect in its list is.
    unsafe {
        for affect in ours(obj) {
            reversed = (*affect).type_ == FIRST;
            (*affect).data.to_le_bytes().into_iter().for_each(|byte| bytes.push(byte));
        }
    }
    if reversed {
        bytes.as_chunks_mut::<2>().0.reverse();
    }
    bytes
}

/// With no bytes, it removes the record.
pub unsafe fn write(host: &mut Duris, obj: P_obj, bytes: &[u8]) {
    let count = needed(bytes.len());
    // SAFETY: the object is live, and the shim only frees and allocates its affects.
    unsafe {
        if ours(obj).count() != count {
            host.allocate(|| sys::sp_renew_obj_affects(obj, FIRST.into(), REST.into(), count as i32));
        }
        for (at, (affect, pair)) in ours(obj).zip(bytes.chunks(2)).enumerate() {
            (*affect).type_ = if at == 0 { FIRST } else { REST };
            (*affect).data = i16::from_le_bytes([pair[0], pair.get(1).copied().unwrap_or(0)]);
        }
    }
}
