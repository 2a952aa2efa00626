//! What the calls now on the stack have set, in one word. Whoever changes it puts it back.

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Frame(u32);

const DEPTH: u32 = 8;
const ENTRIES: u32 = 16;
const NOTIFYING: u32 = 1 << 24;

impl Frame {
    /// The [hazards](super::hazard) that must wait for the next pulse.
    #[inline]
    pub fn forbidden(self) -> u8 {
        self.0 as u8
    }

    /// Triggers on the stack, counting those that deferred work came from.
    #[inline]
    pub fn depth(self) -> u8 {
        (self.0 >> DEPTH) as u8
    }

    /// Entry points on the stack.
    #[inline]
    pub fn entries(self) -> u8 {
        (self.0 >> ENTRIES) as u8
    }

    /// Whether activities' events are being delivered.
    pub fn is_notifying(self) -> bool {
        self.0 & NOTIFYING != 0
    }

    #[inline]
    pub fn forbidding(self, hazards: u8) -> Self {
        Self(self.0 | u32::from(hazards))
    }

    #[inline]
    pub fn deeper(self) -> Self {
        Self(self.0 + (1 << DEPTH))
    }

    pub fn at_depth(self, depth: u8) -> Self {
        Self(self.0 & !(0xff << DEPTH) | u32::from(depth) << DEPTH)
    }

    #[inline]
    pub fn entered(self) -> Self {
        Self(self.0 + (1 << ENTRIES))
    }

    pub fn notifying(self) -> Self {
        Self(self.0 | NOTIFYING)
    }
}
