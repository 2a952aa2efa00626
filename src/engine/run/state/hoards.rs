//! Keeping players from gathering more state in one place than the host can save.
//!
//! The store refuses new state where there is no room, but objects that gained theirs apart could be brought together.

use crate::engine::Cx;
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
