//! A parsed trigger file. Names are already numbers, and flow is already jumps.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::values::*;
use super::{Event, Hook, Key, Keywords, Text};

#[derive(Debug, Default)]
pub struct Program {
    /// Those that loaded, in file order.
    pub records: Vec<Record>,
    /// Every counter's name, in lower case.
    pub counters: FxHashMap<Key, Box<[u8]>>,
    /// Every signal's and activity's name, in lower case.
    pub labels: FxHashMap<Key, Box<[u8]>>,
}

#[derive(Debug)]
pub struct Record {
    pub kind: Kind,
    pub vnum: i32,
    pub line: u32,
    /// Each `LIKE` is replaced by the triggers that it names.
    pub triggers: Vec<Rc<Trigger>>,
}

#[derive(Debug)]
pub struct Trigger {
    pub event: Event,
    pub line: u32,
    /// The root of the keys of its state: its record, its `T` line, and how many with that line precede it.
    pub key: Key,
    pub filter: Filter,
    pub chance: u8,
    pub conditions: Box<[Cond]>,
    pub silent: bool,
    pub overlap: Overlap,
    pub steps: Box<[Step]>,
    pub rare: Option<Box<Rare>>,
}

/// What few triggers have, apart so that the rest stay small.
#[derive(Debug, Default)]
pub struct Rare {
    pub keywords: Keywords,
    /// Whether any of its lines names `summons`.
    pub names_summons: bool,
    pub cooldown: Option<Cooldown>,
    pub once: Option<Once>,
    pub barrier: Option<Box<Barrier>>,
    pub activity: Option<Box<Activity>>,
}

/// An event's own argument, as a test of one number that each occurrence has:
/// a verb, a vnum, an hour, a kind's bit, a name's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Any,
    Is(u64),
    AtLeast(u64),
    AnyBit(u64),
    /// `PULSE`
    Every(i32),
    /// `HPBELOW`
    Below(i32),
}

impl Filter {
    /// [`passes`](Self::passes), for an event whose filter is `Any` or `Is`.
    #[inline(always)]
    pub fn is_any_or(&self, subject: u64) -> bool {
        if let Self::Is(wanted) = *self { subject == wanted } else { true }
    }

    #[inline(always)]
    pub fn passes(&self, subject: u64) -> bool {
        match *self {
            Self::Is(wanted) => subject == wanted,
            Self::AtLeast(least) => subject >= least,
            Self::AnyBit(bits) => subject & bits != 0,
            Self::Any | Self::Every(_) | Self::Below(_) => true,
        }
    }
}

impl Trigger {
    /// `None` matches any text.
    #[inline]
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
        let hook = match self.event {
            Event::Leave if kind == Kind::Room && self.filter == Filter::Any => return 0,
            Event::Enter if kinds == Via::DIRECTED => return 0,
            Event::Admit | Event::Leave => return on_foot | when(kinds & Via::Teleport.bit() != 0, Hook::Teleport),
            Event::Enter | Event::Moved => return on_foot | Hook::Arrived.bit(),
            Event::Activity if self.activity().is_some_and(|a| a.stops_for(Interrupt::Command)) => Hook::Command,
            Event::Barrier => Hook::Walk,
            Event::Verb => Hook::Command,
            Event::Get => Hook::Get,
            Event::Drop => Hook::Drop,
            Event::Wear => Hook::Wear,
            Event::Remove => Hook::Remove,
            Event::Consume => Hook::Consume,
            Event::Offer => Hook::Offer,
            Event::Bribe => Hook::Bribe,
            Event::Door => Hook::Door,
            Event::Cast => Hook::Cast,
            Event::Hurt => Hook::Hurt,
            Event::Crit => Hook::Crit,
            Event::Act => Hook::Act,
            Event::Reset => Hook::Reset,
            Event::Login => Hook::Login,
            _ => return 0,
        };
        hook.bit()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooldown {
    pub pulses: u32,
    pub per_actor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Once {
    PerInstance,
    /// Kept in the actor's counter.
    PerActor(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// The mob, or an object's holder.
    Me,
    /// In an event without one, an object's holder.
    Actor,
    /// A condition's default: in an event without an actor, `Me`.
    ActorOrMe,
    Ally,
    Victim,
    Opponent,
    Enemies,
    Random,
    Players,
    Group,
    Named,
    Mob(i32),
    Summons,
}

impl Who {
    pub fn is_plural(self) -> bool {
        matches!(self, Self::Enemies | Self::Players | Self::Group | Self::Mob(_) | Self::Summons)
    }
}

/// A `<who>` or a `<what>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The mob, object or room itself.
    Me,
    Who(Who),
    Item,
    Obj(i32),
    Floor,
    /// The rest hold counters or hear signals only.
    Room,
    Zone,
    /// The newest live instance.
    First(Kind, i32),
    Every(Kind, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub key: Key,
    pub on: Target,
}

/// In a list, each must hold, except that a run joined by `or` needs only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cond {
    pub line: u32,
    pub negated: bool,
    pub or_next: bool,
    pub check: Check,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Character(Who, Trait),
    Counter(Counter, Cmp),
    Chance(u8),
    Room(i32),
    Zone(i32),
    Hour(Cmp),
    Light,
    Pcs(Scope, Cmp),
    Mobs(i32, Scope, Cmp),
    Objs(i32, Cmp),
    Door(i32, Dir, DoorState),
    Where(Location),
    ItemVnum(i32),
    ItemType(i32),
    Amount(Cmp),
    Type(DamageType),
    Dir(Dir),
    Via(Via),
}

/// Something that may be true of one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Carrying(i32),
    Wearing(i32),
    Has(i32),
    HasMany(i32, Cmp),
    Worn(Box<WornSet>),
    Class(i32),
    Race(i32),
    Sex(Sex),
    IsPc,
    Staff,
    Fighting,
    CanSee,
    Remembered,
    Level(Cmp),
    Align(Cmp),
    Hp(Cmp),
    Hits(Cmp),
    GroupSize(Cmp),
    Pool(Pool, Cmp),
    Stat(Stat, Cmp),
    Skill(i32, Cmp),
    Position(Position),
    Vnum(i32),
    Affect(i32),
    Busy(Option<Key>),
    /// A check of the room that they are in.
    Surroundings(Box<Check>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WornSet {
    /// Sorted. Empty for anything.
    pub vnums: Vec<i32>,
    pub count: Cmp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub line: u32,
    /// The step that follows it, past any `Jump` or `Stop`; or the number of steps.
    pub next: u16,
    pub op: Op,
}

/// Jumps are indices into the trigger's steps, and only go forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    /// Goes on if the conditions hold, and otherwise jumps.
    When(Box<[Cond]>, u16),
    /// Jumps to one of these, by its share of the total weight.
    Pick(Box<[Choice]>, u32),
    Jump(u16),
    Stop,
    Wait(u32),
    Block,
    ScalePercent(i32),
    ScaleTo(i32),
    At(i32, Box<Op>),
    /// With a `Who`, once for each of them as the actor.
    Signal(Key, Target, Option<Box<Who>>),

    Say(Text),
    Emote(Text),
    Echo(Text),
    ZoneEcho(Text),
    Send(Who, Box<Text>),
    Around(Who, Box<Text>),

    Set(Counter, i32),
    Add(Counter, i32),
    /// A `set` or `add` of anything but a fixed number.
    Reckon(Box<Reckon>),
    Remember(Who),
    /// `None` is everybody.
    Forget(Option<Who>),

    LoadMob {
        vnum: i32,
        count: i32,
    },
    LoadObj(Box<LoadObj>),
    Give(i32, Who),
    Take {
        vnum: i32,
        count: i32,
        from: Who,
    },
    Purge(Target),
    Timer(u32, Target),
    Become(i32),
    Move(Box<Move>),
    Exit(Box<Exit>),

    Attack(Box<Attack>),
    Damage(Amount, Who),
    Heal(Amount, Who),
    /// Without a target: the actor if here, else self.
    Cast {
        spell: i32,
        at: Option<Who>,
        level: Option<u8>,
    },
    Affect(Box<Affect>),
    Unaffect(i32, Who),
    Adjust(Box<Adjust>),
    Lag(u32, Who),
    Knockdown(Who),
    Engage {
        whom: Who,
        by: Who,
    },
    Hunt {
        whom: Who,
        by: Who,
    },
    Do(Box<Command>),
    ItemAbility(u32),

    Begin(Key, Who),
    Cancel(Who),
}

impl Op {
    /// Its `<amount>`, if it takes one.
    pub fn amount(&self) -> Option<Amount> {
        match self {
            Self::Damage(amount, _) | Self::Heal(amount, _) => Some(*amount),
            Self::Attack(attack) => Some(attack.amount),
            Self::Adjust(adjust) => Some(adjust.by.amount),
            Self::Reckon(reckon) => Some(reckon.by.amount),
            _ => None,
        }
    }

    /// The action itself, without any `at`.
    pub fn action(&self) -> &Op {
        if let Self::At(_, op) = self { op } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its weight and those of the choices before it.
    pub up_to: u32,
    pub at: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reckon {
    pub counter: Counter,
    pub adds: bool,
    pub by: Signed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjust {
    pub pool: Pool,
    pub by: Signed,
    pub on: Who,
    /// Whose coins they are, if they are not made from nothing.
    pub from: Option<Who>,
}

/// The vnums of two rooms, meaning any one from the first to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rooms(pub i32, pub i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadObj {
    pub vnum: i32,
    pub count: i32,
    pub holder: Option<Who>,
    pub worn: bool,
    pub inside: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub target: Target,
    pub to: Destination,
    pub via: Via,
    pub style: MoveStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(Rooms),
    Home,
    /// Where self is.
    Here,
    /// Where this record last moved them from.
    Back,
    /// The room where that object is.
    Outside(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveStyle {
    Move,
    Quiet,
    /// These two have their own words, and no lock refuses them.
    Transfer,
    Goto,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub room: i32,
    pub dir: Dir,
    /// `Some(None)` is `to none`.
    pub to: Option<Option<Rooms>>,
    pub state: Option<DoorState>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub amount: Amount,
    /// Without one: the actor, else the opponent.
    pub on: Option<Who>,
    pub damage_type: DamageType,
    pub spread: Spread,
    pub save: Option<Save>,
    pub half: bool,
    /// In pulses; 0 is none.
    pub cooldown: u32,
    /// Without one, `&+r$N strikes you!&n`.
    pub hit: Option<Text>,
    pub miss: Option<Text>,
    pub room: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Affect {
    pub spell: i32,
    pub duration: Duration,
    pub on: Who,
    pub save: Option<Save>,
    /// Apply types with their modifiers.
    pub applies: Vec<(i32, i32)>,
    /// The five `affected_by` words.
    pub bits: [u64; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Ticks(i32),
    Pulses(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub who: Who,
    /// `None` if the rails refuse it or the MUD has no such command.
    pub verb: Option<i32>,
    pub argument: Text,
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
    pub speeds: Vec<(i32, Box<[Cond]>)>,
    /// The most helpers that count, and the percentage that each adds.
    pub assist: Option<(i32, i32)>,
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
