//! What stands between a trigger that matched and its actions.

use super::fire::has_keywords;
use super::run::Run;
use crate::hint::unlikely;
use crate::lang::limits::DEPTH;
use crate::lang::*;
use crate::world::{Keep, Thing, World};

/// Parts of a trigger's key.
const ONCE: u64 = 1;
const COOLDOWN: u64 = 2;

impl<'a, W: World> Run<'a, '_, W> {
    /// Runs the trigger if its gates let it, and says whether they did. `wary` is for a run that is traced or too deep.
    #[inline(always)]
    pub fn attempt(&mut self, wary: bool, quietly: impl FnOnce(&mut Self)) -> bool {
        if unlikely(wary || !self.entry.is_open()) {
            if !self.apart().attempt_with_care() {
                return false;
            }
        } else if self.each_holds::<false>(&self.trigger().conditions) {
            self.begin(false, quietly);
        } else {
            return false;
        }
        (self.scene.fired, self.scene.stirred) = (true, true);
        true
    }

    #[inline(never)]
    fn attempt_with_care(&mut self) -> bool {
        if !has_keywords(self.entry, self.scene) {
            return false;
        }
        if self.entry.state() != 0 || self.depth() > DEPTH {
            self.trace_held(self.slot, self.entry);
            return false;
        }
        match self.shielded(Self::pass_gates).flatten() {
            None => return false,
            Some(true) => self.begin(self.e.is_tracing(), |run| run.execute(0)),
            Some(false) => self.look_ahead(0),
        }
        true
    }

    /// `Some(false)` if it fires, but must leave the actions to a run that still waits.
    fn pass_gates(&mut self) -> Option<bool> {
        let trigger = self.trigger();
        if trigger.rare.is_some() && !self.may_repeat() {
            return None;
        }
        if trigger.chance < 100 {
            let roll = self.w.roll(1, 100);
            if roll > trigger.chance.into() {
                self.trace(|| format!("stopped by chance {}: rolled {roll}", trigger.chance));
                return None;
            }
        }
        if !trigger.conditions.is_empty() && !self.all_hold(&trigger.conditions) {
            return None;
        }
        if self.entry.overlaps && self.yields_to_waiting_run() {
            self.trace(|| "does nothing but block, because an earlier run still waits".into());
            return Some(false);
        }
        (trigger.rare.is_none() || self.mark_firing()).then_some(true)
    }

    /// Where the trigger's `once` is marked.
    fn once_mark(&mut self, once: Once) -> Option<(Thing, Key)> {
        match once {
            Once::PerInstance => Some((self.scene.me, self.trigger().key.child(KeyKind::Mark, ONCE))),
            Once::PerActor(key) => Some((Thing::Char(self.one(Who::Actor)?), key)),
        }
    }

    fn cooldown_key(&mut self, cooldown: Cooldown) -> Key {
        let key = self.trigger().key.child(KeyKind::Timer, COOLDOWN);
        let actor = if cooldown.per_actor { self.one(Who::Actor) } else { None };
        let id = actor.and_then(|actor| match self.w.player_id(actor) {
            Some(id) => Some((id as u64) << 1),
            None => Some((self.w.pin(Thing::Char(actor))?.identity().1 as u64) << 1 | 1),
        });
        id.map_or(key, |id| key.child(KeyKind::Timer, id))
    }

    #[inline(never)]
    fn may_repeat(&mut self) -> bool {
        if let Some(once) = self.trigger().once()
            && self.once_mark(once).is_none_or(|(owner, key)| self.get(owner, key) != 0)
        {
            self.trace(|| "stopped by once: it has fired before".into());
            return false;
        }
        if let Some(cooldown) = self.trigger().cooldown() {
            let key = self.cooldown_key(cooldown);
            if let Some(left) = self.time_left(self.scene.me, key, cooldown.pulses) {
                self.trace(|| format!("stopped by cooldown: {} seconds left", f64::from(left) / 4.0));
                return false;
            }
        }
        true
    }

    /// A `once` that cannot be marked must not fire, or it would fire every time.
    #[inline(never)]
    fn mark_firing(&mut self) -> bool {
        if let Some(cooldown) = self.trigger().cooldown() {
            let key = self.cooldown_key(cooldown);
            if !self.start_timer(key, cooldown.pulses, cooldown.per_actor) {
                return false;
            }
        }
        let mark = self.trigger().once().and_then(|once| self.once_mark(once));
        mark.is_none_or(|(owner, key)| self.store(owner, key, Keep::Saved, |_| 1))
    }
}
