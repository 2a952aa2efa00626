//! The events of things that characters say and do, as the host's hooks report them.

use super::births::Homes;
use super::fire::matches;
use super::hearers::{Anybody, Hearers};
use super::scene::{Facts, Past, Scene, is_alive_in, outermost, room_of};
use super::scheduler::Job;
use super::targets::Crowd;
use super::{Cx, Engine};
use crate::lang::*;
use crate::world::{Char, Keep, Obj, Pin, Place, Room, Thing, World, Zone};

/// Something that a mob saw.
pub struct Sight {
    mob: Pin,
    actor: Option<Pin>,
    victim: Option<Pin>,
    item: Option<Pin>,
    past: Past,
    text: Box<[u8]>,
    depth: u8,
}

impl Engine {
    /// Whether anything here listens to a player.
    #[inline(always)]
    pub fn is_overheard<W: World>(&self, w: &mut W, speaker: Char, room: Room) -> bool {
        Cx { e: self, w }.seek_near(Event::Speech, speaker, room, &mut Anybody)
    }

    /// Whether a trigger is running, so that the host must not free anything.
    pub fn is_running(&self) -> bool {
        self.frame.get().depth() != 0
    }
}

impl<W: World> Cx<'_, W> {
    pub fn speech(&mut self, speaker: Char, room: Room, text: &[u8]) {
        let (mut hearers, heard) = (Hearers::new(), Heard::new(text));
        self.seek_near(Event::Speech, speaker, room, &mut hearers);
        let mut scene = Scene { heard: Some(&heard), ..Scene::new(Thing::Room(room), Some(speaker)) };
        for hearer in &hearers {
            if self.slot_of(*hearer).is_some_and(|slot| slot.may_hear(&heard)) {
                let listening = |w: &W, _: &Scene| is_alive_in(w, speaker, room);
                self.broadcast(std::slice::from_ref(hearer), room, Event::Speech, &mut scene, listening);
            }
        }
    }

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

    /// Asks each hearer in turn, and says whether the host must abandon the deed: one of
    /// them refused it, or one of its parties is no longer where it was.
    #[inline(never)]
    fn vetoes(&mut self, hearers: &[Thing], event: Event, scene: &mut Scene) -> bool {
        let (actor, victim, item) = (scene.actor, scene.victim, scene.item);
        let standing = |w: &W| {
            let room = |ch: Option<Char>| w.char(ch?).filter(|facts| facts.alive).map(|facts| facts.room);
            (room(actor), room(victim), item.and_then(|item| Some((w.obj(item)?.place, outermost(w, item)?))))
        };
        let before = standing(self.w);
        for &hearer in hearers {
            self.fire_on(hearer, event, scene);
            let party_ended = || [actor, victim].into_iter().flatten().any(|ch| self.is_doomed(ch));
            if scene.blocked || party_ended() || scene.stirred && standing(self.w) != before {
                return true;
            }
        }
        false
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
                verb: cx.e.traffic.typed.get().filter(|typed| typed.0 == ch).map_or(0, |typed| typed.1),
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
        self.vetoes(&hearers, Event::Door, &mut scene) || leads_to(self.w) != before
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
        let refused = !hearers.is_empty() && self.vetoes(&hearers, Event::Cast, &mut scene());
        self.e.traffic.casting.set((!refused).then_some((caster, spell)));
        refused
    }

    /// A line was typed. True swallows it.
    pub fn typed(&mut self, ch: Char, verb: Option<i32>, line: &[u8]) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(ch)) else { return false };
        self.e.traffic.typed.set(verb.map(|verb| (ch, verb)));
        self.interrupt(ch, Interrupt::Command);
        if verb.is_some_and(|verb| self.e.verbs.get(verb).privileged.get())
            && self.w.char(ch).is_some_and(|facts| facts.staff)
        {
            return false;
        }
        let mut hearers = Hearers::new();
        self.seek_near(Event::Verb, ch, room, &mut hearers);
        if hearers.is_empty() {
            return false;
        }
        let line = line.trim_ascii();
        let (word, argument) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        let heard = Heard::new(argument.trim_ascii_start());
        let mut scene = Scene {
            subject: Key::named(word).bits(),
            heard: Some(&heard),
            label: word,
            ..Scene::new(Thing::Room(room), Some(ch))
        };
        self.broadcast(&hearers, room, Event::Verb, &mut scene, |w, scene| !scene.blocked && is_alive_in(w, ch, room));
        scene.fired || scene.stirred && !is_alive_in(self.w, ch, room)
    }

    /// The mobs in the actor's room that might react to a message.
    #[inline(always)]
    pub fn witnesses(&self, actor: Char, sees: impl Fn(Char) -> bool) -> Crowd {
        let mut mobs = Crowd::new();
        let Some(room) = room_of(self.w, Thing::Char(actor)) else { return mobs };
        for mob in self.w.people(room) {
            if self.slot_of(Thing::Char(mob)).is_some_and(|slot| slot.has(Event::Act))
                && mob != actor
                && sees(mob)
                && self.w.char(mob).is_some_and(|facts| facts.awake)
                && self.w.can_see(mob, actor)
            {
                mobs.push(mob);
            }
        }
        mobs
    }

    /// The host is in the middle of printing this, so the mob reacts on the next pulse.
    pub fn saw(&mut self, mob: Char, text: &[u8], actor: Char, victim: Option<Char>, item: Option<Obj>) {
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
        let past = Past { actor_name: self.name_of(Thing::Char(actor)), ..Past::default() };
        let [actor, victim, item] =
            [Some(Thing::Char(actor)), victim.map(Thing::Char), item.map(Thing::Obj)].map(|thing| self.w.pin(thing?));
        let depth = self.depth();
        self.schedule(1, Job::Saw(Box::new(Sight { mob, actor, victim, item, past, text: text.into(), depth })));
    }

    pub(super) fn react(&mut self, sight: &mut Sight) {
        let Some(mob) = self.w.find(&mut sight.mob) else { return };
        let heard = Heard::new(&sight.text);
        let mut scene = Scene {
            victim: self.find_char(sight.victim.as_mut()),
            item: self.find_obj(sight.item.as_mut()),
            heard: Some(&heard),
            past: Some(&sight.past),
            ..Scene::new(mob, self.find_char(sight.actor.as_mut()))
        };
        self.at_depth(sight.depth, |cx| cx.fire_on(mob, Event::Act, &mut scene));
    }

    pub fn reset(&mut self, zone: Zone) {
        let mut rooms = Hearers::new();
        self.seek(Event::Reset, self.w.rooms_of(zone), &mut rooms);
        for room in rooms {
            self.fire_on(room, Event::Reset, &mut Scene::new(room, None));
        }
    }

    pub fn login(&mut self, ch: Char) {
        let Some(room) = room_of(self.w, Thing::Char(ch)).map(Thing::Room) else { return };
        let mut scene = Scene::new(room, Some(ch));
        scene.facts.muted = self.w.is_hidden(ch);
        self.fire_on(room, Event::Login, &mut scene);
    }

    /// The host is about to free an object under a trigger's feet.
    pub fn extracting(&mut self, obj: Obj, for_good: bool) {
        self.dispose(obj, for_good);
    }
}
