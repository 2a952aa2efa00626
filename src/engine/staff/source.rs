//! Quoting the loaded file, and finding the area's file that a record came from.
//!
//! `world.trg` does not say where its records were written. A record is taken to be from the area whose file holds the
//! same lines. If that file was edited since, its lines are given as they are numbered in `world.trg`.

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Cx;
use crate::engine::records::entry::Entry;
use crate::engine::records::load::{fingerprint, read_triggers};
use crate::engine::records::slot::Slot;
use crate::lang::*;
use crate::world::World;

const AREA_LIST: &str = "areas/AREA";
const AREA_FOLDER: &str = "areas/trg";
/// Longer lines are quoted only this far.
const QUOTED_BYTES: usize = 120;

/// Read when first needed, and forgotten at a reload.
#[derive(Default)]
pub struct Source(RefCell<Option<Rc<Text>>>);

impl Source {
    pub fn forget(&self) {
        self.0.take();
    }
}

struct Text {
    /// Empty if the file has changed since it was loaded.
    lines: Vec<Box<str>>,
    /// In the order of their lines.
    origins: Vec<Origin>,
}

struct Origin {
    /// The record's lines in `world.trg`.
    lines: Range<u32>,
    file: Rc<str>,
    /// The line of its header there.
    first: u32,
}

/// Each record's lines from its header to its `S`, and a hash of them.
fn records(bytes: &[u8]) -> Vec<(Range<u32>, u64)> {
    let (mut found, mut first, mut text) = (Vec::new(), None, Vec::new());
    for line in lines(bytes) {
        if first.is_none() && line.text().starts_with(b"#") {
            first = Some(line.number);
            text.clear();
        }
        text.extend(line.text().iter().chain(b"\n"));
        if line.text().eq_ignore_ascii_case(b"S") {
            found.extend(first.take().map(|first| (first..line.number + 1, fingerprint(&text))));
        }
    }
    found
}

/// The names of the trigger files of the areas that are in use.
fn area_files() -> Vec<String> {
    let list = read_file(Path::new(AREA_LIST)).unwrap_or_default();
    let first_word = |line: Line| line.text().split(u8::is_ascii_whitespace).next().map(<[u8]>::to_ascii_lowercase);
    let areas: FxHashSet<_> = lines(&list).filter_map(first_word).collect();
    let files = std::fs::read_dir(AREA_FOLDER).into_iter().flatten().flatten();
    let is_used = |name: &String| {
        name.to_ascii_lowercase().strip_suffix(".trg").is_some_and(|area| areas.contains(area.as_bytes()))
    };
    files.filter_map(|file| file.file_name().into_string().ok()).filter(is_used).collect()
}

fn origins(world: &[u8]) -> Vec<Origin> {
    let mut written = FxHashMap::default();
    for file in area_files() {
        let bytes = read_file(&Path::new(AREA_FOLDER).join(&file)).unwrap_or_default();
        let file = Rc::<str>::from(file);
        written.extend(records(&bytes).into_iter().map(|(lines, hash)| (hash, (file.clone(), lines.start))));
    }
    let origin = |(lines, hash)| written.get(&hash).cloned().map(|(file, first)| Origin { lines, file, first });
    records(world).into_iter().filter_map(origin).collect()
}

impl<W: World> Cx<'_, W> {
    fn source(&self) -> Rc<Text> {
        let read = || {
            let is_loaded = |bytes: &Vec<u8>| fingerprint(bytes) == self.e.loaded.borrow().fingerprint;
            let bytes = read_triggers().ok().filter(is_loaded).unwrap_or_default();
            let quote =
                |line: Line| String::from_utf8_lossy(&line.text()[..line.text().len().min(QUOTED_BYTES)]).into();
            Rc::new(Text { lines: lines(&bytes).map(quote).collect(), origins: origins(&bytes) })
        };
        self.e.tracer.source.0.borrow_mut().get_or_insert_with(read).clone()
    }

    /// A line of the loaded file, unless the file has changed.
    pub(super) fn quote(&self, line: u32) -> Option<String> {
        self.source().lines.get(line as usize - 1).map(ToString::to_string)
    }

    /// The area's file, if it is known, and the line's number there.
    pub(super) fn origin(&self, line: u32) -> (Option<Rc<str>>, u32) {
        let origins = &self.source().origins;
        let found = origins.get(origins.partition_point(|origin| origin.lines.end <= line));
        let found = found.filter(|origin| origin.lines.contains(&line));
        found.map_or((None, line), |origin| (Some(origin.file.clone()), origin.first + line - origin.lines.start))
    }

    /// As in `barrow.trg:2`, or else `line 2`.
    pub(super) fn place_of(&self, line: u32) -> String {
        match self.origin(line) {
            (Some(file), line) => format!("{file}:{line}"),
            (None, line) => format!("line {line}"),
        }
    }

    pub(super) fn heading(&self, entry: &Entry) -> String {
        self.quote(entry.trigger.line).unwrap_or_else(|| entry.trigger.event.word().into())
    }

    /// As in `#5100 M barrow.trg:2 [T CMD pray]`.
    pub(super) fn cite(&self, slot: &Slot, entry: &Entry) -> String {
        format!("{} {} [{}]", slot.title(), self.place_of(entry.trigger.line), self.heading(entry))
    }
}
