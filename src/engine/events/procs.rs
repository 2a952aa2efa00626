//! The host's calls to the three generic procs, sorted by what they mean.

use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::{Cx, Engine};
use crate::lang::*;
use crate::world::{Call, HostCall, Thing, World};

impl Engine {
    /// What the proc in that slot of the host returns.
    #[inline]
    pub fn proc<W: World>(&self, w: &mut W, kind: Kind, index: u32, call: &impl HostCall<W>) -> i32 {
        match self.records().get(kind, index) {
            // The host tells everything near a typist of every command, and few have a use for it.
            Some(slot) if !slot.may_want(call.why(), call.verb()) => 0,
            Some(slot) => self.answer(w, slot, call),
            None => self.pass_on(w, kind, index, call),
        }
    }

    /// Without a record, a slot may still pass calls on to a hand-written proc.
    #[cold]
    fn pass_on<W: World>(&self, w: &mut W, kind: Kind, index: u32, call: &impl HostCall<W>) -> i32 {
        self.bound_slot(kind, index).map_or(0, |slot| self.answer(w, &slot, call))
    }

    #[inline(never)]
    fn answer<W: World>(&self, w: &mut W, slot: &Slot, call: &impl HostCall<W>) -> i32 {
        match call.why() {
            Call::Command => self.after_own_proc(w, slot, call, |cx, slot, call| match cx.command(slot, call) {
                true => call.handled(),
                false => slot.binding().own.displaced.map_or(0, |quest| call.pass_to(cx.w, quest)),
            }),
            Call::Tick => self.after_own_proc(w, slot, call, |cx, slot, call| {
                cx.tick(slot, call.me());
                0
            }),
            _ => self.after_own_proc(w, slot, call, |cx, slot, call| {
                let handled = match call.why() {
                    Call::Birth => cx.birth(slot, call.me(), call),
                    // In all the rest, the host goes on using everybody concerned.
                    _ => cx.forbidding(Hazards::EXTRACTS, |cx| cx.take_part(slot, call)),
                };
                if handled { call.handled() } else { 0 }
            }),
        }
    }

    /// The hand-written proc goes first, and the record's `event` gets only what that leaves.
    #[inline(never)]
    fn after_own_proc<W: World, C: HostCall<W>>(
        &self,
        w: &mut W,
        slot: &Slot,
        call: &C,
        event: impl FnOnce(&mut Cx<W>, &Slot, &C) -> i32,
    ) -> i32 {
        let both = |cx: &mut Cx<W>| {
            cx.keep_beating();
            match slot.binding().own.first.map_or(0, |_| cx.ask_own_proc(slot, call)) {
                0 => event(cx, slot, call),
                result => result,
            }
        };
        // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
        let after_fault = || call.why() == Call::Command && !self.verbs.get(call.verb()).privileged.get();
        self.enter(w, Hazards::NONE, both).unwrap_or_else(|| after_fault().into())
    }
}

impl<W: World> Cx<'_, W> {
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
