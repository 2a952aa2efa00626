//! Where a cooldown is kept: on the instance, or with `per actor` on the player.

use crate::engine::Cx;
use crate::engine::records::slot::Slot;
use crate::engine::run::Run;
use crate::lang::limits::{PULSES_PER_SECOND, SECONDS};
use crate::lang::*;
use crate::world::{Thing, World};

/// Part of a trigger's key.
const COOLDOWN: u64 = 2;

/// A cooldown with a name has the same key whichever trigger starts it.
pub fn named_cooldown(name: Key) -> Key {
    name.child(KeyKind::Timer, 0)
}

pub fn cooldown_key(slot: &Slot, trigger: &Trigger, cooldown: Cooldown, on_actor: bool) -> Key {
    let own = trigger.key.child(KeyKind::Timer, COOLDOWN);
    match cooldown.name {
        Some(name) => named_cooldown(name),
        // Records that share this trigger have a cooldown each.
        None if on_actor => own.child(KeyKind::Timer, (slot.vnum as u64) << 32),
        None => own,
    }
}

impl<W: World> Cx<'_, W> {
    /// Pulses until the cooldown of that name ends.
    pub fn cooling(&self, owner: Thing, name: Key) -> Option<u32> {
        self.time_left(owner, named_cooldown(name), SECONDS * PULSES_PER_SECOND)
    }
}

impl<W: World> Run<'_, '_, W> {
    fn cooldown_place(&mut self, cooldown: Cooldown) -> (Thing, Key) {
        let actor = if cooldown.per_actor { self.answering_for_actor() } else { None };
        let key = cooldown_key(self.slot, self.trigger(), cooldown, actor.is_some());
        (actor.map_or(self.scene.me, Thing::Char), key)
    }

    /// In pulses.
    pub fn cooldown_left(&mut self, cooldown: Cooldown) -> Option<u32> {
        let (owner, key) = self.cooldown_place(cooldown);
        let longest = self.longest(cooldown.pulses);
        let left = match cooldown.name {
            Some(name) => self.cooling(owner, name),
            None => self.time_left(owner, key, longest),
        };
        left.or_else(|| {
            // Version 1 of the saved state kept each player's on the object.
            let (Thing::Obj(_), Thing::Char(actor)) = (self.scene.me, owner) else { return None };
            let own = self.trigger().key.child(KeyKind::Timer, COOLDOWN);
            self.time_left(self.scene.me, own.child(KeyKind::Timer, (self.w.player_id(actor)? as u64) << 1), longest)
        })
    }

    /// False, with a line in the log, if there is no room for it.
    pub fn start_cooldown(&mut self, cooldown: Cooldown) -> bool {
        let (owner, key) = self.cooldown_place(cooldown);
        let pulses = self.pulses(cooldown.pulses);
        self.start_deadline(owner, key, pulses)
    }
}
