//! Values stored on characters and objects, and their identities.

use super::*;
use crate::lang::*;

/// Whether a stored value is saved with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Saved,
    Transient,
}

/// The owner holds as many values as it may, or what it is saved with has no room for more.
#[derive(Clone, Copy)]
pub struct Full;

/// A deadline is stored as the clock's reading when it ends. The clock wraps.
pub fn pulses_until(end: i32, now: u32) -> Option<u32> {
    u32::try_from(end.wrapping_sub(now as i32)).ok().filter(|&left| end != 0 && left > 0)
}

pub trait Store {
    /// A character's or object's stored value; 0 if it has none. A player in another shape has their saved values.
    fn stored(&self, owner: Thing, key: Key) -> i32;
    /// The keys of an object's saved values are [short](Key::short).
    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)>;
    /// Replaces a value by what `change` makes of it, and gives the old one. `keep` counts only for a new value, and
    /// only a new value can be refused.
    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full>;

    /// The pulses from `now` to a deadline, unless it has passed.
    fn deadline(&self, owner: Thing, key: Key, now: u32) -> Option<u32> {
        pulses_until(self.stored(owner, key), now)
    }

    /// Saves a deadline under a key of the kind `Timer`, or with no `pulses` ends it. Those that have passed make way.
    fn set_deadline(&mut self, owner: Thing, key: Key, now: u32, pulses: u32) -> Result<(), Full> {
        if self.stored(owner, key) == 0 {
            self.drop_passed_deadlines(owner, now);
        }
        let end = if pulses == 0 { 0 } else { now.wrapping_add(pulses).max(1) };
        self.update(owner, key, Keep::Saved, |_| end as i32).map(drop)
    }

    fn drop_passed_deadlines(&mut self, owner: Thing, now: u32) {
        for (key, end, keep) in self.all_stored(owner) {
            if key.kind() == KeyKind::Timer && pulses_until(end, now).is_none() {
                // Only a new value can be refused.
                let _ = self.update(owner, key, keep, |_| 0);
            }
        }
    }

    /// Whether any version has ever saved state on it. One that the host has just loaded has none, unless restored.
    fn has_saved_state(&self, obj: Obj) -> bool;
    /// Makes [`Self::has_saved_state`] true for good.
    fn start_saved_state(&mut self, obj: Obj) -> Result<(), Full>;
    /// What the legacy engine stored, by slot.
    fn legacy_counters(&self, obj: Obj) -> Vec<(usize, i32)>;
    /// Rewrites its state in today's format, with those of `inherited` that it lacks, and removes what the legacy
    /// engine stored. No limit applies, because these values were stored already.
    fn upgrade_stored(&mut self, obj: Obj, inherited: &[(Key, i32)]);
    /// Makes room in what a place is saved with for the state of objects that are about to be moved there.
    fn claim_room(&self, objs: &[Obj], to: Place) -> Result<(), Full>;
    /// Whether what a player or object is saved with has too little room left for all that one trigger might store.
    fn is_save_full(&self, owner: Thing) -> bool;
    /// How many affects are saved with them, apart from stored values.
    fn saved_affects(&self, ch: Char) -> usize;
    /// Whether it is the verb that puts objects into a container.
    fn is_put(&self, verb: i32) -> bool;
    /// The player themselves, or the one who has taken this mob's shape.
    fn player_behind(&self, ch: Char) -> Option<Char>;
    /// Of a player, in their own shape or another.
    fn player_id(&self, ch: Char) -> Option<i32>;

    /// `None` if it has gone.
    fn pin(&mut self, thing: Thing) -> Option<Pin>;
    /// Whatever was ever pinned has one.
    fn identity(&self, thing: Thing) -> Option<Identity>;
    /// For staff, a number that tells it from all others of its kind that exist. An object gets one now if need be.
    fn serial(&self, thing: Thing) -> Option<i32>;
    /// Wherever it is now, at no cost to speak of. `None` if it has gone, or is a character who is dead or in no room.
    fn find(&self, pin: &Pin) -> Option<Thing>;
}
