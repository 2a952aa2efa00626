//! A source's code without its directives, and the places where a whole line can be added.
//!
//! Of each `#if` only the first live branch is read, so that braces balance even when the
//! branches open one each. A file that can be built without a database is read once for each backend.

use std::ops::Range;

use studioproc::area::c::tokens;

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
pub struct Code {
    pub tokens: Vec<Token>,
    pub lines: Vec<LineStart>,
    /// The offset after each unconditional `#include` line.
    pub include_ends: Vec<usize>,
}

#[derive(PartialEq, Clone, Copy)]
enum Branch {
    Read,
    /// Inside `#if 0`: the next branch is the one to read.
    Waiting,
    Done,
}

#[derive(PartialEq, Clone, Copy)]
pub enum Backend {
    Database,
    /// With [`NO_DATABASE`] defined.
    Files,
}

pub const NO_DATABASE: &str = "__NO_MYSQL__";
pub const BOM: &[u8] = b"\xEF\xBB\xBF";

pub fn read(text: &[u8], backend: Backend) -> Code {
    let other_backends: [&[u8]; 2] =
        [if backend == Backend::Database { b"ifdef" } else { b"ifndef" }, NO_DATABASE.as_bytes()];
    let mut code = Code::default();
    code.lines.push(LineStart { offset: if text.starts_with(BOM) { BOM.len() } else { 0 }, depth: 0 });
    let mut branches: Vec<Branch> = Vec::new();
    let (mut is_live, mut starts_line) = (true, true);
    let mut spans = tokens::spans(text).peekable();
    while let Some(span) = spans.next() {
        let token = &text[span.clone()];
        match token {
            b"#" if starts_line => {
                let rest = std::iter::from_fn(|| spans.next_if(|span| text[span.start] != b'\n'));
                let directive: Vec<_> = rest.map(|span| &text[span]).collect();
                match (&directive[..], branches.last_mut()) {
                    ([b"if", b"0", ..], _) => branches.push(Branch::Waiting),
                    _ if directive == other_backends => branches.push(Branch::Waiting),
                    ([b"if" | b"ifdef" | b"ifndef", ..], _) => branches.push(Branch::Read),
                    ([b"else" | b"elif", ..], Some(branch)) => {
                        *branch = if *branch == Branch::Waiting { Branch::Read } else { Branch::Done };
                    }
                    ([b"endif", ..], _) => drop(branches.pop()),
                    ([b"include", ..], None) => code.include_ends.push(spans.peek().map_or(text.len(), |end| end.end)),
                    _ => {}
                }
                is_live = branches.iter().all(|branch| *branch == Branch::Read);
            }
            _ if !is_live => {}
            b"\n" => code.lines.push(LineStart { offset: span.end, depth: branches.len() }),
            _ => code.tokens.push(Token { span, depth: branches.len() }),
        }
        starts_line = token == b"\n";
    }
    code
}

#[cfg(test)]
mod tests {
    use super::{Backend, read};

    fn words_for(backend: Backend, text: &str) -> String {
        let words: Vec<_> = read(text.as_bytes(), backend).tokens.into_iter().map(|token| &text[token.span]).collect();
        words.join(" ")
    }

    fn words(text: &str) -> String {
        words_for(Backend::Database, text)
    }

    #[test]
    fn directives_give_no_tokens() {
        assert_eq!(words("a\n#define e \\\r\n f /* g\n */ h\ni->j"), "a i -> j");
    }

    #[test]
    fn only_the_first_live_branch_is_read() {
        assert_eq!(
            words("#if 0\ndon't {\n#else\na\n#endif\n# ifdef X\nb\n#else\n#if 1\nc\n#endif\n#endif\nd"),
            "a b d"
        );
    }

    #[test]
    fn each_backend_has_its_own_branches() {
        let text = "#ifdef __NO_MYSQL__\na\n#else\nb\n#endif\n#ifndef __NO_MYSQL__\nc\n#else\nd\n#endif\n";
        assert_eq!([words_for(Backend::Database, text), words_for(Backend::Files, text)], ["b c", "a d"]);
    }
}
