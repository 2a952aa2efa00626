//! `remember` and `forget`.
//!
//! An object is saved with whoever holds it, so it must not grow with the players who touch it. It holds its first few
//! itself. Later ones each hold the memory themselves, under a number that the object is given.

use crate::engine::Cx;
use crate::engine::run::Run;
use crate::lang::limits::{OBJECT_MEMORIES, PLAYER_MEMORIES};
use crate::lang::{Key, KeyKind};
use crate::world::{Char, Keep, Thing, World};

const PLAYER: Key = Key::new(KeyKind::Memory, b"memory");
/// It is of the kind `Memory`, so forgetting everybody removes it, and what players hold under it then means nothing.
const NUMBER: Key = Key::new(KeyKind::Memory, b"number");

impl<W: World> Cx<'_, W> {
    pub fn remembers(&self, owner: Thing, ch: Char) -> bool {
        self.key_on_owner(ch).is_some_and(|key| {
            self.get(owner, key) != 0 || self.key_on_player(owner).is_some_and(|key| self.get(ch.into(), key) != 0)
        })
    }

    fn key_on_owner(&self, ch: Char) -> Option<Key> {
        Some(PLAYER.child(KeyKind::Memory, self.w.player_id(ch)? as u64))
    }

    fn key_on_player(&self, owner: Thing) -> Option<Key> {
        let number = if let Thing::Obj(_) = owner { self.get(owner, NUMBER) } else { 0 };
        (number != 0).then(|| NUMBER.child(KeyKind::Memory, number as u32 as u64))
    }

    fn memories(&self, owner: Thing) -> Vec<(Key, i32)> {
        let memories = self.values(owner).into_iter().filter(|(key, ..)| key.kind() == KeyKind::Memory);
        memories.map(|(key, value, _)| (key, value)).collect()
    }
}

impl<W: World> Run<'_, '_, W> {
    /// Makes self remember or forget a player.
    pub fn set_remembered(&mut self, ch: Char, remembered: bool) {
        let me = self.scene.me;
        let Some(key) = self.key_on_owner(ch) else { return };
        if !remembered {
            self.mark(me, key, 0);
            if let Some(key) = self.key_on_player(me) {
                self.mark(ch.into(), key, 0);
            }
        } else if matches!(me, Thing::Obj(_)) && self.get(me, key) == 0 && self.memories(me).len() >= OBJECT_MEMORIES {
            self.remember_on_player(ch, key);
        } else {
            self.store(me, key, Keep::Saved, |_| 1);
        }
    }

    /// The value is the minute, so that a player who holds as many as they may loses the one that is oldest.
    fn remember_on_player(&mut self, ch: Char, seed: Key) {
        let (me, time) = (self.scene.me, self.w.unix_time());
        if self.get(me, NUMBER) == 0 {
            let parts = [time as u64, self.w.roll(1, 1 << 30) as u64];
            let number = parts.into_iter().fold(seed, |key, part| key.child(KeyKind::Memory, part)).bits() >> 28;
            self.store(me, NUMBER, Keep::Saved, |_| number as i32 | 1);
        }
        let Some(key) = self.key_on_player(me) else { return };
        let held = self.memories(ch.into());
        if held.len() >= PLAYER_MEMORIES
            && self.get(ch.into(), key) == 0
            && let Some(&(oldest, _)) = held.iter().min_by_key(|&&(_, minute)| minute)
        {
            self.mark(ch.into(), oldest, 0);
        }
        self.store(ch.into(), key, Keep::Saved, |_| (time / 60).max(1) as i32);
    }
}
