//! Handing the description of a world to the stub, with its names turned into the host's numbers.

use std::ffi::CString;

use super::raw::{self, Table};
use super::world::{AffectFlag, Cue, ItemType, Name, Object, Proc, Restock, Sheet, World};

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
        // SAFETY: both are C strings that outlive the call, and the stub keeps only copies.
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
            // SAFETY: both are C strings that outlive the call, and the stub keeps only copies.
            unsafe {
                raw::stub_add_room(room.vnum, room.zone, name.as_ptr(), description.as_ptr(), room.flags, room.sector)
            }
            for exit in &room.exits {
                raw::stub_add_exit(exit.dir as i32, exit.to, exit.state, exit.key);
            }
        }
        for mob in &self.mobs {
            let (short, keywords, sheet) = (c_text(&mob.short), c_text(&mob.keywords), mob.sheet.resolve()?);
            // SAFETY: both are C strings that outlive the call, and the stub keeps only copies.
            unsafe { raw::stub_add_mob(mob.vnum, short.as_ptr(), keywords.as_ptr(), &sheet) }
        }
        for obj in &self.objects {
            let (short, keywords) = (c_text(&obj.short), c_text(&obj.keywords));
            let item_type = match &obj.item_type {
                ItemType::Number(number) => *number,
                ItemType::Named(name) => require(Table::ItemTypes, "item type", name)?,
            };
            let Object { flags, cost, extra_flags, wear_flags, values, .. } = *obj;
            let spec =
                raw::Spec { item_type, flags, cost, extra_flags, wear_flags, values, grants: words_of(&obj.grants)? };
            // SAFETY: both are C strings that outlive the call, and the stub keeps only copies.
            unsafe { raw::stub_add_obj(obj.vnum, short.as_ptr(), keywords.as_ptr(), &spec) }
            if let Some(spell) = &obj.spell {
                // SAFETY: the name is a C string that outlives the call, and the stub copies it.
                unsafe { raw::stub_add_spell(c_text(spell).as_ptr()) }
            }
            for (keyword, text) in &obj.extras {
                // SAFETY: both are C strings that outlive the call, and the stub keeps only copies.
                unsafe { raw::stub_add_extra(c_text(keyword).as_ptr(), c_text(text).as_ptr()) }
            }
        }
        self.procs.iter().try_for_each(Proc::send)?;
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

impl AffectFlag {
    /// 64 times its word, plus its bit.
    pub(super) fn number(&self) -> Result<i32, String> {
        match self {
            Self::Bit(word, bit) => Ok(64 * *word as i32 + *bit as i32),
            Self::Named(name) => {
                let look = |(word, table)| require(table, "", name).ok().map(|bit| 64 * word + bit);
                let found = (0..).zip(Table::AFFECTS).find_map(look);
                found.ok_or_else(|| format!("there is no affect flag `{}`", String::from_utf8_lossy(name)))
            }
        }
    }
}

/// As the host keeps them.
fn words_of(flags: &[AffectFlag]) -> Result<[u64; 5], String> {
    let mut words = [0; 5];
    for flag in flags {
        let number = flag.number()? as usize;
        words[number / 64] |= 1 << (number % 64);
    }
    Ok(words)
}

impl Sheet {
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
            // The host numbers both from 1.
            side: self.side.map_or(0, |side| side as i32 + 1),
            size: self.size as i32 + 1,
            hardest_save: self.hardest_save,
            act: self.mob_flags,
            innate: words_of(&self.innate)?,
        })
    }
}

impl Proc {
    /// Before boot this adds it to the world, and afterwards it takes the slot at once.
    pub(super) fn send(&self) -> Result<(), String> {
        let cmd = match &self.cue {
            Cue::Cmd(cmd) => *cmd,
            Cue::Verb(verb) => require(Table::Verbs, "verb", &verb.to_ascii_lowercase())?,
            Cue::Recognised(name) => {
                // SAFETY: the name is a C string that outlives the call, and the stub keeps no pointer to it.
                let known = unsafe { raw::stub_add_recognised(self.kind, self.vnum, c_text(name).as_ptr()) };
                let (kind, name) = (self.kind.noun(), String::from_utf8_lossy(name));
                return if known { Ok(()) } else { Err(format!("the host recognises no {kind} proc `{name}`")) };
            }
        };
        // SAFETY: the text is a C string that outlives the call, and the stub copies it.
        unsafe { raw::stub_add_proc(self.kind, self.vnum, cmd, c_text(&self.prints).as_ptr(), self.returns) }
        Ok(())
    }
}
