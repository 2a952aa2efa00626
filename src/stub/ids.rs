//! How the driver knows characters and objects. An id is never used twice.

use super::raw;

/// A player, through all their logins, or one mob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct CharId(pub(super) u64);

impl CharId {
    pub fn is_player(self) -> bool {
        self.0 >= raw::FIRST_PLAYER
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId(pub(super) u64);

/// The stub gives 0 for nobody and nothing.
pub(super) fn some(id: u64) -> Option<u64> {
    (id != 0).then_some(id)
}
