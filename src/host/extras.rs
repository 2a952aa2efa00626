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

fn keyword(key: Key) -> Vec<u8> {
    let letters = (0..16).rev().map(|digit| b'a' + (key.bits() >> (4 * digit) & 15) as u8);
    PREFIX.iter().copied().chain(letters).chain([0]).collect()
}

/// A digit is the low half of its byte.
const DIGITS: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Eight digits as they lie in memory: pairs, then fours, then all, each step in every lane at once.
fn number(digits: u64, base: u64) -> u32 {
    let twos = (digits & DIGITS).wrapping_mul(base << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(base.pow(2) << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(base.pow(4) << 32 | 1) >> 32) as u32
}

/// Eight digits, as one word in memory.
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const EIGHT_DIGITS: i32 = 100_000_000;

/// `old` is the text's [`small_value`]. Most changes are to its last digit alone.
fn rewrite(text: &mut [u8; WIDTH], old: i32, new: i32) {
    let last = i32::from(text[WIDTH - 1] & 15).wrapping_add(new).wrapping_sub(old);
    if (0..10).contains(&last) {
        text[WIDTH - 1] = b'0' + last as u8;
    } else {
        write_decimal(text, new);
    }
}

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

fn write_wide_decimal(text: &mut [u8; WIDTH], value: i32) {
    let _ = write!(&mut text[..], "{value:+011}");
}

/// The value, if it is written as ours below [`EIGHT_DIGITS`] are.
fn small_value(text: &[u8]) -> Option<i32> {
    let [b'+', b'0', b'0', digits @ ..] = <&[u8; WIDTH]>::try_from(text).ok()? else { return None };
    let digits = u64::from_le_bytes(*digits) ^ ZEROS;
    // Adding 6 carries out of the low half of any byte that is above 9.
    ((digits | digits.wrapping_add(0x0606_0606_0606_0606)) & !DIGITS == 0).then(|| number(digits, 10) as i32)
}

fn value_of(text: &[u8]) -> i32 {
    small_value(text).unwrap_or_else(|| value_of_any(text))
}

/// As `atoi` reads it, but saturating.
fn value_of_any(text: &[u8]) -> i32 {
    let (negative, digits) = match text {
        [sign @ (b'+' | b'-'), digits @ ..] => (*sign == b'-', digits),
        digits => (false, digits),
    };
    let digits = digits.iter().take_while(|digit| digit.is_ascii_digit());
    let size = digits.fold(0i64, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 32));
    (if negative { -size } else { size }).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

unsafe fn list(obj: P_obj) -> impl Iterator<Item = *mut extra_descr_data> {
    // SAFETY: a live object owns its extra descriptions.
    unsafe { linked((*obj).ex_description, |extra| (*extra).next) }
}

/// The key, if the keyword is one of ours.
unsafe fn key_of(extra: *mut extra_descr_data) -> Option<u64> {
    // SAFETY: a keyword is null or a C string.
    let word = unsafe { bytes(Some((*extra).keyword).filter(|word| word.as_ref() == Some(&(b'_' as c_char)))?) }?;
    let ([high, low], []) = <&[u8; 20]>::try_from(word).ok()?.strip_prefix(PREFIX)?.as_chunks() else { return None };
    // Adding 15 takes `a` to the digit 0.
    let half = |letters: &[u8; 8]| u64::from(number(u64::from_le_bytes(*letters).wrapping_add(DIGITS), 16));
    Some(half(high) << 32 | half(low))
}

unsafe fn find(obj: P_obj, key: Key) -> Option<*mut extra_descr_data> {
    // SAFETY: the object is live.
    unsafe {
        let mut extra = (*obj).ex_description;
        while !extra.is_null() && key_of(extra) != Some(key.bits()) {
            extra = (*extra).next;
        }
        (!extra.is_null()).then_some(extra)
    }
}

unsafe fn text<'a>(extra: *mut extra_descr_data) -> &'a [u8] {
    // SAFETY: a description is null or a C string; callers are done with it before any change.
    unsafe { bytes((*extra).description) }.unwrap_or_default()
}

pub unsafe fn get(obj: P_obj, key: Key) -> i32 {
    // SAFETY: the object is live.
    unsafe { find(obj, key).map_or(0, |extra| value_of(text(extra))) }
}

pub unsafe fn all(obj: P_obj) -> Vec<(Key, i32, Keep)> {
    // SAFETY: from `list`.
    let entry = |extra| unsafe { Some((Key::from_bits(key_of(extra)?), value_of(text(extra)), Keep::Saved)) };
    // SAFETY: the object is live.
    unsafe { list(obj) }.filter_map(entry).collect()
}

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
        let Some((extra, old)) = found.and_then(|extra| Some((extra, small_value(text(extra))?))) else {
            let old = found.map_or(0, |extra| value_of_any(text(extra)));
            return replace(host, obj, found, key, keep, old, change(old));
        };
        match change(old) {
            0 => return replace(host, obj, found, key, keep, old, 0),
            new => rewrite(&mut *(*extra).description.cast(), old, new),
        }
        Ok(old)
    }
}

/// Gives `old`.
unsafe fn replace(
    host: &mut Duris,
    obj: P_obj,
    found: Option<*mut extra_descr_data>,
    key: Key,
    keep: Keep,
    old: i32,
    value: i32,
) -> Result<i32, Full> {
    if old == value {
        return Ok(old);
    }
    // SAFETY: the object is live, and these shims only allocate and free. A description of the full width has room for any value.
    unsafe {
        if let Some(extra) = found.filter(|&extra| value != 0 && text(extra).len() == WIDTH) {
            write_decimal(&mut *(*extra).description.cast(), value);
            return Ok(old);
        } else if let Some(extra) = found {
            remove(obj, extra);
        } else if keep == Keep::Saved && list(obj).count() >= OBJECT_ENTRIES {
            return Err(Full);
        }
        if keep == Keep::Saved {
            (*obj).str_mask = ((*obj).str_mask as u64 | sys::SP_STRUNG_EDESC as u64) as _;
        }
        if value != 0 {
            let (keyword, mut text) = (keyword(key), [0; WIDTH + 1]);
            write_decimal(text.first_chunk_mut().expect("a byte longer"), value);
            host.effect(|| sys::sp_add_extra(obj, keyword.as_ptr().cast(), text.as_ptr().cast()));
        }
    }
    Ok(old)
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
        Some((extra, (letter == b'c').then(|| (slot, value_of_any(unsafe { text(extra) }.trim_ascii_start())))))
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
    fn a_changed_value_is_written_as_a_new_one_would_be() {
        let values = (-25..25).chain([EIGHT_DIGITS - 1, EIGHT_DIGITS, i32::MIN, i32::MIN + 1, i32::MAX - 1, i32::MAX]);
        for (old, new) in values
            .clone()
            .filter(|old| (0..EIGHT_DIGITS).contains(old))
            .flat_map(|old| values.clone().map(move |new| (old, new)))
        {
            let mut text = [b'?'; WIDTH];
            write_decimal(&mut text, old);
            rewrite(&mut text, old, new);
            assert_eq!(text, *format!("{new:+011}").as_bytes(), "from {old}");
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
