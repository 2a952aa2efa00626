//! The names under which state is stored.
//!
//! Keys are saved with players and objects, so these functions never change.

/// Two bits of kind above 60 bits of hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// A builder's counter.
    Counter,
    /// A latch, a tick count, an activity's progress.
    Mark,
    /// The pulse at which a cooldown ends.
    Timer,
    /// One remembered player.
    Memory,
}

const HASH_BITS: u32 = 60;
const HASH: u64 = (1 << HASH_BITS) - 1;
const SHORT_HASH_BITS: u32 = 36;
const SHORT_HASH: u64 = (1 << SHORT_HASH_BITS) - 1;

impl Key {
    pub const SHORT_BITS: u32 = SHORT_HASH_BITS + 2;

    /// 64-bit FNV-1a of the lower-cased name, its top four bits folded into the lowest.
    pub const fn new(kind: KeyKind, name: &[u8]) -> Self {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut at = 0;
        while at < name.len() {
            hash = (hash ^ name[at].to_ascii_lowercase() as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self::of(kind, hash)
    }

    /// The key of a counter, and the identity of a signal, activity or verb.
    pub const fn named(name: &[u8]) -> Self {
        Self::new(KeyKind::Counter, name)
    }

    /// A key for the `part`-th thing that belongs to whatever `self` names.
    #[must_use]
    pub const fn child(self, kind: KeyKind, part: u64) -> Self {
        Self::of(kind, (self.0.rotate_left(29) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    const fn of(kind: KeyKind, hash: u64) -> Self {
        Self((kind as u64) << HASH_BITS | (hash ^ hash >> HASH_BITS) & HASH)
    }

    pub const fn kind(self) -> KeyKind {
        [KeyKind::Counter, KeyKind::Mark, KeyKind::Timer, KeyKind::Memory][(self.0 >> HASH_BITS & 3) as usize]
    }

    /// Below 2 to the 62nd.
    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & (u64::MAX >> 2))
    }

    /// With only as much of the hash as an object saves.
    #[must_use]
    pub const fn short(self) -> Self {
        Self::from_short_bits(self.short_bits())
    }

    /// The kind, just above the short hash.
    pub const fn short_bits(self) -> u64 {
        self.0 >> HASH_BITS << SHORT_HASH_BITS | self.0 & SHORT_HASH
    }

    /// Ignores what is above [`Self::SHORT_BITS`].
    pub const fn from_short_bits(bits: u64) -> Self {
        Self((bits >> SHORT_HASH_BITS & 3) << HASH_BITS | bits & SHORT_HASH)
    }
}
