//! The host's rules of fighting, and the blows and spells that follow them.

use super::*;
use crate::lang::*;

pub trait Combat {
    /// Whether the room, or its whole zone, allows no fighting.
    fn is_peaceful(&self, room: Room) -> bool;
    /// The host's rule for area attacks. It is an effect, because it uses up a victim's immunity to one.
    fn should_area_hit(&mut self, attacker: Char, victim: Char) -> bool;
    fn is_hostile(&self, spell: i32) -> bool;
    /// Whether the spell moves its target out of the room, though the host does not count it as hostile.
    fn sends_away(&self, spell: i32) -> bool;
    /// Whether any of its applies or flags leaves its bearer worse off.
    fn has_drawback(&self, affect: &Affect) -> bool;
    /// Whether the spell chooses victims of its own in the room, when it is cast at somebody or at nobody.
    fn harms_area(&self, spell: i32, aimed: bool) -> bool;
    /// Runs `cast`, with `friends` kept from that area spell. False, and nothing is cast, if they cannot be.
    fn sparing(&mut self, caster: Char, spell: i32, friends: &[Char], cast: impl FnOnce(&mut Self)) -> bool;
    fn rider(&self, mount: Char) -> Option<Char>;
    /// Each point of the modifier makes it harder.
    fn saves_with(&self, ch: Char, save: Save, modifier: i32) -> bool;
    /// One blow of the host's own, which may kill. Without a weapon, with whatever is in their main hand.
    fn hit(&mut self, ch: Char, victim: Char, weapon: Option<Obj>);
    fn stun(&mut self, ch: Char, pulses: u32);
    /// False if they were that low already.
    fn knock_down_to(&mut self, ch: Char, posture: Posture) -> bool;
    /// They stop fighting and casting, and nobody fights them.
    fn disengage(&mut self, ch: Char);
    /// Does nothing to a mob that the host lets nobody charm.
    fn charm(&mut self, mob: Char, master: Char, ticks: i32);
    /// Does nothing if the spell needs a target.
    fn cast_without_target(&mut self, caster: Char, spell: i32, level: i32);
    /// Marks the affects of that spell that they have now, in a way that is saved with them.
    fn mark_affects(&mut self, ch: Char, spell: i32);
    fn remove_marked_affects(&mut self, ch: Char, spell: i32);
}
