//! The running MUD as a [`Vocabulary`].

use std::ffi::CString;

use once_cell::unsync::OnceCell;

use super::Duris;
use super::{bytes, rooms};
use crate::lang::{Hook, Kind, NameTable, SpellTraits, Table, Vocabulary};
use crate::sys;
use crate::world::Words;

/// Made from a `Duris`, and not `Send`, so it too stays on the game thread.
pub struct Names {
    hooks: u32,
    /// Most files never name a race or an apply type, so each table waits for its first use.
    tables: [OnceCell<NameTable>; Table::ALL.len()],
    game_thread: std::marker::PhantomData<*mut ()>,
}

impl Names {
    pub fn new(hooks: u32) -> Self {
        Self { hooks, tables: Default::default(), game_thread: std::marker::PhantomData }
    }
}

/// One of the shim's tables, with ids counted from `first`.
fn read(table: sys::sp_table, first: i32) -> impl Iterator<Item = (String, i32)> {
    // SAFETY: the shim ends each table with a null, and names are static strings.
    let name = move |index| unsafe { bytes(sys::sp_name(table as i32, index)) };
    (0..).map_while(name).map(|name| String::from_utf8_lossy(name).into_owned()).zip(first..)
}

fn race_names() -> impl Iterator<Item = (String, i32)> {
    // SAFETY: the shim gives null past the last race, and names are static strings.
    let name = |race| Some((String::from_utf8_lossy(unsafe { bytes(sys::sp_name_of_race(race)) }?).into_owned(), race));
    (1..).map_while(name)
}

pub fn is_verb(cmd: i32) -> bool {
    (1..sys::SP_MAX_CMD_LIST).contains(&cmd)
}

pub fn privileged(verb: i32) -> bool {
    is_verb(verb) && {
        // SAFETY: the table has MAX_CMD_LIST rows.
        let info = unsafe { &*(&raw const sys::cmd_info).cast::<sys::command_info>().add(verb as usize) };
        info.minimum_level as i32 != 0 || info.grantable as i32 != 0
    }
}

pub fn spell(spell: i32) -> SpellTraits {
    // SAFETY: the shim checks the range.
    let bits = unsafe { sys::sp_spell_traits(spell) } as u32;
    let has = |bit| bits & bit as u32 != 0;
    SpellTraits {
        castable: has(sys::SP_CASTABLE),
        hostile: has(sys::SP_HOSTILE),
        needs_object: has(sys::SP_NEEDS_OBJECT),
        // SAFETY: the shim checks the range.
        untargeted: unsafe { sys::sp_takes_no_target(spell) },
    }
}

impl Vocabulary for Names {
    fn exists(&self, kind: Kind, vnum: i32) -> bool {
        rooms::index_of(kind, vnum).is_some()
    }

    fn own_proc(&self, kind: Kind, vnum: i32) -> Option<String> {
        super::procs::recognised(kind, rooms::index_of(kind, vnum)?)
    }

    fn zone_vnums(&self, vnum: i32) -> std::ops::RangeInclusive<i32> {
        rooms::zone_vnums(vnum)
    }

    fn names(&self, table: Table) -> Option<&NameTable> {
        Some(self.tables[table as usize].get_or_init(|| match table {
            Table::Verbs => read(sys::SP_VERBS, 1).collect(),
            // The host fills the gaps between its spells with this word.
            Table::Spells => read(sys::SP_SPELLS, 0).filter(|(name, _)| name != "Undefined").collect(),
            Table::Classes => read(sys::SP_CLASSES, 0).collect(),
            Table::Races => read(sys::SP_RACES, 1).chain(race_names()).collect(),
            Table::Applies => read(sys::SP_APPLIES, 0).collect(),
            Table::ItemTypes => read(sys::SP_ITEM_TYPES, 0).collect(),
            Table::Affs => (0..5).flat_map(|word| read(sys::SP_AFF1 + word, word as i32 * 64)).collect(),
        }))
    }

    fn privileged(&self, verb: i32) -> bool {
        privileged(verb)
    }

    fn spell(&self, id: i32) -> SpellTraits {
        spell(id)
    }

    fn has_hook(&self, hook: Hook) -> bool {
        self.hooks & hook.bit() != 0
    }

    fn item_ability(&self, vnum: i32, hit: bool, argument: &[u8]) -> Result<u32, String> {
        let argument = CString::new(argument).map_err(|e| e.to_string())?;
        let mut id = 0;
        // SAFETY: a C string in; out comes null or a C string that lasts until the next call.
        match unsafe { bytes(sys::sp_ability_parse(vnum, hit, argument.as_ptr(), &mut id)) } {
            None => Ok(id),
            Some(complaint) => Err(String::from_utf8_lossy(complaint).into_owned()),
        }
    }
}

impl Words for Duris {
    fn vocabulary(&self, hooks: u32) -> Box<dyn Vocabulary> {
        Box::new(Names::new(hooks))
    }
}
