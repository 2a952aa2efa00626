//! C++ source to tokens, and the places between them where a whole line can be added.
//!
//! Comments and preprocessor lines give no tokens. Of each `#if` only the first live
//! branch is read, so that braces balance even when the branches open one each.

use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Token {
    pub span: Range<usize>,
    /// How many conditionals enclose it.
    pub depth: usize,
}

/// The start of a line that is outside every comment, directive and skipped branch.
#[derive(Debug, Clone, Copy)]
pub struct LineStart {
    pub offset: usize,
    pub depth: usize,
}

#[derive(Debug, Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub lines: Vec<LineStart>,
    /// The unconditional `#include` lines, each with its line end.
    pub includes: Vec<Range<usize>>,
    /// The `#define` lines that were read, likewise.
    pub defines: Vec<Range<usize>>,
}

#[derive(PartialEq, Clone, Copy)]
enum Branch {
    Read,
    /// Inside `#if 0`: the next branch is the one to read.
    Waiting,
    Done,
}

pub const BOM: &[u8] = b"\xEF\xBB\xBF";

const PAIRS: [&[u8]; 17] = [
    b"->", b"::", b"==", b"!=", b"<=", b">=", b"&&", b"||", b"++", b"--", b"+=", b"-=", b"*=", b"/=", b"|=", b"&=",
    b"^=",
];

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub fn lex(text: &[u8]) -> Lexed {
    let mut out = Lexed::default();
    let mut branches: Vec<Branch> = Vec::new();
    let mut at = if text.starts_with(BOM) { BOM.len() } else { 0 };
    out.lines.push(LineStart { offset: at, depth: 0 });
    let mut first_on_line = true;
    let mut live = true;
    while at < text.len() {
        let start = at;
        match text[at] {
            b'\n' => {
                at += 1;
                first_on_line = true;
                if live {
                    out.lines.push(LineStart { offset: at, depth: branches.len() });
                }
            }
            byte if byte.is_ascii_whitespace() => at += 1,
            b'/' if matches!(text.get(at + 1), Some(b'/' | b'*')) => at = comment_end(text, at),
            b'#' if first_on_line => {
                at = directive_end(text, at);
                let line = String::from_utf8_lossy(&text[start + 1..at]);
                let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|w| !w.is_empty());
                let name = words.next().unwrap_or_default();
                match (name, branches.last_mut()) {
                    ("if", _) if words.next() == Some("0") => branches.push(Branch::Waiting),
                    ("if" | "ifdef" | "ifndef", _) => branches.push(Branch::Read),
                    ("else" | "elif", Some(branch)) => {
                        *branch = if *branch == Branch::Waiting { Branch::Read } else { Branch::Done };
                    }
                    ("endif", _) => drop(branches.pop()),
                    ("include", None) => out.includes.push(start..text.len().min(at + 1)),
                    ("define", _) if live => out.defines.push(start..text.len().min(at + 1)),
                    _ => {}
                }
                live = branches.iter().all(|branch| *branch == Branch::Read);
            }
            _ => {
                at = token_end(text, at);
                first_on_line = false;
                if live {
                    out.tokens.push(Token { span: start..at, depth: branches.len() });
                }
            }
        }
    }
    out
}

fn token_end(text: &[u8], start: usize) -> usize {
    let rest = &text[start..];
    match rest[0] {
        b'"' | b'\'' => quoted_end(text, start),
        b'R' if rest.get(1) == Some(&b'"') => raw_string_end(text, start).unwrap_or(start + 1),
        byte if is_word_byte(byte) => {
            // A number may hold digit separators.
            let part = |b: &u8| is_word_byte(*b) || (byte.is_ascii_digit() && *b == b'\'');
            start + rest.iter().take_while(|b| part(b)).count()
        }
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => start + 2,
        _ => start + 1,
    }
}

/// A quote left open, such as an apostrophe in prose under `#if 0`, ends with its line.
fn quoted_end(text: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < text.len() && text[at] != b'\n' {
        match text[at] {
            b'\\' if text[at + 1..].starts_with(b"\r\n") => at += 3,
            b'\\' => at += 2,
            byte if byte == text[start] => return at + 1,
            _ => at += 1,
        }
    }
    at.min(text.len())
}

fn raw_string_end(text: &[u8], start: usize) -> Option<usize> {
    let rest = &text[start + 2..];
    let close = [b")", &rest[..memchr::memchr(b'(', rest)?], b"\""].concat();
    Some(start + 2 + memchr::memmem::find(rest, &close)? + close.len())
}

fn comment_end(text: &[u8], start: usize) -> usize {
    if text[start + 1] == b'*' {
        return memchr::memmem::find(&text[start + 2..], b"*/").map_or(text.len(), |n| start + n + 4);
    }
    memchr::memchr_iter(b'\n', &text[start..])
        .map(|n| start + n)
        .find(|&at| !is_continued(text, at))
        .unwrap_or(text.len())
}

fn directive_end(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && (text[at] != b'\n' || is_continued(text, at)) {
        at = match text[at] {
            b'/' if matches!(text.get(at + 1), Some(b'/' | b'*')) => comment_end(text, at),
            b'"' => quoted_end(text, at),
            _ => at + 1,
        };
    }
    at
}

fn is_continued(text: &[u8], newline: usize) -> bool {
    text[..newline].ends_with(b"\\") || text[..newline].ends_with(b"\\\r")
}

#[cfg(test)]
mod tests {
    use super::lex;

    fn words(text: &str) -> String {
        let words: Vec<_> = lex(text.as_bytes()).tokens.into_iter().map(|token| &text[token.span]).collect();
        words.join(" ")
    }

    #[test]
    fn comments_and_directives_give_no_tokens() {
        assert_eq!(words("a /* b */ // c \\\n d\n#define e \\\r\n f /* g\n */ h\ni->j"), "a i -> j");
    }

    #[test]
    fn a_literal_is_one_token() {
        assert_eq!(words(r#"f("/* \" }", '"', R"x(")")x", 1'000)"#), r#"f ( "/* \" }" , '"' , R"x(")")x" , 1'000 )"#);
    }

    #[test]
    fn only_the_first_live_branch_is_read() {
        assert_eq!(
            words("#if 0\ndon't {\n#else\na\n#endif\n# ifdef X\nb\n#else\n#if 1\nc\n#endif\n#endif\nd"),
            "a b d"
        );
    }
}
