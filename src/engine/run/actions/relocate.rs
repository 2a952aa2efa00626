//! `move`, `transfer`, `goto`, `walk` and `exit`.

use crate::engine::Restore;
use crate::engine::budget::WORK_PER_VIEW;
use crate::engine::records::homes::HOME;
use crate::engine::run::Run;
use crate::engine::whereabouts::{instances, is_alive, is_obj_of, room_of};
use crate::lang::*;
use crate::world::{Audience, Char, Keep, Obj, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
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
            (Destination::Character(who), _) => Some(self.one(who).and_then(|ch| self.w.char(ch))?.room),
            (Destination::Outside(vnum), _) => match (self.value(vnum)?, self.scene.me) {
                (vnum, Thing::Obj(me)) if is_obj_of(self.w, me, vnum) => room_of(self.w, self.scene.me),
                (vnum, _) => instances(self.w, Kind::Obj, vnum).find_map(|obj| room_of(self.w, obj)),
            },
        }
    }

    pub fn relocate(&mut self, thing: Thing, order: &Move) {
        let Some(to) = self.destination(thing, order.to).filter(|_| self.spend(16)) else { return };
        if let Thing::Char(ch) = thing
            && !self.may_impose_on(ch)
        {
            return;
        }
        let from = room_of(self.w, thing);
        match (thing, order.to) {
            (Thing::Char(ch), _) => self.relocate_char(ch, to, order),
            (Thing::Obj(obj), Destination::Character(who)) => self.hand_to(obj, who),
            (Thing::Obj(obj), _) => self.put(obj, Place::Floor(to)),
            (Thing::Room(_) | Thing::Zone(_), _) => {}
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

    fn put(&mut self, obj: Obj, place: Place) {
        if self.w.obj(obj).is_some_and(|facts| facts.place != place && facts.place != Place::Nowhere) {
            self.w.move_obj(obj, place);
        }
    }

    /// Only what they could pick up themselves, so never a fountain or a player's corpse.
    fn hand_to(&mut self, obj: Obj, who: Who) {
        let is_loose = self.w.obj(obj).is_some_and(|facts| facts.takeable) && self.may_destroy(obj);
        if let Some(ch) = self.one(who).filter(|&ch| is_loose && is_alive(self.w, ch)) {
            self.put(obj, Place::Carried(ch));
        }
    }

    /// Players and their pets always do.
    fn fits_in(&mut self, ch: Char, room: Room) -> bool {
        self.masters(ch).any(|ch| self.counts_as_player(ch)) || self.has_space(room, self.w.people(room).count())
    }

    fn relocate_char(&mut self, ch: Char, to: Room, order: &Move) {
        let Some(from) = self.w.char(ch).filter(|facts| facts.alive && facts.room != to).map(|facts| facts.room) else {
            return;
        };
        if !self.fits_in(ch, to) {
            return;
        }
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
        self.charge_if_played(ch, WORK_PER_VIEW);
        self.note_move(ch, from, to, order.via);
        if let (true, Some((_, coming))) = (self.w.move_char(ch, to, false), words) {
            self.announce(coming, ch, None, Audience::Onlookers);
        }
        self.forget_move(ch);
    }

    pub fn walk(&mut self, to: Value) {
        /// The most rooms that the host's search visits.
        const SEARCHED: usize = 32_768;
        let (Some(me), Some(to)) = (self.my_mob(), self.room(to)) else { return };
        let Some(facts) = self.w.char(me).filter(|facts| facts.room != to) else { return };
        if facts.opponent.is_some() || self.w.is_hunting(me) || self.w.is_helpless(me) {
            return self.trace(|| "  it is fighting, hunting or helpless".into());
        }
        let step = self.w.first_step(me, to);
        self.spend(step.map_or(SEARCHED, |step| (4 * step.length.pow(2)).min(SEARCHED)));
        let Some(step) = step else { return self.trace(|| "  the MUD finds no path there".into()) };
        let exit = self.w.exit(facts.room, step.dir);
        if exit.as_ref().and_then(|exit| exit.to).is_some_and(|next| !self.fits_in(me, next)) {
            return;
        }
        if exit.is_some_and(|exit| exit.closed) {
            self.obey(me, step.open, step.dir.word().as_bytes());
        }
        if self.w.char(me).is_some_and(|now| now.room == facts.room) {
            self.obey(me, step.go, b"");
        }
    }

    fn obey(&mut self, ch: Char, verb: i32, argument: &[u8]) {
        let _typed = Restore::set(&self.e.in_progress.typed, Some((ch, verb)));
        self.w.command(ch, verb, argument);
    }

    pub fn change_exit(&mut self, exit: &Exit) {
        let Some(room) = self.room(exit.room) else { return };
        let to = match exit.to.map(|to| to.map(|rooms| self.one_room(rooms))) {
            Some(Some(None)) => return,
            to => to.map(Option::flatten),
        };
        let back = exit.dir.reverse();
        let leads_back = |far: &Room| self.w.exit(*far, back).is_some_and(|way| way.to == Some(room));
        let far = to.flatten().or_else(|| self.w.exit(room, exit.dir)?.to.filter(leads_back));
        self.w.set_exit(room, exit.dir, to, exit.state);
        if let Some(far) = far.filter(|_| exit.both) {
            self.w.set_exit(far, back, to.map(|to| to.and(Some(room))), exit.state);
        }
    }
}
