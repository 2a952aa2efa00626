//! One run of one trigger: stepping through its body.

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use super::trace::{Complaint, SAMPLE_EVERY};
use super::{Cx, hazard};
use crate::hint::{unlikely, usually};
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::lang::*;
use crate::world::{Room, World};

pub struct Run<'a, 's, W> {
    cx: Cx<'a, W>,
    pub slot: &'a Slot,
    pub entry: &'a Entry,
    pub scene: &'a mut Scene<'s>,
}

impl<'a, W> Deref for Run<'a, '_, W> {
    type Target = Cx<'a, W>;

    fn deref(&self) -> &Cx<'a, W> {
        &self.cx
    }
}

impl<W> DerefMut for Run<'_, '_, W> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cx
    }
}

impl<'a, 's, W: World> Run<'a, 's, W> {
    #[inline(always)]
    pub fn new(cx: Cx<'a, W>, slot: &'a Slot, entry: &'a Entry, scene: &'a mut Scene<'s>) -> Self {
        Self { cx, slot, entry, scene }
    }

    /// Calling a function that is not inlined on this copy lets the original stay in registers.
    #[inline(always)]
    pub fn apart(&mut self) -> Run<'_, 's, W> {
        Run::new(self.cx.apart(), self.slot, self.entry, self.scene)
    }

    #[inline(always)]
    pub fn trigger(&self) -> &'a Trigger {
        &self.entry.trigger
    }

    /// Whether self is still in the world.
    #[inline(always)]
    pub fn still_here(&mut self) -> bool {
        self.scene.still_here(self.cx.w)
    }

    /// The room that actions take place in.
    #[inline]
    pub fn here(&self) -> Option<Room> {
        self.scene.firing.elsewhere.or_else(|| room_of(self.w, self.scene.me))
    }

    /// If `body` panics or the host throws, this trigger is blamed and the event goes on.
    ///
    /// It costs nothing if the compiler inlines it, which it does when `body` is a single call, or is of a type
    /// that nothing else uses.
    #[inline(always)]
    pub fn shielded<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let frame = self.e.frame.get();
        match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(result) => Some(result),
            Err(payload) => {
                self.e.frame.set(frame);
                self.apart().report_fault(payload);
                None
            }
        }
    }

    /// Runs `body` with the trigger latched, so that it cannot set itself off.
    #[inline(always)]
    pub fn latched(&mut self, body: impl FnOnce(&mut Self)) {
        self.entry.set(Entry::RUNNING, true);
        self.shielded(body);
        self.entry.set(Entry::RUNNING, false);
    }

    /// Counts a firing, and runs the body with `quietly` unless it is to be traced or timed.
    #[inline(always)]
    pub fn begin(&mut self, traced: bool, quietly: impl FnOnce(&mut Self)) {
        self.entry.runs.update(|runs| runs + 1);
        if traced || self.entry.runs.get() % SAMPLE_EVERY == 1 {
            self.apart().begin_observed();
        } else {
            self.latched(quietly);
        }
    }

    #[cold]
    fn begin_observed(&mut self) {
        self.trace(|| "fires".into());
        let start = (self.entry.runs.get() % SAMPLE_EVERY == 1).then(Instant::now);
        self.latched(|run| run.execute(0));
        self.entry
            .sampled_micros
            .update(|micros| micros + start.map_or(0.0, |start| start.elapsed().as_secs_f32() * 1e6));
    }

    /// Where a step goes next, once its `when` is tested or its option picked.
    #[inline(always)]
    fn after(&mut self, step: &Step) -> usize {
        usize::from(match step.op {
            Op::When(ref conditions, otherwise) if !self.apart().all_hold(conditions) => otherwise,
            Op::Pick(ref choices, total) => {
                let roll = self.w.roll(1, total as i32) as u32;
                let chosen = if total as usize == choices.len() {
                    choices.get(roll.wrapping_sub(1) as usize).map(|choice| choice.at)
                } else {
                    choices.iter().find(|choice| roll <= choice.up_to).map(|choice| choice.at)
                };
                usually(chosen).unwrap_or(step.next)
            }
            _ => step.next,
        })
    }

    /// Goes on from a step.
    #[inline(never)]
    pub fn execute(&mut self, at: usize) {
        if self.e.is_tracing() { self.execute_traced(at) } else { self.steps::<false>(at) }
    }

    #[cold]
    fn execute_traced(&mut self, at: usize) {
        self.steps::<true>(at);
    }

    #[inline(always)]
    pub fn steps<const TRACED: bool>(&mut self, mut at: usize) {
        let steps = &*self.trigger().steps;
        while let Some(step) = steps.get(at) {
            if let Op::When(..) | Op::Pick(..) | Op::Jump(_) | Op::Stop = step.op {
                at = self.after(step);
                continue;
            }
            let (left, spent) = self.e.actions_left.get().overflowing_sub(1);
            self.e.actions_left.set(left);
            if unlikely(spent) {
                return self.apart().run_out();
            }
            if TRACED {
                self.trace_step(step);
            }
            let before = TRACED.then(|| self.w.moment(self.scene.me));
            match step.op {
                Op::Block => self.scene.blocked = true,
                Op::Say(ref text) => self.say(text),
                Op::Add(ref counter, more) => self.change_counter(counter, move |value| value.saturating_add(more)),
                _ if self.apart().acts_now(step, at) => {}
                _ => return,
            }
            if before.is_some_and(|before| !self.w.anything_since(before)) && always_calls_the_host(&step.op) {
                self.trace(|| "  had no effect".into());
            }
            at = step.next.into();
            // A `block` counts whether or not self has gone.
            if steps.get(at).is_some_and(|next| !matches!(next.op, Op::Block)) && !self.still_here() {
                return self.apart().look_ahead(at);
            }
        }
    }

    /// False if the run goes on later instead.
    #[inline(never)]
    fn acts_now(&mut self, step: &Step, at: usize) -> bool {
        match step.op {
            Op::Wait(pulses) => self.suspend(step.next.into(), Some(pulses)),
            ref op if self.is_forbidden(op) => self.postpone(at),
            ref op => {
                self.act(op, at + 1);
                return true;
            }
        }
        false
    }

    #[cold]
    fn run_out(&mut self) {
        self.e.actions_left.set(0);
        self.complain(Complaint::Runaway, || format!("one event reached the limit of {ACTIONS_PER_EVENT} actions, or of the work that they may do; the rest was dropped"));
    }

    /// The host needs its answer now, and gets it; the actions come at the next pulse.
    #[cold]
    fn postpone(&mut self, at: usize) {
        self.trace(|| "goes on at the next pulse, when the MUD is done with this event".into());
        self.suspend(at, None);
        self.look_ahead(at);
    }

    /// Follows the body up to its first `wait`, doing only what answers the host.
    #[cold]
    pub fn look_ahead(&mut self, mut at: usize) {
        while let Some(step) = self.trigger().steps.get(at) {
            at = self.after(step);
            match step.op.action() {
                Op::Wait(_) => return,
                op @ (Op::Block | Op::ScalePercent(_) | Op::ScaleTo(_)) => self.act(op, at),
                _ => {}
            }
        }
    }

    #[inline]
    fn is_forbidden(&self, op: &Op) -> bool {
        let forbidden = self.e.frame.get().forbidden();
        forbidden != 0 && self.hazards(op) & forbidden != 0
    }

    fn hazards(&self, op: &Op) -> u8 {
        use hazard::*;
        match op.action() {
            Op::Say(_) | Op::Emote(_) | Op::Echo(_) | Op::ZoneEcho(_) | Op::Send(..) | Op::Around(..) => NONE,
            Op::Set(..) | Op::Add(..) | Op::Reckon(_) | Op::Remember(_) | Op::Forget(_) | Op::Exit(_) => NONE,
            Op::Block | Op::Wait(_) | Op::ScalePercent(_) | Op::ScaleTo(_) => NONE,
            // What these set off is held to the same limits.
            Op::Signal(..) | Op::Begin(..) | Op::Cancel(_) => NONE,
            Op::Do(_) => DISTURBS | COMMANDS,
            Op::Cast { .. } => DISTURBS | BURNS,
            Op::Attack(attack) if attack.damage_type != DamageType::Physical => DISTURBS | BURNS,
            Op::Become(_) if self.slot.kind == Kind::Mob => DISTURBS | EXTRACTS,
            _ => DISTURBS,
        }
    }
}

/// False for an action that may do its work within the engine.
fn always_calls_the_host(op: &Op) -> bool {
    use Op::*;
    let of_state =
        matches!(op.action(), Set(..) | Add(..) | Reckon(_) | Remember(_) | Forget(_) | Begin(..) | Cancel(_));
    !of_state && !matches!(op.action(), Block | ScalePercent(_) | ScaleTo(_) | Signal(..) | Purge(_))
}
