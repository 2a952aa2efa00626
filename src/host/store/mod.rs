//! Stored values on characters and objects.
//!
//! | Owner | Saved values | The rest |
//! |---|---|---|
//! | a player | [`players`] | [`players`] |
//! | a mob | none, unless it is a player in another shape | [`unsaved`] |
//! | an object | [`objects`] | [`unsaved`] |

mod copyover;
mod descriptions;
mod obj_affects;
mod objects;
pub mod players;
mod record;
mod saved;
mod space;
mod unsaved;

use super::chars::{self, present};
use super::objects::locate;
use super::{Duris, identity};
use crate::lang::*;
use crate::sys::{self, P_obj};
use crate::world::*;

pub use space::forget_measures;

/// For a new boot.
pub fn forget_all() {
    unsaved::forget_all();
    space::forget_filling();
}

/// Whether the host saves rows in a database rather than one file for each player.
fn is_current_tree() -> bool {
    // SAFETY: the shim takes nothing and only returns a constant.
    unsafe { sys::sp_saves_rows }
}

impl Duris {
    /// Runs a shim that only allocates or frees parts of one object. Unlike an effect it can move nothing, so every
    /// handle stays good.
    fn allocate(&mut self, call: impl FnOnce()) {
        call();
        // SAFETY: only the game thread touches the shim's flag.
        if unsafe { (&raw mut sys::sp_threw).replace(false) } {
            super::rethrow();
        }
    }
}

fn unsaved_value(owner: Option<Identity>, key: Key) -> i32 {
    owner.map_or(0, |owner| unsaved::get(owner, key))
}

/// A mob that is nobody's shape. All its values are unsaved.
fn plain_mob(owner: Thing) -> Option<Identity> {
    match owner {
        Thing::Char(ch) if !players::is_player(ch) && chars::original(ch).is_none() => identity::of_char(ch),
        _ => None,
    }
}

/// Of an owner that may have saved values.
#[inline(never)]
fn saved_or_unsaved(owner: Thing, key: Key) -> i32 {
    let saved = match owner {
        Thing::Char(ch) => {
            players::player_behind(ch).and_then(|player| player_entry(ch, player, key)).map_or(0, |entry| entry.value)
        }
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        Thing::Obj(obj) => locate(obj).map_or(0, |obj| unsafe { saved::read(obj) }.get(key)),
        Thing::Room(_) | Thing::Zone(_) => return 0,
    };
    match owner {
        _ if saved != 0 => saved,
        Thing::Char(ch) if players::is_player(ch) => 0,
        _ => unsaved_value(identity::of(owner), key),
    }
}

/// A player's own marks, such as where they last arrived, do not pass to their shape.
fn player_entry(ch: Char, player: Char, key: Key) -> Option<players::Entry> {
    players::find(player, key).filter(|entry| ch == player || entry.keep == Keep::Saved)
}

#[inline(never)]
fn update_char(host: &mut Duris, ch: Char, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
    if let Some(player) = players::player_behind(ch) {
        let found = player_entry(ch, player, key);
        if ch == player || found.is_some() || keep == Keep::Saved {
            let old = found.map_or(0, |entry| entry.value);
            let new = change(old);
            if found.is_none() && new != 0 && keep == Keep::Saved {
                space::or_overdraw(space::claim_on_player(player), key.kind())?;
            }
            return if new == old { Ok(old) } else { players::set(host, player, found, key, keep, new).map(|()| old) };
        }
    }
    identity::of_char(ch).map_or(Ok(0), |mob| unsaved::update(mob, key, change))
}

/// # Safety
/// `obj` is live.
#[inline(never)]
unsafe fn update_obj(
    host: &mut Duris,
    obj: P_obj,
    key: Key,
    keep: Keep,
    change: impl FnOnce(i32) -> i32,
) -> Result<i32, Full> {
    // SAFETY: the caller passes a live object, and nothing here frees it.
    unsafe {
        let saved = saved::read(obj);
        let old = saved.get(key);
        if old == 0 && (keep == Keep::Transient || unsaved_value(identity::of_obj(obj), key) != 0) {
            return unsaved::update(identity::give_obj(obj), key, change);
        }
        let new = change(old);
        if new == old { Ok(old) } else { objects::set(host, obj, saved, key, new).map(|()| old) }
    }
}

impl Store for Duris {
    #[inline]
    fn stored(&self, owner: Thing, key: Key) -> i32 {
        match plain_mob(owner) {
            Some(mob) => unsaved::get(mob, key),
            None => saved_or_unsaved(owner, key),
        }
    }

    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)> {
        let mut values = Vec::new();
        match owner {
            Thing::Char(ch) => {
                let entries = players::player_behind(ch).into_iter().flat_map(players::entries);
                let is_theirs = |entry: &players::Entry| {
                    entry.keep == Keep::Saved
                        || players::is_player(ch) && entry.value != 0 && entry.key != identity::SERIAL
                };
                values.extend(entries.filter(is_theirs).map(|entry| (entry.key, entry.value, entry.keep)));
            }
            Thing::Obj(obj) => {
                // SAFETY: `locate` gives only a live object, and no effect has run since.
                let saved = locate(obj).into_iter().flat_map(|obj| unsafe { saved::read(obj) }.values);
                values.extend(saved.map(|(key, value)| (key, value, Keep::Saved)));
            }
            Thing::Room(_) | Thing::Zone(_) => return values,
        }
        if !matches!(owner, Thing::Char(ch) if players::is_player(ch)) {
            let unsaved = identity::of(owner).into_iter().flat_map(unsaved::all);
            values.extend(unsaved.map(|(key, value)| (key, value, Keep::Transient)));
        }
        values
    }

    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
        if let Some(mob) = plain_mob(owner) {
            return unsaved::update(mob, key, change);
        }
        match owner {
            Thing::Char(ch) => update_char(self, ch, key, keep, change),
            // SAFETY: `locate` gives only a live object, and no effect has run since.
            Thing::Obj(obj) => locate(obj).map_or(Ok(0), |obj| unsafe { update_obj(self, obj, key, keep, change) }),
            Thing::Room(_) | Thing::Zone(_) => Ok(0),
        }
    }

    fn has_saved_state(&self, obj: Obj) -> bool {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        locate(obj).is_some_and(|obj| unsafe { saved::has_state(obj) })
    }

    fn start_saved_state(&mut self, obj: Obj) -> Result<(), Full> {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        locate(obj).map_or(Ok(()), |obj| unsafe { objects::start_record(self, obj) })
    }

    fn legacy_counters(&self, obj: Obj) -> Vec<(usize, i32)> {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        locate(obj).map_or_else(Vec::new, |obj| unsafe { saved::legacy_counters(obj) })
    }

    fn upgrade_stored(&mut self, obj: Obj, inherited: &[(Key, i32)]) {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        let may_be_bloated = locate(obj).is_some_and(|obj| unsafe { objects::may_be_bloated(obj) });
        let stock = if may_be_bloated { descriptions::Stock::of(self, obj.proto) } else { None };
        if let Some(obj) = locate(obj) {
            // SAFETY: `locate` gives only a live object, and no effect has run since.
            unsafe { objects::upgrade(self, obj, inherited, stock) };
        }
    }

    fn claim_room(&self, objs: &[Obj], to: Place) -> Result<(), Full> {
        // SAFETY: `locate` gives only live objects, and no effect has run since.
        unsafe { space::claim_for_move(objs.iter().copied().filter_map(locate).collect(), to) }
    }

    fn is_save_full(&self, owner: Thing) -> bool {
        match owner {
            Thing::Char(ch) => players::player_behind(ch).is_some_and(space::is_player_full),
            // SAFETY: `locate` gives only a live object, and no effect has run since.
            Thing::Obj(obj) => locate(obj).is_some_and(|obj| unsafe { space::is_holder_full(obj) }),
            Thing::Room(_) | Thing::Zone(_) => false,
        }
    }

    fn saved_affects(&self, ch: Char) -> usize {
        players::saved_affects(ch) - players::entries(ch).filter(|entry| entry.keep == Keep::Saved).count()
    }

    fn is_put(&self, verb: i32) -> bool {
        verb == sys::SP_CMD_PUT
    }

    fn player_behind(&self, ch: Char) -> Option<Char> {
        players::player_behind(ch)
    }

    fn player_id(&self, ch: Char) -> Option<i32> {
        let player = players::player_behind(ch)?;
        with!(present(player), sp_player_id())
    }

    fn pin(&mut self, thing: Thing) -> Option<Pin> {
        identity::pin(self, thing)
    }

    fn identity(&self, thing: Thing) -> Option<Identity> {
        identity::of(thing)
    }

    fn serial(&self, thing: Thing) -> Option<i32> {
        identity::serial(thing)
    }

    fn find(&self, pin: &Pin) -> Option<Thing> {
        identity::find(pin)
    }
}
