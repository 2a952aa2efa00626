//! What happened in the stub world, in order.

use std::ffi::{c_int, c_void};
use std::ptr;

use super::ids::CharId;
use super::raw;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// What a player or a watched mob was sent, colour codes included.
    Output(CharId, Vec<u8>),
    /// A line of the status log.
    Log(Vec<u8>),
    /// The interpreter ran this verb.
    Typed(CharId, String),
    /// The engine ran this verb.
    Forced(CharId, String),
    /// A proc or a hook kept this verb from running.
    Swallowed(CharId, String),
    /// What the hostile mode did.
    Mischief(String),
    /// This command or spell of the host was used, and the stub has only its name.
    Pretended(String),
}

#[derive(Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    pub faults: Vec<String>,
}

impl Journal {
    /// Takes over what the stub has written since the last call.
    pub fn drain(&mut self) {
        extern "C" fn take(context: *mut c_void, entry: c_int, who: u64, text: *const u8, length: usize) {
            // SAFETY: `context` is the journal that `drain` borrows, and `text` is `length` live bytes.
            let (journal, text) =
                unsafe { (&mut *context.cast::<Journal>(), std::slice::from_raw_parts(text, length)) };
            let (who, words) = (CharId(who), || String::from_utf8_lossy(text).into_owned());
            // The order of `enum Entry` in driver.h.
            journal.entries.push(match entry {
                0 => Entry::Output(who, text.to_vec()),
                1 => Entry::Log(text.to_vec()),
                2 => return journal.faults.push(words()),
                3 => Entry::Typed(who, words()),
                4 => Entry::Forced(who, words()),
                5 => Entry::Swallowed(who, words()),
                6 => Entry::Mischief(words()),
                _ => Entry::Pretended(words()),
            });
        }
        // SAFETY: `take` is only called before `stub_drain` returns.
        unsafe { raw::stub_drain(take, ptr::from_mut(self).cast()) }
    }
}
