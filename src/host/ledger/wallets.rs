//! Coins on their way into or out of a player's purse. The ledger takes one change of a purse at a time.

use std::cell::RefCell;

use super::{KEPT, Player, Setbacks, id_of};
use crate::host::{Duris, GameThread, chars};
use crate::sys::{self, P_char};
use crate::world::*;

static WALLETS: GameThread<RefCell<Vec<Wallet>>> = GameThread(RefCell::new(Vec::new()));

/// Amounts are copper, and negative when the player pays.
struct Wallet {
    player: Player,
    /// What the ledger is working on.
    submitted: i32,
    /// What comes after that.
    queued: i64,
    setbacks: Setbacks,
}

pub fn forget() {
    WALLETS.borrow_mut().clear();
}

fn with_wallet<R>(ch: Char, change: impl FnOnce(&mut Wallet) -> R) -> Option<R> {
    let id = id_of(ch)?;
    WALLETS.borrow_mut().iter_mut().find(|wallet| wallet.player.id == id).map(change)
}

/// What a purse that now holds `cash` can pay. That is nothing while the ledger is busy with some other dealing of the
/// player's, such as a deposit, because the coins may be about to go.
pub fn spendable(ch: Char, cash: i64) -> i64 {
    if !KEPT || id_of(ch).is_none() {
        return cash;
    }
    let (submitted, queued) = with_wallet(ch, |wallet| (wallet.submitted, wallet.queued)).unwrap_or_default();
    // SAFETY: this is a player whom the host has not freed, as was just checked.
    let is_known = submitted != 0 || unsafe { sys::sp_purse_is_free(chars::pointer(ch)) };
    if is_known { (cash + i64::from(submitted) + queued).max(0) } else { 0 }
}

/// False if this purse is not the ledger's.
pub fn change(ch: Char, copper: i32) -> bool {
    let Some(player) = Player::new(ch).filter(|_| KEPT) else { return false };
    if with_wallet(ch, |wallet| wallet.queued += i64::from(copper)).is_none() {
        let wallet = Wallet { player, submitted: 0, queued: copper.into(), setbacks: Setbacks::default() };
        WALLETS.borrow_mut().push(wallet);
    }
    submit(ch);
    true
}

fn submit(ch: Char) {
    let due = with_wallet(ch, |wallet| {
        if wallet.submitted != 0 || wallet.setbacks.are_hopeless() {
            return 0;
        }
        wallet.submitted = wallet.queued.clamp((-i32::MAX).into(), i32::MAX.into()) as i32;
        wallet.queued -= i64::from(wallet.submitted);
        wallet.submitted
    });
    // SAFETY: only a whole player has a wallet.
    if due.is_some_and(|due| due != 0 && !unsafe { sys::sp_pay(chars::pointer(ch), due, Some(finished)) }) {
        with_wallet(ch, |wallet| {
            wallet.queued += i64::from(std::mem::take(&mut wallet.submitted));
            wallet.setbacks.refusals += 1;
        });
    }
}

/// The ledger's answer. The next change goes in at once, so that the player has no moment in which to spend what they owe.
extern "C" fn finished(ch: P_char, committed: bool) {
    let Some(ch) = chars::handle(ch) else { return };
    with_wallet(ch, |wallet| {
        let submitted = std::mem::take(&mut wallet.submitted);
        if committed {
            wallet.setbacks = Setbacks::default();
        } else {
            wallet.queued += i64::from(submitted);
            wallet.setbacks.failures += 1;
        }
    });
    submit(ch);
}

pub fn settle(host: &mut Duris) {
    let is_over = |wallet: &mut Wallet| wallet.submitted == 0 && (wallet.queued == 0 || wallet.setbacks.are_hopeless());
    let over: Vec<Wallet> = WALLETS.borrow_mut().extract_if(.., is_over).collect();
    for Wallet { player: Player { id, .. }, queued, .. } in over.into_iter().filter(|wallet| wallet.queued != 0) {
        host.log(&format!("STUDIOPROC: the ledger would not add {queued} copper to the purse of player {id}."));
    }
    let overdue = |wallet: &mut Wallet| {
        (wallet.submitted != 0 && wallet.setbacks.becomes_overdue()).then_some((wallet.submitted, wallet.player.id))
    };
    let overdue: Vec<_> = WALLETS.borrow_mut().iter_mut().filter_map(overdue).collect();
    for (copper, id) in overdue {
        host.log(&format!("STUDIOPROC: the ledger has not yet answered about {copper} copper for player {id}."));
    }
    let present: Vec<Char> = WALLETS.borrow_mut().iter_mut().filter_map(|wallet| wallet.player.find()).collect();
    for ch in present {
        host.effect(|| submit(ch));
    }
}
