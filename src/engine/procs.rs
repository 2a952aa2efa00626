//! The host's calls to the three generic procs.

use std::num::NonZeroUsize;

use super::scene::{Scene, is_alive_in};
use super::slots::{Slot, Tenancy};
use super::{Cx, Engine, Restore, hazard};
use crate::hint::likely;
use crate::lang::*;
use crate::world::{Call, Char, Obj, Thing, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// What a hand-written proc returned.
    Own(i32),
    Handled(bool),
    /// Stop this departure, if the host can.
    Veto,
}

impl Engine {
    /// Whether a tick or a blow needs only its own part of [`Cx::proc`].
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
    #[inline(always)]
    pub fn proc(
        &mut self,
        slot: &Slot,
        me: Thing,
        actor: Option<Char>,
        call: Call,
        own: impl Fn(&mut W, NonZeroUsize) -> i32,
    ) -> Answer {
        self.keep_beating();
        let Tenancy { own: procs, own_ticks, .. } = slot.tenancy();
        let first = match call {
            Call::Birth => return Answer::Handled(self.birth(slot, me, &own)),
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
            Call::Round => self.round(slot, me, slot.watches_fights()),
            Call::Swing(_) | Call::Nuke(..) | Call::Struck(_) => self.blow(slot, me, actor, call),
            _ => return self.rarer_call(slot, me, actor, call),
        })
    }

    #[inline(never)]
    fn any_command(&mut self, slot: &Slot, me: Thing, actor: Char, verb: i32, argument: Option<&[u8]>) -> bool {
        // The host passes a move on twice, the second time without an argument.
        let stepping = self.e.verbs.get(verb).dir.get().filter(|_| argument.is_none());
        if slot.stands_in {
            self.stand_in_for_hooks(slot, me, actor, stepping);
        }
        let known_as = self.e.verbs.get(verb).known_as.get().into();
        slot.of(Event::Cmd).any(|entry| entry.trigger.filter.is_any_or(known_as))
            && !stepping.is_some_and(|dir| self.e.traffic.second_pass(me.address(), actor, dir))
            && self.command(slot, me, actor, verb, argument)
    }

    /// True cancels it, or tells the host that one of the parties has gone.
    #[inline(always)]
    pub fn blow(&mut self, slot: &Slot, me: Thing, actor: Option<Char>, call: Call) -> bool {
        self.forbidding(
            hazard::EXTRACTS,
            #[inline(always)]
            |cx| match (call, me) {
                (Call::Swing(attacker), _) => cx.threatened(slot, me, actor, attacker, None),
                (Call::Nuke(attacker, damage), _) => cx.threatened(slot, me, actor, attacker, Some(damage)),
                (Call::Struck(victim), Thing::Obj(obj)) => {
                    cx.use_of(slot, Event::Hit, &mut Scene { victim, ..Scene::about(obj, victim) })
                }
                _ => false,
            },
        )
    }

    #[inline(always)]
    fn rarer_call(&mut self, slot: &Slot, me: Thing, actor: Option<Char>, call: Call) -> Answer {
        // In all of these the host goes on using everybody concerned.
        let handled = self.forbidding(hazard::EXTRACTS, |cx| match (call, me, actor) {
            (Call::Death, Thing::Char(mob), _) => cx.death(slot, mob, actor),
            (Call::Found, Thing::Obj(obj), _) => cx.use_of(slot, Event::Search, &mut Scene::about(obj, actor)),
            (Call::Decay, Thing::Obj(obj), _) => cx.decay(slot, obj),
            (Call::Arrival(dir), Thing::Room(room), Some(ch)) => cx.arrival(slot, room, ch, dir),
            (Call::Entrant, Thing::Char(mob), Some(ch)) => cx.entrant(slot, mob, ch),
            (Call::Departure, Thing::Room(room), Some(ch)) => cx.departure(slot, room, ch),
            _ => false,
        });
        if handled && matches!(call, Call::Departure) { Answer::Veto } else { Answer::Handled(handled) }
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
    pub(super) fn freeing(&self, hazards: u8) -> u8 {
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

    /// The host uses the object and the actor afterwards, unless told that the call was handled.
    #[inline(always)]
    fn use_of(&mut self, slot: &Slot, event: Event, scene: &mut Scene) -> bool {
        let (me, actor, forbid) = (scene.me, scene.actor.map(Thing::Char), self.freeing(hazard::COMMANDS));
        let (mine, theirs) = (self.w.moment(me), actor.map(|actor| (actor, self.w.moment(actor))));
        self.forbidding(forbid, |cx| cx.fire(slot, event, scene));
        scene.blocked
            || self.w.anything_since(mine)
                && (self.w.has_moved(me, mine) || theirs.is_some_and(|(actor, before)| self.w.has_moved(actor, before)))
    }

    fn decay(&mut self, slot: &Slot, obj: Obj) -> bool {
        let _decaying = Restore::set(&self.e.decaying, Some((Thing::Obj(obj).address(), false)));
        self.use_of(slot, Event::Decay, &mut Scene::about(obj, None))
            || self.e.decaying.get().is_some_and(|(_, purged)| purged)
    }
}
