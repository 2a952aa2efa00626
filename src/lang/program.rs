//! A parsed trigger file. Names are already numbers, and flow is already jumps.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::values::*;
use super::{Check, Cond, Event, Formula, Hook, Key, Keywords, Odds, Op, Step, Value};

#[derive(Debug, Default)]
pub struct Program {
    /// Those that loaded, in file order.
    pub records: Vec<Record>,
    /// Every counter's name, in lower case.
    pub counters: FxHashMap<Key, Box<[u8]>>,
    /// Every signal's, activity's and cooldown's name, in lower case.
    pub labels: FxHashMap<Key, Box<[u8]>>,
}

#[derive(Debug)]
pub struct Record {
    pub kind: Kind,
    pub vnum: i32,
    pub line: u32,
    /// Each `LIKE` is replaced by the triggers that it names. Those that come by another record's `ALSO` are last.
    pub triggers: Vec<Rc<Trigger>>,
}

#[derive(Debug)]
pub struct Trigger {
    pub event: Event,
    pub line: u32,
    /// The root of the keys of its state: its record, its `T` line, and how many with that line precede it.
    pub key: Key,
    pub filter: Filter,
    pub chance: Option<Odds>,
    pub conditions: Box<[Cond]>,
    pub silent: bool,
    /// It fires even while its mob is helpless.
    pub asleep_too: bool,
    pub overlap: Overlap,
    pub steps: Box<[Step]>,
    /// What each [`Value::Computed`] in its lines stands for.
    pub formulas: Box<[Formula]>,
    pub rare: Option<Box<Rare>>,
}

/// What few triggers have, apart so that the rest stay small.
#[derive(Debug, Default)]
pub struct Rare {
    pub keywords: Keywords,
    /// The verbs of a `CMD` or `VERB` that has several.
    pub listed: Vec<u64>,
    /// Whether any of its lines names `summons`.
    pub names_summons: bool,
    pub cooldown: Option<Cooldown>,
    pub once: Option<Once>,
    pub barrier: Option<Box<Barrier>>,
    pub activity: Option<Box<Activity>>,
    /// The vnums of an `ALSO`.
    pub shared_with: Vec<RangeInclusive<i32>>,
}

/// An event's own argument, as a test of one number that each occurrence has:
/// a verb, a vnum, an hour, a kind's bit, a name's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Any,
    Is(u64),
    /// One of the trigger's `listed` verbs.
    Listed,
    AtLeast(u64),
    AnyBit(u64),
    /// `PULSE`
    Every(i32),
    /// `HPBELOW`
    Below(i32),
}

impl Trigger {
    pub fn passes(&self, subject: u64) -> bool {
        match self.filter {
            Filter::Is(wanted) => subject == wanted,
            Filter::Listed => self.listed().contains(&subject),
            Filter::AtLeast(least) => subject >= least,
            Filter::AnyBit(bits) => subject & bits != 0,
            Filter::Any | Filter::Every(_) | Filter::Below(_) => true,
        }
    }

    /// Its lists of conditions: the gates first, then each of the others.
    pub fn tests(&self) -> impl Iterator<Item = &[Cond]> {
        let branches = self.steps.iter().filter_map(|step| match &step.op {
            Op::When(conditions, _) => Some(&**conditions),
            _ => None,
        });
        let activity = self.activity().into_iter().flat_map(|activity| {
            std::iter::once(&*activity.requires).chain(activity.speeds.iter().map(|(_, conditions)| &**conditions))
        });
        let choices = self.steps.iter().filter_map(|step| match step.op.action() {
            Op::Choose(_, conditions) => Some(&**conditions),
            _ => None,
        });
        std::iter::once(&*self.conditions).chain(branches).chain(choices).chain(activity)
    }

    /// Whether the condition tests a counter that one of its lines changes.
    pub fn changes_counter_of(&self, cond: &Cond) -> bool {
        let Check::Counter(tested, _) = cond.check else { return false };
        let mut ops = self.steps.iter().map(|step| step.op.action());
        ops.any(|op| matches!(op, Op::Set(counter, _) | Op::Add(counter, _) if counter.key == tested.key))
    }

    pub fn listed(&self) -> &[u64] {
        self.rare.as_ref().map_or(&[], |rare| &rare.listed)
    }

    /// `None` matches any text.
    pub fn keywords(&self) -> Option<&Keywords> {
        Some(&self.rare.as_ref()?.keywords).filter(|keywords| !keywords.is_empty())
    }

    pub fn cooldown(&self) -> Option<Cooldown> {
        self.rare.as_ref()?.cooldown
    }

    pub fn once(&self) -> Option<Once> {
        self.rare.as_ref()?.once
    }

    pub fn barrier(&self) -> Option<&Barrier> {
        self.rare.as_ref()?.barrier.as_deref()
    }

    pub fn activity(&self) -> Option<&Activity> {
        self.rare.as_ref()?.activity.as_deref()
    }

    /// The bits of the hooks without which this trigger would stay silent.
    pub fn hooks(&self, kind: Kind) -> u32 {
        let kinds = if let Filter::AnyBit(bits) = self.filter { bits } else { u64::MAX };
        let when = |wanted: bool, hook: Hook| if wanted { hook.bit() } else { 0 };
        let on_foot = when(kinds & Via::ON_FOOT != 0, Hook::Walk);
        match self.event {
            Event::Leave if kind == Kind::Room && self.filter == Filter::Any => 0,
            Event::Enter if kinds == Via::DIRECTED => 0,
            Event::Admit | Event::Leave => on_foot | when(kinds & Via::Teleport.bit() != 0, Hook::Teleport),
            Event::Enter | Event::Moved => on_foot | Hook::Arrived.bit(),
            Event::Activity => when(self.activity().is_some_and(|a| a.stops_for(Interrupt::Command)), Hook::Command),
            event => event.hook().map_or(0, Hook::bit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooldown {
    pub pulses: Value,
    pub per_actor: bool,
    /// Triggers with the same name share one cooldown.
    pub name: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Once {
    PerInstance,
    /// Kept in the actor's counter.
    PerActor(Key),
}

#[derive(Debug, Default)]
pub struct Barrier {
    pub deny: Vec<Alias>,
    pub allow: Vec<Alias>,
}

/// A word of a barrier's list, with everything that it could name.
#[derive(Debug)]
pub struct Alias {
    /// In lower case.
    pub word: Box<[u8]>,
    pub class: Option<i32>,
    pub race: Option<i32>,
    pub vnum: Option<i32>,
}

#[derive(Debug)]
pub struct Activity {
    pub verb: Box<[u8]>,
    pub tasks: Vec<Task>,
    pub requires: Vec<Cond>,
    /// Percentages, each with its conditions.
    pub speeds: Vec<(Value, Box<[Cond]>)>,
    /// The most helpers that count, and the percentage that each adds.
    pub assist: Option<(i32, Value)>,
    /// One bit for each [`Interrupt`].
    pub interrupts: u8,
    pub resumable: bool,
    pub repeats: bool,
}

impl Activity {
    pub fn stops_for(&self, cause: Interrupt) -> bool {
        self.interrupts & 1 << cause as u8 != 0
    }
}

#[derive(Debug)]
pub struct Task {
    pub pulses: u32,
    pub name: Box<[u8]>,
}
