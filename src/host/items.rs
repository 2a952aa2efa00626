//! Making, moving and removing objects.

mod artifacts;

use super::chars::living;
use super::ledger::grants;
use super::objects::locate;
use super::{Duris, bytes, chars, objects, rethrow, rooms};
use crate::lang::*;
use crate::sys;
use crate::world::*;

pub use artifacts::forget_refusals;

/// Who holds what is in that place, loose or in a container.
fn holder_at(place: Place) -> Option<Char> {
    if let Place::Inside(bag) = place { objects::outermost_place(bag)?.holder() } else { place.holder() }
}

/// A new object, which is nowhere. `None` for a second copy of an artifact.
pub fn make(host: &mut Duris, proto: u32) -> Option<Obj> {
    let proto = rooms::checked(Kind::Obj, proto as i32)?;
    // SAFETY: `checked` has shown that the prototype is in the host's table; the host gives null or a live object.
    let obj = unsafe { objects::handle(host.effect(|| sys::sp_read_object(proto as i32))) }?;
    if artifacts::is_surplus(host, obj) {
        host.discard(obj, false);
        return None;
    }
    Some(obj)
}

/// Puts an object that is nowhere into a place, or discards it.
fn put(host: &mut Duris, obj: Obj, place: Place) -> Option<Obj> {
    // The host lets no player hide an artifact in a bag, and would not find it there when its time runs out.
    let bag_holder = matches!(place, Place::Inside(_)).then(|| holder_at(place)).flatten();
    let player = bag_holder.filter(|&ch| chars::proto(ch).is_none() && artifacts::is_artifact(obj));
    let place = player.map_or(place, Place::Carried);
    let mut returned = true;
    // SAFETY: `locate` gives only a live object, and no effect has run since.
    if unsafe { sys::sp_is_nowhere(locate(obj)?) } {
        returned =
            host.attempt(|| grants::route(obj, place, || holder_at(place)).map(|place| hand_to_host(obj, place))).1;
    }
    let placed = objects::facts(obj);
    match placed {
        Some(stray) if stray.place == Place::Nowhere => host.discard(stray.obj, true),
        Some(arrived) => artifacts::note_arrival(host, arrived),
        None => {}
    }
    if !returned {
        rethrow();
    }
    placed.filter(|facts| facts.place != Place::Nowhere).map(|facts| facts.obj)
}

/// The one call of the host that places an object which is nowhere.
fn hand_to_host(obj: Obj, place: Place) {
    let Some(pointer) = locate(obj) else { return };
    // SAFETY: the object was just located, and each destination is checked right before its use.
    unsafe {
        match place {
            Place::Floor(room) => sys::sp_obj_to_room(pointer, room.index() as i32),
            // The dying can still be given something, for their corpse.
            Place::Carried(ch) | Place::Worn(ch) => {
                let Some(ch) = chars::present(ch) else { return };
                match matches!(place, Place::Worn(_)).then(|| sys::sp_free_slot(pointer, ch)) {
                    Some(slot @ 0..) => sys::sp_equip(pointer, ch, slot),
                    _ => sys::sp_obj_to_char(pointer, ch),
                }
            }
            Place::Inside(outer) => {
                if let Some(outer) =
                    objects::facts(outer).filter(|outer| outer.container).and_then(|outer| locate(outer.obj))
                {
                    sys::sp_obj_to_obj(pointer, outer);
                }
            }
            Place::Nowhere => {}
        }
    }
}

impl Items for Duris {
    fn is_fixture(&self, obj: Obj) -> bool {
        with!(locate(obj), sp_is_fixture()) == Some(true)
    }

    fn is_scenery(&self, obj: Obj) -> bool {
        // SAFETY: `locate` gives only a live object.
        locate(obj).is_some_and(|obj| unsafe { (*obj).wear_flags } == 0)
    }

    fn is_soulbound(&self, obj: Obj) -> bool {
        with!(locate(obj), sp_is_soulbound()) == Some(true)
    }

    fn make_obj(&mut self, proto: u32) -> Option<Obj> {
        make(self, proto)
    }

    fn place_obj(&mut self, obj: Obj, place: Place) -> Option<Obj> {
        put(self, obj, place)
    }

    fn move_obj(&mut self, obj: Obj, place: Place) {
        let Some(pointer) = locate(obj).filter(|_| !self.is_fixture(obj) && grants::call_off(obj, place)) else {
            return;
        };
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        let ((), returned) = self.attempt(|| unsafe { sys::sp_detach_obj(pointer) });
        put(self, obj, place);
        if !returned {
            rethrow();
        }
    }

    fn discard(&mut self, obj: Obj, for_good: bool) {
        if !grants::call_off(obj, Place::Nowhere) {
            return objects::end(obj.address());
        }
        if for_good {
            artifacts::note_destruction(self, obj);
        }
        let Some(pointer) = locate(obj) else { return };
        // SAFETY: `locate` has just found it live. The event belongs to the object, so freeing it sooner cancels that.
        if !self.attempt(|| unsafe { sys::sp_extract_soon(pointer) }).1 {
            rethrow();
        }
        if let Some(pointer) = locate(obj) {
            objects::end(obj.address());
            // SAFETY: `locate` gives only a live object, and no effect has run since.
            self.effect(|| unsafe { sys::sp_detach_obj(pointer) });
        }
    }

    fn set_timer(&mut self, obj: Obj, pulses: u32) {
        if !self.is_fixture(obj) {
            self.effect(|| with!(locate(obj), sp_set_timer(pulses as i32)));
        }
    }

    fn item_ability(&mut self, id: u32, obj: Obj, user: Option<Char>, struck: Option<Char>, arguments: &[u8]) -> bool {
        let (Some(obj), Ok(arguments)) = (locate(obj), std::ffi::CString::new(arguments)) else {
            return false;
        };
        let [user, victim] = [user, struck].map(|ch| chars::pointer_or_null(ch.filter(|&ch| living(ch).is_some())));
        let (hit, arguments) = (struck.is_some(), if struck.is_some() { std::ptr::null() } else { arguments.as_ptr() });
        // SAFETY: the object was just found live, each character is checked or null, and the text outlives the call.
        self.effect(|| unsafe { sys::sp_ability_begin(id, hit, obj, user, victim, arguments) })
    }

    fn reload_abilities(&mut self) -> Option<String> {
        // SAFETY: the shim gives null, or a C string that lasts until the next call.
        let complaint = self.attempt(|| unsafe { bytes(sys::sp_abilities_reload()) }).0;
        complaint.map(|text| String::from_utf8_lossy(text).into_owned())
    }
}
