//! What the host saves in one piece, and whether it still fits.

use super::*;

pub trait Saves {
    /// Whether any save has run out of room for state since boot.
    fn has_a_save_filled(&self) -> bool;
    /// What a character, or a container that is saved by itself, must part with for its save to succeed. That is
    /// nothing unless state is part of the cause. Sizes are estimates, so ask again once these have gone.
    fn excess(&mut self, owner: Thing) -> Vec<Obj>;
    /// Has the host write it now.
    fn save(&mut self, owner: Thing);
    /// Whether the host saves what they carry as a shop's stock.
    fn keeps_shop(&self, ch: Char) -> bool;
    /// Gives a new soulbound object the state of its owner's last copy. False if there was none.
    fn recall_soulbound(&mut self, obj: Obj) -> bool;
}
