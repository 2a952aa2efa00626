//! The three generic procs.
//!
//! Commands, ticks, rounds and blows are most of the host's calls. Each of those is compiled by itself for each kind of
//! thing, so that it carries no test for the others.
//!
//! # Safety
//! For every function here: the arguments are those of a call from the host.
#![allow(clippy::missing_safety_doc)]

use std::ffi::{c_char, c_int};

use super::game;
use crate::engine::{Answer, Cx, Engine, Hearer, hazard};
use crate::hint::usually;
use crate::host::{self, Duris, ProcArgs};
use crate::lang::Kind;
use crate::sys::{char_data, obj_data};
use crate::world::{Char, Obj, Room, World};

/// The proc that boot binds to mobs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_mob(
    mob: *mut char_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { dispatch(mob, actor, cmd, arg) }
}

/// The proc that boot binds to objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_obj(
    obj: *mut obj_data,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { dispatch(obj, actor, cmd, arg) }
}

/// The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn studioproc_room(room: c_int, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { dispatch(room, actor, cmd, arg) }
}

/// A proc's first argument.
trait Subject: Copy {
    type Me: Hearer;

    /// What is meant, and the index of its slot.
    unsafe fn find(self, engine: &Engine, duris: &mut Duris, args: ProcArgs) -> Option<(Self::Me, u32)>;

    /// What a room's hand-written proc must be given.
    fn number(self) -> c_int {
        0
    }
}

impl Subject for *mut char_data {
    type Me = Char;

    #[inline(always)]
    unsafe fn find(self, _: &Engine, duris: &mut Duris, _: ProcArgs) -> Option<(Self::Me, u32)> {
        // SAFETY: the caller's promise.
        let mob = usually(unsafe { duris.char_at(self) })?;
        Some((mob, usually(duris.mob_proto(mob))?))
    }
}

impl Subject for *mut obj_data {
    type Me = Obj;

    #[inline(always)]
    unsafe fn find(self, _: &Engine, duris: &mut Duris, args: ProcArgs) -> Option<(Self::Me, u32)> {
        if args.is_birth() {
            duris.replace_at(self);
        }
        // SAFETY: the caller's promise.
        usually(unsafe { duris.obj_at(self) }).map(|obj| (obj, obj.proto as u32))
    }
}

impl Subject for c_int {
    type Me = Room;

    #[inline(always)]
    unsafe fn find(self, engine: &Engine, duris: &mut Duris, args: ProcArgs) -> Option<(Self::Me, u32)> {
        let room = if args.class() == host::TICK {
            engine.enter(duris, hazard::NONE, |cx| cx.ticked_room(self))?
        } else {
            duris.room_at(self)
        };
        room.map(|room| (room, room.0))
    }

    fn number(self) -> c_int {
        self
    }
}

#[inline(always)]
unsafe fn dispatch<S: Subject>(me: S, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    // SAFETY: the caller's promise, and each function gets its own class.
    unsafe {
        let class = ProcArgs { actor, cmd, arg }.class();
        if class == host::COMMAND {
            common::<S, { host::COMMAND }>(me, actor, cmd, arg)
        } else if class == host::TICK {
            common::<S, { host::TICK }>(me, actor, cmd, arg)
        } else if class == host::ROUND && S::Me::KIND == Kind::Mob {
            common::<S, { host::ROUND }>(me, actor, cmd, arg)
        } else if class == host::BLOW {
            common::<S, { host::BLOW }>(me, actor, cmd, arg)
        } else {
            any(me, actor, cmd, arg)
        }
    }
}

/// A call of that class. It has the exports' signature, so that they can jump to it.
#[inline(never)]
unsafe extern "C" fn common<S: Subject, const CLASS: u8>(
    me: S,
    actor: *mut char_data,
    cmd: c_int,
    arg: *mut c_char,
) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    let Some((engine, mut duris)) = game() else { return 0 };
    // SAFETY: the caller's promise.
    unsafe {
        std::hint::assert_unchecked(args.class() == CLASS);
        let Some((thing, index)) = me.find(engine, &mut duris, args) else { return 0 };
        let Some(slot) = usually(engine.records().get(S::Me::KIND, index)) else { return any(me, actor, cmd, arg) };
        match CLASS {
            host::COMMAND if !slot.may_want(cmd) => 0,
            host::BLOW if !slot.may_want_blows() => 0,
            host::COMMAND if engine.is_routine_command(slot, cmd, !arg.is_null()) => {
                let Some(actor) = usually(duris.char_at(actor)) else { return 0 };
                guard(engine, duris, args, |cx| cx.command(slot, thing, actor, cmd, args.argument()).into())
            }
            host::TICK if engine.is_routine(slot) => {
                engine.enter(&mut duris, hazard::NONE, |cx| cx.tick(slot, thing.into()));
                0
            }
            host::ROUND if engine.is_routine_round(slot) => {
                guard(engine, duris, args, |cx| cx.round(slot, thing, false).into())
            }
            host::BLOW if engine.is_routine(slot) => guard(engine, duris, args, |cx| {
                std::hint::assert_unchecked(args.class() == CLASS);
                cx.blow(slot, thing.into(), cx.w.char_at(actor), args.decode()).into()
            }),
            _ => any(me, actor, cmd, arg),
        }
    }
}

/// Any call at all.
#[inline(never)]
unsafe extern "C" fn any<S: Subject>(me: S, actor: *mut char_data, cmd: c_int, arg: *mut c_char) -> c_int {
    let args = ProcArgs { actor, cmd, arg };
    let Some((engine, duris)) = game() else { return 0 };
    // SAFETY: the caller's promise; and the engine passes `own` only procs that came from this slot.
    unsafe {
        guard(engine, duris, args, |cx| {
            let Some((thing, index)) = me.find(engine, cx.w, args) else { return 0 };
            let mut passing = None;
            let Some(slot) = engine.records().get(S::Me::KIND, index).or_else(|| {
                passing = engine.tenant(S::Me::KIND, index);
                passing.as_deref()
            }) else {
                return 0;
            };
            let own = |w: &mut Duris, proc| w.call_own(proc, thing.into(), me.number(), args);
            match cx.proc(slot, thing.into(), cx.w.char_at(actor), args.decode(), own) {
                Answer::Own(result) => result,
                Answer::Handled(handled) => handled.into(),
                Answer::Veto => cx.w.leave_veto(),
            }
        })
    }
}

/// The panic boundary.
#[inline(always)]
fn guard(engine: &Engine, mut duris: Duris, args: ProcArgs, body: impl FnOnce(&mut Cx<Duris>) -> c_int) -> c_int {
    // After a fault nothing is known of the lists that the host is walking, so it is told to stop.
    let stop = || args.class() == host::COMMAND && !host::privileged(args.cmd);
    engine.enter(&mut duris, hazard::NONE, body).unwrap_or_else(|| stop().into())
}
