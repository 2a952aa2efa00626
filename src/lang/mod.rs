//! The trigger language: text in, an immutable [`Program`] and diagnostics out.
//!
//! Boot, `check` and the language server all call [`parse`]. What a MUD has
//! (vnums, verbs, spells) arrives through a [`Vocabulary`].
#![forbid(unsafe_code)]

mod action;
pub mod colour;
mod condition;
mod diagnostic;
mod event;
mod formula;
mod hazard;
mod key;
mod keywords;
pub mod legacy;
pub mod limits;
mod lines;
#[cfg(feature = "cli")]
pub mod lints;
mod needs;
mod parse;
mod program;
pub mod recognised;
mod target;
mod text;
mod values;
mod vocabulary;

pub use action::*;
pub use condition::*;
pub use diagnostic::{Diagnostic, Expected, Mention, Problem, Subject, as_written, nearest};
pub use event::{Event, EventInfo, Hook};
pub use formula::*;
pub use hazard::Hazards;
pub use key::{Key, KeyKind};
pub use keywords::{Heard, Keywords, Signature, same_words};
pub use lines::{BYTE_ORDER_MARK, Line, line_end, lines, read_file};
pub use needs::{Need, Use, Uses};
pub use parse::{Keyword, Parsed, Role, Source, keywords, parse, parse_files, parse_with};
pub use program::*;
pub use target::*;
pub use text::{Form, Part, Plain, Text, time_in_words};
pub use values::*;
pub use vocabulary::{AnyWorld, NameTable, SpellTraits, Table, Vocabulary};
