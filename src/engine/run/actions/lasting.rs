//! The actions that change an object, a character or a room for good.

use super::harm::Aimed;
use crate::engine::run::Run;
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, Thing, World};

/// The host's `die` makes a corpse, and tells the rooms around.
const WORK_PER_DEATH: usize = 200;

impl<W: World> Run<'_, '_, W> {
    pub fn alter(&mut self, property: Property, number: Value, target: Target) {
        // The host takes a portal's room on trust.
        let number = match property {
            Property::Destination => self.room(number).map(|room| self.w.vnum_of(Kind::Room, room.index())),
            _ => self.value(number),
        };
        let Some(number) = number else { return };
        self.each_thing(target, |run, thing| {
            let allowed = match thing {
                Thing::Obj(obj) => run.may_destroy(obj) && run.may_tamper_with(obj) && run.spend(4),
                Thing::Char(mob) => run.can_reach(mob) && run.may_impose_on(mob) && run.spend(16),
                Thing::Room(_) | Thing::Zone(_) => false,
            };
            if allowed && !run.w.alter(thing, property, number) {
                run.trace(|| format!("  that one has no {} that can be altered", property.word()));
            }
        });
    }

    pub fn alter_sector(&mut self, sector: Sector) {
        match self.here().filter(|&here| Sector::FIRM.iter().any(|&firm| self.w.is_sector(here, firm))) {
            Some(here) => self.w.set_sector(here, sector),
            None => self.trace(|| "  only firm ground can be altered".into()),
        }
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
