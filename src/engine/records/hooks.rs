//! Which of the host's hooks a record has a use for.

use crate::engine::records::slot::Slot;
use crate::lang::*;

/// Those by which players are kept from gathering more objects' state than the host can save.
const HOARDING: u32 = Hook::Get.bit() | Hook::Drop.bit() | Hook::Offer.bit() | Hook::Command.bit();

/// The hooks that a trigger needs, and those that make it more exact.
pub fn useful_hooks(trigger: &Trigger, kind: Kind) -> u32 {
    let moves = Hook::Walk.bit() | Hook::Teleport.bit();
    trigger.hooks(kind)
        | Hook::Extract.bit()
        | if kind == Kind::Obj { HOARDING } else { 0 }
        | match trigger.event {
            Event::Leave | Event::Enter | Event::Moved => moves | Hook::Arrived.bit(),
            Event::Aggro | Event::Peace => Hook::Fight.bit(),
            Event::Activity => Hook::Hurt.bit(),
            Event::Hurt => Hook::Cast.bit(),
            Event::Get | Event::Drop | Event::Wear | Event::Remove | Event::Consume | Event::Offer => {
                Hook::Command.bit()
            }
            _ => 0,
        }
}

/// Whether the record must see every command, to make up for a hook that the host lacks.
pub fn stands_in_for_hooks(slot: &Slot, hooks: u32) -> bool {
    let (hook, events) = match slot.kind {
        Kind::Mob => (Hook::Fight, Event::Aggro.bit() | Event::Peace.bit()),
        Kind::Obj => (Hook::Arrived, Event::Enter.bit()),
        Kind::Room => (Hook::Walk, Event::Leave.bit()),
    };
    hooks & hook.bit() == 0 && slot.has_any(events)
}
