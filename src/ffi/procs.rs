//! The three generic procs. Most calls are commands that the record has no use
//! for, so each export settles that before it sets anything up.

use std::ffi::{c_char, c_int};
use std::rc::Rc;

use super::{game, latch};
use crate::engine::{Answer, Engine, Slot, hazard};
use crate::host::{self, Duris, ProcArgs};
use crate::lang::Kind;
use crate::sys::{char_data, obj_data};
use crate::world::{Char, Room, Thing, World};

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
    // Each kind of call has a function of its own, so that none pays for another's stack frame.
    let answer: unsafe fn(_, _, _, _, &_) -> _ = match cmd {
        _ if host::is_verb(cmd) => to_mob::<COMMAND>,
        _ if host::is_tick(cmd) => to_mob::<TICK>,
        _ => to_mob::<OTHER>,
    };
    // SAFETY: the caller's promise, on the game thread.
    guard(engine, duris, cmd, || unsafe { answer(mob, actor, cmd, arg, &slot) })
}

const COMMAND: u8 = 0;
const TICK: u8 = 1;
const OTHER: u8 = 2;

/// Tells the compiler what the export has already found out.
#[inline(always)]
fn is_class(class: u8, cmd: c_int) -> bool {
    class
        == if host::is_verb(cmd) {
            COMMAND
        } else if host::is_tick(cmd) {
            TICK
        } else {
            OTHER
        }
}

#[inline(never)]
unsafe fn to_mob<const CLASS: u8>(
    mob: Char,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
    slot: &Rc<Slot>,
) -> c_int {
    // SAFETY: the export's, which chose this function by the class of `cmd`.
    unsafe {
        std::hint::assert_unchecked(is_class(CLASS, cmd));
        call(slot, Thing::Char(mob), 0, ProcArgs { actor, cmd, arg })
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
    let answer: unsafe fn(_, _, _, _, &_) -> _ = if host::is_verb(cmd) { to_obj::<true> } else { to_obj::<false> };
    // SAFETY: the caller's promise, on the game thread.
    guard(engine, duris, cmd, || unsafe { answer(obj, actor, cmd, arg, &slot) })
}

#[inline(never)]
unsafe fn to_obj<const IS_COMMAND: bool>(
    obj: *mut obj_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
    slot: &Rc<Slot>,
) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    // SAFETY: the export's, which chose this function by `cmd`.
    unsafe {
        std::hint::assert_unchecked(host::is_verb(cmd) == IS_COMMAND);
        let mut duris = Duris::new();
        if args.is_birth() {
            duris.replace_at(obj);
        }
        let Some(obj) = duris.obj_at(obj) else { return 0 };
        call(slot, Thing::Obj(obj), 0, args)
    }
}

/// The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
///
/// # Safety
/// The arguments are those of a call from the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_room(room: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    let Some((engine, mut duris)) = game() else { return 0 };
    let meant = if host::is_tick(cmd) {
        engine.enter(&mut duris, hazard::NONE, |cx| cx.ticked_room(room)).flatten()
    } else {
        duris.room_at(room)
    };
    let Some((meant, slot)) = meant.and_then(|meant| Some((meant, engine.called(Kind::Room, meant.0, verb(cmd))?)))
    else {
        return 0;
    };
    // SAFETY: the caller's promise, on the game thread.
    guard(engine, duris, cmd, || unsafe { to_room(meant, actor, cmd, arg, &slot, room) })
}

#[inline(never)]
unsafe fn to_room(
    room: Room,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
    slot: &Rc<Slot>,
    passed: c_int,
) -> c_int {
    // SAFETY: the export's.
    unsafe { call(slot, Thing::Room(room), passed, ProcArgs { actor, cmd, arg }) }
}

/// The panic boundary, which costs nothing as long as `body` is a single call.
#[inline(always)]
fn guard(engine: &Engine, mut duris: Duris, cmd: c_int, body: impl FnOnce() -> c_int) -> c_int {
    // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
    engine
        .enter(&mut duris, hazard::NONE, |_| body())
        .unwrap_or_else(|| (host::is_verb(cmd) && !host::privileged(cmd)).into())
}

/// # Safety
/// Inside [`guard`], with the host's own arguments. `passed` is a room's first.
#[inline(always)]
unsafe fn call(slot: &Rc<Slot>, me: Thing, passed: c_int, args: ProcArgs) -> c_int {
    // SAFETY: the caller's promise.
    let (engine, mut duris) = unsafe { latch::checked() };
    let mut cx = engine.entered(&mut duris);
    if slot.has_own_proc() || args.is_birth() {
        // SAFETY: the caller's promise.
        return unsafe { call_with_own(slot, me, passed, args) };
    }
    // SAFETY: the caller's promise.
    let answer = unsafe { cx.proc(slot, me, cx.w.char_at(args.actor), args.decode()) };
    result(answer, &duris)
}

#[cold]
unsafe fn call_with_own(slot: &Rc<Slot>, me: Thing, passed: c_int, args: ProcArgs) -> c_int {
    // SAFETY: as for `call`; and the engine passes only procs that came from this slot.
    unsafe {
        let (engine, mut duris) = latch::checked();
        let actor = duris.char_at(args.actor);
        let own = |w: &mut Duris, proc| w.call_own(proc, me, passed, args);
        let answer = engine.entered(&mut duris).proc_with_own(slot, me, actor, args.decode(), &own);
        result(answer, &duris)
    }
}

#[inline(always)]
fn result(answer: Answer, duris: &Duris) -> c_int {
    match answer {
        Answer::Own(result) => result,
        Answer::Handled(handled) => handled.into(),
        Answer::Veto => duris.leave_veto(),
    }
}
