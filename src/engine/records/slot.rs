//! Records as they are bound to the host's prototypes and rooms.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use crate::engine::records::entry::Entry;
use crate::engine::records::verbs::{VerbBits, bit};
use crate::lang::*;
use crate::world::{Call, OwnProcs};

const EVENTS: usize = Event::ALL.len();
const FIGHTS: u64 = Event::Aggro.bit() | Event::Peace.bit();

/// How our proc came to be in one of the host's slots. It outlasts a reload of the record.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    pub own: OwnProcs,
    /// The hand-written proc wants ticks.
    pub own_ticks: bool,
    /// The host ticks something here only because we asked. It never stops, so the slot must stay ours.
    pub ticks_for_us: bool,
    /// The host loads this mob asleep.
    pub loads_asleep: bool,
}

/// A record, bound to the proc slot of one prototype or room.
pub struct Slot {
    /// The verbs that need a closer look.
    verbs: u64,
    /// The same for the host's other calls.
    calls: u16,
    pub events: u64,
    /// By event, and then in file order. Empty in a slot that only passes calls on.
    pub entries: Box<[Entry]>,
    /// Where each event's entries start, and then where the last one's end.
    starts: [u8; EVENTS + 1],
    shared: Weak<Slot>,
    binding: Cell<Binding>,
    /// Of all the `SPEECH` keywords, side by side.
    speech: Box<[Signature]>,
    pub kind: Kind,
    pub index: u32,
    pub vnum: i32,
    /// Whether it must know the mobs that it loaded: to name them, for `PEACE`, or for what it becomes.
    pub keeps_summons: bool,
    /// Whether any of its lines moves something `back`.
    pub sends_back: bool,
    /// Whether it watches every command, to make up for a hook that the host lacks.
    pub stands_in: bool,
}

impl Slot {
    pub fn new(kind: Kind, vnum: i32, index: u32, mut triggers: Vec<Rc<Trigger>>, verbs: &VerbBits) -> Self {
        triggers.sort_by_key(|trigger| trigger.event);
        let of = |event| triggers.iter().filter(move |trigger| trigger.event == event);
        let ops = || triggers.iter().flat_map(|trigger| &trigger.steps).map(|step| step.op.action());
        let events = triggers.iter().fold(0, |bits, trigger| bits | trigger.event.bit());
        Self {
            verbs: triggers.iter().fold(0, |all, trigger| all | verbs.wanted_by(trigger)),
            calls: calls_wanted_by(events),
            events,
            speech: of(Event::Speech)
                .flat_map(|trigger| {
                    let anything = trigger.keywords().is_none().then(Signature::default);
                    trigger.keywords().into_iter().flat_map(Keywords::signatures).chain(anything)
                })
                .collect(),
            keeps_summons: triggers.iter().any(|trigger| trigger.rare.as_ref().is_some_and(|rare| rare.names_summons))
                || of(Event::Peace).next().is_some()
                || ops().any(|op| matches!(op, Op::Become(..))),
            sends_back: ops().any(|op| matches!(op, Op::Move(order) if order.to == Destination::Back)),
            starts: std::array::from_fn(|nth| triggers.partition_point(|trigger| (trigger.event as usize) < nth) as u8),
            shared: Weak::new(),
            entries: triggers.into_iter().map(Entry::new).collect(),
            binding: Cell::default(),
            stands_in: false,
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

    /// About how much work it has that outlasts a call, since each piece holds a share.
    pub fn times_shared(&self) -> usize {
        self.shared.strong_count()
    }

    pub fn has(&self, event: Event) -> bool {
        self.has_any(event.bit())
    }

    pub fn has_any(&self, events: u64) -> bool {
        self.events & events != 0
    }

    pub fn of(&self, event: Event) -> std::slice::Iter<'_, Entry> {
        self.entries[self.starts[event as usize].into()..self.starts[event as usize + 1].into()].iter()
    }

    pub fn may_hear(&self, heard: &Heard) -> bool {
        let text = heard.signature();
        self.speech.iter().any(|keyword| keyword.within(text))
    }

    /// Whether it wants to know when a fight starts or ends.
    pub fn watches_fights(&self) -> bool {
        self.has_any(FIGHTS)
    }

    /// False only if neither its triggers nor a hand-written proc have any use for that call.
    pub fn may_want(&self, why: Call, verb: i32) -> bool {
        let wanted =
            if why == Call::Command { self.may_want_verb(verb) || self.stands_in } else { self.calls & why.bit() != 0 };
        wanted || self.binding().own.first.is_some()
    }

    /// False only if none of its triggers is for that verb.
    pub fn may_want_verb(&self, verb: i32) -> bool {
        self.verbs & bit(verb) != 0
    }

    /// From now on it watches every command, to make up for a hook that the host lacks.
    pub fn stand_in(&mut self) {
        self.stands_in = true;
    }

    pub fn binding(&self) -> Binding {
        self.binding.get()
    }

    pub fn set_binding(&self, binding: Binding) {
        self.binding.set(binding);
    }

    pub fn title(&self) -> String {
        format!("#{} {}", self.vnum, self.kind.letter())
    }
}

/// Only the calls of a fight come often enough to be worth ruling out.
fn calls_wanted_by(events: u64) -> u16 {
    let unless =
        |needed: u64, calls: u16| if events & (needed | Event::HpBelow.bit() | FIGHTS) == 0 { calls } else { 0 };
    let blows = Call::Swing.bit() | Call::Nuke.bit() | Call::Struck.bit();
    !(unless(Event::Damaged.bit() | Event::Hit.bit(), blows) | unless(Event::Fight.bit(), Call::Round.bit()))
}
