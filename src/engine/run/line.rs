//! A line of text that is being put together.

use std::io::Write;

use crate::lang::limits::TEXT_BYTES;
use crate::lang::*;

/// What does not fit into [`TEXT_BYTES`] is dropped.
pub struct Line(Vec<u8>);

impl Default for Line {
    fn default() -> Self {
        Self(Vec::with_capacity(256))
    }
}

impl Line {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(&bytes[..bytes.len().min(TEXT_BYTES - self.0.len())]);
    }

    pub fn number(&mut self, number: i32) {
        let mut digits = arrayvec::ArrayVec::<u8, 11>::new();
        let _ = write!(digits, "{number}");
        self.push(&digits);
    }

    /// What a player typed. The host doubled each `$`; an `&` must not start a colour.
    pub fn typed(&mut self, mut text: &[u8]) {
        while let [byte, rest @ ..] = text {
            text = if *byte == b'$' { rest.strip_prefix(b"$").unwrap_or(rest) } else { rest };
            match byte {
                b'&' => self.push(b"&&"),
                _ if byte.is_ascii_control() => self.push(b" "),
                _ => self.push(&[*byte]),
            }
        }
    }

    /// The first letter after any colour codes.
    pub fn capitalise(&mut self) {
        let first = self.0.len() - colour::skip_codes(&self.0).len();
        if let Some(first) = self.0.get_mut(first) {
            first.make_ascii_uppercase();
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
