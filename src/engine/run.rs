//! One run of one trigger: stepping through its body.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::time::Instant;

use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use super::trace::{Complaint, SAMPLE_EVERY};
use super::{Cx, hazard};
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::lang::*;
use crate::world::{Char, Place, Room, Thing, World};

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
    #[inline]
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
                Thing::Obj(obj) => self.cx.w.obj(obj).is_some_and(|facts| {
                    self.scene.me = Thing::Obj(facts.obj);
                    facts.place != Place::Nowhere
                }),
                Thing::Room(_) | Thing::Zone(_) => true,
            }
    }

    /// The room that actions take place in.
    #[inline]
    pub fn here(&self) -> Option<Room> {
        self.elsewhere.or_else(|| room_of(self.w, self.scene.me))
    }

    #[inline]
    pub fn count_and_execute(&mut self) {
        let runs = self.entry.runs.get();
        self.entry.runs.set(runs + 1);
        if runs.is_multiple_of(SAMPLE_EVERY) {
            return self.time_and_execute();
        }
        self.execute(0);
    }

    #[cold]
    fn time_and_execute(&mut self) {
        let start = Instant::now();
        self.execute(0);
        let sampled = &self.entry.sampled_micros;
        sampled.set(sampled.get() + start.elapsed().as_secs_f32() * 1e6);
    }

    /// Where a step of pure flow goes next. `None` for an action.
    #[inline(always)]
    fn flow(&mut self, op: &Op, at: usize) -> Option<usize> {
        Some(match op {
            Op::When(conditions, otherwise) => {
                if self.all_hold(conditions) {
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

    pub fn execute(&mut self, mut at: usize) {
        let trigger = self.trigger;
        while let Some(step) = trigger.steps.get(at) {
            if let Some(next) = self.flow(&step.op, at) {
                at = next;
                continue;
            }
            let Some(left) = self.e.actions_left.get().checked_sub(1) else { return self.run_out() };
            self.e.actions_left.set(left);
            let forbidden = self.e.frame.get().forbidden;
            if forbidden != 0 && self.hazards(&step.op) & forbidden != 0 {
                return self.postpone(at);
            }
            self.trace_step(step);
            at += 1;
            match &step.op {
                Op::Block => self.scene.blocked = true,
                Op::Wait(pulses) => return self.suspend(at, Some(*pulses)),
                op => {
                    self.act(op, at);
                    if at < trigger.steps.len() && !self.still_here() {
                        return self.look_ahead(at);
                    }
                }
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
    fn hazards(&self, op: &Op) -> u8 {
        use hazard::*;
        match op.action() {
            Op::Say(_) | Op::Emote(_) | Op::Echo(_) | Op::ZoneEcho(_) | Op::Send(..) | Op::Around(..) => NONE,
            Op::Set(..) | Op::Add(..) | Op::Remember(_) | Op::Forget(_) | Op::Exit(_) => NONE,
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
