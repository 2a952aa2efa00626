//! The parser. Each keyword is one row of a table that also serves
//! suggestions, completion and the reference.

mod actions;
mod arguments;
mod conditions;
mod cursor;
mod endings;
mod flow;
mod header;
mod link;
mod phrases;
mod records;
mod rows;
mod tables;
mod targets;
mod text;
mod trigger;
mod values;

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use cursor::{Cursor, Fault};
pub use rows::{Keyword, Role};
pub use tables::keywords;

use super::limits::DIAGNOSTICS;
use super::*;

#[derive(Debug, Default)]
pub struct Parsed {
    pub program: Program,
    /// In line order. A record with an error or a missing hook is not in the program.
    pub diagnostics: Vec<Diagnostic>,
    /// How many more there were, past the limit.
    pub omitted: usize,
    /// How many of all of them, omitted or not, skip a record.
    pub errors: usize,
    /// For a listener only: the records with a bad line, holding those of their triggers that have none.
    pub skipped: Vec<Record>,
    /// For a listener only.
    pub uses: Uses,
}

/// One of several files that are read as if they were joined.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// If not, its records count but its problems do not.
    pub reported: bool,
}

impl Source<'_> {
    /// How many lines come before each file, and last, how many there are in all.
    pub fn offsets(files: &[Source]) -> Vec<u32> {
        let mut offsets = vec![0u32];
        for file in files {
            let length = memchr::memchr_iter(line_end(file.bytes), file.bytes).count() as u32 + 1;
            offsets.push(offsets[offsets.len() - 1].saturating_add(length));
        }
        offsets
    }
}

pub fn parse(bytes: &[u8], vocabulary: &dyn Vocabulary) -> Parsed {
    run(&[Source { name: "", bytes, reported: true }], vocabulary, None)
}

/// Also tells `listener` what each name in the file refers to.
pub fn parse_with(bytes: &[u8], vocabulary: &dyn Vocabulary, listener: &mut dyn FnMut(Mention)) -> Parsed {
    parse_files(&[Source { name: "", bytes, reported: true }], vocabulary, listener)
}

/// Line numbers run on from file to file: see [`Source::offsets`]. A record or `#~` reaches only to its file's end.
pub fn parse_files(files: &[Source], vocabulary: &dyn Vocabulary, listener: &mut dyn FnMut(Mention)) -> Parsed {
    run(files, vocabulary, Some(listener))
}

fn run<'v>(
    files: &'v [Source<'v>],
    vocabulary: &'v dyn Vocabulary,
    listener: Option<&'v mut dyn FnMut(Mention)>,
) -> Parsed {
    let mut cx = Context {
        files,
        offsets: Source::offsets(&files[..files.len().saturating_sub(1)]),
        vocabulary,
        listener,
        program: Program::default(),
        skipped: Vec::new(),
        diagnostics: Vec::new(),
        omitted: 0,
        errors: 0,
        line: 0,
        line_length: 0,
        record: 0,
        trigger: 0,
        failed: false,
        kind: Kind::Mob,
        vnum: 0,
        event: Event::Cmd,
        filter: Filter::Any,
        names_summons: false,
        picked: None,
        loaded: [false; 2],
        chose: [false; 3],
        choosing: None,
        formulas: Vec::new(),
        role: Role::Action,
        hazards: Hazards::NONE,
        values_open: 0,
        trial: false,
        warned: false,
        claimed: FxHashMap::default(),
        uses: Uses::default(),
    };
    records::Reader::read(&mut cx);
    link::link(&mut cx);
    let Context { offsets, program, skipped, mut diagnostics, omitted, errors, uses, .. } = cx;
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    let mut lines = files.iter().zip(offsets).flat_map(|(file, offset)| lines_after(offset, file.bytes)).peekable();
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.span == WHOLE_LINE) {
        while lines.next_if(|line| line.number < diagnostic.line).is_some() {}
        diagnostic.span = lines.peek().map_or(0..0, |line| {
            let end = line.raw.trim_ascii_end().len();
            end - line.text().len()..end
        });
    }
    Parsed { program, diagnostics, omitted, errors, skipped, uses }
}

fn lines_after(offset: u32, bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    lines(bytes).map(move |line| Line { number: line.number.saturating_add(offset), ..line })
}

/// Stands for a line's span until [`run`] looks it up.
const WHOLE_LINE: std::ops::Range<usize> = 0..usize::MAX;

struct Context<'v> {
    files: &'v [Source<'v>],
    /// How many lines come before each of them.
    offsets: Vec<u32>,
    vocabulary: &'v dyn Vocabulary,
    listener: Option<&'v mut dyn FnMut(Mention)>,
    program: Program,
    skipped: Vec<Record>,
    diagnostics: Vec<Diagnostic>,
    omitted: usize,
    errors: usize,
    line: u32,
    line_length: usize,
    /// The line of the current record's header.
    record: u32,
    /// The line of the current trigger's `T`.
    trigger: u32,
    /// Whether the record will be skipped.
    failed: bool,
    kind: Kind,
    vnum: i32,
    event: Event,
    filter: Filter,
    names_summons: bool,
    /// The form of `random` that the current trigger uses.
    picked: Option<Who>,
    /// Whether the current trigger has a line, since its last `wait`, that loads a mob; an object.
    loaded: [bool; 2],
    /// Whether the current trigger has a `choose` of a character; an object; a room.
    chose: [bool; 3],
    /// What the `choose` whose conditions are being read chooses.
    choosing: Option<Kind>,
    /// The current trigger's.
    formulas: Vec<Formula>,
    /// Whether an action, a condition or a placeholder is being read.
    role: Role,
    /// The current action's.
    hazards: Hazards,
    /// How many values the cursor is inside.
    values_open: u8,
    /// The line is read only to see whether it fits, so nothing is reported.
    trial: bool,
    warned: bool,
    /// Each spell's [`AddAffect::claimed`].
    claimed: FxHashMap<i32, Rc<Cell<bool>>>,
    uses: Uses,
}

impl Context<'_> {
    fn file_of(&self, line: u32) -> usize {
        self.offsets.partition_point(|&offset| offset < line).saturating_sub(1)
    }

    /// Names another line, in a message about the current one.
    fn place(&self, line: u32) -> String {
        let file = self.file_of(line);
        let of = if file == self.file_of(self.line) { String::new() } else { format!(" of {}", self.files[file].name) };
        format!("line {}{of}", line - self.offsets[file])
    }

    /// Counts a problem, and says whether there is room to describe it.
    fn admit(&mut self, problem: Problem, line: u32) -> bool {
        let skips = problem != Problem::Warning;
        self.failed |= skips;
        if !self.files[self.file_of(line)].reported {
            return false;
        }
        self.errors += usize::from(skips);
        // Warnings may take only half of the room, so that they never hide an error.
        let room = self.diagnostics.len() < if skips { DIAGNOSTICS } else { DIAGNOSTICS / 2 };
        self.omitted += usize::from(!room);
        room
    }

    /// A fault in the current line.
    fn report(&mut self, cursor: &Cursor, fault: Fault) {
        if !self.admit(fault.problem, self.line) {
            return;
        }
        let Fault { problem, span, mut message, expected } = fault;
        let word = String::from_utf8_lossy(cursor.slice(span.clone()));
        // Word processors and web pages put these in, and they are hard to see.
        if word.contains('\u{a0}') {
            message += "; it holds a non-breaking space, so type its blanks again";
        } else if word.starts_with(['\u{2018}', '\u{201c}']) {
            message += "; use straight quotes, not curly ones";
        }
        let in_quotes = matches!(cursor.slice(0..span.start).last(), Some(b'\'' | b'"'));
        let suggestion = expected.and_then(|set| set.suggestion(&word, in_quotes, self.vocabulary));
        self.diagnostics.push(Diagnostic {
            problem,
            vnum: self.vnum,
            record: self.record,
            line: self.line,
            span,
            message,
            expected,
            suggestion,
        });
    }

    /// A problem with the whole of some line.
    fn flag(&mut self, line: u32, problem: Problem, message: String) {
        if self.admit(problem, line) {
            let (vnum, record) = (self.vnum, self.record);
            self.diagnostics.push(Diagnostic {
                problem,
                vnum,
                record,
                line,
                span: WHOLE_LINE,
                message,
                expected: None,
                suggestion: None,
            });
        }
    }
}
