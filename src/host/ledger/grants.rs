//! Deciding which moves of an object must go through the ledger, and calling them off.

use super::promises::{GRANTS, Goal, Grant, ItemId, is_idle, is_nowhere, remove, with_grant};
use super::{KEPT, Player, Setbacks, id_of};
use crate::host::{chars, objects};
use crate::sys;
use crate::world::*;

pub(super) fn item_id(obj: Obj) -> Option<ItemId> {
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    objects::locate(obj).map(|obj| unsafe { ItemId::of(obj) })
}

/// Takes over an object that is nowhere, if it can only reach `place` through the ledger. Otherwise gives the place
/// for the caller to put it in.
pub fn route(obj: Obj, place: Place, holder: impl FnOnce() -> Option<Char>) -> Option<Place> {
    let holder = KEPT.then(holder).flatten();
    let (Some(ch), Some(player), Some(pointer)) = (holder, holder.and_then(Player::new), objects::locate(obj)) else {
        return Some(place);
    };
    // SAFETY: `locate` found the object live, and `Player::new` accepts only a player who is not freed.
    let (tracked, theirs, item) = unsafe {
        let ch = chars::pointer(ch);
        (sys::sp_ledger_tracks(pointer, ch), sys::sp_ledger_gives(pointer, ch), ItemId::of(pointer))
    };
    let goal = match place {
        _ if !tracked => return Some(place),
        // The host makes it crumble before it would grant it. To crumble during a grant would block all their later ones.
        // SAFETY: as above.
        _ if unsafe { sys::sp_crumbles_for(pointer, chars::pointer(ch)) } => return Some(Place::Carried(ch)),
        // The ledger also records what is in which bag, and a grant that failed would destroy what they own already.
        Place::Inside(_) if theirs => return Some(Place::Carried(ch)),
        _ if theirs => return Some(place),
        Place::Inside(bag) => Goal::Inside(item_id(bag)?),
        Place::Worn(_) => Goal::Worn,
        _ => Goal::Carried,
    };
    let grant = Grant { item, player, goal, submitted: None, setbacks: Setbacks::default() };
    GRANTS.borrow_mut().push(grant);
    None
}

/// Calls off the grant of an object that is to go to `place` instead; to `Nowhere`, if it is destroyed. False if the
/// ledger has it, and must not be disturbed: it then goes there after it has arrived.
pub fn call_off(obj: Obj, place: Place) -> bool {
    let Some(pointer) = objects::locate(obj).filter(|_| !is_idle()) else { return true };
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    let item = unsafe { ItemId::of(pointer) };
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
