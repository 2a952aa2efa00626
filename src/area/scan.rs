//! The pieces that all world files are made of: `#vnum` lines, `~` strings and numbers.

use super::Origin;
use crate::lang::BYTE_ORDER_MARK;
use crate::lang::colour::without_codes;

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a [u8],
    /// How many lines are behind.
    lines: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes), lines: 0 }
    }

    /// The next line, without its ending.
    pub fn line(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len());
        let line = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or_default();
        self.lines = self.lines.saturating_add(1);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// The next line with anything on it, trimmed, unless it opens another record.
    pub fn field(&mut self) -> Option<&'a [u8]> {
        loop {
            let mut ahead = self.clone();
            let line = ahead.line()?.trim_ascii();
            if line.starts_with(b"#") {
                return None;
            }
            *self = ahead;
            if !line.is_empty() {
                return Some(line);
            }
        }
    }

    /// Skips to the next `#vnum`. `$~` ends a combined file.
    pub fn record(&mut self) -> Option<(i32, Origin)> {
        loop {
            if let Some(rest) = self.line()?.trim_ascii().strip_prefix(b"#")
                && let Some(vnum) = leading_number(rest.trim_ascii_start()).and_then(|vnum| vnum.try_into().ok())
            {
                return (!self.rest.starts_with(b"$~")).then_some((vnum, Origin { area: 0, line: self.lines }));
            }
        }
    }

    /// The lines up to one whose last visible character is `~`, as they stand in the file.
    pub fn raw_string(&mut self) -> &'a [u8] {
        let ends_line = |&at: &usize| {
            self.rest[at + 1..].iter().find(|&&b| b == b'\n' || !b.is_ascii_whitespace()).is_none_or(|&b| b == b'\n')
        };
        let end = memchr::memchr_iter(b'~', self.rest).find(ends_line).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.lines = self.lines.saturating_add(memchr::memchr_iter(b'\n', text).count() as u32);
        self.rest = rest;
        self.line();
        text
    }

    /// With `\n` for each line break.
    pub fn string(&mut self) -> Vec<u8> {
        let mut text = self.raw_string().to_vec();
        if memchr::memchr(b'\r', &text).is_some() {
            text.retain(|&b| b != b'\r');
        }
        text
    }

    /// The next `N` numbers, over as many lines as they take. Missing ones are 0.
    pub fn numbers<const N: usize>(&mut self) -> [i64; N] {
        let (mut found, mut count) = ([0; N], 0);
        while count < N {
            let mut ahead = self.clone();
            let Some(line) = ahead.field().filter(|line| leading_number(line).is_some()) else { break };
            *self = ahead;
            for (slot, word) in found[count..].iter_mut().zip(words(line)) {
                *slot = leading_number(word).unwrap_or(0);
                count += 1;
            }
        }
        found
    }
}

pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The numbers that open a line. Missing ones are 0.
pub fn numbers_in<const N: usize>(line: &[u8]) -> [i64; N] {
    let mut numbers = words(line).map_while(leading_number).fuse();
    [0; N].map(|_| numbers.next().unwrap_or(0))
}

/// As C's `%d` reads it, but saturating.
pub fn leading_number(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    digits.first().filter(|first| first.is_ascii_digit())?;
    let digits = digits.iter().take_while(|b| b.is_ascii_digit());
    Some(sign * digits.fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into())))
}

/// The MUD's text for a person to read: on one line, without colour codes or control characters.
pub fn plain(text: &[u8]) -> String {
    String::from_utf8_lossy(&without_codes(text).collect::<Vec<_>>()).replace(char::is_control, " ").trim().to_owned()
}
