//! One run of one trigger: stepping through its body.

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Instant;

use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use super::trace::{Complaint, SAMPLE_EVERY};
use super::{Cx, hazard};
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

pub struct Run<'a, 's, W> {
    cx: Cx<'a, W>,
    pub slot: &'a Rc<Slot>,
    pub entry: &'a Entry,
    pub trigger: &'a Trigger,
    pub scene: &'a mut Scene<'s>,
    /// The room of an `at`.
    pub elsewhere: Option<Room>,
    /// `random`, once picked.
    pub random: Option<Option<Char>>,
    /// Whether a `wait` has passed, so that a target may have walked away.
    pub waited: bool,
    /// The least hit points that this firing may leave each of its victims with.
    pub floors: Floors,
    /// The number that the last comparison saw, for the trace.
    pub seen: Option<i32>,
}

pub type Floors = smallvec::SmallVec<[(Char, i32); 4]>;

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
    pub fn new(cx: Cx<'a, W>, slot: &'a Rc<Slot>, entry: &'a Entry, scene: &'a mut Scene<'s>) -> Self {
        Self {
            cx,
            slot,
            entry,
            trigger: &entry.trigger,
            scene,
            elsewhere: None,
            random: None,
            waited: false,
            floors: Floors::new(),
            seen: None,
        }
    }

    /// Whether self is still in the world.
    #[inline(always)]
    pub fn still_here(&mut self) -> bool {
        !self.scene.ended
            && match self.scene.me {
                Thing::Char(mob) => self.cx.w.char(mob).is_some_and(|mob| mob.alive || self.scene.facts.dying),
                Thing::Obj(ref mut obj) => self.cx.w.still_in_world(obj),
                Thing::Room(_) | Thing::Zone(_) => true,
            }
    }

    /// Whether the record's next trigger should be tried.
    #[inline(always)]
    pub fn goes_on(&mut self) -> bool {
        !self.scene.replaced && self.still_here()
    }

    /// The record's next trigger is another firing.
    #[inline(always)]
    pub fn start_afresh(&mut self) {
        self.random = None;
        if !self.floors.is_empty() {
            self.floors.clear();
        }
    }

    /// The room that actions take place in.
    #[inline]
    pub fn here(&self) -> Option<Room> {
        self.elsewhere.or_else(|| room_of(self.w, self.scene.me))
    }

    /// If `body` panics or the host throws, this trigger is blamed and the event goes on. It costs
    /// nothing as long as `body` is a single call.
    #[inline(always)]
    pub fn shielded<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let frame = self.e.frame.get();
        match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(result) => Some(result),
            Err(payload) => {
                self.e.frame.set(frame);
                self.report_fault(payload);
                None
            }
        }
    }

    /// Runs `body` one level deeper, with the trigger latched.
    #[inline(always)]
    pub fn latched(&mut self, body: impl FnOnce(&mut Self)) {
        let (engine, entry, outer) = (self.e, self.entry, self.e.frame.get());
        entry.set(Entry::RUNNING, true);
        engine.frame.set(outer.deeper());
        self.shielded(body);
        engine.frame.set(outer);
        entry.set(Entry::RUNNING, false);
    }

    #[inline(always)]
    pub fn begin(&mut self) {
        let runs = self.entry.runs.replace(self.entry.runs.get() + 1);
        let observed = runs.is_multiple_of(SAMPLE_EVERY) || self.is_traced();
        self.latched(move |run| if observed { run.execute_observed(runs) } else { run.execute_quietly() });
    }

    #[inline(never)]
    fn execute_quietly(&mut self) {
        self.steps::<false>(0);
    }

    #[cold]
    fn execute_observed(&mut self, runs: u64) {
        self.trace(|| "fires".into());
        let start = runs.is_multiple_of(SAMPLE_EVERY).then(Instant::now);
        self.execute(0);
        self.entry
            .sampled_micros
            .update(|micros| micros + start.map_or(0.0, |start| start.elapsed().as_secs_f32() * 1e6));
    }

    /// Where a step of pure flow goes next. `None` for an action.
    #[inline(always)]
    fn flow(&mut self, op: &Op, at: usize) -> Option<usize> {
        Some(match op {
            Op::When(conditions, otherwise) => {
                if self.all_hold_outlined(conditions) {
                    at + 1
                } else {
                    (*otherwise).into()
                }
            }
            Op::Jump(to) => (*to).into(),
            Op::Pick(choices) => {
                let mut roll = self.w.roll(1, choices.iter().map(|choice| i32::from(choice.weight)).sum());
                let chosen = choices.iter().find(|choice| {
                    roll -= i32::from(choice.weight);
                    roll <= 0
                });
                chosen.map_or(usize::MAX, |choice| choice.at.into())
            }
            Op::Stop => usize::MAX,
            _ => return None,
        })
    }

    /// Goes on from a step, and reports each action to the trace.
    #[inline(never)]
    pub fn execute(&mut self, at: usize) {
        self.steps::<true>(at);
    }

    #[inline(always)]
    fn steps<const TRACED: bool>(&mut self, mut at: usize) {
        let steps = &*self.trigger.steps;
        while let Some(step) = steps.get(at) {
            if let Some(next) = self.flow(&step.op, at) {
                at = next;
                continue;
            }
            let Some(left) = self.e.actions_left.get().checked_sub(1) else { return self.run_out() };
            self.e.actions_left.set(left);
            if TRACED {
                self.trace_step(step);
            }
            at += 1;
            let before = TRACED.then(|| self.w.moment(self.scene.me));
            match step.op {
                Op::Block => self.scene.blocked = true,
                Op::Say(ref text) => self.say(text),
                Op::Set(counter, value) => self.change_counter(counter, |_| value),
                Op::Add(counter, more) => self.change_counter(counter, |value| value.saturating_add(more)),
                Op::Wait(pulses) => return self.suspend(at, Some(pulses)),
                ref op if self.is_forbidden(op) => return self.postpone(at - 1),
                ref op => self.act(op, at),
            }
            if before.is_some_and(|before| !self.w.anything_since(before)) && always_calls_the_host(&step.op) {
                self.trace(|| "  had no effect".into());
            }
            if at < steps.len() && !self.still_here() {
                return self.look_ahead(at);
            }
        }
    }

    #[cold]
    fn run_out(&mut self) {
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
        while let Some(step) = self.trigger.steps.get(at) {
            at = self.flow(&step.op, at).unwrap_or(at + 1);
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
