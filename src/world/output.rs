//! Names and messages. Text is bytes. Only an `announce` template is ever read for `$` codes.

use std::ffi::CStr;

use super::*;
use crate::lang::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The character alone.
    Subject,
    /// The others in the room who can see them.
    Onlookers,
    /// One of those.
    Onlooker(Char),
}

/// A message that the host is printing, without its colours.
pub struct Seen {
    pub actor: Char,
    pub victim: Option<Char>,
    pub item: Option<Obj>,
    /// With everybody's own name. It is for matching, and is never shown.
    pub text: Vec<u8>,
    /// With one of the marks below in place of each name.
    pub outline: Vec<u8>,
}

impl Seen {
    pub const ACTOR: u8 = 1;
    pub const VICTIM: u8 = 2;
    pub const ITEM: u8 = 3;
    pub const MARKS: [u8; 3] = [Self::ACTOR, Self::VICTIM, Self::ITEM];
}

pub trait Output {
    fn name(&self, thing: Thing) -> Option<&[u8]>;

    /// Its name as the host would show it to `viewer`. That lasts only until the host is next called, so it is lent.
    fn seen_name(&self, thing: Thing, viewer: Char, read: impl FnOnce(&[u8]));
    /// What the other side of the racewar calls them.
    fn race_name(&self, ch: Char, read: impl FnOnce(&[u8]));
    fn keywords(&self, thing: Thing) -> &[u8];

    /// Whom `ch` would mean by typing `name`.
    fn find_named(&self, ch: Char, name: &[u8]) -> Option<Char>;
    fn log(&mut self, line: &str);
    fn send(&mut self, ch: Char, text: &[u8]);
    fn echo(&mut self, room: Room, text: &[u8]);
    fn zone_echo(&mut self, zone: Zone, text: &[u8]);
    /// Shows a sentence to those who are awake.
    fn show(&mut self, ch: Char, text: &[u8], audience: Audience);
    fn show_plain(&mut self, ch: Char, text: &Plain, audience: Audience);
    /// One of our own messages, where `$n` is `ch` and `$p` is `obj`.
    fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience);
    fn say(&mut self, ch: Char, text: &[u8]);
    fn say_plain(&mut self, ch: Char, text: &Plain);
    fn emote(&mut self, ch: Char, text: &[u8]);

    /// Their words or emote, for one listener alone.
    fn speak_to(&mut self, ch: Char, listener: Char, text: &[u8], is_emote: bool);
}
