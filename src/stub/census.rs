//! Who is in the game and what everybody holds, in one pass over the stub's lists.

use std::ffi::c_void;
use std::ptr;

use super::ids::{CharId, some};
use super::mud::Mud;

#[derive(Clone, Debug, Default)]
pub struct Census {
    pub residents: Vec<Resident>,
    pub belongings: Vec<Belonging>,
}

/// A player or a mob.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Resident {
    id: u64,
    master: u64,
    /// -1 for a player.
    pub vnum: i32,
    pub room: i32,
    pub coins: i32,
    pub exp: i32,
    /// The sum of their base statistics.
    pub stats: i32,
}

impl Resident {
    pub fn id(&self) -> CharId {
        CharId(self.id)
    }

    /// Whose pet it is.
    pub fn master(&self) -> Option<CharId> {
        some(self.master).map(CharId)
    }
}

/// An object, however deep in containers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Belonging {
    holder: u64,
    pub vnum: i32,
    pub room: i32,
    /// What it is worth, if it is a pile of coins.
    pub coins: i32,
    pub worn: bool,
    /// Whether it is inside another object.
    pub packed: bool,
    /// Whether it can be carried off. A corpse does not count.
    pub portable: bool,
}

impl Belonging {
    /// Who has it, or the container that it is in.
    pub fn holder(&self) -> Option<CharId> {
        some(self.holder).map(CharId)
    }
}

unsafe extern "C" {
    fn stub_census(
        resident: extern "C" fn(*mut c_void, &Resident),
        belonging: extern "C" fn(*mut c_void, &Belonging),
        context: *mut c_void,
    );
}

impl Mud {
    pub fn census(&self) -> Census {
        extern "C" fn resident(census: *mut c_void, row: &Resident) {
            // SAFETY: the stub hands back the pointer to the census below, which nothing else borrows.
            unsafe { &mut *census.cast::<Census>() }.residents.push(*row);
        }
        extern "C" fn belonging(census: *mut c_void, row: &Belonging) {
            // SAFETY: the stub hands back the pointer to the census below, which nothing else borrows.
            unsafe { &mut *census.cast::<Census>() }.belongings.push(*row);
        }
        let mut census = Census::default();
        // SAFETY: both functions are only called before `stub_census` returns, and `self` shows that
        // this is the game thread.
        unsafe { stub_census(resident, belonging, ptr::from_mut(&mut census).cast()) };
        census
    }
}
