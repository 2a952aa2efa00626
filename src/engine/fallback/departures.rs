//! Without the walk hook, the host says only that somebody is being taken out of a room.
//!
//! It says that of a walker's destination too: it puts them there for a moment, to try it, before the real move.

use crate::engine::Cx;
use crate::engine::records::slot::Slot;
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

/// On a character: the room that the host reported their arrival in, plus one.
const ARRIVED_IN: Key = Key::new(KeyKind::Mark, b"arrived");

pub enum Guess {
    Walk(Dir),
    /// They may only be on trial here. If their arrival follows within the pulse, they were.
    MaybeBounce,
    Other,
}

impl<W: World> Cx<'_, W> {
    /// Why they are leaving, when no hook announced it.
    pub fn guess_departure(&mut self, room: Room, ch: Char) -> Guess {
        if self.has_hook(Hook::Walk) {
            return Guess::Other;
        }
        let seen_arriving = self.mark(Thing::Char(ch), ARRIVED_IN, 0) == room.index() as i32 + 1;
        let is_open = |dir| self.w.exit(room, dir).is_some_and(|exit| !exit.closed && exit.to.is_some());
        match self.e.in_progress.stepping.take() {
            _ if !is_alive(self.w, ch) => Guess::Other,
            Some((walker, dir)) if walker == ch && is_open(dir) => Guess::Walk(dir),
            _ if !seen_arriving && self.side_come_from(ch, room).is_some() => Guess::MaybeBounce,
            _ => Guess::Other,
        }
    }

    /// They have really arrived, so what looked like their leaving was the trial.
    pub fn rule_out_bounce(&mut self, slot: &Slot, room: Room, ch: Char) {
        if !self.has_hook(Hook::Walk) && slot.has(Event::Leave) {
            let departures = &self.e.in_progress.departures;
            departures.borrow_mut().retain(|other| (other.ch, other.room, other.event) != (ch, room, Event::Leave));
            self.mark(Thing::Char(ch), ARRIVED_IN, room.index() as i32 + 1);
        }
    }
}
