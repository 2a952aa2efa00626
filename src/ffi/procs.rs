//! The three generic procs.
//!
//! # Safety
//! For every function here: the arguments are those of a call from the host.
#![allow(clippy::missing_safety_doc)]

use std::ffi::{c_char, c_int};

use super::with_game;
use crate::engine::Engine;
use crate::host::{Duris, ProcArgs, ProcCall};
use crate::lang::Kind;
use crate::sys::{char_data, obj_data};
use crate::world::{Chars, Thing};

/// The proc that boot binds to mobs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_mob(
    mob: *mut char_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    let find = |_: &Engine, duris: &mut Duris| {
        // SAFETY: the host passes a character or null.
        let mob = unsafe { duris.char_at(mob) }?;
        Some((Thing::Char(mob), duris.mob_proto(mob)?))
    };
    // SAFETY: the host made this call, and it has not returned, so its arguments are good.
    unsafe { dispatch(Kind::Mob, 0, ProcArgs { actor, cmd, arg }, find) }
}

/// The proc that boot binds to objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_obj(
    obj: *mut obj_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    let find = |_: &Engine, duris: &mut Duris| {
        if args.is_birth() {
            duris.replace_at(obj);
        }
        // SAFETY: the host passes a live object or null.
        unsafe { duris.obj_at(obj) }.map(|obj| (Thing::Obj(obj), obj.proto as u32))
    };
    // SAFETY: the host made this call, and it has not returned, so its arguments are good.
    unsafe { dispatch(Kind::Obj, 0, args, find) }
}

/// The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_room(room: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    let find = |engine: &Engine, duris: &mut Duris| {
        let meant = if args.is_tick() {
            duris.ticked_room(room, |room| engine.is_ticked(room))
        } else {
            duris.room_numbered(room)
        };
        meant.map(|room| (Thing::Room(room), room.index()))
    };
    // SAFETY: the host made this call, and it has not returned, so its arguments are good.
    unsafe { dispatch(Kind::Room, room, args, find) }
}

/// `find` gives the thing whose proc was called, and the index of its slot.
unsafe fn dispatch(
    kind: Kind,
    number: c_int,
    args: ProcArgs,
    find: impl FnOnce(&Engine, &mut Duris) -> Option<(Thing, u32)>,
) -> c_int {
    with_game(|engine, duris| {
        let (me, index) = find(engine, duris)?;
        // SAFETY: the caller passes on the host's own arguments.
        Some(engine.proc(duris, kind, index, &unsafe { ProcCall::new(me, number, args) }))
    })
    .unwrap_or(0)
}
