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
    pub gates: Gates,
    /// [`Entry::RUNNING`], [`Entry::OFF`] and [`Entry::BROKEN`].
    pub state: Cell<u8>,
    /// One bit for each kind of complaint already logged.
    pub logged: Cell<u8>,
    /// Time spent in the runs that were sampled.
    pub sampled_micros: Cell<f32>,
    pub runs: Cell<u64>,
    pub trigger: Rc<Trigger>,
}

/// What a trigger has besides `if` lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gates {
    None,
    /// `chance`, `once` or `cooldown`.
    Some,
    /// Perhaps those, and a waiting run can hold a new firing back or be replaced by it.
    Overlap,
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
    /// By event, and then in file order. Empty in a slot that only passes calls on.
    pub entries: Box<[Entry]>,
    /// Where each event's entries start.
    starts: [u8; Event::ALL.len() + 1],
    tenancy: Cell<Tenancy>,
    /// Of all the `SPEECH` keywords, side by side.
    speech: Box<[Signature]>,
    pub kind: Kind,
    pub index: u32,
    pub vnum: i32,
    /// Whether any of its lines names `summons`.
    pub keeps_summons: bool,
    /// Whether any of its lines moves something `back`.
    pub sends_back: bool,
    /// Whether it watches every command, to make up for a hook that the host lacks.
    pub stands_in: Cell<bool>,
}

impl Slot {
    pub fn new(kind: Kind, vnum: i32, index: u32, mut triggers: Vec<Rc<Trigger>>, synonyms: &[(i32, i32)]) -> Self {
        triggers.sort_by_key(|trigger| trigger.event);
        let verb_bits = |trigger: &Rc<Trigger>| match trigger.filter {
            Filter::Is(verb) => {
                let others = synonyms.iter().filter(|pair| pair.0 == verb as i32).map(|pair| pair.1);
                others.chain([verb as i32]).fold(0, |bits, verb| bits | 1 << (verb & 63))
            }
            _ => u64::MAX,
        };
        let of = |event| triggers.iter().filter(move |trigger| trigger.event == event);
        let ops = || triggers.iter().flat_map(|trigger| &trigger.steps).map(|step| step.op.action());
        Self {
            verbs: Cell::new(of(Event::Cmd).map(verb_bits).fold(0, |all, bits| all | bits)),
            events: triggers.iter().fold(0, |bits, trigger| bits | trigger.event.bit()),
            speech: of(Event::Speech)
                .flat_map(|trigger| {
                    let anything = trigger.keywords().is_none().then(Signature::default);
                    trigger.keywords().into_iter().flat_map(Keywords::signatures).chain(anything)
                })
                .collect(),
            keeps_summons: triggers.iter().any(|trigger| trigger.rare.as_ref().is_some_and(|rare| rare.names_summons)),
            sends_back: ops().any(|op| matches!(op, Op::Move(order) if order.to == Destination::Back)),
            starts: {
                let mut starts = [0; Event::ALL.len() + 1];
                triggers
                    .iter()
                    .for_each(|trigger| starts[trigger.event as usize + 1..].iter_mut().for_each(|start| *start += 1));
                starts
            },
            entries: triggers.into_iter().map(Entry::from).collect(),
            tenancy: Cell::default(),
            stands_in: Cell::new(false),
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

    #[inline(always)]
    pub fn of(&self, event: Event) -> std::slice::Iter<'_, Entry> {
        let range = self.starts[event as usize].into()..self.starts[event as usize + 1].into();
        self.entries.get(range).unwrap_or_default().iter()
    }

    #[inline]
    pub fn may_hear(&self, heard: &Heard) -> bool {
        let text = heard.signature();
        self.speech.iter().any(|keyword| keyword.within(text))
    }

    #[inline]
    pub fn has_own_proc(&self) -> bool {
        self.tenancy.get().own.first.is_some()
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
        let overlaps =
            trigger.overlap != Overlap::Allow && trigger.steps.iter().any(|step| matches!(step.op, Op::Wait(_)));
        Self {
            event: trigger.event,
            gates: match () {
                () if overlaps => Gates::Overlap,
                () if trigger.chance < 100 || trigger.cooldown().is_some() || trigger.once().is_some() => Gates::Some,
                () => Gates::None,
            },
            state: Cell::new(0),
            logged: Cell::new(0),
            sampled_micros: Cell::new(0.0),
            runs: Cell::new(0),
            trigger,
        }
    }
}

#[derive(Default)]
pub struct Slots {
    /// By prototype, up to the last that is bound.
    prototypes: [Vec<Option<Rc<Slot>>>; 2],
    rooms: FxHashMap<u32, Rc<Slot>>,
}

impl Slots {
    #[inline(always)]
    pub fn get(&self, kind: Kind, index: u32) -> Option<&Rc<Slot>> {
        match kind {
            Kind::Room => self.rooms.get(&index),
            _ => self.prototypes[kind as usize].get(index as usize)?.as_ref(),
        }
    }

    pub fn insert(&mut self, slot: Rc<Slot>) {
        let index = slot.index;
        if slot.kind == Kind::Room {
            self.rooms.insert(index, slot);
            return;
        }
        let table = &mut self.prototypes[slot.kind as usize];
        table.resize(table.len().max(index as usize + 1), None);
        table[index as usize] = Some(slot);
    }

    pub fn remove(&mut self, kind: Kind, index: u32) {
        if kind == Kind::Room {
            self.rooms.remove(&index);
        } else if let Some(slot) = self.prototypes[kind as usize].get_mut(index as usize) {
            *slot = None;
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Rc<Slot>> {
        self.prototypes.iter().flatten().flatten().chain(self.rooms.values())
    }

    /// The room records that have an event, in the order of the rooms.
    pub fn rooms_with(&self, event: Event) -> Vec<Rc<Slot>> {
        let mut found: Vec<_> = self.rooms.values().filter(|slot| slot.has(event)).cloned().collect();
        found.sort_unstable_by_key(|slot| slot.index);
        found
    }

    #[inline(always)]
    pub fn of<W: World>(&self, w: &W, thing: Thing) -> Option<&Rc<Slot>> {
        match thing {
            Thing::Char(ch) => self.get(Kind::Mob, w.mob_proto(ch)?),
            Thing::Obj(obj) => self.get(Kind::Obj, obj.proto as u32),
            Thing::Room(room) => w.has_proc(room).then(|| self.get(Kind::Room, room.0))?,
            Thing::Zone(_) => None,
        }
    }
}

impl Engine {
    /// The record that a proc is called for. With the verb of a command, `None`
    /// also if it has no use for that, which is the commonest call of all.
    #[inline(always)]
    pub fn called(&self, kind: Kind, index: u32, verb: Option<i32>) -> Option<Rc<Slot>> {
        let wanted = |slot: &Rc<Slot>| verb.is_none_or(|verb| slot.verbs.get() >> (verb & 63) & 1 != 0);
        // Two borrows make the refusal shorter.
        if !self.slots.try_borrow_mut().ok()?.get(kind, index).is_some_and(wanted) {
            return None;
        }
        self.slots.try_borrow_mut().ok()?.get(kind, index).cloned()
    }

    /// Whether any record of that kind has the event.
    #[inline(always)]
    pub(super) fn any(&self, kind: Kind, event: Event) -> bool {
        self.events[kind as usize].get() & event.bit() != 0
    }

    pub(super) fn replace_slots(&self, mut slots: Slots) {
        slots.prototypes.iter_mut().for_each(Vec::shrink_to_fit);
        self.events.iter().for_each(|events| events.set(0));
        slots.all().for_each(|slot| self.events[slot.kind as usize].update(|events| events | slot.events));
        self.slots.replace(slots);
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
