//! The game's own rules, which triggers follow. The host decides each.

use super::{Char, Obj, Zone};

pub trait Rules {
    /// Asleep, unconscious, paralysed or bound.
    fn is_helpless(&self, ch: Char) -> bool;
    /// Asleep, and with nothing else to keep them from acting.
    fn is_only_asleep(&self, ch: Char) -> bool;
    /// Whether sleep is the position that this mob goes back to.
    fn sleeps_by_default(&self, mob: Char) -> bool;
    /// A player in a mob's shape.
    fn is_morph(&self, ch: Char) -> bool;
    /// Whose pet they are.
    fn master_of(&self, ch: Char) -> Option<Char>;
    fn can_speak(&self, ch: Char) -> bool;

    fn can_emote(&self, ch: Char) -> bool;
    /// Whether `viewer` is on the other side of the racewar, and so may not learn their name.
    fn is_enemy(&self, viewer: Char, ch: Char) -> bool;

    /// Hidden, invisible or disguised.
    fn is_concealed(&self, ch: Char) -> bool;
    /// The side of a player, in any shape.
    fn player_side(&self, ch: Char) -> Option<i32>;
    /// Whether somebody is connected to them, and reads what they are sent.
    fn is_played(&self, ch: Char) -> bool;
    fn played_in(&self, zone: Zone) -> Vec<Char>;
    /// Whether a `tell` of theirs to that name would reach a player.
    fn tell_finds_player(&self, ch: Char, name: &[u8]) -> bool;
    fn is_coins(&self, obj: Obj) -> bool;
    /// Pulses until its timer runs out.
    fn timer_left(&self, obj: Obj) -> Option<u32>;
    /// Ends its timer now, in the host's own way.
    fn decay(&mut self, obj: Obj);
}
