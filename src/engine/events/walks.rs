//! The host tells a room's mobs and objects of a command or an arrival by walking their list. One that a trigger takes
//! out and puts back is at the head again, so others would be told twice, and two could keep the walk going for ever.

use crate::engine::Cx;
use crate::world::{Char, Thing, World};

/// Where the walk was to go after a thing, before that thing's triggers ran.
#[derive(Clone, Copy)]
pub struct Walk {
    next: Option<Char>,
    /// All the rest, which is noted only in a pulse that is far over its budget.
    rest: Option<u64>,
}

impl<W: World> Cx<'_, W> {
    pub fn note_walk(&self, me: Thing) -> Walk {
        Walk {
            next: if let Thing::Char(mob) = me { self.w.next_in_room(mob) } else { None },
            rest: self.is_pulse_far_over().then(|| self.w.rest_of_list(me)),
        }
    }

    /// Puts a mob that has left its room and come back in its old place. False if the list was turned in some other
    /// way, in a pulse that is far over its budget: the host must then be told to stop.
    pub fn mend_walk(&mut self, me: Thing, walk: Walk) -> bool {
        if let Thing::Char(mob) = me
            && self.w.next_in_room(mob) != walk.next
        {
            self.w.keep_place(mob, walk.next);
        }
        walk.rest.is_none_or(|rest| rest == self.w.rest_of_list(me))
    }
}
