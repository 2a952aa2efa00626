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
            |slot: &Slot| slot.has(Event::Hour) && slot.of(Event::Hour).any(|entry| entry.trigger.passes(hour as u64));
        let rooms = self.rooms_with(Event::Hour).into_iter().map(|(room, _)| Thing::Room(room));
        let rooms: Vec<_> = rooms.filter(|&room| self.slot_of(room).is_some_and(wants_it)).collect();
        let mut hearers = self.pins_of(&rooms);
        for kind in [Kind::Mob, Kind::Obj].into_iter().filter(|&kind| self.e.any(kind, Event::Hour)) {
            for slot in self.e.records().all().filter(|slot| slot.kind == kind && wants_it(slot)) {
                self.w.pin_instances(kind, slot.index, &mut hearers);
            }
        }
        self.broadcast_when_able(hearers, Event::Hour, hour as u64);
    }

    pub fn reset(&mut self, zone: Zone) {
        let mut rooms = Hearers::new();
        self.seek(Event::Reset, self.w.rooms_of(zone), &mut rooms);
        let hearers = self.pins_of(&rooms);
        self.broadcast_when_able(hearers, Event::Reset, 0);
    }

    fn pins_of(&mut self, rooms: &[Thing]) -> Vec<Pin> {
        self.spend(rooms.len());
        rooms.iter().filter_map(|&room| self.w.pin(room)).collect()
    }

    /// Fires the event on each, with limits of its own. Those for whom this pulse has no work left hear of it later.
    fn broadcast_when_able(&mut self, mut hearers: Vec<Pin>, event: Event, subject: u64) {
        let (earlier, later) = hearers.split_at(hearers.len() / 2);
        let Some(slot) = later.iter().chain(earlier).find_map(|pin| self.slot_of(self.w.find(pin)?)) else { return };
        hearers.reverse();
        let mut news = Broadcast { event, subject, record: (slot.kind, slot.vnum), hearers };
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
        let Some(pin) = news.hearers.pop() else { return false };
        if !self.e.is_running() {
            self.e.budget.begin_event();
        }
        self.spend(4);
        if let Some(me) = self.w.find(&pin).filter(|&me| !matches!(me, Thing::Obj(obj) if self.sleeps(obj))) {
            self.fire_on(me, news.event, &mut Scene { subject: news.subject, ..Scene::new(me, None) });
        }
        true
    }
}
