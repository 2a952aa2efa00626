//! A trigger as a record holds it: what is settled about it at load, and what changes while the game runs.

use std::cell::Cell;
use std::rc::Rc;

use crate::lang::*;

bitflags::bitflags! {
    /// Why a trigger cannot fire now.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct State: u8 {
        const RUNNING = 1;
        /// By staff.
        const OFF = 2;
        /// By a panic.
        const BROKEN = 4;
        /// The host has put a proc in the slot that it must find there.
        const DISPLACED = 8;
    }
}

/// A trigger, with what changes about it while the game runs.
pub struct Entry {
    /// The least and the greatest subject that its filter may pass.
    subjects: (u64, u64),
    /// Whether that is not all: it has a list, a set of bits or keywords to match.
    pub is_choosy: bool,
    pub phase: Option<Phase>,
    /// Whether it answers a move or a command without refusing it, and so could as well do that later.
    pub can_wait: bool,
    /// Whether its lines change a counter that it tests, as those of a reward that is given once do.
    pub changes_its_own_test: bool,
    /// Whether one firing can hurt somebody with two of its lines.
    pub hurts_twice: bool,
    /// Whether a helpless mob or actor passes it by.
    pub needs_noticing: bool,
    /// Whether a waiting run can hold a new firing back, or be replaced by it.
    pub overlaps: bool,
    state: Cell<State>,
    /// One bit for each kind of complaint already logged.
    pub logged: Cell<u8>,
    /// An estimate of the time spent in all its runs.
    pub micros: Cell<f32>,
    pub runs: Cell<u64>,
    pub trigger: Rc<Trigger>,
}

impl Entry {
    pub(super) fn new(trigger: Rc<Trigger>) -> Self {
        use Event::*;
        let overlaps =
            trigger.overlap != Overlap::Allow && trigger.steps.iter().any(|step| matches!(step.op, Op::Wait(_)));
        let subjects = match trigger.filter {
            Filter::Is(subject) => Some((subject, subject)),
            Filter::AtLeast(least) => Some((least, u64::MAX)),
            Filter::Any | Filter::Every(_) | Filter::Below(_) => Some((0, u64::MAX)),
            Filter::Listed | Filter::AnyBit(_) => None,
        };
        let changes_its_own_test = trigger.tests().flatten().any(|cond| trigger.changes_counter_of(cond));
        let hurts = |step: &&Step| matches!(step.op.action(), Op::Attack(_) | Op::Damage(..));
        Self {
            is_choosy: trigger.keywords().is_some() || subjects.is_none(),
            subjects: subjects.unwrap_or((0, u64::MAX)),
            phase: Phase::of(&trigger),
            can_wait: matches!(trigger.event, Enter | Leave | Moved | Cmd) && !blocks(&trigger),
            changes_its_own_test,
            hurts_twice: trigger.steps.iter().filter(hurts).count() > 1,
            needs_noticing: !trigger.asleep_too
                && matches!(trigger.event, Speech | Ask | Act | Verb | Door | Enter | Leave | Admit | Barrier),
            overlaps,
            state: Cell::default(),
            logged: Cell::new(0),
            micros: Cell::new(0.0),
            runs: Cell::new(0),
            trigger,
        }
    }

    /// False if its filter cannot pass that subject.
    pub fn is_in_range(&self, subject: u64) -> bool {
        (self.subjects.0..=self.subjects.1).contains(&subject)
    }

    /// Counts a run. If that one is to be timed, gives the number of runs that it stands for. The first ones, which may
    /// be slow for good reason, each stand only for themselves.
    pub fn count_run(&self) -> Option<u64> {
        const RAREST: u64 = 256;
        self.runs.update(|runs| runs + 1);
        let runs = self.runs.get();
        let every = if runs >= 16 * RAREST { RAREST } else { (runs / 16).next_power_of_two() };
        (runs & (every - 1) == 0).then_some(every)
    }

    pub fn state(&self) -> State {
        self.state.get()
    }

    pub fn is_running(&self) -> bool {
        self.state().contains(State::RUNNING)
    }

    pub fn can_block(&self) -> bool {
        blocks(&self.trigger)
    }

    pub fn set(&self, reason: State, on: bool) {
        self.state.update(|state| if on { state | reason } else { state - reason });
    }

    /// Marks it as running until the guard is dropped.
    pub fn latch(&self) -> impl Drop {
        struct Running<'a>(&'a Entry);
        impl Drop for Running<'_> {
            fn drop(&mut self) {
                self.0.set(State::RUNNING, false);
            }
        }
        self.set(State::RUNNING, true);
        Running(self)
    }
}

fn blocks(trigger: &Trigger) -> bool {
    trigger.steps.iter().any(|step| matches!(step.op.action(), Op::Block))
}

/// The value of one of self's counters that a trigger needs.
#[derive(Clone, Copy)]
pub struct Phase {
    pub counter: Key,
    pub value: i32,
}

impl Phase {
    /// From its first condition. To pass over the trigger must change nothing, so there is none for one that rolls
    /// dice before that, or that swallows its verb even when it is stopped.
    fn of(trigger: &Trigger) -> Option<Self> {
        let first = trigger.conditions.first().filter(|_| trigger.chance.is_none() && trigger.event != Event::Verb)?;
        match first.check {
            Check::Counter(Counter { key, on: Target::Me }, cmp) if !first.negated && !first.or_next => {
                Some(Self { counter: key, value: cmp.with.fixed().filter(|_| cmp == Cmp::equal(cmp.with))? })
            }
            _ => None,
        }
    }
}
