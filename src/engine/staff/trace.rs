//! The trace: why each trigger did or did not fire, and what it did.

use std::cell::{Cell, RefCell};

use super::source::Source;
use crate::engine::records::entry::{Entry, State};
use crate::engine::records::slot::Slot;
use crate::engine::run::Run;
use crate::engine::whereabouts::room_of;
use crate::engine::{Cx, Engine};
use crate::lang::limits::DEPTH;
use crate::lang::*;
use crate::world::{Char, Pin, Room, Thing, World};

/// Lines kept until somebody reads them.
const BACKLOG: usize = 2000;
const LINES_PER_PULSE: usize = 40;

/// Lines that one reader has yet to see.
#[derive(Default)]
struct Unread {
    lines: Vec<String>,
    /// The instance that the last of them is about.
    about: String,
}

impl Unread {
    /// An instance is named above its lines, and again when another has come between.
    fn push(&mut self, about: &str, line: &str) {
        if self.lines.len() < BACKLOG {
            if self.about != about {
                self.about = about.into();
                self.lines.push(format!("{about}:"));
            }
            self.lines.push(line.into());
        }
    }

    fn take(&mut self) -> Vec<String> {
        std::mem::take(self).lines
    }
}

/// Staff who follow one record.
struct Follower {
    staff: Pin,
    record: (Kind, i32),
    unread: Unread,
}

#[derive(Default)]
pub struct Tracer {
    /// Whether anybody reads the trace.
    wanted: Cell<bool>,
    /// The number that the last comparison saw.
    pub seen: Cell<Option<i32>>,
    /// Every record's lines, for the tools.
    everything: RefCell<Option<Unread>>,
    followers: RefCell<Vec<Follower>>,
    pub(super) source: Source,
}

impl Tracer {
    pub fn forget_source(&self) {
        self.source.forget();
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
        self.tracer.everything.replace(on.then(Unread::default));
        self.update_tracing();
    }

    pub fn take_trace(&self) -> Vec<String> {
        self.tracer.everything.borrow_mut().as_mut().map(Unread::take).unwrap_or_default()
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
    /// For where no run is at hand. `me` is `None` if it has gone.
    pub fn trace_entry(&self, slot: &Slot, entry: &Entry, me: Option<Thing>, what: impl FnOnce() -> String) {
        if self.is_traced(slot) {
            self.record_trace(slot, entry, me, &what());
        }
    }

    fn is_traced(&self, slot: &Slot) -> bool {
        self.e.is_tracing()
            && (self.e.tracer.everything.borrow().is_some()
                || self.e.tracer.followers.borrow().iter().any(|follower| follower.record == (slot.kind, slot.vnum)))
    }

    fn record_trace(&self, slot: &Slot, entry: &Entry, me: Option<Thing>, what: &str) {
        let me = me.filter(|&me| room_of(self.w, me).is_some());
        let about = me.map_or_else(|| format!("a {} that has gone", slot.title()), |me| self.describe(me));
        let line = format!("{} {what}", self.cite(slot, entry));
        let (mut everything, mut followers) =
            (self.e.tracer.everything.borrow_mut(), self.e.tracer.followers.borrow_mut());
        let following = followers.iter_mut().filter(|follower| follower.record == (slot.kind, slot.vnum));
        everything
            .iter_mut()
            .chain(following.map(|follower| &mut follower.unread))
            .for_each(|unread| unread.push(&about, &line));
    }

    /// Sends `staff` one record's trace from now on, or with `None` no more.
    pub fn follow(&mut self, staff: Char, record: Option<(Kind, i32)>) {
        let Some(staff) = self.w.pin(Thing::Char(staff)) else { return };
        self.keep_beating();
        let mut followers = self.e.tracer.followers.borrow_mut();
        followers.retain(|other| {
            other.staff.identity() != staff.identity() || record.is_some_and(|record| record != other.record)
        });
        followers.extend(record.map(|record| Follower { staff, record, unread: Unread::default() }));
        drop(followers);
        self.e.update_tracing();
    }

    /// Printing is an effect, so it waits until no trigger is in the middle of anything.
    pub fn flush_trace(&mut self) {
        let mut mail = Vec::new();
        self.e.tracer.followers.borrow_mut().retain_mut(|follower| {
            let Some(Thing::Char(staff)) = self.w.find(&follower.staff) else { return false };
            let lines = follower.unread.take();
            let dropped = lines.len().saturating_sub(LINES_PER_PULSE);
            mail.extend(lines.into_iter().take(LINES_PER_PULSE).map(|line| (staff, line)));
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
        if self.e.is_tracing() {
            self.write_trace(what);
        }
    }

    #[cold]
    fn write_trace(&self, what: impl FnOnce() -> String) {
        if self.is_traced(self.slot) {
            self.record_trace(self.slot, self.entry, Some(self.scene.me), &what());
        }
    }

    pub fn trace_held(&self) {
        self.trace(|| match self.entry.state() {
            state if state.is_empty() => format!("stopped: triggers nest only {DEPTH} deep"),
            State::RUNNING => "stopped: it is already running".into(),
            _ => "stopped: it is switched off".into(),
        });
    }

    pub fn trace_step(&self, step: &Step) {
        self.trace(move || format!("does {}", self.numbered(step.line)));
    }

    pub fn trace_failed(&self, cond: &Cond) {
        self.trace(|| {
            let value = self.e.tracer.seen.get().map_or(String::new(), |value| format!(" (the value is {value})"));
            format!("finds false {}{value}", self.numbered(cond.line))
        });
    }

    fn numbered(&self, line: u32) -> String {
        format!("line {}: {}", self.origin(line).1, self.quote(line).unwrap_or_default())
    }

    /// After a `do` by somebody who was in `from`. `refusal` is why the host's function was not called.
    pub fn trace_command(&self, doer: Char, verb: i32, from: Option<Room>, refusal: Option<&str>) {
        if !self.is_traced(self.slot) {
            return;
        }
        let why = match (refusal, self.e.verbs.get(verb).dir.get(), from) {
            (Some(refusal), ..) => Some(format!("{refusal}{}", self.position_of(doer))),
            (None, Some(dir), Some(from)) if room_of(self.w, Thing::Char(doer)) == Some(from) => {
                self.why_stayed(doer, from, dir).map(String::from)
            }
            _ => None,
        };
        if let Some(why) = why {
            self.trace(|| format!("  did nothing: {} {why}", self.describe(Thing::Char(doer))));
        }
    }

    fn position_of(&self, ch: Char) -> &'static str {
        let positions = [
            (Position::Sleeping, " (asleep)"),
            (Position::Resting, " (resting)"),
            (Position::Prone, " (lying down)"),
            (Position::Sitting, " (sitting)"),
            (Position::Kneeling, " (kneeling)"),
        ];
        positions.into_iter().find(|&(position, _)| self.w.in_position(ch, position)).map_or("", |(_, text)| text)
    }

    /// `None` if the exit leads back to this room.
    fn why_stayed(&self, ch: Char, room: Room, dir: Dir) -> Option<&'static str> {
        Some(match self.w.exit(room, dir).filter(|exit| exit.to.is_some()) {
            None => "has no exit that way",
            Some(exit) if exit.closed => "is stopped by a closed door",
            Some(exit) if exit.to == Some(room) => return None,
            _ if self.w.char(ch).is_some_and(|facts| facts.opponent.is_some()) => "is fighting",
            _ => "was stopped by a lock, a trigger, a proc or the MUD's own rules",
        })
    }
}
