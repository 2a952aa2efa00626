//! Work that waits for a pulse, and the order in which it runs.

use std::collections::BTreeMap;
use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::later::activity::Work;
use crate::engine::later::broadcasts::Broadcast;
use crate::engine::later::put_off::PutOff;
use crate::engine::later::shares::Shares;
use crate::engine::later::sights::Sight;
use crate::engine::later::waiting::Waiting;
use crate::engine::records::slot::Slot;
use crate::lang::*;
use crate::world::{Identity, Pin};

pub enum Job {
    Resume(Box<Waiting>),
    /// An event that came when the pulse had no work to spare.
    PutOff(Box<PutOff>),
    Broadcast(Box<Broadcast>),
    /// Looks for the start or end of a mob's fight, and for its full health.
    Watch(Pin),
    /// A turn of an activity, or its end.
    Work(Rc<Work>),
    /// The mob saw something, which the host was in the middle of printing.
    Saw(Box<Sight>),
    /// Finds the room that an object with `ENTER` lies in, on hosts that do not report arrivals.
    Locate(Pin),
    /// Looks at an object's timer, with the number that tells this watch from an earlier one.
    Timer(Pin, i32),
    SweepSummons(Identity),
    /// A save that was too large, when the host was in the middle of something.
    Save(Pin),
}

impl From<Waiting> for Job {
    fn from(run: Waiting) -> Self {
        Self::Resume(Box::new(run))
    }
}

impl From<PutOff> for Job {
    fn from(event: PutOff) -> Self {
        Self::PutOff(Box::new(event))
    }
}

impl From<Broadcast> for Job {
    fn from(news: Broadcast) -> Self {
        Self::Broadcast(Box::new(news))
    }
}

impl From<Sight> for Job {
    fn from(sight: Sight) -> Self {
        Self::Saw(Box::new(sight))
    }
}

/// Jobs that have one share of the work between them when the engine is behind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Party {
    Record(Kind, i32),
    Chore(Discriminant<Job>),
}

impl Job {
    /// How many things it is for.
    fn size(&self) -> usize {
        if let Self::Broadcast(news) = self { news.unheard() } else { 1 }
    }

    fn party(&self) -> Party {
        let slot = match self {
            Self::Resume(waiting) => waiting.slot(),
            Self::PutOff(event) => &event.slot,
            Self::Broadcast(news) => return Party::Record(news.record.0, news.record.1),
            _ => return Party::Chore(discriminant(self)),
        };
        Party::Record(slot.kind, slot.vnum)
    }
}

/// Each queue is in the order of scheduling.
#[derive(Default)]
pub struct Jobs {
    due: VecDeque<Job>,
    /// Most jobs are for the next pulse.
    next: VecDeque<Job>,
    later: BTreeMap<u64, VecDeque<Job>>,
    /// What an earlier pulse had no work left for. The parties get equal work, so a busy record holds up only itself.
    behind: FxHashMap<Party, VecDeque<Job>>,
    turns: Shares<Party>,
    count: usize,
    /// Those whom the broadcasts in the queue have yet to reach.
    unheard: usize,
}

impl Jobs {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn add(&mut self, now: u64, pulses: u32, job: Job) {
        self.count += 1;
        match pulses {
            0 => &mut self.due,
            1 => &mut self.next,
            _ => self.later.entry(now + u64::from(pulses)).or_default(),
        }
        .push_back(job);
    }

    pub fn unheard(&self) -> usize {
        self.unheard
    }

    pub fn add_behind(&mut self, job: Job) {
        if let Job::Broadcast(news) = &job {
            self.unheard += news.unheard();
        }
        self.count += 1;
        self.fall_behind(job);
    }

    fn fall_behind(&mut self, job: Job) {
        let party = job.party();
        let queue = self.behind.entry(party).or_default();
        if queue.is_empty() {
            self.turns.ask(party);
        }
        queue.push_back(job);
    }

    /// How many of a record's jobs are behind.
    pub fn behind_of(&self, slot: &Slot) -> usize {
        self.behind.get(&Party::Record(slot.kind, slot.vnum)).map_or(0, VecDeque::len)
    }

    /// The record with the most jobs behind, how many it has, and how many there are in all.
    pub fn most_behind(&self) -> Option<(Kind, i32, usize, usize)> {
        let records = self.turns.waiting().filter_map(|party| match *party {
            Party::Record(kind, vnum) => Some((kind, vnum, self.behind[party].iter().map(Job::size).sum())),
            Party::Chore(_) => None,
        });
        let (kind, vnum, most) = records.max_by_key(|&(.., jobs)| jobs)?;
        Some((kind, vnum, most, self.behind.values().flatten().map(Job::size).sum()))
    }

    pub fn advance(&mut self, now: u64) {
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

    /// Whatever is still due falls behind.
    pub fn end_pulse(&mut self) {
        while let Some(job) = self.due.pop_front() {
            self.fall_behind(job);
        }
    }

    pub fn take_next(&mut self) -> Option<Job> {
        if !self.turns.is_empty() {
            self.end_pulse();
        }
        let job = self.due.pop_front().or_else(|| {
            let party = self.turns.next()?;
            let queue = self.behind.get_mut(&party)?;
            let job = queue.pop_front();
            if queue.is_empty() {
                self.behind.remove(&party);
            } else {
                self.turns.ask(party);
            }
            job
        })?;
        self.count -= 1;
        if let Job::Broadcast(news) = &job {
            self.unheard -= news.unheard();
        }
        Some(job)
    }

    /// The job that was last taken did that much work.
    pub fn count(&mut self, work: u32) {
        self.turns.count(work);
    }

    pub fn all(&self) -> impl Iterator<Item = &Job> {
        [&self.due, &self.next].into_iter().chain(self.later.values()).chain(self.behind.values()).flatten()
    }

    /// Of the jobs that are not yet due.
    pub fn retain_later(&mut self, mut keep: impl FnMut(&mut Job) -> bool) {
        self.later.retain(|_, queue| {
            let before = queue.len();
            queue.retain_mut(&mut keep);
            self.count -= before - queue.len();
            !queue.is_empty()
        });
    }
}
