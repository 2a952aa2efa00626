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
}

pub trait Output {
    fn name(&self, thing: Thing) -> Option<&[u8]>;
    fn keywords(&self, thing: Thing) -> &[u8];
    fn log(&mut self, line: &str);
    fn send(&mut self, ch: Char, text: &[u8]);
    fn echo(&mut self, room: Room, text: &[u8]);
    fn zone_echo(&mut self, zone: Zone, text: &[u8]);
    /// Shows a sentence to those who are awake.
    fn show(&mut self, ch: Char, text: &[u8], audience: Audience);
    /// One of our own messages, where `$n` is `ch` and `$p` is `obj`.
    fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience);
    fn say(&mut self, ch: Char, text: &[u8]);
    fn say_plain(&mut self, ch: Char, text: &Plain);
    fn emote(&mut self, ch: Char, text: &[u8]);
}
