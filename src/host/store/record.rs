//! An object's saved values as bytes: format version 2, which `docs/state.md` describes.
//!
//! The first byte is the version. Each value is then a head of five bytes, and none, one, two or four bytes of number.
//! The head holds 36 bits of the key's hash, the key's kind, and which of those four widths follows.

use smallvec::SmallVec;

use crate::lang::Key;

/// Under their [short](Key::short) keys. None is 0.
pub type Values = SmallVec<[(Key, i32); 8]>;
pub type Bytes = SmallVec<[u8; 64]>;

const VERSION: u8 = 2;
const HEAD: usize = 5;
/// With no bytes of number the value is 1, which is what marks and memories hold.
const WIDTHS: [usize; 4] = [0, 1, 2, 4];

/// The length that a record of so many values can reach as they change.
pub const fn longest(values: usize) -> usize {
    1 + values * (HEAD + size_of::<i32>())
}

pub fn encode(values: &[(Key, i32)]) -> Bytes {
    let mut bytes = Bytes::new();
    bytes.push(VERSION);
    for &(key, value) in values {
        let width = match value {
            1 => 0,
            -0x80..0x80 => 1,
            -0x8000..0x8000 => 2,
            _ => 3,
        };
        let head = key.short_bits() | (width as u64) << Key::SHORT_BITS;
        let whole = u128::from(head) | u128::from(value as u32) << (8 * HEAD);
        whole.to_le_bytes()[..HEAD + WIDTHS[width]].iter().for_each(|&byte| bytes.push(byte));
    }
    bytes
}

/// Stops where too few bytes are left for a value, so padding is ignored.
pub fn decode(bytes: &[u8]) -> impl Iterator<Item = (Key, i32)> {
    let mut rest = bytes.strip_prefix(&[VERSION]).unwrap_or_default();
    std::iter::from_fn(move || {
        let (&[a, b, c, d, e], after) = rest.split_first_chunk::<HEAD>()?;
        let head = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        let (number, after) = after.split_at_checked(WIDTHS[(head >> Key::SHORT_BITS) as usize])?;
        rest = after;
        let value = match *number {
            [a] => i8::from_le_bytes([a]).into(),
            [a, b] => i16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => i32::from_le_bytes([a, b, c, d]),
            _ => 1,
        };
        Some((Key::from_short_bits(head), value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::KeyKind;

    #[test]
    fn every_kind_and_width_reads_back_with_or_without_padding() {
        let numbers = [1, 2, -1, 127, 128, -128, -129, 32_767, 32_768, -32_768, -32_769, i32::MAX, i32::MIN];
        let kinds = [KeyKind::Counter, KeyKind::Mark, KeyKind::Timer, KeyKind::Memory].into_iter().cycle();
        let key = |kind, number: i32| Key::new(kind, &number.to_le_bytes()).short();
        let values: Vec<_> = kinds.zip(numbers).map(|(kind, number)| (key(kind, number), number)).collect();
        let mut bytes = encode(&values);
        assert!(bytes.len() <= longest(values.len()));
        assert_eq!(decode(&bytes).collect::<Vec<_>>(), values);
        bytes.push(0);
        assert_eq!(decode(&bytes).collect::<Vec<_>>(), values);
    }

    #[test]
    fn the_manuals_example_is_what_is_written() {
        assert_eq!(*encode(&[(Key::named(b"charges"), 7)]), [0x02, 0xa8, 0x8b, 0xe7, 0x3b, 0x48, 0x07]);
    }

    #[test]
    fn a_record_that_is_cut_short_keeps_the_values_before_the_cut() {
        let values = [(Key::named(b"a").short(), 5), (Key::named(b"b").short(), i32::MAX)];
        let bytes = encode(&values);
        for length in 7..bytes.len() {
            assert_eq!(decode(&bytes[..length]).collect::<Vec<_>>(), values[..1]);
        }
    }
}
