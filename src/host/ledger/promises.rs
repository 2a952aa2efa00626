//! The objects on their way to a player. To the host such an object is nowhere; to triggers it has arrived.

use std::cell::RefCell;

use super::{KEPT, Player, Setbacks, id_of};
use crate::host::{GameThread, census, objects};
use crate::lang::Key;
use crate::sys::{self, P_obj};
use crate::world::{Char, Keep, Room};

pub(super) static GRANTS: GameThread<RefCell<Vec<Grant>>> = GameThread(RefCell::new(Vec::new()));

/// An object as the ledger knows it. The host may free it and load it again at another address.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ItemId {
    pub number: u64,
    pub proto: u32,
}

impl ItemId {
    /// # Safety
    /// `obj` is live.
    pub unsafe fn of(obj: P_obj) -> Self {
        // SAFETY: the caller's promise. The shim only reads it.
        unsafe { Self { number: sys::sp_item_id(obj), proto: (*obj).R_num as u32 } }
    }
}

/// Where an object belongs once the player has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Carried,
    Worn,
    Inside(ItemId),
    /// A trigger moved or destroyed it after the ledger had begun.
    Floor(Room),
    Destroyed,
}

#[derive(Clone)]
pub(super) struct Grant {
    pub item: ItemId,
    pub player: Player,
    pub goal: Goal,
    /// Set while the ledger has it.
    pub submitted: Option<Submission>,
    pub setbacks: Setbacks,
}

/// The host frees an object whose commit fails. This is what it takes to notice that, and to make another.
#[derive(Clone)]
pub(super) struct Submission {
    pub revision: u64,
    pub values: Vec<(Key, i32, Keep)>,
}

pub fn forget() {
    GRANTS.borrow_mut().clear();
}

pub(super) fn is_idle() -> bool {
    !KEPT || GRANTS.borrow().is_empty()
}

pub(super) fn find(item: ItemId) -> Option<P_obj> {
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    census::objs(item.proto).filter_map(objects::locate).find(|&obj| unsafe { ItemId::of(obj) } == item)
}

pub(super) fn is_nowhere(obj: P_obj) -> bool {
    // SAFETY: callers pass what they have found in the host's lists since the last effect, so it is live.
    unsafe { sys::sp_is_nowhere(obj) }
}

pub(super) fn with_grant<R>(item: ItemId, change: impl FnOnce(&mut Grant) -> R) -> Option<R> {
    GRANTS.borrow_mut().iter_mut().find(|grant| grant.item == item).map(change)
}

pub(super) fn remove(item: ItemId) {
    GRANTS.borrow_mut().retain(|grant| grant.item != item);
}

/// A place in which triggers may see such an object.
#[derive(Clone, Copy)]
pub enum Promise {
    Carried(Char),
    Worn(Char),
    Inside(P_obj),
}

/// Where triggers see an object that the host has nowhere.
///
/// # Safety
/// `obj` is live.
#[inline]
pub unsafe fn promise_for(obj: P_obj) -> Option<Promise> {
    if is_idle() {
        return None;
    }
    // SAFETY: the caller promises that it is live, and the shim only reads it.
    let (goal, ch) = with_grant(unsafe { ItemId::of(obj) }, |grant| (grant.goal, grant.player.find()))?;
    match goal {
        Goal::Carried => Some(Promise::Carried(ch?)),
        Goal::Worn => Some(Promise::Worn(ch?)),
        Goal::Inside(bag) => Some(find(bag).map_or(Promise::Carried(ch?), Promise::Inside)),
        Goal::Floor(_) | Goal::Destroyed => None,
    }
}

/// What triggers see in a place beside what the host has there.
///
/// # Safety
/// A container is live.
#[inline]
pub unsafe fn promised(place: impl FnOnce() -> Option<Promise>) -> Vec<P_obj> {
    let (goal, player) = match (!is_idle()).then(place).flatten() {
        Some(Promise::Carried(ch)) => (Goal::Carried, id_of(ch)),
        Some(Promise::Worn(ch)) => (Goal::Worn, id_of(ch)),
        // SAFETY: the caller promises that it is live, and the shim only reads it.
        Some(Promise::Inside(bag)) => (Goal::Inside(unsafe { ItemId::of(bag) }), None),
        None => return Vec::new(),
    };
    let belongs =
        |grant: &&Grant| grant.goal == goal && (matches!(goal, Goal::Inside(_)) || Some(grant.player.id) == player);
    GRANTS.borrow().iter().filter(belongs).filter_map(|grant| find(grant.item)).filter(|&obj| is_nowhere(obj)).collect()
}

/// How many objects are on their way to be worn by them.
pub fn count_to_wear(ch: Char) -> usize {
    // SAFETY: the place is no container.
    unsafe { promised(|| Some(Promise::Worn(ch))) }.len()
}
