//! Matching what was said, typed or seen against a trigger's keywords.

use std::cell::OnceCell;

use smallvec::SmallVec;

/// Which pairs of adjacent bytes a text has, folded into 128 bits. A keyword
/// can be in a text only if its signature is within the text's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature([u64; 2]);

impl Signature {
    fn of(text: &[u8]) -> Self {
        let (mut low, mut high) = (0u64, 0u64);
        // Only the low five bits of a byte count, which leaves out letter case.
        for pair in text.windows(2) {
            let bit = (u32::from(u16::from_le_bytes([pair[0], pair[1]])) & 0x1f1f).wrapping_mul(0x9e37_79b1);
            low |= 1 << (bit >> 26);
            high |= 1 << (bit >> 20 & 63);
        }
        Self([low, high])
    }

    #[inline]
    pub fn within(self, text: Self) -> bool {
        self.0[0] & !text.0[0] == 0 && self.0[1] & !text.0[1] == 0
    }
}

/// A text to be matched. Its signature is worked out when first needed.
pub struct Heard<'a> {
    pub text: &'a [u8],
    signature: OnceCell<Signature>,
}

impl<'a> Heard<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, signature: OnceCell::new() }
    }

    #[inline]
    pub fn signature(&self) -> Signature {
        *self.signature.get_or_init(|| Signature::of(self.text))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Pattern {
    signature: Signature,
    text: SmallVec<[u8; 16]>,
    whole_words: bool,
}

impl Pattern {
    fn found_in(&self, text: &[u8]) -> bool {
        let in_word =
            |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(|&b| b.is_ascii_alphanumeric() || b >= 0x80);
        text.windows(self.text.len()).enumerate().any(|(at, window)| {
            // Bit 5 is the only one that letter case changes.
            (window[0] ^ self.text[0]) & !0x20 == 0
                && window.eq_ignore_ascii_case(&self.text)
                && !(self.whole_words && (in_word(at.checked_sub(1)) || in_word(Some(at + window.len()))))
        })
    }
}

/// Substrings and whole-word phrases, of which one must be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keywords(Box<[Pattern]>);

impl Keywords {
    /// Each item is a non-empty text, and whether it matches whole words only.
    pub(super) fn new<'a>(items: impl Iterator<Item = (&'a [u8], bool)>) -> Self {
        Self(
            items
                .map(|(text, whole_words)| Pattern { signature: Signature::of(text), text: text.into(), whole_words })
                .collect(),
        )
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, heard: &Heard) -> bool {
        self.0.iter().any(|p| p.signature.within(heard.signature()) && p.found_in(heard.text))
    }

    /// A text can match only if one of these is within its signature.
    pub fn signatures(&self) -> impl Iterator<Item = Signature> {
        self.0.iter().map(|pattern| pattern.signature)
    }
}
