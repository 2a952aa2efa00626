//! What the parser needs to know about a MUD.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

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
    /// The race's number, by its code or its name. The codes come first.
    Races,
    /// The `APPLY_` number.
    Applies,
    /// 64 times the `affected_by` word (from 0), plus the bit.
    Affs,
    /// The `ITEM_` type.
    ItemTypes,
}

impl Table {
    pub const ALL: [Self; 7] =
        [Self::Verbs, Self::Spells, Self::Classes, Self::Races, Self::Applies, Self::Affs, Self::ItemTypes];

    pub fn noun(self) -> &'static str {
        ["command", "spell", "class", "race", "apply type", "aff flag", "item type"][self as usize]
    }
}

/// Names in the host's order, in lower case.
#[derive(Clone, Debug, Default)]
pub struct NameTable {
    entries: Vec<(Box<str>, i32)>,
    /// Indices of `entries`, by name and then in the host's order.
    sorted: Vec<u32>,
    /// By the hash of a whole name, which is what most words are.
    by_hash: FxHashMap<u32, u32>,
    by_id: FxHashMap<i32, u32>,
}

impl<S: AsRef<str>> FromIterator<(S, i32)> for NameTable {
    fn from_iter<I: IntoIterator<Item = (S, i32)>>(names: I) -> Self {
        let named = names.into_iter().filter(|(name, _)| !name.as_ref().is_empty());
        let entries: Vec<(Box<str>, _)> =
            named.map(|(name, id)| (name.as_ref().to_ascii_lowercase().into(), id)).collect();
        let mut sorted: Vec<_> = (0..entries.len() as u32).collect();
        sorted.sort_by_key(|&at| &entries[at as usize].0);
        // Of several entries for one key, the first is the last to be written.
        let backwards = || entries.iter().enumerate().rev().map(|(at, entry)| (entry, at as u32));
        let by_hash = backwards().map(|((name, _), at)| (hash(name.as_bytes()), at)).collect();
        let by_id = backwards().map(|(&(_, id), at)| (id, at)).collect();
        Self { entries, sorted, by_hash, by_id }
    }
}

fn hash(name: &[u8]) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl NameTable {
    fn entry(&self, word: &[u8]) -> Option<&(Box<str>, i32)> {
        let name = |at: u32| self.entries[at as usize].0.as_bytes();
        if let Some(&at) = self.by_hash.get(&hash(word)).filter(|&&at| name(at) == word) {
            return Some(&self.entries[at as usize]);
        }
        let word = word.to_ascii_lowercase();
        let from = &self.sorted[self.sorted.partition_point(|&at| name(at) < &word[..])..];
        let mut fitting = from.iter().copied().take_while(|&at| !word.is_empty() && name(at).starts_with(&word));
        let shortest = fitting.next()?;
        let at = if name(shortest).len() == word.len() { shortest } else { fitting.fold(shortest, u32::min) };
        Some(&self.entries[at as usize])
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
    /// It can be cast with no target, as an area spell is.
    pub untargeted: bool,
}

/// The defaults accept everything, for when no MUD is at hand.
pub trait Vocabulary {
    fn exists(&self, _kind: Kind, _vnum: i32) -> bool {
        true
    }

    /// The vnums of the zone that this one belongs to.
    fn zone_vnums(&self, vnum: i32) -> std::ops::RangeInclusive<i32> {
        vnum / 100 * 100..=(vnum / 100 * 100).saturating_add(99)
    }

    /// The name of its hand-written proc. It need be given only for one that is [recognised](super::recognised).
    fn own_proc(&self, _kind: Kind, _vnum: i32) -> Option<String> {
        None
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
        SpellTraits { castable: true, hostile: false, needs_object: false, untargeted: true }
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
