//! The exports: the thread latch, the panic boundary, and nothing but translation.
//!
//! For every export, a pointer may be null, and is otherwise the host's own and
//! live. A character may also be one extracted in the last ten seconds. On any
//! thread but the one that booted the engine, an export returns 0 at once.

mod hooks;
mod latch;
mod procs;

use std::ffi::{c_char, c_uint};
use std::panic::catch_unwind;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::Cx;
use crate::host::{self, Duris};
use crate::lang::Hazards;
use crate::sys::{char_data, obj_data};
use crate::world::{Chars, Rules};

pub(crate) use latch::with_game;

/// Runs an entry point on the game thread. Anywhere else, or after a fault, it gives the zero of its type.
fn enter<R: Default>(forbid: Hazards, body: impl FnOnce(&mut Cx<Duris>) -> Option<R>) -> R {
    with_game(|engine, duris| engine.enter(duris, forbid, body)?).unwrap_or_default()
}

/// Latches this thread, reads `areas/world.trg` and binds every vnum named there.
/// Call it once the world is loaded and its procs, commands and spells are assigned.
#[unsafe(no_mangle)]
pub extern "C" fn studioproc_boot() {
    let Ok(Some(nth)) = catch_unwind(latch::boot) else { return };
    enter(Hazards::ALL, |cx| {
        cx.w.on_pulse(pulse);
        cx.w.begin_pulse();
        cx.boot(host::globals::studioproc_hooks.load(Relaxed), nth);
        Some(())
    });
    tidy();
}

/// False inside an entry point.
fn tidy() -> bool {
    latch::between_calls(|engine, _| engine.tidy())
}

extern "C" fn pulse(token: c_uint) {
    if tidy() {
        with_game(|engine, duris| {
            duris.begin_pulse();
            engine.pulse(duris, token);
            engine.enter(duris, Hazards::NONE, |cx| cx.w.settle_ledger());
            Some(())
        });
    }
}

/// A player has said `text`.
///
/// # Safety
/// `ch` is null or a character, and `text` null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_speech(ch: *mut char_data, text: *const c_char) {
    // The host calls this for every mob's speech too, that of triggers included.
    // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
    let player = with_game(|_, w| unsafe { w.char_at(ch) }.filter(|&ch| w.is_player(ch) || w.is_morph(ch)));
    let Some(speaker) = player else { return };
    enter(Hazards::NONE, |cx| {
        let room = cx.w.char(speaker).filter(|facts| facts.alive)?.room;
        // SAFETY: the text is in the frame of the host's `say`, which outlasts this call and is not writing to it.
        let text = unsafe { host::bytes(text) }.filter(|text| !text.is_empty())?;
        cx.speech(speaker, room, text);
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
    enter(Hazards::NONE, |cx| {
        // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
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
    enter(Hazards::EXTRACTS, |cx| {
        // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
        let (killer, victim) = unsafe { (cx.w.char_at(killer), cx.w.char_at(victim)?) };
        cx.killed(killer, victim);
        Some(())
    });
}
