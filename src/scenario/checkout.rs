//! A real checkout as a world for the stub.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::Scenario;
use super::triggers::Triggers;
use crate::area::{self, Checkout};
use crate::lang::lints::framing;
use crate::lang::{self, NameTable, Named, Size, Vocabulary};
use crate::stub::{AffectFlag, Exit, ItemType, Kind, Load, Mob, Name, Object, Restock, Room, Sheet, Table, World};

pub struct RealWorld {
    pub root: PathBuf,
    /// Its zones stay empty until they are reset.
    pub world: World,
}

impl RealWorld {
    /// The checkout that a scenario's file is in, if the scenario has no rooms of its own.
    pub fn around(file: &Path) -> Option<PathBuf> {
        Checkout::root_of(file).filter(|_| Scenario::read(file).is_ok_and(|scenario| !scenario.has_rooms()))
    }

    /// The areas' trigger sources as they are now, or failing those `areas/world.trg`.
    pub fn triggers(&self) -> Result<Option<Arc<Triggers>>, String> {
        let files = Checkout::open(&self.root)?.trigger_files();
        // The MUD's own make_trg joins these, and refuses more than the engine does.
        for path in files.iter().filter(|path| path.parent().is_some_and(|folder| folder.ends_with("trg"))) {
            let bytes = lang::read_file(path).map_err(|e| format!("cannot read {}: {e}", path.display()))?;
            framing::count_records(&bytes).map_err(|(line, why)| format!("{}:{line}: {why}", path.display()))?;
        }
        (!files.is_empty()).then(|| Triggers::from_files(&files).map(Arc::new)).transpose()
    }

    pub fn read(folder: &Path) -> Result<Self, String> {
        let checkout = Checkout::open(folder)?;
        checkout.preload();
        let mut world = World {
            rooms: checkout.rooms().iter().map(room).collect(),
            mobs: checkout.mobs().iter().map(|real| mob(real, &checkout)).collect(),
            objects: checkout.objects().iter().map(object).collect(),
            tables: tables(&checkout),
            ..World::default()
        };
        add_resets(&mut world, checkout.zones());
        match checkout.unreadable().first() {
            Some(problem) => Err(problem.clone()),
            None => Ok(Self { root: checkout.root().into(), world }),
        }
    }
}

/// The stub's flags for those of the host's `bits` that are set.
fn translate(flags: u64, bits: &[(u32, i32)]) -> i32 {
    bits.iter().filter(|(bit, _)| flags >> bit & 1 != 0).map(|(_, flag)| flag).sum()
}

fn room(real: &area::Room) -> Room {
    let exit = |exit: &area::Exit| Exit {
        dir: exit.dir as usize,
        to: exit.to,
        state: if exit.door { Exit::DOOR } else { 0 },
        key: exit.key,
    };
    Room {
        vnum: real.vnum,
        zone: real.zone,
        name: real.name.clone(),
        description: real.description.clone(),
        // The stub's room flags are the host's.
        flags: real.flags as u32,
        sector: real.sector,
        exits: real.exits.iter().map(exit).collect(),
    }
}

fn affect_flags(words: [u64; 4]) -> Vec<AffectFlag> {
    let flags = words.into_iter().enumerate().flat_map(|(word, bits)| {
        (0..u64::BITS).filter(move |bit| bits >> bit & 1 != 0).map(move |bit| AffectFlag::Bit(word, bit))
    });
    flags.collect()
}

fn mob(real: &area::Mob, checkout: &Checkout) -> Mob {
    let class = checkout.names(lang::Table::Classes).and_then(|names| names.name(real.classes.trailing_zeros() as i32));
    let race = checkout.names(lang::Table::Races).and_then(|names| names.exact(real.race.as_bytes()));
    let shopkeeper = if checkout.is_shopkeeper(real.vnum) { Sheet::SHOPKEEPER } else { 0 };
    let asleep = if real.loads_asleep() { Sheet::ASLEEP } else { 0 };
    let sheet = Sheet {
        level: real.level.clamp(1, 127),
        hit_points: real.hit_points,
        class: class.unwrap_or_default().into(),
        race: race.map(|_| real.race.as_str()).unwrap_or_default().into(),
        sex: real.sex,
        align: real.alignment,
        size: usize::try_from(real.size.saturating_sub(1))
            .ok()
            .and_then(|index| Size::ALL.get(index).copied())
            .unwrap_or(Size::Medium),
        mob_flags: lang::MobFlag::ALL.iter().map(|flag| flag.bit()).sum::<u32>() & real.flags as u32,
        innate: affect_flags(real.affects),
        flags: shopkeeper | asleep | translate(real.flags, &[(15, Sheet::TEACHER), (23, Sheet::SPEC_DIE)]),
        ..Sheet::mob()
    };
    Mob { vnum: real.vnum, short: real.short.clone(), keywords: real.keywords.clone(), sheet }
}

fn object(real: &area::Object) -> Object {
    Object {
        vnum: real.vnum,
        short: real.short.clone(),
        keywords: real.keywords.clone(),
        item_type: ItemType::Number(real.item_type),
        flags: translate(!real.wear_flags, &[(0, Object::FIXED)]),
        extra_flags: real.extra_flags as u32,
        wear_flags: 0,
        values: real.values,
        cost: real.cost,
        grants: affect_flags(real.grants),
        extras: Vec::new(),
        spell: None,
    }
}

fn entry(index: i32, name: &str, traits: u32) -> Name {
    Name { index, name: name.into(), code: name.to_ascii_uppercase().into(), traits }
}

/// One entry for each race. The checkout lists its code first, and then its name if that is known.
fn races(names: &NameTable) -> Vec<Name> {
    let mut races = BTreeMap::new();
    for (name, id) in names.iter() {
        races.entry(id).or_insert_with(|| entry(id, name, 0)).name = name.into();
    }
    races.into_values().collect()
}

/// A table that the checkout's sources do not show stays the stub's own.
fn tables(checkout: &Checkout) -> Vec<(Table, Vec<Name>)> {
    let each = |names: &NameTable, make: &dyn Fn(&str, i32) -> Option<Name>| -> Vec<Name> {
        names.iter().filter_map(|(name, id)| make(name, id)).collect()
    };
    let mut tables = Vec::new();
    for table in lang::Table::ALL {
        let Some(names) = checkout.names(table) else { continue };
        let plainly = || each(names, &|name, id| Some(entry(id, name, 0)));
        match table {
            lang::Table::Verbs => {
                // The stub numbers verbs by their order, so a gap needs a placeholder.
                let level = |id| if checkout.privileged(id) { Name::STAFF_LEVEL } else { 0 };
                let last = names.iter().map(|(_, id)| id).max().unwrap_or(0);
                let verbs = (1..=last).map(|id| entry(id - 1, names.name(id).unwrap_or(""), level(id)));
                tables.push((Table::Verbs, verbs.collect()));
            }
            lang::Table::Spells => {
                let traits = |spell: lang::SpellTraits| {
                    let cast = if spell.needs_object { Name::CAST_AT_OBJECTS } else { Name::CASTABLE };
                    u32::from(spell.castable) * cast
                        + u32::from(spell.hostile) * Name::HOSTILE
                        + u32::from(spell.untargeted) * Name::AREA
                };
                tables
                    .push((Table::Spells, each(names, &|name, id| Some(entry(id, name, traits(checkout.spell(id)))))));
            }
            lang::Table::Classes => {
                tables.push((Table::Classes, each(names, &|name, bit| Some(entry(bit + 1, name, 0)))))
            }
            lang::Table::Races => tables.push((Table::Races, races(names))),
            lang::Table::Applies => tables.push((Table::Applies, plainly())),
            lang::Table::ItemTypes => tables.push((Table::ItemTypes, plainly())),
            lang::Table::Affs => tables.extend((0..).zip(Table::AFFECTS).map(|(word, table)| {
                (table, each(names, &|name, id| (id / 64 == word).then(|| entry(id % 64, name, 0))))
            })),
        }
    }
    tables
}

/// Doors take their reset state at once. Every mob and object loads, whatever its chance.
fn add_resets(world: &mut World, zones: &[area::Zone]) {
    let rooms: HashMap<_, _> = world.rooms.iter().enumerate().rev().map(|(index, room)| (room.vnum, index)).collect();
    let mut stock = HashMap::new();
    let mut mob_room = -1;
    for reset in zones.iter().flat_map(|zone| &zone.resets) {
        let [vnum, second, third, _] = reset.args;
        let mut one_more =
            |kind| Restock::Below(*stock.entry((kind, vnum, third)).and_modify(|n| *n += 1).or_insert(1));
        let (kind, room, when) = match reset.command {
            'M' | 'F' | 'R' => {
                mob_room = third;
                (Kind::Mob, third, one_more(Kind::Mob))
            }
            'O' => (Kind::Object, third, one_more(Kind::Object)),
            'G' => (Kind::Object, mob_room, Restock::Carried),
            'E' => (Kind::Object, mob_room, Restock::Worn),
            'D' => {
                let exits = rooms.get(&vnum).map(|&index| &mut world.rooms[index].exits);
                if let Some(exit) = exits.into_iter().flatten().find(|exit| exit.dir as i32 == second) {
                    exit.state |=
                        [0, Exit::CLOSED, Exit::CLOSED | Exit::LOCKED, Exit::CLOSED | Exit::LOCKED][third as usize & 3];
                    exit.state |= translate(third as u64, &[(2, Exit::SECRET)]);
                }
                continue;
            }
            _ => continue,
        };
        world.loads.push(Load { kind, vnum, room, when, at_boot: false });
    }
}
