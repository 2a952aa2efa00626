//! Asking the host about its own rules.

use std::ffi::CString;

use super::chars::{self, present, whole};
use super::objects::locate;
use super::{Duris, objects, rooms};
use crate::sys;
use crate::world::{Char, Obj, Rules, Zone};

/// The characters that somebody is connected to.
pub fn played() -> impl Iterator<Item = Char> {
    // SAFETY: the shim writes no more pointers than it is told that there is room for.
    unsafe {
        let mut played = vec![std::ptr::null_mut(); sys::sp_played(std::ptr::null_mut(), 0) as usize];
        sys::sp_played(played.as_mut_ptr(), played.len() as i32);
        played.into_iter().filter_map(chars::handle)
    }
}

impl Rules for Duris {
    fn is_helpless(&self, ch: Char) -> bool {
        with!(present(ch), sp_is_able()) != Some(true)
    }

    fn is_only_asleep(&self, ch: Char) -> bool {
        // A mob that is being made is not yet in a room.
        // SAFETY: a `Char` is readable.
        let status = unsafe { (*chars::pointer(ch)).specials.position } as i32 & sys::SP_STAT_MASK;
        status == sys::SP_STAT_SLEEPING && with!(whole(ch), sp_is_immobile()) == Some(false)
    }

    fn sleeps_by_default(&self, mob: Char) -> bool {
        // SAFETY: a mob with a prototype has its `only.npc`.
        let usual = chars::proto(mob).map(|_| unsafe { (*(*chars::pointer(mob)).only.npc).default_pos } as i32);
        usual.is_some_and(|position| position & sys::SP_STAT_MASK == sys::SP_STAT_SLEEPING)
    }

    fn is_morph(&self, ch: Char) -> bool {
        chars::original(ch).is_some()
    }

    fn master_of(&self, ch: Char) -> Option<Char> {
        chars::proto(ch)?;
        chars::handle(with!(present(ch), sp_master())?)
    }

    fn can_speak(&self, ch: Char) -> bool {
        with!(present(ch), sp_can_speak()) == Some(true)
    }

    fn can_emote(&self, ch: Char) -> bool {
        with!(present(ch), sp_can_emote()) == Some(true)
    }

    fn is_enemy(&self, viewer: Char, ch: Char) -> bool {
        present(ch).and_then(|ch| with!(present(viewer), sp_racewar(ch))) == Some(true)
    }

    fn is_concealed(&self, ch: Char) -> bool {
        with!(whole(ch), sp_is_concealed()) != Some(false)
    }

    fn player_side(&self, ch: Char) -> Option<i32> {
        with!(whole(ch), sp_player_side()).filter(|&side| side >= 0)
    }

    fn is_played(&self, ch: Char) -> bool {
        // SAFETY: a `Char` is readable, and the link is only compared.
        !unsafe { (*chars::pointer(ch)).desc }.is_null()
    }

    fn played_in(&self, zone: Zone) -> Vec<Char> {
        let is_in_zone = |&ch: &Char| chars::facts(ch).is_some_and(|facts| rooms::zone_of(facts.room) == zone);
        played().filter(is_in_zone).collect()
    }

    fn tell_finds_player(&self, ch: Char, name: &[u8]) -> bool {
        CString::new(name).is_ok_and(|name| with!(present(ch), sp_tell_finds_player(name.as_ptr())) == Some(true))
    }

    fn is_coins(&self, obj: Obj) -> bool {
        objects::facts(obj).is_some_and(|facts| facts.item_type == sys::SP_ITEM_MONEY)
    }

    fn timer_left(&self, obj: Obj) -> Option<u32> {
        with!(locate(obj), sp_timer_left())?.try_into().ok()
    }

    fn decay(&mut self, obj: Obj) {
        self.effect(|| with!(locate(obj), sp_decay()));
    }
}
