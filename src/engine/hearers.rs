//! Finding the things whose record has an event.

use smallvec::SmallVec;

use crate::engine::Cx;
use crate::engine::whereabouts::each_within;
use crate::lang::*;
use crate::world::{Char, Obj, Place, Room, Thing, World};

pub type Hearers = SmallVec<[Thing; 12]>;

/// What can have a record.
pub trait Hearer: Copy + Into<Thing> {
    const KIND: Kind;
}

impl Hearer for Char {
    const KIND: Kind = Kind::Mob;
}

impl Hearer for Obj {
    const KIND: Kind = Kind::Obj;
}

impl Hearer for Room {
    const KIND: Kind = Kind::Room;
}

impl<W: World> Cx<'_, W> {
    /// Adds each of `candidates` whose record has the event.
    pub fn seek<T: Hearer>(&self, event: Event, candidates: impl IntoIterator<Item = T>, found: &mut Hearers) {
        if self.e.any(T::KIND, event) {
            let records = self.e.records();
            for one in candidates {
                if records.of(self.w, one.into()).is_some_and(|slot| slot.has(event)) {
                    found.push(one.into());
                }
            }
        }
    }

    pub fn seek_in(&self, event: Event, place: Place, found: &mut Hearers) {
        if self.e.any(Kind::Obj, event) {
            self.seek(event, self.w.contents(place), found);
        }
    }

    /// In containers too.
    pub fn seek_within(&self, event: Event, place: Place, found: &mut Hearers) {
        if self.e.any(Kind::Obj, event) {
            each_within(self.w, place, &mut |obj| self.seek(event, [obj], found));
        }
    }

    /// The room, its mobs other than `except`, and what lies on its floor.
    pub fn seek_around(&self, event: Event, room: Room, except: Option<Char>, found: &mut Hearers) {
        self.seek(event, [room], found);
        self.seek(event, self.w.people(room).filter(|&ch| Some(ch) != except), found);
        self.seek_in(event, Place::Floor(room), found);
    }

    /// All around somebody, and then what they carry and wear. A mob does not hear itself.
    pub fn seek_near(&self, event: Event, ch: Char, room: Room, found: &mut Hearers) {
        self.seek_around(event, room, Some(ch), found);
        self.seek_in(event, Place::Carried(ch), found);
        self.seek_in(event, Place::Worn(ch), found);
    }
}
