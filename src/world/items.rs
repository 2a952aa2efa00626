//! Making, moving and removing objects.

use super::*;

pub trait Items {
    /// Whether the host keeps track of it, as of a ship or a spell's wall. It stays where it is, and gets no timer.
    fn is_fixture(&self, obj: Obj) -> bool;
    /// Whether it can be neither taken nor worn.
    fn is_scenery(&self, obj: Obj) -> bool;
    /// Whether its owner can call up another for nothing, at will.
    fn is_soulbound(&self, obj: Obj) -> bool;
    /// A new object, which is nowhere until it is placed or discarded. `None` if the host refused it.
    fn make_obj(&mut self, proto: u32) -> Option<Obj>;
    /// For a new object. What cannot be worn is carried. `None` if the host destroyed it.
    fn place_obj(&mut self, obj: Obj, place: Place) -> Option<Obj>;
    fn move_obj(&mut self, obj: Obj, place: Place);
    /// Takes it out of the world now, and has the host free it on the next pulse.
    fn discard(&mut self, obj: Obj, for_good: bool);
    fn set_timer(&mut self, obj: Obj, pulses: u32);
    /// Whether the ability took the use over.
    fn item_ability(&mut self, id: u32, obj: Obj, user: Option<Char>, struck: Option<Char>, arguments: &[u8]) -> bool;
    /// What is wrong with the abilities' file, if anything.
    fn reload_abilities(&mut self) -> Option<String>;
}
