//! Making things happen in the running world.

use std::ptr;

use super::blueprint::c_text;
use super::ids::{CharId, ItemId, some};
use super::mud::Mud;
use super::raw::{self, Deed};
use super::world::{Proc, Sheet, State};
use crate::lang::{Stat, Weather};

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Room(i32),
    Carried(CharId),
    Worn(CharId),
    Inside(ItemId),
}

impl Mud {
    /// Brings on one of the host's rare troubles. False if there is none of that name.
    pub fn quirk(&mut self, name: &str, amount: i32) -> bool {
        // SAFETY: the name is a C string that outlives the call, and the stub only compares it.
        unsafe { raw::stub_quirk(c_text(name.as_bytes()).as_ptr(), amount) }
    }

    /// Lets that many quarter seconds pass.
    pub fn pulse(&mut self, count: u32) {
        (0..count).for_each(|_| raw::stub_pulse());
    }

    pub fn login(&mut self, name: &[u8], room: i32, sheet: &Sheet) -> Result<CharId, String> {
        let sheet = sheet.resolve()?;
        // SAFETY: the name is a C string that outlives the call, and the stub keeps only a copy.
        let id = unsafe { raw::stub_login(c_text(name).as_ptr(), room, &sheet) };
        some(id).map(CharId).ok_or_else(|| format!("there is no room {room}"))
    }

    pub fn spawn(&mut self, vnum: i32, room: i32) -> Option<CharId> {
        some(raw::stub_spawn(vnum, room)).map(CharId)
    }

    /// With `extra`, a keyword and its text, it is a saved item that has this extra description.
    pub fn item(&mut self, vnum: i32, place: Place, extra: Option<(&[u8], &[u8])>) -> Option<ItemId> {
        let (place, at) = match place {
            Place::Room(room) => (raw::Place::Room, room as u64),
            Place::Carried(who) => (raw::Place::Carried, who.0),
            Place::Worn(who) => (raw::Place::Worn, who.0),
            Place::Inside(container) => (raw::Place::Inside, container.0),
        };
        let extra = extra.map(|(keyword, text)| (c_text(keyword), c_text(text)));
        let (keyword, text) = extra.as_ref().map_or((ptr::null(), ptr::null()), |(k, t)| (k.as_ptr(), t.as_ptr()));
        // SAFETY: both point into `extra`, which outlives the call, or are null, which means no description.
        some(unsafe { raw::stub_item(vnum, place, at, keyword, text) }).map(ItemId)
    }

    /// A lagged player's line waits its turn.
    pub fn type_line(&mut self, who: CharId, line: &[u8]) -> bool {
        // SAFETY: the line is a C string that outlives the call, and the stub keeps only a copy.
        let send = || unsafe { raw::stub_type(who.0, c_text(line).as_ptr()) };
        // Only staff can ask for a reload.
        if self.character(who).is_some_and(|ch| ch.staff) { self.in_folder(send).unwrap_or(false) } else { send() }
    }

    /// Journals a mob's output, as a player's always is.
    pub fn watch(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Watch, who.0, 0, 0, 0)
    }

    /// At 0 or less, they die.
    pub fn set_hit_points(&mut self, who: CharId, hit_points: i32) -> bool {
        raw::stub_deed(Deed::SetHit, who.0, 0, hit_points, 0)
    }

    pub fn slay(&mut self, who: CharId, killer: CharId) -> bool {
        raw::stub_deed(Deed::Slay, who.0, killer.0, 0, 0)
    }

    /// As the spell does.
    pub fn teleport(&mut self, who: CharId, room: i32) -> bool {
        raw::stub_deed(Deed::Teleport, who.0, 0, room, 0)
    }

    /// A step of a mob's own accord, which no interpreter sees.
    pub fn wander(&mut self, who: CharId, dir: usize) -> bool {
        raw::stub_deed(Deed::Wander, who.0, 0, dir as i32, 0)
    }

    /// Their next blow is a critical hit.
    pub fn make_critical(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Crit, who.0, 0, 0, 0)
    }

    pub fn tame(&mut self, pet: CharId, master: CharId) -> bool {
        raw::stub_deed(Deed::Tame, pet.0, master.0, 0, 0)
    }

    pub fn set_skill(&mut self, who: CharId, skill: i32, value: i32) -> bool {
        raw::stub_deed(Deed::SetSkill, who.0, 0, skill, value)
    }

    pub fn set_stat(&mut self, who: CharId, stat: Stat, value: i32) -> bool {
        raw::stub_deed(Deed::SetStat, who.0, 0, stat as i32, value)
    }

    /// Only a player can be link-dead. The error is for a flag that the host does not have.
    pub fn set_state(&mut self, who: CharId, state: &State, on: bool) -> Result<bool, String> {
        let (deed, number) = match state {
            State::Flag(flag) => (Deed::SetAffect, flag.number()?),
            State::Asleep => (Deed::SetAsleep, 0),
            State::Dying => (Deed::SetDying, 0),
            State::LinkDead => (Deed::SetLinkDead, 0),
        };
        Ok(raw::stub_deed(deed, who.0, 0, number, on.into()))
    }

    /// Gives a player the shape of that mob. Their id then means the mob, until they change back.
    pub fn morph(&mut self, who: CharId, vnum: i32) -> bool {
        raw::stub_deed(Deed::Morph, who.0, 0, vnum, 0)
    }

    /// Overwrites the vnum's slot, as the host does for a new ship or guildhall.
    pub fn assign_proc(&mut self, proc: &Proc) -> Result<(), String> {
        proc.send()
    }

    /// Saves, frees and loads a player. One who died or quit is only loaded.
    pub fn relog(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Relog, who.0, 0, 0, 0)
    }

    pub fn decay(&mut self, item: ItemId) -> bool {
        raw::stub_deed(Deed::Decay, item.0, 0, 0, 0)
    }

    pub fn set_weather(&mut self, measure: Weather, value: i32) {
        raw::stub_deed(Deed::Weather, 0, 0, measure as i32, value);
    }

    pub fn set_hour(&mut self, hour: i32) {
        raw::stub_deed(Deed::Hour, 0, 0, hour, 0);
    }

    /// `zone` is its number.
    pub fn reset_zone(&mut self, zone: i32) -> bool {
        raw::stub_deed(Deed::Reset, 0, 0, zone, 0)
    }

    pub fn seed(&mut self, seed: u64) {
        raw::stub_deed(Deed::Seed, 0, seed, 0, 0);
    }
}
