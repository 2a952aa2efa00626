//! What conditions and values ask about characters, objects and rooms, and the flags that `flag` changes.

use super::*;
use crate::lang::*;

pub trait Attributes {
    /// Their own side of the racewar. Most mobs have none.
    fn side(&self, ch: Char) -> Option<Side>;
    /// From 1 for tiny, with any spell that changes it.
    fn size(&self, ch: Char) -> i32;
    fn is_of_family(&self, ch: Char, family: Family) -> bool;
    /// `aff` is an id of [`Table::Affs`].
    fn has_aff(&self, ch: Char, aff: i32) -> bool;
    /// Whom they follow.
    fn leader(&self, ch: Char) -> Option<Char>;
    fn is_hunting(&self, ch: Char) -> bool;
    fn worn_in(&self, ch: Char, slot: WearSlot) -> impl Iterator<Item = Obj>;

    fn obj_value(&self, obj: Obj, nth: u8) -> Option<i32>;
    fn cost(&self, obj: Obj) -> Option<i32>;
    /// What `ch` would mean by typing `name`: something that they carry, wear or see on the floor.
    fn find_named_obj(&self, ch: Char, name: &[u8]) -> Option<Obj>;
    fn has_obj_flag(&self, obj: Obj, flag: ObjFlag) -> bool;
    fn set_obj_flag(&mut self, obj: Obj, flag: ObjFlag, on: bool);

    fn has_room_flag(&self, room: Room, flag: RoomFlag) -> bool;
    fn is_sector(&self, room: Room, sector: Sector) -> bool;
    fn set_room_flag(&mut self, room: Room, flag: RoomFlag, on: bool);
    /// The first step of the host's path for them to a room, if it finds one.
    fn first_step(&self, ch: Char, to: Room) -> Option<PathStep>;
}

#[derive(Clone, Copy)]
pub struct PathStep {
    pub dir: Dir,
    /// The commands that open a door that way, and that go that way.
    pub open: i32,
    pub go: i32,
    /// How many steps the whole path has.
    pub length: usize,
}
