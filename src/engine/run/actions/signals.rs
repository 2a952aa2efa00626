//! `signal`.

use crate::engine::hearers::Hearers;
use crate::engine::run::Run;
use crate::engine::scene::{Facts, Scene};
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Char, Obj, Place, Room, World};

impl<W: World> Run<'_, '_, W> {
    pub fn signal(&mut self, name: Key, target: Target, for_each: Option<Target>) {
        let item = self.scene.item;
        let who = match for_each {
            None => return self.pass_signal_on(name, target, item),
            Some(Target::Me) => Who::Me,
            Some(Target::Who(who)) => who,
            Some(objects) => {
                return self.each_obj(objects, |run, mut obj| {
                    // An earlier signal may have destroyed it.
                    if run.w.renew(&mut obj) && run.spend(4) {
                        run.pass_signal_on(name, target, Some(obj));
                    }
                });
            }
        };
        self.each(who, |run, ch| run.send_signal(name, target, Some(ch), item, Facts::default()));
    }

    /// With the same actor, for whom a signal is no way round what a `wait` means.
    fn pass_signal_on(&mut self, name: Key, target: Target, item: Option<Obj>) {
        let Scene { me, actor, facts, .. } = *self.scene;
        let is_away = |actor: Char| room_of(self.w, actor.into()) != room_of(self.w, me);
        let actor_left = (facts.waited || facts.actor_left) && actor.is_some_and(is_away);
        let late = Facts { sent_late: self.is_paying_late(), actor_left, ..Facts::default() };
        self.send_signal(name, target, actor, item, late);
    }

    fn send_signal(&mut self, name: Key, target: Target, actor: Option<Char>, item: Option<Obj>, late: Facts) {
        let mut hearers = Hearers::new();
        match (target, self.here()) {
            (Target::Room, Some(here)) => self.gather_rooms(&mut hearers, [here].into_iter()),
            (Target::Zone, Some(here)) => self.gather_rooms(&mut hearers, self.w.rooms_of(self.w.zone_of(here))),
            _ => hearers.extend(self.things(target)),
        }
        let (me, mine) = (self.scene.me, self.scene.facts);
        let bystander = !actor.is_some_and(|actor| self.is_consenting(actor));
        for &hearer in &hearers {
            let facts = Facts {
                muted: mine.muted,
                bystander,
                extra_blow: mine.extra_blow,
                dying: mine.dying && hearer == me,
                ..late
            };
            let mut scene = Scene { subject: name.bits(), facts, item, ..Scene::new(hearer, actor) };
            if !self.spend(4) {
                break;
            }
            self.signal_when_able(&mut scene);
            self.scene.ended |= (scene.ended || scene.replaced) && hearer == me;
        }
    }

    /// The rooms first, then their mobs, then their objects, held ones too.
    fn gather_rooms(&self, hearers: &mut Hearers, rooms: impl Iterator<Item = Room> + Clone) {
        self.spend(rooms.size_hint().0);
        self.seek(Event::Signal, rooms.clone(), hearers);
        for room in rooms.clone().filter(|&room| self.w.people(room).next().is_some()) {
            self.seek(Event::Signal, self.w.people(room), hearers);
        }
        for room in rooms.take_while(|_| self.e.any(Kind::Obj, Event::Signal)) {
            self.seek_in(Event::Signal, Place::Floor(room), hearers);
            for ch in self.w.people(room) {
                self.seek_in(Event::Signal, Place::Carried(ch), hearers);
                self.seek_in(Event::Signal, Place::Worn(ch), hearers);
            }
        }
    }
}
