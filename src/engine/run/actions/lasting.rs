//! The actions that change an object or a character for good.

use super::harm::Aimed;
use crate::engine::run::Run;
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, World};

/// The host's `die` makes a corpse, and tells the rooms around.
const WORK_PER_DEATH: usize = 200;

impl<W: World> Run<'_, '_, W> {
    pub fn alter(&mut self, property: Property, number: Value, target: Target) {
        // The host takes a portal's room on trust.
        let number = match property {
            Property::Destination => self.room(number).map(|room| self.w.vnum_of(Kind::Room, room.index())),
            Property::Cost | Property::Charges | Property::Dice | Property::Sides => self.value(number),
        };
        let Some(number) = number else { return };
        self.each_obj(target, |run, obj| {
            let allowed = run.may_destroy(obj) && run.may_tamper_with(obj) && run.spend(1);
            if allowed && !run.w.alter(obj, property, number) {
                run.trace(|| format!("  that type of object has no {}", property.word()));
            }
        });
    }

    pub fn adjust_stat(&mut self, stat: Stat, amount: Value, ch: Char) {
        let Some(amount) = self.value_against(amount, self.w.base_stat(ch, stat).into()) else { return };
        let allowed = if amount < 0 { self.may_harm(ch, Aimed::ByName) } else { self.can_reach(ch) };
        if allowed && amount != 0 && self.spend(16) {
            self.w.adjust_stat(ch, stat, amount);
        }
    }

    pub fn set_mob_flag(&mut self, flag: MobFlag, on: bool, ch: Char) {
        if self.can_reach(ch) && self.may_impose_on(ch) {
            self.w.set_mob_flag(ch, flag, on);
        }
    }

    pub fn die(&mut self) {
        let Some(mob) = self.my_mob().filter(|&mob| is_alive(self.w, mob) && !self.is_doomed(mob)) else { return };
        if !self.counts_as_player(mob) && self.spend(WORK_PER_DEATH) {
            self.w.die(mob);
        }
    }
}
