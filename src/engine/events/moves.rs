//! The move that is under way, which its departure and its arrival both need to know of.

use crate::engine::Cx;
use crate::engine::events::in_progress::Passage;
use crate::engine::run::Run;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    pub fn move_scene<'s>(&self, room: Room, ch: Char, via: Via, dir: Option<Dir>) -> Scene<'s> {
        let mut scene = Scene { subject: via.bit(), ..Scene::new(Thing::Room(room), Some(ch)) };
        (scene.facts.via, scene.facts.dir) = (Some(via), dir);
        scene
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

    /// The side of `room` that their last room has an exit to.
    pub fn side_come_from(&self, ch: Char, room: Room) -> Option<Dir> {
        let from = self.w.came_from(ch)?;
        Dir::ALL
            .iter()
            .find(|&&dir| self.w.exit(from, dir).is_some_and(|exit| exit.to == Some(room)))
            .map(|dir| dir.reverse())
    }

    /// Whether the host is in the middle of moving them somewhere other than on foot.
    pub fn is_being_carried_off(&self, ch: Char, room: Room) -> bool {
        self.e
            .in_progress
            .passage
            .get()
            .is_some_and(|passage| passage.ch == ch && passage.to == room && !passage.via.on_foot())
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
        self.finish_departures(departures);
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
