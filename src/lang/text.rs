//! A builder's text, with its placeholders found.

use super::values::{Named, words};
use super::{Counter, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Plain(Plain),
    Parts(Box<[Part]>),
}

/// Text without a `$`, which the host can be given as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plain(Box<[u8]>);

impl Plain {
    pub fn new(text: &[u8]) -> Option<Self> {
        (!text.contains(&b'$')).then(|| Self(text.into()))
    }
}

impl std::ops::Deref for Plain {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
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
    Item,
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
