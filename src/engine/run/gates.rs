//! What stands between a trigger that matched and its actions.

use crate::engine::records::entry::State;
use crate::engine::run::Run;
use crate::lang::limits::DEPTH;
use crate::lang::*;
use crate::world::{Char, Keep, Thing, World};

/// Part of a trigger's key.
const ONCE: u64 = 1;

impl<'a, W: World> Run<'a, '_, W> {
    /// `None` if the trigger does not fire. `Some(false)` if it may only block, as when a run of it still waits.
    pub(super) fn pass_gates(&mut self) -> Option<bool> {
        if let Some(reason) = self.passes_by(self.entry, self.scene) {
            self.trace(|| format!("stopped: {reason}"));
            return None;
        }
        if !self.entry.state().is_empty() || self.depth() > DEPTH {
            self.scene.matched |= (self.entry.state() - State::RUNNING).is_empty();
            self.trace_held();
            return None;
        }
        self.scene.matched = true;
        let trigger = self.trigger();
        if trigger.rare.is_some() && !self.may_repeat() {
            return None;
        }
        if let Some(odds) = trigger.chance
            && let Some(roll) = self.loses(odds)
        {
            self.trace(|| format!("stopped by {odds}: rolled {roll}"));
            return None;
        }
        if !trigger.conditions.is_empty() && !self.all_hold(&trigger.conditions) {
            return None;
        }
        if self.entry.overlaps && self.yields_to_waiting_run() {
            self.trace(|| "does nothing but block, because an earlier run still waits".into());
            return Some(false);
        }
        if self.w.has_a_save_filled() && !self.has_room_for_counters() {
            return Some(false);
        }
        (trigger.rare.is_none() || self.mark_firing()).then_some(true)
    }

    /// Whose `once per actor` and `cooldown per actor` these are. A pet counts as its master.
    pub fn answering_for_actor(&mut self) -> Option<Char> {
        let actor = self.one(Who::Actor)?;
        self.masters(actor).last()
    }

    /// Where the trigger's `once` is marked.
    fn once_mark(&mut self, once: Once) -> Option<(Thing, Key)> {
        match once {
            Once::PerInstance => Some((self.scene.me, self.trigger().key.child(KeyKind::Mark, ONCE))),
            Once::PerActor(key) => Some((Thing::Char(self.answering_for_actor()?), key)),
        }
    }

    fn may_repeat(&mut self) -> bool {
        if let Some(once) = self.trigger().once()
            && self.once_mark(once).is_none_or(|(owner, key)| self.get(owner, key) != 0)
        {
            self.trace(|| "stopped by once: it has fired before".into());
            return false;
        }
        if let Some(left) = self.trigger().cooldown().and_then(|cooldown| self.cooldown_left(cooldown)) {
            self.trace(|| format!("stopped by cooldown: {} seconds left", f64::from(left) / 4.0));
            return false;
        }
        true
    }

    /// A `once` that cannot be marked must not fire, or it would fire every time.
    fn mark_firing(&mut self) -> bool {
        if self.trigger().cooldown().is_some_and(|cooldown| !self.start_cooldown(cooldown)) {
            return false;
        }
        let mark = self.trigger().once().and_then(|once| self.once_mark(once));
        mark.is_none_or(|(owner, key)| self.store(owner, key, Keep::Saved, |_| 1))
    }
}
