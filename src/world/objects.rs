//! Reading objects, and where things are.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Nowhere,
    Floor(Room),
    Carried(Char),
    Worn(Char),
    Inside(Obj),
}

impl Place {
    pub fn holder(self) -> Option<Char> {
        if let Self::Carried(ch) | Self::Worn(ch) = self { Some(ch) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct ObjFacts {
    /// The handle, brought up to date.
    pub obj: Obj,
    pub place: Place,
    pub item_type: i32,
    pub takeable: bool,
    pub container: bool,
    pub player_corpse: bool,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub(crate) epoch: u32,
    pub(crate) place: usize,
}

pub trait Objects {
    /// `None` once it is freed or purged. One that the host has taken out of its place is `Nowhere`.
    fn obj(&self, obj: Obj) -> Option<ObjFacts>;
    /// Only its place.
    fn place_of(&self, obj: Obj) -> Option<Place>;
    /// The place of the outermost container that it is in, or else its own.
    fn outermost(&self, obj: Obj) -> Option<Place>;
    /// Brings a handle up to date. False if the object has gone.
    fn renew(&self, obj: &mut Obj) -> bool;
    /// What is in a place; for `Worn`, the character's equipment.
    fn contents(&self, place: Place) -> impl Iterator<Item = Obj>;

    /// Counts the effects so far. It wraps.
    fn epoch(&self) -> u32;
    /// Where a thing is now, for the two questions below.
    fn moment(&self, thing: Thing) -> Moment;
    /// Whether there has been any effect since.
    fn anything_since(&self, moment: Moment) -> bool;
    /// Whether it has gone, or is in another place.
    fn has_moved(&self, thing: Thing, since: Moment) -> bool;
}
