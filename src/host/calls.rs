//! The arguments of the host's calls to us, and our calls to its own procs.

use std::ffi::{c_char, c_int};
use std::mem::transmute;
use std::num::NonZeroUsize;

use smallvec::SmallVec;

use super::{Duris, bytes, chars, names, objects, rooms};
use crate::hint::{likely, unlikely};
use crate::lang::{DamageType, Dir, Named, Via};
use crate::sys::{self, P_char, P_obj, mob_proc_type, obj_proc_type, room_proc_type};
use crate::world::{Call, Char, Obj, Place, Room, Thing, Zone};

/// `char_to_room` adds the direction to this.
const ARRIVAL: c_int = -50;
const FROM_ROOM: c_int = -75;

/// The [classes](ProcArgs::class) of call.
pub const COMMAND: u8 = 0;
pub const TICK: u8 = 1;
pub const ROUND: u8 = 2;
pub const BLOW: u8 = 3;
const OTHER: u8 = 4;

/// A proc's arguments after the first, as the host passed them.
#[derive(Clone, Copy)]
pub struct ProcArgs {
    pub actor: P_char,
    pub cmd: c_int,
    pub arg: *mut c_char,
}

impl ProcArgs {
    #[inline(always)]
    pub fn class(self) -> u8 {
        match self.cmd {
            verb if names::is_verb(verb) => COMMAND,
            cmd if likely(cmd == sys::SP_CMD_PERIODIC) => TICK,
            sys::SP_CMD_MOB_COMBAT => ROUND,
            sys::SP_CMD_GOTHIT | sys::SP_CMD_GOTNUKED | sys::SP_CMD_MELEE_HIT => BLOW,
            _ => OTHER,
        }
    }

    #[inline]
    pub fn is_birth(self) -> bool {
        self.cmd == sys::SP_CMD_SET_PERIODIC
    }

    /// # Safety
    /// This is a command, and `arg` outlives `'a`.
    #[inline(always)]
    pub unsafe fn argument<'a>(self) -> Option<&'a [u8]> {
        // SAFETY: the caller's promise. Most commands have an empty one.
        unsafe { if *self.arg.as_ref()? == 0 { Some(b"") } else { bytes(self.arg) } }
    }

    /// # Safety
    /// `arg` is null or what the host passes with this `cmd`, and outlives `'a`.
    #[inline(always)]
    pub unsafe fn decode<'a>(self) -> Call<'a> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.cmd {
                verb if names::is_verb(verb) => Call::Command { verb, argument: self.argument() },
                sys::SP_CMD_PERIODIC => Call::Tick,
                sys::SP_CMD_MOB_COMBAT => Call::Round,
                sys::SP_CMD_SET_PERIODIC => Call::Birth,
                // In a swing, `victim` (the attacker) is the only field that is set.
                sys::SP_CMD_GOTHIT => {
                    let data = self.arg.cast::<sys::proc_data>();
                    Call::Swing(if data.is_null() { None } else { chars::handle((*data).victim) })
                }
                sys::SP_CMD_GOTNUKED => {
                    let data = self.arg.cast::<sys::proc_data>().as_ref();
                    Call::Nuke(
                        data.and_then(|data| chars::handle(data.victim)),
                        data.map(|data| (data.dam, damage_type(data.attacktype))),
                    )
                }
                sys::SP_CMD_MELEE_HIT => Call::Struck(chars::handle(self.arg.cast())),
                sys::SP_CMD_DEATH => Call::Death,
                sys::SP_CMD_DECAY => Call::Decay,
                sys::SP_CMD_FOUND => Call::Found,
                sys::SP_CMD_TOROOM => Call::Entrant,
                FROM_ROOM => Call::Departure,
                cmd => Dir::from_index(cmd.wrapping_sub(ARRIVAL)).map_or(Call::Other, Call::Arrival),
            }
        }
    }
}

#[inline]
fn damage_type(host_type: c_int) -> DamageType {
    if host_type == 0 {
        return DamageType::Physical;
    }
    // SAFETY: the shim's table has an entry for each of ours.
    let found = DamageType::ALL.iter().find(|&&kind| unsafe { sys::sp_damage_type(kind as c_int) } == host_type);
    found.copied().unwrap_or(DamageType::Generic)
}

#[inline(always)]
fn is_proclib(obj: P_obj) -> bool {
    // SAFETY: callers pass objects from the host's lists.
    unlikely(unsafe { (*obj).extra_flags } as u64 & sys::SP_ITEM_PROCLIB as u64 != 0)
}

/// Handles for what an entry point was passed.
impl Duris {
    /// # Safety
    /// `ch` is null or readable.
    #[inline]
    pub unsafe fn char_at(&self, ch: P_char) -> Option<Char> {
        chars::handle(ch)
    }

    /// # Safety
    /// `obj` is null or live.
    #[inline]
    pub unsafe fn obj_at(&self, obj: P_obj) -> Option<Obj> {
        // SAFETY: the caller's promise.
        unsafe { objects::handle(obj) }
    }

    /// A new object is at this address, so older handles there are dead.
    pub fn replace_at(&mut self, obj: P_obj) {
        objects::end(obj.addr());
    }

    #[inline]
    pub fn room_at(&self, index: c_int) -> Option<Room> {
        rooms::room_at(index)
    }

    pub fn zone_at(&self, index: c_int) -> Option<Zone> {
        rooms::zone_at(index)
    }

    pub fn damage_type(&self, host_type: c_int) -> DamageType {
        damage_type(host_type)
    }

    /// What a room proc returns to stop a departure; 0 on a host that cannot be stopped there.
    pub fn leave_veto(&self) -> c_int {
        // SAFETY: a constant.
        unsafe { sys::sp_leave_veto() }
    }

    /// Who really moves when the host walks `ch` with these flags, and how.
    pub fn walker(&self, ch: Char, flags: u32) -> Option<(Char, Via)> {
        let pointer = chars::living(ch)?;
        // SAFETY: a living character.
        let (rider, mount, following) = unsafe {
            let following = (*pointer).specials.affected_by5 as u64 & sys::SP_AFF5_FOLLOWING as u64 != 0;
            (chars::handle(sys::sp_rider(pointer)), chars::handle(sys::sp_mount(pointer)), following)
        };
        let via = match () {
            () if u64::from(flags) & sys::SP_MVFLG_FLEE as u64 != 0 => Via::Flee,
            () if rider.or(mount).is_some() => Via::Ride,
            () if following => Via::Follow,
            () => Via::Walk,
        };
        Some((rider.unwrap_or(ch), via))
    }

    /// Calls a hand-written proc. `passed` is a room's number exactly as the host gave it.
    ///
    /// # Safety
    /// `proc` came from the slot of `me`, and `args` are the host's own.
    pub unsafe fn call_own(&mut self, proc: NonZeroUsize, me: Thing, passed: c_int, args: ProcArgs) -> c_int {
        let ProcArgs { actor, cmd, arg } = args;
        // SAFETY: the caller's promise; each subject is checked to be live.
        self.effect(|| unsafe {
            match me {
                Thing::Char(mob) => chars::whole(mob).map_or(0, |mob| {
                    sys::sp_call_mob(transmute::<NonZeroUsize, mob_proc_type>(proc), mob, actor, cmd, arg)
                }),
                Thing::Obj(obj) => objects::locate(obj).map_or(0, |obj| {
                    sys::sp_call_obj(transmute::<NonZeroUsize, obj_proc_type>(proc), obj, actor, cmd, arg)
                }),
                _ => sys::sp_call_room(transmute::<NonZeroUsize, room_proc_type>(proc), passed, actor, cmd, arg),
            }
        })
    }

    /// Whether an object that the host's proc library drives can hear them.
    #[inline(always)]
    pub fn is_near_proclib(&self, ch: Char, room: Room) -> bool {
        objects::any_near(ch, room, is_proclib)
    }

    /// Passes speech to those objects, until the speaker leaves or dies.
    pub fn speak_to_proclibs(&mut self, ch: Char, room: Room, text: &[u8]) {
        if !self.is_near_proclib(ch, room) {
            return;
        }
        let near = [Place::Floor(room), Place::Carried(ch), Place::Worn(ch)].into_iter().flat_map(objects::contents);
        // SAFETY: objects from the host's lists.
        let hearers: SmallVec<[Obj; 4]> =
            near.filter(|&obj| is_proclib(obj)).filter_map(|obj| unsafe { objects::handle(obj) }).collect();
        hearers.into_iter().for_each(|obj| self.speak_to_proclib(ch, room, obj, text));
    }

    fn speak_to_proclib(&mut self, ch: Char, room: Room, obj: Obj, text: &[u8]) {
        let mut copy = text.to_vec();
        copy.resize(text.len() + sys::SP_MAX_INPUT_LENGTH as usize, 0);
        if let (Some(obj), true) =
            (objects::locate(obj), chars::facts(ch).is_some_and(|ch| ch.alive && ch.room == room))
        {
            // SAFETY: a located object, a living character and a writable C string.
            self.effect(|| unsafe { sys::sp_call_proclib(obj, chars::pointer(ch), copy.as_mut_ptr().cast()) });
        }
    }

    /// What an onlooker would read for one of the host's `act` strings.
    ///
    /// # Safety
    /// The arguments are `act`'s own, so `other` is a character if the text has `$N`, and an object if `$P`.
    pub unsafe fn render_act(
        &self,
        text: &[u8],
        ch: Char,
        obj: P_obj,
        other: *mut std::ffi::c_void,
    ) -> (Vec<u8>, Option<Char>, Option<Obj>) {
        use crate::world::World;
        let (mut line, mut victim, mut item, mut rest) = (Vec::with_capacity(2 * text.len() + 64), None, None, text);
        while let Some((&byte, after)) = rest.split_first() {
            rest = match (byte, after) {
                (b'&', [b'+' | b'-', _, rest @ ..] | [b'=', _, _, rest @ ..] | [b'n' | b'N', rest @ ..]) => rest,
                (b'$', [code, rest @ ..]) => {
                    let thing = match code {
                        b'n' => Some(Thing::Char(ch)),
                        b'p' | b'o' | b'q' => {
                            // SAFETY: the caller's promise.
                            unsafe { objects::handle(obj) }.inspect(|&found| item = Some(found)).map(Thing::Obj)
                        }
                        b'N' => chars::handle(other.cast()).inspect(|&found| victim = Some(found)).map(Thing::Char),
                        // SAFETY: the caller's promise.
                        b'P' => unsafe { objects::handle(other.cast()) }.map(Thing::Obj),
                        _ => None,
                    };
                    let pronoun = b"ems"
                        .iter()
                        .position(|known| known == code)
                        .zip(self.char(ch))
                        .map(|(case, ch)| ch.sex.pronouns()[case].as_bytes());
                    line.extend_from_slice(thing.and_then(|thing| self.name(thing)).or(pronoun).unwrap_or_default());
                    rest
                }
                _ => {
                    let plain = 1 + after.iter().take_while(|&&byte| byte != b'&' && byte != b'$').count();
                    line.extend_from_slice(&rest[..plain]);
                    &rest[plain..]
                }
            };
        }
        (line, victim, item)
    }
}
