//! Activities: long actions that can be interrupted and resumed.

mod notices;
mod progress;

use std::cell::Cell;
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
    /// The worker did nothing to begin it.
    bystander: bool,
    /// Names for when the worker or self has gone.
    worker_name: Option<Name>,
    my_name: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It was last looked at in that pulse of the scheduler's clock.
    LookedAt(u32),
    /// A job is on its way.
    Due,
    Ended,
}

/// One worker's time at an assignment, from its start to its end.
pub struct Work {
    assignment: Rc<Assignment>,
    me: Pin,
    worker: Pin,
    room: Cell<Room>,
    hp: Cell<i32>,
    done: Cell<u32>,
    pulses: Cell<u32>,
    interrupted: Cell<bool>,
    stage: Cell<Stage>,
}

/// An event to fire, with how much was done when it came about.
struct Notice {
    work: Rc<Work>,
    event: Event,
    done: u32,
}

#[derive(Default)]
pub struct Activities {
    by_worker: FxHashMap<Identity, Rc<Work>>,
    /// In the order in which they began, with those that have ended in this pulse.
    all: Vec<Rc<Work>>,
    /// They queue, so that no latch or depth ever swallows the end of an activity.
    notices: VecDeque<Notice>,
}

impl Activities {
    fn notify(&mut self, work: &Rc<Work>, event: Event) {
        if event == Event::Finish || event == Event::Cancel {
            work.stage.set(Stage::Ended);
        }
        self.notices.push_back(Notice { work: work.clone(), event, done: work.done.get() });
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

    fn percent(&self, done: u32) -> u8 {
        self.total().map_or(0, |total| (u64::from(done) * 100 / u64::from(total)).min(100) as u8)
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
            bystander: !self.is_consenting(ch),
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
    fn work_of(&self, ch: Char) -> Option<Rc<Work>> {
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
        if let Some(work) = self.work_of(ch).filter(|work| work.assignment.plan().stops_for(cause)) {
            work.interrupted.set(true);
        }
    }

    pub fn cancel_activity(&mut self, ch: Char) {
        if let Some(work) = self.work_of(ch) {
            self.end(&work, Event::Cancel);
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
        let work = Rc::new(Work {
            assignment,
            me,
            worker,
            room: facts.room.into(),
            hp: facts.hp.into(),
            done: done.into(),
            pulses: 0.into(),
            interrupted: false.into(),
            stage: Stage::LookedAt(self.e.scheduler.clock()).into(),
        });
        let current = self.work_of(ch);
        let refusal = if current.as_ref().is_some_and(|current| {
            current.assignment.progress_key == work.assignment.progress_key && !current.interrupted.get()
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
        let mut activities = self.e.activities.borrow_mut();
        let replaced = activities.by_worker.insert(worker.identity(), work.clone());
        activities.all.push(work.clone());
        replaced.iter().for_each(|old| activities.notify(old, Event::Cancel));
        activities.notify(&work, Event::Start);
        drop(activities);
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
    fn end(&mut self, work: &Rc<Work>, event: Event) {
        {
            let mut activities = self.e.activities.borrow_mut();
            activities.by_worker.remove(&work.worker.identity());
            activities.notify(work, event);
        }
        match event {
            Event::Finish => self.tell(work, "finish", Some("finishes"), b""),
            _ => self.tell(work, "stop", Some("stops"), b""),
        }
        self.deliver_notices();
    }

    /// Counts a pulse of everybody's work. A turn or an end becomes a job, in the order in which they began.
    pub fn look_in_on_workers(&mut self) {
        self.e.activities.borrow_mut().all.retain(|work| work.stage.get() != Stage::Ended);
        let (activities, now) = (&self.e.activities, self.e.scheduler.clock());
        for work in (0..).map_while(|nth| activities.borrow().all.get(nth).cloned()) {
            let is_turn = work.pulses.get().wrapping_add(1).is_multiple_of(PULSES_PER_SECOND);
            if matches!(work.stage.get(), Stage::LookedAt(then) if then != now)
                && (is_turn || self.look_in_on(&work).is_none())
            {
                work.stage.set(Stage::Due);
                self.schedule(0, Job::Work(work));
            }
        }
    }

    pub fn work(&mut self, work: &Rc<Work>) {
        if work.stage.get() == Stage::Ended {
            return;
        }
        work.stage.set(Stage::LookedAt(self.e.scheduler.clock()));
        match self.look_in_on(work) {
            Some(ch) if work.pulses.get().is_multiple_of(PULSES_PER_SECOND) => self.turn(work, ch),
            Some(_) => {}
            None => self.end(work, Event::Cancel),
        }
    }

    /// Counts a pulse, and gives the worker unless something has stopped them.
    fn look_in_on(&self, work: &Work) -> Option<Char> {
        let Thing::Char(ch) = self.w.find(&work.worker)? else { return None };
        let facts = self.w.char(ch)?;
        let stops = |cause, happened| happened && work.assignment.plan().stops_for(cause);
        if work.interrupted.get()
            || self.is_unable(work, ch)
            || stops(Interrupt::Move, facts.room != work.room.get())
            || stops(Interrupt::Hurt, facts.hp < work.hp.get().min(facts.max_hp))
            || stops(Interrupt::Fight, facts.opponent.is_some())
        {
            return None;
        }
        work.room.set(facts.room);
        work.hp.set(facts.hp);
        work.pulses.update(|pulses| pulses.wrapping_add(1));
        Some(ch)
    }

    fn is_unable(&self, work: &Work, ch: Char) -> bool {
        !work.assignment.asleep_too && self.is_helpless(ch)
    }

    fn turn(&mut self, work: &Rc<Work>, ch: Char) {
        let gain = self.consult(work, ch, |run, plan| run.all_hold(&plan.requires).then(|| run.pace(plan, ch)));
        let Some(gain) = gain.flatten() else { return self.end(work, Event::Cancel) };
        let (plan, before, total) = (work.assignment.plan(), work.done.get(), work.total());
        let done = before.saturating_add(gain).min(total.unwrap_or(0));
        let finished = Some(done) == total;
        work.done.set(done);
        if work.assignment.slot.has(Event::Turn) {
            self.e.activities.borrow_mut().notify(work, Event::Turn);
        }
        if let Some(workpiece) = plan.resumable.then(|| self.w.find(&work.me)).flatten() {
            self.set_progress(workpiece, ch, work.assignment.progress_key, if finished { 0 } else { done });
        }
        let task = work.task_at(done);
        if !finished && !task.is_empty() && task != work.task_at(before) {
            self.tell(work, "go on", None, &[b", now ", task].concat());
        } else if !finished && work.pulses.get().is_multiple_of(TURNS_PER_REPORT * PULSES_PER_SECOND) {
            self.tell(work, "continue", None, &share_done(work));
        }
        self.deliver_notices();
        if finished && work.stage.get() != Stage::Ended {
            self.end(work, Event::Finish);
            if plan.repeats && self.work_of(ch).is_none() && is_alive(self.w, ch) {
                self.start(work.assignment.clone(), work.me, ch, false);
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
