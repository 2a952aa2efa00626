//! The host's calls to the three generic procs, sorted by what they mean.

use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Call, HostCall, Thing, World};

impl Engine {
    /// What the proc in that slot of the host returns.
    pub fn proc<W: World>(&self, w: &mut W, kind: Kind, index: u32, call: &impl HostCall<W>) -> i32 {
        let record = self.records().get(kind, index);
        // The host tells everything near a typist of every command, and few have a use for it.
        if record.is_some_and(|slot| !slot.may_want(call.why(), call.verb())) {
            return 0;
        }
        self.answer(w, record.ok_or((kind, index)), call)
    }

    /// Without a record, a slot may still pass calls on to a hand-written proc.
    #[inline(never)]
    fn answer<W: World>(&self, w: &mut W, record: Result<&Slot, (Kind, u32)>, call: &impl HostCall<W>) -> i32 {
        let passing;
        let slot = match record {
            Ok(slot) => slot,
            Err((kind, index)) => {
                passing = self.bound_slot(kind, index);
                let Some(slot) = passing.as_deref() else { return 0 };
                slot
            }
        };
        // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
        let after_fault = || call.why() == Call::Command && !self.verbs.get(call.verb()).privileged.get();
        self.enter(w, Hazards::NONE, |cx| cx.answer(slot, call)).unwrap_or_else(|| after_fault().into())
    }
}

impl<W: World> Cx<'_, W> {
    /// The hand-written proc goes first, and the record gets only what that leaves.
    fn answer(&mut self, slot: &Slot, call: &impl HostCall<W>) -> i32 {
        self.keep_beating();
        let own = slot.binding().own;
        let result = if own.first.is_some() { self.ask_own_proc(slot, call) } else { 0 };
        if result != 0 {
            return result;
        }
        let handled = match call.why() {
            Call::Birth => self.birth(slot, call.me(), call),
            Call::Command => match (self.command(slot, call), own.displaced) {
                (false, Some(quest)) => return call.pass_to(self.w, quest),
                (handled, _) => handled,
            },
            Call::Tick => {
                self.tick(slot, call.me());
                false
            }
            // In all the rest, the host goes on using everybody concerned.
            _ => self.forbidding(Hazards::EXTRACTS, |cx| cx.take_part(slot, call)),
        };
        if handled { call.handled() } else { 0 }
    }

    fn ask_own_proc(&mut self, slot: &Slot, call: &impl HostCall<W>) -> i32 {
        let first = slot.binding().own.first.filter(|_| match call.why() {
            Call::Birth => false,
            Call::Tick => slot.binding().own_ticks,
            Call::Death => !self.has_died(call.me()),
            _ => true,
        });
        // The leaver is half out of the room, so no trigger that the proc sets off may move or hurt anybody.
        let forbid = if call.why() == Call::Departure { Hazards::ALL } else { Hazards::NONE };
        let result = first.map_or(0, |proc| self.forbidding(forbid, |cx| call.pass_to(cx.w, proc)));
        if result != 0 && call.why() == Call::Death {
            self.note_death(call.me());
        }
        result
    }

    /// True cancels what the host is doing, or tells it that one of the parties has gone.
    fn take_part(&mut self, slot: &Slot, call: &impl HostCall<W>) -> bool {
        let (me, actor) = (call.me(), call.actor());
        match (call.why(), me, actor) {
            (Call::Round, Thing::Char(mob), _) => self.round(slot, mob),
            (Call::Swing, ..) => self.threatened(slot, me, actor, call.other_party(), None),
            (Call::Nuke, ..) => self.threatened(slot, me, actor, call.other_party(), Some(call.damage())),
            (Call::Struck, Thing::Obj(obj), _) => {
                let victim = call.other_party();
                self.use_of(slot, Event::Hit, &mut Scene { victim, ..Scene::about(obj, victim) })
            }
            (Call::Death, Thing::Char(mob), _) => self.death(slot, mob, actor),
            (Call::Found, Thing::Obj(obj), _) => {
                self.in_deed(|cx| cx.use_of(slot, Event::Search, &mut Scene::about(obj, actor)))
            }
            (Call::Decay, Thing::Obj(obj), _) => self.decay(slot, obj),
            (Call::Arrival, Thing::Room(room), Some(ch)) => {
                call.direction().is_some_and(|dir| self.arrival(slot, room, ch, dir))
            }
            (Call::Entrant, Thing::Char(mob), Some(ch)) => self.entrant(slot, mob, ch),
            (Call::Departure, Thing::Room(room), Some(ch)) => self.departure(slot, room, ch),
            _ => false,
        }
    }
}
