//! The parser. Each keyword is one row of a table that also serves
//! suggestions, completion and the reference.

mod actions;
mod arguments;
mod conditions;
mod cursor;
mod flow;
mod header;
mod link;
mod records;
mod text;
mod trigger;

use arguments::Args;
use cursor::{Cursor, Fault};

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
        failed: false,
        kind: Kind::Mob,
        vnum: 0,
        event: Event::Cmd,
        filter: Filter::Any,
        names_summons: false,
    };
    records::Reader::read(&mut cx);
    link::link(&mut cx);
    let Context { offsets, program, skipped, mut diagnostics, omitted, errors, .. } = cx;
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    let mut lines = files.iter().zip(offsets).flat_map(|(file, offset)| lines_after(offset, file.bytes)).peekable();
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.span == WHOLE_LINE) {
        while lines.next_if(|line| line.number < diagnostic.line).is_some() {}
        diagnostic.span = lines.peek().map_or(0..0, |line| {
            let end = line.raw.trim_ascii_end().len();
            end - line.text().len()..end
        });
    }
    Parsed { program, diagnostics, omitted, errors, skipped }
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
    /// Whether that record will be skipped.
    failed: bool,
    kind: Kind,
    vnum: i32,
    event: Event,
    filter: Filter,
    names_summons: bool,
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

/// Where a keyword may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Event,
    Gate,
    Condition,
    Action,
    Flow,
    Barrier,
    Activity,
    Target,
    Placeholder,
}

#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub role: Role,
    pub name: &'static str,
    pub arguments: &'static str,
    pub about: &'static str,
}

/// A keyword, its arguments, what it does, and how to read it.
type Entry<Parser> = (&'static str, &'static str, &'static str, Parser);

impl Args<'_, '_, '_> {
    /// Reads a word and finds its row.
    fn keyword<P: Copy>(&mut self, role: Role, table: &'static [Entry<P>]) -> Option<P> {
        let word = self.word();
        let first = word.first()?.to_ascii_lowercase();
        let &(name, _, _, parser) = table.iter().find(|(name, ..)| {
            name.len() == word.len() && name.as_bytes()[0] == first && name.as_bytes().eq_ignore_ascii_case(word)
        })?;
        self.mention(Subject::Keyword(role, name));
        Some(parser)
    }
}

#[rustfmt::skip]
const TARGETS: &[Entry<()>] = &[
    ("self", "", "The mob, object or room itself. On an object, its holder wherever a character is needed.", ()),
    ("actor", "", "Whoever caused the event. In an event without one, an object's holder.", ()),
    ("victim", "", "The event's other character: killed, struck, cast at or given to.", ()),
    ("opponent", "", "Whom self, or its holder, is fighting.", ()),
    ("enemies", "", "Everyone fighting self, or its holder.", ()),
    ("ally", "", "The mob here with the lowest share of its hit points, self included; never an enemy or a player's pet.", ()),
    ("random", "", "One mortal player here, picked once for the run.", ()),
    ("players", "", "Every mortal player here.", ()),
    ("group", "", "The actor's group here, or the actor alone.", ()),
    ("named", "", "The character here that the typed argument names.", ()),
    ("mob", "<mvnum>", "Every such mob here.", ()),
    ("summons", "", "The living mobs that this instance loaded.", ()),
    ("item", "", "The event's object.", ()),
    ("obj", "<ovnum>", "Every such object lying here.", ()),
    ("floor", "", "All that lies here and can be taken.", ()),
    ("room", "", "For a counter, this room. For a signal, it and everything in it.", ()),
    ("zone", "", "For a counter, this zone. For a signal, its rooms and everything in them.", ()),
];

/// Every keyword of the language.
pub fn keywords() -> impl Iterator<Item = Keyword> {
    fn rows<P>(role: Role, table: &'static [Entry<P>]) -> impl Iterator<Item = Keyword> {
        table.iter().map(move |&(name, arguments, about, _)| Keyword { role, name, arguments, about })
    }
    let events = Event::ALL.iter().map(|event| {
        let EventInfo { arguments, about, .. } = *event.info();
        Keyword { role: Role::Event, name: event.word(), arguments, about }
    });
    events
        .chain(rows(Role::Gate, trigger::GATES))
        .chain(rows(Role::Condition, conditions::CONDITIONS))
        .chain(rows(Role::Action, actions::ACTIONS))
        .chain(rows(Role::Flow, flow::FLOW))
        .chain(rows(Role::Barrier, trigger::BARRIER))
        .chain(rows(Role::Activity, trigger::ACTIVITY))
        .chain(rows(Role::Target, TARGETS))
        .chain(text::keywords())
}
