//! The exports: the thread latch, the panic boundary, and nothing but translation.
//!
//! For every export, a pointer may be null, and is otherwise the host's own and
//! live. A character may also be one extracted in the last ten seconds. On any
//! thread but the one that booted the engine, an export returns 0 at once.

mod hooks;
mod latch;

use std::ffi::{c_char, c_int, c_uint};
use std::panic::catch_unwind;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use latch::game;

use crate::engine::{Answer, Cx, Engine, hazard};
use crate::host::{self, Duris, ProcArgs, Slotted};
use crate::lang::{Heard, Kind};
use crate::sys::{char_data, obj_data};
use crate::world::{Call, Thing, World};

/// Runs an entry point on the game thread. Anywhere else, or after a fault, it gives the zero of its type.
#[inline(always)]
fn enter<R: Default>(forbid: u8, body: impl FnOnce(&mut Cx<Duris>) -> Option<R>) -> R {
    game().and_then(|(engine, mut duris)| engine.enter(&mut duris, forbid, body)?).unwrap_or_default()
}

/// Latches this thread, reads `areas/world.trg` and binds every vnum named there.
/// Call it once the world is loaded and its procs, commands and spells are assigned.
#[unsafe(no_mangle)]
pub extern "C" fn studioproc_boot() {
    let Ok(Some(nth)) = catch_unwind(latch::boot) else { return };
    enter(hazard::ALL, |cx| {
        cx.w.on_pulse(pulse);
        cx.w.begin_pulse();
        cx.boot(host::globals::studioproc_hooks.load(Relaxed), nth);
        Some(())
    });
}

extern "C" fn pulse(token: c_uint) {
    let _ = catch_unwind(|| {
        if let Some((engine, mut duris)) = game().filter(|(engine, _)| !engine.is_busy()) {
            duris.begin_pulse();
            engine.pulse(&mut duris, token);
        }
    });
}

/// A player has said `text`.
///
/// # Safety
/// `ch` is null or a character, and `text` null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_speech(ch: *mut char_data, text: *const c_char) {
    enter(hazard::NONE, |cx| {
        // SAFETY: the caller's promise.
        let speaker = unsafe { cx.w.char_at(ch) }?;
        let room = cx.w.char(speaker).filter(|facts| facts.is_player() && facts.alive)?.room;
        // SAFETY: the caller's promise. The text is in the frame of the host's `say`, which outlasts this call.
        let text = unsafe { host::bytes(text) }.filter(|text| !text.is_empty())?;
        cx.speech(speaker, room, &Heard::new(text));
        cx.w.speak_to_proclibs(speaker, room, text);
        Some(())
    });
}

/// `vict` has been handed `obj`.
///
/// # Safety
/// Each pointer is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_give(vict: *mut char_data, obj: *mut obj_data, giver: *mut char_data) {
    enter(hazard::NONE, |cx| {
        // SAFETY: the caller's promise.
        let (mob, obj, giver) = unsafe { (cx.w.char_at(vict)?, cx.w.obj_at(obj), cx.w.char_at(giver)) };
        cx.given(mob, obj, giver);
        Some(())
    });
}

/// `victim` is dead and still in the room, and has no corpse yet.
///
/// # Safety
/// Each pointer is null or a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_kill(killer: *mut char_data, victim: *mut char_data) {
    enter(hazard::EXTRACTS, |cx| {
        // SAFETY: the caller's promise.
        let (killer, victim) = unsafe { (cx.w.char_at(killer), cx.w.char_at(victim)?) };
        cx.killed(killer, victim);
        Some(())
    });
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
    let Some(Slotted { index, .. }) = (unsafe { duris.mob_slot(mob) }) else { return 0 };
    if host::is_verb(cmd) && engine.ignores(Kind::Mob, index, cmd) {
        return 0;
    }
    // SAFETY: the caller's promise.
    unsafe { call_mob(mob, actor, cmd, arg, engine) }
}

#[inline(never)]
unsafe fn call_mob(mob: *mut char_data, actor: *mut char_data, cmd: c_int, arg: *mut c_char, engine: &Engine) -> c_int {
    // SAFETY: the export's.
    unsafe { call(engine, Kind::Mob, 0, ProcArgs { actor, cmd, arg }, |cx| cx.w.mob_slot(mob)) }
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
    let Some(Slotted { index, .. }) = (unsafe { duris.obj_slot(obj) }) else { return 0 };
    if host::is_verb(cmd) && engine.ignores(Kind::Obj, index, cmd) {
        return 0;
    }
    // SAFETY: the caller's promise.
    unsafe { call_obj(obj, actor, cmd, arg, engine) }
}

#[inline(never)]
unsafe fn call_obj(obj: *mut obj_data, actor: *mut char_data, cmd: c_int, arg: *mut c_char, engine: &Engine) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    // SAFETY: the export's.
    unsafe {
        call(engine, Kind::Obj, 0, args, |cx| {
            if args.is_birth() {
                cx.w.replace_at(obj);
            }
            cx.w.obj_slot(obj)
        })
    }
}

/// The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
///
/// # Safety
/// The arguments are those of a call from the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_room(room: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    let Some((engine, _)) = game() else { return 0 };
    if host::is_verb(cmd) && engine.ignores(Kind::Room, room as u32, cmd) {
        return 0;
    }
    // SAFETY: the caller's promise.
    unsafe { call_room(room, actor, cmd, arg, engine) }
}

#[inline(never)]
unsafe fn call_room(passed: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char, engine: &Engine) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    // SAFETY: the export's.
    unsafe {
        call(engine, Kind::Room, passed, args, |cx| {
            let room = if args.is_tick() { cx.ticked_room(passed) } else { cx.w.room_at(passed) }?;
            Some(Slotted { me: Thing::Room(room), index: room.0 })
        })
    }
}

/// # Safety
/// On the game thread, with the host's own arguments.
#[inline(always)]
unsafe fn call(
    engine: &Engine,
    kind: Kind,
    passed: c_int,
    args: ProcArgs,
    subject: impl FnOnce(&mut Cx<Duris>) -> Option<Slotted>,
) -> c_int {
    // SAFETY: the caller's promise.
    let mut duris = unsafe { Duris::new() };
    let answer = engine.enter(&mut duris, hazard::NONE, |cx| {
        let Some(Slotted { me, index }) = subject(cx) else { return 0 };
        // SAFETY: the caller's promise.
        let (actor, call): (_, Call) = unsafe { (cx.w.char_at(args.actor), args.decode()) };
        // SAFETY: the engine passes only procs that came from this slot.
        match cx.proc(kind, index, me, actor, call, move |w, proc| unsafe { w.call_own(proc, me, passed, args) }) {
            Answer::Own(result) => result,
            Answer::Handled(handled) => handled.into(),
            Answer::Veto => cx.w.leave_veto(),
        }
    });
    // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
    answer.unwrap_or_else(|| (host::is_verb(args.cmd) && !duris.privileged(args.cmd)).into())
}
