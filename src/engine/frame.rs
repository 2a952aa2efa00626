//! What the calls now on the stack have set. Whoever changes it puts it back.

use crate::lang::*;

#[derive(Clone, Copy, Default, Debug)]
pub struct Frame {
    /// Actions with one of these hazards must wait for the next pulse.
    pub forbidden: Hazards,
    /// The host is about to do something that it will abandon if a party to it is moved.
    pub in_deed: bool,
    /// Triggers on the stack, counting those that deferred work came from.
    pub depth: u8,
    /// Entry points on the stack.
    pub entries: u8,
    /// Whether activities' events are being delivered.
    pub notifying: bool,
}
