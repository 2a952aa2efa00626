//! The targets that are found through another: somebody's opponent, pets or inventory.

use crate::engine::run::Run;
use crate::engine::whereabouts::{Crowd, Things, crowd_of, is_obj_of, living_in};
use crate::lang::*;
use crate::world::{Char, Obj, Place, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// Those who are that to them. Where there can be several, only those here.
    pub fn related(&mut self, relation: Relation, whose: Who) -> Crowd {
        let Some(ch) = self.one(whose) else { return Crowd::new() };
        let only = match relation {
            Relation::Opponent => self.w.char(ch).and_then(|facts| facts.opponent),
            Relation::Master => self.w.master_of(ch),
            Relation::Mount => self.w.mount(ch),
            Relation::Leader => self.w.leader(ch),
            Relation::Enemies => return self.crowd(|_, facts| facts.opponent == Some(ch)),
            Relation::Followers => return self.crowd(|other, _| self.w.leader(other) == Some(ch)),
            Relation::Pets => return self.pets_of(ch),
            Relation::Group => match self.w.char(ch).and_then(|facts| facts.group) {
                Some(group) => return self.crowd(|_, facts| facts.group == Some(group)),
                None => Some(ch),
            },
        };
        crowd_of(only)
    }

    /// An object that has just moved its holder has gone along, so their pets may be one room behind.
    fn pets_of(&mut self, master: Char) -> Crowd {
        let is_carried = self.one(Who::Holder) == Some(master);
        let behind = self.w.came_from(master).filter(|&room| is_carried && Some(room) != self.here());
        let near = self.here().into_iter().chain(behind).flat_map(|room| living_in(self.w, room));
        near.map(|(ch, _)| ch).filter(|&ch| self.spend(1) && self.w.master_of(ch) == Some(master)).collect()
    }

    pub fn weakest(&mut self, among: Who) -> Option<Char> {
        let crowd = self.all(among);
        let hit_points = |ch| self.w.char(ch).filter(|facts| facts.alive && !facts.staff).map(|facts| (facts.hp, ch));
        crowd.into_iter().filter_map(hit_points).min_by_key(|&(hit_points, _)| hit_points).map(|(_, ch)| ch)
    }

    pub fn inventory(&mut self, which: Which, whose: Who) -> Things {
        self.all(whose).into_iter().flat_map(|ch| self.found_in(Place::Carried(ch), which)).collect()
    }

    /// What is in a player's corpse is its owner's alone to take.
    pub fn contents(&self, which: Which, container: Option<Obj>) -> Things {
        let container = container.and_then(|obj| self.w.obj(obj)).filter(|facts| !facts.player_corpse);
        container.map_or_else(Things::new, |facts| self.found_in(Place::Inside(facts.obj), which).collect())
    }

    fn found_in(&self, place: Place, which: Which) -> impl Iterator<Item = Thing> {
        let is_meant = move |&obj: &Obj| match which {
            Which::All => true,
            Which::Vnum(vnum) => is_obj_of(self.w, obj, vnum),
            Which::Type(item_type) => self.w.obj(obj).is_some_and(|facts| facts.item_type == item_type),
        };
        self.w.contents(place).take_while(|_| self.spend(1)).filter(is_meant).map(Thing::Obj)
    }
}
