//! A parsed line of a trigger's body.

use std::cell::Cell;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::limits::CONDITIONS;
use super::values::*;
use super::{Cond, Counter, Hazards, Key, NamedCooldown, Target, Text, Value, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub line: u32,
    /// The step that follows it, past any `Jump` or `Stop`; or the number of steps.
    pub next: u16,
    pub hazards: Hazards,
    pub op: Op,
}

/// Jumps are indices into the trigger's steps, and only go forward. Times are in pulses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    /// Goes on if the conditions hold, and otherwise jumps.
    When(Box<[Cond]>, u16),
    /// Jumps to one of these, by its share of the total weight.
    Pick(Box<[Choice]>, u32),
    Jump(u16),
    Stop,
    Wait(Value),
    Block,
    ScalePercent(Value),
    ScaleTo(Value),
    At(RoomChoice, Box<Op>),
    /// With a second target, once for each of those: a character as the actor, an object as the item.
    Signal(Key, Target, Option<Target>),
    /// One at random of those for whom the conditions hold.
    Choose(Candidates, Box<[Cond]>),

    Say(Text),
    Emote(Text),
    Echo(Text),
    ZoneEcho(Text),
    Send(Who, Text),
    /// The text is the whole line that they read.
    Tell(Who, Text),
    Around(Box<[Who]>, Text),
    /// What is in that room.
    Show(Value, Who),

    Set(Counter, Value),
    Add(Counter, Value),
    Cool(NamedCooldown, Value),
    Remember(Who),
    /// `None` is everybody.
    Forget(Option<Who>),

    LoadMob {
        vnum: Value,
        count: Value,
    },
    LoadObj(Box<LoadObj>),
    Give(Value, Who),
    Take {
        vnum: Value,
        count: Value,
        from: Who,
    },
    Purge {
        target: Target,
        spill: bool,
    },
    Equip(Target),
    Unequip(Target),
    Flag(Flag, bool),
    MobFlag(MobFlag, bool, Who),
    Alter(Property, Value, Target),
    AlterSector(Sector),
    Timer(Value, Target),
    Become(Value),
    Die,

    Move(Box<Move>),
    Walk(Value),
    Exit(Box<Exit>),

    Attack(Box<Attack>),
    Damage(Value, Who),
    /// It heals up to that percentage of their maximum.
    Heal {
        amount: Value,
        on: Who,
        up_to: Value,
    },
    Swing(Value, Who),
    Cast(Box<Cast>),
    Affect(Box<AddAffect>),
    /// With `mine`, the [`AddAffect::giver`] of the record that the line is written in.
    Unaffect {
        spell: i32,
        from: Who,
        mine: Option<i32>,
    },
    Adjust(Box<Adjust>),
    AdjustStat(Stat, Value, Who),
    Lag(Value, Who),
    Stun(Value, Who),
    Knockdown(Posture, Who),
    Frighten(Who),
    Hide(Who),
    Engage {
        whom: Who,
        by: Who,
    },
    Disengage(Who),
    Charm {
        pets: Who,
        ticks: Value,
        by: Who,
    },
    Hunt {
        whom: Who,
        by: Who,
    },
    Do(Box<Command>),
    ItemAbility(u32),

    Begin(Key, Who),
    Cancel(Who),
}

impl Op {
    /// The action itself, without any `at`.
    pub fn action(&self) -> &Op {
        if let Self::At(_, op) = self { op } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its weight and those of the choices before it.
    pub up_to: u32,
    pub at: u16,
}

/// What a `choose` chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidates {
    Things(Target),
    Rooms(RoomChoice),
    Zone,
    /// The rooms behind this one's open exits.
    Exits,
}

impl Candidates {
    /// `Kind::Mob` is any character.
    pub fn kind(self) -> Kind {
        match self {
            Self::Things(Target::Who(_)) => Kind::Mob,
            Self::Things(_) => Kind::Obj,
            Self::Rooms(_) | Self::Zone | Self::Exits => Kind::Room,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjust {
    pub pool: Pool,
    pub by: Value,
    /// Whether the amount is written with a minus.
    pub takes: bool,
    pub on: Who,
    /// Whose coins they are, if they are not made from nothing.
    pub from: Option<Who>,
}

/// The vnums of two rooms, meaning any one from the first to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rooms(pub i32, pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomChoice {
    One(Value),
    AnyOf(Rooms),
}

impl RoomChoice {
    /// `None` if it is worked out when the line runs.
    pub fn fixed(self) -> Option<Rooms> {
        match self {
            Self::One(vnum) => vnum.fixed().map(|vnum| Rooms(vnum, vnum)),
            Self::AnyOf(rooms) => Some(rooms),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadObj {
    pub vnum: Value,
    pub count: Value,
    pub holder: Option<Who>,
    pub worn: bool,
    pub inside: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Obj(ObjFlag, Target),
    /// Of the room that the action takes place in.
    Room(RoomFlag),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub target: Target,
    pub to: Destination,
    pub via: Via,
    pub style: MoveStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(RoomChoice),
    Home,
    /// Where self is.
    Here,
    /// Where this record last moved them from.
    Back,
    /// The room where that object is.
    Outside(Value),
    /// For an object, their hands; for a character, their room.
    Character(Who),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveStyle {
    Move,
    Quiet,
    /// These two have their own words, and no lock refuses them.
    Transfer,
    Goto,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub room: Value,
    pub dir: Dir,
    /// `Some(None)` is `to none`.
    pub to: Option<Option<RoomChoice>>,
    pub state: Option<DoorState>,
    pub both: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub amount: Value,
    /// Without one: the actor, else the opponent.
    pub on: Option<Who>,
    pub damage_type: DamageType,
    pub spread: Spread,
    pub save: Option<Save>,
    pub half: bool,
    pub cooldown: Option<Value>,
    /// Without one, `&+r$N strikes you!&n`.
    pub hit: Option<Text>,
    pub miss: Option<Text>,
    pub room: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    pub spell: i32,
    pub hostile: bool,
    pub at: Aim,
    pub level: Option<Value>,
    /// To the saving throws of its target.
    pub penalty: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The line names nobody.
    Default,
    At(Who),
    /// `none`
    Nowhere,
}

/// An `affect` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddAffect {
    pub spell: i32,
    pub hostile: bool,
    /// In the host's affect ticks, unless it is `in_pulses`.
    pub duration: Value,
    pub in_pulses: bool,
    pub on: Who,
    pub save: Option<Save>,
    /// Apply types with their modifiers.
    pub applies: Vec<(i32, Value)>,
    /// The five `affected_by` words.
    pub bits: [u64; 5],
    /// Stands for the record that the line is written in. It is never 0.
    pub giver: i32,
    /// Whether any line of the file has `unaffect ... mine` for this spell; only then is the giver noted on the
    /// character. That line may come later, so all the lines about one spell share this.
    pub claimed: Rc<Cell<bool>>,
}

/// An affect as the host is given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Affect {
    pub spell: i32,
    pub duration: Duration,
    pub applies: ArrayVec<(i32, i32), CONDITIONS>,
    pub bits: [u64; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Ticks(i32),
    Pulses(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub who: Who,
    /// `None` if the rails refuse it or the MUD has no such command.
    pub verb: Option<i32>,
    pub argument: Text,
}
