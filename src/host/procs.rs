//! The host's proc slots.

use std::num::NonZeroUsize;

use super::{chars, objects, rooms};
use crate::lang::Kind;
use crate::sys;
use crate::world::{OwnProcs, Room, Thing};

type Address = Option<NonZeroUsize>;

/// A slot holds a nullable function pointer, which has an address's layout.
fn slot(kind: Kind, index: u32) -> Option<*mut Address> {
    let index = rooms::checked(kind, index as i32)?;
    // SAFETY: in range.
    Some(unsafe {
        match kind {
            Kind::Room => (&raw mut (*rooms::room(Room(index))).funct).cast(),
            _ => (&raw mut (*rooms::prototype(kind, index)).func).cast(),
        }
    })
}

fn quest_slot(index: u32) -> *mut Address {
    // SAFETY: `prototype` checks the range.
    unsafe { &raw mut (*rooms::prototype(Kind::Mob, index)).qst_func }.cast()
}

fn ours(kind: Kind) -> Address {
    // SAFETY: these only give a function's address.
    let address = unsafe {
        match kind {
            Kind::Mob => sys::sp_mob_proc().map(|proc| proc as usize),
            Kind::Obj => sys::sp_obj_proc().map(|proc| proc as usize),
            Kind::Room => sys::sp_room_proc().map(|proc| proc as usize),
        }
    };
    NonZeroUsize::new(address?)
}

fn is_shop_keeper(kind: Kind, proc: Address) -> bool {
    // SAFETY: this only gives a function's address.
    kind == Kind::Mob && proc.map(NonZeroUsize::get) == unsafe { sys::sp_shop_keeper() }.map(|proc| proc as usize)
}

/// The host takes a mob for a shopkeeper if `shop_keeper` is in either of its two slots.
pub fn bind(kind: Kind, index: u32) -> Option<OwnProcs> {
    // SAFETY: both slots are in range, and each gets a proc of its own type.
    unsafe {
        let first = slot(kind, index)?.replace(ours(kind));
        let displaced = if is_shop_keeper(kind, first) { quest_slot(index).replace(first) } else { None };
        (first != ours(kind)).then_some(OwnProcs { first, displaced })
    }
}

pub fn is_bound(kind: Kind, index: u32) -> bool {
    // SAFETY: in range.
    slot(kind, index).is_some_and(|slot| unsafe { slot.read() } == ours(kind))
}

pub fn unbind(kind: Kind, index: u32, own: OwnProcs) {
    // SAFETY: both slots are in range, and each gets back what it held.
    unsafe {
        if let Some(slot) = slot(kind, index).filter(|slot| slot.read() == ours(kind)) {
            slot.write(own.first);
            if is_shop_keeper(kind, own.first) {
                quest_slot(index).write(own.displaced);
            }
        }
    }
}

pub fn default_proc(thing: Thing) -> Address {
    // SAFETY: a whole mob or a located object.
    let address = unsafe {
        match thing {
            Thing::Char(mob) => sys::sp_default_mob_proc(chars::whole(mob)?).map(|proc| proc as usize),
            Thing::Obj(obj) => sys::sp_default_obj_proc(objects::locate(obj)?).map(|proc| proc as usize),
            Thing::Room(_) | Thing::Zone(_) => None,
        }
    };
    NonZeroUsize::new(address?)
}
