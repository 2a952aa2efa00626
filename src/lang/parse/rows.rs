//! One row describes each word. The parser, suggestions, completion, the reference, the editors' colours and the
//! generator of test games all read the rows.

use super::arguments::Args;
use super::cursor::Outcome;
use crate::lang::*;

/// Where a keyword may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Event,
    Gate,
    Condition,
    Action,
    Flow,
    Barrier,
    Activity,
    Target,
    /// The start of a value, or of one of its steps.
    Source,
    Placeholder,
}

#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub role: Role,
    /// Which of its role's tables in the reference it belongs to; empty if there is only one.
    pub topic: &'static str,
    pub name: &'static str,
    pub arguments: &'static str,
    /// In Markdown.
    pub about: &'static str,
    /// Uses of it, between bars, in the terms of `tests/generator/grammar.rs`.
    pub examples: &'static str,
    pub needs: Option<Need>,
}

impl Keyword {
    /// What it does, without the links that lead somewhere only in the reference.
    pub fn help(&self) -> String {
        let mut pieces = self.about.split("](");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            text.rfind('[').map(|open| text.remove(open));
            text += piece.split_once(')').map_or(piece, |(_, rest)| rest);
        }
        text
    }
}

#[derive(Clone, Copy)]
pub struct Row<P> {
    pub name: &'static str,
    arguments: &'static str,
    about: &'static str,
    examples: &'static str,
    needs: Option<Need>,
    pub parse: P,
}

/// Tables of rows, each under its topic.
pub type Topics<P> = &'static [(&'static str, &'static [Row<P>])];

impl<P: Copy> Row<P> {
    pub const fn new(
        name: &'static str,
        arguments: &'static str,
        about: &'static str,
        examples: &'static str,
        parse: P,
    ) -> Self {
        Self { name, arguments, about, examples, needs: None, parse }
    }

    pub const fn needs(self, need: Need) -> Self {
        Self { needs: Some(need), ..self }
    }

    pub fn keyword(&self, role: Role, topic: &'static str) -> Keyword {
        let Self { name, arguments, about, examples, needs, .. } = *self;
        Keyword { role, topic, name, arguments, about, examples, needs }
    }

    pub fn is(&self, word: &[u8]) -> bool {
        self.name.as_bytes().eq_ignore_ascii_case(word)
    }
}

pub fn rows_of<P>(topics: Topics<P>) -> impl Iterator<Item = &'static Row<P>> {
    topics.iter().flat_map(|(_, rows)| *rows)
}

impl Args<'_, '_, '_> {
    /// Reads a word and finds its row.
    pub fn keyword<P: Copy + 'static>(
        &mut self,
        role: Role,
        rows: impl IntoIterator<Item = &'static Row<P>>,
    ) -> Option<P> {
        self.row(role, rows).map(|row| row.parse)
    }

    /// Reads a word, and finds its row if the event has what that needs.
    pub fn keyword_in_event<P: Copy + 'static>(
        &mut self,
        role: Role,
        rows: impl IntoIterator<Item = &'static Row<P>>,
    ) -> Outcome<Option<P>> {
        let Some(row) = self.row(role, rows) else { return Ok(None) };
        if let Some(need) = row.needs.filter(|need| !need.is_met_in(self.cx.event)) {
            if need.is_strict() {
                return Err(self.fault(format!("the {} event has no {}", self.cx.event.word(), need.noun())));
            }
            self.note(Use::Lacks { role, word: row.name, need, span: (self.last.start, self.last.end) });
        }
        Ok(Some(row.parse))
    }

    fn row<P: Copy + 'static>(
        &mut self,
        role: Role,
        rows: impl IntoIterator<Item = &'static Row<P>>,
    ) -> Option<&'static Row<P>> {
        let word = self.word();
        let row = rows.into_iter().find(|row| row.is(word))?;
        self.mention(Subject::Keyword(role, row.name));
        Some(row)
    }
}
