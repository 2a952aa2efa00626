//! The events of objects that change hands or are used.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::records::homes::Homes;
use crate::engine::records::slot::Slot;
use crate::engine::run::dispatch::matches;
use crate::engine::scene::{Facts, Scene};
use crate::engine::whereabouts::{each_within, room_of};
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
        let (Some(room), Some(facts)) = (room_of(self.w, Thing::Char(ch)), self.w.obj(obj)) else { return false };
        let outer = self.w.outermost(obj);
        match facts.place {
            // The host may still be emptying a container that a trigger has purged.
            Place::Inside(_) if outer == Some(Place::Nowhere) => return true,
            Place::Floor(from) if self.e.homes.get() == Homes::Any => self.note_home(obj, from, Keep::Transient),
            _ => {}
        }
        let to = match event {
            Event::Get => Some(Place::Carried(ch)),
            Event::Drop => Some(Place::Floor(room)),
            _ => receiver.map(Place::Carried),
        };
        if to.is_some_and(|to| self.would_overload(ch, &[obj], to)) {
            return true;
        }
        let mut others = Hearers::new();
        self.seek(event, [room], &mut others);
        self.seek(event, receiver, &mut others);
        let mut hearers = Hearers::new();
        self.seek(event, [obj], &mut hearers);
        hearers.extend_from_slice(&others);
        // A bag is no way round a veto. But nothing may keep a player from their own corpse.
        let takes_contents = match event {
            Event::Drop | Event::Offer => true,
            Event::Get => outer.and_then(Place::holder) != Some(ch) && !facts.player_corpse,
            _ => false,
        };
        let mut contents = Vec::new();
        if takes_contents && (self.e.any(Kind::Obj, event) || !others.is_empty()) {
            each_within(self.w, Place::Inside(obj), &mut |inner| contents.push(inner));
        }
        if hearers.is_empty() && contents.is_empty() {
            return false;
        }
        let verb = self.e.in_progress.typed.get().filter(|typed| typed.0 == ch).map_or(0, |typed| typed.1);
        let scene_of = |cx: &Self, item| Scene {
            victim: receiver,
            subject: cx.vnum_of_obj(Some(item)),
            facts: Facts { verb, ..Facts::default() },
            ..Scene::about(item, Some(ch))
        };
        // The host has picked an empty slot already, and will not look at it again.
        let filled = (event == Event::Wear).then(|| self.w.filled_slots(ch));
        let mut scene = scene_of(self, obj);
        let refused = self.vetoes(&mut scene, |cx, scene| {
            for inner in contents {
                let mut inside = scene_of(cx, inner);
                cx.ask_about_contents(event, &others, &mut inside);
                (scene.blocked, scene.stirred) = (inside.blocked, scene.stirred || inside.stirred);
                if inside.blocked || !cx.spend(1) {
                    // With no work left the rest cannot be asked, and any of them might refuse.
                    scene.blocked = true;
                    return;
                }
            }
            cx.ask_each(&hearers, event, scene);
        });
        refused || filled.is_some_and(|before| self.w.filled_slots(ch) & !before != 0)
    }

    /// Something in a container that is being handled is only put to the triggers that could refuse it.
    fn ask_about_contents(&mut self, event: Event, others: &[Thing], scene: &mut Scene) {
        for hearer in [scene.me].into_iter().chain(others.iter().copied()) {
            let Some(slot) = self.slot_of(hearer) else { continue };
            scene.turn_to(hearer);
            // One with no test of its own says the same of the container, and is asked about that.
            let is_own = Some(hearer) == scene.item.map(Thing::Obj);
            let tests = |trigger: &Trigger| {
                trigger.filter != Filter::Any
                    || !trigger.conditions.is_empty()
                    || trigger.steps.iter().any(|step| matches!(step.op, Op::When(..)))
            };
            for entry in slot.of(event).filter(|entry| entry.can_block() && (is_own || tests(&entry.trigger))) {
                if !scene.blocked && matches(entry, scene) {
                    self.attempt(slot, entry, scene);
                }
            }
        }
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
}
