//! The host tells a room's mobs and objects of a command or an arrival by walking their list. One that a trigger takes
//! out and puts back is at the head again, so others would be told twice, and two could keep the walk going for ever.

use crate::engine::Cx;
use crate::world::{Char, Thing, World};

/// How often the same character may stir the same thing in a pulse that is far over its budget.
const STIRS: u8 = 3;

/// The mob to which the walk was to go next, before a thing's triggers ran.
#[derive(Clone, Copy)]
pub struct Walk(Option<Char>);

impl<W: World> Cx<'_, W> {
    pub fn note_walk(&self, me: Thing) -> Walk {
        Walk(if let Thing::Char(mob) = me { self.w.next_in_room(mob) } else { None })
    }

    /// Puts a mob that has left its room and come back in its old place. False if the walk keeps coming round to
    /// this thing, in a pulse that is far over its budget: the host must then be told to stop.
    pub fn mend_walk(&mut self, me: Thing, actor: Char, Walk(next): Walk) -> bool {
        if let Thing::Char(mob) = me
            && self.w.next_in_room(mob) != next
        {
            self.w.keep_place(mob, next);
        }
        !self.is_pulse_far_over() || self.e.budget.count_stir(me, actor) <= STIRS
    }
}
