//! Handles for the host's things. Making one is `unsafe`, so the engine, which forbids that, only passes them on.

use std::num::NonZeroUsize;

/// A character. The host keeps one readable for ten seconds after it has gone,
/// so a handle is good until the next pulse; to keep one longer, [`Pin`] it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Char(NonZeroUsize);

impl Char {
    /// # Safety
    /// A character is readable at this address for as long as the handle is used.
    pub unsafe fn at(address: NonZeroUsize) -> Self {
        Self(address)
    }

    pub fn address(self) -> usize {
        self.0.get()
    }
}

/// An object. The host frees these at once, so every use after an effect first
/// asks whether it is still there. Good until the entry point returns.
#[derive(Clone, Copy, Debug)]
pub struct Obj {
    address: NonZeroUsize,
    /// Its prototype's index, or -1.
    pub proto: i32,
    seen: u32,
}

impl Obj {
    /// # Safety
    /// The object was live after `seen` effects.
    pub unsafe fn at(address: NonZeroUsize, proto: i32, seen: u32) -> Self {
        Self { address, proto, seen }
    }

    pub fn address(self) -> usize {
        self.address.get()
    }

    /// How many effects there had been when it was last seen.
    pub fn seen(self) -> u32 {
        self.seen
    }
}

impl PartialEq for Obj {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address && self.proto == other.proto
    }
}

/// A room's index, known to be in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room(u32);

impl Room {
    /// # Safety
    /// The host's table has this index.
    pub unsafe fn at(index: u32) -> Self {
        Self(index)
    }

    pub fn index(self) -> u32 {
        self.0
    }
}

/// A zone's index, known to be in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zone(u32);

impl Zone {
    /// # Safety
    /// The host's table has this index.
    pub unsafe fn at(index: u32) -> Self {
        Self(index)
    }

    pub fn index(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Char(Char),
    Obj(Obj),
    Room(Room),
    Zone(Zone),
}

impl From<Char> for Thing {
    fn from(ch: Char) -> Self {
        Self::Char(ch)
    }
}

impl From<Obj> for Thing {
    fn from(obj: Obj) -> Self {
        Self::Obj(obj)
    }
}

impl From<Room> for Thing {
    fn from(room: Room) -> Self {
        Self::Room(room)
    }
}

impl Thing {
    /// Tells apart all things that exist at one moment.
    pub fn address(self) -> usize {
        match self {
            Self::Char(ch) => ch.address(),
            Self::Obj(obj) => obj.address.get(),
            Self::Room(room) => (room.0 as usize) << 2 | 1,
            Self::Zone(zone) => (zone.0 as usize) << 2 | 3,
        }
    }
}

/// An identity that may be kept for any time, and is never mistaken for a
/// later thing at the same address.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub(crate) thing: Thing,
    pub(crate) serial: i32,
}

pub type Identity = (usize, i32);

impl Pin {
    pub fn identity(&self) -> Identity {
        (self.thing.address(), self.serial)
    }
}
