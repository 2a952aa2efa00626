//! Some hosts change a player's items and coins only after a ledger has committed that, which takes pulses and may fail.
//!
//! A trigger does not wait for it. What it asked for is remembered here, shown to triggers as done, and asked for
//! again until the ledger commits it.

mod delivery;
pub mod grants;
pub mod promises;
pub mod wallets;

use super::{Duris, census, chars};
use crate::sys;
use crate::world::Char;

/// Whether this host has a ledger.
pub const KEPT: bool = cfg!(host_ledger);

/// After this many failed commits, or this many pulses of refusals, the ledger is not going to.
const MOST_FAILURES: u32 = 8;
const MOST_REFUSALS: u32 = 2400;

/// How often the ledger has said no to one thing.
#[derive(Clone, Copy, Default)]
struct Setbacks {
    failures: u32,
    refusals: u32,
    /// Pulses for which it has had the thing and given no answer.
    waits: u32,
}

impl Setbacks {
    /// Counts a pulse with no answer, and is true once, when that has gone on too long. To give up would be wrong:
    /// the ledger may yet commit, and then the thing would be doubled.
    fn becomes_overdue(&mut self) -> bool {
        self.waits = self.waits.saturating_add(1);
        self.waits == MOST_REFUSALS
    }

    fn are_hopeless(self) -> bool {
        self.failures >= MOST_FAILURES || self.refusals >= MOST_REFUSALS
    }
}

/// A player, who may leave the game and come back.
#[derive(Clone, Copy)]
struct Player {
    id: i32,
    /// What the last search found.
    found: Option<Char>,
}

fn id_of(ch: Char) -> Option<i32> {
    let player = chars::whole(ch).filter(|_| chars::proto(ch).is_none())?;
    // SAFETY: this is a player whom the host has not freed, as was just checked.
    Some(unsafe { sys::sp_player_id(player) })
}

impl Player {
    fn new(ch: Char) -> Option<Self> {
        Some(Self { id: id_of(ch)?, found: Some(ch) })
    }

    fn find(&mut self) -> Option<Char> {
        let is_them = |&ch: &Char| id_of(ch) == Some(self.id) && chars::present(ch).is_some();
        self.found =
            self.found.filter(|&ch| census::lists(ch)).filter(is_them).or_else(|| census::players().find(is_them));
        self.found
    }
}

/// At boot.
pub fn forget() {
    promises::forget();
    wallets::forget();
}

impl Duris {
    /// Once a pulse: sees what the ledger has done, and hands it what is due.
    pub fn settle_ledger(&mut self) {
        if KEPT {
            wallets::settle(self);
            delivery::settle(self);
        }
    }
}
