//! A file that is open in the editor, and the protocol's ways of naming files and places.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, TextEdit, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use studioproc::area::Checkout;
use studioproc::lang::{AnyWorld, Diagnostic, Mention, Vocabulary, lines, parse_with};

use crate::check::files::{FileSet, Text};
use crate::console::printable;
use crate::paths::identity;

/// By URI.
pub type Documents = BTreeMap<String, Document>;

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    /// For a file that was never saved, its URI.
    pub path: PathBuf,
    pub text: Text,
    pub version: i32,
    pub mud: Option<Arc<Checkout>>,
}

/// The line that holds the cursor.
pub struct CursorLine<'a> {
    /// From 0.
    pub number: u32,
    pub text: &'a [u8],
    /// The cursor's place in `text`.
    pub column: usize,
    /// The lines that give it its meaning: its record's header and its trigger's `T`.
    above: Vec<&'a [u8]>,
    vocabulary: &'a dyn Vocabulary,
}

impl Document {
    pub fn new(TextDocumentItem { uri, text, version, .. }: TextDocumentItem) -> Self {
        let on_disk = uri.as_str().strip_prefix("file://").map(|path| percent_decode_str(path).collect::<Vec<_>>());
        let path = on_disk.map_or_else(|| uri.as_str().into(), |path| identity(OsStr::from_bytes(&path).as_ref()));
        Self { uri, path, text: Arc::new(text.into()), version, mud: None }
    }

    pub fn vocabulary(&self) -> &dyn Vocabulary {
        self.mud.as_deref().map_or(&AnyWorld, |mud| mud as &dyn Vocabulary)
    }

    /// The byte at a position, whose character counts UTF-16 units.
    pub fn offset(&self, position: Position) -> usize {
        let (line, mut units) = (position.line as usize, position.character);
        let mut starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', &self.text).map(|at| at + 1));
        let mut at = starts.nth(line).unwrap_or(self.text.len());
        while let Some(&byte) = self.text.get(at).filter(|byte| units > 0 && !b"\r\n".contains(byte)) {
            at += byte.leading_ones().max(1) as usize;
            units = units.saturating_sub(if byte >= 0xf0 { 2 } else { 1 });
        }
        at.min(self.text.len())
    }

    pub fn edit(&mut self, change: &TextDocumentContentChangeEvent) {
        let (start, end) =
            change.range.map_or((0, self.text.len()), |range| (self.offset(range.start), self.offset(range.end)));
        Arc::make_mut(&mut self.text).splice(start..end.max(start), change.text.bytes());
    }

    /// What `fmt` would change.
    pub fn indentation(&self) -> Vec<TextEdit> {
        let edit = |edit: crate::fmt::Edit| {
            TextEdit::new(range(edit.line, &self.text[edit.start..], edit.blanks), " ".repeat(edit.spaces))
        };
        crate::fmt::edits(&self.text).into_iter().map(edit).collect()
    }

    /// This file, among those that the MUD loads with it.
    pub fn file_set(&self, documents: &Documents) -> Result<FileSet, String> {
        let open =
            |path: &Path| Some(std::iter::once(self).chain(documents.values()).find(|d| d.path == path)?.text.clone());
        FileSet::gather(std::slice::from_ref(&self.path), self.mud.as_deref(), &open)
    }

    pub fn line_at(&self, at: usize) -> CursorLine<'_> {
        let start = memchr::memrchr(b'\n', &self.text[..at]).map_or(0, |end| end + 1);
        let text = lines(&self.text[start..]).next().map_or(&[][..], |line| line.raw);
        let mut above = Vec::new();
        let mut in_trigger = true;
        for line in self.text[..start].rsplit(|&b| b == b'\n').filter_map(|line| Some(lines(line).next()?.text())) {
            match line {
                [b'#', ..] => {
                    above.insert(0, line);
                    break;
                }
                [b'~'] => in_trigger = false,
                [b'S' | b's'] => break,
                [b'T' | b't', b' ' | b'\t', ..] if in_trigger => {
                    above.push(line);
                    in_trigger = false;
                }
                _ => {}
            }
        }
        let number = memchr::memchr_iter(b'\n', &self.text[..start]).count() as u32;
        CursorLine { number, text, column: (at - start).min(text.len()), above, vocabulary: self.vocabulary() }
    }
}

impl CursorLine<'_> {
    /// What the parser makes of `text` in this line's place.
    pub fn parse(&self, text: &[u8]) -> (Vec<Diagnostic>, Vec<Mention>) {
        let record = [&self.above[..], &[text]].concat().join(&b'\n');
        let own = self.above.len() as u32 + 1;
        let mut mentions = Vec::new();
        let mut parsed = parse_with(&record, self.vocabulary, &mut |mention| {
            mentions.extend((mention.line == own).then_some(mention))
        });
        parsed.diagnostics.retain(|diagnostic| diagnostic.line == own);
        (parsed.diagnostics, mentions)
    }

    /// The name or keyword under the cursor.
    pub fn mention(&self) -> Option<Mention> {
        self.parse(self.text)
            .1
            .into_iter()
            .find(|mention| (mention.span.start..=mention.span.end).contains(&self.column))
    }

    pub fn record_vnum(&self) -> Option<i32> {
        let digits =
            self.above.first()?.strip_prefix(b"#")?.trim_ascii_start().split(|b| !b.is_ascii_digit()).next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    }
}

/// `line` counts from 0, and `span` is in bytes of its `text`.
pub fn range(line: u32, text: &[u8], span: Range<usize>) -> lsp_types::Range {
    let position = |at: usize| Position::new(line, printable(&text[..at]).encode_utf16().count() as u32);
    lsp_types::Range::new(position(span.start), position(span.end))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    format!("file://{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED)).parse().ok()
}
