//! Reading one of the host's `act` strings, for mobs that see it.

use std::ffi::c_void;

use super::{Duris, chars, objects};
use crate::lang::colour;
use crate::sys::P_obj;
use crate::world::{Char, Chars, Output, Seen, Thing};

impl Duris {
    /// # Safety
    /// The arguments are `act`'s own, so `other` is a character if the text has `$N`, and an object if `$P`.
    pub unsafe fn read_act(&self, mut text: &[u8], actor: Char, obj: P_obj, other: *mut c_void) -> Seen {
        let mut seen = Seen { actor, victim: None, item: None, text: Vec::new(), outline: Vec::new() };
        let name = |thing: Option<Thing>| thing.and_then(|thing| self.name(thing)).unwrap_or_default();
        loop {
            let (words, mark, rest) = match colour::skip_codes(text) {
                [] => return seen,
                [b'$', b'n', rest @ ..] => (name(Some(actor.into())), Some(Seen::ACTOR), rest),
                [b'$', b'N', rest @ ..] => {
                    seen.victim = chars::handle(other.cast());
                    (name(seen.victim.map(Thing::Char)), Some(Seen::VICTIM), rest)
                }
                [b'$', b'p' | b'o' | b'q', rest @ ..] => {
                    // SAFETY: `act` takes a live object or null.
                    seen.item = unsafe { objects::handle(obj) };
                    (name(seen.item.map(Thing::Obj)), Some(Seen::ITEM), rest)
                }
                // SAFETY: with this code, `other` is a live object or null.
                [b'$', b'P', rest @ ..] => (name(unsafe { objects::handle(other.cast()) }.map(Thing::Obj)), None, rest),
                [b'$', code, rest @ ..] => {
                    let pronoun = b"ems".iter().position(|known| known == code).zip(self.char(actor));
                    (pronoun.map_or("", |(case, facts)| facts.sex.pronouns()[case]).as_bytes(), None, rest)
                }
                [byte, rest @ ..] if byte.is_ascii_control() => (&b" "[..], None, rest),
                [byte, rest @ ..] => (std::slice::from_ref(byte), None, rest),
            };
            seen.text.extend(words);
            seen.outline.extend(mark.as_ref().map_or(words, std::slice::from_ref));
            text = rest;
        }
    }
}
