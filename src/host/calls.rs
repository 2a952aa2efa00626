//! The arguments of the host's calls to us, and our calls to its own procs.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::mem::transmute;
use std::num::NonZeroUsize;

use smallvec::SmallVec;

use super::{Duris, GameThread, bytes, chars, moves, names, objects, rooms};
use crate::lang::{DamageType, Dir, Named, Via};
use crate::sys::{self, P_char, P_obj, mob_proc_type, obj_proc_type, room_proc_type};
use crate::world::*;

/// `char_to_room` adds the direction to this.
const ARRIVAL: c_int = -50;
const FROM_ROOM: c_int = -75;

/// A proc's arguments after the first, as the host passed them.
#[derive(Clone, Copy)]
pub struct ProcArgs {
    pub actor: P_char,
    pub cmd: c_int,
    pub arg: *mut c_char,
}

impl ProcArgs {
    pub fn is_tick(self) -> bool {
        self.cmd == sys::SP_CMD_PERIODIC
    }

    pub fn is_birth(self) -> bool {
        self.cmd == sys::SP_CMD_SET_PERIODIC
    }

    fn why(self) -> Call {
        match self.cmd {
            verb if names::is_verb(verb) => Call::Command,
            sys::SP_CMD_PERIODIC => Call::Tick,
            sys::SP_CMD_MOB_COMBAT => Call::Round,
            sys::SP_CMD_SET_PERIODIC => Call::Birth,
            sys::SP_CMD_GOTHIT => Call::Swing,
            sys::SP_CMD_GOTNUKED => Call::Nuke,
            sys::SP_CMD_MELEE_HIT => Call::Struck,
            sys::SP_CMD_DEATH => Call::Death,
            sys::SP_CMD_DECAY => Call::Decay,
            sys::SP_CMD_FOUND => Call::Found,
            sys::SP_CMD_TOROOM => Call::Entrant,
            FROM_ROOM => Call::Departure,
            _ if self.direction().is_some() => Call::Arrival,
            _ => Call::Other,
        }
    }

    fn direction(self) -> Option<Dir> {
        Dir::from_index(self.cmd.wrapping_sub(ARRIVAL))
    }
}

pub struct ProcCall {
    me: Thing,
    /// A room's number exactly as the host gave it.
    number: c_int,
    args: ProcArgs,
    why: Call,
}

impl ProcCall {
    /// # Safety
    /// These are the arguments of a call from the host that has not returned.
    pub unsafe fn new(me: Thing, number: c_int, args: ProcArgs) -> Self {
        Self { me, number, args, why: args.why() }
    }

    /// In a swing, `victim` (the attacker) is the only field that is set.
    fn blow(&self) -> Option<*const sys::proc_data> {
        let is_blow = matches!(self.why, Call::Swing | Call::Nuke) && !self.args.arg.is_null();
        is_blow.then_some(self.args.arg.cast_const().cast())
    }
}

impl HostCall<Duris> for ProcCall {
    fn why(&self) -> Call {
        self.why
    }

    fn me(&self) -> Thing {
        self.me
    }

    fn actor(&self) -> Option<Char> {
        chars::handle(self.args.actor)
    }

    fn verb(&self) -> i32 {
        self.args.cmd
    }

    fn other_party(&self) -> Option<Char> {
        if self.why == Call::Struck {
            return chars::handle(self.args.arg.cast());
        }
        // SAFETY: the host keeps this in its own frame until the call returns.
        chars::handle(unsafe { (*self.blow()?).victim })
    }

    fn damage(&self) -> Option<(i32, DamageType)> {
        let blow = self.blow().filter(|_| self.why == Call::Nuke)?;
        // SAFETY: the host keeps this in its own frame until the call returns, and for a spell it sets these fields.
        Some(unsafe { ((*blow).dam, damage_type((*blow).attacktype)) })
    }

    fn direction(&self) -> Option<Dir> {
        self.args.direction()
    }

    fn handled(&self) -> i32 {
        // SAFETY: the shim takes nothing and only returns a constant, which is 0 on a host that cannot be stopped there.
        if self.why == Call::Departure { unsafe { sys::sp_leave_veto() } } else { 1 }
    }

    fn argument(&self) -> SmallVec<[u8; 64]> {
        // SAFETY: a command's `arg` is null or a C string, and the copy is made before any host code runs.
        unsafe {
            if self.why != Call::Command || self.args.arg.is_null() || *self.args.arg == 0 {
                return SmallVec::new();
            }
            SmallVec::from_slice(bytes(self.args.arg).unwrap_or_default())
        }
    }

    fn pass_to(&self, host: &mut Duris, proc: NonZeroUsize) -> i32 {
        // SAFETY: the engine passes only the procs that `bind` found in this slot, and these are the host's arguments.
        unsafe { host.call_own(proc, self.me, self.number, self.args) }
    }

    fn carry_out(&self, host: &mut Duris) {
        if let (Call::Command, Some(actor)) = (self.why, chars::handle(self.args.actor).and_then(chars::living))
            && !self.args.arg.is_null()
        {
            // SAFETY: a living character, and the verb and argument that the host was about to use itself.
            host.effect(|| unsafe { sys::sp_command(actor, self.args.cmd, self.args.arg) });
        }
    }

    fn is_step(&self) -> bool {
        self.args.arg.is_null()
    }

    fn has_seen_move(&self, actor: Char, dir: Dir) -> bool {
        self.is_step() && moves::take_first_pass(self.me, actor, dir)
    }

    fn let_move_through(&self, actor: Char, dir: Dir) {
        if !self.is_step() {
            moves::note_first_pass(self.me, actor, dir);
        }
    }
}

/// Whether this host's ticks have been seen to carry a room's index.
static TICKS_PASS_INDEX: GameThread<Cell<bool>> = GameThread(Cell::new(false));

fn damage_type(host_type: c_int) -> DamageType {
    if host_type == 0 {
        return DamageType::Physical;
    }
    // SAFETY: the shim's table has an entry for each of ours.
    let found = DamageType::ALL.iter().find(|&&kind| unsafe { sys::sp_damage_type(kind as c_int) } == host_type);
    found.copied().unwrap_or(DamageType::Generic)
}

fn is_proclib(obj: P_obj) -> bool {
    // SAFETY: callers pass objects from the host's lists.
    (unsafe { (*obj).extra_flags } as u64 & sys::SP_ITEM_PROCLIB as u64 != 0)
}

/// Handles for what an entry point was passed.
impl Duris {
    /// # Safety
    /// `ch` is null or readable.
    pub unsafe fn char_at(&self, ch: P_char) -> Option<Char> {
        chars::handle(ch)
    }

    /// # Safety
    /// `obj` is null or live.
    pub unsafe fn obj_at(&self, obj: P_obj) -> Option<Obj> {
        // SAFETY: the caller passes on what the host gave it, which is null or live and of the type that is read.
        unsafe { objects::handle(obj) }
    }

    /// A new object is at this address, so older handles there are dead.
    pub fn replace_at(&mut self, obj: P_obj) {
        objects::end(obj.addr());
    }

    pub fn room_numbered(&self, index: c_int) -> Option<Room> {
        rooms::room_at(index)
    }

    /// The room meant by a tick. Every known host passes its vnum there, and its index everywhere else.
    pub fn ticked_room(&self, passed: c_int, is_ticked: impl Fn(Room) -> bool) -> Option<Room> {
        let [by_vnum, by_index] =
            [self.room(passed), rooms::room_at(passed)].map(|room| room.filter(|&room| is_ticked(room)));
        if by_vnum.is_some() != by_index.is_some() {
            TICKS_PASS_INDEX.set(by_index.is_some());
        }
        if TICKS_PASS_INDEX.get() { by_index } else { by_vnum }
    }

    pub fn zone_at(&self, index: c_int) -> Option<Zone> {
        rooms::zone_at(index)
    }

    pub fn damage_type(&self, host_type: c_int) -> DamageType {
        damage_type(host_type)
    }

    /// Who really moves when the host walks `ch` with these flags, and how.
    pub fn walker(&self, ch: Char, flags: u32) -> Option<(Char, Via)> {
        let pointer = chars::living(ch)?;
        // SAFETY: they were just found to be alive, and these shims only read their links.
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

    /// Passes speech to the objects around them that have the host's library of procs, until the speaker leaves or dies.
    pub fn speak_to_proclibs(&mut self, ch: Char, room: Room, text: &[u8]) {
        let mut hearers = SmallVec::<[Obj; 4]>::new();
        for place in [Place::Floor(room), Place::Carried(ch), Place::Worn(ch)] {
            for obj in objects::contents(place).filter(|&obj| is_proclib(obj)) {
                // SAFETY: whatever is in one of the host's lists is live, and no effect runs during the walk.
                hearers.extend(unsafe { objects::handle(obj) });
            }
        }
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
}
