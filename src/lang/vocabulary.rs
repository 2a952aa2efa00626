//! What the parser needs to know about a MUD.

use rustc_hash::FxHashMap;

use super::{Hook, Kind};

/// A MUD's lists of names, and the id that goes with a name in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    /// The command number, from 1.
    Verbs,
    /// The number of a spell, skill or tag.
    Spells,
    /// The class's bit number, from 0.
    Classes,
    /// The race's number, by its code.
    Races,
    /// The `APPLY_` number.
    Applies,
    /// 32 times the `affected_by` word (from 0), plus the bit.
    Affs,
    /// The `ITEM_` type.
    ItemTypes,
}

impl Table {
    pub const ALL: [Self; 7] =
        [Self::Verbs, Self::Spells, Self::Classes, Self::Races, Self::Applies, Self::Affs, Self::ItemTypes];

    pub fn noun(self) -> &'static str {
        ["command", "spell", "class", "race code", "apply type", "aff flag", "item type"][self as usize]
    }
}

/// Names in the host's order, in lower case.
#[derive(Clone, Debug, Default)]
pub struct NameTable {
    entries: Vec<(Box<str>, i32)>,
    /// Every prefix of every name, to the entry that it means.
    prefixes: FxHashMap<Box<[u8]>, u32>,
    by_id: FxHashMap<i32, u32>,
}

impl<S: AsRef<str>> FromIterator<(S, i32)> for NameTable {
    fn from_iter<I: IntoIterator<Item = (S, i32)>>(names: I) -> Self {
        let mut table = Self::default();
        for (name, id) in names.into_iter().filter(|(name, _)| !name.as_ref().is_empty()) {
            let name = name.as_ref().to_ascii_lowercase();
            let at = table.entries.len() as u32;
            for end in 1..=name.len() {
                let prefix = &name.as_bytes()[..end];
                let taken = table.prefixes.get(prefix).map(|&other| table.entries[other as usize].0.len());
                if taken.is_none_or(|length| end == name.len() && length != end) {
                    table.prefixes.insert(prefix.into(), at);
                }
            }
            table.by_id.entry(id).or_insert(at);
            table.entries.push((name.into(), id));
        }
        table
    }
}

impl NameTable {
    fn entry(&self, word: &[u8]) -> Option<&(Box<str>, i32)> {
        let at = if word.iter().any(u8::is_ascii_uppercase) {
            self.prefixes.get(&*word.to_ascii_lowercase())
        } else {
            self.prefixes.get(word)
        };
        Some(&self.entries[*at? as usize])
    }

    pub fn exact(&self, word: &[u8]) -> Option<i32> {
        self.entry(word).filter(|(name, _)| name.len() == word.len()).map(|&(_, id)| id)
    }

    /// The exact name, else the first that starts with `word`.
    pub fn abbreviated(&self, word: &[u8]) -> Option<i32> {
        self.entry(word).map(|&(_, id)| id)
    }

    pub fn name(&self, id: i32) -> Option<&str> {
        self.by_id.get(&id).map(|&at| &*self.entries[at as usize].0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.entries.iter().map(|(name, id)| (&**name, *id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpellTraits {
    /// False for a skill or tag.
    pub castable: bool,
    pub hostile: bool,
    /// It can be cast only at an object.
    pub needs_object: bool,
}

/// The defaults accept everything, for when no MUD is at hand.
pub trait Vocabulary {
    fn exists(&self, _kind: Kind, _vnum: i32) -> bool {
        true
    }

    /// `None` leaves that kind of name unchecked.
    fn names(&self, _table: Table) -> Option<&NameTable> {
        None
    }

    /// Whether the command has a minimum level or is grantable.
    fn privileged(&self, _verb: i32) -> bool {
        false
    }

    fn spell(&self, _spell: i32) -> SpellTraits {
        SpellTraits { castable: true, hostile: false, needs_object: false }
    }

    fn has_hook(&self, _hook: Hook) -> bool {
        true
    }

    /// The id of an object's `itemability`, for `HIT` or else for `CMD use`.
    fn item_ability(&self, _vnum: i32, _hit: bool, _argument: &[u8]) -> Result<u32, String> {
        Ok(0)
    }
}

/// A MUD that has every vnum, name and hook.
pub struct AnyWorld;

impl Vocabulary for AnyWorld {}
