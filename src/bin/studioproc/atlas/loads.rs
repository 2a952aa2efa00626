//! What the zones' resets load, and how they leave each door.

use rustc_hash::FxHashMap;
use studioproc::area::{Exit, Zone};
use studioproc::lang::{Dir, DoorState, Kind, Named};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Load {
    pub kind: Kind,
    pub vnum: i32,
    pub place: Place,
    /// `None` for an object whose container or mob no reset has loaded.
    pub room: Option<i32>,
}

/// The number is the vnum of the mob or the container.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Room,
    CarriedBy(i32),
    WornBy(i32),
    Inside(i32),
}

/// One side of a door, just after a reset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Door {
    /// Open, closed or locked.
    pub state: DoorState,
    pub secret: bool,
    pub blocked: bool,
}

impl Door {
    pub fn words(self) -> String {
        let words = [self.secret.then_some("secret"), self.blocked.then_some("blocked"), Some(self.state.word())];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ") + " door"
    }
}

#[derive(Default)]
pub struct Loads {
    by_thing: FxHashMap<(Kind, i32), Vec<Load>>,
    by_room: FxHashMap<i32, Vec<Load>>,
    /// The state in the last `D` reset for each room and direction.
    doors: FxHashMap<(i32, i32), i32>,
}

impl Loads {
    pub fn new(zones: &[Zone]) -> Self {
        let mut loads = Self::default();
        for zone in zones {
            let (mut mob, mut mob_room) = (0, None);
            for reset in &zone.resets {
                let [vnum, second, third, _] = reset.args;
                let (kind, place, room) = match reset.command {
                    'M' | 'F' | 'R' => {
                        (mob, mob_room) = (vnum, Some(third));
                        (Kind::Mob, Place::Room, mob_room)
                    }
                    'O' => (Kind::Obj, Place::Room, Some(third)),
                    'G' => (Kind::Obj, Place::CarriedBy(mob), mob_room),
                    'E' => (Kind::Obj, Place::WornBy(mob), mob_room),
                    'P' => {
                        let container = loads.by_thing.get(&(Kind::Obj, third)).and_then(|all| all.last());
                        (Kind::Obj, Place::Inside(third), container.and_then(|load| load.room))
                    }
                    'D' => {
                        loads.doors.insert((vnum, second), third);
                        continue;
                    }
                    _ => continue,
                };
                let load = Load { kind, vnum, place, room };
                loads.by_thing.entry((kind, vnum)).or_default().push(load);
                if let Some(room) = room {
                    loads.by_room.entry(room).or_default().push(load);
                }
            }
        }
        loads
    }

    pub fn of(&self, kind: Kind, vnum: i32) -> impl Iterator<Item = Load> {
        self.by_thing.get(&(kind, vnum)).into_iter().flatten().copied()
    }

    pub fn in_room(&self, room: i32) -> impl Iterator<Item = Load> {
        self.by_room.get(&room).into_iter().flatten().copied()
    }

    pub fn door(&self, room: i32, exit: &Exit) -> Option<Door> {
        let bits = self.reset_state(room, exit.dir);
        let state = [DoorState::Open, DoorState::Closed, DoorState::Locked, DoorState::Locked][bits as usize & 3];
        (exit.door || bits != 0).then_some(Door { state, secret: bits & 4 != 0, blocked: bits & 8 != 0 })
    }

    fn reset_state(&self, room: i32, dir: Dir) -> i32 {
        self.doors.get(&(room, dir as i32)).copied().unwrap_or(0)
    }
}
