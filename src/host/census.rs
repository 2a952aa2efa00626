//! Which addresses are in the host's long lists, without a walk for each question.
//!
//! The host keeps a character readable for forty pulses after it has gone. So one that was seen lately, alone or in a
//! census, can simply be read.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::{GameThread, chars, objects};
use crate::sys::P_obj;
use crate::world::Char;

/// The pulses that count as lately. The rest are a margin for a host that runs our pulse late.
const LATELY: u32 = 16;
/// A census costs about this many walks.
const WALKS_PER_CENSUS: u32 = 3;

static NOW: GameThread<Cell<u32>> = GameThread(Cell::new(0));
/// [`LATELY`] while the next pulse is on the host's queue. Otherwise time passes unseen, and nothing is recent.
static RECENT: GameThread<Cell<u32>> = GameThread(Cell::new(0));
static CHARS: GameThread<RefCell<Census>> = GameThread(RefCell::new(Census::NONE));
static OBJS: GameThread<RefCell<Census>> = GameThread(RefCell::new(Census::NONE));

struct Census {
    /// When it was taken, or else when the first of `walks` was made.
    since: u32,
    walks: u32,
    addresses: Option<FxHashSet<usize>>,
}

impl Census {
    const NONE: Self = Self { since: 0, walks: 0, addresses: None };

    /// Whether an address was listed at `since`. `None` while a walk is still the cheaper way.
    fn lists<I: Iterator<Item = usize>>(&mut self, address: usize, all: impl FnOnce() -> I) -> Option<bool> {
        if self.walks == 0 || !is_recent(self.since) {
            *self = Self { since: now(), ..Self::NONE };
        }
        self.walks = self.walks.saturating_add(1);
        if self.addresses.is_none() && self.walks > WALKS_PER_CENSUS {
            (self.since, self.addresses) = (now(), Some(all().collect()));
        }
        Some(self.addresses.as_ref()?.contains(&address))
    }
}

/// In pulses. It wraps.
pub fn now() -> u32 {
    NOW.get()
}

pub fn is_recent(moment: u32) -> bool {
    now().wrapping_sub(moment) < RECENT.get()
}

pub fn count_pulse() {
    NOW.set(now().wrapping_add(1));
    for census in [&CHARS, &OBJS] {
        if !is_recent(census.borrow().since) {
            census.replace(Census::NONE);
        }
    }
}

/// Says whether the clock was running.
pub fn stop_clock() -> bool {
    RECENT.replace(0) != 0
}

pub fn start_clock(was_running: bool) {
    NOW.set(now().wrapping_add(if was_running { 0 } else { LATELY }));
    RECENT.set(LATELY);
}

/// For an address last seen before anything that is recent: whether a character there can be read.
pub fn has_char(ch: Char) -> bool {
    let listed = CHARS.borrow_mut().lists(ch.address(), || chars::all().map(|ch| ch.address()));
    listed.unwrap_or_else(|| chars::all().any(|other| other == ch))
}

/// An object is freed at once, so a census can only tell that one has gone.
pub fn find_obj(address: usize, seen: u32) -> Option<P_obj> {
    let census = &mut *OBJS.borrow_mut();
    let unlisted = census.lists(address, || objects::all().map(|obj| obj.addr())) == Some(false);
    if unlisted && census.since.wrapping_sub(seen) as i32 > 0 {
        return None;
    }
    objects::find_anywhere(address)
}
