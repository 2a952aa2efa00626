//! What the parser reports: problems, and where names are mentioned.

use std::ops::Range;

use super::{Hook, Key, Kind, Role, SpellTraits, Table, Vocabulary, keywords};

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
    /// The spells that `cast` takes.
    Castable,
    Vnum(Kind),
    Counter,
    Signal,
    Activity,
    Cooldown,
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
            Self::Castable => {
                let spells = vocabulary.names(Table::Spells).into_iter().flat_map(|spells| spells.iter());
                let takes = |spell: SpellTraits| spell.castable && !spell.needs_object;
                spells.filter(|&(_, id)| takes(vocabulary.spell(id))).map(|(name, _)| name).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The candidate that `word` is most likely a slip for, if any is close: one wrong letter in three and
/// at most two, or else a longer or shorter form, as `ultravision` is of `ultra`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| text.to_ascii_lowercase().replace(['_', '-'], " ");
    let word = folded(word);
    let reach = (word.len() / 3).min(2);
    let distance = |candidate: &str| {
        let slips = (candidate.len().abs_diff(word.len()) <= reach).then(|| strsim::osa_distance(&word, candidate));
        let same_stem = word.is_ascii()
            && word.len().min(candidate.len()) >= 4
            && (word.starts_with(candidate) || candidate.starts_with(&word));
        let slips = slips.filter(|&slips| slips <= reach).or(same_stem.then_some(reach + 1))?;
        Some((slips, candidate.chars().next() != word.chars().next(), candidate.len() < word.len()))
    };
    let close = candidates.into_iter().filter_map(|candidate| Some((distance(&folded(candidate))?, candidate)));
    close.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// A name of the MUD's as a trigger must write it, in quotes if it needs them.
pub fn as_written(name: &str) -> String {
    // The apostrophe by itself is a command.
    if name.contains('\'') && name.len() > 1 {
        format!("\"{name}\"")
    } else if name.contains(' ') {
        format!("'{name}'")
    } else {
        name.into()
    }
}

impl Expected {
    /// What could replace `word`, which is not in this set. `in_quotes` is whether it stands between quotes.
    pub(super) fn suggestion(self, word: &str, in_quotes: bool, vocabulary: &dyn Vocabulary) -> Option<String> {
        let verb = vocabulary.names(Table::Verbs).and_then(|verbs| verbs.exact(word.as_bytes()));
        let is_action = matches!(self, Self::Keywords(roles) if roles.contains(&Role::Action));
        if is_action && verb.is_some_and(|verb| !vocabulary.privileged(verb)) {
            return Some(format!("do {word}"));
        }
        let name = nearest(word, self.candidates(vocabulary))?;
        Some(if in_quotes { name.into() } else { as_written(name) })
    }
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
    Cooldown(Key),
}
