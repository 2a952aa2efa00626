//! `HOUR` and `RESET`, which may concern every instance in the world at once.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::lang::*;
use crate::world::{Pin, Thing, World, Zone};

/// Those who have yet to hear of one event.
pub struct Broadcast {
    event: Event,
    subject: u64,
    /// The record of the hearer in the middle, which the log blames if this falls behind.
    pub record: (Kind, i32),
    /// The next is last.
    hearers: Vec<Pin>,
}

impl Broadcast {
    pub fn unheard(&self) -> usize {
        self.hearers.len()
    }
}

impl<W: World> Cx<'_, W> {
    pub fn strike_hour(&mut self, hour: i32) {
        let wants_it =
            |slot: &Slot| slot.has(Event::Hour) && slot.of(Event::Hour).any(|entry| entry.passes(hour as u64));
        let is_wanted_by = |kind| {
            self.e.any(kind, Event::Hour) && self.e.records().all().any(|slot| slot.kind == kind && wants_it(slot))
        };
        let listens = |thing: &Thing| self.slot_of(*thing).is_some_and(wants_it);
        let mut hearers: Vec<_> =
            self.rooms_with(Event::Hour).into_iter().map(|(room, _)| room.into()).filter(listens).collect();
        if is_wanted_by(Kind::Mob) {
            let records = self.e.records();
            let has_trigger = |proto| records.get(Kind::Mob, proto).is_some_and(wants_it);
            let mobs = self.w.all_chars().filter(|&(_, proto)| proto.is_some_and(has_trigger));
            hearers.extend(mobs.map(|(ch, _)| Thing::Char(ch)));
        }
        if is_wanted_by(Kind::Obj) {
            hearers.extend(self.w.all_objs().filter(|&obj| listens(&obj.into()) && !self.sleeps(obj)).map(Thing::Obj));
        }
        self.broadcast_when_able(&hearers, Event::Hour, hour as u64);
    }

    pub fn reset(&mut self, zone: Zone) {
        let mut rooms = Hearers::new();
        self.seek(Event::Reset, self.w.rooms_of(zone), &mut rooms);
        self.broadcast_when_able(&rooms, Event::Reset, 0);
    }

    /// Fires the event on each, with limits of its own. Those for whom this pulse has no work left hear of it later.
    fn broadcast_when_able(&mut self, hearers: &[Thing], event: Event, subject: u64) {
        let Some(slot) = hearers.get(hearers.len() / 2).and_then(|&thing| self.slot_of(thing)) else { return };
        self.spend(hearers.len());
        let mut news = Broadcast {
            event,
            subject,
            record: (slot.kind, slot.vnum),
            hearers: hearers.iter().rev().filter_map(|&thing| self.w.pin(thing)).collect(),
        };
        while !self.is_half_the_pulse_spent() && self.reach_next(&mut news) {}
        self.leave_the_rest(news);
    }

    /// One turn of one that fell behind.
    pub fn go_on_broadcasting(&mut self, mut news: Broadcast) {
        const HEARERS_PER_TURN: usize = 16;
        for _ in 0..HEARERS_PER_TURN {
            if !self.reach_next(&mut news) || self.is_pulse_spent() {
                break;
            }
        }
        self.leave_the_rest(news);
    }

    fn leave_the_rest(&mut self, news: Broadcast) {
        // Hours that came faster than they are heard would otherwise pile up without end.
        const MOST_UNHEARD: usize = 1_000_000;
        let mut jobs = self.e.scheduler.jobs.borrow_mut();
        if !news.hearers.is_empty() && jobs.unheard() + news.hearers.len() <= MOST_UNHEARD {
            jobs.add_behind(news.into());
        }
    }

    /// False if nobody was left.
    fn reach_next(&mut self, news: &mut Broadcast) -> bool {
        let Some(mut pin) = news.hearers.pop() else { return false };
        if !self.e.is_running() {
            self.e.budget.begin_event();
        }
        self.spend(4);
        if let Some(me) = self.w.find(&mut pin) {
            self.fire_on(me, news.event, &mut Scene { subject: news.subject, ..Scene::new(me, None) });
        }
        true
    }
}
