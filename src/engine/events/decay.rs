//! `DECAY`. The host calls an object's proc only if its timer runs out on the floor. So the timer of an object with
//! such a trigger is watched, and ended here just before the host would end it.

use crate::engine::later::jobs::Job;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::engine::{Cx, Restore};
use crate::lang::*;
use crate::world::{Obj, Pin, Place, Thing, World};

/// The number of the watch that counts.
const WATCH: Key = Key::new(KeyKind::Mark, b"timer");
/// The host's event and our pulse may come in either order within one pulse.
const LAST_MOMENT: u32 = 1;

impl<W: World> Cx<'_, W> {
    /// For an object that is new, or whose timer has just been set.
    pub fn watch_timer(&mut self, obj: Obj) {
        let me = Thing::Obj(obj);
        if self.slot_of(me).is_some_and(|slot| slot.has(Event::Decay))
            && !self.e.scheduler.is_full()
            && let Some(left) = self.w.timer_left(obj)
            && let Some(pin) = self.w.pin(me)
        {
            let number = self.get(me, WATCH) % i32::MAX + 1;
            self.mark(me, WATCH, number);
            self.schedule(left.saturating_sub(LAST_MOMENT), Job::Timer(pin, number));
        }
    }

    pub fn look_at_timer(&mut self, pin: Pin, number: i32) {
        let Some(me @ Thing::Obj(obj)) = self.w.find(&pin).filter(|&me| self.get(me, WATCH) == number) else {
            return;
        };
        let (Some(slot), Some(left)) = (self.slot_of(me), self.w.timer_left(obj)) else { return };
        if left > LAST_MOMENT {
            return self.schedule(left - LAST_MOMENT, Job::Timer(pin, number));
        }
        let is_on_floor = |w: &W| w.obj(obj).is_some_and(|facts| matches!(facts.place, Place::Floor(_)));
        if is_on_floor(self.w) {
            // The host will tell the proc, and must do so before anybody picks it up.
            self.w.decay(obj);
        } else if room_of(self.w, me).is_none() {
            // Its owner is not in the game.
        } else if self.decay(slot, obj) {
            self.spill(obj);
            self.dispose(obj, true);
        } else {
            self.w.decay(obj);
        }
    }

    /// What a container holds outlasts it, as when the host lets it decay.
    fn spill(&mut self, obj: Obj) {
        let Some(place) = self.w.obj(obj).map(|facts| facts.place) else { return };
        let contents: Vec<_> = self.w.contents(Place::Inside(obj)).collect();
        contents.into_iter().for_each(|inner| self.w.move_obj(inner, place.holder().map_or(place, Place::Carried)));
    }

    /// True if the host should print nothing. Either way the object goes.
    pub fn decay(&mut self, slot: &Slot, obj: Obj) -> bool {
        let _decaying = Restore::set(&self.e.decaying, Some((obj.address(), false)));
        self.use_of(slot, Event::Decay, &mut Scene::about(obj, None))
            || self.e.decaying.get().is_some_and(|(_, purged)| purged)
    }
}
