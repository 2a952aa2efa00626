//! C and C++ source to tokens. `check`, `install` and the build script all read the MUD with this.

use std::ops::Range;

const PAIRS: [&[u8]; 19] = [
    b"->", b"::", b"==", b"!=", b"<=", b">=", b"&&", b"||", b"++", b"--", b"+=", b"-=", b"*=", b"/=", b"|=", b"&=",
    b"^=", b"<<", b">>",
];

/// Where each token is. A line break is a token, because it ends a directive; comments are not.
pub fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            at += match rest {
                [] => return None,
                [b'/', b'*', body @ ..] => memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4),
                [b'/', b'/', ..] => line_length(rest),
                [b'\\', b'\n', ..] => 2,
                [b'\\', b'\r', b'\n', ..] => 3,
                // Outside literals and comments, the only bytes past ASCII are a byte-order mark's.
                [b' ' | b'\t' | b'\r' | 0x0c | 0x80.., ..] => 1,
                _ => {
                    let start = at;
                    at += token_length(rest);
                    return Some(start..at);
                }
            };
        }
    })
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn token_length(text: &[u8]) -> usize {
    match *text {
        [b'"' | b'\'', ..] => quoted_length(text),
        [b'R', b'"', ..] => raw_string_length(text).unwrap_or(1),
        // A number may hold digit separators.
        [b'0'..=b'9', ..] => text.iter().take_while(|&&byte| is_word_byte(byte) || byte == b'\'').count(),
        [first, ..] if is_word_byte(first) => text.iter().take_while(|&&byte| is_word_byte(byte)).count(),
        [_, b'>' | b':' | b'=' | b'&' | b'|' | b'+' | b'-' | b'<', ..] if PAIRS.contains(&&text[..2]) => 2,
        _ => 1,
    }
}

/// A quote left open, such as an apostrophe in prose under `#if 0`, ends with its line.
fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    loop {
        at += match text[at.min(text.len())..] {
            [] | [b'\n', ..] => return at.min(text.len()),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            [byte, ..] if byte == text[0] => return at + 1,
            _ => 1,
        };
    }
}

/// `R"name(...)name"`, where the name has at most 16 characters. One left open takes the rest of the text.
fn raw_string_length(text: &[u8]) -> Option<usize> {
    let name = text[2..].iter().take(17).position(|&byte| byte == b'(')?;
    let close = [b")", &text[2..2 + name], b"\""].concat();
    Some(memchr::memmem::find(text, &close).map_or(text.len(), |at| at + close.len()))
}

/// Up to the first line break that no backslash continues.
fn line_length(text: &[u8]) -> usize {
    let is_continued = |at: usize| text[..at].ends_with(b"\\") || text[..at].ends_with(b"\\\r");
    memchr::memchr_iter(b'\n', text).find(|&at| !is_continued(at)).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    fn words(text: &str) -> String {
        super::spans(text.as_bytes()).map(|span| &text[span]).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_continued_lines_give_no_tokens() {
        assert_eq!(words("\u{feff}a /* b\n */ // c \\\n d\ne \\\r\n f->g++"), "a \n e f -> g ++");
    }

    #[test]
    fn a_literal_is_one_token() {
        assert_eq!(words(r#"f("/* \" }", '"', R"x(")")x", 1'000)"#), r#"f ( "/* \" }" , '"' , R"x(")")x" , 1'000 )"#);
    }

    #[test]
    fn what_is_left_open_ends_with_its_line_or_the_text() {
        assert_eq!(words("don't {\n\"a\\"), "don 't { \n \"a\\");
        assert_eq!(words("R\"(a\nb /* c"), "R\"(a\nb /* c");
    }
}
