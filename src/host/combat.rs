//! The host's rules of fighting, and the blows and spells that follow them.

mod areas;

use super::chars::{self, living, present};
use super::{Duris, objects};
use crate::lang::{Affect, Posture, Save};
use crate::sys;
use crate::world::*;

impl Combat for Duris {
    fn is_peaceful(&self, room: Room) -> bool {
        // SAFETY: a `Room` is in range, and so is its zone.
        unsafe { sys::sp_is_peaceful(room.index() as i32) }
    }

    fn should_area_hit(&mut self, attacker: Char, victim: Char) -> bool {
        self.effect(|| living(victim).and_then(|victim| with!(present(attacker), sp_should_area_hit(victim))))
            == Some(true)
    }

    fn is_hostile(&self, spell: i32) -> bool {
        super::names::spell(spell).hostile
    }

    fn sends_away(&self, spell: i32) -> bool {
        // SAFETY: the shim only compares the number.
        unsafe { sys::sp_sends_away(spell) }
    }

    fn has_drawback(&self, affect: &Affect) -> bool {
        let [first, second, _, fourth, _] = affect.bits;
        // SAFETY: the shim only compares the numbers.
        unsafe {
            affect.applies.iter().any(|&(apply, by)| sys::sp_is_for_the_worse(apply, by))
                || sys::sp_any_ailment(first as _, second as _, fourth as _)
        }
    }

    fn harms_area(&self, spell: i32, aimed: bool) -> bool {
        // SAFETY: the shim checks the range.
        unsafe { sys::sp_harms_area(spell, aimed) }
    }

    fn sparing(&mut self, caster: Char, spell: i32, friends: &[Char], cast: impl FnOnce(&mut Self)) -> bool {
        areas::sparing(self, caster, spell, friends, cast)
    }

    fn rider(&self, mount: Char) -> Option<Char> {
        chars::handle(with!(present(mount), sp_rider())?)
    }

    fn saves_with(&self, ch: Char, save: Save, modifier: i32) -> bool {
        with!(living(ch), sp_saves_with(save as i32, modifier)) == Some(true)
    }

    fn hit(&mut self, ch: Char, victim: Char, weapon: Option<Obj>) {
        let Some(weapon) = weapon.map_or(Some(std::ptr::null_mut()), objects::locate) else { return };
        self.effect(|| living(victim).and_then(|victim| with!(living(ch), sp_hit(victim, weapon))));
    }

    fn stun(&mut self, ch: Char, pulses: u32) {
        self.effect(|| with!(living(ch), sp_stun(pulses as i32)));
    }

    fn knock_down_to(&mut self, ch: Char, posture: Posture) -> bool {
        self.effect(|| with!(living(ch), sp_knock_down_to(posture as i32))) == Some(true)
    }

    fn disengage(&mut self, ch: Char) {
        self.effect(|| with!(living(ch), sp_disengage()));
    }

    fn charm(&mut self, mob: Char, master: Char, ticks: i32) {
        self.effect(|| living(master).and_then(|master| with!(living(mob), sp_charm(master, ticks))));
    }

    fn cast_without_target(&mut self, caster: Char, spell: i32, level: i32) {
        let Some(caster) = super::effects::fit_caster(self, caster, spell) else { return };
        self.effect(|| with!(living(caster), sp_cast_without_target(spell, level)));
    }

    fn mark_affects(&mut self, ch: Char, spell: i32) {
        with!(living(ch), sp_mark_affects(spell));
    }

    fn remove_marked_affects(&mut self, ch: Char, spell: i32) {
        self.effect(|| with!(living(ch), sp_remove_marked_affects(spell)));
    }
}
