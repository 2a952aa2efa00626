//! What the parser reports: problems, and where names are mentioned.

use std::ops::Range;

use super::{Hook, Key, Kind, Role, Table, Vocabulary, keywords};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The record is skipped.
    Error,
    /// The record is right, but is skipped on this host.
    MissingHook(Hook),
    /// The record loads.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub problem: Problem,
    /// The record's vnum, or 0 outside any record.
    pub vnum: i32,
    /// The line of the record's header, or 0.
    pub record: u32,
    pub line: u32,
    /// Bytes of [`Line::raw`](super::Line::raw). Empty where something is missing.
    pub span: Range<usize>,
    pub message: String,
    /// What could stand at `span`.
    pub expected: Option<Expected>,
    /// The nearest valid word.
    pub suggestion: Option<String>,
}

/// A set of words that are valid at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Words(&'static [&'static str]),
    Keywords(&'static [Role]),
    Names(Table),
    Vnum(Kind),
    Counter,
    Signal,
    Activity,
}

impl Expected {
    /// Empty for vnums and for names that builders choose.
    pub fn candidates(self, vocabulary: &dyn Vocabulary) -> Vec<&str> {
        match self {
            Self::Words(words) => words.to_vec(),
            Self::Keywords(roles) => keywords().filter(|k| roles.contains(&k.role)).map(|k| k.name).collect(),
            Self::Names(table) => {
                vocabulary.names(table).into_iter().flat_map(|t| t.iter()).map(|(name, _)| name).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let reach = word.len().div_ceil(2).min(4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= reach)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .min_by_key(|&(distance, candidate)| {
            (distance, !candidate.to_ascii_lowercase().starts_with(word.get(..1).unwrap_or_default()))
        })
        .map(|(_, candidate)| candidate)
}

/// A word whose meaning the parser settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub line: u32,
    pub span: Range<usize>,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Find it with [`keywords`].
    Keyword(Role, &'static str),
    Vnum(Kind, i32),
    Name(Table, i32),
    Counter(Key),
    Signal(Key),
    Activity(Key),
}
