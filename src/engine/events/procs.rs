//! The host's calls to the three generic procs, sorted by what they mean.

use crate::engine::records::slot::{Binding, Slot};
use crate::engine::scene::Scene;
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Call, Char, HostCall, Thing, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// What a hand-written proc returned.
    Own(i32),
    Handled(bool),
    /// Stop this departure, if the host can.
    Veto,
}

impl Engine {
    /// Runs `answer` with what our proc in that slot of the host stands for, unless that has no use for the call.
    pub fn with_slot<R>(&self, kind: Kind, index: u32, why: Call, answer: impl FnOnce(&Slot) -> R) -> Option<R> {
        let passing;
        let slot = match self.records().get(kind, index) {
            Some(slot) => slot,
            None => {
                passing = self.bound_slot(kind, index)?;
                &passing
            }
        };
        slot.may_want(why).then(|| answer(slot))
    }

    /// Answers a call through a proc slot. `None` after a fault outside any trigger.
    pub fn proc<W: World>(
        &self,
        w: &mut W,
        slot: &Slot,
        me: Thing,
        actor: Option<Char>,
        call: &impl HostCall<W>,
    ) -> Option<Answer> {
        self.enter(w, Hazards::NONE, |cx| cx.answer(slot, me, actor, call))
    }
}

impl<W: World> Cx<'_, W> {
    /// The hand-written proc goes first, and the record gets only what that leaves.
    fn answer(&mut self, slot: &Slot, me: Thing, actor: Option<Char>, call: &impl HostCall<W>) -> Answer {
        self.keep_beating();
        let (Binding { own, own_ticks, .. }, why) = (slot.binding(), call.why());
        let first = own.first.filter(|_| match why {
            Call::Birth => false,
            Call::Tick => own_ticks,
            Call::Death => !self.has_died(me),
            _ => true,
        });
        let result = first.map_or(0, |proc| call.pass_to(self.w, proc));
        if result != 0 {
            if let Call::Death = why {
                self.note_death(me);
            }
            return Answer::Own(result);
        }
        let handled = match why {
            Call::Birth => self.birth(slot, me, call),
            Call::Command(verb) => actor.is_some_and(|actor| self.command(slot, me, actor, verb, call)),
            Call::Tick => {
                self.tick(slot, me);
                false
            }
            // In all the rest, the host goes on using everybody concerned.
            _ => self.forbidding(Hazards::EXTRACTS, |cx| cx.take_part(slot, me, actor, why)),
        };
        match (why, handled, own.displaced) {
            (Call::Command(_), false, Some(quest)) => Answer::Own(call.pass_to(self.w, quest)),
            (Call::Departure, true, _) => Answer::Veto,
            _ => Answer::Handled(handled),
        }
    }

    /// True cancels what the host is doing, or tells it that one of the parties has gone.
    fn take_part(&mut self, slot: &Slot, me: Thing, actor: Option<Char>, why: Call) -> bool {
        match (why, me, actor) {
            (Call::Round, Thing::Char(mob), _) => self.round(slot, mob),
            (Call::Swing(attacker), ..) => self.threatened(slot, me, actor, attacker, None),
            (Call::Nuke(attacker, damage), ..) => self.threatened(slot, me, actor, attacker, Some(damage)),
            (Call::Struck(victim), Thing::Obj(obj), _) => {
                self.use_of(slot, Event::Hit, &mut Scene { victim, ..Scene::about(obj, victim) })
            }
            (Call::Death, Thing::Char(mob), _) => self.death(slot, mob, actor),
            (Call::Found, Thing::Obj(obj), _) => {
                self.in_deed(|cx| cx.use_of(slot, Event::Search, &mut Scene::about(obj, actor)))
            }
            (Call::Decay, Thing::Obj(obj), _) => self.decay(slot, obj),
            (Call::Arrival(dir), Thing::Room(room), Some(ch)) => self.arrival(slot, room, ch, dir),
            (Call::Entrant, Thing::Char(mob), Some(ch)) => self.entrant(slot, mob, ch),
            (Call::Departure, Thing::Room(room), Some(ch)) => self.departure(slot, room, ch),
            _ => false,
        }
    }
}
