//! Telling people what triggers did: the trace, and complaints in the log.

use std::cell::{Cell, RefCell};

use crate::engine::records::load::{fingerprint, read_triggers};
use crate::engine::records::slot::{Entry, Slot, State};
use crate::engine::run::Run;
use crate::engine::{Cx, Engine};
use crate::lang::limits::DEPTH;
use crate::lang::*;
use crate::world::{Char, Pin, Thing, World};

/// Lines kept until somebody reads them.
const BACKLOG: usize = 2000;
const LINES_PER_PULSE: usize = 40;

/// Staff who follow one record.
struct Follower {
    staff: Pin,
    record: (Kind, i32),
    unread: Vec<String>,
}

#[derive(Default)]
pub struct Tracer {
    /// Whether anybody reads the trace.
    wanted: Cell<bool>,
    /// The number that the last comparison saw.
    pub seen: Cell<Option<i32>>,
    /// Every record's lines, for the tools.
    everything: RefCell<Option<Vec<String>>>,
    followers: RefCell<Vec<Follower>>,
    /// The file's lines, read when first quoted; empty if it has changed since it was loaded.
    source: RefCell<Option<Vec<Box<str>>>>,
}

impl Tracer {
    pub fn forget_source(&self) {
        self.source.take();
    }
}

/// How often one trigger has run.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub line: u32,
    pub vnum: i32,
    pub kind: Kind,
    pub event: Event,
    pub runs: u64,
}

impl Engine {
    pub fn is_tracing(&self) -> bool {
        self.tracer.wanted.get()
    }

    fn update_tracing(&self) {
        let wanted = self.tracer.everything.borrow().is_some() || !self.tracer.followers.borrow().is_empty();
        self.tracer.wanted.set(wanted);
    }

    pub fn trace_everything(&self, on: bool) {
        self.tracer.everything.replace(on.then(Vec::new));
        self.update_tracing();
    }

    pub fn take_trace(&self) -> Vec<String> {
        self.tracer.everything.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// In file order.
    pub fn coverage(&self) -> Vec<Coverage> {
        let slots = self.records();
        let rows = |slot: &Slot| {
            let row = |entry: &Entry| Coverage {
                line: entry.trigger.line,
                vnum: slot.vnum,
                kind: slot.kind,
                event: entry.trigger.event,
                runs: entry.runs.get(),
            };
            slot.entries.iter().map(row).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = slots.all().flat_map(rows).collect();
        all.sort_by_key(|row| (row.line, row.vnum));
        all
    }
}

impl<W: World> Cx<'_, W> {
    /// A line of the loaded file, or `fallback` if the file has changed.
    pub fn quote(&self, line: u32, fallback: &str) -> String {
        let mut source = self.e.tracer.source.borrow_mut();
        let source = source.get_or_insert_with(|| {
            let bytes = read_triggers().ok().filter(|bytes| fingerprint(bytes) == self.e.loaded.borrow().fingerprint);
            lines(&bytes.unwrap_or_default())
                .map(|line| String::from_utf8_lossy(&line.text()[..line.text().len().min(120)]).into())
                .collect()
        });
        source.get(line as usize - 1).map_or(fallback, |text| text).to_owned()
    }

    pub fn trace_entry(&self, slot: &Slot, entry: &Entry, what: impl FnOnce() -> String) {
        if self.e.is_tracing() {
            self.record_trace(slot, entry, &what());
        }
    }

    fn record_trace(&self, slot: &Slot, entry: &Entry, what: &str) {
        let line = format!(
            "{} line {} [{}] {what}",
            slot.title(),
            entry.trigger.line,
            self.quote(entry.trigger.line, entry.trigger.event.word())
        );
        let (mut everything, mut followers) =
            (self.e.tracer.everything.borrow_mut(), self.e.tracer.followers.borrow_mut());
        let following = followers
            .iter_mut()
            .filter(|follower| follower.record == (slot.kind, slot.vnum))
            .map(|follower| &mut follower.unread);
        everything
            .iter_mut()
            .chain(following)
            .filter(|lines| lines.len() < BACKLOG)
            .for_each(|lines| lines.push(line.clone()));
    }

    pub fn trace_held(&self, slot: &Slot, entry: &Entry) {
        self.trace_entry(slot, entry, || match entry.state() {
            state if state.is_empty() => format!("stopped: triggers nest only {DEPTH} deep"),
            State::RUNNING => "stopped: it is already running".into(),
            _ => "stopped: it is switched off".into(),
        });
    }

    /// Sends `staff` one record's trace from now on, or with `None` no more.
    pub fn follow(&mut self, staff: Char, record: Option<(Kind, i32)>) {
        let Some(staff) = self.w.pin(Thing::Char(staff)) else { return };
        self.keep_beating();
        let mut followers = self.e.tracer.followers.borrow_mut();
        followers.retain(|other| {
            other.staff.identity() != staff.identity() || record.is_some_and(|record| record != other.record)
        });
        followers.extend(record.map(|record| Follower { staff, record, unread: Vec::new() }));
        drop(followers);
        self.e.update_tracing();
    }

    /// Printing is an effect, so it waits until no trigger is in the middle of anything.
    pub fn flush_trace(&mut self) {
        let mut mail = Vec::new();
        self.e.tracer.followers.borrow_mut().retain_mut(|follower| {
            let Some(Thing::Char(staff)) = self.w.find(&mut follower.staff) else { return false };
            let dropped = follower.unread.len().saturating_sub(LINES_PER_PULSE);
            mail.extend(follower.unread.drain(..).take(LINES_PER_PULSE).map(|line| (staff, line)));
            mail.extend((dropped > 0).then(|| (staff, format!("... and {dropped} more lines"))));
            true
        });
        self.e.update_tracing();
        mail.into_iter().for_each(|(staff, line)| self.send_plain(staff, &format!("trace: {line}")));
    }

    /// Without letting a builder's colour codes act.
    pub fn send_plain(&mut self, ch: Char, text: &str) {
        self.w.send(ch, text.replace('&', "&&").as_bytes());
    }
}

impl<W: World> Run<'_, '_, W> {
    pub fn trace(&self, what: impl FnOnce() -> String) {
        self.trace_entry(self.slot, self.entry, what);
    }

    pub fn trace_step(&self, step: &Step) {
        if self.e.is_tracing() {
            self.trace_line("does", step.line, None);
        }
    }

    pub fn trace_failed(&self, cond: &Cond) {
        if self.e.is_tracing() {
            self.trace_line("finds false", cond.line, self.e.tracer.seen.get());
        }
    }

    fn trace_line(&self, verb: &str, line: u32, value: Option<i32>) {
        let value = value.map_or(String::new(), |value| format!(" (the value is {value})"));
        self.record_trace(self.slot, self.entry, &format!("{verb} line {line}: {}{value}", self.quote(line, "")));
    }
}
