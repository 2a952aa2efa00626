//! Every character and object in the game, by prototype.
//!
//! The host puts each new one at the head of its list. So to catch up, the census reads from the head only as far as
//! the newest that it knows, and each is read once in its life. Those that have gone are dropped as they are met.

use std::cell::{Cell, RefCell};
use std::ptr::with_exposed_provenance_mut;

use rustc_hash::FxHashMap;

use super::{Duris, GameThread, chars, identity, objects, rooms};
use crate::lang::{Kind, Named};
use crate::sys;
use crate::world::{self, Char, Pin, Tables, Thing};

/// Stands for the prototype that players lack.
const PLAYERS: u32 = u32::MAX;

static CHARS: GameThread<RefCell<Census>> = GameThread(RefCell::new(Census::new(Kind::Mob)));
static OBJS: GameThread<RefCell<Census>> = GameThread(RefCell::new(Census::new(Kind::Obj)));
static STEPS: GameThread<Cell<u32>> = GameThread(Cell::new(0));

#[derive(Clone, Copy)]
struct Entry {
    address: usize,
    number: u64,
    /// It tells whether the address has been reused since the census last caught up.
    serial: i32,
}

/// The lists are oldest first.
struct Census {
    listed: Listed,
    all: Vec<Entry>,
    by_proto: FxHashMap<u32, Vec<Entry>>,
    last_number: u64,
}

struct Listed {
    kind: Kind,
    /// Of the last that had each address. The host reuses addresses, so this grows no larger than its pool.
    numbers: FxHashMap<usize, u64>,
}

pub fn step() {
    STEPS.set(STEPS.get().wrapping_add(1));
}

fn proto_of(thing: Thing) -> u32 {
    match thing {
        Thing::Obj(obj) => obj.proto as u32,
        Thing::Char(ch) => chars::proto(ch).unwrap_or(PLAYERS),
        Thing::Room(_) | Thing::Zone(_) => unreachable!("the census holds only characters and objects"),
    }
}

/// A player needs none, because those who have left are dropped at each pulse, long before their address is reused.
fn serial_of(thing: Thing) -> i32 {
    match thing {
        Thing::Char(ch) => chars::proto(ch).and_then(|_| identity::of_char(ch)).map_or(0, |(_, serial)| serial),
        _ => identity::serial(thing).unwrap_or(0),
    }
}

impl Listed {
    /// Something of this kind has had the address.
    fn now_at(&self, address: usize) -> Option<Thing> {
        if self.kind == Kind::Obj {
            // SAFETY: callers pass only addresses that the census took from the host's list of objects.
            unsafe { objects::now_at(with_exposed_provenance_mut(address)) }.map(Thing::Obj)
        } else {
            chars::handle(with_exposed_provenance_mut(address))
                .filter(|&ch| chars::whole(ch).is_some())
                .map(Thing::Char)
        }
    }

    fn at(&self, address: usize) -> Option<(u64, Thing)> {
        Some((*self.numbers.get(&address)?, self.now_at(address)?))
    }

    /// False once another has been listed at its address.
    fn is_latest(&self, entry: Entry) -> bool {
        step();
        self.numbers.get(&entry.address) == Some(&entry.number)
    }

    fn find(&self, entry: Entry) -> Option<Thing> {
        self.is_latest(entry).then(|| self.now_at(entry.address))?
    }

    /// A player who is only at the menu may have the address of a mob that has gone.
    fn instance(&self, entry: Entry, proto: u32) -> Option<Thing> {
        self.find(entry).filter(|&thing| proto_of(thing) == proto)
    }

    fn trim(&self, instances: &mut Vec<Entry>, proto: u32) {
        if rooms::checked(self.kind, proto as i32).is_some() {
            let population = rooms::population(self.kind, proto).max(0) as usize;
            trim(instances, population, |&entry| self.instance(entry, proto).is_some());
        }
    }
}

/// Drops the newest while they have gone, and all that have gone once they must be over half of the list.
fn trim<T>(list: &mut Vec<T>, most_left: usize, is_left: impl Fn(&T) -> bool) {
    while list.pop_if(|newest| !is_left(newest)).is_some() {}
    if list.len() > 2 * most_left + 8 {
        list.retain(is_left);
    }
}

impl Census {
    const fn new(kind: Kind) -> Self {
        let listed = Listed { kind, numbers: FxHashMap::with_hasher(rustc_hash::FxBuildHasher) };
        Self { listed, all: Vec::new(), by_proto: FxHashMap::with_hasher(rustc_hash::FxBuildHasher), last_number: 0 }
    }

    /// Whether the head of the host's list is the newest that it knows.
    fn is_up_to_date(&self) -> bool {
        let head = in_hosts_list(self.listed.kind).next();
        head.zip(self.all.last())
            .is_some_and(|(head, entry)| head.address() == entry.address && serial_of(head) == entry.serial)
    }

    fn catch_up(&mut self) {
        let listed = &self.listed;
        trim(&mut self.all, listed.numbers.len(), |&entry| {
            listed.find(entry).is_some_and(|thing| serial_of(thing) == entry.serial)
        });
        let known = self.all.last().map(|entry| entry.address);
        let new: Vec<_> = in_hosts_list(listed.kind).take_while(|thing| Some(thing.address()) != known).collect();
        self.listed.numbers.reserve(new.len().saturating_sub(self.listed.numbers.len()));
        new.into_iter().rev().for_each(|thing| self.add(thing));
    }

    fn add(&mut self, thing: Thing) {
        self.last_number += 1;
        let entry = Entry { address: thing.address(), number: self.last_number, serial: serial_of(thing) };
        self.listed.numbers.insert(entry.address, entry.number);
        self.all.push(entry);
        let list = self.by_proto.entry(proto_of(thing)).or_default();
        if list.len() == list.capacity() {
            self.listed.trim(list, proto_of(thing));
        }
        list.push(entry);
    }

    /// Gives how many entries are left.
    fn trim(&mut self, proto: u32) -> usize {
        let Some(list) = self.by_proto.get_mut(&proto) else { return 0 };
        self.listed.trim(list, proto);
        list.len()
    }

    /// Those of them who have left, that is. They are players, unless the host has made an object out of nothing.
    fn drop_those_without_prototype(&mut self) {
        let listed = &mut self.listed;
        let all = self.by_proto.entry(PLAYERS).or_default();
        let left: Vec<_> = all.extract_if(.., |entry| listed.now_at(entry.address).is_none()).collect();
        left.iter().for_each(|entry| _ = listed.numbers.remove(&entry.address));
    }
}

/// Newest first.
fn in_hosts_list(kind: Kind) -> impl Iterator<Item = Thing> {
    // SAFETY: whatever is in one of them is live, null is not read, and no effect runs during the walk.
    let (mut ch, mut obj) = unsafe { (sys::character_list, sys::object_list) };
    // SAFETY: as above.
    std::iter::from_fn(move || unsafe {
        step();
        if kind == Kind::Obj {
            objects::handle(obj).inspect(|_| obj = (*obj).next).map(Thing::Obj)
        } else {
            chars::handle(ch).inspect(|_| ch = (*ch).next).map(Thing::Char)
        }
    })
}

fn caught_up(kind: Kind) -> &'static RefCell<Census> {
    let census: &RefCell<Census> = if kind == Kind::Obj { &OBJS } else { &CHARS };
    if !census.borrow().is_up_to_date() {
        census.borrow_mut().catch_up();
    }
    census
}

/// At boot.
pub fn forget() {
    CHARS.replace(Census::new(Kind::Mob));
    OBJS.replace(Census::new(Kind::Obj));
}

/// A census that has been taken must hold just what the host lists, in the same order.
pub fn audit() -> Result<(), String> {
    let steps = STEPS.get();
    for (kind, census) in [(Kind::Obj, &OBJS), (Kind::Mob, &CHARS)] {
        if census.borrow().last_number != 0 {
            let mut by_proto = FxHashMap::<_, Vec<_>>::default();
            caught_up(kind).borrow().by_proto.keys().for_each(|&proto| _ = by_proto.entry(proto).or_default());
            in_hosts_list(kind).for_each(|thing| by_proto.entry(proto_of(thing)).or_default().push(thing));
            if let Some((proto, _)) =
                by_proto.iter().find(|&(&proto, all)| !instances(kind, proto).eq(all.iter().copied()))
            {
                return Err(format!("the census differs from the host's list for {} prototype {proto}", kind.word()));
            }
        }
    }
    STEPS.set(steps);
    Ok(())
}

/// Newest first. No effect may run while this is read.
pub fn instances(kind: Kind, proto: u32) -> impl Iterator<Item = Thing> {
    let census = caught_up(kind);
    let count = census.borrow_mut().trim(proto);
    // Whoever reads this may ask the census for something else meanwhile.
    (0..count).rev().filter_map(move |nth| {
        let census = census.borrow();
        census.listed.instance(*census.by_proto.get(&proto)?.get(nth)?, proto)
    })
}

pub fn objs(proto: u32) -> impl Iterator<Item = world::Obj> {
    instances(Kind::Obj, proto).filter_map(|thing| if let Thing::Obj(obj) = thing { Some(obj) } else { None })
}

pub fn players() -> impl Iterator<Item = Char> {
    instances(Kind::Mob, PLAYERS).filter_map(|thing| if let Thing::Char(ch) = thing { Some(ch) } else { None })
}

/// Whether they are still in the game, or another who is has their address.
pub fn lists(ch: Char) -> bool {
    CHARS.borrow().listed.at(ch.address()).is_some()
}

impl world::Census for Duris {
    fn update_census(&self, is_needed: bool) {
        for (kind, census) in [(Kind::Obj, &OBJS), (Kind::Mob, &CHARS)] {
            if is_needed || census.borrow().last_number != 0 {
                caught_up(kind).borrow_mut().drop_those_without_prototype();
            }
        }
    }

    fn instances(&self, kind: Kind, index: u32) -> impl Iterator<Item = Thing> {
        let room = (kind == Kind::Room).then(|| self.room_at(index)).flatten();
        (kind != Kind::Room).then(|| instances(kind, index)).into_iter().flatten().chain(room.map(Thing::Room))
    }

    fn pin_instances(&self, kind: Kind, index: u32, pins: &mut Vec<Pin>) {
        let census = caught_up(kind).borrow();
        let entries = census.by_proto.get(&index).into_iter().flatten().rev();
        pins.extend(entries.filter(|&&entry| census.listed.is_latest(entry)).filter_map(|entry| {
            // SAFETY: the census took the address from the host's list of that kind.
            unsafe { identity::pin_of(kind, index, (entry.address, entry.serial)) }
        }));
    }

    fn last_made(&self, kind: Kind, index: u32) -> Option<Thing> {
        let census = caught_up(kind).borrow();
        census.listed.instance(*census.by_proto.get(&index)?.last()?, index)
    }

    fn players(&self) -> impl Iterator<Item = Char> {
        players()
    }

    fn listed_at(&self, kind: Kind, address: usize) -> Option<(u64, Thing)> {
        caught_up(kind).borrow().listed.at(address)
    }

    fn last_arrival(&self) -> u64 {
        let newest = in_hosts_list(Kind::Mob)
            .take(4)
            .find(|&thing| matches!(thing, Thing::Char(ch) if chars::present(ch).is_some()));
        newest.and_then(|ch| self.listed_at(Kind::Mob, ch.address())).map_or(0, |(number, _)| number)
    }

    fn list_steps(&self) -> u32 {
        STEPS.get()
    }
}
