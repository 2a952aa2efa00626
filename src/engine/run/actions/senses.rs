//! The actions on what somebody sees, fears or is seen by.

use crate::engine::budget::WORK_PER_VIEW;
use crate::engine::run::Run;
use crate::lang::*;
use crate::world::{Char, World};

impl<W: World> Run<'_, '_, W> {
    pub fn show_room(&mut self, room: Value, who: Who) {
        let Some(room) = self.room(room) else { return };
        self.each(who, |run, ch| {
            if run.can_reach(ch) && run.spend(64) {
                run.charge_if_played(ch, WORK_PER_VIEW);
                run.w.show_room(ch, room);
            }
        });
    }

    pub fn frighten(&mut self, ch: Char) {
        if !self.w.is_helpless(ch) && self.spend(64) {
            self.w.frighten(ch);
        }
    }

    pub fn hide(&mut self, ch: Char) {
        if self.can_reach(ch) && self.may_impose_on(ch) {
            self.w.hide(ch);
        }
    }
}
