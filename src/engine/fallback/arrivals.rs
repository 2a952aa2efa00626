//! Without the arrival hook, the host tells only rooms that hold our proc. So the room where an object with `ENTER`
//! lies is bound for as long as it lies there.

use crate::engine::Cx;
use crate::engine::later::jobs::Job;
use crate::engine::records::slot::Slot;
use crate::lang::*;
use crate::world::{Obj, Pin, Place, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Without the arrival hook, the host tells only bound rooms; so the room that an `ENTER` object lies in is bound.
    pub fn watch_floor(&mut self, slot: &Slot, obj: Obj) {
        if slot.has(Event::Enter)
            && !self.has_hook(Hook::Arrived)
            && let Some(Place::Floor(room)) = self.w.obj(obj).map(|facts| facts.place)
        {
            self.borrow_room(room);
        }
    }

    /// The command that its holder is typing may drop it.
    pub fn watch_floor_soon(&mut self, slot: &Slot, obj: Obj) {
        if slot.has(Event::Enter)
            && !self.has_hook(Hook::Arrived)
            && let Some(pin) = self.w.pin(Thing::Obj(obj))
        {
            self.schedule(1, Job::Locate(pin));
        }
    }

    pub fn locate(&mut self, pin: Pin) {
        if let Some((obj, slot)) = self.find_obj(Some(pin)).and_then(|obj| Some((obj, self.slot_of(Thing::Obj(obj))?)))
        {
            self.watch_floor(slot, obj);
        }
    }
}
