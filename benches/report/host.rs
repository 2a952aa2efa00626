//! The C side of the benchmark: the engine's exports, and the hand-written procs.

use std::ffi::{c_char, c_int, c_uint, c_void};

/// The address of a live character or object of the stub world.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct At(pub *mut c_void);

pub const NOBODY: At = At(std::ptr::null_mut());

pub type Proc = extern "C" fn(At, At, c_int, *const c_char) -> c_int;

pub const TICK: c_int = 0;
pub const ROUND: c_int = -102;
pub const SWING: c_int = -100;
pub const BLOW: c_int = 1000;
pub const ENTRANT: c_int = -2;
pub const EAST: c_int = 2;
pub const LOOK: c_int = 15;
pub const RUB: c_int = 259;
pub const PUSH: c_int = 270;
pub const PULL: c_int = 340;

// The benchmark passes only addresses that the stub gave it, of things that it never removes.
#[link(name = "yardsticks", kind = "static")]
unsafe extern "C" {
    pub safe fn yard_idle(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_other_verb(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_guard(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_boss(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_pulse(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_oneof(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_counter(obj: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_chance(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_blade(obj: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_keeper(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_player_counter(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_zone(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_wait(mob: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_speech(ch: At, text: *const c_char);
    pub safe fn yard_remote(vnum: c_int) -> c_int;
    pub safe fn yard_dig(ch: At);
    pub safe fn yard_hour(first: c_int, last: c_int);
    pub safe fn yard_parties(ch: At, obj: At, other: At) -> c_int;
    pub safe fn yard_room(ch: At, room: c_int) -> c_int;
    pub safe fn yard_barrier(ch: At) -> c_int;
    pub safe fn yard_reset(zone: c_int) -> c_int;
    pub safe fn yard_room_of(ch: At) -> c_int;
    pub safe fn yard_zone_of(ch: At) -> c_int;
    pub safe fn yard_face(mob: At, foe: At);
    /// What the host has in the slot, which for a bound vnum is the export under its C++ name.
    pub safe fn yard_proc_of(mob: At) -> Option<Proc>;
    pub safe fn yard_proc_of_obj(obj: At) -> Option<Proc>;

    pub safe fn studioproc_boot();
    pub safe fn studioproc_speech(ch: At, text: *const c_char);
    pub safe fn studioproc_walk(ch: At, dir: c_int, to: c_int, flags: c_uint) -> c_int;
    pub safe fn studioproc_teleport(ch: At, to: c_int) -> c_int;
    pub safe fn studioproc_arrived(ch: At, dir: c_int);
    pub safe fn studioproc_handle(hook: c_int, ch: At, obj: At, vict: At) -> c_int;
    pub safe fn studioproc_bribe(ch: At, vict: At, copper: c_int);
    pub safe fn studioproc_door(ch: At, dir: c_int, deed: c_int) -> c_int;
    pub safe fn studioproc_cast(ch: At, spell: c_int, vict: At, obj: At) -> c_int;
    pub safe fn studioproc_hurt(ch: At, vict: At, dam: &mut f64, kind: c_int, messages: At) -> c_int;
    pub safe fn studioproc_crit(ch: At, vict: At, weapon: At);
    pub safe fn studioproc_fight(ch: At, vict: At);
    pub safe fn studioproc_act(text: *const c_char, ch: At, obj: At, vict: At, to: c_int);
    pub safe fn studioproc_command(ch: At, cmd: c_int, line: *const c_char) -> c_int;
    pub safe fn studioproc_reset(zone: c_int);
    pub safe fn studioproc_login(ch: At);
    pub safe fn studioproc_extract(obj: At, gone_for_good: c_int) -> c_int;
}
