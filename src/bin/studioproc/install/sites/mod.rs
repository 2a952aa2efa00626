//! Every place in the host that gets a line, hook by hook. `pattern` explains the notation.

mod calls;
mod combat;
mod guards;
mod items;
mod moves;

pub use calls::{BOOT, COPYOVER, DROP_IN};
pub use guards::{CAPTURE, FLIGHT, SAFE_ROOM, SAVE};
pub use moves::WALK;

/// The full install. Lines that want the same place go there in this order.
pub const HOOKS: &[&super::rule::Hook] = &[
    &moves::DOOR,
    &moves::WALK,
    &moves::TELEPORT,
    &moves::ARRIVED,
    &items::GET,
    &items::DROP,
    &items::REMOVE,
    &items::WEAR,
    &items::CONSUME,
    &items::OFFER,
    &items::BRIBE,
    &items::EXTRACT,
    &combat::CAST,
    &combat::HURT,
    &combat::CRIT,
    &combat::FIGHT,
    &calls::ACT,
    &calls::COMMAND,
    &calls::RESET,
    &calls::LOGIN,
];

/// A host in which one of these submits an ownership transaction moves a player's items later,
/// from many callbacks. By the time the object moves, the database has its new owner.
pub const ITEM_COMMANDS: [&str; 4] = ["get", "do_drop", "start_bulk_drop", "do_give"];
pub const SUBMIT: &str = "item_movement_transaction_submit";
/// The hooks that would refuse a deed too late in such a host.
pub const TOO_LATE: [&str; 3] = [items::GET.name, items::DROP.name, items::OFFER.name];
