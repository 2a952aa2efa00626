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

    fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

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

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte >= 0x80
}

/// A text as its words and the runs of blanks and punctuation between them.
fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.chunk_by(|a, b| is_in_word(a) == is_in_word(b))
}

/// Whether two texts differ only in case, blanks and the punctuation around their words.
pub fn same_words(a: &[u8], b: &[u8]) -> bool {
    fn words(text: &[u8]) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        runs(text).filter(|run| is_in_word(&run[0])).map(|word| word.iter().map(u8::to_ascii_lowercase))
    }
    let mut theirs = words(b);
    words(a).all(|word| theirs.next().is_some_and(|other| word.eq(other))) && theirs.next().is_none()
}

impl Pattern {
    fn new(text: &[u8], whole_words: bool) -> Self {
        let mut signature = Signature::of(text);
        if whole_words {
            let words = runs(text).filter(|run| is_in_word(&run[0])).map(Signature::of);
            signature = words.fold(Signature::default(), Signature::with);
        }
        Self { signature, text: text.into(), whole_words }
    }

    fn found_in(&self, text: &[u8]) -> bool {
        let first = self.text[0];
        let mut starts = memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text);
        if !self.whole_words {
            return starts.any(|at| starts_with(&text[at..], &self.text));
        }
        starts.any(|at| !text[..at].last().is_some_and(is_in_word) && self.is_phrase_at(&text[at..]))
    }

    /// Between two of its words, any run of blanks and punctuation will do.
    fn is_phrase_at(&self, mut text: &[u8]) -> bool {
        let mut runs = runs(&self.text).enumerate().peekable();
        while let Some((nth, run)) = runs.next() {
            let is_gap = nth > 0 && runs.peek().is_some() && !is_in_word(&run[0]);
            let length = match is_gap {
                true => text.iter().take_while(|byte| !is_in_word(byte)).count(),
                false if starts_with(text, run) => run.len(),
                false => 0,
            };
            if length == 0 {
                return false;
            }
            text = &text[length..];
        }
        !text.first().is_some_and(is_in_word)
    }
}

fn starts_with(text: &[u8], start: &[u8]) -> bool {
    text.get(..start.len()).is_some_and(|window| window.eq_ignore_ascii_case(start))
}

/// Substrings and whole-word phrases, of which one must be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keywords(Box<[Pattern]>);

impl Keywords {
    /// Each item is a non-empty text, and whether it matches whole words only.
    pub(super) fn new<'a>(items: impl Iterator<Item = (&'a [u8], bool)>) -> Self {
        Self(items.map(|(text, whole_words)| Pattern::new(text, whole_words)).collect())
    }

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
