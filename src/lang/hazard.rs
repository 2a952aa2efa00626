//! What an action may do that the host cannot bear in the middle of some events.

bitflags::bitflags! {
    /// Each event forbids some of these. A run that reaches a forbidden action goes on at the next pulse.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hazards: u8 {
        /// Anything but text, counters, exits and flow.
        const DISTURBS = 1;
        /// A command of the host, which may free any object.
        const COMMANDS = 2;
        /// A spell or typed damage, which may destroy what its victim wears.
        const BURNS = 4;
        /// Extracting a mob.
        const EXTRACTS = 8;
        /// Moving a character or an object, which would upset a deed that they are part of.
        const MOVES = 16;
    }
}

impl Hazards {
    pub const NONE: Self = Self::empty();
    pub const ALL: Self = Self::all();
}
