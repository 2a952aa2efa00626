//! The trigger language: text in, an immutable [`Program`] and diagnostics out.
//!
//! Boot, `check` and the language server all call [`parse`]. What a MUD has
//! (vnums, verbs, spells) arrives through a [`Vocabulary`].
#![forbid(unsafe_code)]

mod diagnostic;
mod event;
mod key;
mod keywords;
pub mod legacy;
pub mod limits;
mod lines;
#[cfg(feature = "cli")]
pub mod lints;
mod parse;
mod program;
mod text;
mod values;
mod vocabulary;

pub use diagnostic::{Diagnostic, Expected, Mention, Problem, Subject, nearest};
pub use event::{Event, EventInfo, Hook};
pub use key::{Key, KeyKind};
pub use keywords::{Heard, Keywords, Signature};
pub use lines::{Line, line_end, lines, read_file};
pub use parse::{Keyword, Parsed, Role, Source, keywords, parse, parse_files, parse_with};
pub use program::*;
pub use text::{Form, Part, Piece, Plain, Text};
pub use values::*;
pub use vocabulary::{AnyWorld, NameTable, SpellTraits, Table, Vocabulary};
