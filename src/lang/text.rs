//! A builder's text, with its placeholders found.

use std::ffi::{CStr, CString};

use super::limits::{COMMAND_BYTES, PULSES_PER_SECOND};
use super::values::{Named, words};
use super::{Counter, NamedCooldown, Target, Value, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Plain(Plain),
    Parts(Box<[Part]>),
}

/// Text without a `$`, and short enough for a command, which the host can be given as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plain(Box<CStr>);

impl Plain {
    pub fn new(text: &[u8]) -> Option<Self> {
        if text.len() > COMMAND_BYTES || text.contains(&b'$') {
            None
        } else {
            Some(Self(CString::new(text).ok()?.into()))
        }
    }

    pub fn as_c_str(&self) -> &CStr {
        &self.0
    }
}

impl std::ops::Deref for Plain {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.to_bytes()
    }
}

impl Text {
    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Plain(_) => &[],
            Self::Parts(parts) => parts,
        }
    }
}

words!(
    /// How a character is referred to.
    Form { Name "name", He "he", Him "him", His "his" }
);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Literal(Box<[u8]>),
    /// The text opens with a `${...}`, so as a sentence it needs a capital.
    Capital,
    /// `Who::Me` by name is the mob, object or room itself.
    Character(Who, Form),
    /// In an attack's texts, the one struck.
    Struck(Form),
    /// In an attack's texts, self as the one struck sees it.
    Striker,
    Counter(Counter),
    Number(Value),
    /// The time left, in words.
    Cooling(NamedCooldown),
    /// The first of those objects.
    Object(Target),
    /// Likewise, without its article.
    BareObject(Target),
    Dir,
    Arg,
    Verb,
    Amount,
    Spell,
    Type,
    Attack,
    Mode,
    Hour,
    Progress,
    Task,
}

/// Pulses in the largest unit of which there are at least two, rounded up so that the time is over when it says.
pub fn time_in_words(pulses: u32) -> String {
    let seconds = pulses.div_ceil(PULSES_PER_SECOND);
    let units = [(86_400, "days"), (3600, "hours"), (60, "minutes"), (1, "seconds")];
    match units.into_iter().find(|&(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => format!("{} {unit}", seconds.div_ceil(length)),
        None => if seconds == 0 { "no time" } else { "1 second" }.into(),
    }
}
