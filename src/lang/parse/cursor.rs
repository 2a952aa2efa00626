//! Reading the words of one line.

use std::num::IntErrorKind;
use std::ops::Range;

use crate::lang::limits::{PULSES_PER_SECOND, SECONDS};
use crate::lang::{Expected, Named, Problem};

/// What is wrong at one place of a line.
pub struct Fault {
    pub problem: Problem,
    pub span: Range<usize>,
    pub message: String,
    pub expected: Option<Expected>,
}

pub type Outcome<T> = Result<T, Box<Fault>>;

#[derive(Clone)]
pub struct Cursor<'a> {
    /// Ends where the words end; may be the inside of a `${...}`.
    line: &'a [u8],
    at: usize,
    /// The word just read.
    pub last: Range<usize>,
    /// How many more lone `*` multiply. The next one starts a comment.
    pub products: u8,
    /// Inside a `${...}` there are no comments.
    pub in_braces: bool,
    /// While it is set, a comma ends a word.
    pub splits_at_commas: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { line: line.trim_ascii_end(), at: 0, last: 0..0, products: 0, in_braces: false, splits_at_commas: false }
    }

    /// A cursor over part of the same line.
    pub fn within(&self, span: Range<usize>) -> Self {
        Self { line: &self.line[..span.end], at: span.start, last: span.start..span.start, ..*self }
    }

    pub fn slice(&self, span: Range<usize>) -> &'a [u8] {
        &self.line[span]
    }

    fn next_start(&self) -> usize {
        self.line.len() - self.line[self.at..].trim_ascii_start().len()
    }

    fn next_span(&self) -> Range<usize> {
        let start = self.next_start();
        let length = self.line[start..]
            .iter()
            .position(|&byte| byte.is_ascii_whitespace() || byte == b',' && self.splits_at_commas);
        start..length.map_or(self.line.len(), |length| start + length)
    }

    pub fn take(&mut self, span: Range<usize>) -> &'a [u8] {
        self.at = span.end;
        self.last = span.clone();
        &self.line[span]
    }

    /// Empty at the end of the line.
    pub fn word(&mut self) -> &'a [u8] {
        self.take(self.next_span())
    }

    pub fn peek(&self) -> &'a [u8] {
        &self.line[self.next_span()]
    }

    /// Everything that is left.
    pub fn rest(&mut self) -> &'a [u8] {
        self.take(self.next_start()..self.line.len())
    }

    /// Whether nothing is left but a `* comment`.
    pub fn done(&self) -> bool {
        self.line.get(self.next_start()).is_none_or(|&next| next == b'*')
    }

    pub fn is_at(&self, words: &[&str]) -> bool {
        let next = self.peek();
        words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(next))
    }

    /// How many of the words that are left are a `*`.
    pub fn lone_stars(&self) -> usize {
        let rest = &self.line[self.at..];
        if rest.contains(&b'*') { rest.split(u8::is_ascii_whitespace).filter(|word| word == b"*").count() } else { 0 }
    }

    /// The digits that the next word starts with.
    pub fn digits(&mut self) -> Option<i64> {
        let start = self.next_start();
        integer(self.take(start..start + self.peek().iter().take_while(|byte| byte.is_ascii_digit()).count()))
    }

    /// Reads the next word if it is this one.
    pub fn eat(&mut self, word: &str) -> bool {
        let span = self.next_span();
        let found = self.line[span.clone()].eq_ignore_ascii_case(word.as_bytes());
        if found {
            self.take(span);
        }
        found
    }

    /// Reads the next byte if it is this one.
    pub fn eat_byte(&mut self, byte: u8) -> bool {
        let start = self.next_start();
        let found = self.line.get(start) == Some(&byte);
        if found {
            self.take(start..start + 1);
        }
        found
    }

    /// Whether this byte follows the last word, with no blank between.
    pub fn touches(&self, byte: u8) -> bool {
        self.line.get(self.at) == Some(&byte)
    }

    /// A bare word, or the inside of single or double quotes.
    pub fn value(&mut self) -> &'a [u8] {
        let start = self.next_start();
        let Some(&quote @ (b'\'' | b'"')) = self.line.get(start) else { return self.word() };
        let inside = start + 1;
        let end = memchr::memchr(quote, &self.line[inside..]).map_or(self.line.len(), |length| inside + length);
        let value = self.take(inside..end);
        self.at = (end + 1).min(self.line.len());
        value
    }

    /// A fault at the word just read.
    pub fn fault(&self, message: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { problem: Problem::Error, span: self.last.clone(), message: message.into(), expected: None })
    }

    /// The word just read, for a message.
    pub fn quoted(&self) -> String {
        let word = &self.line[self.last.clone()];
        let cut = if word.len() > 40 { "..." } else { "" };
        format!("'{}{cut}'", String::from_utf8_lossy(&word[..word.len().min(40)]))
    }

    /// The word just read is missing, or is not `what`.
    pub fn wanted(&self, what: &str) -> Box<Fault> {
        if self.last.is_empty() {
            self.fault(format!("{what} is missing"))
        } else {
            self.fault(format!("expected {what}, found {}", self.quoted()))
        }
    }

    /// The word just read is missing, or is no `noun`.
    pub fn unknown(&self, noun: &str, expected: Expected) -> Box<Fault> {
        let mut message = if self.last.is_empty() {
            format!("the {noun} is missing")
        } else {
            format!("unknown {noun} {}", self.quoted())
        };
        if let Expected::Words(words) = expected {
            message += &format!(" (one of: {})", words.join(" "));
        }
        Box::new(Fault { expected: Some(expected), ..*self.fault(message) })
    }

    /// The index of the next word among `words`.
    pub fn one_of(&mut self, noun: &str, words: &'static [&'static str]) -> Outcome<usize> {
        let word = self.value();
        let found = words.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word));
        found.ok_or_else(|| self.unknown(noun, Expected::Words(words)))
    }

    pub fn named<T: Named>(&mut self, noun: &str) -> Outcome<T> {
        Ok(T::ALL[self.one_of(noun, T::WORDS)?])
    }

    /// As [`one_of`](Self::one_of), for names that people write in several ways: `no_magic`, `nomagic`, `'no magic'`.
    pub fn spelled_as(&mut self, noun: &str, words: &'static [&'static str]) -> Outcome<usize> {
        fn letters(word: &[u8]) -> impl Iterator<Item = u8> {
            word.iter().filter(|byte| !b"_- ".contains(byte)).map(u8::to_ascii_lowercase)
        }
        let word = self.value();
        let found = words.iter().position(|known| letters(known.as_bytes()).eq(letters(word)));
        found.ok_or_else(|| self.unknown(noun, Expected::Words(words)))
    }

    pub fn spelled<T: Named>(&mut self, noun: &str) -> Outcome<T> {
        Ok(T::ALL[self.spelled_as(noun, T::WORDS)?])
    }

    /// The next of a line's trailing options, or `None` at its end.
    pub fn option(&mut self, words: &'static [&'static str]) -> Outcome<Option<&'static str>> {
        if self.done() {
            return Ok(None);
        }
        Ok(Some(words[self.one_of("word", words)?]))
    }

    pub fn end(&mut self) -> Outcome<()> {
        if self.done() {
            return Ok(());
        }
        self.word();
        Err(self.fault(format!("unexpected {} at the end of the line", self.quoted())))
    }

    pub fn at_number(&self) -> bool {
        self.peek().first().is_some_and(|first| first.is_ascii_digit() || b"+-".contains(first))
    }

    /// A whole number, which may end in `%`.
    pub fn number(&mut self, what: &str, least: i32, most: i32) -> Outcome<i32> {
        let word = self.word();
        let number = integer(word.strip_suffix(b"%").unwrap_or(word)).ok_or_else(|| match (least, most) {
            (_, i32::MAX) => self.wanted(what),
            _ if word.is_empty() => self.wanted(what),
            _ => self.wanted(&format!("{what}, a whole number from {least} to {most}")),
        })?;
        if number < least.into() || number > most.into() {
            return Err(self.fault(format!("{what} must be from {least} to {most}, not {}", self.quoted())));
        }
        Ok(number as i32)
    }

    pub fn any_number(&mut self) -> Outcome<i32> {
        self.number("a number", i32::MIN, i32::MAX)
    }

    /// Seconds, perhaps with a fraction or a trailing `s`, as pulses rounded up.
    pub fn seconds(&mut self) -> Outcome<u32> {
        let word = self.value();
        let digits = word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word);
        let seconds = std::str::from_utf8(digits)
            .ok()
            .filter(|text| text.bytes().all(|b| b.is_ascii_digit() || b == b'.'))
            .and_then(|text| text.parse::<f64>().ok())
            .ok_or_else(|| self.wanted("a number of seconds"))?;
        if seconds > SECONDS.into() {
            return Err(self.fault(format!("a time can be at most {SECONDS} seconds, not {}", self.quoted())));
        }
        Ok((seconds * f64::from(PULSES_PER_SECOND)).ceil() as u32)
    }
}

/// A signed decimal number. One too large for the result saturates.
pub fn integer(word: &[u8]) -> Option<i64> {
    match std::str::from_utf8(word).ok()?.parse::<i64>() {
        Ok(number) => Some(number),
        Err(_) if !word.iter().skip(1).all(u8::is_ascii_digit) => None,
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(i64::MIN),
            _ => None,
        },
    }
}
