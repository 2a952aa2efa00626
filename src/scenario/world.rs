//! The lines of a `== world` section.

use super::words::{Parsed, Words};
use crate::stub::{Cue, DIRECTIONS, Exit, ItemType, Kind, Load, Mob, Name, Object, Proc, Restock, Room, Sheet, World};

const MOST: i32 = 1_000_000_000;

/// What a player and a mob can both be given.
const SHEET: [&str; 12] =
    ["level", "hp", "class", "race", "sex", "align", "coins", "hits", "frail", "tough", "saves", "hidden"];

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
            let traits = Name::CASTABLE | if words.eat("hostile") { Name::HOSTILE } else { 0 };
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
        match words.one_of("an option or an exit", &[&["zone", "dark", "safe", "text"][..], &DIRECTIONS].concat())? {
            "zone" => room.zone = words.number("a zone number", 0..=i32::MAX)?,
            "dark" => room.flags |= Room::DARK,
            "safe" => room.flags |= Room::SAFE,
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

/// Reads one option into the sheet. If it is one of `own`, gives it to the caller instead.
pub fn sheet_option(words: &mut Words, sheet: &mut Sheet, own: &[&'static str]) -> Parsed<Option<&'static str>> {
    match words.one_of("an option", &[&SHEET, own].concat())? {
        "level" => sheet.level = words.number("a level", 1..=62)?,
        "hp" => sheet.hit_points = words.number("hit points", 1..=2 * MOST)?,
        "class" => sheet.class = words.name("a class")?,
        "race" => sheet.race = words.name("a race")?,
        "sex" => sheet.sex = words.index_in("a sex", &["n", "m", "f", "neutral", "male", "female"])? as i32 % 3,
        "align" => sheet.align = words.number("an alignment", -1000..=1000)?,
        "coins" => sheet.coins = words.number("a number of coins", 0..=2 * MOST)?,
        "hits" => sheet.hits = words.number("an amount of damage", 0..=MOST)?,
        "frail" => sheet.frail = words.number("a multiplier", 0..=1000)?,
        "saves" => sheet.flags |= Sheet::SAVES,
        "tough" => sheet.flags |= Sheet::TOUGH,
        "hidden" => sheet.flags |= Sheet::HIDDEN,
        other => return Ok(Some(other)),
    }
    Ok(None)
}

fn mob(words: &mut Words, mut mob: Mob, world: &mut World) -> Parsed<Kind> {
    while !words.is_empty() {
        match sheet_option(words, &mut mob.sheet, &["keywords", "spec_die", "shopkeeper", "teacher", "thief"])? {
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
        "cursed",
    ];
    while !words.is_empty() {
        match words.one_of("an option", &options)? {
            "keywords" => obj.keywords = words.text("keywords")?,
            "hidden" => obj.flags |= Object::HIDDEN,
            "proclib" => obj.flags |= Object::PROCLIB,
            "fixed" => obj.flags |= Object::FIXED,
            "crumbles" => obj.flags |= Object::CRUMBLES,
            "cursed" => obj.flags |= Object::CURSED,
            "type" => obj.item_type = ItemType::Named(words.name("an item type")?),
            "drink" => obj.item_type = ItemType::Named(b"liquid cont".into()),
            "portal" => (obj.item_type, obj.leads_to) = (ItemType::Named(b"teleport".into()), words.vnum()?),
            item_type => obj.item_type = ItemType::Named(item_type.into()),
        }
    }
    world.objects.push(obj);
    Ok(Kind::Object)
}

fn proc(words: &mut Words) -> Parsed<Proc> {
    let (kind, vnum) = (kind(words, 3)?, words.vnum()?);
    words.keyword("on")?;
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
