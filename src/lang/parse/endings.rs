//! How a line ends: its options, a comment, or words that can be passed over.

use super::arguments::Args;
use super::cursor::Outcome;
use crate::lang::nearest;

/// Passing over one of these would change what the builder plainly meant.
const JOINING: &[&str] =
    &["on", "of", "or", "and", "if", "when", "unless", "not", "else", "per", "except", "but", "times"];

/// So would a unit that the language does not have. Each list comes with what to write instead.
#[rustfmt::skip]
const UNITS: &[(&[&str], &str)] = &[
    (&["min", "mins", "minute", "minutes", "hour", "hours", "day", "days", "tick", "ticks", "round", "rounds", "pulse", "pulses"], "a time is a number of seconds, and an affect's a number of ticks"),
    (&["am", "pm"], "hours go from 0 to 23"),
    (&["silver", "gold", "platinum", "plat"], "coins are counted in copper: 10 to a silver, 100 to a gold, 1000 to a platinum"),
    (&["percent"], "a share is written as 10%"),
];

impl Args<'_, '_, '_> {
    /// Reads the rest of the line with `parse`.
    ///
    /// A lone `*` is both a step and the start of a comment. As many of them multiply as leave a line that is right
    /// to its end, and the next starts the comment.
    pub fn whole_line<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<T> {
        const MOST: usize = 8;
        let start = self.cursor.clone();
        let mut fits = |a: &mut Self, products: u8| {
            let formulas = a.cx.formulas.len();
            (a.cx.trial, a.cx.warned, a.cursor.products) = (true, false, products);
            let fits = parse(a).is_ok() && !a.cx.warned;
            (a.cx.trial, a.cursor) = (false, start.clone());
            a.cx.formulas.truncate(formulas);
            fits
        };
        let stars = start.lone_stars().min(MOST) as u8;
        self.cursor.products = (1..=stars).rev().find(|&products| fits(self, products)).unwrap_or(0);
        parse(self)
    }

    /// The next of a line's trailing options, or `None` at its end.
    pub fn option(&mut self, words: &'static [&'static str]) -> Outcome<Option<&'static str>> {
        self.refuse_unit()?;
        if self.passes_over(words) { Ok(None) } else { self.cursor.option(words) }
    }

    pub fn end(&mut self) -> Outcome<()> {
        self.refuse_unit()?;
        self.passes_over(&[]);
        self.cursor.end()
    }

    pub fn refuse_unit(&mut self) -> Outcome<()> {
        let is_after_number = self.slice(self.last.clone()).last().is_some_and(u8::is_ascii_digit);
        let Some((_, advice)) = UNITS.iter().find(|(words, _)| is_after_number && self.is_at(words)) else {
            return Ok(());
        };
        self.word();
        Err(self.fault(format!("{} cannot be used here: {advice}", self.quoted())))
    }

    /// Whether the word is one of these, or a slip for one.
    pub fn resembles(&self, word: &[u8], words: &[&str]) -> bool {
        words.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word))
            || !word.is_empty()
                && !words.is_empty()
                && nearest(&String::from_utf8_lossy(word), words.iter().copied()).is_some()
    }

    /// The legacy engine ignored what followed a complete line, as in `mload 5102 rat`. This skips such words with a
    /// warning, unless one of them may be meant: a number, or one of the line's `options` or a slip for one.
    pub fn passes_over(&mut self, options: &[&str]) -> bool {
        let mut ahead = self.cursor.clone();
        if ahead.done() {
            return false;
        }
        while !ahead.done() {
            let is_weighty = ahead.is_at(JOINING) || UNITS.iter().any(|(words, _)| ahead.is_at(words));
            let word = ahead.word();
            let is_plain = word.iter().all(|byte| byte.is_ascii_alphabetic() || b"'()_-.,".contains(byte));
            if is_weighty || !is_plain || !word.iter().any(u8::is_ascii_alphabetic) || self.resembles(word, options) {
                return false;
            }
        }
        self.ignore_rest();
        true
    }

    /// For lines that take no argument, where anything has always been let pass.
    pub fn ignore_rest(&mut self) {
        if !self.done() {
            self.rest();
            self.warn_of_ignored();
        }
    }

    pub fn ignore_word(&mut self) {
        self.word();
        self.warn_of_ignored();
    }

    fn warn_of_ignored(&mut self) {
        self.warn(*self.fault(format!("{} means nothing here and is ignored", self.quoted())));
    }

    /// Reads the next word, with a warning, if it is one that plainly asks for the default.
    pub fn asks_for_default(&mut self, words: &[&str]) -> bool {
        let asks = self.is_at(words);
        if asks {
            self.word();
            self.warn(*self.fault(format!("{} is read as the default, so this option can be left out", self.quoted())));
        }
        asks
    }
}
