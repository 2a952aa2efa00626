//! Objects on their way to a player. To the host such an object is nowhere; to triggers it has arrived.

use std::cell::RefCell;

use super::{KEPT, Player, Setbacks, id_of};
use crate::host::{Duris, GameThread, chars, items, objects, rooms};
use crate::lang::{Key, Kind};
use crate::sys::{self, P_obj};
use crate::world::*;

static GRANTS: GameThread<RefCell<Vec<Grant>>> = GameThread(RefCell::new(Vec::new()));

/// The ledger's own number for an object. Unlike an address, it can be kept across pulses.
type ItemId = u64;

/// Where an object belongs once the player has it.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Carried,
    Worn,
    Inside(ItemId),
    /// A trigger moved or destroyed it after the ledger had begun.
    Floor(Room),
    Destroyed,
}

#[derive(Clone)]
struct Grant {
    item: ItemId,
    proto: u32,
    player: Player,
    goal: Goal,
    /// Set while the ledger has it.
    submitted: Option<Submission>,
    setbacks: Setbacks,
}

/// The host frees an object whose commit fails. This is what it takes to notice that, and to make another.
#[derive(Clone)]
struct Submission {
    revision: u64,
    values: Vec<(Key, i32, Keep)>,
}

pub fn forget() {
    GRANTS.borrow_mut().clear();
}

fn is_idle() -> bool {
    !KEPT || GRANTS.borrow().is_empty()
}

fn item_id(obj: Obj) -> Option<ItemId> {
    // SAFETY: just located.
    objects::locate(obj).map(|obj| unsafe { sys::sp_item_id(obj) })
}

/// New objects come first in the host's list, so the search is short.
fn find(item: ItemId) -> Option<P_obj> {
    // SAFETY: objects from the host's list.
    objects::all().find(|&obj| unsafe { sys::sp_item_id(obj) } == item)
}

fn handle(item: ItemId) -> Option<Obj> {
    // SAFETY: just found.
    unsafe { objects::handle(find(item)?) }
}

fn is_nowhere(obj: P_obj) -> bool {
    // SAFETY: callers pass objects from the host's list.
    unsafe { sys::sp_is_nowhere(obj) }
}

fn with_grant<R>(item: ItemId, change: impl FnOnce(&mut Grant) -> R) -> Option<R> {
    GRANTS.borrow_mut().iter_mut().find(|grant| grant.item == item).map(change)
}

fn remove(item: ItemId) {
    GRANTS.borrow_mut().retain(|grant| grant.item != item);
}

/// Where triggers see an object that the host has nowhere.
///
/// # Safety
/// `obj` is live.
pub unsafe fn promised_place(obj: P_obj) -> Place {
    if is_idle() {
        return Place::Nowhere;
    }
    // SAFETY: the caller's promise.
    match with_grant(unsafe { sys::sp_item_id(obj) }, |grant| (grant.goal, grant.player.find())) {
        Some((Goal::Carried, Some(ch))) => Place::Carried(ch),
        Some((Goal::Worn, Some(ch))) => Place::Worn(ch),
        Some((Goal::Inside(bag), Some(ch))) => handle(bag).map_or(Place::Carried(ch), Place::Inside),
        _ => Place::Nowhere,
    }
}

/// What triggers see in a place beside what the host has there.
pub fn promised_to(place: Place) -> Vec<P_obj> {
    let (goal, player) = match place {
        _ if is_idle() => return Vec::new(),
        Place::Carried(ch) => (Some(Goal::Carried), id_of(ch)),
        Place::Worn(ch) => (Some(Goal::Worn), id_of(ch)),
        Place::Inside(bag) => (item_id(bag).map(Goal::Inside), None),
        Place::Floor(_) | Place::Nowhere => (None, None),
    };
    let belongs = |grant: &&Grant| {
        Some(grant.goal) == goal && (matches!(grant.goal, Goal::Inside(_)) || Some(grant.player.id) == player)
    };
    GRANTS.borrow().iter().filter(belongs).filter_map(|grant| find(grant.item)).filter(|&obj| is_nowhere(obj)).collect()
}

/// Takes over an object that is nowhere, if it can only reach `place` through the ledger. Otherwise gives the place
/// for the caller to put it in.
pub fn route(obj: Obj, place: Place) -> Option<Place> {
    let holder = if KEPT { items::holder_at(place) } else { None };
    let (Some(ch), Some(player), Some(pointer)) = (holder, holder.and_then(Player::new), objects::locate(obj)) else {
        return Some(place);
    };
    // SAFETY: a located object and a whole player.
    let (tracked, theirs, item) = unsafe {
        let ch = chars::pointer(ch);
        (sys::sp_ledger_tracks(pointer, ch), sys::sp_ledger_gives(pointer, ch), sys::sp_item_id(pointer))
    };
    let goal = match place {
        _ if !tracked => return Some(place),
        // The ledger also records what is in which bag, and a grant that failed would destroy what they own already.
        Place::Inside(_) if theirs => return Some(Place::Carried(ch)),
        _ if theirs => return Some(place),
        Place::Inside(bag) => Goal::Inside(item_id(bag)?),
        Place::Worn(_) => Goal::Worn,
        _ => Goal::Carried,
    };
    let grant = Grant { item, proto: obj.proto as u32, player, goal, submitted: None, setbacks: Setbacks::default() };
    GRANTS.borrow_mut().push(grant);
    None
}

/// Calls off the grant of an object that is to go to `place` instead; to `Nowhere`, if it is destroyed. False if the
/// ledger has it, and must not be disturbed: it then goes there after it has arrived.
pub fn call_off(obj: Obj, place: Place) -> bool {
    let Some(pointer) = objects::locate(obj).filter(|_| !is_idle()) else { return true };
    // SAFETY: just located.
    let item = unsafe { sys::sp_item_id(pointer) };
    let too_late = with_grant(item, |grant| {
        let is_theirs = |ch| id_of(ch) == Some(grant.player.id);
        grant.goal = match place {
            Place::Nowhere => Goal::Destroyed,
            Place::Floor(room) => Goal::Floor(room),
            Place::Worn(ch) if is_theirs(ch) => Goal::Worn,
            _ => Goal::Carried,
        };
        grant.submitted.is_some() && is_nowhere(pointer)
    });
    if too_late == Some(false) {
        remove(item);
    }
    too_late != Some(true)
}

pub fn settle(host: &mut Duris) {
    let items: Vec<ItemId> = GRANTS.borrow().iter().map(|grant| grant.item).collect();
    for item in items {
        if let Some(Some((ch, grant))) = with_grant(item, |grant| Some((grant.player.find()?, grant.clone()))) {
            advance(host, ch, grant);
        }
    }
}

fn advance(host: &mut Duris, ch: Char, grant: Grant) {
    match (find(grant.item).map(is_nowhere), &grant.submitted) {
        (Some(true), Some(_)) => {}
        (Some(true), None) if grant.setbacks.are_hopeless() => lay_at_feet(host, ch, &grant),
        (Some(true), None) => submit(host, ch, &grant),
        (Some(false), _) => finish(host, ch, &grant),
        // SAFETY: it takes any number. One that was committed has arrived and been used up since the last pulse.
        (None, Some(submission)) if unsafe { sys::sp_item_revision(grant.item) } == submission.revision => {
            remake(host, &grant, &submission.values);
        }
        (None, _) => remove(grant.item),
    }
}

fn submit(host: &mut Duris, ch: Char, grant: &Grant) {
    let (Some(obj), Some(pointer)) = (handle(grant.item), find(grant.item)) else { return };
    let bag = match grant.goal {
        Goal::Inside(bag) if with_grant(bag, |_| ()).is_some() => return,
        // The ledger fills only a plain container that they carry loose. What is meant for another goes into their hands.
        Goal::Inside(bag) => handle(bag)
            .and_then(objects::facts)
            .filter(|bag| bag.place == Place::Carried(ch) && bag.item_type == sys::SP_ITEM_CONTAINER)
            .and_then(|bag| objects::locate(bag.obj)),
        _ => None,
    };
    let mut values = host.all_stored(Thing::Obj(obj));
    values.retain(|&(_, _, keep)| keep == Keep::Saved);
    // SAFETY: it takes any number.
    let submission = Submission { revision: unsafe { sys::sp_item_revision(grant.item) }, values };
    // SAFETY: live objects or null, and a player who is present.
    let accepted = host.effect(|| unsafe { sys::sp_grant(pointer, chars::pointer(ch), bag.unwrap_or_default()) });
    with_grant(grant.item, |grant| {
        grant.submitted = accepted.then_some(submission);
        grant.setbacks.refusals += u32::from(!accepted);
    });
}

fn finish(host: &mut Duris, ch: Char, grant: &Grant) {
    remove(grant.item);
    let Some(arrived) = handle(grant.item).and_then(objects::facts) else { return };
    match grant.goal {
        Goal::Worn if arrived.place == Place::Carried(ch) => host.move_obj(arrived.obj, Place::Worn(ch)),
        Goal::Floor(room) => host.move_obj(arrived.obj, Place::Floor(room)),
        Goal::Destroyed => host.discard(arrived.obj, true),
        _ => {}
    }
}

fn remake(host: &mut Duris, grant: &Grant, values: &[(Key, i32, Keep)]) {
    remove(grant.item);
    let Some(obj) = (grant.goal != Goal::Destroyed).then(|| items::make(host, grant.proto)).flatten() else { return };
    for &(key, value, keep) in values {
        // The same values fitted on the same kind of object.
        let _ = host.update(Thing::Obj(obj), key, keep, |_| value);
    }
    let Some(item) = item_id(obj) else { return };
    if let Goal::Floor(room) = grant.goal {
        return host.move_obj(obj, Place::Floor(room));
    }
    let mut grants = GRANTS.borrow_mut();
    for content in grants.iter_mut().filter(|other| other.goal == Goal::Inside(grant.item)) {
        content.goal = Goal::Inside(item);
    }
    let setbacks = Setbacks { failures: grant.setbacks.failures + 1, ..grant.setbacks };
    grants.push(Grant { item, submitted: None, setbacks, ..grant.clone() });
}

fn lay_at_feet(host: &mut Duris, ch: Char, grant: &Grant) {
    let (Some(obj), Some(player)) = (handle(grant.item), chars::facts(ch)) else { return };
    host.move_obj(obj, Place::Floor(player.room));
    let (vnum, id) = (rooms::vnum_of(Kind::Obj, grant.proto), grant.player.id);
    host.log(&format!("STUDIOPROC: the ledger would not give object {vnum} to player {id}; it lies at their feet."));
}
