//! What conditions and values ask about characters, objects and rooms, and the actions that change those same things.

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
    /// Before race, equipment and spells. In another shape, that of their own body.
    fn base_stat(&self, ch: Char, stat: Stat) -> i32;
    /// For good, and within 1 to 100.
    fn adjust_stat(&mut self, ch: Char, stat: Stat, amount: i32);
    /// Each point makes their saving throws 5% harder, until they are given back to [`Self::restore_saves`].
    fn worsen_saves(&mut self, ch: Char, by: i32) -> Option<OwnSaves>;
    fn restore_saves(&mut self, ch: Char, own: &OwnSaves);
    /// The mob dies as if nobody had killed it.
    fn die(&mut self, mob: Char);
    /// A player has none, in any shape, and is given none.
    fn has_mob_flag(&self, ch: Char, flag: MobFlag) -> bool;
    fn set_mob_flag(&mut self, ch: Char, flag: MobFlag, on: bool);
    /// Unless they are fighting or riding. The host ends it when they act.
    fn hide(&mut self, ch: Char);
    /// They try to flee, unless the host finds them fearless.
    fn frighten(&mut self, ch: Char);
    fn show_room(&mut self, ch: Char, room: Room);
    /// Whether they could put it on now.
    fn has_place_for(&self, ch: Char, obj: Obj) -> bool;
    fn is_hunting(&self, ch: Char) -> bool;
    fn worn_in(&self, ch: Char, slot: WearSlot) -> impl Iterator<Item = Obj>;

    fn obj_value(&self, obj: Obj, nth: u8) -> Option<i32>;
    fn cost(&self, obj: Obj) -> Option<i32>;
    /// What `ch` would mean by typing `name`: something that they carry, wear or see on the floor.
    fn find_named_obj(&self, ch: Char, name: &[u8]) -> Option<Obj>;
    fn has_obj_flag(&self, obj: Obj, flag: ObjFlag) -> bool;
    fn set_obj_flag(&mut self, obj: Obj, flag: ObjFlag, on: bool);
    /// Whether it gives its wearer that flag of [`Table::Affs`].
    fn grants(&self, obj: Obj, aff: i32) -> bool;
    /// False if that object or mob has no such property, as no player has. A destination must be the vnum of a room.
    fn alter(&mut self, thing: Thing, property: Property, number: i32) -> bool;

    /// The host finds a room's region by searching its zone for a way out to the map.
    fn weather(&self, room: Room, measure: Weather) -> i32;
    fn has_room_flag(&self, room: Room, flag: RoomFlag) -> bool;
    fn is_sector(&self, room: Room, sector: Sector) -> bool;
    fn set_sector(&mut self, room: Room, sector: Sector);
    fn set_room_flag(&mut self, room: Room, flag: RoomFlag, on: bool);
    /// The first step of the host's path for them to a room, if it finds one.
    fn first_step(&self, ch: Char, to: Room) -> Option<PathStep>;
}

/// Somebody's bonuses to their saving throws.
pub struct OwnSaves(pub [i32; Save::ALL.len()]);

#[derive(Clone, Copy)]
pub struct PathStep {
    pub dir: Dir,
    /// The commands that open a door that way, and that go that way.
    pub open: i32,
    pub go: i32,
    /// How many steps the whole path has.
    pub length: usize,
}
