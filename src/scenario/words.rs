//! The words of one line. Keywords ignore case; text is bytes.

use std::ops::RangeInclusive;

use crate::lang::{Named, nearest};
use crate::stub::DIRECTIONS;

pub type Parsed<T> = Result<T, String>;

pub fn shown(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub struct Words<'a> {
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line.trim_ascii() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self) -> &'a [u8] {
        self.rest.split(u8::is_ascii_whitespace).next().unwrap_or_default()
    }

    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_ascii_start();
    }

    fn expected(&self, what: &str) -> String {
        match self.peek() {
            [] => format!("expected {what}, but the line ends"),
            word if shown(word).contains('\u{a0}') => {
                format!("expected {what}, but `{}` holds a non-breaking space; type a plain one", shown(word))
            }
            word => format!("expected {what}, found `{}`", shown(word)),
        }
    }

    pub fn word(&mut self, what: &str) -> Parsed<&'a [u8]> {
        let word = self.peek();
        if word.is_empty() {
            return Err(self.expected(what));
        }
        self.skip(word.len());
        Ok(word)
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(keyword.as_bytes());
        if found {
            self.skip(keyword.len());
        }
        found
    }

    /// Takes what `read` reads, or nothing if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        let rest = self.rest;
        read(self).inspect_err(|_| self.rest = rest).ok()
    }

    pub fn keyword(&mut self, keyword: &str) -> Parsed<()> {
        if self.eat(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    /// The next word as it is spelt in `choices`.
    pub fn one_of(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        Ok(choices[self.index_in(what, choices)?])
    }

    /// One of the trigger language's own words.
    pub fn named<T: Named>(&mut self, what: &str) -> Parsed<T> {
        Ok(T::ALL[self.index_in(what, T::WORDS)?])
    }

    pub fn index_in(&mut self, what: &str, choices: &[&'static str]) -> Parsed<usize> {
        if let Some(index) = choices.iter().position(|choice| self.eat(choice)) {
            return Ok(index);
        }
        let hint = match nearest(&shown(self.peek()), choices.iter().copied()).filter(|_| !self.is_empty()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the choices are: {}", choices.join(" ")),
        };
        Err(format!("{}; {hint}", self.expected(what)))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
        let word = self.peek();
        match shown(word).parse::<i64>() {
            Ok(number) if i32::try_from(number).is_ok_and(|number| range.contains(&number)) => {
                self.skip(word.len());
                Ok(number as i32)
            }
            Ok(_) => Err(self.expected(&format!("{what} from {} to {}", range.start(), range.end()))),
            Err(_) => Err(self.expected(what)),
        }
    }

    pub fn vnum(&mut self) -> Parsed<i32> {
        self.number("a vnum", 0..=i32::MAX)
    }

    /// A direction, if one is next.
    pub fn try_direction(&mut self) -> Option<usize> {
        const SHORT: [&str; 10] = ["n", "e", "s", "w", "u", "d", "nw", "sw", "ne", "se"];
        (0..DIRECTIONS.len()).find(|&dir| self.eat(DIRECTIONS[dir]) || self.eat(SHORT[dir]))
    }

    pub fn direction(&mut self) -> Parsed<usize> {
        self.try_direction().map_or_else(|| self.index_in("a direction", &DIRECTIONS), Ok)
    }

    /// Text in double quotes, in which `\"`, `\\` and `\t` are a quote, a backslash and a tab.
    pub fn text(&mut self, what: &str) -> Parsed<Vec<u8>> {
        self.quoted(b'"', what)
    }

    /// One word, or several in either kind of quotes.
    pub fn name(&mut self, what: &str) -> Parsed<Vec<u8>> {
        match self.rest.first() {
            Some(&quote @ (b'"' | b'\'')) => self.quoted(quote, what),
            _ => self.word(what).map(Vec::from),
        }
    }

    fn quoted(&mut self, quote: u8, what: &str) -> Parsed<Vec<u8>> {
        let Some(mut inside) = self.rest.strip_prefix(&[quote]) else {
            return Err(self.expected(&format!("{what} in quotes")));
        };
        let mut text = Vec::new();
        loop {
            let (byte, rest) = match inside {
                [] => return Err(format!("the quotes around {what} are not closed")),
                [b'\\', b't', rest @ ..] => (b'\t', rest),
                [b'\\', escaped @ (b'\\' | b'"' | b'\''), rest @ ..] => (*escaped, rest),
                [last, rest @ ..] if *last == quote => {
                    self.rest = rest.trim_ascii_start();
                    return Ok(text);
                }
                [byte, rest @ ..] => (*byte, rest),
            };
            text.push(byte);
            inside = rest;
        }
    }

    pub fn end(&self) -> Parsed<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }
}

/// The name of a character or an item.
pub fn who(words: &mut Words) -> Parsed<String> {
    words.word("a name").map(shown)
}
