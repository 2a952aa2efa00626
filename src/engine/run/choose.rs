//! `choose`: one character, object or room at random, of those that pass a test.

use crate::engine::run::Run;
use crate::engine::run::actions::Flow;
use crate::engine::whereabouts::Things;
use crate::lang::limits::ROOMS_TRIED;
use crate::lang::*;
use crate::world::{Char, Obj, Pin, Room, Thing, World};

/// `chosen`, `chosenobj` and `chosenroom`.
#[derive(Default)]
pub struct Chosen {
    pub ch: Option<Char>,
    pub obj: Option<Obj>,
    pub room: Option<Room>,
}

impl<W: World> Run<'_, '_, W> {
    /// Tries them in a random order, so the first that passes is a fair choice.
    pub fn choose(&mut self, candidates: Candidates, conditions: &[Cond]) -> Flow {
        let (mut untried, here) = (self.candidates(candidates).unwrap_or_default(), self.firing.elsewhere);
        while !untried.is_empty() && self.spend(1 + conditions.len()) {
            let thing = untried.swap_remove(self.roll_below(untried.len()));
            self.set_chosen(thing);
            if let Thing::Room(room) = thing {
                self.firing.elsewhere = Some(room);
            }
            let passes = self.all_hold(conditions);
            self.firing.elsewhere = here;
            if passes {
                return Flow::GoesOn;
            }
        }
        self.firing.chosen = Chosen::default();
        self.trace(|| "  there is none to choose, so the run ends".into());
        Flow::Ends
    }

    fn set_chosen(&mut self, thing: Thing) {
        match thing {
            Thing::Char(ch) => self.firing.chosen.ch = Some(ch),
            Thing::Obj(obj) => self.firing.chosen.obj = Some(obj),
            Thing::Room(room) => self.firing.chosen.room = Some(room),
            Thing::Zone(_) => {}
        }
    }

    fn roll_below(&mut self, count: usize) -> usize {
        (self.w.roll(0, count as i32 - 1) as usize).min(count - 1)
    }

    fn candidates(&mut self, candidates: Candidates) -> Option<Things> {
        let (first, count) = match candidates {
            Candidates::Things(target) => return Some(self.things(target)),
            Candidates::Exits => {
                let here = self.here()?;
                let ways = Dir::ALL.iter().filter_map(|&dir| self.w.exit(here, dir));
                let open = ways.filter(|exit| !(exit.closed || exit.secret || exit.blocked));
                return Some(open.filter_map(|exit| exit.to).filter(|&to| to != here).map(Thing::Room).collect());
            }
            Candidates::Rooms(RoomChoice::One(vnum)) => (self.room(vnum)?.index(), 1),
            // The host keeps its rooms in the order of their vnums.
            Candidates::Rooms(RoomChoice::AnyOf(Rooms(first, last))) => {
                let (first, last) = (self.w.room(first)?.index(), self.w.room(last)?.index());
                (first, last.saturating_sub(first) as usize + 1)
            }
            Candidates::Zone => {
                let mut rooms = self.w.rooms_of(self.w.zone_of(self.here()?));
                (rooms.next()?.index(), rooms.size_hint().0 + 1)
            }
        };
        let tried = count.min(ROOMS_TRIED);
        self.spend(tried);
        let nth_room = |nth| {
            let offset = if count == tried { nth } else { self.roll_below(count) };
            self.w.room_at(first + offset as u32).map(Thing::Room)
        };
        Some((0..tried).filter_map(nth_room).collect())
    }

    pub fn chosen_obj(&self) -> Option<Thing> {
        Some(Thing::Obj(self.w.obj(self.firing.chosen.obj?)?.obj))
    }

    /// For a run that goes on later.
    pub fn pin_chosen(&mut self) -> Box<[Pin]> {
        let Chosen { ch, obj, room } = self.firing.chosen;
        let things = [ch.map(Thing::Char), obj.map(Thing::Obj), room.map(Thing::Room)];
        things.into_iter().flatten().filter_map(|thing| self.w.pin(thing)).collect()
    }

    pub fn find_chosen(&mut self, pins: &[Pin]) {
        for pin in pins {
            self.w.find(pin).into_iter().for_each(|thing| self.set_chosen(thing));
        }
    }
}
