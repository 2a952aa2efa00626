//! Making, moving and removing objects.

use super::chars::living;
use super::{Duris, bytes, chars, objects, rethrow, rooms};
use crate::lang::*;
use crate::sys;
use crate::world::*;
/// Puts an object that is nowhere into a place, or discards it.
fn put(host: &mut Duris, obj: Obj, place: Place) -> Option<Obj> {
    let pointer = objects::locate(obj)?;
    // SAFETY: the object was just located, and each destination is checked right before its use.
    let ((), returned) = host.attempt(|| unsafe {
        match place {
            _ if objects::place(pointer) != Place::Nowhere => {}
            Place::Floor(room) => sys::sp_obj_to_room(pointer, room.index() as i32),
            // The dying can still be given something, for their corpse.
            Place::Carried(ch) | Place::Worn(ch) => match chars::present(ch) {
                Some(ch) if matches!(place, Place::Worn(_)) && sys::sp_free_slot(pointer, ch) >= 0 => {
                    sys::sp_equip(pointer, ch, sys::sp_free_slot(pointer, ch))
                }
                Some(ch) => sys::sp_obj_to_char(pointer, ch),
                None => {}
            },
            Place::Inside(outer) => {
                if let Some(outer) =
                    objects::facts(outer).filter(|outer| outer.container).and_then(|outer| objects::locate(outer.obj))
                {
                    sys::sp_obj_to_obj(pointer, outer);
                }
            }
            Place::Nowhere => {}
        }
    });
    let placed = objects::facts(objects::expected_in(obj, place));
    if let Some(stray) = placed.filter(|facts| facts.place == Place::Nowhere) {
        discard(host, stray.obj, false);
    }
    if !returned {
        rethrow();
    }
    placed.filter(|facts| facts.place != Place::Nowhere).map(|facts| facts.obj)
}

pub fn discard(host: &mut Duris, obj: Obj, for_good: bool) {
    let Some(pointer) = objects::locate(obj) else { return };
    // SAFETY: just located. The event belongs to the object, so freeing it sooner cancels that.
    if !host.attempt(|| unsafe { sys::sp_extract_soon(pointer, for_good) }).1 {
        rethrow();
    }
    if let Some(pointer) = objects::locate(obj) {
        objects::end(obj.address());
        // SAFETY: just located.
        host.effect(|| unsafe { sys::sp_detach_obj(pointer) });
    }
}

impl Items for Duris {
    fn load_obj(&mut self, proto: u32, place: Place) -> Option<Obj> {
        let proto = rooms::checked(Kind::Obj, proto as i32)?;
        // SAFETY: a prototype in range; the host gives null or a live object.
        let obj = unsafe { objects::handle(self.effect(|| sys::sp_read_object(proto as i32))) }?;
        put(self, obj, place)
    }

    fn move_obj(&mut self, obj: Obj, place: Place) {
        let Some(pointer) = objects::locate(obj) else { return };
        // SAFETY: just located.
        let ((), returned) = self.attempt(|| unsafe { sys::sp_detach_obj(pointer) });
        put(self, obj, place);
        if !returned {
            rethrow();
        }
    }

    fn discard(&mut self, obj: Obj, for_good: bool) {
        discard(self, obj, for_good);
    }

    fn set_timer(&mut self, obj: Obj, pulses: u32) {
        let locate = objects::locate;
        self.effect(|| with!(locate(obj), sp_set_timer(pulses as i32)));
    }

    fn item_ability(&mut self, id: u32, obj: Obj, user: Option<Char>, struck: Option<Char>, arguments: &[u8]) -> bool {
        let (Some(obj), Ok(arguments)) = (objects::locate(obj), std::ffi::CString::new(arguments)) else {
            return false;
        };
        let [user, victim] = [user, struck].map(|ch| chars::pointer_or_null(ch.filter(|&ch| living(ch).is_some())));
        let (hit, arguments) = (struck.is_some(), if struck.is_some() { std::ptr::null() } else { arguments.as_ptr() });
        // SAFETY: a located object, living characters or nulls, and a C string or null.
        self.effect(|| unsafe { sys::sp_ability_begin(id, hit, obj, user, victim, arguments) })
    }

    fn reload_abilities(&mut self) -> Option<String> {
        // SAFETY: null, or a C string that lasts until the next call.
        let complaint = self.attempt(|| unsafe { bytes(sys::sp_abilities_reload()) }).0;
        complaint.map(|text| String::from_utf8_lossy(text).into_owned())
    }
}
