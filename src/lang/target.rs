//! Whom or what a line means.

use super::{Key, Kind, Value, WearSlot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// The mob, or whoever has this object in their inventory or equipment.
    Me,
    /// In an event without one, an object's holder.
    Actor,
    /// A condition's default: in an event without an actor, `Me`.
    ActorOrMe,
    /// Whoever has this object, in a bag or not.
    Holder,
    Ally,
    Victim,
    Killer,
    Attacker,
    Opponent,
    Enemies,
    Random,
    Players,
    Everyone,
    Group,
    Master,
    Pets,
    Mount,
    /// Whom self follows.
    Leader,
    Followers,
    /// Up to that many rooms away.
    Nearby(u8),
    Named,
    Mob(Value),
    Summons,
    /// The mob that this firing loaded last.
    NewMob,
    /// The character that a `choose` chose.
    Chosen,
    /// `opponent of actor`, and the like.
    Of(Relation, Whose),
    /// `random of enemies`, and the like.
    OneOf(Whose),
    /// The one of those with the fewest hit points.
    Weakest(Whose),
}

/// What others are to one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Opponent,
    Master,
    Mount,
    Leader,
    Enemies,
    Group,
    Pets,
    Followers,
}

/// A `<who>` of one word, which is small enough to be part of another target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whose(u8);

impl Whose {
    const ALL: &[Who] = {
        use Who::*;
        &[
            Me, Actor, Holder, Ally, Victim, Killer, Attacker, Opponent, Enemies, Random, Players, Everyone, Group,
            Master, Pets, Mount, Leader, Followers, Named, Summons, NewMob, Chosen,
        ]
    };

    pub fn new(who: Who) -> Option<Self> {
        Self::ALL.iter().position(|&known| known == who).map(|at| Self(at as u8))
    }

    pub fn who(self) -> Who {
        Self::ALL[usize::from(self.0)]
    }
}

/// Which of the objects in some place are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Which {
    All,
    Vnum(i32),
    Type(i32),
}

impl Who {
    pub fn is_plural(self) -> bool {
        use Who::*;
        match self {
            Enemies | Players | Everyone | Group | Pets | Followers | Nearby(_) | Mob(_) | Summons => true,
            Me | Actor | ActorOrMe | Holder | Ally | Victim | Killer | Attacker | Leader | Opponent | Random
            | Master | Mount | Named | NewMob | Chosen | OneOf(_) | Weakest(_) => false,
            Of(Relation::Enemies | Relation::Group | Relation::Pets | Relation::Followers, _) => true,
            Of(Relation::Opponent | Relation::Master | Relation::Mount | Relation::Leader, _) => false,
        }
    }
}

/// A `<who>` or a `<what>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The mob, object or room itself.
    Me,
    Who(Who),
    Item,
    Obj(Value),
    /// With an item type, all of that type; without, all that can be taken.
    Floor(Option<i32>),
    Slot(WearSlot, Who),
    Inventory(Which, Whose),
    /// What is in self, or with `of_item`, in the event's object.
    Contents {
        which: Which,
        of_item: bool,
    },
    /// The object that this firing loaded last.
    NewObj,
    ChosenObj,
    /// The rest hold counters or hear signals only.
    Room,
    Zone,
    /// The newest live mob of that vnum, or if no mob has the vnum, the newest object.
    Newest(Value),
    Every(Kind, Value),
}

impl Target {
    pub fn character(self) -> Option<Who> {
        if let Self::Who(who) = self { Some(who) } else { None }
    }

    pub fn is_plural(self) -> bool {
        match self {
            Self::Who(who) => who.is_plural(),
            Self::Obj(_) | Self::Floor(_) | Self::Slot(..) | Self::Every(..) => true,
            Self::Inventory(..) | Self::Contents { .. } => true,
            Self::Me | Self::Item | Self::Room | Self::Zone | Self::Newest(_) | Self::NewObj | Self::ChosenObj => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub key: Key,
    pub on: Target,
}

/// A cooldown that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedCooldown {
    pub name: Key,
    /// `None` if the line names no holder.
    pub on: Option<Target>,
}
