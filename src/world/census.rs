//! Finding things that may be anywhere. Nothing here walks the host's lists of all characters and all objects.

use super::*;
use crate::lang::Kind;

pub trait Census {
    /// Once a pulse, so that no trigger has more than a pulse's arrivals to catch up with. Until a census `is_needed`
    /// or is asked for something, none is taken.
    fn update_census(&self, is_needed: bool);
    /// The mobs or objects of a prototype, newest first, or that room. Some may be in no place.
    fn instances(&self, kind: Kind, index: u32) -> impl Iterator<Item = Thing>;
    /// Adds pins for those mobs or objects, and perhaps for some that have gone, without reading any of them.
    fn pin_instances(&self, kind: Kind, index: u32, pins: &mut Vec<Pin>);
    /// A short way to the first of those mobs or objects. `None` if the last that was made has gone.
    fn last_made(&self, kind: Kind, index: u32) -> Option<Thing>;
    /// Newest first, the link-dead included. Some may be in no room.
    fn players(&self) -> impl Iterator<Item = Char>;
    /// The character or object that has this address now, if any, and its number. Later arrivals have higher ones.
    fn listed_at(&self, kind: Kind, address: usize) -> Option<(u64, Thing)>;
    /// The number of the newest character who has reached a room.
    fn last_arrival(&self) -> u64;
    /// Counts the steps taken in the host's lists of all things, in the contents of a place and in the census. It wraps.
    fn list_steps(&self) -> u32;
}
