//! Values stored on characters and objects, and their identities.

use super::*;
use crate::lang::*;

/// Whether a stored value is saved with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Saved,
    Transient,
}

/// The owner holds as many values as it may.
#[derive(Clone, Copy)]
pub struct Full;

pub trait Store {
    /// A character's or object's stored value; 0 if it has none.
    fn stored(&self, owner: Thing, key: Key) -> i32;
    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)>;
    /// Replaces a value by what `change` makes of it, and gives the old one.
    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full>;
    /// Removes what the legacy engine stored, and gives its counters by slot.
    fn take_legacy_counters(&mut self, obj: Obj) -> Vec<(usize, i32)>;
    fn player_id(&self, ch: Char) -> Option<i32>;
    /// `None` if it has gone.
    fn pin(&mut self, thing: Thing) -> Option<Pin>;
    /// Its identity, if it was ever pinned.
    fn identity(&self, thing: Thing) -> Option<Identity>;
    /// Forgets the identity that a restored object brought with it.
    fn unpin(&mut self, obj: Obj);
    /// Looks everywhere if need be, and notes in the pin where and when it was found.
    fn find(&self, pin: &mut Pin) -> Option<Thing>;
}
