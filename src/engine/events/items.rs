//! The events of objects that change hands, are used or decay.

use crate::engine::hearers::Hearers;
use crate::engine::records::homes::Homes;
use crate::engine::records::slot::Slot;
use crate::engine::scene::{Facts, Scene};
use crate::engine::whereabouts::{outermost, room_of};
use crate::engine::{Cx, Restore};
use crate::lang::*;
use crate::world::{Char, Keep, Obj, Place, Thing, World};

impl<W: World> Cx<'_, W> {
    fn vnum_of_obj(&self, obj: Option<Obj>) -> u64 {
        obj.map_or(-1, |obj| self.w.vnum_of(Kind::Obj, obj.proto as u32)) as u64
    }

    pub fn given(&mut self, mob: Char, item: Option<Obj>, giver: Option<Char>) {
        let mut scene =
            Scene { victim: Some(mob), item, subject: self.vnum_of_obj(item), ..Scene::new(Thing::Char(mob), giver) };
        self.fire_on(scene.me, Event::Give, &mut scene);
    }

    pub fn bribed(&mut self, giver: Char, mob: Char, copper: i32) {
        let mut scene =
            Scene { victim: Some(mob), subject: copper.max(0) as u64, ..Scene::new(Thing::Char(mob), Some(giver)) };
        scene.facts.amount = copper;
        self.fire_on(scene.me, Event::Bribe, &mut scene);
    }

    /// `GET`, `DROP`, `WEAR`, `REMOVE`, `CONSUME` or `OFFER`. True refuses.
    pub fn handling(&mut self, event: Event, ch: Char, obj: Obj, receiver: Option<Char>) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(ch)) else { return false };
        match self.w.obj(obj).map(|facts| facts.place) {
            // The host may still be emptying a container that a trigger has purged.
            Some(Place::Inside(_)) if outermost(self.w, obj) == Some(Place::Nowhere) => return true,
            Some(Place::Floor(from)) if self.e.homes.get() == Homes::Any => self.note_home(obj, from, Keep::Transient),
            _ => {}
        }
        let mut hearers = Hearers::new();
        self.seek(event, [obj], &mut hearers);
        self.seek(event, [room], &mut hearers);
        self.seek(event, receiver, &mut hearers);
        let scene = |cx: &Self| Scene {
            victim: receiver,
            subject: cx.vnum_of_obj(Some(obj)),
            facts: Facts {
                verb: cx.e.in_progress.typed.get().filter(|typed| typed.0 == ch).map_or(0, |typed| typed.1),
                ..Facts::default()
            },
            ..Scene::about(obj, Some(ch))
        };
        if hearers.is_empty() {
            return false;
        }
        // The host has picked an empty slot already, and will not look at it again.
        let filled = (event == Event::Wear).then(|| self.w.filled_slots(ch));
        self.vetoes(&hearers, event, &mut scene(self))
            || filled.is_some_and(|before| self.w.filled_slots(ch) & !before != 0)
    }

    /// The host is about to free an object under a trigger's feet.
    pub fn extracting(&mut self, obj: Obj, for_good: bool) {
        self.dispose(obj, for_good);
    }

    /// The host uses the object and the actor afterwards, unless told that the call was handled.
    pub fn use_of(&mut self, slot: &Slot, event: Event, scene: &mut Scene) -> bool {
        let (me, actor, forbid) = (scene.me, scene.actor.map(Thing::Char), self.freeing(Hazards::COMMANDS));
        let (mine, theirs) = (self.w.moment(me), actor.map(|actor| (actor, self.w.moment(actor))));
        self.forbidding(forbid, |cx| cx.fire(slot, event, scene));
        scene.blocked
            || self.w.anything_since(mine)
                && (self.w.has_moved(me, mine) || theirs.is_some_and(|(actor, before)| self.w.has_moved(actor, before)))
    }

    pub fn decay(&mut self, slot: &Slot, obj: Obj) -> bool {
        let _decaying = Restore::set(&self.e.decaying, Some((Thing::Obj(obj).address(), false)));
        self.use_of(slot, Event::Decay, &mut Scene::about(obj, None))
            || self.e.decaying.get().is_some_and(|(_, purged)| purged)
    }
}
