//! `move`, `transfer` and `goto`.

use crate::engine::records::homes::HOME;
use crate::engine::run::Run;
use crate::engine::whereabouts::{is_obj_of, room_of};
use crate::lang::*;
use crate::world::{Audience, Char, Keep, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// The host keeps its rooms in the order of their vnums.
    pub fn one_room(&self, Rooms(first, last): Rooms) -> Option<Room> {
        let (first, last) = (self.w.room(first)?.index() as i32, self.w.room(last)?.index() as i32);
        self.w.room_at(if first < last { self.w.roll(first, last).clamp(first, last) } else { first } as u32)
    }

    /// On whatever this record moved: one more than the vnum of the room that it was taken from.
    fn way_back(&self) -> Key {
        const BACK: Key = Key::new(KeyKind::Mark, b"back");
        BACK.child(KeyKind::Mark, (self.slot.vnum as u64) << 2 | self.slot.kind as u64)
    }

    fn destination(&mut self, thing: Thing, to: Destination) -> Option<Room> {
        match (to, thing) {
            (Destination::Room(rooms), _) => self.one_room(rooms),
            (Destination::Here, _) => self.here(),
            (Destination::Back, _) => self.w.room(self.get(thing, self.way_back()).wrapping_sub(1)),
            (Destination::Home, Thing::Char(ch)) => self.w.home(ch),
            // The mark is one more than the vnum, because there is a room 0.
            (Destination::Home, _) => self.w.room(self.get(thing, HOME).wrapping_sub(1)),
            (Destination::Outside(vnum), _) => match self.scene.me {
                Thing::Obj(me) if is_obj_of(self.w, me, vnum) => room_of(self.w, self.scene.me),
                _ => self.instances(Kind::Obj, vnum, usize::MAX).into_iter().find_map(|obj| room_of(self.w, obj)),
            },
        }
    }

    pub fn relocate(&mut self, thing: Thing, order: &Move) {
        let Some(to) = self.destination(thing, order.to).filter(|_| self.spend(16)) else { return };
        let from = room_of(self.w, thing);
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
        if let Some(from) =
            from.filter(|&from| self.slot.sends_back && from != to && room_of(self.w, thing) == Some(to))
        {
            let way = if order.to == Destination::Back {
                0
            } else {
                self.w.vnum_of(Kind::Room, from.index()).wrapping_add(1)
            };
            self.store(thing, self.way_back(), Keep::Saved, |_| way);
        }
    }

    fn relocate_char(&mut self, ch: Char, to: Room, order: &Move) {
        let Some(from) = self.w.char(ch).filter(|facts| facts.alive && facts.room != to).map(|facts| facts.room) else {
            return;
        };
        let asks = matches!(order.style, MoveStyle::Move | MoveStyle::Quiet);
        if !asks {
            self.announce_leaving(ch, from);
        } else if self.refuses_move(ch, to, order.via, None) {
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
        self.note_move(ch, from, to, order.via);
        if let (true, Some((_, coming))) = (self.w.move_char(ch, to, false), words) {
            self.announce(coming, ch, None, Audience::Onlookers);
        }
        self.forget_move(ch);
    }
}
