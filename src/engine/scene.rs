//! One occurrence of an event, as its triggers see it.

use crate::hint::{likely, unlikely};
use crate::lang::{DamageType, Dir, Heard, Mode, Via};
use crate::world::{Char, Identity, Obj, Place, Room, Thing, World};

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
}

pub type Name = smallvec::SmallVec<[u8; 24]>;

/// What a deferred run remembers of those who may be gone by now.
#[derive(Clone, Default)]
pub struct Past {
    pub actor_name: Option<Name>,
    /// Set when self has died and the run goes on as its room.
    pub my_name: Option<Name>,
    pub my_identity: Option<Identity>,
}

/// What belongs to the one trigger that is firing.
#[derive(Clone, Copy, Default)]
pub struct Firing {
    /// The room of an `at`.
    pub elsewhere: Option<Room>,
    /// `random`, once picked.
    pub random: Option<Option<Char>>,
    /// Where its stretch of the engine's floors starts and ends.
    pub floors: (u32, u32),
}

pub struct Scene<'a> {
    pub me: Thing,
    pub actor: Option<Char>,
    pub victim: Option<Char>,
    pub item: Option<Obj>,
    /// What a trigger's filter tests.
    pub subject: u64,
    /// What a trigger's keywords are matched with, and `${arg}`.
    pub heard: Option<&'a Heard<'a>>,
    /// `${verb}`, `${attack}` or `${task}`; no event has two of them.
    pub label: &'a [u8],
    pub past: Option<&'a Past>,
    pub facts: Facts,
    pub firing: Firing,

    /// Whether any trigger passed its gates.
    pub fired: bool,
    /// Whether any actions may have run, of this event or of one that it set off first.
    pub stirred: bool,
    pub blocked: bool,
    /// Self was purged or replaced, though it may linger until the next pulse.
    pub ended: bool,
    /// This run goes on as self's successor, for whom the record's other triggers are not meant.
    pub replaced: bool,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn new(me: Thing, actor: Option<Char>) -> Self {
        Self {
            me,
            actor,
            victim: None,
            item: None,
            subject: 0,
            heard: None,
            label: b"",
            past: None,
            facts: Facts::default(),
            firing: Firing::default(),
            fired: false,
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
    #[inline]
    pub fn turn_to(&mut self, me: Thing) {
        (self.me, self.ended, self.replaced) = (me, false, false);
    }

    /// Whether self is still in the world.
    #[inline(always)]
    pub fn still_here<W: World>(&mut self, w: &W) -> bool {
        if unlikely(self.ended) {
            false
        } else if let Thing::Char(mob) = self.me {
            w.char(mob).is_some_and(|mob| likely(mob.alive) || self.facts.dying)
        } else if let Thing::Obj(obj) = &mut self.me {
            likely(w.still_in_world(obj))
        } else {
            true
        }
    }

    /// Whether the record's next trigger should be tried.
    #[inline(always)]
    pub fn goes_on<W: World>(&mut self, w: &W) -> bool {
        likely(!self.replaced) && self.still_here(w)
    }

    pub fn text(&self) -> &'a [u8] {
        self.heard.map_or(b"", |heard| heard.text)
    }

    /// False only in an event that never had one.
    #[inline]
    pub fn had_actor(&self) -> bool {
        self.actor.is_some() || self.past.is_some_and(|past| past.actor_name.is_some())
    }
}

/// The place of the outermost container.
#[inline(always)]
pub fn outermost<W: World>(w: &W, obj: Obj) -> Option<Place> {
    let mut place = w.obj(obj)?.place;
    while let Place::Inside(outer) = place {
        place = w.obj(outer)?.place;
    }
    Some(place)
}

/// The room that a thing is in, however deep in bags and hands.
#[inline]
pub fn room_of<W: World>(w: &W, thing: Thing) -> Option<Room> {
    match thing {
        Thing::Char(ch) => Some(w.char(ch)?.room),
        Thing::Room(room) => Some(room),
        Thing::Obj(obj) => room_of_obj(w, obj),
        Thing::Zone(_) => None,
    }
}

fn room_of_obj<W: World>(w: &W, obj: Obj) -> Option<Room> {
    match outermost(w, obj)? {
        Place::Floor(room) => Some(room),
        place => Some(w.char(place.holder()?)?.room),
    }
}

#[inline]
pub fn is_alive<W: World>(w: &W, ch: Char) -> bool {
    w.char(ch).is_some_and(|facts| facts.alive)
}

#[inline]
pub fn is_alive_in<W: World>(w: &W, ch: Char, room: Room) -> bool {
    w.char(ch).is_some_and(|facts| facts.alive && facts.room == room)
}
