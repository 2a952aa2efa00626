//! The host's calls to the three generic procs.

use std::num::NonZeroUsize;
use std::rc::Rc;

use super::scene::{Scene, is_alive_in, room_of};
use super::slots::{Slot, Tenancy};
use super::{Cx, Restore, hazard};
use crate::lang::*;
use crate::world::{Call, Char, Keep, Obj, Place, Room, Thing, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// What a hand-written proc returned.
    Own(i32),
    Handled(bool),
    /// Stop this departure, if the host can.
    Veto,
}

impl<W: World> Cx<'_, W> {
    /// A call to a slot that has a hand-written proc, or that may be about to get one.
    /// `own` calls such a proc with the host's own arguments.
    pub fn proc_with_own(
        &mut self,
        slot: &Rc<Slot>,
        me: Thing,
        actor: Option<Char>,
        call: Call,
        own: &dyn Fn(&mut W, NonZeroUsize) -> i32,
    ) -> Answer {
        self.keep_beating();
        let Tenancy { own: procs, own_ticks, .. } = slot.tenancy();
        let first = match call {
            Call::Birth => return Answer::Handled(self.birth(slot, me, own)),
            Call::Tick if !own_ticks => None,
            Call::Death if self.has_died(me) => None,
            _ => procs.first,
        };
        match first.map_or(0, |proc| own(self.w, proc)) {
            0 => {}
            handled => {
                if let Call::Death = call {
                    self.note_death(me);
                }
                return Answer::Own(handled);
            }
        }
        match (self.proc(slot, me, actor, call), call, procs.displaced) {
            (Answer::Handled(false), Call::Command { .. }, Some(quest)) => Answer::Own(own(self.w, quest)),
            (answer, ..) => answer,
        }
    }

    /// A call that only the data answers.
    #[inline(always)]
    pub fn proc(&mut self, slot: &Rc<Slot>, me: Thing, actor: Option<Char>, call: Call) -> Answer {
        self.keep_beating();
        Answer::Handled(match (call, me, actor) {
            (Call::Command { verb, argument }, _, Some(actor)) => self.command(slot, me, actor, verb, argument),
            (Call::Tick, ..) => {
                self.tick(slot, me);
                false
            }
            (Call::Round, Thing::Char(mob), _) => self.round(slot, mob),
            _ => return self.answer_rarer(slot, me, actor, call),
        })
    }

    #[inline(never)]
    fn answer_rarer(&mut self, slot: &Rc<Slot>, me: Thing, actor: Option<Char>, call: Call) -> Answer {
        // In all of these the host goes on using everybody concerned.
        Answer::Handled(self.forbidding(hazard::EXTRACTS, |cx| match (call, me, actor) {
            (Call::Swing(attacker), ..) => cx.threatened(slot, me, actor, attacker, None),
            (Call::Nuke(attacker, damage), ..) => cx.threatened(slot, me, actor, attacker, Some(damage)),
            (Call::Death, Thing::Char(mob), _) => cx.death(slot, mob, actor),
            (Call::Struck(victim), Thing::Obj(obj), _) => {
                cx.use_of(slot, Event::Hit, Scene { victim, ..Scene::about(obj, victim) })
            }
            (Call::Found, Thing::Obj(obj), _) => cx.use_of(slot, Event::Search, Scene::about(obj, actor)),
            (Call::Decay, Thing::Obj(obj), _) => cx.decay(slot, obj),
            (Call::Arrival(dir), Thing::Room(room), Some(ch)) => cx.arrival(slot, room, ch, dir),
            (Call::Entrant, Thing::Char(mob), Some(ch)) => cx.entrant(slot, mob, ch),
            (Call::Departure, Thing::Room(room), Some(ch)) => cx.departure(slot, room, ch),
            _ => false,
        }))
        .veto_if(matches!(call, Call::Departure))
    }

    /// Whether the host should tick it.
    fn birth(&mut self, slot: &Rc<Slot>, me: Thing, own: &dyn Fn(&mut W, NonZeroUsize) -> i32) -> bool {
        self.adopt(slot, me);
        let mut tenancy = slot.tenancy();
        tenancy.own_ticks = tenancy.own.first.is_some_and(|proc| own(self.w, proc) != 0);
        tenancy.ticks_for_us |= !tenancy.own_ticks && slot.has(Event::Pulse);
        slot.set_tenancy(tenancy);
        match me {
            Thing::Room(room) => self.room_started(room),
            _ => self.note_birth(slot, me),
        }
        tenancy.own_ticks || slot.has(Event::Pulse)
    }

    /// Undoes what binding did to the host's defaults for this instance.
    pub(super) fn adopt(&mut self, slot: &Slot, me: Thing) {
        let mut tenancy = slot.tenancy();
        if tenancy.own.first.is_none() {
            tenancy.own.first = self.w.default_proc(me);
            slot.set_tenancy(tenancy);
        }
        // With no proc of its own the flag meant nothing; with ours it would cost the corpse.
        if let (Thing::Char(mob), None) = (me, tenancy.own.first) {
            self.w.set_dies_specially(mob, false);
        }
    }

    /// Without the hook that defers frees, these could free an object that the host is about to use.
    fn freeing(&self, hazards: u8) -> u8 {
        if self.has_hook(Hook::Extract) { hazard::NONE } else { hazards }
    }

    #[inline(always)]
    fn command(&mut self, slot: &Rc<Slot>, me: Thing, actor: Char, typed: i32, argument: Option<&[u8]>) -> bool {
        let verb = self.e.verbs.get(typed);
        if slot.stands_in.get() {
            self.stand_in_for_hooks(slot, me, actor, verb.dir.filter(|_| argument.is_none()));
        }
        let Some(facts) = self.w.char(actor).filter(|facts| facts.alive) else { return false };
        if argument.is_none() && verb.dir.is_some_and(|dir| self.e.traffic.second_pass(me.address(), actor, dir)) {
            return false;
        }
        // A privileged command goes on whatever happens, so nothing may happen to the lists that the host is walking.
        let forbid = match () {
            () if verb.privileged => hazard::ALL,
            () if facts.is_player() => hazard::NONE,
            () => hazard::EXTRACTS,
        };
        let heard = Heard::new(argument.unwrap_or_default());
        let mut scene = Scene { subject: verb.known_as.into(), heard: Some(&heard), ..Scene::new(me, Some(actor)) };
        (scene.facts.verb, scene.facts.dir) = (verb.known_as.into(), verb.dir);
        let before = self.w.moment(me);
        // The entry point puts the frame back.
        self.e.frame.update(|frame| frame.forbidding(forbid));
        self.fire_inline(slot, Event::Cmd, &mut scene);
        if verb.privileged {
            return false;
        }
        // After anything has moved, the host's walk over procs would go on through the wrong list.
        let swallowed = scene.blocked
            || self.w.anything_since(before)
                && (!is_alive_in(self.w, actor, facts.room)
                    || self.w.has_moved(me, before)
                    || self.is_doomed(actor)
                    || scene.ended);
        if let (false, Some(dir), Some(_)) = (swallowed, verb.dir, argument) {
            self.e.traffic.first_pass(me.address(), actor, dir);
        }
        swallowed
    }

    /// On a host without some hook, a command is the best sign that its event may be coming.
    #[inline(never)]
    fn stand_in_for_hooks(&mut self, slot: &Rc<Slot>, me: Thing, actor: Char, stepping: Option<Dir>) {
        match me {
            Thing::Char(mob) => self.watch_fight(slot, mob),
            Thing::Obj(obj) => self.watch_floor_soon(slot, obj),
            Thing::Room(_) => self.e.traffic.stepping.set(stepping.map(|dir| (actor, dir))),
            _ => {}
        }
    }

    #[inline(always)]
    fn tick(&mut self, slot: &Rc<Slot>, me: Thing) {
        if let Thing::Obj(obj) = me {
            return self.tick_obj(slot, obj);
        }
        self.count_tick(slot, me);
    }

    #[inline(never)]
    fn tick_obj(&mut self, slot: &Rc<Slot>, obj: Obj) {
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
    fn count_tick(&mut self, slot: &Rc<Slot>, me: Thing) {
        for entry in slot.of(Event::Pulse) {
            let Filter::Every(period) = entry.trigger.filter else { continue };
            let left = if period == 1 {
                Ok(1)
            } else {
                self.update(me, entry.trigger.key, Keep::Transient, |left| {
                    if left == 1 { period } else { (left.min(period) - 1).max(0) }
                })
            };
            if left.is_ok_and(|left| left <= 1) {
                self.pulse_due(slot, entry, me, period, matches!(left, Ok(0)));
            }
        }
    }

    #[inline(never)]
    fn pulse_due(&mut self, slot: &Rc<Slot>, entry: &super::slots::Entry, me: Thing, period: i32, first_sight: bool) {
        if first_sight {
            let left = self.w.roll(1, period).max(1);
            self.mark(me, entry.trigger.key, if left == 1 { period } else { left - 1 });
            if left > 1 {
                return;
            }
        }
        self.attempt(slot, entry, &mut Scene::new(me, None));
    }

    /// The host uses the object and the actor afterwards, unless told that the call was handled.
    fn use_of(&mut self, slot: &Rc<Slot>, event: Event, mut scene: Scene) -> bool {
        let (me, forbid) = (scene.me, self.freeing(hazard::COMMANDS));
        let parties =
            [Some(me), scene.actor.map(Thing::Char)].map(|party| party.map(|party| (party, self.w.moment(party))));
        self.forbidding(forbid, |cx| cx.fire(slot, event, &mut scene));
        scene.blocked || parties.into_iter().flatten().any(|(party, before)| self.w.has_moved(party, before))
    }

    fn decay(&mut self, slot: &Rc<Slot>, obj: Obj) -> bool {
        let _decaying = Restore::set(&self.e.decaying, Some((Thing::Obj(obj).address(), false)));
        self.use_of(slot, Event::Decay, Scene::about(obj, None))
            || self.e.decaying.get().is_some_and(|(_, purged)| purged)
    }

    /// The room meant by a tick. Every known host passes its vnum there, and its index everywhere else.
    pub fn ticked_room(&self, passed: i32) -> Option<Room> {
        let ticking = |room: &Room| {
            self.slot(Kind::Room, room.0).is_some_and(|slot| slot.tenancy().own_ticks || slot.tenancy().ticks_for_us)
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
        let rooms = self.e.slots.borrow().rooms_with(Event::Hour);
        let mut hearers: super::fire::Hearers = rooms.iter().map(|slot| Thing::Room(Room(slot.index))).collect();
        self.gather(&mut hearers, Event::Hour, self.w.all_chars().map(|(ch, _)| ch));
        self.gather(&mut hearers, Event::Hour, self.w.all_objs());
        hearers.retain(|&mut thing| !matches!(thing, Thing::Obj(obj) if self.sleeps(obj)));
        for hearer in hearers {
            self.e.refill();
            self.fire_on(hearer, Event::Hour, &mut Scene { subject: hour as u64, ..Scene::new(hearer, None) });
        }
    }
}

impl Answer {
    fn veto_if(self, departure: bool) -> Self {
        if departure && self == Self::Handled(true) { Self::Veto } else { self }
    }
}
