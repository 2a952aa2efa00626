//! One run of one trigger: stepping through its body.

mod actions;
mod choose;
pub mod complaints;
pub mod conditions;
pub mod cooldowns;
pub mod dispatch;
mod gates;
pub mod line;
mod messages;
pub mod naming;
mod relations;
pub mod state;
pub mod targets;
pub mod text;
mod turns;
mod values;

use std::ops::{Deref, DerefMut};
use std::time::Instant;

use crate::engine::Cx;
use crate::engine::records::entry::Entry;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::room_of;
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::lang::*;
use crate::world::{Char, Obj, Pin, Room, World};
use actions::Flow;
use complaints::Complaint;

pub type LeastHp = smallvec::SmallVec<[(Char, i32); 1]>;

/// What belongs to the one trigger that is firing.
#[derive(Default)]
pub struct Firing {
    /// The room of an `at`.
    pub elsewhere: Option<Room>,
    /// This line has looked for its targets outside the room.
    pub looked_afar: bool,
    /// `random`, once picked.
    pub random: Option<Option<Char>>,
    /// `newmob` and `newobj`.
    pub new_mob: Option<Char>,
    pub new_obj: Option<Obj>,
    pub chosen: choose::Chosen,
    /// The hit points below which it may not take each of those whom it has hurt.
    pub least_hp: LeastHp,
    /// Those of a line's targets who have yet to have their turn. The next is last.
    pub rest: Vec<Pin>,
    /// It has not begun, because an earlier run of its trigger is unfinished.
    pub is_queued: bool,
    /// The pulse's work when it began, or went on.
    work_at_start: u32,
    /// The count of effects when it was last charged for bystanders.
    charged_at: u32,
    /// For this line.
    work_per_bystander: u8,
}

pub struct Run<'a, 's, W> {
    cx: Cx<'a, W>,
    pub slot: &'a Slot,
    pub entry: &'a Entry,
    pub scene: &'a mut Scene<'s>,
    pub firing: Firing,
    /// The count of effects when self was last found in the world.
    found_at: Option<u32>,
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
    pub fn new(cx: &'a mut Cx<W>, slot: &'a Slot, entry: &'a Entry, scene: &'a mut Scene<'s>) -> Self {
        Self { cx: Cx { e: cx.e, w: cx.w }, slot, entry, scene, firing: Firing::default(), found_at: None }
    }

    pub fn trigger(&self) -> &'a Trigger {
        &self.entry.trigger
    }

    /// Whether self is still in the world. Only the host's own code, or a `purge` or `become`, can take it away.
    #[inline]
    pub fn still_here(&mut self) -> bool {
        let now = Some(self.w.epoch());
        if self.found_at != now {
            self.found_at = now.filter(|_| self.scene.still_here(self.cx.w));
        }
        self.found_at == now && !self.scene.ended
    }

    /// The room that actions take place in.
    #[inline]
    pub fn here(&self) -> Option<Room> {
        self.firing.elsewhere.or_else(|| room_of(self.w, self.scene.me))
    }

    /// Counts a firing and runs the body; or, unless it `acts`, only answers the host. Some firings are timed, for
    /// `triggers top`.
    fn begin(&mut self, acts: bool) {
        self.scene.facts.muted |= self.would_betray_staff(self.scene);
        if !acts {
            return self.look_ahead(0);
        }
        let sample = self.entry.count_run();
        self.trace(|| "fires".into());
        self.scene.facts.extra_blow |= self.e.in_progress.swinging.get();
        if self.entry.changes_its_own_test && self.has_unfinished_run() {
            self.queue_behind_unfinished_run();
            return self.look_ahead(0);
        }
        if self.entry.can_wait && self.is_pulse_overspent() && !self.is_players_doing() {
            return self.yield_pulse(0);
        }
        let start = sample.map(|stands_for| (Instant::now(), stands_for as f32));
        self.execute(0);
        if let Some((start, stands_for)) = start {
            self.entry.micros.update(|micros| micros + start.elapsed().as_secs_f32() * 1e6 * stands_for);
        }
    }

    fn is_players_doing(&self) -> bool {
        self.scene.actor.is_some_and(|actor| self.masters(actor).any(|ch| self.counts_as_player(ch)))
    }

    /// Where a step goes next, once its `when` is tested or its option picked.
    fn after(&mut self, step: &Step) -> usize {
        usize::from(match step.op {
            Op::When(ref conditions, otherwise) if !self.all_hold(conditions) => otherwise,
            Op::Pick(ref choices, total) => {
                let roll = self.w.roll(1, total as i32) as u32;
                choices.get(choices.partition_point(|choice| choice.up_to < roll)).map_or(step.next, |choice| choice.at)
            }
            _ => step.next,
        })
    }

    /// Goes on from a step. Meanwhile the trigger cannot set itself off.
    pub fn execute(&mut self, mut at: usize) {
        let _running = self.entry.latch();
        let steps = &*self.trigger().steps;
        (self.firing.work_at_start, self.firing.charged_at) = (self.work_so_far(), self.w.epoch());
        while let Some(step) = steps.get(at) {
            if let Op::When(..) | Op::Pick(..) | Op::Jump(_) | Op::Stop = step.op {
                at = self.after(step);
                continue;
            }
            if !self.e.budget.take_action() {
                return self.run_out();
            }
            self.trace_step(step);
            if self.must_wait(step) {
                return self.postpone(at, "goes on at the next pulse, when the MUD is done with this event");
            }
            let before = self.w.epoch();
            match self.act(&step.op, at + 1) {
                Flow::GoesOn => {}
                Flow::Ends => return self.look_ahead(step.next.into()),
                Flow::Waits(pulses) => return self.suspend(step.next.into(), Some(pulses)),
            }
            if self.firing.rest.is_empty() {
                at = step.next.into();
            } else if self.has_filled_a_pulse() {
                return self.yield_pulse(at);
            } else {
                // The line came back for them, and could no longer be done at all.
                (at, self.firing.rest) = (step.next.into(), Vec::new());
            }
            if self.w.epoch() == before && !self.scene.ended {
                self.trace_idle(step);
            } else if at < steps.len() && !self.still_here() {
                return self.look_ahead(at);
            }
            if at < steps.len() && self.has_filled_a_pulse() {
                return self.yield_pulse(at);
            }
        }
    }

    fn has_filled_a_pulse(&self) -> bool {
        self.has_filled_a_pulse_since(self.firing.work_at_start)
    }

    fn yield_pulse(&mut self, at: usize) {
        self.postpone(at, "has done all the work that this pulse allows, and goes on at the next");
    }

    fn trace_idle(&self, step: &Step) {
        // An action without hazards may do its work within the engine, and a `purge` may be put off.
        if !step.hazards.is_empty() && self.e.is_tracing() && !matches!(step.op.action(), Op::Purge { .. }) {
            self.trace(|| "  had no effect".into());
        }
    }

    fn run_out(&mut self) {
        self.complain(Complaint::Runaway, || format!("one event reached the limit of {ACTIONS_PER_EVENT} actions, or of the work that they may do; the rest was dropped"));
    }

    /// The host needs its answer now, and gets it; the actions come at the next pulse.
    fn postpone(&mut self, at: usize, why: &str) {
        self.trace(|| why.into());
        self.suspend(at, None);
        self.look_ahead(at);
    }

    /// Follows the body up to its first `wait`, doing only what answers the host.
    pub fn look_ahead(&mut self, mut at: usize) {
        while let Some(step) = self.trigger().steps.get(at) {
            at = self.after(step);
            match step.op.action() {
                Op::Wait(_) => return,
                op => self.answer_host(op),
            }
        }
    }

    fn must_wait(&self, step: &Step) -> bool {
        let upsets_deed = || step.hazards.contains(Hazards::MOVES) && self.e.frame.in_deed.get();
        !step.hazards.is_empty() && (self.is_forbidden(step.hazards) || upsets_deed() && !self.refuses_by(step))
    }

    /// Whether the deed is refused already, or a `block` follows with no branch or `wait` before it.
    fn refuses_by(&self, step: &Step) -> bool {
        let following = std::iter::successors(Some(step), |step| self.trigger().steps.get(usize::from(step.next)));
        let mut certain = following.take_while(|step| !matches!(step.op, Op::When(..) | Op::Pick(..) | Op::Wait(_)));
        self.scene.blocked || certain.any(|step| matches!(step.op, Op::Block))
    }
}
