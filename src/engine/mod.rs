//! Program to effects: binding, dispatch, conditions, actions and state.
//!
//! The host calls back into the engine from inside any effect. So the engine is
//! shared, its state is in cells, and no borrow of a cell is held across an effect.
#![forbid(unsafe_code)]

mod budget;
mod events;
mod fallback;
mod frame;
mod hearers;
mod later;
mod records;
mod rules;
mod run;
mod scene;
mod staff;
mod whereabouts;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::lang::*;
use crate::world::{Char, HostThrew, World};
use budget::Budget;
use events::in_progress::InProgress;
use events::repop::Births;
use frame::{Frame, Restore};
use later::activity::Activities;
use later::scheduler::Scheduler;
use later::summons::Summons;
use later::waiting::WaitingRuns;
use records::entry::Entry;
use records::homes::Homes;
use records::index::Index;
use records::load::Loaded;
use records::verbs::Verbs;
use run::state::Places;
use staff::trace::Tracer;

pub use events::combat::Blow;
pub use records::load::TRIGGER_FILE;
pub use staff::trace::Coverage;

#[derive(Default)]
pub struct Engine {
    frame: Frame,
    budget: Budget,
    /// Whom a `damage` or `attack` is hurting right now.
    harming: Cell<Option<Char>>,
    /// The address of the object that the host will extract when its proc returns, and whether a trigger purged it.
    decaying: Cell<Option<(usize, bool)>>,
    homes: Cell<Homes>,
    /// Faults outside any trigger that have been logged.
    faults: Cell<u32>,

    index: Index,
    verbs: Verbs,
    loaded: RefCell<Loaded>,
    scheduler: Scheduler,
    births: Births,
    places: Places,
    waiting: RefCell<WaitingRuns>,
    summons: Summons,
    in_progress: InProgress,
    activities: RefCell<Activities>,
    tracer: Tracer,
}

/// The engine at work in one entry point.
pub struct Cx<'a, W> {
    e: &'a Engine,
    pub w: &'a mut W,
}

impl Engine {
    /// Runs an entry point. If it panics or the host throws, it gives `None`.
    pub fn enter<W: World, R>(&self, w: &mut W, forbid: Hazards, body: impl FnOnce(&mut Cx<W>) -> R) -> Option<R> {
        // Hand-written procs can nest entry points without raising the depth.
        const MOST_ENTRIES: u8 = 64;
        let outer = self.frame.entries.get();
        if outer == 0 {
            self.budget.begin_event();
        } else if outer == MOST_ENTRIES {
            return None;
        }
        let _forbidden = self.frame.forbid(forbid);
        let _entries = Restore::set(&self.frame.entries, outer + 1);
        let result = catch_unwind(AssertUnwindSafe(|| body(&mut Cx { e: self, w })));
        result.map_err(|payload| self.report_fault(w, payload)).ok()
    }

    fn report_fault<W: World>(&self, w: &mut W, payload: Box<dyn Any + Send>) {
        const MOST: u32 = 20;
        self.faults.set(self.faults.get().saturating_add(1));
        if self.faults.get() <= MOST {
            let last = if self.faults.get() == MOST { "; no more of these are logged" } else { "" };
            w.log(&format!(
                "STUDIOPROC: {} outside any trigger; that event was dropped{last}.",
                describe_fault(&*payload)
            ));
        }
    }

    /// Whether any entry point is on the stack.
    pub fn is_busy(&self) -> bool {
        self.frame.entries.get() != 0
    }

    /// Whether a trigger is running, so that the host must not free anything.
    pub fn is_running(&self) -> bool {
        self.frame.depth.get() != 0
    }

    /// What is wrong with the engine's own state, between entry points.
    pub fn audit(&self) -> Result<(), String> {
        if self.is_busy() || self.harming.get().is_some() || self.decaying.get().is_some() {
            return Err(format!("the engine was left in the middle of something: {:?}", self.frame));
        }
        if let Some(slot) = self.records().all().find(|slot| slot.entries.iter().any(Entry::is_running)) {
            return Err(format!("a trigger of {} is still latched", slot.title()));
        }
        self.waiting.borrow().audit(self.scheduler.waiting_runs())
    }
}

fn describe_fault(payload: &(dyn Any + Send)) -> String {
    if payload.is::<HostThrew>() {
        return "the MUD threw an exception".into();
    }
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    format!("internal fault ({})", message.unwrap_or("no message"))
}
