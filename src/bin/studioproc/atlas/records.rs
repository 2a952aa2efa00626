//! The trigger records of a world, with their text and where it is written.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use studioproc::area::{Checkout, plain};
use studioproc::lang::{self, Kind, Record, Subject, Trigger};
use studioproc::scenario::Triggers;

use crate::console::printable;

pub struct Records {
    source: Triggers,
    root: PathBuf,
    lines: Vec<Box<[u8]>>,
    /// Those that load come first.
    all: Vec<Record>,
    loading: usize,
    places: FxHashMap<(Kind, i32), usize>,
    /// The lines that name each vnum.
    mentions: FxHashMap<(Kind, i32), Vec<u32>>,
}

impl Records {
    pub fn new(source: Triggers, mud: &Checkout) -> Self {
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        let parsed = lang::parse_with(source.body(), mud, &mut |mention| {
            if let Subject::Vnum(kind, vnum) = mention.subject {
                mentions.entry((kind, vnum)).or_default().push(mention.line);
            }
        });
        let loading = parsed.program.records.len();
        let all: Vec<_> = parsed.program.records.into_iter().chain(parsed.skipped).collect();
        let places = all.iter().enumerate().rev().map(|(at, record)| ((record.kind, record.vnum), at)).collect();
        let lines = lang::lines(source.body()).map(|line| line.raw.into()).collect();
        Self { source, root: mud.root().into(), lines, all, loading, places, mentions }
    }

    /// One for each mob, object and room that has any.
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        let first = self.all.iter().enumerate().filter(|(at, record)| self.places[&(record.kind, record.vnum)] == *at);
        first.map(|(_, record)| record)
    }

    pub fn of(&self, kind: Kind, vnum: i32) -> Option<&Record> {
        self.places.get(&(kind, vnum)).map(|&at| &self.all[at])
    }

    fn raw(&self, line: u32) -> &[u8] {
        self.lines.get(line as usize - 1).map_or(&[], |text| text)
    }

    pub fn text(&self, line: u32) -> String {
        printable(self.raw(line).trim_ascii())
    }

    /// As in `areas/trg/kobold.trg:12`.
    pub fn place(&self, line: u32) -> String {
        let Some((path, line)) = self.source.origin(line) else { return String::new() };
        format!("{}:{line}", printable(path.strip_prefix(&self.root).unwrap_or(path).as_os_str().as_encoded_bytes()))
    }

    /// Its `T` line without the `T`.
    pub fn heading(&self, trigger: &Trigger) -> String {
        plain(self.raw(trigger.line).trim_ascii().get(1..).unwrap_or_default())
    }

    /// The headings of its triggers, and a warning if it does not load.
    pub fn summary(&self, record: &Record) -> String {
        let mut parts: Vec<_> = record.triggers.iter().map(|trigger| self.heading(trigger)).collect();
        if self.places[&(record.kind, record.vnum)] >= self.loading {
            parts.insert(0, "SKIPPED AT BOOT ('studioproc check' says why)".into());
        }
        parts.join(", ")
    }

    /// Its lines as they are written, from the header to the `S`.
    pub fn listing(&self, record: &Record) -> Vec<String> {
        let mut listing = Vec::new();
        // A record that an `ALSO` made has that line in place of a header.
        let header = self.lines[..record.line as usize].iter().rposition(|line| line.trim_ascii().starts_with(b"#"));
        for line in &self.lines[header.unwrap_or(0)..] {
            if !listing.is_empty() && line.trim_ascii().starts_with(b"#") {
                break;
            }
            listing.push(printable(line.trim_ascii_end()));
            if line.trim_ascii().eq_ignore_ascii_case(b"S") {
                break;
            }
        }
        listing
    }

    /// The lines that name it, apart from its own header.
    pub fn mentions(&self, kind: Kind, vnum: i32) -> Vec<u32> {
        let mut lines = self.mentions.get(&(kind, vnum)).cloned().unwrap_or_default();
        lines.retain(|&line| !self.raw(line).trim_ascii().starts_with(b"#"));
        lines.dedup();
        lines
    }
}
