//! The host's proc slots.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::chars::living;
use super::objects::locate;
use super::{Duris, ON_PULSE, ProcArgs, chars, globals, rooms};
use crate::lang::*;
use crate::sys;
use crate::world::*;

type Address = Option<NonZeroUsize>;

/// A slot holds a nullable function pointer, which has an address's layout.
fn slot(kind: Kind, index: u32) -> Option<*mut Address> {
    let index = rooms::checked(kind, index as i32)?;
    // SAFETY: `checked` has found the index in the host's table.
    Some(unsafe {
        match kind {
            Kind::Room => (&raw mut (*rooms::room(Room::at(index))).funct).cast(),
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

/// The name of the proc in a slot, if the host looks for it there.
pub fn recognised(kind: Kind, index: u32) -> Option<String> {
    // SAFETY: the slot is in range, and the shim gives null or a string literal.
    let name = unsafe { super::bytes(sys::sp_recognised_name(slot(kind, index)?.read()?.get())) };
    Some(String::from_utf8_lossy(name?).into_owned())
}

/// The host takes a mob for a shopkeeper if `shop_keeper` is in either of its two slots.
pub fn bind(kind: Kind, index: u32) -> Option<OwnProcs> {
    // SAFETY: both slots are in range, and each gets a proc of its own type.
    unsafe {
        let first = slot(kind, index)?.replace(ours(kind));
        let displaced = if is_shop_keeper(kind, first) { quest_slot(index).replace(first) } else { None };
        (first != ours(kind)).then_some(OwnProcs { first, displaced, keeps_shop: is_shop_keeper(kind, first) })
    }
}

pub fn is_bound(kind: Kind, index: u32) -> bool {
    // SAFETY: `checked` has found the index in the host's table.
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
    // SAFETY: `whole` and `locate` give only what the host has not freed, and the shims only read it.
    let address = unsafe {
        match thing {
            Thing::Char(mob) => sys::sp_default_mob_proc(chars::whole(mob)?)
                .or(sys::sp_smith_proc(rooms::vnum_of(Kind::Mob, chars::proto(mob)?)))
                .map(|proc| proc as usize),
            Thing::Obj(obj) => sys::sp_default_obj_proc(locate(obj)?).map(|proc| proc as usize),
            Thing::Room(_) | Thing::Zone(_) => None,
        }
    };
    NonZeroUsize::new(address?)
}

impl Procs for Duris {
    fn has_proc(&self, room: Room) -> bool {
        // SAFETY: a `Room` is in range.
        unsafe { (*rooms::room(room)).funct }.is_some()
    }

    fn obj_has_proc(&self, obj: Obj) -> bool {
        // SAFETY: `slot` has found the index in the host's table.
        slot(Kind::Obj, obj.proto as u32).is_some_and(|slot| unsafe { slot.read() }.is_some())
    }

    fn bind(&mut self, kind: Kind, index: u32) -> OwnProcs {
        self.effect(|| bind(kind, index)).unwrap_or_default()
    }

    fn is_bound(&self, kind: Kind, index: u32) -> bool {
        is_bound(kind, index)
    }

    fn recognised_proc(&self, kind: Kind, index: u32) -> Option<String> {
        recognised(kind, index)
    }

    fn quest_proc(&self, proto: u32) -> Option<NonZeroUsize> {
        // SAFETY: `quest_slot` checks the range.
        unsafe { quest_slot(proto).read() }.filter(|&proc| !is_shop_keeper(Kind::Mob, Some(proc)))
    }

    fn wants_ticks(&mut self, proc: NonZeroUsize, room: Room) -> bool {
        let args = ProcArgs { actor: std::ptr::null_mut(), cmd: sys::SP_CMD_SET_PERIODIC, arg: std::ptr::null_mut() };
        // SAFETY: the room's own proc, with the arguments that the host gives it at boot.
        unsafe { self.call_own(proc, Thing::Room(room), room.index() as i32, args) != 0 }
    }

    fn starts_room(&self, room: Room) -> bool {
        // The host's loop stops one short of its last room.
        room.index() + 1 < rooms::count(Kind::Room)
    }

    fn started_room(&self) -> Option<Room> {
        rooms::room_at(0).filter(|&room| self.starts_room(room))
    }

    fn unbind(&mut self, kind: Kind, index: u32, own: OwnProcs) {
        unbind(kind, index, own);
    }

    fn default_proc(&self, thing: Thing) -> Option<NonZeroUsize> {
        default_proc(thing)
    }

    fn set_has_proc(&mut self, mob: Char, has: bool) {
        chars::set_flag(mob, sys::SP_ACT_SPEC, has);
    }

    fn dies_specially(&self, mob: Char) -> bool {
        chars::has_flag(mob, sys::SP_ACT_SPEC_DIE)
    }

    fn set_dies_specially(&mut self, mob: Char, specially: bool) {
        chars::set_flag(mob, sys::SP_ACT_SPEC_DIE, specially);
    }

    fn start_ticks(&mut self, thing: Thing) -> bool {
        let started = self.effect(|| match thing {
            Thing::Char(mob) => with!(living(mob), sp_tick_mob()),
            Thing::Obj(obj) => with!(locate(obj), sp_tick_obj()),
            // SAFETY: a `Room` is in range.
            Thing::Room(room) => Some(unsafe { sys::sp_tick_room(room.index() as i32) }),
            Thing::Zone(_) => None,
        });
        started != Some(false)
    }

    fn next_pulse(&mut self, token: u32) {
        // SAFETY: the callback is one of our exports.
        self.effect(|| unsafe { sys::sp_next_pulse(ON_PULSE.get(), token) });
    }

    fn publish(&mut self, hooks: u32, triggers: usize) {
        globals::studioproc_listening.store(hooks, Relaxed);
        globals::studioproc_count.store(triggers as i32, Relaxed);
    }
}
