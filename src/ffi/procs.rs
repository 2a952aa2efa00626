//! The three generic procs. Most calls are commands that the record has no use
//! for, so each export settles that before it sets anything up.

use std::ffi::{c_char, c_int};
use std::rc::Rc;

use super::{game, latch};
use crate::engine::{Answer, Cx, Slot, hazard};
use crate::host::{self, Duris, ProcArgs};
use crate::lang::Kind;
use crate::sys::{char_data, obj_data};
use crate::world::{Char, Thing, World};

#[inline(always)]
fn verb(cmd: c_int) -> Option<i32> {
    host::is_verb(cmd).then_some(cmd)
}

/// The proc that boot binds to mobs.
///
/// # Safety
/// The arguments are those of a call from the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_mob(
    mob: *mut char_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    let Some((engine, duris)) = game() else { return 0 };
    // SAFETY: the caller's promise.
    let Some(mob) = (unsafe { duris.char_at(mob) }) else { return 0 };
    let Some(slot) = duris.mob_proto(mob).and_then(|proto| engine.called(Kind::Mob, proto, verb(cmd))) else {
        return 0;
    };
    // SAFETY: the caller's promise, on the game thread.
    unsafe {
        if verb(cmd).is_some() {
            command_to_mob(mob, actor, cmd, arg, slot)
        } else {
            call_to_mob(mob, actor, cmd, arg, slot)
        }
    }
}

/// A command needs far more of a stack frame than a tick does, so they part here.
#[inline(never)]
unsafe fn command_to_mob(mob: Char, actor: *mut char_data, cmd: c_int, arg: *mut c_char, slot: Rc<Slot>) -> c_int {
    // SAFETY: the export's.
    unsafe {
        std::hint::assert_unchecked(host::is_verb(cmd));
        call(&slot, Thing::Char(mob), 0, ProcArgs { actor, cmd, arg })
    }
}

#[inline(never)]
unsafe fn call_to_mob(mob: Char, actor: *mut char_data, cmd: c_int, arg: *mut c_char, slot: Rc<Slot>) -> c_int {
    // SAFETY: the export's.
    unsafe {
        std::hint::assert_unchecked(!host::is_verb(cmd));
        call(&slot, Thing::Char(mob), 0, ProcArgs { actor, cmd, arg })
    }
}

/// The proc that boot binds to objects.
///
/// # Safety
/// The arguments are those of a call from the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_obj(
    obj: *mut obj_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    let Some((engine, duris)) = game() else { return 0 };
    // SAFETY: the caller's promise.
    let proto = unsafe { duris.obj_at(obj) }.map(|obj| obj.proto as u32);
    let Some(slot) = proto.and_then(|proto| engine.called(Kind::Obj, proto, verb(cmd))) else { return 0 };
    // SAFETY: the caller's promise, on the game thread.
    unsafe { call_to_obj(obj, actor, cmd, arg, slot) }
}

#[inline(never)]
unsafe fn call_to_obj(
    obj: *mut obj_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
    slot: Rc<Slot>,
) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    // SAFETY: the export's.
    unsafe {
        let mut duris = Duris::new();
        if args.is_birth() {
            duris.replace_at(obj);
        }
        duris.obj_at(obj).map_or(0, |obj| call(&slot, Thing::Obj(obj), 0, args))
    }
}

/// The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
///
/// # Safety
/// The arguments are those of a call from the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_room(room: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    let Some((engine, mut duris)) = game() else { return 0 };
    let args = ProcArgs { actor, cmd, arg };
    let meant = if args.is_tick() {
        engine.enter(&mut duris, hazard::NONE, |cx| cx.ticked_room(room)).flatten()
    } else {
        duris.room_at(room)
    };
    let Some((meant, slot)) = meant.and_then(|meant| Some((meant, engine.called(Kind::Room, meant.0, verb(cmd))?)))
    else {
        return 0;
    };
    // SAFETY: the caller's promise, on the game thread.
    unsafe { call_to_room(&slot, Thing::Room(meant), room, args) }
}

#[inline(never)]
unsafe fn call_to_room(slot: &Rc<Slot>, room: Thing, passed: c_int, args: ProcArgs) -> c_int {
    // SAFETY: the export's.
    unsafe { call(slot, room, passed, args) }
}

/// # Safety
/// On the game thread, with the host's own arguments. `passed` is a room's first.
#[inline(always)]
unsafe fn call(slot: &Rc<Slot>, me: Thing, passed: c_int, args: ProcArgs) -> c_int {
    // SAFETY: the caller's promise.
    let (engine, mut duris) = unsafe { latch::checked() };
    let answer = engine.enter(
        &mut duris,
        hazard::NONE,
        #[inline(always)]
        |cx| {
            // SAFETY: the caller's promise.
            let answer = unsafe {
                if slot.has_own_proc() || args.is_birth() {
                    call_with_own(cx, slot, me, passed, args)
                } else {
                    cx.proc(slot, me, cx.w.char_at(args.actor), args.decode())
                }
            };
            match answer {
                Answer::Own(result) => result,
                Answer::Handled(handled) => handled.into(),
                Answer::Veto => cx.w.leave_veto(),
            }
        },
    );
    // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
    answer.unwrap_or_else(|| (host::is_verb(args.cmd) && !host::privileged(args.cmd)).into())
}

#[inline(never)]
unsafe fn call_with_own(cx: &mut Cx<Duris>, slot: &Rc<Slot>, me: Thing, passed: c_int, args: ProcArgs) -> Answer {
    // SAFETY: the export's; and the engine passes only procs that came from this slot.
    unsafe {
        cx.proc_with_own(slot, me, cx.w.char_at(args.actor), args.decode(), &|w, proc| {
            w.call_own(proc, me, passed, args)
        })
    }
}
