//! Program to effects: binding, dispatch, conditions, actions and state.
//!
//! The host calls back into the engine from inside any effect. So the engine is
//! shared, its state is in cells, and no borrow of a cell is held across an effect.
#![forbid(unsafe_code)]

mod actions;
mod activity;
mod alerts;
mod binding;
mod births;
mod combat;
mod conditions;
mod deeds;
mod fire;
mod frame;
mod gates;
mod hearers;
mod load;
mod locks;
mod movement;
mod procs;
mod rosters;
mod run;
mod scene;
mod scheduler;
mod shelf;
mod slots;
mod staff;
mod state;
mod tables;
mod targets;
mod text;
mod ticks;
mod trace;
mod traffic;
mod verbs;
mod waiting;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use combat::Blow;
use frame::Frame;
pub use hearers::Hearer;
pub use load::TRIGGER_FILE;
pub use procs::Answer;
pub use trace::Coverage;

use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::world::{Char, HostThrew, World};

/// Kinds of action that would pull the ground from under the host in some
/// events. A run that reaches a forbidden one goes on at the next pulse.
pub mod hazard {
    /// Anything but text, counters, exits and flow.
    pub const DISTURBS: u8 = 1;
    /// A command of the host, which may free any object.
    pub const COMMANDS: u8 = 2;
    /// A spell or typed damage, which may destroy what its victim wears.
    pub const BURNS: u8 = 4;
    /// Extracting a mob.
    pub const EXTRACTS: u8 = 8;

    pub const NONE: u8 = 0;
    pub const ALL: u8 = DISTURBS | COMMANDS | BURNS | EXTRACTS;
}

/// Visits to rooms, characters and objects that one host event may make, beside its actions.
const WORK_PER_EVENT: u32 = 500_000;

#[derive(Default)]
pub struct Engine {
    frame: Cell<Frame>,
    alerts: alerts::Alerts,
    actions_left: Cell<u32>,
    work_left: Cell<u32>,
    /// Whom a `damage` or `attack` is hurting right now.
    harming: Cell<Option<Char>>,
    /// The least hit points that firings may leave their victims with. Each firing has [a stretch](scene::Firing).
    floors: RefCell<Vec<(Char, i32)>>,
    /// The address of the object that the host will extract when its proc returns, and whether a trigger purged it.
    decaying: Cell<Option<(usize, bool)>>,
    homes: Cell<births::Homes>,
    /// Faults outside any trigger that have been logged.
    faults: Cell<u32>,

    tables: tables::Tables,
    verbs: verbs::Verbs,
    loaded: RefCell<load::Loaded>,
    scheduler: scheduler::Scheduler,
    births: births::Births,
    places: state::Places,
    waiting: RefCell<waiting::Register>,
    rosters: RefCell<rosters::Rosters>,
    traffic: traffic::Traffic,
    activities: RefCell<activity::Activities>,
    tracer: trace::Tracer,
}

/// The engine at work in one entry point.
pub struct Cx<'a, W> {
    e: &'a Engine,
    pub w: &'a mut W,
}

impl Engine {
    /// Runs an entry point. If it panics or the host throws, it gives `None`.
    #[inline(always)]
    pub fn enter<W: World, R>(&self, w: &mut W, forbid: u8, body: impl FnOnce(&mut Cx<W>) -> R) -> Option<R> {
        // Hand-written procs can nest entry points without raising the depth.
        const MOST_ENTRIES: u8 = 64;
        let outer = self.frame.get();
        if outer == Frame::default() {
            self.refill();
        } else if outer.entries() == MOST_ENTRIES {
            return None;
        }
        self.frame.set(outer.entered().forbidding(forbid));
        let result = catch_unwind(AssertUnwindSafe(|| body(&mut Cx { e: self, w })));
        self.frame.set(outer);
        result.map_err(|payload| self.report_fault(w, payload)).ok()
    }

    #[cold]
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

    #[inline]
    fn refill(&self) {
        self.actions_left.set(ACTIONS_PER_EVENT);
        self.work_left.set(WORK_PER_EVENT);
    }

    /// Whether any entry point is on the stack.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        self.frame.get() != Frame::default()
    }

    /// What is wrong with the engine's own state, between entry points.
    pub fn audit(&self) -> Result<(), String> {
        if self.is_busy() || self.harming.get().is_some() || self.decaying.get().is_some() {
            return Err(format!("the engine was left in the middle of something: {:?}", self.frame.get()));
        }
        if let Some(slot) = self.records().all().find(|slot| slot.entries.iter().any(slots::Entry::is_running)) {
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

impl<W: World> Cx<'_, W> {
    /// Calling a function that is not inlined on this copy lets the original stay in registers.
    #[inline(always)]
    fn apart(&mut self) -> Cx<'_, W> {
        Cx { e: self.e, w: self.w }
    }

    /// Runs `body` with a changed frame. After a panic, [`Engine::enter`] or the run's guard puts it back.
    #[inline(always)]
    fn within<R>(&mut self, change: impl FnOnce(Frame) -> Frame, body: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.e.frame.get();
        self.e.frame.set(change(outer));
        let result = body(self);
        self.e.frame.set(outer);
        result
    }

    #[inline(always)]
    fn forbidding<R>(&mut self, hazards: u8, body: impl FnOnce(&mut Self) -> R) -> R {
        self.within(|frame| frame.forbidding(hazards), body)
    }

    fn at_depth<R>(&mut self, depth: u8, body: impl FnOnce(&mut Self) -> R) -> R {
        self.within(|frame| frame.at_depth(depth), body)
    }

    #[inline]
    fn depth(&self) -> u8 {
        self.e.frame.get().depth()
    }

    /// Charges for visits. When they run out, so do the event's actions.
    #[inline]
    fn spend(&self, work: usize) -> bool {
        let left = self.e.work_left.get().saturating_sub(work as u32);
        self.e.work_left.set(left);
        if left == 0 {
            self.e.actions_left.set(0);
        }
        left != 0
    }
}

/// Sets a cell, and puts its value back however the scope ends.
struct Restore<'a, T: Copy>(&'a Cell<T>, T);

impl<'a, T: Copy> Restore<'a, T> {
    fn set(cell: &'a Cell<T>, value: T) -> Self {
        Self(cell, cell.replace(value))
    }
}

impl<T: Copy> Drop for Restore<'_, T> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}
