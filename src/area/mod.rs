//! A Duris checkout, read with no server running.
//!
//! The areas give rooms, mobs, objects and zones; the C sources give names,
//! hand-written procs and hooks. Each part is read when it is first needed.
//! The `read_` functions take a file's bytes, and skip what they cannot read.
#![forbid(unsafe_code)]

pub mod c;
mod list;
mod prototypes;
mod rooms;
mod scan;
mod sources;
mod zones;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use rustc_hash::{FxHashMap, FxHashSet};

pub use list::{Area, file_for, read_area_list};
pub use prototypes::{Mob, Object, read_mobs, read_objects, read_shopkeepers};
pub use rooms::{Exit, Room, read_rooms};
pub use scan::plain;
pub use sources::{Sources, read_sources};
pub use zones::{Reset, Zone, read_zones};

use crate::lang::lints::Areas;
use crate::lang::{Dir, Hook, Kind, NameTable, SpellTraits, Table, Vocabulary};

/// Records in the order of the area list, and where each vnum's first one is.
struct Indexed<T> {
    all: Vec<T>,
    places: FxHashMap<i32, usize>,
}

impl<T> Indexed<T> {
    fn new(all: Vec<T>, vnum: fn(&T) -> i32) -> Self {
        Self { places: all.iter().enumerate().rev().map(|(at, record)| (vnum(record), at)).collect(), all }
    }

    fn get(&self, vnum: i32) -> Option<&T> {
        self.places.get(&vnum).map(|&at| &self.all[at])
    }
}

/// Where a record is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// An index into [`Checkout::areas`].
    pub area: usize,
    /// The line of its `#vnum`, in the file that [`Checkout::file`] names.
    pub line: u32,
}

pub struct Checkout {
    root: PathBuf,
    areas: Vec<Area>,
    read_rooms: fn(&[u8]) -> Vec<Room>,
    rooms: OnceLock<Indexed<Room>>,
    mobs: OnceLock<Indexed<Mob>>,
    objects: OnceLock<Indexed<Object>>,
    zones: OnceLock<Vec<Zone>>,
    shopkeepers: OnceLock<FxHashSet<i32>>,
    sources: OnceLock<Sources>,
    unreadable: Mutex<Vec<String>>,
}

impl Checkout {
    /// The nearest folder at or above `start` that has `areas/AREA`.
    pub fn root_of(start: &Path) -> Option<PathBuf> {
        let start = start.ancestors().find_map(|path| Path::new(".").join(path).canonicalize().ok())?;
        start.ancestors().find(|folder| folder.join("areas/AREA").is_file()).map(Path::to_owned)
    }

    /// `folder` is the checkout's top, or any folder inside it.
    pub fn open(folder: &Path) -> Result<Self, String> {
        folder.metadata().map_err(|error| format!("{}: {error}", folder.display()))?;
        let root = Self::root_of(folder)
            .ok_or_else(|| format!("{} is not a Duris checkout: it has no areas/AREA", folder.display()))?;
        Ok(Self {
            areas: list::areas(&root.join("areas"))?,
            root,
            read_rooms,
            rooms: OnceLock::new(),
            mobs: OnceLock::new(),
            objects: OnceLock::new(),
            zones: OnceLock::new(),
            shopkeepers: OnceLock::new(),
            sources: OnceLock::new(),
            unreadable: Mutex::default(),
        })
    }

    /// A world that is in no files and has no sources, such as a scenario's.
    pub fn of_one_area(name: &str, rooms: Vec<Room>, mobs: Vec<Mob>, objects: Vec<Object>, zone: Zone) -> Self {
        Self {
            root: PathBuf::new(),
            areas: vec![Area { name: name.into(), ..Area::default() }],
            read_rooms,
            rooms: Indexed::new(rooms, |room| room.vnum).into(),
            mobs: Indexed::new(mobs, |mob| mob.vnum).into(),
            objects: Indexed::new(objects, |object| object.vnum).into(),
            zones: vec![zone].into(),
            shopkeepers: OnceLock::new(),
            sources: Sources::default().into(),
            unreadable: Mutex::default(),
        }
    }

    /// Leaves the rooms' descriptions empty, which saves time and memory.
    #[must_use]
    pub fn without_descriptions(self) -> Self {
        Self { read_rooms: rooms::read_bare_rooms, ..self }
    }

    /// Reads everything now, on two threads.
    pub fn preload(&self) {
        std::thread::scope(|scope| {
            scope.spawn(|| self.rooms().len());
            self.sources();
            self.mobs();
            self.objects();
        });
    }

    /// An absolute path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// The areas' trigger files, or failing those `areas/world.trg`.
    pub fn trigger_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.areas.iter().filter_map(|area| area.triggers.clone()).collect();
        if files.is_empty() {
            files.extend(Some(self.root.join("areas/world.trg")).filter(|path| path.exists()));
        }
        files
    }

    /// Each file that exists but could not be read so far, with the reason.
    pub fn unreadable(&self) -> Vec<String> {
        self.unreadable_so_far().clone()
    }

    fn unreadable_so_far(&self) -> MutexGuard<'_, Vec<String>> {
        self.unreadable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `each` with the index and the bytes of every area that has this sort of file.
    fn each_file(&self, file: fn(&Area) -> &Option<PathBuf>, mut each: impl FnMut(usize, &[u8])) {
        for (index, path) in self.areas.iter().enumerate().filter_map(|(at, area)| Some((at, file(area).as_ref()?))) {
            match fs::read(path) {
                Ok(bytes) => each(index, &bytes),
                Err(error) => self.unreadable_so_far().push(format!("{}: {error}", path.display())),
            }
        }
    }

    fn gather<T>(
        &self,
        file: fn(&Area) -> &Option<PathBuf>,
        read: fn(&[u8]) -> Vec<T>,
        origin: fn(&mut T) -> &mut Origin,
    ) -> Vec<T> {
        let mut all = Vec::new();
        self.each_file(file, |area, bytes| {
            let mut records = read(bytes);
            records.iter_mut().for_each(|record| origin(record).area = area);
            all.append(&mut records);
        });
        all
    }

    fn room_index(&self) -> &Indexed<Room> {
        self.rooms.get_or_init(|| {
            let mut rooms = Indexed::new(self.gather(|a| &a.rooms, self.read_rooms, |r| &mut r.origin), |r| r.vnum);
            let zones = self.zones();
            // A room belongs to the first zone whose top reaches it.
            let reach: Vec<i32> = zones
                .iter()
                .scan(i32::MIN, |top, zone| {
                    *top = zone.top.max(*top);
                    Some(*top)
                })
                .collect();
            for room in &mut rooms.all {
                room.zone = zones.get(reach.partition_point(|&top| top < room.vnum)).map_or(room.zone, |z| z.number);
                room.exits.retain(|exit| rooms.places.contains_key(&exit.to));
            }
            rooms
        })
    }

    fn mob_index(&self) -> &Indexed<Mob> {
        self.mobs.get_or_init(|| Indexed::new(self.gather(|a| &a.mobs, read_mobs, |m| &mut m.origin), |m| m.vnum))
    }

    fn object_index(&self) -> &Indexed<Object> {
        self.objects
            .get_or_init(|| Indexed::new(self.gather(|a| &a.objects, read_objects, |o| &mut o.origin), |o| o.vnum))
    }

    /// As at boot, exits to rooms that no area has are dropped.
    pub fn rooms(&self) -> &[Room] {
        &self.room_index().all
    }

    pub fn mobs(&self) -> &[Mob] {
        &self.mob_index().all
    }

    pub fn objects(&self) -> &[Object] {
        &self.object_index().all
    }

    pub fn zones(&self) -> &[Zone] {
        self.zones.get_or_init(|| self.gather(|a| &a.zone, read_zones, |z| &mut z.origin))
    }

    pub fn room(&self, vnum: i32) -> Option<&Room> {
        self.room_index().get(vnum)
    }

    pub fn mob(&self, vnum: i32) -> Option<&Mob> {
        self.mob_index().get(vnum)
    }

    pub fn object(&self, vnum: i32) -> Option<&Object> {
        self.object_index().get(vnum)
    }

    pub fn exit(&self, room: i32, dir: Dir) -> Option<&Exit> {
        self.room(room)?.exits.iter().find(|exit| exit.dir == dir)
    }

    pub fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| sources::read_tree(&self.root.join("src")))
    }

    pub fn is_shopkeeper(&self, vnum: i32) -> bool {
        let keepers = self.shopkeepers.get_or_init(|| {
            let mut keepers = FxHashSet::default();
            self.each_file(|area| &area.shops, |_, bytes| keepers.extend(read_shopkeepers(bytes)));
            keepers
        });
        keepers.contains(&vnum)
    }

    /// When any of the areas' files, or a folder of them or of the sources, last changed.
    pub fn last_change(&self) -> Option<SystemTime> {
        let folders = ["src", "areas/AREA", "areas/wld", "areas/mob", "areas/obj", "areas/zon", "areas/shp"];
        let files = self.areas.iter().flat_map(|a| [&a.rooms, &a.mobs, &a.objects, &a.zone, &a.shops]).flatten();
        let folders = folders.map(|folder| self.root.join(folder));
        files.chain(&folders).filter_map(|path| path.metadata().ok()?.modified().ok()).max()
    }

    /// The C function that boot binds to this vnum before any trigger.
    pub fn hand_written_proc(&self, kind: Kind, vnum: i32) -> Option<&str> {
        let assigned = self.sources().procs.get(&(kind, vnum)).map(String::as_str);
        assigned.or_else(|| (kind == Kind::Mob && self.is_shopkeeper(vnum)).then_some("shop_keeper"))
    }

    /// A room's name or a prototype's short text, with its colour codes, and where it is written.
    pub fn describe(&self, kind: Kind, vnum: i32) -> Option<(&[u8], Origin)> {
        match kind {
            Kind::Mob => self.mob(vnum).map(|mob| (&*mob.short, mob.origin)),
            Kind::Obj => self.object(vnum).map(|object| (&*object.short, object.origin)),
            Kind::Room => self.room(vnum).map(|room| (&*room.name, room.origin)),
        }
    }

    /// Every vnum of that kind, in the order of the files, and where it is written.
    pub fn origins(&self, kind: Kind) -> Box<dyn Iterator<Item = (i32, Origin)> + '_> {
        match kind {
            Kind::Mob => Box::new(self.mobs().iter().map(|mob| (mob.vnum, mob.origin))),
            Kind::Obj => Box::new(self.objects().iter().map(|object| (object.vnum, object.origin))),
            Kind::Room => Box::new(self.rooms().iter().map(|room| (room.vnum, room.origin))),
        }
    }

    pub fn vnums(&self, kind: Kind) -> impl Iterator<Item = i32> {
        self.origins(kind).map(|(vnum, _)| vnum)
    }

    /// The file that a record of that kind came from.
    pub fn file(&self, kind: Kind, origin: Origin) -> Option<&Path> {
        let area = self.areas.get(origin.area)?;
        [&area.mobs, &area.objects, &area.rooms][kind as usize].as_deref()
    }
}

impl Vocabulary for Checkout {
    fn exists(&self, kind: Kind, vnum: i32) -> bool {
        self.describe(kind, vnum).is_some()
    }

    fn names(&self, table: Table) -> Option<&NameTable> {
        self.sources().tables[table as usize].as_ref()
    }

    fn privileged(&self, verb: i32) -> bool {
        self.sources().privileged.contains(&verb)
    }

    fn spell(&self, spell: i32) -> SpellTraits {
        let known = self.names(Table::Spells).is_some();
        let other = SpellTraits { castable: !known, hostile: false, needs_object: false, untargeted: !known };
        self.sources().spells.get(&spell).copied().unwrap_or(other)
    }

    fn own_proc(&self, kind: Kind, vnum: i32) -> Option<String> {
        self.sources().procs.get(&(kind, vnum)).cloned()
    }

    fn zone_vnums(&self, vnum: i32) -> std::ops::RangeInclusive<i32> {
        let mut first = 0;
        for zone in self.zones() {
            if vnum <= zone.top {
                return first..=zone.top;
            }
            first = first.max(zone.top.saturating_add(1));
        }
        vnum..=vnum
    }

    /// A tree without sources is taken to have every hook.
    fn has_hook(&self, hook: Hook) -> bool {
        self.sources().hooks & hook.bit() != 0 || self.names(Table::Verbs).is_none()
    }

    /// Only the running MUD can tell whether its catalogue has the id.
    fn item_ability(&self, _vnum: i32, _hit: bool, argument: &[u8]) -> Result<u32, String> {
        if !self.sources().item_abilities && self.names(Table::Verbs).is_some() {
            return Err("this MUD has no item abilities".into());
        }
        let id = str::from_utf8(argument).ok().and_then(|text| text.parse().ok());
        id.filter(|id| (1..1 << 28).contains(id)).ok_or_else(|| "the id must be a number from 1".into())
    }
}

impl Areas for Checkout {
    fn has_exit(&self, room: i32, dir: Dir) -> bool {
        self.exit(room, dir).is_some()
    }

    fn has_zone(&self, number: i32) -> bool {
        self.zones().iter().any(|zone| zone.number == number)
    }

    fn proc_of(&self, kind: Kind, vnum: i32) -> Option<&str> {
        self.hand_written_proc(kind, vnum)
    }

    fn area_of(&self, kind: Kind, vnum: i32) -> Option<usize> {
        self.describe(kind, vnum).map(|(_, origin)| origin.area)
    }

    fn far_side(&self, room: i32, dir: Dir) -> Option<i32> {
        let far = self.exit(room, dir)?.to;
        self.exit(far, dir.reverse()).filter(|back| back.door && back.to == room).map(|_| far)
    }

    /// Value 5 holds the spells, and value 7 the odds against them.
    fn has_own_spell(&self, weapon: i32) -> bool {
        self.object(weapon).is_some_and(|object| object.values[5] != 0 && object.values[7] > 0)
    }

    fn loads_asleep(&self, mob: i32) -> bool {
        self.mob(mob).is_some_and(Mob::loads_asleep)
    }
}
