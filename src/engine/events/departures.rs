//! `LEAVE` for moves that no lock was asked about, and `EMPTY`.

use crate::engine::Cx;
use crate::engine::events::in_progress::Departure;
use crate::engine::fallback::departures::Guess;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::scene::{Past, Scene};
use crate::engine::whereabouts::is_alive_in;
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// `LEAVE` for a move that nothing can refuse, which only triggers without kinds hear of.
    pub fn announce_leaving(&mut self, ch: Char, from: Room) {
        let mut scene = Scene { subject: 0, ..self.move_scene(from, ch, Via::Teleport, None) };
        let mut hearers = Hearers::new();
        self.seek_around(Event::Leave, from, Some(ch), &mut hearers);
        self.forbidding(Hazards::ALL, |cx| cx.broadcast(&hearers, from, Event::Leave, &mut scene, |_, _| true));
    }

    /// The host is taking somebody out of a bound room, for whatever reason. True asks it not to.
    pub fn departure(&mut self, slot: &Slot, room: Room, ch: Char) -> bool {
        if self.w.char(ch).is_none() {
            return false;
        }
        if slot.has(Event::Empty) && self.counts_as_player(ch) {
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
        let walk = match self.guess_departure(room, ch) {
            Guess::Walk(dir) => Some(dir),
            Guess::Other => None,
            Guess::MaybeBounce => {
                self.defer_departure(room, ch, Event::Leave);
                return false;
            }
        };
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

    pub fn finish_departures(&mut self, departures: Vec<Departure>) {
        for Departure { ch, room, past, hidden, depth, event } in departures {
            // Hidden staff keep no room from emptying, or that would give them away.
            let occupied = || self.w.people(room).any(|ch| self.counts_as_player(ch) && !self.w.is_hidden(ch));
            if event == Event::Leave || !occupied() && !is_alive_in(self.w, ch, room) {
                let mut scene = Scene { past: Some(&past), ..Scene::new(Thing::Room(room), Some(ch)) };
                scene.facts.muted = hidden;
                self.e.budget.begin_event();
                self.at_depth(depth, |cx| cx.fire_on(Thing::Room(room), event, &mut scene));
            }
        }
    }
}
