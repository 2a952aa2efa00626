//! What must leave a save that has grown too large, by whichever way its objects came.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{OBJECT_BYTES, char_affect_size, of_record, own_strings, rows, saved_lists};
use crate::host::store::{descriptions, is_current_tree, obj_affects, players, saved};
use crate::host::{Duris, chars, linked, objects};
use crate::sys::{self, P_obj};
use crate::world::{Items, Obj, Output, Place, Thing};

/// Where the host stops, and how much of that a save's objects and affects may take.
const FLAT_LIMITS: (usize, usize) = (240_000, 220_000);
const CURRENT_LIMITS: (usize, usize) = (8_192, 8_100);
/// For a player's status, skills, acquaintances, trophies and finished zones, in the current tree.
const PLAYER_ROWS: usize = 1_400;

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
    is_worn: bool,
    is_empty: bool,
}

pub fn of(host: &mut Duris, owner: Thing) -> Vec<Obj> {
    let (lists, affects, values) = match owner {
        Thing::Char(ch) => (saved_lists(Place::Carried(ch)), players::saved_affects(ch), players::saved_values(ch)),
        Thing::Obj(obj) => (vec![Place::Inside(obj)], 0, 0),
        Thing::Room(_) | Thing::Zone(_) => return Vec::new(),
    };
    // A locker's keeper is a player to the host in all but the way that it is loaded.
    let player = match owner {
        Thing::Char(ch) if is_current_tree() && players::is_player(ch) => chars::present(ch),
        _ => None,
    };
    let player = player.filter(|_| !host.name(owner).unwrap_or_default().ends_with(b".locker"));
    // SAFETY: the player is present, and the shim only reads. What those pets hold may be state, so all of it counts.
    let held = player.map_or(0, |player| unsafe { sys::sp_held_pet_rows(player) } as usize);
    let mut entries = entries(&lists, player.is_some());
    let state = held + values * char_affect_size() + entries.iter().map(|entry| entry.state).sum::<usize>();
    let (limit, room) = if is_current_tree() { CURRENT_LIMITS } else { FLAT_LIMITS };
    let room = room - player.map_or(0, |_| PLAYER_ROWS);
    let rest = held + affects * char_affect_size();
    let most = entries.iter().map(|entry| entry.most).sum::<usize>();
    if state == 0 || rest + most <= room {
        return Vec::new();
    }
    let size = rest + if is_current_tree() { most } else { written_bytes(host, &lists, most) };
    let mut over = size.saturating_sub(room);
    // A save that would fail without any state is the host's own business.
    let is_state_to_blame = size <= limit + state;
    entries.retain(|entry| !entry.is_worn && (is_state_to_blame || entry.state != 0) && !host.is_fixture(entry.obj));

    // The bulkiest kind goes first, so that an enemy who presses a hoard on somebody costs them nothing of their own.
    // Of one kind, contents go before their containers.
    let mut bulk = FxHashMap::<_, usize>::default();
    entries.iter().for_each(|entry| *bulk.entry(entry.obj.proto).or_default() += entry.least);
    entries.reverse();
    entries.sort_by_key(|entry| Reverse((bulk[&entry.obj.proto], entry.is_empty.then_some(entry.least))));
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

/// Each is followed by its contents.
fn entries(lists: &[Place], is_players: bool) -> Vec<Entry> {
    let with_wear = |&list: &Place| objects::contents(list).map(move |obj| (obj, matches!(list, Place::Worn(_))));
    let mut pending: Vec<_> = lists.iter().flat_map(with_wear).collect();
    let mut entries = Vec::new();
    while let Some((obj, is_worn)) = pending.pop() {
        // SAFETY: the objects in the host's lists are live, and so are their contents.
        unsafe {
            pending.extend(linked((*obj).contains, |inner| (*inner).next_content).map(|inner| (inner, false)));
            entries.extend(entry(obj, is_worn, is_players));
        }
    }
    entries
}

/// # Safety
/// `obj` is live.
unsafe fn entry(obj: P_obj, is_worn: bool, is_players: bool) -> Option<Entry> {
    // SAFETY: the object is live, and so are its strings, its descriptions and its affects.
    unsafe {
        let (least, most) = if is_current_tree() {
            let rows = rows(obj, is_players);
            (rows, rows)
        } else {
            let own = own_strings(obj) + obj_affects::all(obj).count() * obj_affects::SAVED_BYTES;
            // Plain objects of one kind are saved as one with a count. A book's spells are in a description.
            let least = if own == 0 { 0 } else { OBJECT_BYTES + own };
            (least, MOST_OBJECT_BYTES + own + if descriptions::all(obj).next().is_none() { 0 } else { SPELLBOOK_BYTES })
        };
        let saved = saved::read(obj);
        let state = match saved.carrier {
            Some(carrier) if is_current_tree() => of_record(carrier, saved.values.len()),
            Some(_) => least,
            None => 0,
        };
        Some(Entry { obj: objects::handle(obj)?, least, most, state, is_worn, is_empty: (*obj).contains.is_null() })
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
