//! One of the host's files: its tokens, its functions, and the lines planned for it.

use std::ops::Range;
use std::path::PathBuf;

use super::marks::{self, Added, SOURCE_MARK};
use super::preprocess::{self, Backend, Code, NO_DATABASE};

pub struct Source {
    pub path: PathBuf,
    /// The text without our lines.
    pub plain: Vec<u8>,
    /// Our lines as they are in the file now.
    pub marked: Vec<Added>,
    pub code: Code,
    pub functions: Vec<Definition>,
    /// The same file as it is compiled without a database, if that differs.
    pub for_files: Option<Box<Source>>,
}

/// A function's definition, as token indices.
pub struct Definition {
    /// The name of the class that a method is written in.
    pub class: Option<usize>,
    pub name: usize,
    /// From the opening brace to just past the closing one.
    pub body: Range<usize>,
}

impl Source {
    pub fn new(path: PathBuf, text: &[u8]) -> Self {
        let mut source = Self::read(path.clone(), text, Backend::Database);
        source.for_files = source.mentions(NO_DATABASE).then(|| Self::read(path, text, Backend::Files).into());
        source
    }

    fn read(path: PathBuf, text: &[u8], backend: Backend) -> Self {
        let (plain, marked) = marks::strip(text, SOURCE_MARK);
        let code = preprocess::read(&plain, backend);
        let mut source = Self { path, plain, marked, code, functions: Vec::new(), for_files: None };
        source.functions = source.definitions(source.all(), None);
        source
    }

    pub fn all(&self) -> Range<usize> {
        0..self.code.tokens.len()
    }

    /// A token's text: empty past the end, and for a literal that is not UTF-8.
    pub fn word(&self, token: usize) -> &str {
        let bytes = self.code.tokens.get(token).map(|token| &self.plain[token.span.clone()]);
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    pub fn is_name(&self, token: usize) -> bool {
        self.word(token).starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }

    pub fn mentions(&self, word: &str) -> bool {
        memchr::memmem::find(&self.plain, word.as_bytes()).is_some()
    }

    pub fn has(&self, mut tokens: Range<usize>, words: &[&str]) -> bool {
        tokens.any(|token| words.contains(&self.word(token)))
    }

    /// The tokens on one line, without comments.
    pub fn text(&self, tokens: Range<usize>) -> String {
        let spans = &self.code.tokens;
        let mut text = String::new();
        for token in tokens.clone() {
            if token > tokens.start && spans[token - 1].span.end < spans[token].span.start {
                text.push(' ');
            }
            text += self.word(token);
        }
        text
    }

    /// The token after the bracket that closes the one at `open`.
    pub fn past_brackets(&self, open: usize) -> usize {
        let mut depth = 0usize;
        for token in open..self.all().end {
            match self.plain[self.code.tokens[token].span.start] {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                return token + 1;
            }
        }
        self.all().end
    }

    /// Where a line can go between `token` and the one before, in at most `depth` conditionals.
    pub fn line_before(&self, token: usize, depth: usize) -> Option<usize> {
        let (tokens, lines) = (&self.code.tokens, &self.code.lines);
        let (from, to) = (tokens[token - 1].span.end, tokens.get(token)?.span.start);
        let between =
            lines[lines.partition_point(|line| line.offset < from)..].iter().take_while(|line| line.offset <= to);
        between.filter(|line| line.depth <= depth).map(|line| line.offset).next()
    }

    /// A marked line, indented like the line of the token `like`.
    pub fn line(&self, offset: usize, like: usize, code: &str) -> Added {
        let before = &self.plain[..self.code.tokens[like].span.start];
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let mut line: Vec<u8> = before[start..].iter().copied().take_while(|byte| b" \t".contains(byte)).collect();
        line.extend(format!("{code} {SOURCE_MARK}").bytes());
        Added { offset, line }
    }

    /// An `#include` after those that open the file.
    pub fn include(&self, header: &str) -> Added {
        let code = self.all().find(|&token| self.word(token) == "{");
        let code = code.map_or(self.plain.len(), |token| self.code.tokens[token].span.start);
        let offset = self.code.include_ends.iter().copied().rfind(|&end| end <= code).unwrap_or(0);
        Added { offset, line: format!("#include \"{header}\" {SOURCE_MARK}").into_bytes() }
    }

    /// Whether this is the function `name`, which for a method is `class::method`.
    pub fn is_named(&self, definition: &Definition, name: &str) -> bool {
        let (class, name) = name.split_once("::").map_or((None, name), |(class, name)| (Some(class), name));
        self.word(definition.name) == name && definition.class.map(|token| self.word(token)) == class
    }

    /// The functions among these tokens, including those in a namespace, a class or an `extern "C"` block.
    fn definitions(&self, tokens: Range<usize>, class: Option<usize>) -> Vec<Definition> {
        let mut found = Vec::new();
        let mut at = tokens.start;
        while at < tokens.end {
            let back = |n: usize| self.word(at.wrapping_sub(n));
            at = match self.word(at) {
                "(" => {
                    let mut open = self.past_brackets(at);
                    while matches!(self.word(open), "const" | "noexcept" | "override" | "final") {
                        open += 1;
                    }
                    if self.word(open) == "{" && self.is_name(at.wrapping_sub(1)) {
                        let class = if back(2) == "::" { at.checked_sub(3) } else { class };
                        found.push(Definition { class, name: at - 1, body: open..self.past_brackets(open) });
                    }
                    open
                }
                "class" if class.is_none() => {
                    let head_end = (at..tokens.end).find(|&token| matches!(self.word(token), "{" | ";" | ">"));
                    let open = head_end.unwrap_or(tokens.end);
                    found.extend(self.definitions(open + 1..self.past_brackets(open), Some(at + 1)));
                    self.past_brackets(open)
                }
                "{" if back(1) != "namespace" && back(2) != "namespace" && back(2) != "extern" => {
                    self.past_brackets(at)
                }
                _ => at + 1,
            };
        }
        found
    }
}
