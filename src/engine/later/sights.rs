//! `ACT`: what a mob saw. The host is in the middle of printing it, so the mob reacts on the next pulse.

use crate::engine::Cx;
use crate::engine::run::dispatch::matches;
use crate::engine::scene::{Past, Scene};
use crate::engine::whereabouts::{Crowd, room_of};
use crate::lang::*;
use crate::world::{Char, Pin, Seen, Thing, World};

/// Something that a mob saw.
pub struct Sight {
    mob: Pin,
    actor: Option<Pin>,
    victim: Option<Pin>,
    item: Option<Pin>,
    past: Past,
    text: Box<[u8]>,
    outline: Box<[u8]>,
    depth: u8,
}

impl<W: World> Cx<'_, W> {
    /// The mobs in the actor's room, but for `except`, that might react to a message.
    pub fn witnesses(&self, actor: Char, except: Option<Char>) -> Crowd {
        let mut mobs = Crowd::new();
        let Some(room) = room_of(self.w, Thing::Char(actor)) else { return mobs };
        for mob in self.w.people(room).filter(|&mob| Some(mob) != except && self.is_witness(mob, actor)) {
            mobs.push(mob);
        }
        mobs
    }

    /// For a message to one reader, which is how the host gives speech to each listener.
    pub fn lone_witness(&self, actor: Char, reader: Option<Char>) -> Crowd {
        let room = room_of(self.w, Thing::Char(actor));
        let is_here = |&mob: &Char| room.is_some() && room_of(self.w, Thing::Char(mob)) == room;
        reader.filter(|&mob| self.is_witness(mob, actor)).filter(is_here).into_iter().collect()
    }

    fn is_witness(&self, mob: Char, actor: Char) -> bool {
        // Whether one who sleeps notices is up to each trigger.
        let sees = || self.w.can_see(mob, actor) || self.w.char(mob).is_some_and(|facts| !facts.awake);
        self.slot_of(Thing::Char(mob)).is_some_and(|slot| slot.has(Event::Act)) && mob != actor && sees()
    }

    /// The host is in the middle of printing this, so the mob reacts on the next pulse.
    pub fn saw(&mut self, mob: Char, seen: &Seen) {
        let Seen { actor, victim, item, .. } = *seen;
        let text = &seen.text[..];
        let (mob, heard) = (Thing::Char(mob), Heard::new(text));
        let scene = Scene { heard: Some(&heard), ..Scene::new(mob, None) };
        let wanted = !self.e.scheduler.is_full()
            && self
                .slot_of(mob)
                .is_some_and(|slot| slot.of(Event::Act).any(|entry| !entry.is_running() && matches(entry, &scene)));
        let Some(mob) = (wanted && self.depth() < limits::DEPTH && self.spend(64)).then(|| self.w.pin(mob)).flatten()
        else {
            return;
        };
        let past = Past { actor_name: self.lasting_name(Thing::Char(actor)), ..Past::default() };
        let [actor, victim, item] =
            [Some(Thing::Char(actor)), victim.map(Thing::Char), item.map(Thing::Obj)].map(|thing| self.w.pin(thing?));
        let depth = self.depth();
        self.schedule(
            1,
            Sight { mob, actor, victim, item, past, text: text.into(), outline: seen.outline[..].into(), depth }.into(),
        );
    }

    pub fn react(&mut self, sight: &Sight) {
        let Some(mob) = self.w.find(&sight.mob) else { return };
        let heard = Heard::new(&sight.text);
        let mut scene = Scene {
            victim: self.find_char(sight.victim),
            item: self.find_obj(sight.item),
            heard: Some(&heard),
            label: &sight.outline,
            past: Some(&sight.past),
            ..Scene::new(mob, self.find_char(sight.actor))
        };
        self.at_depth(sight.depth, |cx| cx.fire_on(mob, Event::Act, &mut scene));
    }
}
