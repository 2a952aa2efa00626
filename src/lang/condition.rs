//! A parsed condition.

use super::values::*;
use super::{Cmp, Counter, Key, Keywords, Measure, NamedCooldown, Odds, Target, Value, Who};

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
    /// About the room where self is.
    Place(Surroundings),
    Counter(Counter, Cmp),
    /// Any value that has no condition of its own.
    Value(Value, Cmp),
    Cooling(NamedCooldown),
    Chance(Odds),
    Hour(Cmp),
    Pcs(Scope, Cmp),
    Mobs(Value, Scope, Cmp),
    Objs(Value, Cmp),
    Door(Value, Dir, DoorState),
    Where(Location),
    WornAt(WearSlot),
    /// One of those objects is of one of these sorts.
    Objects(Target, Box<[Sort]>),
    /// One of those objects has that keyword.
    Keyword(Target, Box<[u8]>),
    Amount(Cmp),
    Type(DamageType),
    Dir(Dir),
    Via(Via),
    Argument(Argument),
}

/// Something that may be true of one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Measure(Measure, Cmp),
    Carrying(Value),
    Wearing(Value),
    /// Without a comparison, at least one.
    Has(Value, Option<Cmp>),
    /// How many entries of the list they wear; with an empty list, how many things.
    Worn(Box<[Value]>, Cmp),
    Class(i32),
    Race(i32),
    Family(Family),
    MobFlag(MobFlag),
    Side(Side),
    Sex(Sex),
    /// A player's name, or one of a mob's keywords.
    Name(Box<[u8]>),
    IsPc,
    Staff,
    Pet,
    Riding,
    Hunting,
    Awake,
    Fighting,
    CanSee,
    Remembered,
    Position(Position),
    Vnum(Value),
    Affect(i32),
    /// An id of [`Table::Affs`](super::Table::Affs).
    Aff(i32),
    Saves(Save, Value),
    Busy(Option<Key>),
    Among(Who),
    /// About the room that they are in.
    In(Surroundings),
}

/// Something that may be true of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Any,
    Vnum(Value),
    /// From the first vnum to the last.
    Between(i32, i32),
    Type(i32),
    Flag(ObjFlag),
    /// An id of [`Table::Affs`](super::Table::Affs).
    Grants(i32),
}

/// Something that may be true of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surroundings {
    Room(Value),
    Zone(Value),
    Light,
    Flag(RoomFlag),
    Sector(Sector),
}

/// A test of what was typed or said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Has(Keywords),
    /// It is [the same words](super::same_words); `arg empty` is the same as none.
    Is(Box<[u8]>),
    Names(Target),
}
