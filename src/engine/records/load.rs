//! Boot and reload: reading the file, and saying what came of it.

use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::engine::Cx;
use crate::engine::records::slot::Slot;
use crate::lang::*;
use crate::world::World;

pub const TRIGGER_FILE: &str = "areas/world.trg";

/// What is known of the loaded file and of the host, apart from the records themselves.
pub struct Loaded {
    pub vocabulary: Rc<dyn Vocabulary>,
    pub hooks: u32,
    pub counters: FxHashMap<Key, Box<[u8]>>,
    /// The hash of the file, to tell whether it can still be quoted.
    pub fingerprint: u64,
    /// Records that staff switched off. It outlasts a reload.
    pub switched_off: FxHashSet<(Kind, i32)>,
    /// By legacy slot; read when first needed.
    legacy_keys: Option<Vec<Key>>,
    /// Whether the first pulse has yet to start the rooms.
    pub booting: bool,
    /// Whether that pulse must also look for instances that were there before us.
    pub late: bool,
}

impl Default for Loaded {
    fn default() -> Self {
        Self {
            vocabulary: Rc::new(AnyWorld),
            hooks: 0,
            counters: FxHashMap::default(),
            fingerprint: 0,
            switched_off: FxHashSet::default(),
            legacy_keys: None,
            booting: false,
            late: false,
        }
    }
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

/// The log's lines: one for each record that is skipped, and each warning in the others.
fn complaints(parsed: &Parsed, bytes: &[u8]) -> Vec<String> {
    let mut lines = lines(bytes).peekable();
    let skipped: FxHashSet<_> =
        parsed.diagnostics.iter().filter(|found| found.problem != Problem::Warning).map(|found| found.record).collect();
    let mut told = FxHashSet::default();
    let mut log = Vec::new();
    for found in &parsed.diagnostics {
        while lines.next_if(|line| line.number < found.line).is_some() {}
        let text = lines.peek().map_or(&b""[..], Line::text);
        let text = String::from_utf8_lossy(&text[..text.len().min(200)]);
        let hint = found.suggestion.as_ref().map_or(String::new(), |word| format!("; did you mean '{word}'?"));
        let what = format!(
            "zone {} vnum {} line {}: {}{hint} [{text}]",
            found.vnum / 100,
            found.vnum,
            found.line,
            found.message
        );
        match found.problem {
            Problem::Warning if !skipped.contains(&found.record) => log.push(format!("STUDIOPROC: warning {what}")),
            Problem::Error | Problem::MissingHook(_) if told.insert(found.record) => {
                log.push(format!("STUDIOPROC: parse error {what} -- record skipped"))
            }
            _ => {}
        }
    }
    if parsed.omitted > 0 {
        log.push(format!(
            "STUDIOPROC: {} more problems are not listed; 'studioproc check' shows them area by area.",
            parsed.omitted
        ));
    }
    log
}

impl<W: World> Cx<'_, W> {
    pub fn has_hook(&self, hook: Hook) -> bool {
        self.e.loaded.borrow().hooks & hook.bit() != 0
    }

    pub fn is_switched_off(&self, kind: Kind, vnum: i32) -> bool {
        let off = &self.e.loaded.borrow().switched_off;
        !off.is_empty() && off.contains(&(kind, vnum))
    }

    /// `nth` counts this process's boots from 1.
    pub fn boot(&mut self, hooks: u32, nth: u32) {
        self.e.scheduler.boot(self.w, nth);
        let vocabulary: Rc<dyn Vocabulary> = self.w.vocabulary(hooks).into();
        {
            let mut loaded = self.e.loaded.borrow_mut();
            (loaded.vocabulary, loaded.hooks, loaded.booting, loaded.late) = (vocabulary.clone(), hooks, true, nth > 1);
        }
        if let Some(complaint) = self.w.reload_abilities() {
            self.w.log(&format!("STUDIO ABILITIES: {complaint}"));
        }
        let read = if self.w.is_mini() { Err("minimal world mode".into()) } else { read_triggers() };
        let summary = match read {
            Ok(bytes) => {
                let parsed = parse(&bytes, &*vocabulary);
                complaints(&parsed, &bytes).iter().for_each(|line| self.w.log(line));
                self.install(parsed.program, &bytes)
            }
            Err(why) => {
                self.install(Program::default(), b"");
                format!("{why}, proc engine idle.")
            }
        };
        self.w.log(&format!("STUDIOPROC: {summary}"));
        // The heartbeat starts when the host first tells a room that its events are starting. Somebody must hear that.
        let is_told = |slot: &Slot| {
            slot.kind == Kind::Room && self.w.room_at(slot.index).is_some_and(|room| self.w.starts_room(room))
        };
        let needs_a_room = self.e.records().all().next().is_some() && !self.e.records().all().any(is_told);
        if let Some(room) = self.w.started_room().filter(|_| needs_a_room) {
            self.borrow_room(room);
        }
    }

    /// All or nothing: the summary, or what is wrong with the file.
    pub fn reload(&mut self) -> Result<String, Vec<String>> {
        let outcome = self.try_reload();
        match &outcome {
            Ok(summary) => self.w.log(&format!("STUDIOPROC: reloaded: {summary}")),
            Err(problems) => {
                problems.iter().for_each(|line| self.w.log(line));
                self.w.log("STUDIOPROC: reload refused; nothing changed.");
            }
        }
        outcome
    }

    fn try_reload(&mut self) -> Result<String, Vec<String>> {
        let refuse = |why: &str| vec![format!("STUDIOPROC: {why}.")];
        if self.depth() != 0 || self.w.is_mini() {
            return Err(refuse("triggers cannot be reloaded from inside a trigger or in minimal world mode"));
        }
        let bytes = read_triggers().map_err(|why| refuse(&why))?;
        let vocabulary = self.e.loaded.borrow().vocabulary.clone();
        let parsed = parse(&bytes, &*vocabulary);
        let mut complaints = complaints(&parsed, &bytes);
        if parsed.errors > 0 {
            complaints.iter_mut().for_each(|line| line.truncate(line.trim_end_matches(" -- record skipped").len()));
            return Err(complaints);
        }
        complaints.iter().for_each(|line| self.w.log(line));
        self.keep_beating();
        self.finish_boot();
        let before = self.e.records();
        let summary = self.install(parsed.program, &bytes);
        self.start_rooms(|_, room| before.get(Kind::Room, room.index()).is_none());
        self.adopt_the_living();
        Ok(summary)
    }

    /// Swaps the program in, and gives its summary.
    fn install(&mut self, program: Program, bytes: &[u8]) -> String {
        let (records, counters) = (program.records.len(), program.counters.len());
        let of = |kind| {
            program.records.iter().filter(|record| record.kind == kind).map(|record| record.triggers.len()).sum()
        };
        let [mob, obj, room]: [usize; 3] = [Kind::Mob, Kind::Obj, Kind::Room].map(of);
        {
            let mut loaded = self.e.loaded.borrow_mut();
            (loaded.counters, loaded.fingerprint) = (program.counters, fingerprint(bytes));
        }
        self.e.tracer.forget_source();
        let triggers = mob + obj + room;
        self.bind_records(program.records, triggers);
        format!(
            "{records} records, {triggers} triggers, {records} bound ({mob} mob, {obj} obj, {room} room), {counters} counters."
        )
    }

    /// The key of the counter that the legacy engine kept in this slot. One that no name is known for is still kept.
    pub fn legacy_key(&self, slot: usize) -> Key {
        let mut loaded = self.e.loaded.borrow_mut();
        let vocabulary = loaded.vocabulary.clone();
        let keys = loaded.legacy_keys.get_or_insert_with(|| {
            let recorded = read_file(Path::new(legacy::ORDER_FILE)).map(|bytes| legacy::read_order(&bytes));
            let names =
                recorded.unwrap_or_else(|_| legacy::counter_order(&read_triggers().unwrap_or_default(), &*vocabulary));
            names.iter().map(|name| Key::named(name)).collect()
        });
        keys.get(slot).copied().unwrap_or_else(|| Key::named(format!("_sp_c{slot}").as_bytes()))
    }
}

pub fn read_triggers() -> Result<Vec<u8>, String> {
    read_file(Path::new(TRIGGER_FILE)).map_err(|e| match e.kind() {
        ErrorKind::NotFound => format!("no {TRIGGER_FILE}"),
        _ => format!("cannot read {TRIGGER_FILE} ({e})"),
    })
}
