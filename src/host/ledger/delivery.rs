//! Handing promised objects to the ledger, and seeing each through until the player has it.

use super::Setbacks;
use super::grants::item_id;
use super::promises::{GRANTS, Goal, Grant, ItemId, Submission, find, is_nowhere, remove, with_grant};
use crate::host::{Duris, chars, items, objects, rooms};
use crate::lang::{Key, Kind};
use crate::sys;
use crate::world::*;

fn handle(item: ItemId) -> Option<Obj> {
    // SAFETY: `find` gives only a live object from the host's list.
    unsafe { objects::handle(find(item)?) }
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
        (Some(true), Some(_)) => wait(host, &grant),
        (Some(true), None) if grant.setbacks.are_hopeless() => lay_at_feet(host, ch, &grant),
        (Some(true), None) => submit(host, ch, &grant),
        (Some(false), _) => finish(host, ch, &grant),
        // SAFETY: it takes any number. One that was committed has arrived and been used up since the last pulse.
        (None, Some(submission)) if unsafe { sys::sp_item_revision(grant.item.number) } == submission.revision => {
            // If the host freed it for another reason, the grant may yet commit, and the host then makes it again.
            // SAFETY: the player was found present, and no effect has run since.
            if unsafe { sys::sp_ledger_is_busy(chars::pointer(ch)) } {
                wait(host, &grant);
            } else {
                remake(host, &grant, &submission.values);
            }
        }
        (None, _) => remove(grant.item),
    }
}

fn wait(host: &mut Duris, grant: &Grant) {
    if with_grant(grant.item, |grant| grant.setbacks.becomes_overdue()) == Some(true) {
        let (vnum, id) = (rooms::vnum_of(Kind::Obj, grant.item.proto), grant.player.id);
        host.log(&format!("STUDIOPROC: the ledger has not yet answered about object {vnum} for player {id}."));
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
    let submission = Submission { revision: unsafe { sys::sp_item_revision(grant.item.number) }, values };
    // SAFETY: the objects were found live and the player present, and no effect has run since.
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
    let Some(obj) = (grant.goal != Goal::Destroyed).then(|| items::make(host, grant.item.proto)).flatten() else {
        return;
    };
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
    let (vnum, id) = (rooms::vnum_of(Kind::Obj, grant.item.proto), grant.player.id);
    host.log(&format!("STUDIOPROC: the ledger would not give object {vnum} to player {id}; it lies at their feet."));
}
