//! The host's proc slots, its calls through them, and its ticks.

use std::num::NonZeroUsize;

use super::*;
use crate::lang::*;

/// A hand-written proc that had a slot before we did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwnProcs {
    /// Runs before the data.
    pub first: Option<NonZeroUsize>,
    /// A shopkeeper's quest proc, whose own slot now marks the mob as a shopkeeper. Runs after the data.
    pub displaced: Option<NonZeroUsize>,
    /// `first` is the host's proc for shopkeepers.
    pub keeps_shop: bool,
}

/// Why the host called a proc.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Command,
    /// A mob or object was just made, and is nowhere yet; or the host's events are starting.
    Birth,
    Tick,
    Round,
    /// The other party's blow is about to be rolled.
    Swing,
    /// The other party's spell is about to do its damage.
    Nuke,
    /// This weapon struck the other party.
    Struck,
    Death,
    Decay,
    Found,
    /// To a room: somebody came.
    Arrival,
    /// To each mob in it, after that.
    Entrant,
    Departure,
    Other,
}

impl Call {
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}

pub trait Procs {
    /// Whether any proc is in its slot.
    fn has_proc(&self, room: Room) -> bool;
    /// Whether any proc is in its prototype's slot.
    fn obj_has_proc(&self, obj: Obj) -> bool;
    /// Puts our proc into a slot that does not hold it.
    fn bind(&mut self, kind: Kind, index: u32) -> OwnProcs;
    fn is_bound(&self, kind: Kind, index: u32) -> bool;

    /// The name of the proc in a slot, if the host looks for it there by its address.
    fn recognised_proc(&self, kind: Kind, index: u32) -> Option<String>;
    /// The proc in a mob's second slot, which the host calls after all the mobs' first.
    fn quest_proc(&self, proto: u32) -> Option<NonZeroUsize>;
    /// Asks a room's hand-written proc what the host asked it at boot.
    fn wants_ticks(&mut self, proc: NonZeroUsize, room: Room) -> bool;
    /// Whether the host asks this room's proc about ticks when its events start.
    fn starts_room(&self, room: Room) -> bool;
    /// A room that it does ask.
    fn started_room(&self) -> Option<Room>;
    /// Gives a slot back, if our proc is still in it.
    fn unbind(&mut self, kind: Kind, index: u32, own: OwnProcs);
    /// The proc that the host would have given this new instance had its slot been empty.
    fn default_proc(&self, thing: Thing) -> Option<NonZeroUsize>;
    /// Whether the host calls this mob's proc in combat.
    fn set_has_proc(&mut self, mob: Char, has: bool);
    /// Whether the host will call this mob's proc instead of making a corpse.
    fn dies_specially(&self, mob: Char) -> bool;
    fn set_dies_specially(&mut self, mob: Char, specially: bool);
    /// Starts the host's ticks. False if a mob or object already had them.
    fn start_ticks(&mut self, thing: Thing) -> bool;
    /// Has the engine's pulse called with `token` a quarter of a second from now.
    fn next_pulse(&mut self, token: u32);
    /// Tells the hooks whether to call, and the host how many triggers there are.
    fn publish(&mut self, hooks: u32, triggers: usize);
}

/// One call from the host through a proc slot.
pub trait HostCall<W> {
    fn why(&self) -> Call;
    /// Whose proc it is.
    fn me(&self) -> Thing;
    fn actor(&self) -> Option<Char>;
    /// Of a command.
    fn verb(&self) -> i32;
    /// Of a swing, a spell or a weapon's blow.
    fn other_party(&self) -> Option<Char>;
    /// Of a spell, if the host gave it.
    fn damage(&self) -> Option<(i32, DamageType)>;
    /// Which way an arrival was going.
    fn direction(&self) -> Option<Dir>;
    /// What the proc returns if it has dealt with the call, so that the host is not to go on.
    fn handled(&self) -> i32;
    /// A copy of a command's argument, because a hand-written proc may write to the original.
    fn argument(&self) -> smallvec::SmallVec<[u8; 64]>;
    /// Makes the same call to the hand-written proc that had this slot.
    fn pass_to(&self, w: &mut W, proc: NonZeroUsize) -> i32;

    /// Has the host carry out this command now, instead of after the other procs.
    fn carry_out(&self, w: &mut W);
    /// Whether this command, a move, comes as the walker is about to step.
    fn is_step(&self) -> bool;
    /// Whether self's triggers have already let this move through.
    fn has_seen_move(&self, actor: Char, dir: Dir) -> bool;
    /// Self's triggers let this move through.
    fn let_move_through(&self, actor: Char, dir: Dir);
}
