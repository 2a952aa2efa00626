//! The lines of a `== world` section.

use super::traits::read_trait;
use super::words::{Parsed, Words};
use crate::lang::{RoomFlag, Sector};
use crate::stub::{
    AffectFlag, Cue, DIRECTIONS, Exit, ItemType, Kind, Load, Mob, Name, Object, Proc, Restock, Room, Sheet, World,
};

/// The host's `ITEM_` flags that a scenario can give an object, with their bits.
const OBJECT_FLAGS: [(&str, u32); 12] = [
    ("glow", 0),
    ("no_show", 1),
    ("invisible", 5),
    ("no_drop", 7),
    ("returning", 8),
    ("secret", 12),
    ("float", 13),
    ("no_locate", 15),
    ("lit", 18),
    ("transient", 19),
    ("hum", 25),
    ("artifact", 28),
];

/// Where an object can be worn, with the bit of each among the host's wear flags.
const SLOTS: [(&str, u32); 15] = [
    ("finger", 1),
    ("neck", 2),
    ("body", 3),
    ("head", 4),
    ("legs", 5),
    ("feet", 6),
    ("hands", 7),
    ("arms", 8),
    ("shield", 9),
    ("about", 10),
    ("waist", 11),
    ("wrist", 12),
    ("wielded", 13),
    ("held", 14),
    ("quiver", 20),
];

/// What a hand-written proc can answer besides a verb, with the host's `cmd` for it.
const CUES: [(&str, Cue); 12] = [
    ("any", Cue::ANY_VERB),
    ("arrival", Cue::ARRIVAL),
    ("leaving", Cue::Cmd(-75)),
    ("tick", Cue::Cmd(0)),
    ("death", Cue::Cmd(-1)),
    ("round", Cue::Cmd(-102)),
    ("struck", Cue::Cmd(-100)),
    ("nuked", Cue::Cmd(-101)),
    ("blow", Cue::Cmd(1000)),
    ("decay", Cue::Cmd(-200)),
    ("found", Cue::Cmd(-201)),
    ("dispel", Cue::Cmd(-202)),
];

/// Adds a line to `world`. Gives the kind and vnum that it defines, if any.
pub fn parse_line(line: &[u8], world: &mut World) -> Parsed<Option<(Kind, i32)>> {
    let words = &mut Words::new(line);
    let what = words.one_of("a line of the world", &["room", "mob", "obj", "proc", "load", "spell"])?;
    let mut defined = None;
    match what {
        "proc" => world.procs.push(proc(words)?),
        "load" => {
            let (kind, vnum) = (kind(words, 2)?, words.vnum()?);
            words.keyword("in")?;
            let (room, keep) = (words.vnum()?, if words.is_empty() { 1 } else { words.number("a count", 1..=500)? });
            let load = |nth| Load { kind, vnum, room, when: Restock::Below(nth), at_boot: true };
            world.loads.extend((1..=keep).map(load));
        }
        "spell" => {
            let (index, name) = (words.number("a spell number", 1..=675)?, words.name("a name")?);
            let mut traits = Name::CASTABLE | Name::DECLARED;
            while !words.is_empty() {
                traits |= [Name::HOSTILE, Name::AREA][words.index_in("an option", &["hostile", "area"])?];
            }
            world.spells.push(Name { index, name, code: Vec::new(), traits });
        }
        _ => {
            let (vnum, name) = (words.vnum()?, words.text("a name")?);
            let kind = match what {
                "room" => room(words, Room::new(vnum, name), world),
                "mob" => mob(words, Mob::new(vnum, name), world),
                _ => object(words, Object::new(vnum, name), world),
            };
            defined = Some((kind?, vnum));
        }
    }
    words.end().map(|()| defined)
}

/// One of the first `among` kinds.
fn kind(words: &mut Words, among: usize) -> Parsed<Kind> {
    Ok([Kind::Mob, Kind::Object, Kind::Room][words.index_in("a kind", &["mob", "obj", "room"][..among])?])
}

fn room(words: &mut Words, mut room: Room, world: &mut World) -> Parsed<Kind> {
    while !words.is_empty() {
        if let Some(dir) = words.try_direction() {
            if room.exits.iter().any(|exit| exit.dir == dir) {
                return Err(format!("this room has two exits {}", DIRECTIONS[dir]));
            }
            room.exits.push(exit(words, dir)?);
            continue;
        }
        let options = ["zone", "dark", "safe", "flag", "sector", "text"];
        match words.one_of("an option or an exit", &[&options[..], &DIRECTIONS].concat())? {
            "zone" => room.zone = words.number("a zone number", 0..=i32::MAX)?,
            "dark" => room.flags |= Room::DARK,
            "safe" => room.flags |= Room::SAFE,
            "flag" => room.flags |= 1 << words.named::<RoomFlag>("a room flag")? as u32,
            "sector" => room.sector = words.named::<Sector>("a sector")? as i32,
            _ => room.description = words.text("a description")?,
        }
    }
    world.rooms.push(room);
    Ok(Kind::Room)
}

fn exit(words: &mut Words, dir: usize) -> Parsed<Exit> {
    let states = [
        ("door", Exit::DOOR),
        ("closed", Exit::DOOR | Exit::CLOSED),
        ("locked", Exit::DOOR | Exit::CLOSED | Exit::LOCKED),
        ("secret", Exit::DOOR | Exit::CLOSED | Exit::SECRET),
    ];
    let mut exit = Exit { dir, to: words.vnum()?, ..Exit::default() };
    while let Some((_, state)) = states.iter().find(|(name, _)| words.eat(name)) {
        exit.state |= state;
    }
    if words.eat("key") {
        exit.key = words.vnum()?;
        exit.state |= Exit::DOOR;
    }
    Ok(exit)
}

fn mob(words: &mut Words, mut mob: Mob, world: &mut World) -> Parsed<Kind> {
    while !words.is_empty() {
        match read_trait(words, &mut mob.sheet, &["keywords", "spec_die", "shopkeeper", "teacher", "thief"])? {
            None => {}
            Some("keywords") => mob.keywords = words.text("keywords")?,
            Some("spec_die") => mob.sheet.flags |= Sheet::SPEC_DIE,
            Some("shopkeeper") => mob.sheet.flags |= Sheet::SHOPKEEPER,
            Some("teacher") => mob.sheet.flags |= Sheet::TEACHER,
            Some(_) => mob.sheet.flags |= Sheet::THIEF,
        }
    }
    // The host knows a thief by its class and this keyword.
    if mob.sheet.flags & Sheet::THIEF != 0 {
        mob.keywords.extend(b" thief");
    }
    world.mobs.push(mob);
    Ok(Kind::Mob)
}

fn object(words: &mut Words, mut obj: Object, world: &mut World) -> Parsed<Kind> {
    let options = [
        "keywords",
        "weapon",
        "food",
        "container",
        "potion",
        "key",
        "switch",
        "drink",
        "portal",
        "type",
        "hidden",
        "proclib",
        "fixed",
        "crumbles",
        "soulbound",
        "cursed",
        "enchanted",
        "flag",
        "slot",
        "value",
        "cost",
        "grants",
        "extra",
        "casts",
        "scroll",
        "wand",
        "staff",
        "missile",
        "quiver",
    ];
    while !words.is_empty() {
        match words.one_of("an option", &options)? {
            "keywords" => obj.keywords = words.text("keywords")?,
            "hidden" => obj.flags |= Object::HIDDEN,
            "proclib" => obj.flags |= Object::PROCLIB,
            "fixed" => obj.flags |= Object::FIXED,
            "crumbles" => obj.flags |= Object::CRUMBLES,
            "soulbound" => obj.flags |= Object::SOULBOUND,
            "cursed" => obj.flags |= Object::CURSED,
            "enchanted" => obj.flags |= Object::ENCHANTED,
            "flag" => obj.extra_flags |= bit(words, "an object flag", &OBJECT_FLAGS)?,
            "slot" => obj.wear_flags |= bit(words, "a slot", &SLOTS)?,
            "value" => {
                let index = words.number("the number of a value", 0..=7)?;
                obj.values[index as usize] = words.number("a value", i32::MIN..=i32::MAX)?;
            }
            "casts" => obj.spell = Some(words.name("a spell")?),
            "cost" => obj.cost = words.number("a cost", 0..=i32::MAX)?,
            "grants" => obj.grants.push(AffectFlag::Named(words.name("an affect flag")?)),
            "extra" => obj.extras.push((words.text("a keyword")?, words.text("its text")?)),
            "type" => obj.item_type = ItemType::Named(words.name("an item type")?),
            "drink" => obj.item_type = ItemType::Named(b"liquid cont".into()),
            "portal" => (obj.item_type, obj.values[0]) = (ItemType::Named(b"teleport".into()), words.vnum()?),
            item_type => obj.item_type = ItemType::Named(item_type.into()),
        }
    }
    world.objects.push(obj);
    Ok(Kind::Object)
}

fn bit(words: &mut Words, what: &str, bits: &[(&'static str, u32)]) -> Parsed<u32> {
    let names: Vec<_> = bits.iter().map(|(name, _)| *name).collect();
    Ok(1 << bits[words.index_in(what, &names)?].1)
}

/// Whose slot a `proc` line is about.
pub fn slot(words: &mut Words) -> Parsed<(Kind, i32)> {
    Ok((kind(words, 3)?, words.vnum()?))
}

/// The name of a proc that the host recognises by its address.
pub fn recognised(words: &mut Words, kind: Kind) -> Parsed<Vec<u8>> {
    let names: &[_] = match kind {
        Kind::Mob => &["smith", "assoc_founder", "world_quest", "very_angry_npc"],
        Kind::Object => &[
            "ship_obj_proc",
            "epic_stone",
            "castlewall",
            "ballista",
            "battering_ram",
            "catapult",
            "barb",
            "flame_of_north",
            "zion_dispator",
            "zion_netheril",
        ],
        Kind::Room => &["storage_locker"],
    };
    words.one_of("a proc that the host recognises", names).map(Vec::from)
}

pub fn proc(words: &mut Words) -> Parsed<Proc> {
    let (kind, vnum) = slot(words)?;
    if words.one_of("`on` or `is`", &["on", "is"])? == "is" {
        return Ok(Proc { kind, vnum, cue: Cue::Recognised(recognised(words, kind)?), prints: Vec::new(), returns: 0 });
    }
    let cue = match CUES.into_iter().find(|(name, _)| words.eat(name)) {
        Some((_, cue)) => cue,
        None => Cue::Verb(words.word("a verb or an occasion")?.into()),
    };
    let mut proc = Proc { kind, vnum, cue, prints: Vec::new(), returns: 0 };
    while !words.is_empty() {
        match words.one_of("an option", &["prints", "returns"])? {
            "prints" => proc.prints = words.text("the text")?,
            _ => proc.returns = [0, 1, Proc::LEAVE_VETO][words.index_in("a result", &["0", "1", "veto"])?],
        }
    }
    Ok(proc)
}
