//! Handing text to the host as C strings that it cannot mistake for codes.

use std::ffi::CStr;
use std::ffi::c_char;

use arrayvec::ArrayVec;

use super::{Duris, bytes, chars, objects, rooms};
use crate::lang::limits::{COMMAND_BYTES, TEXT_BYTES};
use crate::lang::*;
use crate::sys::{self, P_char};
use crate::world::*;

/// The host's commands write into their argument, up to this size.
const INPUT: usize = sys::SP_MAX_INPUT_LENGTH as usize;
const _: () = assert!(INPUT > COMMAND_BYTES + 2);

/// Copies `text`, cut to `most` bytes, with `ending` and a NUL after it.
fn plain<const N: usize>(buffer: &mut ArrayVec<u8, N>, text: &[u8], most: usize, ending: &[u8]) -> *mut c_char {
    // `most` leaves room for all three.
    let _ = buffer.try_extend_from_slice(&text[..text.len().min(most)]);
    let _ = buffer.try_extend_from_slice(ending);
    buffer.push(0);
    buffer.as_mut_ptr().cast()
}

/// Like [`plain`], with each `$` doubled, as `act` wants it and as typed input arrives.
fn escaped<const N: usize>(buffer: &mut ArrayVec<u8, N>, text: &[u8], most: usize) -> *mut c_char {
    if memchr::memchr(b'$', text).is_none() {
        return plain(buffer, text, most, b"");
    }
    for &byte in text {
        if buffer.len() >= most {
            break;
        }
        buffer.extend(std::iter::repeat_n(byte, if byte == b'$' { 2 } else { 1 }));
    }
    plain(buffer, b"", 0, b"")
}

type Line = ArrayVec<u8, { TEXT_BYTES + 4 }>;
type Input = ArrayVec<u8, INPUT>;

/// # Safety
/// `text` is a C string whose only codes are `$$`, those of `ch` and, if `obj` is not null, `$p`. `obj` is null or live.
pub unsafe fn act(host: &mut Duris, text: *const c_char, ch: Char, obj: sys::P_obj, audience: Audience) {
    let Some(ch) = chars::present(ch) else { return };
    let (hide, reader, to) = match audience {
        Audience::Subject => (0, None, sys::SP_TO_CHAR),
        Audience::Onlookers => (1, None, sys::SP_TO_ROOM),
        Audience::Onlooker(reader) if chars::present(reader).is_some() => (1, Some(reader), sys::SP_TO_VICT),
        Audience::Onlooker(_) => return,
    };
    // SAFETY: the caller's promise, and a present character.
    host.effect(|| unsafe { sys::sp_act(text, hide, ch, obj, chars::pointer_or_null(reader), to) });
}

/// Calls a command of the host for a living character, with `text` as if typed.
pub fn as_typed(host: &mut Duris, ch: Char, text: &[u8], is_speech: bool, call: impl FnOnce(P_char, *mut c_char)) {
    let (Some(ch), mut input) = (chars::living(ch), Input::new()) else { return };
    // SAFETY: the shim takes nothing and only returns a constant.
    let host_escapes = is_speech && unsafe { sys::sp_say_escapes() };
    let text = if host_escapes {
        plain(&mut input, text, COMMAND_BYTES, b"")
    } else {
        escaped(&mut input, text, COMMAND_BYTES)
    };
    host.effect(|| call(ch, text));
}

impl Output for Duris {
    fn name(&self, thing: Thing) -> Option<&[u8]> {
        super::reading();
        // SAFETY: each owner is live, and keeps its strings until the next effect.
        unsafe {
            bytes(match thing {
                Thing::Char(ch) if chars::proto(ch).is_some() => (*chars::pointer(ch)).player.short_descr,
                Thing::Char(ch) => (*chars::whole(ch)?).player.name,
                Thing::Obj(obj) => (*objects::locate(obj)?).short_description,
                Thing::Room(room) => (*rooms::room(room)).name,
                Thing::Zone(zone) => (*rooms::zone(zone)).name,
            })
        }
    }

    fn seen_name(&self, thing: Thing, viewer: Char, read: impl FnOnce(&[u8])) {
        // SAFETY: both are live, and the host gives a C string that `read`, which cannot call it, is done with in time.
        let name = chars::present(viewer).and_then(|viewer| unsafe {
            bytes(match thing {
                Thing::Char(ch) => sys::sp_seen_name(chars::present(ch)?, viewer),
                Thing::Obj(obj) => sys::sp_seen_obj_name(objects::locate(obj)?, viewer),
                Thing::Room(_) | Thing::Zone(_) => return None,
            })
        });
        read(name.unwrap_or(if let Thing::Char(_) = thing { b"someone" } else { b"something" }));
    }

    fn race_name(&self, ch: Char, read: impl FnOnce(&[u8])) {
        // SAFETY: they are present, and `read` is done with the shim's C string before the host is called again.
        read(chars::present(ch).and_then(|ch| unsafe { bytes(sys::sp_race_name(ch)) }).unwrap_or(b"someone"));
    }

    fn keywords(&self, thing: Thing) -> &[u8] {
        // SAFETY: each owner is checked to be live, and keeps its strings until the next effect.
        let words = unsafe {
            match thing {
                Thing::Char(ch) => chars::whole(ch).and_then(|ch| bytes((*ch).player.name)),
                Thing::Obj(obj) => objects::locate(obj).and_then(|obj| bytes((*obj).name)),
                Thing::Room(_) | Thing::Zone(_) => None,
            }
        };
        words.unwrap_or_default()
    }

    fn find_named(&self, ch: Char, name: &[u8]) -> Option<Char> {
        let (ch, mut input) = (chars::living(ch)?, Input::new());
        // The host's look-up has buffers of its own, some of them small.
        let name = plain(&mut input, name, 64, b"");
        // SAFETY: they were just found to be alive, and `plain` ends the text with a NUL.
        chars::handle(unsafe { sys::sp_find_named(ch, name) })
    }

    fn log(&mut self, line: &str) {
        // A log line is short, and a builder's control characters must not forge another.
        let clean: Vec<u8> =
            line.bytes().take(900).map(|b| if b.is_ascii_control() { b' ' } else { b }).chain([0]).collect();
        // SAFETY: a C string, which the shim passes as an argument and not as a format.
        self.attempt(|| unsafe { sys::sp_log(clean.as_ptr().cast()) });
    }

    fn send(&mut self, ch: Char, text: &[u8]) {
        let (Some(ch), mut line) = (chars::present(ch), Line::new()) else { return };
        // SAFETY: they were just found to be in a room, and `plain` ends the text with a NUL.
        self.effect(|| unsafe { sys::sp_send_to_char(plain(&mut line, text, TEXT_BYTES, b"\r\n"), ch) });
    }

    fn echo(&mut self, room: Room, text: &[u8]) {
        let mut line = Line::new();
        // SAFETY: a `Room` is an index in the host's table, and `plain` ends the text with a NUL.
        self.effect(|| unsafe {
            sys::sp_send_to_room(plain(&mut line, text, TEXT_BYTES, b"\r\n"), room.index() as i32)
        });
    }

    fn zone_echo(&mut self, zone: Zone, text: &[u8]) {
        // The host's own function ignores its first zone.
        if zone.index() == 0 {
            return rooms::rooms_of(zone)
                .filter(|&room| chars::people(room).next().is_some())
                .for_each(|room| self.echo(room, text));
        }
        let mut line = Line::new();
        // SAFETY: a `Zone` is an index in the host's table, and `plain` ends the text with a NUL.
        self.effect(|| unsafe {
            sys::sp_send_to_zone(plain(&mut line, text, TEXT_BYTES, b"\r\n"), zone.index() as i32)
        });
    }

    fn show(&mut self, ch: Char, text: &[u8], audience: Audience) {
        let mut line = Line::new();
        // SAFETY: `escaped` doubles every `$`, so `act` finds no code that would read a pointer.
        unsafe { act(self, escaped(&mut line, text, TEXT_BYTES), ch, std::ptr::null_mut(), audience) };
    }

    fn show_plain(&mut self, ch: Char, text: &Plain, audience: Audience) {
        // SAFETY: it has no `$`, so `act` finds no code that would read a pointer.
        unsafe { act(self, text.as_c_str().as_ptr(), ch, std::ptr::null_mut(), audience) };
    }

    fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience) {
        let Some(obj) = obj.map_or(Some(std::ptr::null_mut()), objects::locate) else { return };
        // SAFETY: our own template, which names an object only when it is given one.
        unsafe { act(self, template.as_ptr(), ch, obj, audience) };
    }

    fn say(&mut self, ch: Char, text: &[u8]) {
        // SAFETY: `as_typed` gives a living character and a C string that fits the host's buffers.
        as_typed(self, ch, text, true, |ch, text| unsafe { sys::sp_say(ch, text) });
    }

    fn say_plain(&mut self, ch: Char, text: &Plain) {
        if let Some(ch) = chars::living(ch) {
            // SAFETY: a living character, and a C string that fits the host's buffers and has no `$`.
            self.effect(|| unsafe { sys::sp_say(ch, text.as_c_str().as_ptr()) });
        }
    }

    fn emote(&mut self, ch: Char, text: &[u8]) {
        // SAFETY: `as_typed` gives a living character and a writable C string.
        as_typed(self, ch, text, false, |ch, text| unsafe { sys::sp_emote(ch, text) });
    }

    fn speak_to(&mut self, ch: Char, listener: Char, text: &[u8], is_emote: bool) {
        let (Some(ch), Some(listener), mut input) = (chars::living(ch), chars::present(listener), Input::new()) else {
            return;
        };
        // SAFETY: two characters who are present, and a C string that fits the host's buffers, with each `$` doubled.
        self.effect(|| unsafe { sys::sp_speak_to(ch, listener, escaped(&mut input, text, COMMAND_BYTES), is_emote) });
    }
}
