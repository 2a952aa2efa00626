//! The events that time brings: `PULSE` and `HOUR`.

use super::hearers::Hearers;
use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use super::{Cx, hazard};
use crate::hint::unlikely;
use crate::lang::{Event, Filter, Kind};
use crate::world::{Keep, Obj, Place, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    #[inline(always)]
    pub fn tick(&mut self, slot: &Slot, me: Thing) {
        if let Thing::Obj(obj) = me {
            return self.apart().tick_obj(slot, obj);
        }
        self.count_tick(slot, me);
    }

    #[inline(never)]
    fn tick_obj(&mut self, slot: &Slot, obj: Obj) {
        self.watch_floor(slot, obj);
        if !self.sleeps(obj) {
            let forbid = self.freeing(hazard::COMMANDS | hazard::BURNS);
            self.forbidding(forbid, |cx| cx.count_tick(slot, Thing::Obj(obj)));
        }
    }

    /// Time does not pass for an object in a container, or in no room.
    fn sleeps(&self, obj: Obj) -> bool {
        self.w.obj(obj).is_none_or(|facts| matches!(facts.place, Place::Inside(_)))
            || room_of(self.w, Thing::Obj(obj)).is_none()
    }

    /// Each trigger counts down to 1. At first sight it starts anywhere, so that instances differ.
    #[inline(always)]
    fn count_tick(&mut self, slot: &Slot, me: Thing) {
        for entry in slot.of(Event::Pulse) {
            let mut due = true;
            let _ = self.update(me, entry.trigger.key, Keep::Transient, |left| {
                due = unlikely(left <= 1);
                if due { left } else { left - 1 }
            });
            if due {
                self.apart().restart_count(slot, entry, &mut Scene::new(me, None));
            }
        }
    }

    #[cold]
    fn restart_count(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) {
        let (Filter::Every(period), key) = (entry.trigger.filter, entry.trigger.key) else { return };
        let left = if period == 1 || self.get(scene.me, key) == 1 { 1 } else { self.w.roll(1, period).max(1) };
        if period > 1 {
            self.mark(scene.me, key, if left == 1 { period } else { left - 1 });
        }
        if left == 1 {
            self.attempt(slot, entry, scene);
        }
    }

    /// The room meant by a tick. Every known host passes its vnum there, and its index everywhere else.
    pub fn ticked_room(&self, passed: i32) -> Option<Room> {
        let ticking = |room: &Room| {
            self.e
                .tenant(Kind::Room, room.0)
                .is_some_and(|slot| slot.tenancy().own_ticks || slot.tenancy().ticks_for_us)
        };
        let by_vnum = self.w.room(passed).filter(ticking);
        let by_index = u32::try_from(passed).ok().map(Room).filter(ticking);
        let mut loaded = self.e.loaded.borrow_mut();
        if by_vnum.is_some() != by_index.is_some() {
            loaded.ticks_pass_index = by_index.is_some();
        }
        if loaded.ticks_pass_index { by_index } else { by_vnum }
    }

    pub(super) fn strike_hour(&mut self, hour: i32) {
        let rooms = self.e.records().rooms_with(Event::Hour);
        let mut hearers: Hearers = rooms.iter().map(|slot| Thing::Room(Room(slot.index))).collect();
        self.seek(Event::Hour, self.w.all_chars().map(|(ch, _)| ch), &mut hearers);
        self.seek(Event::Hour, self.w.all_objs(), &mut hearers);
        hearers.retain(|&mut thing| !matches!(thing, Thing::Obj(obj) if self.sleeps(obj)));
        for hearer in hearers {
            self.e.refill();
            self.fire_on(hearer, Event::Hour, &mut Scene { subject: hour as u64, ..Scene::new(hearer, None) });
        }
    }
}
