//! The host's clock, dice and tables of prototypes, rooms and zones.

use super::*;
use crate::lang::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExitFacts {
    pub to: Option<Room>,
    pub closed: bool,
    pub locked: bool,
    pub secret: bool,
    pub blocked: bool,
}

pub trait Tables {
    fn is_mini(&self) -> bool;
    fn hour(&self) -> i32;
    fn unix_time(&self) -> i64;
    /// From `low` to `high`, both included.
    fn roll(&self, low: i32, high: i32) -> i32;
    fn dice(&self, count: i32, sides: i32) -> i32;
    fn index_of(&self, kind: Kind, vnum: i32) -> Option<u32>;
    fn vnum_of(&self, kind: Kind, index: u32) -> i32;
    /// Live instances of a prototype.
    fn population(&self, kind: Kind, index: u32) -> i32;
    fn room_at(&self, index: u32) -> Option<Room>;
    fn room(&self, vnum: i32) -> Option<Room> {
        self.room_at(self.index_of(Kind::Room, vnum)?)
    }
    fn zone_of(&self, room: Room) -> Zone;
    fn zone_number(&self, zone: Zone) -> i32;
    /// The zone whose range of vnums holds this one.
    fn zone_of_vnum(&self, vnum: i32) -> Option<Zone>;
    fn rooms_of(&self, zone: Zone) -> impl Iterator<Item = Room> + Clone;
    fn is_light(&self, room: Room) -> bool;
    fn exit(&self, room: Room, dir: Dir) -> Option<ExitFacts>;
}

pub trait Words {
    /// The host's verbs, spells and other names, for the parser.
    fn vocabulary(&self, hooks: u32) -> Box<dyn Vocabulary>;
}
