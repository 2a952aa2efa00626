//! The event of the host's ticks: `PULSE`.

use crate::engine::Cx;
use crate::engine::records::entry::Entry;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Keep, Obj, Place, Thing, World};

impl<W: World> Cx<'_, W> {
    pub fn tick(&mut self, slot: &Slot, me: Thing) {
        let mut forbid = Hazards::NONE;
        if let Thing::Obj(obj) = me {
            self.watch_floor(slot, obj);
            if self.sleeps(obj) {
                return;
            }
            forbid = self.freeing(Hazards::COMMANDS | Hazards::BURNS);
        }
        // Each trigger counts down to 1. At first sight it starts anywhere, so that instances differ.
        for entry in slot.of(Event::Pulse) {
            let left = self.update(me, entry.trigger.key, Keep::Transient, |left| left - i32::from(left > 1));
            if !left.is_ok_and(|left| left > 1) {
                self.restart_count(slot, entry, me, forbid);
            }
        }
    }

    /// Time does not pass for an object in a container, or in no room.
    pub fn sleeps(&self, obj: Obj) -> bool {
        self.w.place_of(obj).is_none_or(|place| matches!(place, Place::Inside(_)))
            || room_of(self.w, Thing::Obj(obj)).is_none()
    }

    #[cold]
    fn restart_count(&mut self, slot: &Slot, entry: &Entry, me: Thing, forbid: Hazards) {
        let (Filter::Every(period), key) = (entry.trigger.filter, entry.trigger.key) else { return };
        let left = if period == 1 || self.get(me, key) == 1 { 1 } else { self.w.roll(1, period).max(1) };
        if period > 1 {
            self.mark(me, key, if left == 1 { period } else { left - 1 });
        }
        if left == 1 {
            self.forbidding(forbid, |cx| cx.tick_when_able(slot, entry, &mut Scene::new(me, None)));
        }
    }
}
