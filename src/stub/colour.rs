//! Showing the host's coloured text: on a terminal, or plainly.

use crate::lang::colour::split_code;

const LETTERS: &[u8] = b"lrgybmcw";

fn shade(letter: u8) -> Option<usize> {
    LETTERS.iter().position(|&known| known == letter.to_ascii_lowercase())
}

fn foreground(letter: u8) -> Option<String> {
    Some(format!("\x1b[{};3{}m", if letter.is_ascii_uppercase() { 1 } else { 22 }, shade(letter)?))
}

fn background(letter: u8) -> Option<String> {
    Some(format!("\x1b[4{}m", shade(letter)?))
}

/// The length of the code that opens `text`, and its terminal escape. A code with a letter that is no colour
/// is shown as text.
fn code(text: &[u8]) -> Option<(usize, String)> {
    let (code, _) = split_code(text)?;
    let escape = match *code {
        [_, b'+', fore] => foreground(fore)?,
        [_, b'-', back] => background(back)?,
        [_, _, back, fore] => background(back)? + &foreground(fore)?,
        _ => "\x1b[0m".into(),
    };
    Some((code.len(), escape))
}

fn render(mut text: &[u8], ansi: bool) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len());
    let mut tinted = false;
    while let Some(&byte) = text.first() {
        let mut length = 1;
        if let Some((code_length, escape)) = code(text) {
            length = code_length;
            tinted = ansi && length > 2;
            out.extend(escape.bytes().filter(|_| ansi));
        } else if text.starts_with(b"&&") {
            length = 2;
            out.push(b'&');
        } else if byte != b'\r' {
            if byte == b'\n' && std::mem::take(&mut tinted) {
                out.extend(b"\x1b[0m");
            }
            out.push(byte);
        }
        text = &text[length..];
    }
    out
}

/// The text as a player without colour reads it, with plain newlines.
pub fn without_colour(text: &[u8]) -> Vec<u8> {
    render(text, false)
}

/// The text for a terminal. Colour ends with its line.
pub fn with_ansi(text: &[u8]) -> Vec<u8> {
    render(text, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_vanish_and_other_ampersands_stay() {
        assert_eq!(without_colour(b"&+Ra&n &-bb&=lWc && &+q R&D&\n\r"), b"a bc & &+q R&D&\n");
    }

    #[test]
    fn colour_ends_with_its_line() {
        assert_eq!(with_ansi(b"&+Rhot\r\ncold\n"), b"\x1b[1;31mhot\x1b[0m\ncold\n");
    }
}
