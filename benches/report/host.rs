//! The C side of the benchmark: the engine's exports, and the hand-written procs.

use std::ffi::{c_char, c_int, c_uint, c_void};

/// The address of a live character or object of the stub world.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct At(pub *mut c_void);

pub const NOBODY: At = At(std::ptr::null_mut());

pub type Proc = extern "C" fn(At, At, c_int, *const c_char) -> c_int;

/// Sums over those in a room.
#[derive(Debug, PartialEq)]
#[repr(C)]
pub struct Census {
    people: i64,
    hit_points: i64,
    spells: i64,
}

pub const TICK: c_int = 0;
pub const ROUND: c_int = -102;
pub const SWING: c_int = -100;
pub const BLOW: c_int = 1000;
pub const ENTRANT: c_int = -2;
pub const DEATH: c_int = -1;
pub const NOD: c_int = 35;
pub const EAST: c_int = 2;
pub const LOOK: c_int = 15;
pub const RUB: c_int = 259;
pub const PUSH: c_int = 270;
pub const PULL: c_int = 340;

// The benchmark passes only addresses that the stub gave it, of things that are still in the world.
#[link(name = "yardsticks", kind = "static")]
unsafe extern "C" {
    pub safe fn yard_hit_attack(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_area_attack(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_long(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_cast(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_mload_purge(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_affect(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_echo(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_gates(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_rset(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_sentry(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_guard(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_boss(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_pulse(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_idle(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_other_verb(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_oneof(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_counter(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_count_guards(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_radd(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_chance(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_blade(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_keeper(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_player_counter(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_signal_zone(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_wait(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_dig(me: At, ch: At, cmd: c_int, arg: *const c_char) -> c_int;
    pub safe fn yard_speech(ch: At, text: *const c_char);
    pub safe fn yard_hour(vnum: c_int) -> c_int;
    pub safe fn yard_parties(ch: At, obj: At, other: At) -> c_int;
    pub safe fn yard_room(ch: At, room: c_int) -> c_int;
    pub safe fn yard_barrier(ch: At) -> c_int;
    pub safe fn yard_reset(zone: c_int);
    pub safe fn yard_write_sentries_lines();
    pub safe fn yard_clear_counters();
    pub safe fn yard_print_counter(ch: At);

    pub safe fn yard_start_instrumenting();
    pub safe fn yard_only_count_output(only: bool);
    pub safe fn yard_census(room_vnum: c_int) -> Census;
    pub safe fn yard_restore(room_vnum: c_int);
    pub safe fn yard_remove_all(first_vnum: c_int, last_vnum: c_int);
    pub safe fn yard_put_back(ch: At, room_vnum: c_int);
    pub safe fn yard_watch(mob: At);
    pub safe fn yard_next_hour();
    pub safe fn yard_first_mob(room: c_int) -> At;
    pub safe fn yard_room_of(ch: At) -> c_int;
    pub safe fn yard_zone_of(ch: At) -> c_int;
    pub safe fn yard_face(mob: At, foe: At);
    /// What the host has in the slot, which for a bound vnum is the export under its C++ name.
    pub safe fn yard_proc_of(mob: At) -> Option<Proc>;
    pub safe fn yard_proc_of_obj(obj: At) -> Option<Proc>;

    pub safe fn stub_pulse();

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
}
