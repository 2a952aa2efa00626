//! The exports behind `studioproc_hooks.h`, which says what each is for.
//!
//! # Safety
//! For all of them: each pointer is null, or live and of its type.
#![allow(clippy::missing_safety_doc)]

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::num::NonZeroUsize;

use super::{enter, with_game};
use crate::engine::Blow;
use crate::host;
use crate::lang::{Dir, DoorDeed, Event, Hazards, Hook, Named, Via};
use crate::sys::{self, char_data, damage_messages, obj_data};
use crate::world::{Chars, Rules, Store, Thing};

/// The host goes on using everybody concerned in a deed that is not refused.
const VETO: Hazards = Hazards::EXTRACTS;
const NOTICE: Hazards = Hazards::ALL;
/// `STUDIOPROC_DRAGGED`
const DRAGGED: c_int = -1;

/// The handle of an argument that the export's caller vouches for.
macro_rules! ch {
    ($cx:ident, $pointer:expr) => {
        // SAFETY: the host passes an export null or a live pointer of this type.
        unsafe { $cx.w.char_at($pointer) }
    };
}

macro_rules! obj {
    ($cx:ident, $pointer:expr) => {
        // SAFETY: the host passes an export null or a live pointer of this type.
        unsafe { $cx.w.obj_at($pointer) }
    };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_walk(ch: *mut char_data, dir: c_int, to_room: c_int, flags: c_uint) -> c_int {
    enter(VETO, |cx| {
        let (ch, to) = (ch!(cx, ch)?, cx.w.room_numbered(to_room)?);
        if dir == DRAGGED {
            return Some(cx.refuses_dragging(ch, to).into());
        }
        let (mover, via) = cx.w.walker(ch, flags)?;
        Some(cx.refuses_move(mover, to, via, Some(Dir::from_index(dir)?)).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_teleport(ch: *mut char_data, to_room: c_int) -> c_int {
    enter(VETO, |cx| {
        let (mover, to) = (ch!(cx, ch)?, cx.w.room_numbered(to_room)?);
        Some(cx.refuses_move(mover, to, Via::Teleport, None).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_arrived(ch: *mut char_data, dir: c_int) {
    enter(NOTICE, |cx| {
        let mover = ch!(cx, ch)?;
        let room = cx.w.char(mover)?.room;
        // With -2 the host places somebody, or tries out a destination; that is a move only if a hook announced it.
        (dir != -2 || cx.is_being_carried_off(mover, room)).then(|| cx.arrived(mover, room, Dir::from_index(dir)))
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_handle(
    hook: c_int,
    ch: *mut char_data,
    obj: *mut obj_data,
    vict: *mut char_data,
) -> c_int {
    // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
    unsafe { handle(VETO, hook, ch, obj, vict) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_refuses(
    hook: c_int,
    ch: *mut char_data,
    obj: *mut obj_data,
    vict: *mut char_data,
) -> c_int {
    // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
    unsafe { handle(NOTICE, hook, ch, obj, vict) }
}

unsafe fn handle(forbid: Hazards, hook: c_int, ch: *mut char_data, obj: *mut obj_data, vict: *mut char_data) -> c_int {
    enter(forbid, |cx| {
        let event = match Hook::ALL.get(usize::try_from(hook).ok()?)? {
            Hook::Get => Event::Get,
            Hook::Drop => Event::Drop,
            Hook::Wear => Event::Wear,
            Hook::Remove => Event::Remove,
            Hook::Consume => Event::Consume,
            Hook::Offer => Event::Offer,
            _ => return None,
        };
        let (actor, item, receiver) = (ch!(cx, ch)?, obj!(cx, obj)?, ch!(cx, vict));
        // In these places the host makes a pile of coins only for a moment.
        if forbid == NOTICE && cx.w.is_coins(item) {
            return None;
        }
        if forbid == NOTICE && event == Event::Consume {
            return Some(cx.decanting(actor, item).into());
        }
        Some(cx.handling(event, actor, item, receiver).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_bribe(ch: *mut char_data, vict: *mut char_data, copper: c_int) {
    enter(NOTICE, |cx| ch!(cx, ch).zip(ch!(cx, vict)).map(|(giver, mob)| cx.bribed(giver, mob, copper)));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_door(ch: *mut char_data, dir: c_int, deed: c_int) -> c_int {
    enter(VETO, |cx| {
        let (actor, deed) = (ch!(cx, ch)?, *DoorDeed::ALL.get(usize::try_from(deed).ok()?)?);
        Some(cx.door(actor, Dir::from_index(dir)?, deed).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_cast(
    ch: *mut char_data,
    spell: c_int,
    vict: *mut char_data,
    obj: *mut obj_data,
) -> c_int {
    // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
    unsafe { cast(VETO, ch, spell, vict, obj) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_refuses_spell(
    ch: *mut char_data,
    spell: c_int,
    vict: *mut char_data,
    obj: *mut obj_data,
) -> c_int {
    // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
    unsafe { cast(NOTICE, ch, spell, vict, obj) }
}

unsafe fn cast(forbid: Hazards, ch: *mut char_data, spell: c_int, vict: *mut char_data, obj: *mut obj_data) -> c_int {
    enter(forbid, |cx| {
        let (caster, victim, item) = (ch!(cx, ch)?, ch!(cx, vict), obj!(cx, obj));
        Some(cx.casting(caster, spell, victim, item).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_hurt(
    ch: *mut char_data,
    vict: *mut char_data,
    dam: *mut f64,
    r#type: c_int,
    messages: *const damage_messages,
) -> c_int {
    enter(VETO, |cx| {
        let (attacker, victim) = (ch!(cx, ch), ch!(cx, vict)?);
        // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
        let (amount, weapon) = unsafe {
            (*dam.as_ref()? as i32, messages.as_ref().and_then(|messages| NonZeroUsize::new(messages.obj.addr())))
        };
        let kind = cx.w.damage_type(r#type);
        let Some(rewritten) = cx.hurt(attacker, victim, Blow { amount, kind, weapon }) else { return Some(1) };
        if rewritten != amount {
            // SAFETY: `dam` was read above, so it points at the host's own variable.
            unsafe { dam.write(rewritten.into()) };
        }
        Some(0)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_crit(ch: *mut char_data, vict: *mut char_data, weapon: *mut obj_data) {
    enter(NOTICE, |cx| {
        let (attacker, victim, weapon) = (ch!(cx, ch)?, ch!(cx, vict)?, obj!(cx, weapon));
        cx.critical(attacker, victim, weapon);
        Some(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_fight(ch: *mut char_data, vict: *mut char_data) {
    enter(NOTICE, |cx| {
        [ch!(cx, ch), ch!(cx, vict)].into_iter().flatten().for_each(|fighter| cx.fight_started(fighter));
        Some(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_act(
    text: *const c_char,
    ch: *mut char_data,
    obj: *mut obj_data,
    vict: *mut c_void,
    r#type: c_int,
) {
    let audience = r#type & 7;
    // The host passes on many a message that is empty, or only for its actor.
    // SAFETY: the caller's promise, on the game thread.
    let has_words = || with_game(|_, _| Some(!text.is_null() && unsafe { *text } != 0)) == Some(true);
    if ![sys::SP_TO_ROOM, sys::SP_TO_NOTVICT, sys::SP_TO_VICT].contains(&audience) || !has_words() {
        return;
    }
    enter(NOTICE, |cx| {
        // `vict` is a character if it is the reader. Otherwise it is only compared, until the text says what it is.
        let (actor, other) = (ch!(cx, ch)?, ch!(cx, vict.cast()));
        let witnesses = match audience {
            sys::SP_TO_VICT => cx.lone_witness(actor, other),
            sys::SP_TO_NOTVICT => cx.witnesses(actor, other),
            _ => cx.witnesses(actor, None),
        };
        if !witnesses.is_empty() {
            // SAFETY: these are `act`'s own arguments.
            let seen = unsafe { cx.w.read_act(host::bytes(text)?, actor, obj, vict) };
            witnesses.iter().for_each(|&mob| cx.saw(mob, &seen));
        }
        Some(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_command(ch: *mut char_data, cmd: c_int, line: *const c_char) -> c_int {
    enter(VETO, |cx| {
        // SAFETY: the caller's promise. The line is in the interpreter's frame, which outlasts this call.
        let (actor, line) = (ch!(cx, ch)?, unsafe { host::bytes(line) }?);
        Some(cx.typed(actor, host::is_verb(cmd).then_some(cmd), line).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn studioproc_reset(zone: c_int) {
    enter(NOTICE, |cx| cx.w.zone_at(zone).map(|zone| cx.reset(zone)));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_login(ch: *mut char_data) {
    enter(NOTICE, |cx| ch!(cx, ch).map(|player| cx.login(player)));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_extract(obj: *mut obj_data, gone_for_good: c_int) -> c_int {
    if with_game(|engine, _| Some(engine.is_running() && !obj.is_null())) != Some(true) {
        return 0;
    }
    enter(NOTICE, |cx| obj!(cx, obj).map(|item| cx.extracting(item, gone_for_good != 0)));
    1
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_save(ch: *mut char_data, may_wait: c_int) -> c_int {
    enter(NOTICE, |cx| {
        let ch = ch!(cx, ch)?;
        // Asked to save a player's other shape, the host saves their own body.
        let owner = cx.w.player_behind(ch).unwrap_or(ch);
        // The host saves no other mob by that call, so there would be nothing to ask for later.
        (may_wait == 0 || cx.w.is_player(owner)).then(|| cx.saving(Thing::Char(owner), may_wait != 0).into())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_save_obj(obj: *mut obj_data, may_wait: c_int) -> c_int {
    enter(NOTICE, |cx| obj!(cx, obj).map(|obj| cx.saving(Thing::Obj(obj), may_wait != 0).into()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_save_locker(keeper: *mut char_data, room: c_int) {
    enter(NOTICE, |cx| ch!(cx, keeper).zip(cx.w.room_numbered(room)).map(|(ch, room)| cx.saving_locker(ch, room)));
}

#[unsafe(no_mangle)]
pub extern "C" fn studioproc_copyover(arriving: c_int) {
    enter(NOTICE, |cx| {
        if arriving == 0 {
            cx.w.hand_over_state()
        } else {
            cx.w.take_back_state()
        }
        Some(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_staff(ch: *mut char_data, arg: *mut c_char, _cmd: c_int) {
    enter(NOTICE, |cx| {
        // SAFETY: the host passes null or a live pointer of each type, which lasts until this call returns.
        let (staff, argument) = (ch!(cx, ch)?, unsafe { host::bytes(arg) }.unwrap_or_default());
        cx.staff(staff, argument);
        Some(())
    });
}
