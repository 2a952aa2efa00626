//! A move that is happening.
//!
//! The host's own calls report the departure and, for a move with a direction,
//! the arrival to the room and its mobs. The remaining phases wait for the next
//! pulse, when the host has finished with the mover.

use crate::engine::Cx;
use crate::engine::events::in_progress::{Arrival, Departure, Passage};
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::run::Run;
use crate::engine::scene::{Past, Scene};
use crate::engine::whereabouts::{is_alive, is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, Place, Room, Thing, World};

/// On a character: the room that the host reported their arrival in, plus one.
const ARRIVED_IN: Key = Key::new(KeyKind::Mark, b"arrived");

impl<W: World> Cx<'_, W> {
    pub fn move_scene<'s>(&self, room: Room, ch: Char, via: Via, dir: Option<Dir>) -> Scene<'s> {
        let mut scene = Scene { subject: via.bit(), ..Scene::new(Thing::Room(room), Some(ch)) };
        (scene.facts.via, scene.facts.dir) = (Some(via), dir);
        scene
    }

    /// `LEAVE` for a move that nothing can refuse, which only triggers without kinds hear of.
    pub fn announce_leaving(&mut self, ch: Char, from: Room) {
        let mut scene = Scene { subject: 0, ..self.move_scene(from, ch, Via::Teleport, None) };
        let mut hearers = Hearers::new();
        self.seek_around(Event::Leave, from, Some(ch), &mut hearers);
        self.forbidding(Hazards::ALL, |cx| cx.broadcast(&hearers, from, Event::Leave, &mut scene, |_, _| true));
    }

    pub fn note_move(&mut self, ch: Char, from: Room, to: Room, via: Via) {
        self.e.in_progress.passage.set(Some(Passage { ch, from, to, via, dir: None }));
        self.keep_beating();
    }

    /// Gives the move that was noted for them, which is now over.
    pub fn forget_move(&self, ch: Char) -> Option<Passage> {
        let passage = self.e.in_progress.passage.get().filter(|passage| passage.ch == ch)?;
        self.e.in_progress.passage.set(None);
        Some(passage)
    }

    /// The host is taking somebody out of a bound room, for whatever reason. True asks it not to.
    pub fn departure(&mut self, slot: &Slot, room: Room, ch: Char) -> bool {
        let Some(facts) = self.w.char(ch) else { return false };
        if slot.has(Event::Empty) && facts.is_player() {
            self.defer_departure(room, ch, Event::Empty);
        }
        if !slot.has(Event::Leave) {
            return false;
        }
        let passage = self
            .e
            .in_progress
            .passage
            .get()
            .filter(|p| (p.ch == ch || self.w.mount(p.ch) == Some(ch)) && (p.from == room || p.to == room));
        if passage.is_some() {
            return false;
        }
        let mut walk = None;
        if !self.has_hook(Hook::Walk) {
            let seen_arriving = self.mark(Thing::Char(ch), ARRIVED_IN, 0) == room.index() as i32 + 1;
            let step = self.e.in_progress.stepping.take().filter(|&(walker, _)| walker == ch && facts.alive);
            walk = step
                .map(|(_, dir)| dir)
                .filter(|&dir| self.w.exit(room, dir).is_some_and(|exit| !exit.closed && exit.to.is_some()));
            if walk.is_none() && !seen_arriving && facts.alive && self.side_come_from(ch, room).is_some() {
                self.defer_departure(room, ch, Event::Leave);
                return false;
            }
        }
        let mut scene = self.move_scene(room, ch, Via::Walk, walk);
        // This is a move that no hook announced, so only a `LEAVE` without kinds hears of it.
        (scene.subject, scene.facts.via) = (0, walk.map(|_| Via::Walk));
        self.forbidding(Hazards::ALL, |cx| cx.fire(slot, Event::Leave, &mut scene));
        scene.blocked && walk.is_some()
    }

    fn defer_departure(&mut self, room: Room, ch: Char, event: Event) {
        let past = Past { actor_name: self.lasting_name(Thing::Char(ch)), ..Past::default() };
        let departure = Departure { ch, room, past, hidden: self.w.is_hidden(ch), depth: self.depth(), event };
        let mut departures = self.e.in_progress.departures.borrow_mut();
        // A room empties once, when the last of them goes.
        departures.retain(|other| event != Event::Empty || (other.room, other.event) != (room, event));
        departures.push(departure);
    }

    /// The side of `room` that their last room has an exit to.
    fn side_come_from(&self, ch: Char, room: Room) -> Option<Dir> {
        let from = self.w.came_from(ch)?;
        Dir::ALL
            .iter()
            .find(|&&dir| self.w.exit(from, dir).is_some_and(|exit| exit.to == Some(room)))
            .map(|dir| dir.reverse())
    }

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
        let mobs =
            hearers.iter().filter_map(|&hearer| if let Thing::Char(mob) = hearer { Some(mob) } else { None }).collect();
        let arrival =
            Arrival { ch, room, via, side, directed: dir.is_some(), greeted: false, mobs, depth: self.depth() };
        self.e.in_progress.arrivals.borrow_mut().push(arrival);
    }

    /// Whether the host is in the middle of moving them somewhere other than on foot.
    pub fn is_being_carried_off(&self, ch: Char, room: Room) -> bool {
        self.e
            .in_progress
            .passage
            .get()
            .is_some_and(|passage| passage.ch == ch && passage.to == room && !passage.via.on_foot())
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
        if !self.has_hook(Hook::Walk) && slot.has(Event::Leave) {
            self.e
                .in_progress
                .departures
                .borrow_mut()
                .retain(|other| (other.ch, other.room, other.event) != (ch, room, Event::Leave));
            self.mark(Thing::Char(ch), ARRIVED_IN, room.index() as i32 + 1);
        }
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
        self.fire(slot, Event::Enter, &mut scene);
        scene.blocked || scene.stirred && !(is_alive_in(self.w, ch, room) && is_alive_in(self.w, mob, room))
    }

    /// The phases that waited for the host to finish.
    pub fn finish_moves(&mut self) {
        let in_progress = &self.e.in_progress;
        in_progress.end_pulse();
        let (mut arrivals, departures) = (in_progress.arrivals.take(), in_progress.departures.take());
        for arrival in arrivals.drain(..) {
            self.e.budget.begin_event();
            self.at_depth(arrival.depth, |cx| cx.finish_arrival(arrival));
        }
        if in_progress.arrivals.borrow().is_empty() {
            in_progress.arrivals.replace(arrivals);
        }
        for Departure { ch, room, past, hidden, depth, event } in departures {
            // Hidden staff keep no room from emptying, or that would give them away.
            let occupied = || self.w.people(room).any(|ch| self.w.is_player(ch) && !self.w.is_hidden(ch));
            if event == Event::Leave || !occupied() && !is_alive_in(self.w, ch, room) {
                let mut scene = Scene { past: Some(&past), ..Scene::new(Thing::Room(room), Some(ch)) };
                scene.facts.muted = hidden;
                self.e.budget.begin_event();
                self.at_depth(depth, |cx| cx.fire_on(Thing::Room(room), event, &mut scene));
            }
        }
    }

    fn finish_arrival(&mut self, arrival: Arrival) {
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
}

impl<W: World> Cx<'_, W> {
    pub fn login(&mut self, ch: Char) {
        let Some(room) = room_of(self.w, Thing::Char(ch)).map(Thing::Room) else { return };
        self.fire_on(room, Event::Login, &mut Scene::new(room, Some(ch)));
    }
}

impl<W: World> Run<'_, '_, W> {
    /// Stands a mob in another room for the length of `body`. That is no move, and fires nothing.
    pub fn visiting(&mut self, mob: Char, there: Room, body: impl FnOnce(&mut Self)) {
        let Some(home) = room_of(self.w, Thing::Char(mob)) else { return };
        let hop = |run: &mut Self, from, to| {
            run.note_move(mob, from, to, Via::Walk);
            let arrived = from == to || run.w.move_char(mob, to, true);
            run.forget_move(mob);
            arrived
        };
        if hop(self, home, there) {
            body(self);
            if is_alive_in(self.w, mob, there) {
                hop(self, there, home);
            }
        }
    }
}
