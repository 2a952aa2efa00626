//! Records as they are bound to the host's prototypes and rooms.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Cx, Engine};
use crate::lang::*;
use crate::world::{OwnProcs, Thing, World};

/// A trigger, with what changes about it while the game runs.
pub struct Entry {
    pub event: Event,
    pub waits: bool,
    /// [`Entry::RUNNING`], [`Entry::OFF`] and [`Entry::BROKEN`].
    pub state: Cell<u8>,
    /// One bit for each kind of complaint already logged.
    pub logged: Cell<u8>,
    /// Time spent in the runs that were sampled.
    pub sampled_micros: Cell<f32>,
    pub runs: Cell<u64>,
    pub trigger: Rc<Trigger>,
}

impl Entry {
    pub const RUNNING: u8 = 1;
    /// By staff.
    pub const OFF: u8 = 2;
    /// By a panic.
    pub const BROKEN: u8 = 4;

    pub fn is_running(&self) -> bool {
        self.state.get() & Self::RUNNING != 0
    }

    pub fn set(&self, bit: u8, on: bool) {
        self.state.set(if on { self.state.get() | bit } else { self.state.get() & !bit });
    }
}

/// What a slot keeps when its record is replaced.
#[derive(Clone, Copy, Default)]
pub struct Tenancy {
    pub own: OwnProcs,
    /// The hand-written proc wants ticks.
    pub own_ticks: bool,
    /// The host ticks something here only because we asked. It never stops, so the slot must stay ours.
    pub ticks_for_us: bool,
}

pub struct Slot {
    /// Bit `verb % 64` is set for each verb that needs a closer look.
    verbs: Cell<u64>,
    events: u64,
    /// In file order. Empty in a slot that only passes calls on.
    pub entries: Box<[Entry]>,
    tenancy: Cell<Tenancy>,
    /// Of all the `SPEECH` keywords, side by side.
    speech: Box<[Signature]>,
    pub kind: Kind,
    pub index: u32,
    pub vnum: i32,
    /// Whether any of its lines names `summons`.
    pub keeps_summons: bool,
}

impl Slot {
    pub fn new(kind: Kind, vnum: i32, index: u32, triggers: Vec<Rc<Trigger>>, verbs: &Verbs) -> Self {
        let verb_bits = |trigger: &Rc<Trigger>| match trigger.filter {
            Filter::Is(verb) => verbs.spellings(verb as i32).fold(0, |bits, verb| bits | 1 << (verb & 63)),
            _ => u64::MAX,
        };
        let of = |event| triggers.iter().filter(move |trigger| trigger.event == event);
        let mut steps = triggers.iter().flat_map(|trigger| &trigger.steps);
        Self {
            verbs: Cell::new(of(Event::Cmd).map(verb_bits).fold(0, |all, bits| all | bits)),
            events: triggers.iter().fold(0, |bits, trigger| bits | trigger.event.bit()),
            speech: of(Event::Speech).flat_map(|trigger| trigger.keywords.signatures()).collect(),
            keeps_summons: steps.any(|step| matches!(step.op.action(), Op::LoadMob { .. }))
                && triggers.iter().any(|trigger| trigger.names_summons),
            entries: triggers.into_iter().map(Entry::from).collect(),
            tenancy: Cell::default(),
            kind,
            index,
            vnum,
        }
    }

    #[inline]
    pub fn has(&self, event: Event) -> bool {
        self.has_any(event.bit())
    }

    #[inline]
    pub fn has_any(&self, events: u64) -> bool {
        self.events & events != 0
    }

    #[inline]
    pub fn of(&self, event: Event) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.event == event)
    }

    #[inline]
    pub fn may_hear(&self, heard: &Heard) -> bool {
        self.has(Event::Speech) && {
            let text = heard.signature();
            self.speech.iter().any(|keyword| keyword.within(text))
        }
    }

    #[inline]
    pub fn tenancy(&self) -> Tenancy {
        self.tenancy.get()
    }

    pub fn set_tenancy(&self, tenancy: Tenancy) {
        self.tenancy.set(tenancy);
        if tenancy.own.first.is_some() {
            self.see_every_verb();
        }
    }

    pub fn see_every_verb(&self) {
        self.verbs.set(u64::MAX);
    }

    pub fn title(&self) -> String {
        format!("#{} {}", self.vnum, self.kind.letter())
    }
}

impl From<Rc<Trigger>> for Entry {
    fn from(trigger: Rc<Trigger>) -> Self {
        Self {
            event: trigger.event,
            waits: trigger.steps.iter().any(|step| matches!(step.op, Op::Wait(_))),
            state: Cell::new(0),
            logged: Cell::new(0),
            sampled_micros: Cell::new(0.0),
            runs: Cell::new(0),
            trigger,
        }
    }
}

/// The host's verbs for moving. A diagonal has two.
#[derive(Default)]
pub struct Verbs {
    /// By verb: its direction, and the verb of that direction's full name.
    moves: Vec<Option<(Dir, u16)>>,
    short: Vec<(i32, i32)>,
}

impl Verbs {
    pub fn new(names: &NameTable) -> Self {
        let mut verbs = Self::default();
        let words = Dir::ALL.iter().map(|&dir| (dir.word(), dir)).chain(Dir::SHORT);
        for (word, dir) in words {
            if let (Some(verb), Some(long)) = (names.exact(word.as_bytes()), names.exact(dir.word().as_bytes())) {
                verbs.moves.resize(verbs.moves.len().max(verb as usize + 1), None);
                verbs.moves[verb as usize] = Some((dir, long as u16));
                verbs.short.extend((verb != long).then_some((long, verb)));
            }
        }
        verbs
    }

    /// The verb that triggers know this one by, and its direction if it is a move.
    #[inline]
    pub fn resolve(&self, verb: i32) -> (i32, Option<Dir>) {
        match self.moves.get(verb as usize) {
            Some(&Some((dir, long))) => (long.into(), Some(dir)),
            _ => (verb, None),
        }
    }

    fn spellings(&self, verb: i32) -> impl Iterator<Item = i32> {
        self.short.iter().filter(move |pair| pair.0 == verb).map(|pair| pair.1).chain([verb])
    }
}

#[derive(Default)]
pub struct Slots {
    /// By prototype, up to the last that is bound.
    prototypes: [Vec<Option<Rc<Slot>>>; 2],
    rooms: FxHashMap<u32, Rc<Slot>>,
    /// By kind: the events that any record has.
    events: [u64; 3],
    pub verbs: Verbs,
}

impl Slots {
    #[inline]
    pub fn get(&self, kind: Kind, index: u32) -> Option<&Rc<Slot>> {
        match kind {
            Kind::Room => self.rooms.get(&index),
            _ => self.prototypes[kind as usize].get(index as usize)?.as_ref(),
        }
    }

    pub fn insert(&mut self, slot: Rc<Slot>) {
        self.events[slot.kind as usize] |= slot.events;
        let index = slot.index;
        if slot.kind == Kind::Room {
            self.rooms.insert(index, slot);
            return;
        }
        let table = &mut self.prototypes[slot.kind as usize];
        table.resize(table.len().max(index as usize + 1), None);
        table[index as usize] = Some(slot);
    }

    pub fn remove_room(&mut self, index: u32) {
        self.rooms.remove(&index);
    }

    pub fn shrink(&mut self) {
        self.prototypes.iter_mut().for_each(Vec::shrink_to_fit);
    }

    pub fn all(&self) -> impl Iterator<Item = &Rc<Slot>> {
        self.prototypes.iter().flatten().flatten().chain(self.rooms.values())
    }

    /// The room records that have an event, in the order of the rooms.
    pub fn rooms_with(&self, event: Event) -> Vec<Rc<Slot>> {
        let mut found: Vec<_> = if self.any(Kind::Room, event) {
            self.rooms.values().filter(|slot| slot.has(event)).cloned().collect()
        } else {
            Vec::new()
        };
        found.sort_unstable_by_key(|slot| slot.index);
        found
    }

    /// Whether any record of that kind has the event.
    #[inline]
    pub fn any(&self, kind: Kind, event: Event) -> bool {
        self.events[kind as usize] & event.bit() != 0
    }

    #[inline]
    pub fn of<W: World>(&self, w: &W, thing: Thing) -> Option<&Rc<Slot>> {
        match thing {
            Thing::Char(ch) => self.get(Kind::Mob, w.char(ch)?.proto?),
            Thing::Obj(obj) => self.get(Kind::Obj, obj.proto as u32),
            Thing::Room(room) => self.get(Kind::Room, room.0),
            Thing::Zone(_) => None,
        }
    }
}

impl Engine {
    /// The commonest call of all: a command passes something that has no use for it.
    #[inline(always)]
    pub fn ignores(&self, kind: Kind, index: u32, verb: i32) -> bool {
        self.slots
            .try_borrow()
            .is_ok_and(|slots| slots.get(kind, index).is_none_or(|slot| slot.verbs.get() >> (verb & 63) & 1 == 0))
    }
}

impl<W: World> Cx<'_, W> {
    #[inline]
    pub(super) fn slot(&self, kind: Kind, index: u32) -> Option<Rc<Slot>> {
        self.e.slots.borrow().get(kind, index).cloned()
    }

    #[inline]
    pub(super) fn slot_of(&self, thing: Thing) -> Option<Rc<Slot>> {
        self.e.slots.borrow().of(self.w, thing).cloned()
    }
}
