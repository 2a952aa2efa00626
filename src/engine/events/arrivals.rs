//! `ENTER`, `MOVED` and `LOGIN`.
//!
//! For a move with a direction, the host's own calls report the arrival to the room and its mobs. Everything else
//! hears of it on the next pulse, when the host has finished with the mover.

use crate::engine::Cx;
use crate::engine::budget::WORK_PER_GREETER;
use crate::engine::events::in_progress::Arrival;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive, is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, Place, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// The host has put somebody in a room, going `dir` if it gave one.
    pub fn arrived(&mut self, ch: Char, room: Room, dir: Option<Dir>) {
        self.keep_beating();
        let noted = self.forget_move(ch).filter(|passage| passage.to == room).map(|passage| (passage.via, passage.dir));
        let by_exit = || {
            dir.zip(self.w.came_from(ch))
                .is_some_and(|(dir, from)| self.w.exit(from, dir).is_some_and(|exit| exit.to == Some(room)))
        };
        // The host says that whoever is dragged went north.
        let dir = if let Some((_, Some(went))) = noted { dir.map(|_| went) } else { dir };
        let via = noted.map(|(via, _)| via).unwrap_or_else(|| if by_exit() { Via::Walk } else { Via::Teleport });
        let side = dir.filter(|_| via.on_foot()).map(Dir::reverse);
        let mut hearers = Hearers::new();
        self.seek(Event::Enter, self.w.people(room), &mut hearers);
        self.charge_the_pulse(hearers.len() as u32 * WORK_PER_GREETER);
        let mobs =
            hearers.iter().filter_map(|&hearer| if let Thing::Char(mob) = hearer { Some(mob) } else { None }).collect();
        let arrival =
            Arrival { ch, room, via, side, directed: dir.is_some(), greeted: false, mobs, depth: self.depth() };
        self.e.in_progress.arrivals.borrow_mut().push(arrival);
    }

    fn latest_arrival(&self, ch: Char, room: Room, greeted: bool) -> Option<Arrival> {
        let mut arrivals = self.e.in_progress.arrivals.borrow_mut();
        let arrival = arrivals
            .iter_mut()
            .rev()
            .find(|arrival| arrival.ch == ch)
            .filter(|arrival| arrival.room == room && arrival.directed)?;
        arrival.greeted |= greeted;
        Some(Arrival { mobs: Vec::new(), ..*arrival })
    }

    fn enter_scene<'s>(&self, arrival: &Arrival) -> Scene<'s> {
        let mut scene = self.move_scene(arrival.room, arrival.ch, arrival.via, arrival.side);
        if arrival.directed || arrival.via.on_foot() {
            scene.subject |= Via::DIRECTED;
        }
        scene
    }

    /// The host tells a bound room of an arrival with a direction.
    pub fn arrival(&mut self, slot: &Slot, room: Room, ch: Char, dir: Dir) -> bool {
        if !is_alive_in(self.w, ch, room) {
            return false;
        }
        self.rule_out_bounce(slot, room, ch);
        if !self.has_hook(Hook::Arrived) || self.latest_arrival(ch, room, false).is_none() {
            self.arrived(ch, room, Some(dir));
        }
        let Some(mut scene) = self.latest_arrival(ch, room, false).map(|arrival| self.enter_scene(&arrival)) else {
            return false;
        };
        self.fire(slot, Event::Enter, &mut scene);
        scene.blocked
    }

    /// The host tells a mob of an arrival with a direction. True keeps it from telling the rest.
    pub fn entrant(&mut self, slot: &Slot, mob: Char, ch: Char) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(mob)).filter(|&room| is_alive_in(self.w, ch, room)) else {
            return false;
        };
        let reported = self.latest_arrival(ch, room, true);
        if ch == mob || !slot.has(Event::Enter) {
            return false;
        }
        let arrival = reported.unwrap_or_else(|| {
            let side = self.side_come_from(ch, room);
            let via = if side.is_some() { Via::Walk } else { Via::Teleport };
            Arrival { ch, room, via, side, directed: true, greeted: true, mobs: Vec::new(), depth: 0 }
        });
        let mut scene = Scene { me: Thing::Char(mob), ..self.enter_scene(&arrival) };
        let walk = self.note_walk(scene.me);
        self.fire(slot, Event::Enter, &mut scene);
        let both_stay = |w: &W| is_alive_in(w, ch, room) && is_alive_in(w, mob, room);
        scene.blocked || scene.stirred && (!both_stay(self.w) || !self.mend_walk(mob.into(), ch, walk))
    }

    pub fn finish_arrival(&mut self, arrival: Arrival) {
        let Arrival { ch, room, .. } = arrival;
        let mut hearers = Hearers::new();
        self.seek_around(Event::Enter, room, Some(ch), &mut hearers);
        if !self.has_hook(Hook::Arrived) && !hearers.iter().any(|hearer| matches!(hearer, Thing::Obj(_))) {
            self.release_room(room);
        }
        hearers.retain(|hearer| match hearer {
            Thing::Room(_) => !arrival.directed,
            Thing::Char(mob) => !arrival.greeted && arrival.mobs.contains(mob),
            _ => true,
        });
        let mut scene = self.enter_scene(&arrival);
        self.broadcast(&hearers, room, Event::Enter, &mut scene, |w, _| is_alive_in(w, ch, room));

        let mut movers = Hearers::new();
        if is_alive(self.w, ch) {
            self.seek(Event::Moved, [ch], &mut movers);
            self.seek_within(Event::Moved, Place::Carried(ch), &mut movers);
            self.seek_within(Event::Moved, Place::Worn(ch), &mut movers);
        }
        movers.into_iter().for_each(|mover| self.fire_on(mover, Event::Moved, &mut scene));
    }

    pub fn login(&mut self, ch: Char) {
        let Some(room) = room_of(self.w, Thing::Char(ch)).map(Thing::Room) else { return };
        self.fire_on(room, Event::Login, &mut Scene::new(room, Some(ch)));
    }
}
