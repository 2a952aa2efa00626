//! The description of a world, from which the stub boots.

use std::ffi::CString;

use super::raw;

/// In the host's order.
pub const DIRECTIONS: [&str; 10] =
    ["north", "east", "south", "west", "up", "down", "northwest", "southwest", "northeast", "southeast"];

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
}

#[derive(Clone, Debug, Default)]
pub struct Room {
    pub vnum: i32,
    pub zone: i32,
    pub name: Vec<u8>,
    pub description: Vec<u8>,
    pub flags: u32,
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

    pub fn mob() -> Self {
        let (class, race) = (Vec::new(), Vec::new());
        Self { level: 10, hit_points: 100, class, race, sex: 0, align: 0, coins: 0, hits: 0, frail: 1, flags: 0 }
    }

    pub fn player() -> Self {
        Self { class: b"warrior".into(), race: b"human".into(), sex: 1, ..Self::mob() }
    }

    pub(super) fn resolve(&self) -> Result<raw::Sheet, String> {
        let index = |table, noun, name: &[u8]| if name.is_empty() { Ok(0) } else { require(table, noun, name) };
        Ok(raw::Sheet {
            level: self.level,
            hit: self.hit_points,
            class: index(Table::Classes, "class", &self.class)?,
            race: index(Table::Races, "race", &self.race)?,
            sex: self.sex,
            align: self.align,
            coins: self.coins,
            hits: self.hits,
            frail: self.frail,
            flags: self.flags,
        })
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
    /// The room that a portal leads to.
    pub leads_to: i32,
}

impl Object {
    pub const HIDDEN: i32 = 1;
    pub const PROCLIB: i32 = 2;
    /// Cannot be taken.
    pub const FIXED: i32 = 4;
    /// Is destroyed as it reaches a mortal's hands.
    pub const CRUMBLES: i32 = 8;
    /// Cannot be let go of.
    pub const CURSED: i32 = 16;

    pub const CORPSE_VNUM: i32 = 2;

    /// Its keywords are the words of `short`.
    pub fn new(vnum: i32, short: impl Into<Vec<u8>>) -> Self {
        let short = short.into();
        let item_type = ItemType::Named(b"other".into());
        Self { vnum, keywords: keywords_of(&short), short, item_type, flags: 0, leads_to: 0 }
    }
}

/// When a hand-written proc answers.
#[derive(Clone, Debug)]
pub enum Cue {
    Verb(Vec<u8>),
    /// One of the constants here, or any other `cmd` of the host.
    Cmd(i32),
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
    let mut words = super::without_colour(short).to_ascii_lowercase();
    words.retain(|byte| !b",.!?".contains(byte));
    words
}

/// The text up to its first NUL, which is all that the host would read.
pub(super) fn c_text(text: &[u8]) -> CString {
    let end = memchr::memchr(0, text).unwrap_or(text.len());
    CString::new(&text[..end]).unwrap_or_default()
}

pub(super) fn require(table: Table, noun: &str, name: &[u8]) -> Result<i32, String> {
    // SAFETY: the name is a C string that outlives the call.
    match unsafe { raw::stub_lookup(table, c_text(name).as_ptr()) } {
        index if index >= 0 => Ok(index),
        _ => Err(format!("there is no {noun} `{}`", String::from_utf8_lossy(name))),
    }
}

fn send_names(table: Table, names: &[Name]) {
    for entry in names {
        let (name, code) = (c_text(&entry.name), c_text(&entry.code));
        // SAFETY: the stub copies both strings.
        unsafe { raw::stub_set_name(table, entry.index, name.as_ptr(), code.as_ptr(), entry.traits) }
    }
}

/// Hands the layers to the stub, so that an earlier one overrides a later one.
pub(super) fn send(layers: &[&World]) -> Result<(), String> {
    for (table, names) in layers.iter().rev().flat_map(|world| &world.tables) {
        raw::stub_clear_names(*table);
        send_names(*table, names);
    }
    layers.iter().try_for_each(|world| world.send())
}

impl World {
    fn send(&self) -> Result<(), String> {
        send_names(Table::Spells, &self.spells);
        for room in &self.rooms {
            let (name, description) = (c_text(&room.name), c_text(&room.description));
            // SAFETY: the stub copies both strings.
            unsafe { raw::stub_add_room(room.vnum, room.zone, name.as_ptr(), description.as_ptr(), room.flags) }
            for exit in &room.exits {
                raw::stub_add_exit(exit.dir as i32, exit.to, exit.state, exit.key);
            }
        }
        for mob in &self.mobs {
            let (short, keywords, sheet) = (c_text(&mob.short), c_text(&mob.keywords), mob.sheet.resolve()?);
            // SAFETY: the stub copies both strings.
            unsafe { raw::stub_add_mob(mob.vnum, short.as_ptr(), keywords.as_ptr(), &sheet) }
        }
        for obj in &self.objects {
            let (short, keywords) = (c_text(&obj.short), c_text(&obj.keywords));
            let item_type = match &obj.item_type {
                ItemType::Number(number) => *number,
                ItemType::Named(name) => require(Table::ItemTypes, "item type", name)?,
            };
            // SAFETY: the stub copies both strings.
            unsafe {
                raw::stub_add_obj(obj.vnum, short.as_ptr(), keywords.as_ptr(), item_type, obj.flags, obj.leads_to)
            }
        }
        for proc in &self.procs {
            let cmd = match &proc.cue {
                Cue::Cmd(cmd) => *cmd,
                Cue::Verb(verb) => require(Table::Verbs, "verb", &verb.to_ascii_lowercase())?,
            };
            // SAFETY: the stub copies the string.
            unsafe { raw::stub_add_proc(proc.kind, proc.vnum, cmd, c_text(&proc.prints).as_ptr(), proc.returns) }
        }
        for load in &self.loads {
            let (place, keep) = match load.when {
                Restock::Below(keep) => (raw::Place::Room, keep),
                Restock::Carried => (raw::Place::Carried, 0),
                Restock::Worn => (raw::Place::Worn, 0),
            };
            raw::stub_add_load(load.kind, load.vnum, load.room, place, keep, load.at_boot);
        }
        Ok(())
    }
}
