//! The actions that make, change, destroy and replace mobs and objects.

use smallvec::SmallVec;

use super::harm::Aimed;
use crate::engine::Cx;
use crate::engine::run::Run;
use crate::engine::run::complaints::Complaint;
use crate::engine::whereabouts::{is_alive, is_obj_of};
use crate::lang::limits::{POPULATION, ROOM_CROWD, WORLD_OBJECTS};
use crate::lang::*;
use crate::world::{Audience, Char, Obj, Place, Room, Thing, World};

/// Loading reads the host's area files.
const WORK_PER_LOAD: usize = 100;
/// The host then works out a mob's skills and spells.
const MORE_WORK_PER_MOB: u32 = 250;

impl<W: World> Run<'_, '_, W> {
    /// How many of `wanted` more fit beside `present`, where there may be `most`.
    fn allowance(&mut self, (kind, proto): (Kind, u32), present: i32, wanted: i32, most: i32, place: &str) -> i32 {
        let allowed = wanted.min(most - present);
        if allowed < wanted {
            let vnum = self.w.vnum_of(kind, proto);
            self.complain(Complaint::Crowded, || {
                format!("there are {most} of {} {vnum} {place}; no more are loaded", kind.word())
            });
        }
        allowed
    }

    /// Whether another mob may be brought to a room that holds `crowd` characters.
    pub(super) fn has_space(&mut self, room: Room, crowd: usize) -> bool {
        if crowd >= ROOM_CROWD {
            self.spend(crowd);
            let vnum = self.w.vnum_of(Kind::Room, room.index());
            self.complain(Complaint::Crowded, || {
                format!("there are {ROOM_CROWD} characters in room {vnum}; no more mobs are brought there")
            });
        }
        crowd < ROOM_CROWD
    }

    fn load_mob(&mut self, proto: u32, here: Room) -> Option<Char> {
        let present = self.w.population(Kind::Mob, proto);
        if self.allowance((Kind::Mob, proto), present, 1, POPULATION, "alive") < 1 || !self.spend(WORK_PER_LOAD) {
            return None;
        }
        self.charge_the_pulse(MORE_WORK_PER_MOB);
        self.w.load_mob(proto, here)
    }

    pub fn load_mobs(&mut self, vnum: Value, count: Value) {
        // The rest of a line that was split are of the same kind, even if its vnum is rolled or has changed since.
        let last = self.firing.new_mob.take().filter(|_| !self.firing.rest.is_empty());
        let proto = last.and_then(|mob| self.w.mob_proto(mob)).or_else(|| self.index_of(Kind::Mob, vnum));
        let (Some(proto), Some(count), Some(here)) = (proto, self.value(count), self.here()) else { return };
        let (me, remembered) = (self.scene.me, self.scene.past.and_then(|past| past.my_identity));
        let owner = if self.slot.keeps_summons {
            remembered.or_else(|| Some(self.w.pin(me)?.identity())).or_else(|| self.w.identity(me))
        } else {
            None
        };
        let mut crowd = self.w.people(here).count();
        self.repeat(count.max(0) as usize, |run| {
            let Some(mob) = run.has_space(here, crowd).then(|| run.load_mob(proto, here)).flatten() else {
                return false;
            };
            crowd += 1;
            run.firing.new_mob = Some(mob);
            if let Some(owner) = owner {
                run.add_summon(owner, mob);
            }
            true
        });
    }

    /// Gives the last one loaded.
    fn load_into(&mut self, vnum: Value, count: Value, place: Place) -> Option<Obj> {
        // The host walks containers by recursion.
        let outer = |&place: &Place| if let Place::Inside(bag) = place { Some(self.w.obj(bag)?.place) } else { None };
        let (depth, outermost) = std::iter::successors(Some(place), outer).enumerate().last()?;
        let (proto, mut count) = (self.index_of(Kind::Obj, vnum)?, self.value(count)?);
        if depth > limits::CONTAINER_DEPTH {
            return None;
        }
        // A reward is never refused because others have hoarded it, but what breeds itself is.
        let is_for_player = outermost.holder().is_some_and(|ch| self.counts_as_player(ch));
        if !is_for_player || self.my_obj().is_some_and(|me| me.proto == proto as i32) {
            let present = self.w.population(Kind::Obj, proto);
            count = self.allowance((Kind::Obj, proto), present, count, WORLD_OBJECTS, "in the world");
        }
        // What cannot be worn is carried.
        let counted = place.holder().map_or(place, Place::Carried);
        let present = self.w.contents(counted).filter(|obj| obj.proto == proto as i32).count();
        let mut last = None;
        for _ in 0..self.allowance((Kind::Obj, proto), present as i32, count, POPULATION, "in one place") {
            if self.spend(WORK_PER_LOAD) {
                last = self.load_obj(proto, place);
            }
        }
        last
    }

    fn load_obj(&mut self, proto: u32, place: Place) -> Option<Obj> {
        let obj = self.w.make_obj(proto)?;
        if matches!(place, Place::Floor(_)) || !self.needs_a_floor(obj) {
            return self.w.place_obj(obj, place);
        }
        self.w.discard(obj, false);
        let vnum = self.w.vnum_of(Kind::Obj, proto);
        self.complain(Complaint::Scenery, || {
            format!("object {vnum} cannot be taken or worn, and has a proc of its own; it is loaded only on a floor")
        });
        None
    }

    /// The hand-written procs of pools, doors and the like look up their object's room without asking if it has one.
    fn needs_a_floor(&self, obj: Obj) -> bool {
        let proto = obj.proto as u32;
        self.w.is_scenery(obj)
            && match self.w.is_bound(Kind::Obj, proto) {
                true => self.e.bound_slot(Kind::Obj, proto).is_some_and(|slot| slot.binding().own.first.is_some()),
                false => self.w.obj_has_proc(obj),
            }
    }

    /// Self if it is such a container; else one in these places.
    fn container(&self, vnum: i32, places: &[Option<Place>]) -> Option<Place> {
        let near = self.my_obj().into_iter().chain(places.iter().flatten().flat_map(|&place| self.w.contents(place)));
        self.charged(near)
            .find(|&obj| is_obj_of(self.w, obj, vnum) && self.w.obj(obj).is_some_and(|facts| facts.container))
            .map(Place::Inside)
    }

    pub fn load_objs(&mut self, load: &LoadObj) {
        self.firing.new_obj = None;
        let put = |run: &mut Self, place: Option<Place>| {
            run.firing.new_obj = place.and_then(|place| run.load_into(load.vnum, load.count, place));
        };
        let (floor, me) = (self.here().map(Place::Floor), self.my_char());
        let Some(inside) = load.inside.map_or(Some(None), |vnum| self.value(vnum).map(Some)) else { return };
        match (load.holder, inside) {
            (None, None) => put(self, floor),
            (None, Some(bag)) => {
                let [mine, theirs] = [me, self.scene.actor].map(|ch| [ch.map(Place::Carried), ch.map(Place::Worn)]);
                put(self, self.container(bag, &[floor, mine[0], mine[1], theirs[0], theirs[1]]));
            }
            // A mob may fill its pockets as it dies, for its corpse.
            (Some(Who::Me), None) if self.scene.facts.dying => put(self, me.map(Place::Carried)),
            (Some(who), None) if load.worn => self.impose_on_each(who, |run, ch| put(run, Some(Place::Worn(ch)))),
            (Some(who), None) => self.each(who, |run, ch| put(run, Some(Place::Carried(ch)))),
            (Some(who), Some(bag)) => self
                .each(who, |run, ch| put(run, run.container(bag, &[Some(Place::Carried(ch)), Some(Place::Worn(ch))]))),
        }
    }

    pub fn give(&mut self, vnum: Value, who: Who) {
        self.firing.new_obj = None;
        self.each(who, |run, ch| run.give_to(vnum, ch));
    }

    fn give_to(&mut self, vnum: Value, ch: Char) {
        self.firing.new_obj = self.load_into(vnum, Value::Fixed(1), Place::Carried(ch));
        if let Some(obj) = self.firing.new_obj {
            self.announce(c"$p materializes in your hands.", ch, Some(obj), Audience::Subject);
            self.announce(c"$p materializes in $n's hands.", ch, Some(obj), Audience::Onlookers);
        }
    }

    /// Anything but the host's fixtures, a player's corpse, and whatever holds one.
    pub fn may_destroy(&self, obj: Obj) -> bool {
        self.w.obj(obj).is_some_and(|facts| {
            !facts.player_corpse
                && !self.w.is_fixture(obj)
                && self.w.contents(Place::Inside(facts.obj)).all(|inner| self.may_destroy(inner))
        })
    }

    pub fn destroy(&mut self, obj: Obj) {
        self.scene.ended |= self.scene.me == Thing::Obj(obj);
        self.dispose(obj, true);
    }

    pub fn purge(&mut self, thing: Thing, spill: bool) {
        let is_me = thing == self.scene.me;
        if is_me && matches!(self.entry.trigger.event, Event::Death | Event::HpBelow | Event::Damaged) {
            return;
        }
        match thing {
            Thing::Obj(obj) if self.may_destroy(obj) => {
                if let Some(place) = self.w.obj(obj).map(|facts| facts.place).filter(|_| spill) {
                    self.hand_over(Place::Inside(obj), place.holder().map_or(place, Place::Carried));
                }
                self.crumble(obj);
            }
            Thing::Char(mob)
                if is_alive(self.w, mob) && !self.counts_as_player(mob) && (is_me || self.may_impose_on(mob)) =>
            {
                self.scene.ended |= is_me;
                if self.is_doomed(mob) || !self.spend(WORK_PER_LOAD) {
                    return;
                }
                self.announce(c"$n dissolves into wisps of nothing.", mob, None, Audience::Onlookers);
                if !self.is_forbidden(Hazards::EXTRACTS) {
                    self.extract_mob(mob);
                } else {
                    self.extract_later(mob);
                }
            }
            _ => {}
        }
    }

    fn crumble(&mut self, obj: Obj) {
        self.tell_of_crumbling(obj);
        self.destroy(obj);
    }

    pub fn set_timer(&mut self, time: Value, obj: Obj) {
        if self.may_destroy(obj) && self.may_tamper_with(obj) {
            let pulses = self.pulses(time).max(1);
            self.w.set_timer(obj, pulses);
            self.watch_timer(obj);
        }
    }

    /// It goes past `WEAR` triggers and the host's limits on artifacts, so a player's other things are theirs to wear.
    pub fn equip(&mut self, obj: Obj) {
        let Some(Place::Carried(ch)) = self.w.place_of(obj) else { return };
        let is_free = Some(obj) == self.my_obj() || !self.masters(ch).any(|ch| self.counts_as_player(ch));
        if is_free && self.can_reach(ch) && self.spend(16) && self.w.has_place_for(ch, obj) {
            self.w.move_obj(obj, Place::Worn(ch));
            if let Some(worn) = self.w.obj(obj).filter(|facts| facts.place == Place::Worn(ch)) {
                self.announce(c"You start using $p.", ch, Some(worn.obj), Audience::Subject);
                self.announce(c"$n starts using $p.", ch, Some(worn.obj), Audience::Onlookers);
            }
        }
    }

    pub fn unequip(&mut self, obj: Obj) {
        let Some(Place::Worn(ch)) = self.w.obj(obj).map(|facts| facts.place) else { return };
        if self.may_harm(ch, Aimed::ByName) && self.spend(16) {
            self.announce(c"You stop using $p.", ch, Some(obj), Audience::Subject);
            self.announce(c"$n stops using $p.", ch, Some(obj), Audience::Onlookers);
            self.w.move_obj(obj, Place::Carried(ch));
        }
    }

    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        match flag {
            Flag::Room(flag) => self.here().into_iter().for_each(|room| self.w.set_room_flag(room, flag, on)),
            Flag::Obj(flag, target) => self.each_obj(target, |run, obj| {
                // Its owner must be able to find a corpse.
                if run.may_destroy(obj) && run.may_tamper_with(obj) {
                    run.w.set_obj_flag(obj, flag, on);
                }
            }),
        }
    }

    /// The successor takes self's place, counters, memories and belongings, and the run goes on as it.
    pub fn transform(&mut self, vnum: Value) {
        let old = self.scene.me;
        let Some(new) = self.successor(vnum) else { return };
        self.pass_on_state(old, new);
        match (old, new) {
            (Thing::Char(old), Thing::Char(new)) => {
                let opponent = self.w.char(old).and_then(|facts| facts.opponent);
                let enemies = self.all(Who::Enemies);
                self.hand_over(Place::Worn(old), Place::Worn(new));
                self.hand_over(Place::Carried(old), Place::Carried(new));
                self.hand_over_summons(old, new);
                self.extract_mob(old);
                opponent.into_iter().for_each(|opponent| self.w.engage(new, opponent));
                enemies.into_iter().for_each(|enemy| self.w.engage(enemy, new));
            }
            (Thing::Obj(old), Thing::Obj(new)) => {
                let Some(ObjPlaces { was, spill }) = self.places_for(old, new) else { return };
                self.hand_over(Place::Inside(old), spill);
                self.dispose(old, true);
                if let Place::Worn(_) = was {
                    self.w.move_obj(new, was);
                }
            }
            _ => {}
        }
        self.scene.me = new;
        self.scene.replaced = true;
    }

    fn successor(&mut self, vnum: Value) -> Option<Thing> {
        match self.scene.me {
            Thing::Char(_) => {
                self.index_of(Kind::Mob, vnum).and_then(|proto| self.load_mob(proto, self.here()?)).map(Thing::Char)
            }
            Thing::Obj(me) => {
                let place = self.w.obj(me).filter(|_| self.may_destroy(me) && !self.w.is_soulbound(me))?.place;
                self.load_into(vnum, Value::Fixed(1), place.holder().map_or(place, Place::Carried)).map(Thing::Obj)
            }
            Thing::Room(_) | Thing::Zone(_) => None,
        }
    }

    fn places_for(&self, old: Obj, new: Obj) -> Option<ObjPlaces> {
        let new = self.w.obj(new)?;
        Some(ObjPlaces {
            was: self.w.obj(old)?.place,
            spill: if new.container { Place::Inside(new.obj) } else { new.place },
        })
    }

    fn hand_over(&mut self, from: Place, to: Place) {
        let things: SmallVec<[Obj; 8]> = self.w.contents(from).collect();
        things.into_iter().for_each(|obj| self.w.move_obj(obj, to));
    }
}

struct ObjPlaces {
    was: Place,
    /// Where the old object's contents go.
    spill: Place,
}

impl<W: World> Cx<'_, W> {
    /// An object that is decaying is left to the host, which extracts it whatever we do.
    pub(in crate::engine) fn dispose(&mut self, obj: Obj, for_good: bool) {
        let address = Thing::Obj(obj).address();
        if self.e.decaying.get().is_some_and(|(decaying, _)| decaying == address) {
            self.e.decaying.set(Some((address, true)));
        } else {
            self.w.discard(obj, for_good);
        }
    }
}
