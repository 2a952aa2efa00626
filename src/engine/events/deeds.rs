//! Deeds that a trigger may refuse: the rule for all of them, and `DOOR`, `CAST` and decanting.

use crate::engine::Cx;
use crate::engine::frame::Restore;
use crate::engine::hearers::Hearers;
use crate::engine::scene::{Facts, Scene};
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Char, Obj, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs a deed's triggers with `ask`, and says whether the host must abandon the deed: one of them refused it,
    /// or something that it needs is gone. An action that would move one of its parties comes just after it.
    pub fn vetoes(&mut self, scene: &mut Scene, ask: impl FnOnce(&mut Self, &mut Scene)) -> bool {
        let (actor, victim, item) = (scene.actor, scene.victim, scene.item);
        let standing = |w: &W| {
            let room = |ch: Option<Char>| w.char(ch?).filter(|facts| facts.alive).map(|facts| facts.room);
            (room(actor), room(victim), item.and_then(|item| Some((w.obj(item)?.place, w.outermost(item)?))))
        };
        let before = standing(self.w);
        self.in_deed(|cx| ask(cx, scene));
        let party_ended = [actor, victim].into_iter().flatten().any(|ch| self.is_doomed(ch));
        scene.blocked || party_ended || scene.stirred && standing(self.w) != before
    }

    /// Runs triggers of something that the host is about to do, and will do unless they refuse.
    pub fn in_deed<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let _in_deed = Restore::set(&self.e.frame.in_deed, true);
        body(self)
    }

    /// Fires the event on each hearer in turn, until one refuses or the item has gone.
    pub fn ask_each(&mut self, hearers: &[Thing], event: Event, scene: &mut Scene) {
        for &hearer in hearers {
            self.fire_on(hearer, event, scene);
            if scene.blocked || scene.stirred && scene.item.is_some_and(|item| self.w.obj(item).is_none()) {
                return;
            }
        }
    }

    /// A drink is about to go from `vessel` into another. Nobody drinks yet, so only a trigger that could refuse
    /// is asked. True refuses.
    pub fn decanting(&mut self, ch: Char, vessel: Obj) -> bool {
        let Some(slot) = self.slot_of(Thing::Obj(vessel)) else { return false };
        self.vetoes(&mut Scene::about(vessel, Some(ch)), |cx, scene| {
            for entry in slot.of(Event::Consume).filter(|entry| entry.can_block()) {
                if !scene.blocked {
                    cx.attempt(slot, entry, scene);
                }
            }
        })
    }

    pub fn door(&mut self, ch: Char, dir: Dir, deed: DoorDeed) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(ch)) else { return false };
        let mut hearers = Hearers::new();
        self.seek_around(Event::Door, room, Some(ch), &mut hearers);
        if hearers.is_empty() {
            return false;
        }
        let mut scene = Scene {
            subject: 1 << deed as u8,
            label: deed.word().as_bytes(),
            ..Scene::new(Thing::Room(room), Some(ch))
        };
        scene.facts.dir = Some(dir);
        let leads_to = |w: &W| w.exit(room, dir).map(|exit| exit.to);
        let before = leads_to(self.w);
        self.vetoes(&mut scene, |cx, scene| cx.ask_each(&hearers, Event::Door, scene)) || leads_to(self.w) != before
    }

    pub fn casting(&mut self, caster: Char, spell: i32, victim: Option<Char>, item: Option<Obj>) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(caster)) else { return false };
        let mut hearers = Hearers::new();
        self.seek(Event::Cast, [room], &mut hearers);
        self.seek(Event::Cast, victim, &mut hearers);
        self.seek(Event::Cast, item, &mut hearers);
        let facts = Facts { spell, ..Facts::default() };
        let scene =
            || Scene { victim, item, subject: spell as u64, facts, ..Scene::new(Thing::Room(room), Some(caster)) };
        let refused =
            !hearers.is_empty() && self.vetoes(&mut scene(), |cx, scene| cx.ask_each(&hearers, Event::Cast, scene));
        self.e.in_progress.casting.set((!refused).then_some((caster, spell)));
        refused
    }
}
