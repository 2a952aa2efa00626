//! The description of a world, from which the stub boots.

use super::colour::without_colour;
use super::raw::{Kind, Table};
use crate::lang::{Side, Size};

/// In the host's order.
pub const DIRECTIONS: [&str; 10] =
    ["north", "east", "south", "west", "up", "down", "northwest", "southwest", "northeast", "southeast"];

/// Of two entries for one vnum, the first counts. The first room is every player's home.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub rooms: Vec<Room>,
    pub mobs: Vec<Mob>,
    pub objects: Vec<Object>,
    pub procs: Vec<Proc>,
    pub loads: Vec<Load>,
    /// Tables that replace the stub's own.
    pub tables: Vec<(Table, Vec<Name>)>,
    /// Spells added to whichever table is in use.
    pub spells: Vec<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct Name {
    /// Its place in the host's table.
    pub index: i32,
    pub name: Vec<u8>,
    /// A race's code.
    pub code: Vec<u8>,
    /// A verb's minimum level, or a spell's bits.
    pub traits: u32,
}

impl Name {
    pub const STAFF_LEVEL: u32 = 57;
    pub const CASTABLE: u32 = 1 << 26 | 1 << 1;
    pub const CAST_AT_OBJECTS: u32 = 1 << 26 | 1 << 7;
    pub const HOSTILE: u32 = 1 << 17;
    /// It needs no target.
    pub const AREA: u32 = 1 << 14;
    /// A scenario made it up, so nobody expects it to have an effect.
    pub const DECLARED: u32 = 1 << 31;
}

#[derive(Clone, Debug, Default)]
pub struct Room {
    pub vnum: i32,
    pub zone: i32,
    pub name: Vec<u8>,
    pub description: Vec<u8>,
    /// The host's `ROOM_` bits.
    pub flags: u32,
    pub sector: i32,
    pub exits: Vec<Exit>,
}

impl Room {
    pub const DARK: u32 = 1;
    pub const SAFE: u32 = 1 << 11;

    pub fn new(vnum: i32, name: impl Into<Vec<u8>>) -> Self {
        Self { vnum, zone: vnum / 100, name: name.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    /// An index of [`DIRECTIONS`].
    pub dir: usize,
    /// A vnum, or -1 for nowhere.
    pub to: i32,
    pub state: i32,
    /// The key's vnum. With 0, none is needed.
    pub key: i32,
}

impl Exit {
    pub const DOOR: i32 = 1;
    pub const CLOSED: i32 = 2;
    pub const LOCKED: i32 = 4;
    pub const SECRET: i32 = 64;
}

/// A player, or a kind of mob.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub level: i32,
    pub hit_points: i32,
    /// A name of the class table, or empty for none.
    pub class: Vec<u8>,
    /// A name or code of the race table, or empty for none.
    pub race: Vec<u8>,
    /// 0 neutral, 1 male, 2 female.
    pub sex: i32,
    pub align: i32,
    pub coins: i32,
    /// The damage of each blow.
    pub hits: i32,
    /// Multiplies the spell damage taken.
    pub frail: i32,
    pub flags: i32,
    /// Without one, a player's follows from their race, and a mob has none.
    pub side: Option<Side>,
    pub size: Size,
    /// With [`Sheet::SAVES`], the greatest modifier that they still save against.
    pub hardest_save: i32,
    /// The [bits](crate::lang::MobFlag::bit) of a mob's flags.
    pub mob_flags: u32,
    /// The flags that they have without any affect.
    pub innate: Vec<AffectFlag>,
}

/// One of the host's `AFF` flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AffectFlag {
    /// Its word from 0, and its bit from 0.
    Bit(usize, u32),
    /// A name of the host's tables.
    Named(Vec<u8>),
}

/// Something that a character is or is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Flag(AffectFlag),
    Asleep,
    /// Incapacitated by wounds.
    Dying,
    LinkDead,
}

impl Sheet {
    pub const SAVES: i32 = 1;
    pub const TOUGH: i32 = 128;
    pub const STAFF: i32 = 2;
    pub const HIDDEN: i32 = 4;
    pub const SPEC_DIE: i32 = 8;
    pub const SHOPKEEPER: i32 = 16;
    pub const TEACHER: i32 = 32;
    pub const THIEF: i32 = 64;
    pub const ASLEEP: i32 = 256;

    pub fn mob() -> Self {
        let (class, race) = (Vec::new(), Vec::new());
        Self {
            level: 10,
            hit_points: 100,
            class,
            race,
            sex: 0,
            align: 0,
            coins: 0,
            hits: 0,
            frail: 1,
            flags: 0,
            side: None,
            size: Size::Medium,
            hardest_save: i32::MAX,
            mob_flags: crate::lang::MobFlag::Sentinel.bit(),
            innate: Vec::new(),
        }
    }

    pub fn player() -> Self {
        Self { class: b"warrior".into(), race: b"human".into(), sex: 1, ..Self::mob() }
    }
}

#[derive(Clone, Debug)]
pub struct Mob {
    pub vnum: i32,
    pub short: Vec<u8>,
    pub keywords: Vec<u8>,
    pub sheet: Sheet,
}

impl Mob {
    /// Its keywords are the words of `short`.
    pub fn new(vnum: i32, short: impl Into<Vec<u8>>) -> Self {
        let short = short.into();
        Self { vnum, keywords: keywords_of(&short), short, sheet: Sheet::mob() }
    }
}

#[derive(Clone, Debug)]
pub enum ItemType {
    Number(i32),
    /// A name of the item type table.
    Named(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Object {
    pub vnum: i32,
    pub short: Vec<u8>,
    pub keywords: Vec<u8>,
    pub item_type: ItemType,
    pub flags: i32,
    /// The host's `ITEM_` bits.
    pub extra_flags: u32,
    /// The host's `ITEM_WEAR_` bits. With none, it can be worn anywhere.
    pub wear_flags: u32,
    /// The first is the room that a portal leads to.
    pub values: [i32; 8],
    pub cost: i32,
    /// The flags that it is meant to give its wearer.
    pub grants: Vec<AffectFlag>,
    /// Extra descriptions: keywords and text.
    pub extras: Vec<(Vec<u8>, Vec<u8>)>,
    /// What a potion, scroll, wand or staff casts, if its values do not say.
    pub spell: Option<Vec<u8>>,
}

impl Object {
    pub const HIDDEN: i32 = 1;
    pub const PROCLIB: i32 = 2;
    /// Cannot be taken.
    pub const FIXED: i32 = 4;
    /// Is destroyed as it reaches a mortal's hands.
    pub const CRUMBLES: i32 = 8;
    pub const SOULBOUND: i32 = 32;
    /// Cannot be let go of.
    pub const CURSED: i32 = 16;
    /// Has bonuses in its first two places.
    pub const ENCHANTED: i32 = 64;

    pub const CORPSE_VNUM: i32 = 2;

    /// Its keywords are the words of `short`.
    pub fn new(vnum: i32, short: impl Into<Vec<u8>>) -> Self {
        let short = short.into();
        let item_type = ItemType::Named(b"other".into());
        Self {
            vnum,
            keywords: keywords_of(&short),
            short,
            item_type,
            flags: 0,
            extra_flags: 0,
            wear_flags: 0,
            values: [0; 8],
            cost: 0,
            grants: Vec::new(),
            extras: Vec::new(),
            spell: None,
        }
    }
}

/// When a hand-written proc answers.
#[derive(Clone, Debug)]
pub enum Cue {
    Verb(Vec<u8>),
    /// One of the constants here, or any other `cmd` of the host.
    Cmd(i32),
    /// It is the proc of this name, which the host recognises by its address.
    Recognised(Vec<u8>),
}

impl Cue {
    pub const ANY_VERB: Self = Self::Cmd(2000);
    pub const ARRIVAL: Self = Self::Cmd(2001);
}

/// One rule of a hand-written proc, which is in the vnum's slot before the engine boots.
#[derive(Clone, Debug)]
pub struct Proc {
    pub kind: Kind,
    pub vnum: i32,
    pub cue: Cue,
    pub prints: Vec<u8>,
    pub returns: i32,
}

impl Proc {
    pub const LEAVE_VETO: i32 = 0x4c56_544f;
}

/// A mob or object that a reset of the room's zone loads.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub kind: Kind,
    pub vnum: i32,
    pub room: i32,
    pub when: Restock,
    /// Whether boot resets that zone.
    pub at_boot: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Restock {
    /// If the room has fewer than this many.
    Below(i32),
    /// An object for the mob before it, if that was loaded.
    Carried,
    Worn,
}

fn keywords_of(short: &[u8]) -> Vec<u8> {
    let mut words = without_colour(short).to_ascii_lowercase();
    words.retain(|byte| !b",.!?".contains(byte));
    words
}
