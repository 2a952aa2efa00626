//! Whether conditions hold.

use crate::engine::run::Run;
use crate::engine::whereabouts::{is_mob_of, is_obj_of, living_in};
use crate::lang::*;
use crate::world::{Char, CharFacts, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// Each must hold, except that of a run joined by `or` one is enough.
    pub fn all_hold(&mut self, conditions: &[Cond]) -> bool {
        let mut rest = conditions.iter();
        while let Some(cond) = rest.next() {
            let holds = self.holds(cond);
            if cond.or_next {
                if holds {
                    rest.find(|alternative| !alternative.or_next);
                }
            } else if !holds {
                return false;
            }
        }
        true
    }

    fn holds(&mut self, cond: &Cond) -> bool {
        self.e.tracer.seen.set(None);
        // With several targets it holds if it holds, negation and all, for one of them.
        let holds = self.holds_widely(&cond.check, cond.negated);
        if !holds {
            self.trace_failed(cond);
        }
        holds
    }

    fn compare(&self, cmp: Cmp, value: i32) -> bool {
        self.e.tracer.seen.set(Some(value));
        cmp.holds(value)
    }

    fn holds_widely(&mut self, check: &Check, negated: bool) -> bool {
        match check {
            Check::Character(who, wanted) if !who.is_plural() => {
                self.one(*who).is_some_and(|ch| self.is(ch, wanted)) != negated
            }
            Check::Character(who, wanted) => self.all(*who).into_iter().any(|ch| self.is(ch, wanted) != negated),
            &Check::Counter(counter, cmp) => {
                let owners = self.owners(counter.on);
                let plural =
                    matches!(counter.on, Target::Obj(_)) || matches!(counter.on, Target::Who(who) if who.is_plural());
                if owners.is_empty() && !plural {
                    return negated;
                }
                owners.into_iter().any(|owner| self.compare(cmp, self.get(owner, counter.key)) != negated)
            }
            _ => self.here().is_some_and(|here| self.is_so(check, here)) != negated,
        }
    }

    fn is_so(&mut self, check: &Check, here: Room) -> bool {
        let facts = self.scene.facts;
        let item = || self.w.obj(self.scene.item?);
        let (cmp, value) = match *check {
            Check::Hour(cmp) => (cmp, self.w.hour()),
            Check::Amount(cmp) => (cmp, facts.amount),
            Check::Chance(percent) => (Cmp::at_most(percent.into()), self.w.roll(1, 100)),
            Check::Room(vnum) => (Cmp::equal(vnum), self.w.vnum_of(Kind::Room, here.index())),
            Check::Zone(number) => (Cmp::equal(number), self.w.zone_number(self.w.zone_of(here))),
            Check::Pcs(scope, cmp) => (cmp, self.count(here, scope, CharFacts::is_mortal)),
            Check::Mobs(vnum, Scope::Room, cmp) => {
                (cmp, self.count(here, Scope::Room, |facts| is_mob_of(self.w, facts, vnum)))
            }
            Check::Mobs(vnum, scope, cmp) => (cmp, self.count_mobs(here, scope, vnum)),
            Check::Objs(vnum, cmp) => {
                (cmp, self.w.contents(Place::Floor(here)).filter(|&obj| is_obj_of(self.w, obj, vnum)).count() as i32)
            }
            Check::Light => return self.w.is_light(here),
            Check::Door(room, dir, state) => {
                return self.w.room(room).and_then(|room| self.w.exit(room, dir)).is_some_and(|exit| match state {
                    DoorState::Open => !exit.closed,
                    DoorState::Closed => exit.closed,
                    DoorState::Locked => exit.locked,
                    DoorState::Secret => exit.secret,
                });
            }
            Check::Where(wanted) => {
                let Thing::Obj(me) = self.scene.me else { return false };
                let place = self.w.obj(me).map(|facts| facts.place);
                return matches!(
                    (wanted, place),
                    (Location::Worn, Some(Place::Worn(_)))
                        | (Location::Carried, Some(Place::Carried(_)))
                        | (Location::Floor, Some(Place::Floor(_)))
                );
            }
            Check::ItemVnum(vnum) => return item().is_some_and(|item| is_obj_of(self.w, item.obj, vnum)),
            Check::ItemType(wanted) => return item().is_some_and(|item| item.item_type == wanted),
            Check::Type(wanted) => return facts.damage_type == Some(wanted),
            Check::Dir(wanted) => return facts.dir == Some(wanted),
            Check::Via(wanted) => return facts.via == Some(wanted),
            Check::Character(..) | Check::Counter(..) => return false,
        };
        self.compare(cmp, value)
    }

    fn count(&self, here: Room, scope: Scope, wanted: impl Fn(&CharFacts) -> bool) -> i32 {
        let in_room =
            |room| living_in(self.w, room).filter(|(ch, facts)| wanted(facts) && !self.is_doomed(*ch)).count() as i32;
        if scope == Scope::Room {
            return in_room(here);
        }
        let rooms = self.w.rooms_of(self.w.zone_of(here));
        self.spend(rooms.size_hint().0);
        rooms.map(in_room).sum()
    }

    fn count_mobs(&self, here: Room, scope: Scope, vnum: i32) -> i32 {
        let Some(proto) = self.w.index_of(Kind::Mob, vnum) else { return 0 };
        match self.w.population(Kind::Mob, proto) {
            0 => 0,
            everywhere if scope == Scope::World => {
                everywhere
                    - self
                        .e
                        .in_progress
                        .doomed
                        .borrow()
                        .iter()
                        .filter(|&&(mob, _)| self.w.mob_proto(mob) == Some(proto))
                        .count() as i32
            }
            _ => self.count(here, scope, |facts| facts.proto == Some(proto)),
        }
    }

    fn holds_obj(&self, place: Place, vnum: i32) -> bool {
        self.w.contents(place).any(|obj| is_obj_of(self.w, obj, vnum))
    }

    fn is(&mut self, ch: Char, wanted: &Trait) -> bool {
        match *wanted {
            // Whoever has left the world carries nothing.
            Trait::Carrying(vnum) => self.holds_obj(Place::Carried(ch), vnum),
            _ => self.is_otherwise(ch, wanted),
        }
    }

    fn is_otherwise(&mut self, ch: Char, wanted: &Trait) -> bool {
        // Each arm reads only what it needs.
        macro_rules! fact {
            ($($path:tt)+) => {
                match self.w.char(ch) {
                    Some(facts) => facts.$($path)+,
                    None => return false,
                }
            };
        }
        let room = fact!(room);
        let (cmp, value) = match *wanted {
            Trait::Level(cmp) => (cmp, fact!(level)),
            Trait::Hits(cmp) => (cmp, fact!(hp)),
            Trait::Align(cmp) => (cmp, fact!(align)),
            Trait::Pool(..) if self.w.char(ch).is_none() => return false,
            Trait::Pool(pool, cmp) => (cmp, self.w.holding(ch, pool).min(i32::MAX.into()) as i32),
            Trait::Stat(stat, cmp) => (cmp, self.w.stat(ch, stat)),
            Trait::Skill(skill, cmp) => (cmp, self.w.skill(ch, skill)),
            Trait::Hp(cmp) => return fact!(hp_percent()).is_some_and(|share| self.compare(cmp, share)),
            Trait::GroupSize(cmp) => match fact!(group) {
                None => (cmp, 1 + self.w.followers(ch) as i32),
                group => (cmp, self.count(room, Scope::Room, |facts| facts.group == group)),
            },
            Trait::Worn(ref set) => (set.count, self.count_worn(ch, &set.vnums)),
            Trait::HasMany(vnum, cmp) => {
                let held = self.w.contents(Place::Carried(ch)).chain(self.w.contents(Place::Worn(ch)));
                (cmp, held.filter(|&obj| is_obj_of(self.w, obj, vnum)).count() as i32)
            }
            Trait::Carrying(_) => return self.is(ch, wanted),
            Trait::Wearing(vnum) => return self.holds_obj(Place::Worn(ch), vnum),
            Trait::Has(vnum) => {
                return self.holds_obj(Place::Carried(ch), vnum) || self.holds_obj(Place::Worn(ch), vnum);
            }
            Trait::Surroundings(ref check) => {
                let theirs = fact!(room);
                return self.is_so(check, theirs);
            }
            Trait::Class(bit) => return self.w.has_class(ch, bit),
            Trait::Race(race) => return fact!(race) == race,
            Trait::Sex(sex) => return fact!(sex) == sex,
            Trait::IsPc => return fact!(is_player()),
            Trait::Staff => return fact!(staff),
            Trait::Fighting => return fact!(opponent).is_some(),
            Trait::Position(position) => return self.w.in_position(ch, position),
            Trait::Vnum(vnum) => return self.w.char(ch).is_some_and(|facts| is_mob_of(self.w, &facts, vnum)),
            Trait::Affect(spell) => return self.w.affected(ch, spell),
            Trait::Busy(activity) => {
                return self.activity_of(ch).is_some_and(|found| activity.is_none_or(|wanted| wanted == found));
            }
            Trait::Remembered => return self.remembers(self.scene.me, ch),
            // A room, or an object on the floor, sees whoever is not hidden staff.
            Trait::CanSee => return self.my_char().map_or_else(|| !self.w.is_hidden(ch), |me| self.w.can_see(me, ch)),
        };
        self.compare(cmp, value)
    }

    /// Two of one ring count as two pieces.
    fn count_worn(&self, ch: Char, vnums: &[i32]) -> i32 {
        let in_set = |proto: i32| vnums.binary_search(&self.w.vnum_of(Kind::Obj, proto as u32)).is_ok();
        self.w.contents(Place::Worn(ch)).filter(|obj| vnums.is_empty() || in_set(obj.proto)).count() as i32
    }
}
