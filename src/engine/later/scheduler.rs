//! The one scheduler: a heartbeat on the host's event queue, and what it runs.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use crate::engine::later::sights::Sight;
use crate::engine::later::waiting::Waiting;
use crate::engine::{Cx, Engine, WORK_PER_EVENT};
use crate::lang::limits::{ACTIONS_PER_EVENT, PULSES_PER_SECOND, WAITING};
use crate::lang::*;
use crate::world::{Char, Identity, Pin, Thing, World};

pub enum Job {
    Resume(Box<Waiting>),
    /// Looks for the start or end of a mob's fight, and for its full health.
    Watch(Pin),
    /// A turn of an activity, or its end.
    Work(Identity, u64),
    /// The mob saw something, which the host was in the middle of printing.
    Saw(Box<Sight>),
    /// Finds the room that an object with `ENTER` lies in, on hosts that do not report arrivals.
    Locate(Pin),
    /// Looks at an object's timer, with the number that tells this watch from an earlier one.
    Timer(Pin, i32),
    SweepSummons(Identity),
}

#[derive(Default)]
pub struct Scheduler {
    /// Pulses since boot.
    now: Cell<u64>,
    /// The wall clock at boot, in pulses.
    epoch: Cell<u32>,
    /// Tells the heartbeat of this boot from that of an earlier one.
    token: Cell<u32>,
    /// Whether the next pulse is on the host's event queue.
    beating: Cell<bool>,
    hour: Cell<i32>,
    jobs: RefCell<Jobs>,
    /// How many jobs there are, and how many of them the last sweep left.
    count: Cell<usize>,
    swept_count: Cell<usize>,
}

/// Each queue is in the order of scheduling.
#[derive(Default)]
struct Jobs {
    due: VecDeque<Job>,
    /// Most jobs are for the next pulse.
    next: VecDeque<Job>,
    later: BTreeMap<u64, VecDeque<Job>>,
}

impl Jobs {
    fn advance(&mut self, now: u64) {
        const KEPT_ROOM: usize = 1024;
        // A queue keeps its memory, unless a burst made it far too large.
        let usual = KEPT_ROOM.max(4 * self.next.len());
        for queue in self.later.remove(&now).iter_mut().chain([&mut self.next]) {
            if self.due.is_empty() && !queue.is_empty() {
                std::mem::swap(&mut self.due, queue)
            } else {
                self.due.append(queue)
            }
        }
        self.next.shrink_to(usual);
    }

    fn queues(&mut self) -> impl Iterator<Item = &mut VecDeque<Job>> {
        [&mut self.due, &mut self.next].into_iter().chain(self.later.values_mut())
    }
}

impl Scheduler {
    /// In pulses, and comparable across reboots. It wraps every 34 years.
    pub fn clock(&self) -> u32 {
        self.epoch.get().wrapping_add(self.now.get() as u32)
    }

    pub fn boot<W: World>(&self, w: &W, token: u32) {
        let wall = (w.unix_time() as u32).wrapping_mul(PULSES_PER_SECOND);
        self.epoch.set(wall.wrapping_sub(self.now.get() as u32));
        self.token.set(token);
        // The host's event pool does not exist yet, so the heartbeat starts later.
        self.beating.set(false);
    }

    pub fn is_full(&self) -> bool {
        self.count.get() >= WAITING
    }

    fn next_due(&self) -> Option<Job> {
        self.jobs.borrow_mut().due.pop_front().inspect(|_| self.count.update(|count| count - 1))
    }

    pub fn waiting_runs(&self) -> FxHashSet<(Identity, u64)> {
        let ticket = |job: &Job| if let Job::Resume(waiting) = job { waiting.ticket() } else { None };
        self.jobs.borrow_mut().queues().flat_map(|queue| &*queue).filter_map(ticket).collect()
    }
}

impl<W: World> Cx<'_, W> {
    /// Any call but boot proves that the host's event pool exists.
    pub fn keep_beating(&mut self) {
        if !self.e.scheduler.beating.get() {
            self.start_beating();
        }
    }

    fn start_beating(&mut self) {
        let scheduler = &self.e.scheduler;
        // Handles that were good for one pulse are not, if the pulses had stopped.
        self.e.in_progress.clear();
        scheduler.hour.set(self.w.hour());
        self.beat_again();
    }

    fn beat_again(&mut self) {
        let scheduler = &self.e.scheduler;
        scheduler.beating.set(true);
        let token = scheduler.token.get();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.w.next_pulse(token)));
        if let Err(payload) = outcome {
            self.e.report_fault(self.w, payload);
            // The event may or may not be queued. A new token makes it harmless, and the next call starts afresh.
            scheduler.token.set(token.wrapping_add(1 << 16));
            scheduler.beating.set(false);
        }
    }

    /// With 0 pulses, the job joins those of this pulse.
    pub fn schedule(&mut self, pulses: u32, job: Job) {
        let scheduler = &self.e.scheduler;
        match (&mut *scheduler.jobs.borrow_mut(), pulses) {
            (jobs, 0) => &mut jobs.due,
            (jobs, 1) => &mut jobs.next,
            (jobs, _) => jobs.later.entry(scheduler.now.get() + u64::from(pulses)).or_default(),
        }
        .push_back(job);
        scheduler.count.update(|count| count + 1);
        self.keep_beating();
    }

    /// For a mob that is purged while the host still needs it.
    pub fn extract_later(&mut self, mob: Char) {
        if let Some(pin) = self.w.pin(Thing::Char(mob)) {
            self.e.in_progress.doomed.borrow_mut().push((mob, pin));
            self.keep_beating();
        }
    }

    /// Each stays on the list until it has gone, so that its going sets off nothing of its own.
    fn extract_doomed(&mut self) {
        let doomed = self.e.in_progress.doomed.borrow().clone();
        for (_, mut pin) in doomed {
            self.find_char(Some(&mut pin)).into_iter().for_each(|mob| self.w.extract_mob(mob));
            self.e.in_progress.doomed.borrow_mut().retain(|(_, other)| other.identity() != pin.identity());
        }
    }

    /// Drops the waiting runs that will never go on, each time that the jobs have doubled.
    fn sweep_jobs(&mut self) {
        const FEWEST: usize = 256;
        let scheduler = &self.e.scheduler;
        let (count, left) = (scheduler.count.get(), scheduler.swept_count.get());
        scheduler.swept_count.set(left.min(count));
        // A full queue no longer grows, so it is swept by the clock.
        let overdue = scheduler.is_full() && scheduler.now.get().is_multiple_of(60 * u64::from(PULSES_PER_SECOND));
        if count < FEWEST.max(2 * left) && !overdue {
            return;
        }
        let mut jobs = scheduler.jobs.borrow_mut();
        for queue in jobs.queues() {
            queue.retain_mut(|job| if let Job::Resume(waiting) = job { self.may_go_on(waiting) } else { true });
        }
        jobs.later.retain(|_, queue| !queue.is_empty());
        scheduler.count.set(jobs.queues().map(|queue| queue.len()).sum());
        scheduler.swept_count.set(scheduler.count.get());
    }

    fn run_job(&mut self, job: Job) {
        match job {
            Job::Resume(mut waiting) => self.resume(&mut waiting),
            Job::Watch(mob) => self.review(mob),
            Job::Work(worker, number) => self.work(worker, number),
            Job::Saw(mut sight) => self.react(&mut sight),
            Job::Timer(obj, number) => self.look_at_timer(obj, number),
            Job::Locate(obj) => self.locate(obj),
            Job::SweepSummons(owner) => self.sweep_summons(owner),
        }
    }
}

impl Engine {
    /// A quarter of a second has passed. Each piece of work is a host event of its own, with its own limits.
    pub fn pulse<W: World>(&self, w: &mut W, token: u32) {
        // What is due beyond this waits for the next pulse, so that no pile of runs can stall the game.
        const EVENTS_WORTH: u32 = 5;
        let scheduler = &self.scheduler;
        if token != scheduler.token.get() {
            return;
        }
        scheduler.now.set(scheduler.now.get() + 1);
        scheduler.jobs.borrow_mut().advance(scheduler.now.get());
        self.enter(w, Hazards::NONE, |cx| cx.beat_again());
        self.enter(w, Hazards::NONE, |cx| cx.finish_boot());
        self.enter(w, Hazards::NONE, |cx| cx.review_slots(scheduler.now.get()));
        self.enter(w, Hazards::NONE, |cx| cx.extract_doomed());
        self.enter(w, Hazards::NONE, |cx| cx.welcome_newborn());
        self.enter(w, Hazards::NONE, |cx| cx.finish_moves());
        let hour = w.hour();
        if scheduler.hour.replace(hour) != hour {
            self.enter(w, Hazards::NONE, |cx| cx.strike_hour(hour));
        }
        let (mut actions, mut work) = (0, 0);
        let mut run_due_jobs = |w: &mut W| {
            while actions < ACTIONS_PER_EVENT * EVENTS_WORTH && work < WORK_PER_EVENT * EVENTS_WORTH {
                let Some(job) = scheduler.next_due() else { break };
                self.enter(w, Hazards::NONE, |cx| cx.run_job(job));
                actions += ACTIONS_PER_EVENT - self.actions_left.get();
                work += WORK_PER_EVENT - self.work_left.get();
            }
        };
        run_due_jobs(w);
        self.enter(w, Hazards::NONE, |cx| cx.look_in_on_workers());
        run_due_jobs(w);
        self.enter(w, Hazards::NONE, |cx| cx.deliver_notices());
        self.enter(w, Hazards::NONE, |cx| cx.sweep_jobs());
        self.enter(w, Hazards::NONE, |cx| cx.flush_trace());
    }
}
