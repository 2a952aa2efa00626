//! `move`, `transfer` and `goto`.

use crate::engine::births::HOME;
use crate::engine::run::Run;
use crate::engine::scene::room_of;
use crate::engine::targets::is_obj_of;
use crate::lang::*;
use crate::world::{Audience, Char, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    fn destination(&mut self, thing: Thing, to: Destination) -> Option<Room> {
        match (to, thing) {
            (Destination::Room(vnum), _) => self.w.room(vnum),
            (Destination::Home, Thing::Char(ch)) => self.w.home(ch),
            // The mark is one more than the vnum, because there is a room 0.
            (Destination::Home, _) => self.w.room(self.get(thing, HOME).wrapping_sub(1)),
            (Destination::Outside(vnum), _) => match self.scene.me {
                Thing::Obj(me) if is_obj_of(self.w, me, vnum) => room_of(self.w, self.scene.me),
                _ => self.instances(Kind::Obj, vnum).into_iter().find_map(|obj| room_of(self.w, obj)),
            },
        }
    }

    pub(super) fn relocate(&mut self, thing: Thing, order: &Move) {
        let Some(to) = self.destination(thing, order.to).filter(|_| self.spend(16)) else { return };
        match thing {
            Thing::Char(ch) => self.relocate_char(ch, to, order),
            Thing::Obj(obj)
                if self
                    .w
                    .obj(obj)
                    .is_some_and(|facts| facts.place != Place::Floor(to) && facts.place != Place::Nowhere) =>
            {
                self.w.move_obj(obj, Place::Floor(to));
            }
            _ => {}
        }
    }

    fn relocate_char(&mut self, ch: Char, to: Room, order: &Move) {
        let Some(from) = self.w.char(ch).filter(|facts| facts.alive && facts.room != to).map(|facts| facts.room) else {
            return;
        };
        let asks = matches!(order.style, MoveStyle::Move | MoveStyle::Quiet);
        if asks && self.refuses_move(ch, to, order.via, None) {
            return self.trace(|| "  refused".into());
        }
        let words = match order.style {
            MoveStyle::Quiet => None,
            MoveStyle::Goto => Some((c"$n departs in a swirl of mist.", c"$n arrives in a swirl of mist.")),
            _ if matches!(order.via, Via::Teleport | Via::Home) => {
                Some((c"$n vanishes in a swirl of mist.", c"$n arrives in a swirl of mist."))
            }
            _ => Some((c"$n leaves.", c"$n arrives.")),
        };
        if let Some((going, _)) = words {
            self.announce(going, ch, None, Audience::Onlookers);
        }
        self.note_move(ch, from, to, order.via, asks);
        if let (true, Some((_, coming))) = (self.w.move_char(ch, to, false), words) {
            self.announce(coming, ch, None, Audience::Onlookers);
        }
        self.forget_move(ch);
    }
}
