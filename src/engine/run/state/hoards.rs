//! Keeping players from gathering more state in one place than the host can save.
//!
//! The store refuses new state where there is no room, but objects that gained theirs apart could be brought together.

use crate::engine::Cx;
use crate::engine::run::Run;
use crate::lang::limits::AFFECTS;
use crate::lang::{Op, Target, Who};
use crate::world::{Char, Obj, Place, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Whether `ch` may not move these there. They are told if so.
    pub fn would_overload(&mut self, ch: Char, objs: &[Obj], to: Place) -> bool {
        let is_refused = self.w.claim_room(objs, to).is_err();
        if is_refused {
            self.w.send(ch, b"There is no room for so many things of that kind in one place.");
        }
        is_refused
    }

    /// `put` has no hook of its own, so this goes by its words, and counts all that they might mean.
    pub fn put_would_overload(&mut self, ch: Char, room: Room, line: &[u8]) -> bool {
        let words: Vec<_> = line.split(|&byte| byte.is_ascii_whitespace() || byte == b'.').skip(1).collect();
        let has_word = |name: &[u8]| !name.is_empty() && words.iter().any(|word| word.eq_ignore_ascii_case(name));
        let is_named = |&obj: &Obj| self.w.keywords(Thing::Obj(obj)).split(u8::is_ascii_whitespace).any(has_word);
        if !self.w.contents(Place::Floor(room)).any(|obj| is_named(&obj)) {
            return false;
        }
        let all = has_word(b"all");
        let objs: Vec<_> = self.w.contents(Place::Carried(ch)).filter(|obj| all || is_named(obj)).collect();
        self.would_overload(ch, &objs, Place::Floor(room))
    }
}

impl<W: World> Run<'_, '_, W> {
    /// False if it would start a counter on its object or its actor, and their save is full. A player could otherwise
    /// fill it on purpose, and take a reward again and again because the note of it is refused.
    pub fn has_room_for_counters(&mut self) -> bool {
        for step in &*self.trigger().steps {
            let (Op::Set(counter, _) | Op::Add(counter, _)) = step.op.action() else { continue };
            let owner = match counter.on {
                Target::Me => Some(self.scene.me),
                Target::Who(Who::Actor) => self.scene.actor.map(Thing::Char),
                _ => None,
            };
            if let Some(owner) = owner.filter(|&owner| self.get(owner, counter.key) == 0 && self.w.is_save_full(owner))
            {
                self.refuse_value(owner);
                self.trace(|| "does nothing but block, because its counter could not be saved".into());
                return false;
            }
        }
        true
    }

    /// It goes by their number alone, so that nobody can escape a curse by what they carry.
    pub fn has_room_for_affect(&mut self, ch: Char) -> bool {
        let has_room = self.w.saved_affects(ch) < AFFECTS;
        if !has_room {
            self.refuse_value(Thing::Char(ch));
        }
        has_room
    }
}
