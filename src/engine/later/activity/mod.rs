//! Activities: long actions that can be interrupted and resumed.

mod notices;
mod progress;

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::Cx;
use crate::engine::later::jobs::Job;
use crate::engine::records::entry::{Entry, State};
use crate::engine::records::slot::Slot;
use crate::engine::run::Run;
use crate::engine::scene::{Name, Scene};
use crate::engine::whereabouts::{is_alive, living_in, room_of};
use crate::lang::limits::{DEPTH, PULSES_PER_SECOND};
use crate::lang::*;
use crate::world::{Char, Identity, Pin, Room, Thing, World};
use notices::share_done;

/// Work is counted in hundredths of a second.
const PER_TURN: u32 = 100;
const PER_PULSE: u32 = PER_TURN / PULSES_PER_SECOND;
const TURNS_PER_REPORT: u32 = 10;

/// What stays the same for as long as somebody is at it.
struct Assignment {
    slot: Rc<Slot>,
    entry: usize,
    name: Key,
    /// The root of the keys under which progress is stored.
    progress_key: Key,
    depth: u8,
    /// The trigger that began it has `asleep too`.
    asleep_too: bool,
    /// Names for when the worker or self has gone.
    worker_name: Option<Name>,
    my_name: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Looked {
    /// At that pulse of the scheduler's clock.
    At(u32),
    /// A job is on its way.
    Soon,
}

#[derive(Clone)]
struct Work {
    assignment: Rc<Assignment>,
    /// Tells this work from earlier work of the same worker.
    number: u64,
    me: Pin,
    worker: Pin,
    room: Room,
    hp: i32,
    done: u32,
    pulses: u32,
    interrupted: bool,
    looked: Looked,
}

#[derive(Default)]
pub struct Activities {
    by_worker: FxHashMap<Identity, Work>,
    /// Events to fire. They queue, so that no latch or depth ever swallows the end of an activity.
    notices: VecDeque<(Work, Event)>,
    last_number: u64,
    /// Kept for its memory.
    eventful: Vec<(u64, Identity)>,
}

impl Activities {
    /// The work with that number, unless it has ended.
    fn current(&mut self, worker: Identity, number: u64) -> Option<&mut Work> {
        self.by_worker.get_mut(&worker).filter(|work| work.number == number)
    }
}

impl Assignment {
    fn entry(&self) -> &Entry {
        &self.slot.entries[self.entry]
    }

    fn plan(&self) -> &Activity {
        self.entry().trigger.activity().expect("an assignment is made from an ACTIVITY")
    }
}

impl Work {
    /// `None` for work without end.
    fn total(&self) -> Option<u32> {
        let tasks = &self.assignment.plan().tasks;
        (!tasks.is_empty()).then(|| tasks.iter().map(|task| task.pulses * PER_PULSE).sum())
    }

    fn percent(&self) -> u8 {
        self.total().map_or(0, |total| (u64::from(self.done) * 100 / u64::from(total)).min(100) as u8)
    }

    fn task(&self) -> &[u8] {
        self.task_at(self.done)
    }

    fn task_at(&self, done: u32) -> &[u8] {
        let (tasks, mut end) = (&self.assignment.plan().tasks, 0);
        let current = tasks.iter().find(|task| {
            end += task.pulses * PER_PULSE;
            done < end
        });
        current.or(tasks.last()).map_or(b"", |task| &task.name)
    }
}

impl<W: World> Run<'_, '_, W> {
    pub fn begin_activity(&mut self, name: Key, ch: Char) {
        let slot = self.slot.share();
        let is_it =
            |entry: &Entry| entry.trigger.event == Event::Activity && entry.trigger.filter == Filter::Is(name.bits());
        let Some(entry) = slot.entries.iter().position(is_it).filter(|_| self.depth() < DEPTH) else { return };
        let me = if self.scene.facts.dying { self.here().map(Thing::Room) } else { Some(self.scene.me) };
        let assignment = Assignment {
            progress_key: slot.entries[entry].trigger.key.child(KeyKind::Mark, slot.vnum as u64),
            slot,
            entry,
            name,
            depth: self.depth(),
            asleep_too: self.trigger().asleep_too,
            worker_name: self.lasting_name(Thing::Char(ch)),
            my_name: self.scene.past.and_then(|past| past.my_name.clone()).or_else(|| self.lasting_name(self.scene.me)),
        };
        let loud = !self.trigger().silent;
        if let Some(me) = me.and_then(|me| self.w.pin(me)) {
            self.start(Rc::new(assignment), me, ch, loud);
        }
    }
}

impl<W: World> Cx<'_, W> {
    fn work_of(&self, ch: Char) -> Option<Work> {
        let activities = self.e.activities.borrow();
        if activities.by_worker.is_empty() {
            return None;
        }
        activities.by_worker.get(&self.w.identity(Thing::Char(ch))?).cloned()
    }

    pub fn activity_of(&self, ch: Char) -> Option<Key> {
        Some(self.work_of(ch)?.assignment.name)
    }

    /// A hook saw a cause. The work stops on its next pulse, when that is safe.
    pub fn interrupt(&mut self, ch: Char, cause: Interrupt) {
        if !self.e.activities.borrow().by_worker.is_empty() {
            self.interrupt_work(ch, cause);
        }
    }

    fn interrupt_work(&mut self, ch: Char, cause: Interrupt) {
        let mut activities = self.e.activities.borrow_mut();
        if let Some(work) = self.w.identity(Thing::Char(ch)).and_then(|worker| activities.by_worker.get_mut(&worker)) {
            work.interrupted |= work.assignment.plan().stops_for(cause);
        }
    }

    pub fn cancel_activity(&mut self, ch: Char) {
        if let Some(work) = self.work_of(ch) {
            self.end(work, Event::Cancel);
        }
    }

    /// Evaluates part of the activity's own definition, with the worker as actor.
    fn consult<R>(&mut self, work: &Work, ch: Char, question: impl FnOnce(&mut Run<W>, &Activity) -> R) -> Option<R> {
        let assignment = &work.assignment;
        // A mob or object must be here, or on the worker.
        let here = room_of(self.w, Thing::Char(ch));
        let me = self.w.find(&work.me).filter(|&me| matches!(me, Thing::Room(_)) || room_of(self.w, me) == here)?;
        let mut scene = Scene::new(me, Some(ch));
        let switched_off = assignment.entry().state().contains(State::BROKEN)
            || self.is_switched_off(assignment.slot.kind, assignment.slot.vnum);
        let ask = |run: &mut Run<W>| (!switched_off).then(|| question(run, assignment.plan()));
        self.guarded(&assignment.slot, assignment.entry(), &mut scene, ask)?
    }

    fn start(&mut self, assignment: Rc<Assignment>, me: Pin, ch: Char, loud: bool) {
        let (Some(facts), Some(worker)) = (self.w.char(ch), self.w.pin(Thing::Char(ch))) else { return };
        let workpiece = self.w.find(&me).filter(|_| assignment.plan().resumable);
        let done = workpiece.map_or(0, |workpiece| self.progress(workpiece, ch, assignment.progress_key));
        let number = {
            let mut activities = self.e.activities.borrow_mut();
            activities.last_number += 1;
            activities.last_number
        };
        let work = Work {
            assignment,
            number,
            me,
            worker,
            room: facts.room,
            hp: facts.hp,
            done,
            pulses: 0,
            interrupted: false,
            looked: Looked::At(self.e.scheduler.clock()),
        };
        let current = self.work_of(ch);
        let refusal = if current.as_ref().is_some_and(|current| {
            current.assignment.progress_key == work.assignment.progress_key && !current.interrupted
        }) {
            Some("are already")
        } else {
            let fighting = facts.opponent.is_some() && work.assignment.plan().stops_for(Interrupt::Fight);
            (fighting
                || self.is_unable(&work, ch)
                || self.consult(&work, ch, |run, plan| run.all_hold(&plan.requires)) != Some(true))
            .then_some("cannot start")
        };
        if let Some(refusal) = refusal {
            return if loud {
                self.tell(&work, refusal, None, b"")
            };
        }
        work.assignment.entry().runs.update(|runs| runs + 1);
        // The new work is in place before any trigger of the old can run.
        let replaced = self.e.activities.borrow_mut().by_worker.insert(worker.identity(), work.clone());
        self.e
            .activities
            .borrow_mut()
            .notices
            .extend(replaced.clone().map(|old| (old, Event::Cancel)).into_iter().chain([(work.clone(), Event::Start)]));
        self.keep_beating();
        if let Some(old) = replaced {
            self.tell(&old, "stop", Some("stops"), b"");
        }
        match (loud, done) {
            (false, _) => {}
            (true, 0) => self.tell(&work, "start", Some("starts"), b""),
            (true, _) => self.tell(&work, "resume", Some("resumes"), &share_done(&work)),
        }
        self.deliver_notices();
    }

    /// `event` is `Finish` or `Cancel`.
    fn end(&mut self, work: Work, event: Event) {
        {
            let mut activities = self.e.activities.borrow_mut();
            activities.by_worker.remove(&work.worker.identity());
            activities.notices.push_back((work.clone(), event));
        }
        match event {
            Event::Finish => self.tell(&work, "finish", Some("finishes"), b""),
            _ => self.tell(&work, "stop", Some("stops"), b""),
        }
        self.deliver_notices();
    }

    /// Counts a pulse of everybody's work. A turn or an end becomes a job, in the order in which they began.
    pub fn look_in_on_workers(&mut self) {
        let mut activities = self.e.activities.borrow_mut();
        let (mut eventful, now) = (std::mem::take(&mut activities.eventful), self.e.scheduler.clock());
        for (&worker, work) in &mut activities.by_worker {
            let is_turn = work.pulses.wrapping_add(1).is_multiple_of(PULSES_PER_SECOND);
            if work.looked != Looked::Soon
                && work.looked != Looked::At(now)
                && (is_turn || self.look_in_on(work).is_none())
            {
                work.looked = Looked::Soon;
                eventful.push((work.number, worker));
            }
        }
        drop(activities);
        eventful.sort_unstable_by_key(|&(number, _)| number);
        eventful.drain(..).for_each(|(number, worker)| self.schedule(0, Job::Work(worker, number)));
        self.e.activities.borrow_mut().eventful = eventful;
    }

    pub fn work(&mut self, worker: Identity, number: u64) {
        let mut activities = self.e.activities.borrow_mut();
        let Some(work) = activities.current(worker, number) else { return };
        work.looked = Looked::At(self.e.scheduler.clock());
        let (going_on, work) = (self.look_in_on(work), work.clone());
        drop(activities);
        match going_on {
            Some(ch) if work.pulses.is_multiple_of(PULSES_PER_SECOND) => self.turn(work, ch),
            Some(_) => {}
            None => self.end(work, Event::Cancel),
        }
    }

    /// Counts a pulse, and gives the worker unless something has stopped them.
    fn look_in_on(&self, work: &mut Work) -> Option<Char> {
        let Thing::Char(ch) = self.w.find(&work.worker)? else { return None };
        let facts = self.w.char(ch)?;
        let causes = [
            (Interrupt::Move, facts.room != work.room),
            (Interrupt::Hurt, facts.hp < work.hp.min(facts.max_hp)),
            (Interrupt::Fight, facts.opponent.is_some()),
        ];
        if work.interrupted
            || self.is_unable(work, ch)
            || causes.iter().any(|&(cause, happened)| happened && work.assignment.plan().stops_for(cause))
        {
            return None;
        }
        (work.room, work.hp, work.pulses) = (facts.room, facts.hp, work.pulses.wrapping_add(1));
        Some(ch)
    }

    fn is_unable(&self, work: &Work, ch: Char) -> bool {
        !work.assignment.asleep_too && self.is_helpless(ch)
    }

    fn turn(&mut self, mut work: Work, ch: Char) {
        let gain = self.consult(&work, ch, |run, plan| run.all_hold(&plan.requires).then(|| run.pace(plan, ch)));
        let Some(gain) = gain.flatten() else { return self.end(work, Event::Cancel) };
        let (before, total) = (work.done, work.total());
        work.done = before.saturating_add(gain).min(total.unwrap_or(0));
        let finished = Some(work.done) == total;
        if let Some(saved) = self.e.activities.borrow_mut().current(work.worker.identity(), work.number) {
            saved.done = work.done;
        }
        if work.assignment.slot.has(Event::Turn) {
            self.e.activities.borrow_mut().notices.push_back((work.clone(), Event::Turn));
        }
        if let Some(workpiece) = self.w.find(&work.me).filter(|_| work.assignment.plan().resumable) {
            self.set_progress(workpiece, ch, work.assignment.progress_key, if finished { 0 } else { work.done });
        }
        if !finished && !work.task().is_empty() && work.task() != work.task_at(before) {
            self.tell(&work, "go on", None, &[b", now ", work.task()].concat());
        } else if !finished && work.pulses.is_multiple_of(TURNS_PER_REPORT * PULSES_PER_SECOND) {
            self.tell(&work, "continue", None, &share_done(&work));
        }
        self.deliver_notices();
        if finished && self.e.activities.borrow_mut().current(work.worker.identity(), work.number).is_some() {
            self.end(work.clone(), Event::Finish);
            let free = self.work_of(ch).is_none() && is_alive(self.w, ch);
            if free && work.assignment.plan().repeats {
                self.start(work.assignment, work.me, ch, false);
            }
        }
    }
}

impl<W: World> Run<'_, '_, W> {
    /// The work that one turn does.
    fn pace(&mut self, plan: &Activity, ch: Char) -> u32 {
        let mut pace = f64::from(PER_TURN);
        for (percent, conditions) in &plan.speeds {
            if self.all_hold(conditions) {
                pace *= f64::from(self.value(*percent).unwrap_or(100)) / 100.0;
            }
        }
        if let (Some((most, percent)), Some(facts)) =
            (plan.assist, self.w.char(ch).filter(|facts| facts.group.is_some()))
        {
            let percent = self.value(percent).unwrap_or(0);
            let helpers = living_in(self.w, facts.room)
                .filter(|&(other, theirs)| other != ch && theirs.group == facts.group)
                .take(most as usize);
            pace *= 1.0 + helpers.count() as f64 * f64::from(percent) / 100.0;
        }
        pace.ceil() as u32
    }
}
