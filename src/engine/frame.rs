//! What the calls now on the stack have set. Each is changed through a [`Restore`], so a panic puts it back too.

use std::cell::Cell;

use crate::engine::Cx;
use crate::lang::*;
use crate::world::World;

#[derive(Default, Debug)]
pub struct Frame {
    /// Actions with one of these hazards must wait for the next pulse.
    pub forbidden: Cell<Hazards>,
    /// The host is about to do something that it will abandon if a party to it is moved.
    pub in_deed: Cell<bool>,
    /// Triggers on the stack, counting those that deferred work came from.
    pub depth: Cell<u8>,
    /// Entry points on the stack.
    pub entries: Cell<u8>,
    /// Whether activities' events are being delivered.
    pub notifying: Cell<bool>,
}

impl Frame {
    pub fn forbid(&self, hazards: Hazards) -> Restore<'_, Hazards> {
        Restore::set(&self.forbidden, self.forbidden.get() | hazards)
    }
}

/// Sets a cell, and puts its value back however the scope ends.
pub struct Restore<'a, T: Copy>(&'a Cell<T>, T);

impl<'a, T: Copy> Restore<'a, T> {
    pub fn set(cell: &'a Cell<T>, value: T) -> Self {
        Self(cell, cell.replace(value))
    }
}

impl<T: Copy> Drop for Restore<'_, T> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

impl<W: World> Cx<'_, W> {
    pub(super) fn forbidding<R>(&mut self, hazards: Hazards, body: impl FnOnce(&mut Self) -> R) -> R {
        let _forbidden = self.e.frame.forbid(hazards);
        body(self)
    }

    pub(super) fn is_forbidden(&self, hazards: Hazards) -> bool {
        // In a mob's own turn or flight, the host goes on using that mob whatever has become of it.
        let deadly = Hazards::COMMANDS | Hazards::BURNS | Hazards::EXTRACTS;
        self.e.frame.forbidden.get().intersects(hazards) || hazards.intersects(deadly) && self.w.is_mob_turn()
    }

    pub(super) fn at_depth<R>(&mut self, depth: u8, body: impl FnOnce(&mut Self) -> R) -> R {
        let _depth = Restore::set(&self.e.frame.depth, depth);
        body(self)
    }

    pub(super) fn depth(&self) -> u8 {
        self.e.frame.depth.get()
    }
}
