//! What is known of the deeds that the host is in the middle of. Nothing here outlives the pulse.

use std::cell::{Cell, RefCell};

use crate::engine::scene::Past;
use crate::lang::*;
use crate::world::{Char, Pin, Room};

/// The move that the host is carrying out, whose `LEAVE` has had its turn.
#[derive(Clone, Copy)]
pub struct Passage {
    pub ch: Char,
    pub from: Room,
    pub to: Room,
    pub via: Via,
    pub dir: Option<Dir>,
}

#[derive(Clone)]
pub struct Arrival {
    pub ch: Char,
    pub room: Room,
    pub via: Via,
    /// The side that they came from.
    pub side: Option<Dir>,
    /// Whether the host gave it a direction, and so reports it to the room.
    pub directed: bool,
    /// Whether the host reported it to the mobs, which in a safe room it does not.
    pub greeted: bool,
    /// The mobs with `ENTER` that were there already, unlike a pet that follows.
    pub mobs: Vec<Char>,
    pub depth: u8,
}

pub struct Departure {
    pub ch: Char,
    pub room: Room,
    pub past: Past,
    pub hidden: bool,
    pub depth: u8,
    /// `EMPTY`, or a `LEAVE` that may turn out to be the host's bounce through a destination.
    pub event: Event,
}

#[derive(Default)]
pub struct InProgress {
    pub passage: Cell<Option<Passage>>,
    pub arrivals: RefCell<Vec<Arrival>>,
    pub departures: RefCell<Vec<Departure>>,
    /// Who is about to walk which way, on a host without the walk hook.
    pub stepping: Cell<Option<(Char, Dir)>>,
    /// Whether the host is dealing a blow for a `swing`.
    pub swinging: Cell<bool>,
    /// Mobs that were purged, and linger until the host is done with them.
    pub doomed: RefCell<Vec<(Char, Pin)>>,
    /// The command that is being carried out.
    pub typed: Cell<Option<(Char, i32)>>,
    /// The spell that is taking effect.
    pub casting: Cell<Option<(Char, i32)>>,
}

impl InProgress {
    pub fn clear(&self) {
        self.end_pulse();
        self.arrivals.borrow_mut().clear();
        self.departures.borrow_mut().clear();
    }

    pub fn end_pulse(&self) {
        self.passage.set(None);
        self.stepping.set(None);
        self.casting.set(None);
        self.typed.set(None);
    }

    pub fn is_doomed(&self, ch: Char) -> bool {
        !self.doomed.borrow().is_empty() && self.doomed.borrow().iter().any(|&(mob, _)| mob == ch)
    }

    pub fn spell_of(&self, caster: Char) -> i32 {
        self.casting.get().filter(|&(who, _)| who == caster).map_or(0, |(_, spell)| spell)
    }
}
