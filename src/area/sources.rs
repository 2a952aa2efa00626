//! What a MUD has only in its C sources: names, hand-written procs and hooks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::c::makefile::unconditional_flags;
use super::c::{Constants, Token, items, string};
use crate::lang::{Hook, Kind, NameTable, Named, SpellTraits, Table, read_file};

#[derive(Debug, Default)]
pub struct Sources {
    /// In the order of [`Table::ALL`]; `None` where the table was not found.
    pub tables: [Option<NameTable>; 7],
    /// The verbs that have a minimum level or are grantable.
    pub privileged: FxHashSet<i32>,
    /// The spells that can be cast. Any other id is a skill or tag.
    pub spells: FxHashMap<i32, SpellTraits>,
    /// The name of the function assigned to each vnum that the sources spell out.
    pub procs: FxHashMap<(Kind, i32), String>,
    /// One [`Hook::bit`] for each hook in the sources.
    pub hooks: u32,
    pub item_abilities: bool,
}

/// A source file with none of these, which defines none of the arrays, has nothing that we read.
const SIGNS: [&[u8]; 4] = [b"STUDIOPROC_", b")].func", b"_CREATE", b"CMD_GRT"];
const ARRAYS: [&[u8]; 10] = [
    b"command",
    b"class_names_table",
    b"race_names_table",
    b"apply_types",
    b"item_types",
    b"affected1_bits",
    b"affected2_bits",
    b"affected3_bits",
    b"affected4_bits",
    b"affected5_bits",
];

pub(super) fn read_tree(src: &Path) -> Sources {
    let mut paths = Vec::new();
    list(src, 3, &mut paths);
    // The other headers' `#if`s depend on this one.
    paths.sort_by_key(|path| !path.ends_with("config.h"));
    let read = |extensions: &[&str], wanted: fn(&[u8]) -> bool| -> Vec<Vec<u8>> {
        let paths = paths.iter().filter(|path| extensions.iter().any(|e| path.extension() == Some(e.as_ref())));
        paths.filter_map(|path| read_file(path).ok()).filter(|text| wanted(text)).collect()
    };
    let (headers, code) = (read(&["h"], |_| true), read(&["c", "cpp"], is_of_interest));
    let mut sources = read_sources(&read_file(&src.join("Makefile")).unwrap_or_default(), &headers, &code);
    sources.hooks |= patched_hooks(&src.with_file_name("studioproc/hooks"));
    sources
}

/// The hooks that `install` keeps as patches, which `make` applies as it compiles.
fn patched_hooks(folder: &Path) -> u32 {
    let mut paths = Vec::new();
    list(folder, 4, &mut paths);
    paths.retain(|path| path.extension() == Some("patch".as_ref()));
    let patches: Vec<_> = paths.iter().filter_map(|path| read_file(path).ok()).collect();
    let is_patched = |hook: &&Hook| {
        let call = format!("STUDIOPROC_{}(", hook.word());
        patches.iter().any(|patch| memmem::find(patch, call.as_bytes()).is_some())
    };
    Hook::ALL.iter().filter(is_patched).map(|hook| hook.bit()).sum()
}

fn is_of_interest(text: &[u8]) -> bool {
    let defines = |name: &[u8]| {
        memmem::find_iter(text, name).any(|at| {
            let rest = &text[at + name.len()..];
            let close = rest.iter().take(64).position(|&b| b == b']').filter(|_| rest.starts_with(b"["));
            close.is_some_and(|close| matches!(rest[close + 1..].trim_ascii_start(), [b'=', next, ..] if *next != b'='))
        })
    };
    SIGNS.iter().any(|sign| memmem::find(text, sign).is_some()) || ARRAYS.into_iter().any(defines)
}

fn list(folder: &Path, depth: u8, files: &mut Vec<PathBuf>) {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort();
    for path in entries {
        if !path.is_dir() {
            files.push(path);
        } else if depth > 1 && !path.join("Cargo.toml").exists() {
            list(&path, depth - 1, files);
        }
    }
}

/// Reads the texts of a Makefile, of every header, and of the files of code.
pub fn read_sources<T: AsRef<[u8]>>(makefile: &[u8], headers: &[T], code: &[T]) -> Sources {
    let flags = unconditional_flags(makefile);
    let mut constants = Constants::default();
    for flag in flags.split_whitespace().filter_map(|word| word.strip_prefix("-D")) {
        let (name, value) = flag.split_once('=').unwrap_or((flag, "1"));
        constants.define(name.as_bytes(), &[value.as_bytes()]);
    }
    let mut sources = Sources::default();
    for header in headers {
        sources.item_abilities |= constants.read(header.as_ref()).contains(&&b"begin_studio_ability"[..]);
    }
    let mut reader = Reader { sources, arrays: Default::default(), race_codes: Vec::new(), skills: BTreeMap::new() };
    for text in code {
        let mut local = Constants::within(&constants);
        let tokens = local.read(text.as_ref());
        reader.file(&tokens, &local);
    }
    reader.finish(&constants)
}

struct Reader {
    sources: Sources,
    /// In the order of [`ARRAYS`], up to each one's end mark.
    arrays: [Vec<String>; ARRAYS.len()],
    race_codes: Vec<String>,
    skills: BTreeMap<i32, String>,
}

impl Reader {
    fn file(&mut self, tokens: &[Token], constants: &Constants) {
        let mut at = 0;
        while at < tokens.len() {
            at += 1 + match tokens[at..] {
                [b"]", b".", b"funct", b"=", ..] => self.proc(Kind::Room, tokens, at, constants),
                [b"]", b".", b"func", b".", b"mob", b"=", ..] => self.proc(Kind::Mob, tokens, at, constants),
                [b"]", b".", b"func", b".", b"obj", b"=", ..] => self.proc(Kind::Obj, tokens, at, constants),
                [name, b"[", ..] => self.array(name, &tokens[at + 1..]),
                [name @ [b'A'..=b'Z', ..], b"(", ..] => self.call(name, &tokens[at + 1..], constants),
                _ => 0,
            };
        }
    }

    /// This, `call` and `proc` return how many tokens they used up.
    fn array(&mut self, name: Token, tokens: &[Token]) -> usize {
        let Some(which) = ARRAYS.iter().position(|&known| known == name) else { return 0 };
        let Some(close) = tokens.iter().take(8).position(|&token| token == b"]") else { return 0 };
        let [b"=", b"{", ..] = tokens[close + 1..] else { return 0 };
        let (rows, length) = items(&tokens[close + 2..]);
        let column = |column: usize| -> Vec<_> {
            let names = rows.iter().map_while(|&row| match row {
                [b"{", ..] => string(items(row).0.get(column)?.first()?),
                _ => string(row.first()?),
            });
            names.take_while(|name| !name.starts_with("\\n")).collect()
        };
        let names = column(0);
        // Some other file may have a small array of the same name.
        if names.len() > self.arrays[which].len() {
            self.arrays[which] = names;
            if name == b"race_names_table" {
                self.race_codes = column(3);
            }
        }
        close + 2 + length
    }

    fn call(&mut self, name: Token, tokens: &[Token], constants: &Constants) -> usize {
        if let Some(hook) = name.strip_prefix(b"STUDIOPROC_") {
            self.sources.hooks |= Hook::from_word(hook).map_or(0, Hook::bit);
            return 0;
        }
        let creates = [&b"SPELL_CREATE"[..], b"SKILL_CREATE", b"TAG_CREATE", b"POISON_CREATE"];
        let creates = creates.iter().any(|start| name.starts_with(start));
        if !creates && !name.starts_with(b"CMD_") {
            return 0;
        }
        let (arguments, length) = items(tokens);
        if creates {
            self.skill(name, &arguments, constants);
        } else {
            self.command(name, &arguments, constants);
        }
        length
    }

    fn command(&mut self, name: Token, arguments: &[&[Token]], constants: &Constants) -> Option<()> {
        let verb = constants.value(arguments.first()?)?.try_into().ok()?;
        let has_level = |at: usize| arguments.get(at).is_some_and(|level| constants.value(level).is_none_or(|n| n > 0));
        let privileged = match name {
            b"CMD_GRT" => true,
            b"CMD_SOC" => false,
            b"CMD_TRIG" => has_level(1),
            _ => has_level(3),
        };
        self.sources.privileged.remove(&verb);
        self.sources.privileged.extend(privileged.then_some(verb));
        Some(())
    }

    fn skill(&mut self, maker: Token, arguments: &[&[Token]], constants: &Constants) -> Option<()> {
        let (name, id) = (string(arguments.first()?.first()?)?, constants.value(arguments.get(1)?)?);
        let bits = |names: &[&str]| names.iter().filter_map(|name| constants.named(name)).fold(0, |a, b| a | b);
        let in_range = maker == b"POISON_CREATE"
            || (constants.named("FIRST_SPELL").unwrap_or(1)..=constants.named("LAST_SPELL").unwrap_or(999))
                .contains(&id);
        let id = id.try_into().ok()?;
        self.skills.insert(id, name);
        self.sources.spells.remove(&id);
        let (targets, function) = match maker {
            b"POISON_CREATE" => (bits(&["TAR_CHAR_ROOM", "TAR_AGGRO"]), arguments.get(2)?),
            _ if maker.starts_with(b"SPELL") => (constants.value(arguments.get(3)?).unwrap_or(0), arguments.get(4)?),
            _ => return None,
        };
        let aims_at = |names: &[&str]| targets & bits(names) != 0;
        let traits = SpellTraits {
            castable: true,
            hostile: aims_at(&["TAR_AGGRO"]),
            untargeted: aims_at(&["TAR_IGNORE", "TAR_AREA", "TAR_OFFAREA"]),
            needs_object: aims_at(&["TAR_OBJ_INV", "TAR_OBJ_ROOM", "TAR_OBJ_WORLD", "TAR_OBJ_EQUIP"])
                && !aims_at(&[
                    "TAR_IGNORE",
                    "TAR_CHAR_ROOM",
                    "TAR_CHAR_WORLD",
                    "TAR_SELF_ONLY",
                    "TAR_AREA",
                    "TAR_OFFAREA",
                ]),
        };
        self.sources.spells.extend((in_range && !is_null(function.last()?)).then_some((id, traits)));
        Some(())
    }

    /// `world[real_room(5100)].funct = name;`, whose `]` is at `at`. Assignments may be chained.
    fn proc(&mut self, kind: Kind, tokens: &[Token], at: usize, constants: &Constants) -> usize {
        let (before, after) = tokens.split_at(at);
        let [ref before @ .., _, b"[", lookup, b"(", vnum, b")"] = *before else { return 0 };
        let end = after.iter().take(2000).position(|&token| token == b";");
        let Some(function) = end.map(|end| after[end - 1]).filter(|_| lookup.starts_with(b"real_")) else { return 0 };
        let value = |token| constants.value(&[token]).and_then(|vnum| i32::try_from(vnum).ok());
        let vnums = match before.strip_suffix(&[&b"{"[..]]).unwrap_or(before) {
            [.., b"for", b"(", counter, b"=", first, b";", _, b"<=", last, b";", _, b"++", b")"]
                if *counter == vnum =>
            {
                value(first).zip(value(last))
            }
            _ => value(vnum).map(|vnum| (vnum, vnum)),
        };
        for vnum in vnums.into_iter().flat_map(|(first, last)| first..=last).take(1000) {
            if is_null(function) {
                self.sources.procs.remove(&(kind, vnum));
            } else {
                self.sources.procs.insert((kind, vnum), String::from_utf8_lossy(function).into_owned());
            }
        }
        0
    }

    /// Numbers the names as the running MUD does.
    fn finish(mut self, constants: &Constants) -> Sources {
        let [verbs, classes, races, applies, item_types, affs @ ..] = self.arrays;
        let count = |name| constants.named(name).and_then(|n| usize::try_from(n).ok()).unwrap_or(usize::MAX);
        let affs = affs.into_iter().zip(0..).flat_map(|(names, word)| names.into_iter().zip(word * 64..word * 64 + 64));
        let mut tables = Table::ALL.map(|_| NameTable::default());
        tables[Table::Verbs as usize] = verbs.into_iter().zip(1..).collect();
        tables[Table::Spells as usize] = self.skills.into_iter().map(|(id, name)| (name, id)).collect();
        tables[Table::Classes as usize] = classes.into_iter().skip(1).take(count("CLASS_COUNT")).zip(0..).collect();
        let numbered = |races: Vec<String>| races.into_iter().skip(1).take(count("LAST_RACE")).zip(1..);
        // The codes come first, so that a race's number leads back to its code.
        tables[Table::Races as usize] = numbered(self.race_codes).chain(numbered(races)).collect();
        tables[Table::Applies as usize] = applies.into_iter().zip(0..).collect();
        tables[Table::Affs as usize] = affs.collect();
        tables[Table::ItemTypes as usize] = item_types.into_iter().zip(0..).collect();
        self.sources.tables = tables.map(|table| Some(table).filter(|table| table.iter().next().is_some()));
        self.sources
    }
}

fn is_null(token: Token) -> bool {
    matches!(token, b"0" | b"NULL" | b"nullptr")
}
