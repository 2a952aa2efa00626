//! Acting on characters and exits.

use super::*;
use crate::lang::*;

pub trait Effects {
    /// Whether the host is in the middle of some mob's own turn or flight, where it may go on with a mob that has died.
    fn is_mob_turn(&self) -> bool;
    /// Does nothing if the command is privileged, needs a connection that they lack, or they are in no position to.
    /// It then gives the reason, as words to follow their name.
    fn command(&mut self, ch: Char, verb: i32, argument: &[u8]) -> Option<&'static str>;
    /// Without a level, as a mob casts, with its chant and lag; with one, as a wand does.
    fn cast(&mut self, caster: Char, target: Char, spell: i32, level: Option<i32>);
    fn load_mob(&mut self, proto: u32, room: Room) -> Option<Char>;
    /// Whether they are now there. A quiet move is no arrival, and they do not look.
    fn move_char(&mut self, ch: Char, room: Room, quiet: bool) -> bool;
    /// If they have got ahead of others in their room's list since `next` came after them, they go back to that place.
    fn keep_place(&mut self, ch: Char, next: Option<Char>);
    fn extract_mob(&mut self, mob: Char);
    /// `to` of `Some(Some(_))` creates a missing exit.
    fn set_exit(&mut self, room: Room, dir: Dir, to: Option<Option<Room>>, state: Option<DoorState>);
    /// Never kills, but the host may multiply it.
    fn damage(&mut self, attacker: Char, victim: Char, amount: i32, kind: DamageType);
    fn set_hp(&mut self, ch: Char, hp: i32);
    /// How much of it they have now, for `adjust` to take from.
    fn holding(&self, ch: Char, pool: Pool) -> i64;
    fn adjust(&mut self, ch: Char, pool: Pool, amount: i32);
    fn lag(&mut self, ch: Char, pulses: u32);
    fn engage(&mut self, ch: Char, victim: Char);
    fn hunt(&mut self, mob: Char, victim: Char);
    fn add_affect(&mut self, ch: Char, affect: &Affect, level: i32);
    fn remove_affect(&mut self, ch: Char, spell: i32);
}
