//! The event of the host's ticks: `PULSE`.

use crate::engine::Cx;
use crate::engine::records::slot::{Entry, Slot};
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Keep, Obj, Place, Thing, World};

impl<W: World> Cx<'_, W> {
    pub fn tick(&mut self, slot: &Slot, me: Thing) {
        if let Thing::Obj(obj) = me {
            return self.tick_obj(slot, obj);
        }
        self.count_tick(slot, me);
    }

    fn tick_obj(&mut self, slot: &Slot, obj: Obj) {
        self.watch_floor(slot, obj);
        if !self.sleeps(obj) {
            let forbid = self.freeing(Hazards::COMMANDS | Hazards::BURNS);
            self.forbidding(forbid, |cx| cx.count_tick(slot, Thing::Obj(obj)));
        }
    }

    /// Time does not pass for an object in a container, or in no room.
    pub fn sleeps(&self, obj: Obj) -> bool {
        self.w.obj(obj).is_none_or(|facts| matches!(facts.place, Place::Inside(_)))
            || room_of(self.w, Thing::Obj(obj)).is_none()
    }

    /// Each trigger counts down to 1. At first sight it starts anywhere, so that instances differ.
    fn count_tick(&mut self, slot: &Slot, me: Thing) {
        for entry in slot.of(Event::Pulse) {
            let mut due = true;
            let _ = self.update(me, entry.trigger.key, Keep::Transient, |left| {
                due = left <= 1;
                if due { left } else { left - 1 }
            });
            if due {
                self.restart_count(slot, entry, &mut Scene::new(me, None));
            }
        }
    }

    fn restart_count(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) {
        let (Filter::Every(period), key) = (entry.trigger.filter, entry.trigger.key) else { return };
        let left = if period == 1 || self.get(scene.me, key) == 1 { 1 } else { self.w.roll(1, period).max(1) };
        if period > 1 {
            self.mark(scene.me, key, if left == 1 { period } else { left - 1 });
        }
        if left == 1 {
            self.tick_when_able(slot, entry, scene);
        }
    }
}
