//! The host's calls to the three generic procs.

use std::num::NonZeroUsize;

use super::scene::{Scene, is_alive_in, room_of};
use super::slots::{Entry, Slot, Tenancy};
use super::{Cx, Engine, Restore, hazard};
use crate::hint::{likely, unlikely};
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

impl Engine {
    /// Whether a tick needs only its own part of [`Cx::proc`].
    #[inline(always)]
    pub fn is_routine(&self, slot: &Slot) -> bool {
        likely(self.alerts.are_clear() && !self.is_busy() && slot.is_alone())
    }

    #[inline(always)]
    pub fn is_routine_round(&self, slot: &Slot) -> bool {
        likely(!slot.watches_fights()) && self.is_routine(slot)
    }

    /// A move's second pass has no argument.
    #[inline(always)]
    pub fn is_routine_command(&self, slot: &Slot, verb: i32, has_argument: bool) -> bool {
        likely(has_argument) && likely(!self.verbs.get(verb).privileged.get()) && self.is_routine(slot)
    }
}

impl<W: World> Cx<'_, W> {
    /// Any call to any slot. `own` calls a hand-written proc with the host's own arguments.
    pub fn proc(
        &mut self,
        slot: &Slot,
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
        Answer::Handled(match call {
            Call::Command { verb, argument } => {
                let swallowed = actor.is_some_and(|actor| self.any_command(slot, me, actor, verb, argument));
                match procs.displaced {
                    Some(quest) if !swallowed => return Answer::Own(own(self.w, quest)),
                    _ => swallowed,
                }
            }
            Call::Tick => {
                self.tick(slot, me);
                false
            }
            Call::Round => self.any_round(slot, me),
            _ => return self.rarer_call(slot, me, actor, call),
        })
    }

    fn any_command(&mut self, slot: &Slot, me: Thing, actor: Char, verb: i32, argument: Option<&[u8]>) -> bool {
        // The host passes a move on twice, the second time without an argument.
        let stepping = self.e.verbs.get(verb).dir.get().filter(|_| argument.is_none());
        if slot.stands_in {
            self.stand_in_for_hooks(slot, me, actor, stepping);
        }
        !stepping.is_some_and(|dir| self.e.traffic.second_pass(me.address(), actor, dir))
            && self.command(slot, me, actor, verb, argument)
    }

    fn rarer_call(&mut self, slot: &Slot, me: Thing, actor: Option<Char>, call: Call) -> Answer {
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
    fn birth(&mut self, slot: &Slot, me: Thing, own: &dyn Fn(&mut W, NonZeroUsize) -> i32) -> bool {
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

    /// True swallows it. Each type of `me` gets [a copy of its own](Self::attempt_each).
    #[inline(always)]
    pub fn command(
        &mut self,
        slot: &Slot,
        me: impl Into<Thing>,
        actor: Char,
        typed: i32,
        argument: Option<&[u8]>,
    ) -> bool {
        let (me, verb) = (me.into(), self.e.verbs.get(typed));
        let Some(facts) = self.w.char(actor).filter(|facts| likely(facts.alive)) else { return false };
        let privileged = verb.privileged.get();
        // A privileged command goes on whatever happens, so nothing may happen to the lists that the host is walking.
        let forbid = match () {
            () if privileged => hazard::ALL,
            () if facts.is_player() => hazard::NONE,
            () => hazard::EXTRACTS,
        };
        let heard = Heard::new(argument.unwrap_or_default());
        let mut scene =
            Scene { subject: verb.known_as.get().into(), heard: Some(&heard), ..Scene::new(me, Some(actor)) };
        (scene.facts.verb, scene.facts.dir) = (verb.known_as.get().into(), verb.dir.get());
        let before = self.w.moment(me);
        self.forbidding(
            forbid,
            #[inline(always)]
            |cx| cx.attempt_each(slot, Event::Cmd, &mut scene, |filter, subject| filter.is_any_or(subject)),
        );
        if privileged {
            return false;
        }
        // After anything has moved, the host's walk over procs would go on through the wrong list.
        let swallowed = scene.blocked
            || self.w.anything_since(before)
                && (!is_alive_in(self.w, actor, facts.room)
                    || self.w.has_moved(me, before)
                    || self.is_doomed(actor)
                    || scene.ended);
        if let (false, Some(dir), Some(_)) = (swallowed, verb.dir.get(), argument) {
            self.e.traffic.first_pass(me.address(), actor, dir);
        }
        swallowed
    }

    /// On a host without some hook, a command is the best sign that its event may be coming.
    fn stand_in_for_hooks(&mut self, slot: &Slot, me: Thing, actor: Char, stepping: Option<Dir>) {
        match me {
            Thing::Char(mob) => self.watch_fight(slot, mob),
            Thing::Obj(obj) => self.watch_floor_soon(slot, obj),
            Thing::Room(_) => self.e.traffic.stepping.set(stepping.map(|dir| (actor, dir))),
            _ => {}
        }
    }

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

    /// The host uses the object and the actor afterwards, unless told that the call was handled.
    fn use_of(&mut self, slot: &Slot, event: Event, mut scene: Scene) -> bool {
        let (me, forbid) = (scene.me, self.freeing(hazard::COMMANDS));
        let parties =
            [Some(me), scene.actor.map(Thing::Char)].map(|party| party.map(|party| (party, self.w.moment(party))));
        self.forbidding(forbid, |cx| cx.fire(slot, event, &mut scene));
        scene.blocked || parties.into_iter().flatten().any(|(party, before)| self.w.has_moved(party, before))
    }

    fn decay(&mut self, slot: &Slot, obj: Obj) -> bool {
        let _decaying = Restore::set(&self.e.decaying, Some((Thing::Obj(obj).address(), false)));
        self.use_of(slot, Event::Decay, Scene::about(obj, None))
            || self.e.decaying.get().is_some_and(|(_, purged)| purged)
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
        let mut hearers: super::fire::Hearers = rooms.iter().map(|slot| Thing::Room(Room(slot.index))).collect();
        self.seek(Event::Hour, self.w.all_chars().map(|(ch, _)| ch), &mut hearers);
        self.seek(Event::Hour, self.w.all_objs(), &mut hearers);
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
