//! Stored values on objects, as extra descriptions.
//!
//! The keyword is `_sp`, a tab, and the key as 16 letters from `a` to `p`, most
//! significant first. Nobody can type a tab inside a word, so nobody can look
//! at one. The description is the value in decimal, padded with zeros to a
//! fixed width so that it can be rewritten in place. A 0 is not stored.
//!
//! Every function here takes a live object.

use std::ffi::c_char;
use std::io::Write;

use super::{Duris, bytes, linked};
use crate::lang::Key;
use crate::lang::limits::OBJECT_ENTRIES;
use crate::sys::{self, P_obj, extra_descr_data};
use crate::world::{Full, Keep};

const PREFIX: &[u8; 4] = b"_sp\t";
/// A sign and ten digits.
const WIDTH: usize = 11;

/// A key's 16 letters, as two words in memory.
#[inline(always)]
fn letters(key: Key) -> [[u8; 8]; 2] {
    [key.bits() >> 32, key.bits() & 0xffff_ffff].map(|half| {
        let spread = (half | half << 16) & 0x0000_ffff_0000_ffff;
        let spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
        (((spread | spread << 4) & 0x0f0f_0f0f_0f0f_0f0f) + 0x6161_6161_6161_6161).to_be_bytes()
    })
}

/// Eight digits, as one word in memory.
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const EIGHT_DIGITS: i32 = 100_000_000;

#[inline(always)]
fn write_decimal(text: &mut [u8; WIDTH], value: i32) {
    if !(0..EIGHT_DIGITS).contains(&value) {
        return write_wide_decimal(text, value);
    }
    // Halves of four digits, then of two, then of one, each step in every lane at once.
    let fours = (value as u64 / 10_000) | (value as u64 % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    text[..4].copy_from_slice(b"+000");
    text[3..].copy_from_slice(&(ZEROS | tens | (twos - tens * 10) << 8).to_le_bytes());
}

#[cold]
fn write_wide_decimal(text: &mut [u8; WIDTH], value: i32) {
    let _ = write!(&mut text[..], "{value:+011}");
}

/// As `atoi` reads it, but saturating.
#[inline(always)]
fn value_of(text: &[u8]) -> i32 {
    if let Some(Ok(digits)) = text.strip_prefix(b"+00").map(<[u8; 8]>::try_from) {
        let ones = u64::from_le_bytes(digits) ^ ZEROS;
        if (ones | ones.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 == 0 {
            let twos = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
            let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
            return ((fours & 0xffff) * 10_000 + (fours >> 32)) as i32;
        }
    }
    value_of_any(text)
}

#[cold]
fn value_of_any(text: &[u8]) -> i32 {
    let (negative, digits) = match text {
        [sign @ (b'+' | b'-'), digits @ ..] => (*sign == b'-', digits),
        digits => (false, digits),
    };
    let digits = digits.iter().take_while(|digit| digit.is_ascii_digit());
    let size = digits.fold(0i64, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 32));
    (if negative { -size } else { size }).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[inline(always)]
unsafe fn list(obj: P_obj) -> impl Iterator<Item = *mut extra_descr_data> {
    // SAFETY: a live object owns its extra descriptions.
    unsafe { linked((*obj).ex_description, |extra| (*extra).next) }
}

/// The letters of one of our keywords.
#[inline(always)]
unsafe fn letters_of<'a>(extra: *mut extra_descr_data) -> Option<&'a [[u8; 8]]> {
    // SAFETY: a keyword is null or a C string.
    let word = unsafe { bytes(Some((*extra).keyword).filter(|word| word.as_ref() == Some(&(b'_' as c_char)))?) }?;
    word.strip_prefix(PREFIX).filter(|letters| letters.len() == 16).map(|letters| letters.as_chunks().0)
}

#[inline(always)]
unsafe fn find(obj: P_obj, key: Key) -> Option<*mut extra_descr_data> {
    let [high, low] = letters(key);
    // SAFETY: the object is live.
    unsafe { list(obj).find(|&extra| letters_of(extra).is_some_and(|found| found[1] == low && found[0] == high)) }
}

#[inline(always)]
unsafe fn text<'a>(extra: *mut extra_descr_data) -> &'a [u8] {
    // SAFETY: a description is null or a C string; callers are done with it before any change.
    unsafe { bytes((*extra).description) }.unwrap_or_default()
}

#[inline(never)]
pub unsafe fn get(obj: P_obj, key: Key) -> i32 {
    // SAFETY: the object is live.
    unsafe { find(obj, key).map_or(0, |extra| value_of(text(extra))) }
}

pub unsafe fn all(obj: P_obj) -> Vec<(Key, i32, Keep)> {
    let entry = |extra: *mut extra_descr_data| {
        // SAFETY: from `list`.
        let (letters, value) = unsafe { (letters_of(extra)?.as_flattened(), value_of(text(extra))) };
        let bits = letters.iter().fold(0, |bits, letter| bits << 4 | u64::from(letter.wrapping_sub(b'a') & 15));
        Some((Key::from_bits(bits), value, Keep::Saved))
    };
    // SAFETY: the object is live.
    unsafe { list(obj) }.filter_map(entry).collect()
}

#[inline(never)]
pub unsafe fn update(
    host: &mut Duris,
    obj: P_obj,
    key: Key,
    keep: Keep,
    change: impl FnOnce(i32) -> i32,
) -> Result<i32, Full> {
    // SAFETY: the object is live; a description of the full width has room for any value.
    unsafe {
        let found = find(obj, key);
        let written = found.map_or(&[][..], |extra| text(extra));
        let (old, fits) = (value_of(written), written.len() == WIDTH);
        let new = change(old);
        match found {
            Some(extra) if fits && new != 0 => write_decimal(&mut *(*extra).description.cast(), new),
            _ if old != new => replace(host, obj, found, key, keep, new)?,
            _ => {}
        }
        Ok(old)
    }
}

#[inline(never)]
unsafe fn replace(
    host: &mut Duris,
    obj: P_obj,
    old: Option<*mut extra_descr_data>,
    key: Key,
    keep: Keep,
    value: i32,
) -> Result<(), Full> {
    // SAFETY: the object is live, and these shims only allocate and free.
    unsafe {
        if let Some(old) = old {
            remove(obj, old);
        } else if keep == Keep::Saved && list(obj).count() >= OBJECT_ENTRIES {
            return Err(Full);
        }
        if keep == Keep::Saved {
            (*obj).str_mask = ((*obj).str_mask as u64 | sys::SP_STRUNG_EDESC as u64) as _;
        }
        if value != 0 {
            let (keyword, mut text) = ([PREFIX, letters(key).as_flattened(), b"\0"].concat(), [0; WIDTH + 1]);
            write_decimal(text.first_chunk_mut().expect("a byte longer"), value);
            host.effect(|| sys::sp_add_extra(obj, keyword.as_ptr().cast(), text.as_ptr().cast()));
        }
    }
    Ok(())
}

unsafe fn remove(obj: P_obj, extra: *mut extra_descr_data) {
    // SAFETY: `extra` is in the live object's list.
    unsafe {
        let mut link = &raw mut (*obj).ex_description;
        while *link != extra {
            link = &raw mut (**link).next;
        }
        *link = (*extra).next;
        sys::sp_free_extra(extra);
    }
}

/// The legacy keywords are `_sp_c<slot>` for a counter, and `_sp_d<n>` and
/// `_sp_t<n>` for cooldowns and tick counts, which are dropped.
pub unsafe fn take_legacy(obj: P_obj) -> Vec<(usize, i32)> {
    let legacy = |extra: *mut extra_descr_data| {
        // SAFETY: from `list`.
        let (&letter, digits) = unsafe { bytes((*extra).keyword) }?.strip_prefix(b"_sp_")?.split_first()?;
        let slot = std::str::from_utf8(digits).ok()?.parse::<usize>().ok().filter(|_| b"cdt".contains(&letter))?;
        // SAFETY: from `list`.
        Some((extra, (letter == b'c').then(|| (slot, value_of(unsafe { text(extra) }.trim_ascii_start())))))
    };
    // SAFETY: the object is live.
    let found: Vec<_> = unsafe { list(obj) }.filter_map(legacy).collect();
    let take = |(extra, counter)| {
        // SAFETY: each is in the list, once.
        unsafe { remove(obj, extra) };
        counter
    };
    found.into_iter().filter_map(take).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_written_as_printf_would_and_reads_back() {
        let edges = [i32::MIN, -1, EIGHT_DIGITS - 1, EIGHT_DIGITS, i32::MAX];
        for value in (0..20_000).chain((0..EIGHT_DIGITS).step_by(9973)).chain(edges) {
            let mut text = [b'?'; WIDTH];
            write_decimal(&mut text, value);
            assert_eq!(text, *format!("{value:+011}").as_bytes());
            assert_eq!(value_of(&text), value);
        }
    }

    #[test]
    fn other_text_reads_as_atoi_reads_it() {
        for (text, value) in
            [("", 0), ("7", 7), ("-12x", -12), ("+000000:123", 0), ("+0012\u{ff}456", 12), ("99999999999", i32::MAX)]
        {
            assert_eq!(value_of(text.as_bytes()), value, "{text}");
        }
    }
}
