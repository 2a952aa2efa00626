//! Values that are never saved, of mobs and objects, in a table of our own.
//!
//! The host does not say when it frees something, so an owner's values stay here until another owner with the same
//! address is asked about. The host's pools reuse their addresses, so the table is no larger than they are.

use std::cell::RefCell;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::host::GameThread;
use crate::lang::Key;
use crate::lang::limits::UNSAVED_VALUES;
use crate::world::{Full, Identity};

/// In the order of their keys. None is 0.
type Values = SmallVec<[(Key, i32); 2]>;

#[derive(Default)]
struct Owned {
    serial: i32,
    values: Values,
}

struct Table {
    owners: Vec<Owned>,
    /// By address: an index into `owners`.
    places: FxHashMap<usize, usize>,
    /// The owner and place that were last asked for. A trigger asks about one owner again and again.
    latest: (Identity, usize),
}

impl Table {
    const EMPTY: Self = Self { owners: Vec::new(), places: FxHashMap::with_hasher(FxBuildHasher), latest: ((0, 0), 0) };

    #[inline(never)]
    fn look_up(&mut self, owner @ (address, serial): Identity) {
        let place = *self.places.entry(address).or_insert(self.owners.len());
        if place == self.owners.len() {
            self.owners.push(Owned::default());
        }
        if self.owners[place].serial != serial {
            self.owners[place] = Owned { serial, values: Values::new() };
        }
        self.latest = (owner, place);
    }
}

static TABLE: GameThread<RefCell<Table>> = GameThread(RefCell::new(Table::EMPTY));

pub fn forget_all() {
    TABLE.replace(Table::EMPTY);
}

fn with_values<R>(owner: Identity, work: impl FnOnce(&mut Values) -> R) -> R {
    let table = &mut *TABLE.borrow_mut();
    if table.latest.0 != owner {
        table.look_up(owner);
    }
    work(&mut table.owners[table.latest.1].values)
}

pub fn get(owner: Identity, key: Key) -> i32 {
    with_values(owner, |values| values.binary_search_by_key(&key, |&(key, _)| key).map_or(0, |at| values[at].1))
}

pub fn all(owner: Identity) -> Vec<(Key, i32)> {
    with_values(owner, |values| values.to_vec())
}

/// Gives the old value.
pub fn update(owner: Identity, key: Key, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
    with_values(owner, |values| {
        let place = values.binary_search_by_key(&key, |&(key, _)| key);
        let old = place.map_or(0, |at| values[at].1);
        match (place, change(old)) {
            (Ok(at), new) if new != 0 => values[at].1 = new,
            (Err(_), 0) => {}
            (_, new) => add_or_remove(values, place, (key, new))?,
        }
        Ok(old)
    })
}

#[cold]
fn add_or_remove(values: &mut Values, place: Result<usize, usize>, new: (Key, i32)) -> Result<(), Full> {
    match place {
        Ok(at) => _ = values.remove(at),
        Err(_) if values.len() >= UNSAVED_VALUES => return Err(Full),
        Err(at) => values.insert(at, new),
    }
    Ok(())
}
