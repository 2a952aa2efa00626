//! The one scheduler: a heartbeat on the host's event queue, and what it runs.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::engine::later::jobs::{Job, Jobs};
use crate::engine::records::slot::Slot;
use crate::engine::{Cx, Engine};
use crate::lang::limits::{PULSES_PER_SECOND, WAITING};
use crate::lang::*;
use crate::world::{Char, Identity, Thing, World};

const WORK_PER_JOB: usize = 10;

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
    pub jobs: RefCell<Jobs>,
    /// When the engine was last reported to be behind, and the report.
    last_report: RefCell<Option<(u64, String)>>,
    /// How many jobs the last sweep left.
    swept_count: Cell<usize>,
}

fn wall_clock<W: World>(w: &W) -> u32 {
    (w.unix_time() as u32).wrapping_mul(PULSES_PER_SECOND)
}

impl Scheduler {
    /// In pulses, and comparable across reboots. It wraps every 34 years.
    pub fn clock(&self) -> u32 {
        self.epoch.get().wrapping_add(self.now.get() as u32)
    }

    pub fn boot<W: World>(&self, w: &W, token: u32) {
        self.epoch.set(wall_clock(w).wrapping_sub(self.now.get() as u32));
        self.token.set(token);
        // The host's event pool does not exist yet, so the heartbeat starts later.
        self.beating.set(false);
    }

    /// Pulses are lost whenever the host stalls. If the clock stayed behind, the next boot would make it jump, and
    /// saved cooldowns would end early.
    fn catch_up_with_the_wall<W: World>(&self, w: &W) {
        const SLACK: i32 = 2 * PULSES_PER_SECOND as i32;
        let behind = wall_clock(w).wrapping_sub(self.clock()) as i32;
        if behind > SLACK {
            self.epoch.update(|epoch| epoch.wrapping_add(behind as u32));
        }
    }

    pub fn is_full(&self) -> bool {
        self.jobs.borrow().len() >= WAITING
    }

    /// A record that has filled the queue must not end the waits of the others, so each may always have a few.
    pub fn has_room_for(&self, slot: &Slot) -> bool {
        const FEW: usize = 256;
        !self.is_full() || slot.times_shared() <= FEW && self.jobs.borrow().len() < 2 * WAITING
    }

    /// For staff: when the engine last had more to do than a pulse allows, and why.
    pub fn last_overload(&self) -> Option<String> {
        let (then, report) = self.last_report.borrow().clone()?;
        Some(format!("{} seconds ago, {report}", (self.now.get() - then) / u64::from(PULSES_PER_SECOND)))
    }

    pub fn waiting_runs(&self) -> FxHashSet<(Identity, u64)> {
        let ticket = |job: &Job| if let Job::Resume(waiting) = job { waiting.ticket() } else { None };
        self.jobs.borrow().all().filter_map(ticket).collect()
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
        self.e.scheduler.jobs.borrow_mut().add(self.e.scheduler.now.get(), pulses, job);
        self.keep_beating();
    }

    /// For a mob that is purged while the host still needs it.
    pub fn extract_later(&mut self, mob: Char) {
        self.charge_for_extraction();
        if let Some(pin) = self.w.pin(Thing::Char(mob)) {
            self.e.in_progress.doomed.borrow_mut().push((mob, pin));
            self.keep_beating();
        }
    }

    /// Each stays on the list until it has gone, so that its going sets off nothing of its own.
    fn extract_doomed(&mut self) {
        let doomed = self.e.in_progress.doomed.borrow().clone();
        for (_, pin) in doomed {
            self.find_char(Some(pin)).into_iter().for_each(|mob| self.extract_mob(mob));
            self.e.in_progress.doomed.borrow_mut().retain(|(_, other)| other.identity() != pin.identity());
        }
    }

    /// Drops the waiting runs that will never go on, each time that the jobs have doubled.
    fn sweep_jobs(&mut self) {
        const FEWEST: usize = 256;
        let scheduler = &self.e.scheduler;
        let (count, left) = (scheduler.jobs.borrow().len(), scheduler.swept_count.get());
        scheduler.swept_count.set(left.min(count));
        // A full queue no longer grows, so it is swept by the clock.
        let overdue = scheduler.is_full() && scheduler.now.get().is_multiple_of(60 * u64::from(PULSES_PER_SECOND));
        if count < FEWEST.max(2 * left) && !overdue {
            return;
        }
        let mut jobs = scheduler.jobs.borrow_mut();
        jobs.retain_later(|job| if let Job::Resume(waiting) = job { self.may_go_on(waiting) } else { true });
        scheduler.swept_count.set(jobs.len());
    }

    /// At most once a minute, logs which record has the most work left over.
    fn report_overload(&mut self) {
        let scheduler = &self.e.scheduler;
        let now = scheduler.now.get();
        scheduler.jobs.borrow_mut().end_pulse();
        if scheduler
            .last_report
            .borrow()
            .as_ref()
            .is_some_and(|&(then, _)| now - then < 60 * u64::from(PULSES_PER_SECOND))
        {
            return;
        }
        let Some((kind, vnum, most, all)) = scheduler.jobs.borrow().most_behind() else { return };
        let report = format!(
            "triggers had more to do than one pulse allows: {all} events and waits were put off, {most} of them of #{vnum} {}.",
            kind.letter()
        );
        self.w.log(&format!("STUDIOPROC: {report}"));
        scheduler.last_report.replace(Some((now, report)));
    }

    fn run_job(&mut self, job: Job) {
        self.spend(WORK_PER_JOB);
        match job {
            Job::PutOff(mut event) => self.catch_up(&mut event),
            Job::Broadcast(news) => self.go_on_broadcasting(*news),
            Job::Resume(mut waiting) => self.resume(&mut waiting),
            Job::Watch(mob) => self.review(mob),
            Job::Work(work) => self.work(&work),
            Job::Saw(sight) => self.react(&sight),
            Job::Timer(obj, number) => self.look_at_timer(obj, number),
            Job::Locate(obj) => self.locate(obj),
            Job::Save(owner) => self.save_late(owner),
            Job::SweepSummons(owner) => self.sweep_summons(owner),
        }
    }
}

impl Engine {
    /// A quarter of a second has passed. Each piece of work is a host event of its own, with its own limits.
    pub fn pulse<W: World>(&self, w: &mut W, token: u32) {
        let scheduler = &self.scheduler;
        if token != scheduler.token.get() {
            return;
        }
        self.budget.begin_pulse(w);
        scheduler.now.set(scheduler.now.get() + 1);
        scheduler.catch_up_with_the_wall(w);
        scheduler.jobs.borrow_mut().advance(scheduler.now.get());
        self.enter(w, Hazards::NONE, |cx| cx.beat_again());
        self.enter(w, Hazards::NONE, |cx| cx.w.update_census(self.records().all().next().is_some()));
        self.enter(w, Hazards::NONE, |cx| cx.finish_boot());
        self.enter(w, Hazards::NONE, |cx| cx.review_slots(scheduler.now.get()));
        self.enter(w, Hazards::NONE, |cx| cx.extract_doomed());
        self.enter(w, Hazards::NONE, |cx| cx.welcome_newborn());
        self.enter(w, Hazards::NONE, |cx| cx.finish_moves());
        let hour = w.hour();
        if scheduler.hour.replace(hour) != hour {
            self.enter(w, Hazards::NONE, |cx| cx.strike_hour(hour));
        }
        let run_due_jobs = |w: &mut W| {
            while !self.budget.is_pulse_spent(w) {
                let Some(job) = scheduler.jobs.borrow_mut().take_next() else { break };
                let before = self.budget.all_work(w);
                self.enter(w, Hazards::NONE, |cx| cx.run_job(job));
                scheduler.jobs.borrow_mut().count(self.budget.all_work(w).wrapping_sub(before));
            }
        };
        run_due_jobs(w);
        self.enter(w, Hazards::NONE, |cx| cx.look_in_on_workers());
        run_due_jobs(w);
        self.enter(w, Hazards::NONE, |cx| cx.deliver_notices());
        self.enter(w, Hazards::NONE, |cx| cx.report_overload());
        self.enter(w, Hazards::NONE, |cx| cx.sweep_jobs());
        self.enter(w, Hazards::NONE, |cx| cx.flush_trace());
    }
}
