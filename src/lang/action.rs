//! A parsed line of a trigger's body.

use super::values::*;
use super::{Cond, Counter, Key, Target, Text, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub line: u32,
    /// The step that follows it, past any `Jump` or `Stop`; or the number of steps.
    pub next: u16,
    pub op: Op,
}

/// Jumps are indices into the trigger's steps, and only go forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    /// Goes on if the conditions hold, and otherwise jumps.
    When(Box<[Cond]>, u16),
    /// Jumps to one of these, by its share of the total weight.
    Pick(Box<[Choice]>, u32),
    Jump(u16),
    Stop,
    Wait(u32),
    Block,
    ScalePercent(i32),
    ScaleTo(i32),
    At(i32, Box<Op>),
    /// With a `Who`, once for each of them as the actor.
    Signal(Key, Target, Option<Box<Who>>),

    Say(Text),
    Emote(Text),
    Echo(Text),
    ZoneEcho(Text),
    Send(Who, Box<Text>),
    Around(Who, Box<Text>),

    Set(Counter, i32),
    Add(Counter, i32),
    /// A `set` or `add` of anything but a fixed number.
    Reckon(Box<Reckon>),
    Remember(Who),
    /// `None` is everybody.
    Forget(Option<Who>),

    LoadMob {
        vnum: i32,
        count: i32,
    },
    LoadObj(Box<LoadObj>),
    Give(i32, Who),
    Take {
        vnum: i32,
        count: i32,
        from: Who,
    },
    Purge(Target),
    Timer(u32, Target),
    Become(i32),
    Move(Box<Move>),
    Exit(Box<Exit>),

    Attack(Box<Attack>),
    Damage(Amount, Who),
    Heal(Amount, Who),
    /// Without a target: the actor if here, else self.
    Cast {
        spell: i32,
        at: Option<Who>,
        level: Option<u8>,
    },
    Affect(Box<Affect>),
    Unaffect(i32, Who),
    Adjust(Box<Adjust>),
    Lag(u32, Who),
    Knockdown(Who),
    Engage {
        whom: Who,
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
    /// Its `<amount>`, if it takes one.
    pub fn amount(&self) -> Option<Amount> {
        match self {
            Self::Damage(amount, _) | Self::Heal(amount, _) => Some(*amount),
            Self::Attack(attack) => Some(attack.amount),
            Self::Adjust(adjust) => Some(adjust.by.amount),
            Self::Reckon(reckon) => Some(reckon.by.amount),
            _ => None,
        }
    }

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reckon {
    pub counter: Counter,
    pub adds: bool,
    pub by: Signed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjust {
    pub pool: Pool,
    pub by: Signed,
    pub on: Who,
    /// Whose coins they are, if they are not made from nothing.
    pub from: Option<Who>,
}

/// The vnums of two rooms, meaning any one from the first to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rooms(pub i32, pub i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadObj {
    pub vnum: i32,
    pub count: i32,
    pub holder: Option<Who>,
    pub worn: bool,
    pub inside: Option<i32>,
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
    Room(Rooms),
    Home,
    /// Where self is.
    Here,
    /// Where this record last moved them from.
    Back,
    /// The room where that object is.
    Outside(i32),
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
    pub room: i32,
    pub dir: Dir,
    /// `Some(None)` is `to none`.
    pub to: Option<Option<Rooms>>,
    pub state: Option<DoorState>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub amount: Amount,
    /// Without one: the actor, else the opponent.
    pub on: Option<Who>,
    pub damage_type: DamageType,
    pub spread: Spread,
    pub save: Option<Save>,
    pub half: bool,
    /// In pulses; 0 is none.
    pub cooldown: u32,
    /// Without one, `&+r$N strikes you!&n`.
    pub hit: Option<Text>,
    pub miss: Option<Text>,
    pub room: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Affect {
    pub spell: i32,
    pub duration: Duration,
    pub on: Who,
    pub save: Option<Save>,
    /// Apply types with their modifiers.
    pub applies: Vec<(i32, i32)>,
    /// The five `affected_by` words.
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
