//! State in an object's extra descriptions: a version 2 record in hexadecimal, and the two older forms.
//!
//! Nobody can type a tab inside a word, so nobody can look at one of ours.
//!
//! Every function here takes a live object, or one of its descriptions.

use std::ffi::CStr;

use smallvec::SmallVec;

use super::record::{self, Bytes};
use crate::host::{Duris, bytes, linked};
use crate::lang::Key;
use crate::sys::{self, P_obj, extra_descr_data};

type Description = *mut extra_descr_data;

const KEYWORD: &CStr = c"_sp\t2";
/// The current tree saves no text of over 4,096 bytes, so an older object with more values has several records.
const VALUES_IN_ONE: usize = 200;
const _: () = assert!(2 * record::longest(VALUES_IN_ONE) <= 4096);
/// The keyword under which the host keeps a spellbook's spells.
const SPELLS: &[u8] = b"\x03\x01\x03";

/// What one of our descriptions holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Record,
    /// One value.
    Version1(Key),
    /// The counter in that slot.
    LegacyCounter(usize),
    /// A cooldown or a tick count, which meant something only until the next boot.
    LegacyOther,
}

pub unsafe fn all(obj: P_obj) -> impl Iterator<Item = Description> {
    // SAFETY: a live object owns its descriptions, and callers change none while they walk them.
    unsafe { linked((*obj).ex_description, |description| (*description).next) }
}

pub unsafe fn ours(obj: P_obj) -> impl Iterator<Item = (Description, Form)> {
    // SAFETY: the object is live, so every description in its list is.
    unsafe { all(obj).filter_map(|description| Some((description, form(keyword(description))?))) }
}

pub unsafe fn keyword<'a>(description: Description) -> &'a [u8] {
    // SAFETY: a keyword is null or a C string, and callers are done with it before any change.
    unsafe { bytes((*description).keyword) }.unwrap_or_default()
}

pub unsafe fn text<'a>(description: Description) -> &'a [u8] {
    // SAFETY: a text is null or a C string, and callers are done with it before any change.
    unsafe { bytes((*description).description) }.unwrap_or_default()
}

pub fn form(keyword: &[u8]) -> Option<Form> {
    let slot = |digits| str::from_utf8(digits).ok()?.parse().ok();
    match keyword.strip_prefix(b"_sp")? {
        _ if keyword == KEYWORD.to_bytes() => Some(Form::Record),
        [b'\t', letters @ ..] if letters.len() == 16 => {
            let digit = |letter: &u8| (b'a'..=b'p').contains(letter).then(|| u64::from(letter - b'a'));
            let bits = letters.iter().try_fold(0, |bits, letter| Some(bits << 4 | digit(letter)?))?;
            Some(Form::Version1(Key::from_bits(bits)))
        }
        [b'_', b'c', digits @ ..] => slot(digits).map(Form::LegacyCounter),
        [b'_', b'd' | b't', digits @ ..] => slot(digits).map(|_| Form::LegacyOther),
        _ => None,
    }
}

/// A value in either older form, as `atoi` reads it, but saturating.
pub fn number(text: &[u8]) -> i32 {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let text = text.trim_ascii_start();
    let sign = usize::from(matches!(text.first(), Some(b'+' | b'-')));
    let digits = text[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    String::from_utf8_lossy(&text[..sign + digits]).parse().unwrap_or_else(|error: std::num::ParseIntError| match error
        .kind()
    {
        PosOverflow => i32::MAX,
        NegOverflow => i32::MIN,
        _ => 0,
    })
}

/// The record in a text, as far as that is hexadecimal.
pub fn unhex(text: &[u8]) -> Bytes {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    text.as_chunks().0.iter().map_while(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect()
}

/// What the flat tree writes for a record of that length.
pub const fn saved_bytes(record: usize) -> usize {
    4 + KEYWORD.count_bytes() + 2 * record
}

/// The text of a record, with a closing NUL.
pub fn hex(values: &[(Key, i32)]) -> SmallVec<[u8; 128]> {
    let digits = record::encode(values).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]).chain([0]).collect()
}

/// Replaces the values that are among its descriptions.
pub unsafe fn write(host: &mut Duris, obj: P_obj, values: &[(Key, i32)]) {
    let (first, rest) = values.split_at(values.len().min(VALUES_IN_ONE));
    let first = hex(first);
    // SAFETY: the object is live, and owns its texts, so one can be overwritten by another of its length. The shim
    // copies the two C strings.
    unsafe {
        let found: SmallVec<[_; 2]> = ours(obj).filter(|&(_, form)| is_current(form)).collect();
        if let ([(description, Form::Record)], []) = (&found[..], rest)
            && text(*description).len() + 1 == first.len()
        {
            return (**description).description.copy_from_nonoverlapping(first.as_ptr().cast(), first.len());
        }
        // The new ones go in first, so that nothing is lost if the host throws.
        for text in [first].into_iter().chain(rest.chunks(VALUES_IN_ONE).map(hex)) {
            host.allocate(|| sys::sp_add_extra(obj, KEYWORD.as_ptr(), text.as_ptr().cast()));
        }
        remove(obj, |description| found.iter().any(|&(old, _)| old == description));
    }
}

/// Whether its values have keys. The legacy engine's have only slots.
pub fn is_current(form: Form) -> bool {
    matches!(form, Form::Record | Form::Version1(_))
}

pub unsafe fn remove(obj: P_obj, mut which: impl FnMut(Description) -> bool) {
    // SAFETY: the object is live, and each description is unlinked before the shim frees it.
    unsafe {
        let mut link = &raw mut (*obj).ex_description;
        while !(*link).is_null() {
            let description = *link;
            if which(description) {
                *link = (*description).next;
                sys::sp_free_extra(description);
            } else {
                link = &raw mut (*description).next;
            }
        }
    }
}

/// The keywords and texts of a prototype's descriptions.
pub struct Stock(Vec<(Vec<u8>, Vec<u8>)>);

impl Stock {
    /// The host keeps no prototypes in memory, so this loads a copy, as the host does at every save. That runs the
    /// copy's proc, which may do anything. `None` if every copy saves its descriptions anyway.
    pub fn of(host: &mut Duris, proto: i32) -> Option<Self> {
        // SAFETY: the index is that of an object that was live, and the copy is read before any other call.
        unsafe {
            let copy = Some(host.effect(|| sys::sp_read_object(proto))).filter(|copy| !copy.is_null())?;
            let stock = all(copy).map(|one| (keyword(one).to_vec(), text(one).to_vec())).collect();
            let stock = (!is_strung(copy)).then_some(Self(stock));
            host.attempt(|| sys::sp_free_sample(copy));
            stock
        }
    }

    /// False if the object has a description of its own, such as one that staff wrote, which must go on being saved.
    pub unsafe fn covers(&self, obj: P_obj) -> bool {
        // SAFETY: the object is live, so every description in its list is.
        let mut texts = unsafe { all(obj).map(|one| (keyword(one), text(one))) };
        // The host saves a spellbook's spells by other means.
        texts.all(|(keyword, text)| {
            form(keyword).is_some()
                || keyword == SPELLS
                || self.0.iter().any(|stock| stock.0 == keyword && stock.1 == text)
        })
    }
}

/// Whether the flat tree saves its descriptions.
pub unsafe fn is_strung(obj: P_obj) -> bool {
    // SAFETY: the caller passes a live object, and this only reads it.
    unsafe { (*obj).str_mask as u64 & sys::SP_STRUNG_EDESC as u64 != 0 }
}

pub unsafe fn set_strung(obj: P_obj, strung: bool) {
    // SAFETY: the object is live, and the reference ends with this function.
    let mask = unsafe { &mut (*obj).str_mask };
    let flag = sys::SP_STRUNG_EDESC as u64;
    *mask = (if strung { *mask as u64 | flag } else { *mask as u64 & !flag }) as _;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_value_reads_as_atoi_reads_it() {
        for (text, value) in [
            ("", 0),
            (" 7", 7),
            ("-12x", -12),
            ("+0000000007", 7),
            ("+000000:123", 0),
            ("+0012\u{ff}456", 12),
            ("99999999999", i32::MAX),
            ("-99999999999", i32::MIN),
        ] {
            assert_eq!(number(text.as_bytes()), value, "{text}");
        }
    }
}
