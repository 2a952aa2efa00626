//! What must leave a save that has grown too large, by whichever way its objects came.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{OBJECT_BYTES, char_affect_size, of_record, own_strings, saved_lists};
use crate::host::store::{descriptions, is_current_tree, obj_affects, players, saved};
use crate::host::{Duris, linked, objects};
use crate::sys::{self, P_obj};
use crate::world::{Items, Obj, Place, Thing};

/// What the objects and affects of one save may take. The rest of the host's limit is for status and skills.
const FLAT_MOST: usize = 220_000;
const CURRENT_MOST: usize = 7_000;

/// The most that the flat tree writes for an object, apart from its texts, its affects and a spellbook's spells.
const MOST_OBJECT_BYTES: usize = 180;
const SPELLBOOK_BYTES: usize = 300;

/// One object of a save. Sizes are in that tree's unit.
struct Entry {
    obj: Obj,
    /// What leaving it out is sure to gain.
    least: usize,
    most: usize,
    /// How much of it is due to its state.
    state: usize,
    /// It is not worn, and holds nothing.
    is_loose: bool,
}

pub fn of(host: &mut Duris, owner: Thing) -> Vec<Obj> {
    let (lists, affects, values) = match owner {
        Thing::Char(ch) => (saved_lists(Place::Carried(ch)), players::saved_affects(ch), players::saved_values(ch)),
        Thing::Obj(obj) => (vec![Place::Inside(obj)], 0, 0),
        Thing::Room(_) | Thing::Zone(_) => return Vec::new(),
    };
    let mut entries = entries(&lists);
    let state = values * char_affect_size() + entries.iter().map(|entry| entry.state).sum::<usize>();
    let room = if is_current_tree() { CURRENT_MOST } else { FLAT_MOST }.saturating_sub(affects * char_affect_size());
    let most = entries.iter().map(|entry| entry.most).sum::<usize>();
    if state == 0 || most <= room {
        return Vec::new();
    }
    let size = if is_current_tree() { most } else { written_bytes(host, &lists, most) };
    let mut over = size.saturating_sub(room);
    // A save that would fail without any state is the host's own business.
    let is_state_to_blame = over <= state;
    entries.retain(|entry| entry.is_loose && (is_state_to_blame || entry.state != 0) && !host.is_fixture(entry.obj));

    // The bulkiest kind goes first, so that an enemy who presses a hoard on somebody costs them nothing of their own.
    let mut bulk = FxHashMap::<_, usize>::default();
    entries.iter().for_each(|entry| *bulk.entry(entry.obj.proto).or_default() += entry.least);
    entries.sort_by_key(|entry| Reverse((bulk[&entry.obj.proto], entry.least)));
    let mut excess = Vec::new();
    for entry in entries {
        if over == 0 {
            break;
        }
        over = over.saturating_sub(entry.least.max(1));
        excess.push(entry.obj);
    }
    excess
}

/// With their contents.
fn entries(lists: &[Place]) -> Vec<Entry> {
    let with_wear = |&list: &Place| objects::contents(list).map(move |obj| (obj, matches!(list, Place::Worn(_))));
    let mut pending: Vec<_> = lists.iter().flat_map(with_wear).collect();
    let mut entries = Vec::new();
    while let Some((obj, is_worn)) = pending.pop() {
        // SAFETY: the objects in the host's lists are live, and so are their contents.
        unsafe {
            pending.extend(linked((*obj).contains, |inner| (*inner).next_content).map(|inner| (inner, false)));
            entries.extend(entry(obj, is_worn));
        }
    }
    entries
}

/// # Safety
/// `obj` is live.
unsafe fn entry(obj: P_obj, is_worn: bool) -> Option<Entry> {
    // SAFETY: the object is live, and so are its strings, its descriptions and its affects.
    unsafe {
        let (affects, described) = (obj_affects::all(obj).count(), descriptions::all(obj).count());
        let (least, most) = if is_current_tree() {
            (1 + described + affects, 1 + described + affects)
        } else {
            let own = own_strings(obj) + affects * obj_affects::SAVED_BYTES;
            // Plain objects of one kind are saved as one with a count. A book's spells are in a description.
            let least = if own == 0 { 0 } else { OBJECT_BYTES + own };
            (least, MOST_OBJECT_BYTES + own + if described == 0 { 0 } else { SPELLBOOK_BYTES })
        };
        let saved = saved::read(obj);
        let state = match saved.carrier {
            Some(carrier) if is_current_tree() => of_record(carrier, saved.values.len()),
            Some(_) => least,
            None => 0,
        };
        Some(Entry { obj: objects::handle(obj)?, least, most, state, is_loose: !is_worn && (*obj).contains.is_null() })
    }
}

/// Only the flat tree's own writer knows which objects differ from their prototypes. `most` bounds what it writes.
fn written_bytes(host: &mut Duris, lists: &[Place], most: usize) -> usize {
    // What is worn is in no list, and what is carried or contained is in one.
    let heads = |&list: &Place| objects::contents(list).take(if let Place::Worn(_) = list { usize::MAX } else { 1 });
    let heads: Vec<_> = lists.iter().flat_map(heads).collect();
    // SAFETY: they are live, and writing them moves and frees none. No entry's `most` is less than is written for it.
    heads.into_iter().map(|head| host.effect(|| unsafe { sys::sp_written_bytes(head, most as i32) }) as usize).sum()
}
