//! A parsed condition.

use super::values::*;
use super::{Counter, Key, Who};

/// In a list, each must hold, except that a run joined by `or` needs only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cond {
    pub line: u32,
    pub negated: bool,
    pub or_next: bool,
    pub check: Check,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Character(Who, Trait),
    Counter(Counter, Cmp),
    Chance(u8),
    Room(i32),
    Zone(i32),
    Hour(Cmp),
    Light,
    Pcs(Scope, Cmp),
    Mobs(i32, Scope, Cmp),
    Objs(i32, Cmp),
    Door(i32, Dir, DoorState),
    Where(Location),
    ItemVnum(i32),
    ItemType(i32),
    Amount(Cmp),
    Type(DamageType),
    Dir(Dir),
    Via(Via),
}

/// Something that may be true of one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Carrying(i32),
    Wearing(i32),
    Has(i32),
    HasMany(i32, Cmp),
    Worn(Box<WornSet>),
    Class(i32),
    Race(i32),
    Sex(Sex),
    IsPc,
    Staff,
    Fighting,
    CanSee,
    Remembered,
    Level(Cmp),
    Align(Cmp),
    Hp(Cmp),
    Hits(Cmp),
    GroupSize(Cmp),
    Pool(Pool, Cmp),
    Stat(Stat, Cmp),
    Skill(i32, Cmp),
    Position(Position),
    Vnum(i32),
    Affect(i32),
    Busy(Option<Key>),
    /// A check of the room that they are in.
    Surroundings(Box<Check>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WornSet {
    /// Sorted. Empty for anything.
    pub vnums: Vec<i32>,
    pub count: Cmp,
}
