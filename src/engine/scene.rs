//! One occurrence of an event, as its triggers see it.

use crate::engine::whereabouts::{is_alive, is_in_world};
use crate::lang::*;
use crate::world::{Char, Identity, Obj, Pin, Thing, World};

/// The parts of a scene that stay true however long a run waits.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub amount: i32,
    /// The verb that was typed, or the spell; 0 is none.
    pub verb: i32,
    pub spell: i32,
    pub dir: Option<Dir>,
    pub via: Option<Via>,
    pub mode: Option<Mode>,
    pub damage_type: Option<DamageType>,
    pub progress: u8,
    /// The actor is hidden staff, so nothing may be printed that others can see.
    pub muted: bool,
    /// Self is dead, and this is its `DEATH`.
    pub dying: bool,
    /// A `wait` has passed, so a target may have walked away.
    pub waited: bool,
    /// This signal was sent by a run whose prices are late, so its own are.
    pub sent_late: bool,
    /// This signal's actor left its sender during a `wait`.
    pub actor_left: bool,
    /// The actor of this signal or activity did nothing to set it off.
    pub bystander: bool,
    /// A blow of a `swing` set this off.
    pub extra_blow: bool,
}

/// The name of somebody or something that may have gone by the time that it is printed.
#[derive(Clone)]
pub struct Name {
    pub text: smallvec::SmallVec<[u8; 24]>,
    pub known_to: KnownTo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KnownTo {
    All,
    /// A player's side of the racewar.
    Side(i32),
    /// A player who was hidden, invisible or disguised.
    Nobody,
}

/// What a deferred run remembers of those who may be gone by now.
#[derive(Clone, Default)]
pub struct Past {
    pub actor_name: Option<Name>,
    /// Set when self has died and the run goes on as its room.
    pub my_name: Option<Name>,
    pub my_identity: Option<Identity>,
    /// The player whose pet it was.
    pub my_master: Option<Pin>,
}

pub struct Scene<'a> {
    pub me: Thing,
    pub actor: Option<Char>,
    pub victim: Option<Char>,
    /// Who struck the last blow, or in `DAMAGED` is about to strike. In `DEATH` the actor may be their master.
    pub killer: Option<Char>,
    pub item: Option<Obj>,
    /// What a trigger's filter tests.
    pub subject: u64,
    /// What a trigger's keywords are matched with, and `${arg}`.
    pub heard: Option<&'a Heard<'a>>,
    /// `${verb}`, `${attack}`, `${task}` or the outline of what a mob saw; no event has two of them.
    pub label: &'a [u8],
    pub past: Option<&'a Past>,
    pub facts: Facts,

    /// Whether the event reached any trigger, whatever its gates then said.
    pub matched: bool,
    /// Whether any actions may have run, of this event or of one that it set off first.
    pub stirred: bool,
    pub blocked: bool,
    /// Self was purged or replaced, though it may linger until the next pulse.
    pub ended: bool,
    /// This run goes on as self's successor, for whom the record's other triggers are not meant.
    pub replaced: bool,
}

impl<'a> Scene<'a> {
    pub fn new(me: Thing, actor: Option<Char>) -> Self {
        Self {
            me,
            actor,
            victim: None,
            killer: None,
            item: None,
            subject: 0,
            heard: None,
            label: b"",
            past: None,
            facts: Facts::default(),
            matched: false,
            stirred: false,
            blocked: false,
            ended: false,
            replaced: false,
        }
    }

    /// An event of an object, which is also its `item`.
    pub fn about(obj: Obj, actor: Option<Char>) -> Self {
        Self { item: Some(obj), ..Self::new(Thing::Obj(obj), actor) }
    }

    /// The same occurrence, for its next hearer.
    pub fn turn_to(&mut self, me: Thing) {
        (self.me, self.ended, self.replaced) = (me, false, false);
    }

    /// Whether self is still in the world.
    pub fn still_here<W: World>(&mut self, w: &W) -> bool {
        match self.me {
            _ if self.ended => false,
            Thing::Char(mob) if self.facts.dying => w.char(mob).is_some(),
            Thing::Char(mob) => is_alive(w, mob),
            _ => is_in_world(w, &mut self.me),
        }
    }

    pub fn text(&self) -> &'a [u8] {
        self.heard.map_or(b"", |heard| heard.text)
    }

    /// False only in an event that never had one.
    pub fn had_actor(&self) -> bool {
        self.actor.is_some() || self.past.is_some_and(|past| past.actor_name.is_some())
    }
}
