//! Finding the things whose record has an event.

use smallvec::SmallVec;

use super::Cx;
use crate::hint::unlikely;
use crate::lang::{Event, Kind};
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

/// What to do with each hearer that a search finds.
pub trait Found {
    /// True ends the search.
    fn take(&mut self, hearer: Thing) -> bool;
}

/// Only asks whether there is one.
pub struct Anybody;

impl Found for Anybody {
    #[inline(always)]
    fn take(&mut self, _: Thing) -> bool {
        true
    }
}

impl Found for Hearers {
    #[inline(always)]
    fn take(&mut self, hearer: Thing) -> bool {
        enlist(self, hearer);
        false
    }
}

/// Out of line, because most things listen for nothing.
#[inline(never)]
fn enlist(hearers: &mut Hearers, hearer: Thing) {
    hearers.push(hearer);
}

impl<W: World> Cx<'_, W> {
    /// Offers each of `candidates` whose record has the event, and says whether `found` stopped that.
    #[inline(always)]
    pub(super) fn seek<T: Hearer>(
        &self,
        event: Event,
        candidates: impl IntoIterator<Item = T>,
        found: &mut impl Found,
    ) -> bool {
        if self.e.any(T::KIND, event) {
            let records = self.e.records();
            for one in candidates {
                if unlikely(records.of(self.w, one.into()).is_some_and(|slot| slot.has(event)))
                    && found.take(one.into())
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    pub(super) fn seek_in(&self, event: Event, place: Place, found: &mut impl Found) -> bool {
        self.e.any(Kind::Obj, event) && self.seek(event, self.w.contents(place), found)
    }

    /// The room, its mobs other than `except`, and what lies on its floor.
    #[inline(always)]
    pub(super) fn seek_around(&self, event: Event, room: Room, except: Option<Char>, found: &mut impl Found) -> bool {
        self.seek(event, [room], found)
            || self.seek(event, self.w.people(room).filter(|&ch| Some(ch) != except), found)
            || self.seek_in(event, Place::Floor(room), found)
    }

    /// All around somebody, and then what they carry and wear. A mob does not hear itself.
    #[inline(always)]
    pub(super) fn seek_near(&self, event: Event, ch: Char, room: Room, found: &mut impl Found) -> bool {
        self.seek_around(event, room, (!self.w.is_player(ch)).then_some(ch), found)
            || self.seek_in(event, Place::Carried(ch), found)
            || self.seek_in(event, Place::Worn(ch), found)
    }
}
