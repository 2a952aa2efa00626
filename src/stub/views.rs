//! Looking at the running world.

use std::ffi::{c_int, c_void};

use super::blueprint::{c_text, require};
use super::ids::{CharId, ItemId, some};
use super::mud::Mud;
use super::raw::{self, Kind, Table, Totals};
use super::world::{AffectFlag, Exit};
use crate::control::{self, Owner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// `None` for a player.
    pub vnum: Option<i32>,
    pub room: i32,
    pub zone: i32,
    pub hit_points: i32,
    pub max_hit_points: i32,
    pub coins: i32,
    pub align: i32,
    pub exp: i32,
    pub mana: i32,
    pub moves: i32,
    /// The sum of their base statistics.
    pub stats: i32,
    /// One of [`POSITIONS`].
    pub position: &'static str,
    pub opponent: Option<CharId>,
    pub lagged: bool,
    pub staff: bool,
    /// Whether the host still takes it for one.
    pub shopkeeper: bool,
}

pub const POSITIONS: [&str; 6] = ["prone", "sitting", "kneeling", "standing", "resting", "sleeping"];

/// Whatever can have counters. A room or a zone is given by its number.
#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Character(CharId),
    Item(ItemId),
    Room(i32),
    Zone(i32),
}

impl Mud {
    /// What `if counter <name>` would read.
    pub fn counter(&self, holder: Holder, name: &[u8]) -> Option<i32> {
        let live = |address: *mut c_void| (!address.is_null()).then_some(address);
        let owner = match holder {
            Holder::Character(who) => Owner::Character(live(self.character_address(who))?),
            Holder::Item(item) => Owner::Object(live(self.item_address(item))?),
            Holder::Room(vnum) => self.has(Kind::Room, vnum).then_some(Owner::Room(vnum))?,
            Holder::Zone(number) => raw::stub_has_zone(number).then_some(Owner::Zone(number))?,
        };
        // SAFETY: the stub gives an address only for what is in the game, and nothing has run since.
        Some(unsafe { control::counter(owner, name) })
    }

    /// The `nth` character from 0, newest first, of that vnum or any, in that room or anywhere.
    pub fn find_character(&self, vnum: Option<i32>, room: Option<i32>, nth: i32) -> Option<CharId> {
        some(raw::stub_find(Kind::Mob, vnum.unwrap_or(-1), room.unwrap_or(-1), nth)).map(CharId)
    }

    /// Like [`Mud::find_character`]. With a room, only its floor is searched.
    pub fn find_item(&self, vnum: Option<i32>, room: Option<i32>, nth: i32) -> Option<ItemId> {
        some(raw::stub_find(Kind::Object, vnum.unwrap_or(-1), room.unwrap_or(-1), nth)).map(ItemId)
    }

    pub fn character(&self, who: CharId) -> Option<Character> {
        const SLEEPING: c_int = 32;
        const RESTING: c_int = 64;
        let mut view = raw::CharView::default();
        raw::stub_view(who.0, &mut view).then(|| Character {
            vnum: (view.vnum >= 0).then_some(view.vnum),
            room: view.room,
            zone: view.zone,
            hit_points: view.hit,
            max_hit_points: view.max_hit,
            coins: view.coins,
            align: view.align,
            exp: view.exp,
            mana: view.mana,
            moves: view.moves,
            stats: view.stats,
            position: match view.position & !3 {
                SLEEPING => "sleeping",
                RESTING => "resting",
                _ => POSITIONS[(view.position & 3) as usize],
            },
            opponent: some(view.opponent).map(CharId),
            lagged: view.lagged,
            staff: view.staff,
            shopkeeper: view.shopkeeper,
        })
    }

    /// Mobs standing, or objects lying, in a room or anywhere in the game.
    pub fn count(&self, kind: Kind, vnum: i32, room: Option<i32>) -> i32 {
        room.map_or_else(|| raw::stub_count_live(kind, vnum), |room| raw::stub_count_in_room(kind, vnum, room))
    }

    /// Carried or worn, not inside a container.
    pub fn count_held(&self, who: CharId, vnum: i32) -> i32 {
        raw::stub_count_held(who.0, vnum, false)
    }

    pub fn count_worn(&self, who: CharId, vnum: i32) -> i32 {
        raw::stub_count_held(who.0, vnum, true)
    }

    /// Whether the world has this prototype or room.
    pub fn has(&self, kind: Kind, vnum: i32) -> bool {
        raw::stub_exists(kind, vnum)
    }

    /// The number of a spell or skill.
    pub fn spell(&self, name: &[u8]) -> Result<i32, String> {
        require(Table::Spells, "spell or skill", name)
    }

    pub fn affected(&self, who: CharId, spell: i32) -> bool {
        raw::stub_affected(who.0, spell)
    }

    pub fn exit(&self, room: i32, dir: usize) -> Option<Exit> {
        let mut exit = Exit { dir, ..Exit::default() };
        raw::stub_exit(room, dir as i32, &mut exit.to, &mut exit.state).then_some(exit)
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        raw::stub_totals(&mut totals);
        totals
    }

    /// Its `char_data`, or null. For calling the engine's exports directly.
    pub fn character_address(&self, who: CharId) -> *mut c_void {
        raw::stub_address(Kind::Mob, who.0)
    }

    /// Its `obj_data`, or null.
    pub fn item_address(&self, item: ItemId) -> *mut c_void {
        raw::stub_address(Kind::Object, item.0)
    }

    pub fn has_flag(&self, who: CharId, flag: &AffectFlag) -> Result<bool, String> {
        Ok(raw::stub_has_flag(who.0, flag.number()?))
    }

    /// Whether the host would find the proc of that name in the vnum's slot.
    pub fn recognises(&self, kind: Kind, vnum: i32, name: &[u8]) -> bool {
        // SAFETY: the name is a C string that outlives the call, and the stub keeps no pointer to it.
        unsafe { raw::stub_recognises(kind, vnum, c_text(name).as_ptr()) }
    }
}
