//! Reading characters. A question about one who has left the world gets 0, false or `None`.

use std::num::NonZeroUsize;

use super::*;
use crate::lang::*;

/// A character who is in the world, though perhaps in the middle of dying.
#[derive(Clone, Copy)]
pub struct CharFacts {
    pub room: Room,
    pub alive: bool,
    /// A mob's prototype index; `None` for a player.
    pub proto: Option<u32>,
    pub staff: bool,
    pub level: i32,
    pub hp: i32,
    pub max_hp: i32,
    pub race: i32,
    pub sex: Sex,
    pub awake: bool,
    pub opponent: Option<Char>,
    /// Equal for members of one group.
    pub group: Option<NonZeroUsize>,
}

impl CharFacts {
    pub fn is_player(&self) -> bool {
        self.proto.is_none()
    }

    /// Rounded down.
    pub fn hp_percent(&self) -> Option<i32> {
        (self.max_hp > 0).then(|| (i64::from(self.hp) * 100 / i64::from(self.max_hp)) as i32)
    }
}

pub trait Chars {
    /// `None` once they have left the world, and between rooms.
    fn char(&self, ch: Char) -> Option<CharFacts>;
    /// The prototype of a mob that the host has not freed.
    fn mob_proto(&self, ch: Char) -> Option<u32>;
    fn people(&self, room: Room) -> impl Iterator<Item = Char>;
    fn next_in_room(&self, ch: Char) -> Option<Char>;
    /// Whether in a room or not.
    fn is_player(&self, ch: Char) -> bool;
    /// The mob whose shape a player has taken.
    fn shape_of(&self, player: Char) -> Option<Char>;
    /// One bit for each equipment slot that is in use.
    fn filled_slots(&self, ch: Char) -> u64;
    fn has_class(&self, ch: Char, bit: i32) -> bool;
    fn stat(&self, ch: Char, stat: Stat) -> i32;
    fn skill(&self, ch: Char, skill: i32) -> i32;
    fn in_position(&self, ch: Char, position: Position) -> bool;
    fn affected(&self, ch: Char, spell: i32) -> bool;
    fn can_see(&self, ch: Char, other: Char) -> bool;
    fn followers(&self, ch: Char) -> usize;
    /// Staff whom mortals cannot see.
    fn is_hidden(&self, ch: Char) -> bool;
    fn is_player_pet(&self, ch: Char) -> bool;
    fn mount(&self, ch: Char) -> Option<Char>;
    fn home(&self, ch: Char) -> Option<Room>;
    /// The room that they were in before this one.
    fn came_from(&self, ch: Char) -> Option<Room>;
}
