//! Numbers that are worked out when a line runs.

use std::ops::RangeInclusive;

use super::values::{Named, Pool, Scope, Stat, Weather, words};
use super::{Counter, Target, Who};

/// What stands where the language wants a number, a time, a room or a vnum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Fixed(i32),
    /// An index into its trigger's `formulas`.
    Computed(u32),
}

impl Value {
    pub fn fixed(self) -> Option<i32> {
        match self {
            Self::Fixed(number) => Some(number),
            Self::Computed(_) => None,
        }
    }
}

/// One source, and steps that are worked from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub first: Origin,
    pub steps: Vec<(Operator, Origin)>,
    /// The result is held within what its place in the line allows.
    pub range: RangeInclusive<i32>,
}

impl Formula {
    /// The percentage, if it is nothing else.
    pub fn share(&self) -> Option<u8> {
        match self.first {
            Origin::Share(percent) if self.steps.is_empty() => Some(percent),
            _ => None,
        }
    }
}

/// Where a number comes from. The manual calls it a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Number(i32),
    Dice {
        count: u8,
        sides: u16,
        bonus: i32,
    },
    /// A percentage of whatever the line changes or compares: maximum hit points, a purse, a counter.
    Share(u8),
    /// The event's own `amount`.
    Amount,
    /// The first number in what was typed or said.
    Typed,
    Hour,
    Weather(Weather),
    Players(Scope),
    /// How many of them there are.
    Count(Target),
    Counter(Counter),
    Character(Who, Measure),
    /// One of an object's eight values.
    ObjValue(Target, u8),
    Cost(Target),
    Vnum(Target),
    /// The vnum of the room that a `choose` chose.
    ChosenRoom,
}

/// A number that every character has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Level,
    /// Hit points as a percentage.
    Hp,
    Hits,
    MaxHits,
    Pool(Pool),
    Stat(Stat),
    BaseStat(Stat),
    Skill(i32),
    GroupSize,
    Size,
    PlayerId,
}

words!(Operator { Plus "+", Minus "-", Times "*", Over "/", Remainder "mod", AtMost "atmost", AtLeast "atleast" });

impl Operator {
    /// It saturates. Division rounds toward 0, and by 0 gives 0. A remainder is never below 0.
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Over | Self::Remainder if right == 0 => 0,
            Self::Over => left.saturating_div(right),
            Self::Remainder => left.wrapping_rem_euclid(right),
            Self::AtMost => left.min(right),
            Self::AtLeast => left.max(right),
        }
    }
}

/// A comparison of what a condition reads with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cmp {
    /// The steps before the operator, as a value that starts from the whole of what was read.
    pub worked: Option<Value>,
    /// Whether a number passes that is less, equal and greater.
    pub accepts: [bool; 3],
    pub with: Value,
}

impl Cmp {
    pub const OPERATORS: &[&str] = &["=", "==", "!=", "<>", "<", "<=", ">", ">="];

    /// `operator` is one of [`Cmp::OPERATORS`].
    pub fn new(operator: &str, with: Value) -> Self {
        let accepts = ['<', '=', '>'].map(|sign| operator.contains(sign) != operator.starts_with('!'));
        Self { worked: None, accepts, with }
    }

    pub const fn equal(with: Value) -> Self {
        Self { worked: None, accepts: [false, true, false], with }
    }

    pub fn holds(&self, left: i32, right: i32) -> bool {
        self.accepts[(left.cmp(&right) as isize + 1) as usize]
    }
}

/// So many times in so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub wins: Value,
    pub out_of: i32,
}

impl std::fmt::Display for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.wins, self.out_of) {
            (Value::Computed(_), _) => write!(f, "chance"),
            (Value::Fixed(wins), 100) => write!(f, "chance {wins}"),
            (Value::Fixed(wins), out_of) => write!(f, "chance {wins}/{out_of}"),
        }
    }
}
