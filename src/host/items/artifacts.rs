//! Artifacts: the host allows one copy of each, and keeps a table of where it is.

use std::cell::RefCell;

use smallvec::SmallVec;

use crate::host::{Duris, GameThread, census, chars, objects, rooms};
use crate::lang::Kind;
use crate::sys::{self, P_obj};
use crate::world::*;

/// The vnums whose refusal has been logged since boot.
static LOGGED: GameThread<RefCell<Vec<i32>>> = GameThread(RefCell::new(Vec::new()));

pub fn forget_refusals() {
    LOGGED.borrow_mut().clear();
}

pub fn is_artifact(obj: Obj) -> bool {
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    objects::locate(obj).is_some_and(|obj| unsafe { sys::sp_is_artifact(obj) })
}

/// The host does not track what staff hold, and what only waits to be freed has left the game.
fn is_tracked(obj: Obj) -> bool {
    // SAFETY: `locate` gives only a live object, whose container is live too, and no effect has run since.
    objects::locate(obj).is_some_and(|obj| unsafe {
        let (outer, place) = objects::outermost(obj);
        !place.holder().and_then(chars::facts).is_some_and(|holder| holder.staff) && !sys::sp_extracts_soon(outer)
    })
}

fn other_copy(obj: Obj) -> Option<Obj> {
    census::objs(obj.proto as u32).find(|&other| other != obj && is_tracked(other))
}

/// Whether a new object would be a second copy of an artifact.
pub fn is_surplus(host: &mut Duris, new: Obj) -> bool {
    if !is_artifact(new) {
        return false;
    }
    let vnum = rooms::vnum_of(Kind::Obj, new.proto as u32);
    // SAFETY: it takes any vnum.
    let surplus = other_copy(new).is_some() || !unsafe { sys::sp_artifact_is_free(vnum) };
    if surplus && !LOGGED.borrow().contains(&vnum) {
        LOGGED.borrow_mut().push(vnum);
        host.log(&format!("STUDIOPROC: artifact {vnum} is in the game already, so triggers make no other."));
    }
    surplus
}

/// The artifacts among an object and its contents.
fn within(obj: Obj) -> SmallVec<[Obj; 1]> {
    fn gather(obj: Obj, found: &mut SmallVec<[Obj; 1]>) {
        found.extend(is_artifact(obj).then_some(obj));
        objects::handles_in(Place::Inside(obj)).for_each(|inner| gather(inner, found));
    }
    let mut found = SmallVec::new();
    gather(obj, &mut found);
    found
}

fn tell_table(host: &mut Duris, artifact: Obj, news: unsafe extern "C" fn(P_obj)) {
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    host.effect(|| objects::locate(artifact).map(|artifact| unsafe { news(artifact) }));
}

/// The host notes an artifact's move by itself only when it is not in a container.
pub fn note_arrival(host: &mut Duris, arrived: ObjFacts) {
    for artifact in within(arrived.obj) {
        if artifact.address() != arrived.obj.address() || matches!(arrived.place, Place::Inside(_)) {
            tell_table(host, artifact, sys::sp_artifact_moved);
        }
    }
}

/// Clears the rows of what is about to be destroyed. By the time that it is freed, a trigger may have made the
/// artifact anew, and the host would clear the new one's row.
pub fn note_destruction(host: &mut Duris, obj: Obj) {
    for artifact in within(obj).into_iter().filter(|&artifact| is_tracked(artifact)) {
        match other_copy(artifact) {
            Some(other) => tell_table(host, other, sys::sp_artifact_moved),
            None => tell_table(host, artifact, sys::sp_artifact_gone),
        }
    }
}
