//! A builder's text, with its placeholders found.

use super::values::{Named, words};
use super::{Counter, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Plain(Box<[u8]>),
    Parts(Box<[Part]>),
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
