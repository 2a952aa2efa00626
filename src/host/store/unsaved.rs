//! Values that are never saved, of mobs and objects, in a table of our own.
//!
//! The host does not say when it frees something, so an owner's values stay here until another owner with the same
//! address stores one. The host's pools reuse their addresses, so the table is no larger than they are.

use std::cell::RefCell;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::host::GameThread;
use crate::lang::Key;
use crate::lang::limits::UNSAVED_VALUES;
use crate::world::{Full, Identity};

#[derive(Default)]
struct Owned {
    serial: i32,
    /// In the order of their keys. None is 0.
    values: SmallVec<[(Key, i32); 2]>,
}

/// By address.
static TABLE: GameThread<RefCell<FxHashMap<usize, Owned>>> =
    GameThread(RefCell::new(FxHashMap::with_hasher(FxBuildHasher)));

pub fn forget_all() {
    TABLE.take();
}

fn with_values<R>((address, serial): Identity, read: impl FnOnce(&[(Key, i32)]) -> R) -> R {
    read(TABLE.borrow().get(&address).filter(|owned| owned.serial == serial).map_or(&[], |owned| &owned.values))
}

pub fn get(owner: Identity, key: Key) -> i32 {
    with_values(owner, |values| values.binary_search_by_key(&key, |&(key, _)| key).map_or(0, |at| values[at].1))
}

pub fn all(owner: Identity) -> Vec<(Key, i32)> {
    with_values(owner, <[_]>::to_vec)
}

/// Gives the old value.
pub fn update((address, serial): Identity, key: Key, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
    let table = &mut *TABLE.borrow_mut();
    let owned = table.entry(address).or_default();
    if owned.serial != serial {
        *owned = Owned { serial, values: SmallVec::new() };
    }
    let values = &mut owned.values;
    let place = values.binary_search_by_key(&key, |&(key, _)| key);
    let old = place.map_or(0, |at| values[at].1);
    match (place, change(old)) {
        (Ok(at), 0) => _ = values.remove(at),
        (Ok(at), new) => values[at].1 = new,
        (Err(_), 0) => {}
        (Err(_), _) if values.len() >= UNSAVED_VALUES => return Err(Full),
        (Err(at), new) => values.insert(at, (key, new)),
    }
    Ok(old)
}
