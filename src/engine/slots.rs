//! Records as they are bound to the host's prototypes and rooms.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use crate::lang::*;
use crate::world::OwnProcs;

const EVENTS: usize = Event::ALL.len();
/// An index past the entries of any slot.
const NO_ENTRY: u8 = u8::MAX;

/// A trigger, with what changes about it while the game runs.
pub struct Entry {
    /// The index of the record's next entry for the same event.
    next: u8,
    /// Whether a waiting run can hold a new firing back, or be replaced by it.
    pub overlaps: bool,
    /// Its [state](Entry::state), and [`Entry::GATED`].
    bits: Cell<u8>,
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

    /// More than its `if` lines stands before its actions.
    const GATED: u8 = 8;

    fn new(trigger: Rc<Trigger>, next: u8) -> Self {
        let overlaps =
            trigger.overlap != Overlap::Allow && trigger.steps.iter().any(|step| matches!(step.op, Op::Wait(_)));
        let gated = overlaps
            || trigger.keywords().is_some()
            || trigger.chance < 100
            || trigger.cooldown().is_some()
            || trigger.once().is_some();
        Self {
            next,
            overlaps,
            bits: Cell::new(if gated { Self::GATED } else { 0 }),
            logged: Cell::new(0),
            sampled_micros: Cell::new(0.0),
            runs: Cell::new(0),
            trigger,
        }
    }

    /// [`Entry::RUNNING`], [`Entry::OFF`] and [`Entry::BROKEN`].
    #[inline]
    pub fn state(&self) -> u8 {
        self.bits.get() & !Self::GATED
    }

    /// Whether its `if` lines alone decide if it fires.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.bits.get() == 0
    }

    pub fn is_running(&self) -> bool {
        self.bits.get() & Self::RUNNING != 0
    }

    #[inline]
    pub fn set(&self, bit: u8, on: bool) {
        self.bits.update(|bits| if on { bits | bit } else { bits & !bit });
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
    pub events: u64,
    /// By event, and then in file order. Empty in a slot that only passes calls on.
    pub entries: Box<[Entry]>,
    /// The index of each event's first entry.
    firsts: [u8; EVENTS],
    shared: Weak<Slot>,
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
    pub stands_in: bool,
    /// Whether its triggers are all that a call to it has to see to.
    alone: Cell<bool>,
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
        let (mut firsts, mut nexts) = ([NO_ENTRY; EVENTS], [NO_ENTRY; limits::TRIGGERS]);
        for (at, trigger) in triggers.iter().enumerate().rev() {
            nexts[at] = std::mem::replace(&mut firsts[trigger.event as usize], at as u8);
        }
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
            firsts,
            shared: Weak::new(),
            entries: triggers.into_iter().zip(nexts).map(|(trigger, next)| Entry::new(trigger, next)).collect(),
            tenancy: Cell::default(),
            stands_in: false,
            alone: Cell::new(true),
            kind,
            index,
            vnum,
        }
    }

    pub fn into_shared(mut self) -> Rc<Self> {
        Rc::new_cyclic(move |shared| {
            self.shared = shared.clone();
            self
        })
    }

    /// For work that may outlast a reload.
    pub fn share(&self) -> Rc<Self> {
        self.shared.upgrade().expect("a slot in use is shared")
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
    pub fn first(&self, event: Event) -> Option<&Entry> {
        self.entries.get(usize::from(self.firsts[event as usize]))
    }

    /// The next entry for the same event, in file order.
    #[inline(always)]
    pub fn after(&self, entry: &Entry) -> Option<&Entry> {
        self.entries.get(usize::from(entry.next))
    }

    #[inline(always)]
    pub fn of(&self, event: Event) -> impl Iterator<Item = &Entry> {
        let mut next = self.firsts[event as usize];
        std::iter::from_fn(move || self.entries.get(usize::from(next)).inspect(|entry| next = entry.next))
    }

    #[inline]
    pub fn may_hear(&self, heard: &Heard) -> bool {
        let text = heard.signature();
        self.speech.iter().any(|keyword| keyword.within(text))
    }

    /// Whether it wants to know when a fight starts or ends.
    #[inline]
    pub fn watches_fights(&self) -> bool {
        self.has_any(Event::Aggro.bit() | Event::Peace.bit())
    }

    #[inline]
    pub fn is_alone(&self) -> bool {
        self.alone.get()
    }

    /// False only if it has no use for a blow or spell, whether dealt by it or aimed at it.
    #[inline]
    pub fn may_want_blows(&self) -> bool {
        self.has_any(Event::Damaged.bit() | Event::HpBelow.bit() | Event::Hit.bit())
            || self.watches_fights()
            || !self.is_alone()
    }

    /// False only if it has no use for that verb.
    #[inline]
    pub fn may_want(&self, verb: i32) -> bool {
        self.verbs.get() >> (verb & 63) & 1 != 0
    }

    #[inline]
    pub fn tenancy(&self) -> Tenancy {
        self.tenancy.get()
    }

    pub fn set_tenancy(&self, tenancy: Tenancy) {
        self.tenancy.set(tenancy);
        if tenancy.own.first.is_some() || self.stands_in {
            self.verbs.set(u64::MAX);
            self.alone.set(false);
        }
    }

    pub fn title(&self) -> String {
        format!("#{} {}", self.vnum, self.kind.letter())
    }
}
