//! Gathering findings: their places, the cap on them, and the comments that switch them off.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, File, Standing, framing};
use crate::lang::limits::DIAGNOSTICS;
use crate::lang::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    /// An index into the files that were checked.
    pub file: usize,
    /// From 1, in that file.
    pub line: u32,
    /// That line, as in [`Line::raw`].
    pub text: Vec<u8>,
    /// Bytes of `text`. Empty where something is missing.
    pub span: Range<usize>,
    pub message: String,
    /// What could replace `span`.
    pub suggestion: Option<String>,
    pub help: Option<String>,
}

#[derive(Debug, Default)]
pub struct Report {
    /// By file and line. There are at most [`DIAGNOSTICS`], and warnings are left out before errors are.
    pub findings: Vec<Finding>,
    /// Both counts include the findings that were left out.
    pub errors: usize,
    pub warnings: usize,
    /// What loads from the reported files.
    pub records: usize,
    pub triggers: usize,
}

impl Report {
    /// Appends the report on some other files, keeping to the cap.
    pub fn merge(&mut self, mut other: Self) {
        self.findings.append(&mut other.findings);
        let errors = self.findings.iter().filter(|finding| finding.code.is_error()).count();
        let mut room = [DIAGNOSTICS.saturating_sub(errors), DIAGNOSTICS];
        self.findings.retain(|finding| {
            let room = &mut room[usize::from(finding.code.is_error())];
            room.checked_sub(1).map(|left| *room = left).is_some()
        });
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.records += other.records;
        self.triggers += other.triggers;
    }
}

/// The part of a line to underline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Focus {
    Line,
    Subject(Subject),
    /// The first of this text, in any letter case; else the line.
    Text(&'static str),
    /// From this byte to that.
    Span(usize, usize),
}

/// Collects findings. Its line numbers count on from one file to the next, as if they were joined.
pub struct Reporter<'a> {
    files: &'a [File<'a>],
    offsets: Vec<u32>,
    mentions: &'a [Mention],
    /// The lines of each file that is reported on.
    lines: Vec<Vec<&'a [u8]>>,
    /// The line of every record's header.
    headers: Vec<u32>,
    /// The lines that a `* check: allow` stands above, for each code, with how far each reaches.
    allowed: FxHashMap<Code, Vec<Range<u32>>>,
    given: FxHashSet<(u32, Code, Focus)>,
    found: Vec<(Finding, Option<Focus>)>,
    report: Report,
}

impl<'a> Reporter<'a> {
    pub fn new(files: &'a [File<'a>], parsed: &Parsed, mentions: &'a [Mention]) -> Self {
        let mut out = Self {
            files,
            offsets: Source::offsets(&files.iter().map(|file| file.source).collect::<Vec<_>>()),
            mentions,
            lines: vec![Vec::new(); files.len()],
            headers: Vec::new(),
            allowed: FxHashMap::default(),
            given: FxHashSet::default(),
            found: Vec::new(),
            report: Report { errors: parsed.errors, ..Report::default() },
        };
        for diagnostic in &parsed.diagnostics {
            if diagnostic.problem != Problem::Warning {
                out.adopt(Code::Invalid, diagnostic);
            }
        }
        out.report.warnings = parsed.omitted - (parsed.errors - out.found.len());
        (0..files.len()).for_each(|file| out.survey(file));
        for diagnostic in parsed.diagnostics.iter().filter(|diagnostic| diagnostic.problem == Problem::Warning) {
            let code =
                if diagnostic.message.contains("'do' never runs") { Code::RefusedCommand } else { Code::Ignored };
            if !out.is_allowed(code, diagnostic.line) {
                out.report.warnings += 1;
                out.adopt(code, diagnostic);
            }
        }
        out
    }

    fn adopt(&mut self, code: Code, diagnostic: &Diagnostic) {
        if let Some(finding) = self.push(code, diagnostic.line, None, diagnostic.message.clone()) {
            (finding.span, finding.suggestion) = (diagnostic.span.clone(), diagnostic.suggestion.clone());
        }
    }

    /// Notes a file's headers and `allow` comments, and what `build` would say of it.
    fn survey(&mut self, index: usize) {
        let File { source, standing } = self.files[index];
        let (mut pending, mut first, mut end_mark) = (Vec::new(), None, None);
        // Each open `allow`, with the first letters of the lines that end it.
        let mut open: Vec<(Code, usize, &[u8])> = Vec::new();
        for line in lines(source.bytes) {
            self.lines[index].extend(source.reported.then_some(line.raw));
            let (text, number) = (line.text(), line.number.saturating_add(self.offsets[index]));
            if let Some(comment) = text.strip_prefix(b"*") {
                pending.extend(allowances(comment).filter(|code| !pending.contains(code)).collect::<Vec<_>>());
            }
            if !line.has_content() {
                continue;
            }
            let mark = match text {
                [b'#', ..] => b'#',
                [letter] => letter.to_ascii_uppercase(),
                [letter, blank, ..] if blank.is_ascii_whitespace() => letter.to_ascii_uppercase(),
                _ => b' ',
            };
            open.retain(|(.., enders)| !enders.contains(&mark));
            for (code, at, _) in &open {
                self.allowed.entry(*code).or_default()[*at].end = number.saturating_add(1);
            }
            for code in pending.drain(..).filter(|&code| !open.iter().any(|allow| allow.0 == code)).collect::<Vec<_>>()
            {
                let ranges = self.allowed.entry(code).or_default();
                let enders: Option<&[u8]> =
                    [(b'#', &b"#"[..]), (b'T', b"#T")].iter().find(|e| e.0 == mark).map(|e| e.1);
                open.extend(enders.map(|enders| (code, ranges.len(), enders)));
                ranges.push(number..number.saturating_add(1));
            }
            self.headers.extend((mark == b'#').then_some(number));
            first.get_or_insert(number);
            end_mark = end_mark.or((text == b"#~").then_some(number));
        }
        if let (Standing::Area | Standing::Unlisted, Some(line), true) = (standing, end_mark, source.reported) {
            self.report.errors += 1;
            let message = "#~ ends the combined file, so an area's file may not hold it";
            if let Some(finding) = self.push(Code::Invalid, line, Some(Focus::Line), message.into()) {
                finding.help = Some("remove this line".into());
            }
        } else if standing == Standing::Area
            && source.reported
            && self.found.len() < DIAGNOSTICS
            && !self.found.iter().any(|(finding, _)| finding.file == index)
            && let Err((line, message)) = framing::count_records(source.bytes)
        {
            // Where the parser has found an error, this one would mostly repeat it.
            self.report.errors += 1;
            let message = format!("world.trg cannot be built: {message}");
            self.push(Code::Invalid, line + self.offsets[index], Some(Focus::Line), message);
        }
        if let (Standing::Unlisted, Some(line)) = (standing, first) {
            let message = "no area in areas/AREA has this file's name, so the MUD will not load it";
            self.advise(Code::Unlisted, line, Focus::Line, message.into(), "name the file after its area");
        }
    }

    fn is_allowed(&self, code: Code, line: u32) -> bool {
        self.allowed.get(&code).is_some_and(|ranges| {
            ranges.get(ranges.partition_point(|range| range.end <= line)).is_some_and(|range| range.contains(&line))
        })
    }

    pub fn file_of(&self, line: u32) -> usize {
        (self.offsets.partition_point(|&offset| offset < line).saturating_sub(1)).min(self.files.len() - 1)
    }

    pub fn standing(&self, line: u32) -> Standing {
        self.files[self.file_of(line)].standing
    }

    pub fn is_reported(&self, line: u32) -> bool {
        self.files[self.file_of(line)].source.reported
    }

    /// As in [`Line::raw`], for a line of a file that is reported on.
    pub fn text_if_any(&self, line: u32) -> Option<&'a [u8]> {
        let file = self.file_of(line);
        self.lines[file].get(line.checked_sub(self.offsets[file] + 1)? as usize).copied()
    }

    pub fn text(&self, line: u32) -> &'a [u8] {
        self.text_if_any(line).unwrap_or_default()
    }

    fn mentions_in(&self, line: u32) -> impl Iterator<Item = &'a Mention> + use<'a> {
        let from = &self.mentions[self.mentions.partition_point(|mention| mention.line < line)..];
        from.iter().take_while(move |mention| mention.line == line)
    }

    /// The first vnum of an object in that line.
    pub fn object_in(&self, line: u32) -> Option<i32> {
        self.mentions_in(line).find_map(|mention| match mention.subject {
            Subject::Vnum(Kind::Obj, vnum) => Some(vnum),
            _ => None,
        })
    }

    /// The line of the header of the record that holds this line.
    pub fn header_of(&self, line: u32) -> u32 {
        self.headers[..self.headers.partition_point(|&header| header <= line)].last().copied().unwrap_or(0)
    }

    /// Names the line `other`, for a message about `line`.
    pub fn place(&self, other: u32, line: u32) -> String {
        let file = self.file_of(other);
        let of =
            if file == self.file_of(line) { String::new() } else { format!(" of {}", self.files[file].source.name) };
        format!("line {}{of}", other - self.offsets[file])
    }

    fn push(&mut self, code: Code, line: u32, focus: Option<Focus>, message: String) -> Option<&mut Finding> {
        if self.found.len() >= DIAGNOSTICS {
            return None;
        }
        let file = self.file_of(line);
        let (text, span) = (Vec::new(), 0..0);
        self.found.push((Finding { code, file, line, text, span, message, suggestion: None, help: None }, focus));
        self.found.last_mut().map(|(finding, _)| finding)
    }

    /// Gives the finding back if it will be shown, so that advice is worked out only then.
    pub fn warn(&mut self, code: Code, line: u32, focus: Focus, message: String) -> Option<&mut Finding> {
        if !self.is_reported(line) || self.is_allowed(code, line) || !self.given.insert((line, code, focus)) {
            return None;
        }
        self.report.warnings += 1;
        self.push(code, line, Some(focus), message)
    }

    pub fn advise(&mut self, code: Code, line: u32, focus: Focus, message: String, help: &str) {
        if let Some(finding) = self.warn(code, line, focus, message) {
            finding.help = Some(help.into());
        }
    }

    pub fn finish(mut self) -> Report {
        let found = std::mem::take(&mut self.found).into_iter().map(|(mut finding, focus)| {
            let raw = self.text(finding.line);
            let span = focus.map_or(finding.span, |focus| focus.span(raw, self.mentions_in(finding.line)));
            finding.line -= self.offsets[finding.file];
            finding.text = raw[..raw.len().min(limits::LINE_BYTES)].to_vec();
            finding.span = span.start.min(finding.text.len())..span.end.min(finding.text.len());
            finding
        });
        let mut findings: Vec<_> = found.collect();
        findings.sort_by_key(|finding| (finding.file, finding.line, finding.span.start));
        Report { findings, ..self.report }
    }
}

impl Focus {
    fn span<'m>(self, raw: &[u8], mut mentions: impl Iterator<Item = &'m Mention>) -> Range<usize> {
        let found = match self {
            Self::Line => None,
            Self::Span(start, end) => Some(start..end),
            Self::Subject(subject) => mentions.find(|m| m.subject == subject).map(|m| m.span.clone()),
            Self::Text(text) => {
                let at = raw.windows(text.len()).position(|window| window.eq_ignore_ascii_case(text.as_bytes()));
                at.map(|at| at..at + text.len())
            }
        };
        let end = raw.trim_ascii_end().len();
        found.unwrap_or(end - raw.trim_ascii().len()..end)
    }
}

/// The codes in a comment such as `check: allow never-read, no-exit; the reason`.
fn allowances(comment: &[u8]) -> impl Iterator<Item = Code> {
    let list = comment.split(|&b| b == b';').next().unwrap_or_default();
    let mut words = list.split(|&b| b.is_ascii_whitespace() || b == b',').filter(|word| !word.is_empty());
    let opens =
        [&b"check:"[..], b"allow"].iter().all(|w| words.next().is_some_and(|word| word.eq_ignore_ascii_case(w)));
    words.take(if opens { Code::ALL.len() } else { 0 }).filter_map(Code::from_word).filter(|code| !code.is_error())
}
