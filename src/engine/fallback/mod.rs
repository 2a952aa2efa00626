//! What stands in for a hook that the host lacks.

mod arrivals;
pub mod departures;

use crate::engine::Cx;
use crate::engine::records::slot::Slot;
use crate::lang::*;
use crate::world::{Char, Thing, World};

impl<W: World> Cx<'_, W> {
    /// On a host without some hook, a command is the best sign that its event may be coming.
    pub fn stand_in_for_hooks(&mut self, slot: &Slot, me: Thing, actor: Char, stepping: Option<Dir>) {
        match me {
            Thing::Char(mob) => self.watch_fight(slot, mob),
            Thing::Obj(obj) => self.watch_floor_soon(slot, obj),
            Thing::Room(_) => self.e.in_progress.stepping.set(stepping.map(|dir| (actor, dir))),
            _ => {}
        }
    }

    /// Without the hook that defers frees, these could free an object that the host is about to use.
    pub fn freeing(&self, hazards: Hazards) -> Hazards {
        if self.has_hook(Hook::Extract) { Hazards::NONE } else { hazards }
    }
}
