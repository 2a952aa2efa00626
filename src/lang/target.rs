//! Whom or what a line means.

use super::{Key, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// The mob, or an object's holder.
    Me,
    /// In an event without one, an object's holder.
    Actor,
    /// A condition's default: in an event without an actor, `Me`.
    ActorOrMe,
    Ally,
    Victim,
    Opponent,
    Enemies,
    Random,
    Players,
    Group,
    Named,
    Mob(i32),
    Summons,
}

impl Who {
    pub fn is_plural(self) -> bool {
        matches!(self, Self::Enemies | Self::Players | Self::Group | Self::Mob(_) | Self::Summons)
    }
}

/// A `<who>` or a `<what>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The mob, object or room itself.
    Me,
    Who(Who),
    Item,
    Obj(i32),
    Floor,
    /// The rest hold counters or hear signals only.
    Room,
    Zone,
    /// The newest live instance.
    First(Kind, i32),
    Every(Kind, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub key: Key,
    pub on: Target,
}
