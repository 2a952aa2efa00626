//! The declarations of `legacy_stub/driver.h`.

use std::ffi::{c_char, c_int, c_uint, c_void};

pub const FIRST_PLAYER: u64 = 1 << 62;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Mob,
    Object,
    Room,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["mob", "object", "room"][self as usize]
    }
}

/// The host's name tables.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Verbs,
    Spells,
    Classes,
    Races,
    Applies,
    ItemTypes,
    Affects1,
    Affects2,
    Affects3,
    Affects4,
    Affects5,
}

impl Table {
    pub const AFFECTS: [Self; 5] = [Self::Affects1, Self::Affects2, Self::Affects3, Self::Affects4, Self::Affects5];
}

/// Sums over everything that is in the game.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub characters: i64,
    pub objects: i64,
    /// In copper, in purses and in piles.
    pub coins: i64,
    pub hit_points: i64,
    /// Events waiting in the host's queue.
    pub events: i64,
    pub bytes_sent: i64,
    pub pulses: i64,
}

#[repr(C)]
pub struct Sheet {
    pub level: c_int,
    pub hit: c_int,
    pub class: c_int,
    pub race: c_int,
    pub sex: c_int,
    pub align: c_int,
    pub coins: c_int,
    pub hits: c_int,
    pub frail: c_int,
    pub flags: c_int,
    pub side: c_int,
    pub size: c_int,
    pub hardest_save: c_int,
    pub act: c_uint,
    pub innate: [u64; 5],
}

#[repr(C)]
pub struct Spec {
    pub item_type: c_int,
    pub flags: c_int,
    pub cost: c_int,
    pub extra_flags: c_uint,
    pub wear_flags: c_uint,
    pub values: [c_int; 8],
    pub grants: [u64; 5],
}

#[repr(C)]
#[derive(Default)]
pub struct CharView {
    pub opponent: u64,
    pub vnum: c_int,
    pub room: c_int,
    pub zone: c_int,
    pub hit: c_int,
    pub max_hit: c_int,
    pub coins: c_int,
    pub position: c_int,
    pub align: c_int,
    pub exp: c_int,
    pub mana: c_int,
    pub moves: c_int,
    pub stats: c_int,
    pub lagged: bool,
    pub staff: bool,
    pub shopkeeper: bool,
}

#[repr(C)]
pub enum Place {
    Room,
    Carried,
    Worn,
    Inside,
}

#[repr(C)]
pub enum Deed {
    Watch,
    SetHit,
    Slay,
    Teleport,
    Wander,
    Crit,
    Tame,
    SetSkill,
    SetStat,
    Relog,
    Decay,
    Hour,
    Weather,
    Reset,
    Seed,
    SetAffect,
    SetAsleep,
    SetLinkDead,
    SetDying,
    Morph,
}

pub type Take = extern "C" fn(context: *mut c_void, entry: c_int, who: u64, text: *const u8, length: usize);

// The `safe` functions accept any argument. They still touch the stub's globals, so
// they are only called through the one `Mud`, on the game thread.
unsafe extern "C" {
    /// The engine's record of the hooks that this host has.
    pub static mut studioproc_hooks: c_uint;

    pub fn stub_add_room(
        vnum: c_int,
        zone: c_int,
        name: *const c_char,
        text: *const c_char,
        flags: c_uint,
        sector: c_int,
    );
    pub safe fn stub_add_exit(dir: c_int, to: c_int, info: c_int, key: c_int);
    pub fn stub_add_mob(vnum: c_int, short: *const c_char, keywords: *const c_char, sheet: &Sheet);
    pub fn stub_add_obj(vnum: c_int, short: *const c_char, keywords: *const c_char, spec: &Spec);
    pub fn stub_add_extra(keyword: *const c_char, text: *const c_char);
    pub fn stub_add_spell(name: *const c_char);
    pub fn stub_add_recognised(kind: Kind, vnum: c_int, name: *const c_char) -> bool;
    pub fn stub_add_proc(kind: Kind, vnum: c_int, cmd: c_int, text: *const c_char, result: c_int);
    pub safe fn stub_add_load(kind: Kind, vnum: c_int, room: c_int, place: Place, keep: c_int, at_boot: bool);
    pub safe fn stub_clear_names(table: Table);
    pub fn stub_set_name(table: Table, index: c_int, name: *const c_char, code: *const c_char, traits: c_uint);
    pub fn stub_lookup(table: Table, name: *const c_char) -> c_int;

    pub safe fn stub_configure(mini: bool, counting: bool, hostile: bool, hostile_seed: u64);
    pub safe fn stub_boot();
    pub safe fn stub_reboot();
    pub safe fn stub_destroy();

    pub fn stub_login(name: *const c_char, room: c_int, sheet: &Sheet) -> u64;
    pub safe fn stub_spawn(vnum: c_int, room: c_int) -> u64;
    pub fn stub_item(vnum: c_int, place: Place, at: u64, keyword: *const c_char, text: *const c_char) -> u64;
    pub safe fn stub_find(kind: Kind, vnum: c_int, room: c_int, nth: c_int) -> u64;
    pub fn stub_type(who: u64, line: *const c_char) -> bool;
    pub safe fn stub_deed(deed: Deed, who: u64, other: u64, number: c_int, value: c_int) -> bool;
    pub safe fn stub_pulse();
    pub fn stub_quirk(name: *const c_char, amount: c_int) -> bool;

    pub safe fn stub_view(who: u64, view: &mut CharView) -> bool;
    pub safe fn stub_address(kind: Kind, id: u64) -> *mut c_void;
    pub safe fn stub_count_in_room(kind: Kind, vnum: c_int, room: c_int) -> c_int;
    pub safe fn stub_count_held(who: u64, vnum: c_int, worn_only: bool) -> c_int;
    pub safe fn stub_count_live(kind: Kind, vnum: c_int) -> c_int;
    pub safe fn stub_exists(kind: Kind, vnum: c_int) -> bool;
    pub fn stub_recognises(kind: Kind, vnum: c_int, name: *const c_char) -> bool;
    pub safe fn stub_has_zone(number: c_int) -> bool;
    pub safe fn stub_has_flag(who: u64, flag: c_int) -> bool;
    pub safe fn stub_affected(who: u64, spell: c_int) -> bool;
    pub safe fn stub_exit(room: c_int, dir: c_int, to: &mut c_int, info: &mut c_int) -> bool;
    pub safe fn stub_totals(totals: &mut Totals);
    pub safe fn stub_check();
    pub fn stub_drain(take: Take, context: *mut c_void);
}
