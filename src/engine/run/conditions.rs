//! Whether conditions hold.

use smallvec::SmallVec;

use crate::engine::run::Run;
use crate::engine::whereabouts::{is_obj_of, living_anywhere, living_in};
use crate::lang::*;
use crate::world::{Char, CharFacts, Obj, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// Each must hold, except that of a run joined by `or` one is enough.
    pub fn all_hold(&mut self, conditions: &[Cond]) -> bool {
        let mut rest = conditions.iter();
        while let Some(cond) = rest.next() {
            self.e.tracer.seen.set(None);
            match (self.holds(&cond.check, cond.negated), cond.or_next) {
                (true, true) => _ = rest.find(|alternative| !alternative.or_next),
                (true, false) | (false, true) => {}
                (false, false) => {
                    self.trace_failed(cond);
                    return false;
                }
            }
        }
        true
    }

    fn holds(&mut self, check: &Check, negated: bool) -> bool {
        let is_so = match *check {
            Check::Character(who, ref wanted) if who.is_plural() => return self.holds_of_any(who, wanted, negated),
            Check::Character(who, ref wanted) => match self.one(who) {
                Some(ch) => self.is(ch, wanted),
                None => self.is_so_of_nobody(wanted),
            },
            Check::Counter(ref counter, ref cmp) if counter.on.is_plural() => {
                return self.holds_of_any_counter(counter, cmp, negated);
            }
            Check::Counter(ref counter, ref cmp) => self.counter(counter).and_then(|read| self.compare(cmp, read)),
            _ => self.is_so(check),
        };
        (is_so == Some(true)) != negated
    }

    /// With several targets it holds if it holds, negation and all, for one of them.
    fn holds_of_any(&mut self, who: Who, wanted: &Trait, negated: bool) -> bool {
        self.all(who).iter().any(|&ch| (self.is(ch, wanted) == Some(true)) != negated)
    }

    fn holds_of_any_counter(&mut self, counter: &Counter, cmp: &Cmp, negated: bool) -> bool {
        let owners = self.owners(counter.on);
        owners.iter().any(|&owner| (self.compare(cmp, self.get(owner, counter.key)) == Some(true)) != negated)
    }

    /// As in the legacy engine, nobody's group has a size of 0.
    fn is_so_of_nobody(&mut self, wanted: &Trait) -> Option<bool> {
        if let Trait::Measure(Measure::GroupSize, cmp) = wanted { self.compare(cmp, 0) } else { None }
    }

    /// `None`, here and below, if the condition reads somebody or something that is not there.
    #[inline]
    fn compare(&mut self, cmp: &Cmp, read: i32) -> Option<bool> {
        let (left, right) = match (cmp.worked, cmp.with) {
            (None, Value::Fixed(right)) => (read, right),
            _ => self.work_out_sides(cmp, read)?,
        };
        self.e.tracer.seen.set(Some(left));
        Some(cmp.holds(left, right))
    }

    fn work_out_sides(&mut self, cmp: &Cmp, read: i32) -> Option<(i32, i32)> {
        let left = cmp.worked.map_or(Some(read), |worked| self.value_against(worked, read.into()))?;
        Some((left, self.value(cmp.with)?))
    }

    #[inline(never)]
    fn is_so(&mut self, check: &Check) -> Option<bool> {
        let (cmp, read) = match *check {
            // Answered before it comes to this.
            Check::Character(..) | Check::Counter(..) => return None,
            Check::Value(value, ref cmp) => (cmp, self.value(value)?),
            Check::Hour(ref cmp) => (cmp, self.w.hour()),
            Check::Amount(ref cmp) => (cmp, self.scene.facts.amount),
            Check::Pcs(scope, ref cmp) => (cmp, self.count_players(self.here()?, scope)),
            Check::Mobs(vnum, scope, ref cmp) => {
                let vnum = self.value(vnum)?;
                (cmp, self.count_mobs(self.here()?, scope, vnum))
            }
            Check::Objs(vnum, ref cmp) => {
                let (vnum, floor) = (self.value(vnum)?, Place::Floor(self.here()?));
                (cmp, self.w.contents(floor).filter(|&obj| is_obj_of(self.w, obj, vnum)).count() as i32)
            }
            Check::Chance(odds) => {
                self.e.tracer.seen.set(self.loses(odds));
                return Some(self.e.tracer.seen.get().is_none());
            }
            Check::Place(wanted) => return self.room_is(self.here()?, wanted),
            Check::Cooling(cooldown) => return Some(self.cooling_left(cooldown).is_some()),
            Check::Door(room, dir, state) => {
                let exit = self.room(room).and_then(|room| self.w.exit(room, dir))?;
                return Some(match state {
                    DoorState::Open => !exit.closed,
                    DoorState::Closed => exit.closed,
                    DoorState::Locked => exit.locked,
                    DoorState::Secret => exit.secret,
                    DoorState::Blocked => exit.blocked,
                    DoorState::Unblocked => !exit.blocked,
                });
            }
            Check::Where(wanted) => {
                return Some(matches!(
                    (wanted, self.w.place_of(self.my_obj()?)?),
                    (Location::Worn, Place::Worn(_))
                        | (Location::Carried, Place::Carried(_))
                        | (Location::Floor, Place::Floor(_))
                ));
            }
            Check::WornAt(slot) => return Some(self.wearer_in(slot).is_some()),
            Check::Objects(target, ref sorts) => {
                return Some(self.objects(target).any(|obj| sorts.iter().any(|&sort| self.is_of_sort(obj, sort))));
            }
            Check::Keyword(target, ref name) => {
                return Some(self.things(target).into_iter().any(|thing| self.has_keyword(thing, name)));
            }
            Check::Type(wanted) => return Some(self.scene.facts.damage_type? == wanted),
            Check::Dir(wanted) => return Some(self.scene.facts.dir? == wanted),
            Check::Via(wanted) => return Some(self.scene.facts.via? == wanted),
            Check::Argument(Argument::Has(ref keywords)) => return Some(keywords.matches(self.scene.heard?)),
            Check::Argument(Argument::Is(ref text)) => return Some(same_words(text, self.scene.text())),
            Check::Argument(Argument::Names(target)) => return Some(self.argument_names(target)),
        };
        self.compare(cmp, read)
    }

    fn has_keyword(&self, thing: Thing, name: &[u8]) -> bool {
        self.w.keywords(thing).split(u8::is_ascii_whitespace).any(|word| word.eq_ignore_ascii_case(name))
    }

    fn is_of_sort(&mut self, obj: Obj, sort: Sort) -> bool {
        match sort {
            Sort::Any => true,
            Sort::Vnum(vnum) => self.value(vnum).is_some_and(|vnum| is_obj_of(self.w, obj, vnum)),
            Sort::Between(first, last) => (first..=last).contains(&self.w.vnum_of(Kind::Obj, obj.proto as u32)),
            Sort::Type(item_type) => self.w.obj(obj).is_some_and(|facts| facts.item_type == item_type),
            Sort::Grants(aff) => self.w.grants(obj, aff),
            Sort::Flag(flag) => self.w.has_obj_flag(obj, flag),
        }
    }

    fn room_is(&mut self, room: Room, wanted: Surroundings) -> Option<bool> {
        match wanted {
            Surroundings::Room(vnum) => self.compare(&Cmp::equal(vnum), self.w.vnum_of(Kind::Room, room.index())),
            Surroundings::Zone(number) => self.compare(&Cmp::equal(number), self.w.zone_number(self.w.zone_of(room))),
            Surroundings::Light => Some(self.w.is_light(room)),
            Surroundings::Flag(flag) => Some(self.w.has_room_flag(room, flag)),
            Surroundings::Sector(sector) => Some(self.w.is_sector(room, sector)),
        }
    }

    fn is(&mut self, ch: Char, wanted: &Trait) -> Option<bool> {
        Some(match *wanted {
            Trait::Measure(measure, ref cmp) => self.compare(cmp, self.measure(ch, measure)?)?,
            Trait::Carrying(vnum) => self.is_in(Place::Carried(ch), vnum)?,
            Trait::Wearing(vnum) => self.is_in(Place::Worn(ch), vnum)?,
            Trait::Has(vnum, None) => self.value(vnum).map(|vnum| !self.belongings(ch, vnum, 1).is_empty())?,
            Trait::Has(vnum, Some(ref cmp)) => {
                let count = self.value(vnum).map(|vnum| self.belongings(ch, vnum, usize::MAX).len())?;
                self.compare(cmp, count as i32)?
            }
            Trait::Worn(ref vnums, ref cmp) => {
                let count = self.count_worn(ch, vnums);
                self.compare(cmp, count)?
            }
            Trait::In(wanted) => self.room_is(self.w.char(ch)?.room, wanted)?,
            Trait::Class(bit) => self.w.has_class(ch, bit),
            Trait::Race(race) => self.w.char(ch)?.race == race,
            Trait::Family(family) => self.w.is_of_family(ch, family),
            Trait::Side(side) => self.w.side(self.masters(ch).last()?)? == side,
            Trait::Sex(sex) => self.w.char(ch)?.sex == sex,
            Trait::IsPc => self.w.char(ch).is_some() && self.counts_as_player(ch),
            Trait::Name(ref name) => self.has_keyword(Thing::Char(ch), name),
            Trait::MobFlag(flag) => self.w.has_mob_flag(ch, flag),
            Trait::Staff => self.w.char(ch)?.staff,
            Trait::Pet => self.w.master_of(ch).is_some(),
            Trait::Riding => self.w.mount(ch).is_some(),
            Trait::Hunting => self.w.is_hunting(ch),
            Trait::Awake => self.w.char(ch)?.alive && !self.w.is_helpless(ch),
            Trait::Fighting => self.w.char(ch)?.opponent.is_some(),
            Trait::Position(position) => self.w.char(ch).is_some() && self.w.in_position(ch, position),
            Trait::Vnum(vnum) => {
                let vnum = self.value(vnum)?;
                self.is_such_mob(ch, &self.w.char(ch)?, vnum)
            }
            Trait::Affect(spell) => self.w.affected(ch, spell),
            Trait::Aff(aff) => self.w.has_aff(ch, aff),
            Trait::Saves(save, modifier) => {
                self.value(modifier).map(|modifier| self.w.saves_with(ch, save, modifier))?
            }
            Trait::Busy(activity) => self.activity_of(ch).map(|found| activity.is_none_or(|wanted| wanted == found))?,
            Trait::Among(who) => self.all(who).contains(&ch),
            Trait::Remembered => self.remembers(self.scene.me, ch),
            // A room, or an object on the floor, sees whoever is not hidden staff.
            Trait::CanSee => match self.my_char() {
                Some(me) => self.w.can_see(me, ch),
                None => self.w.char(ch).is_some() && !self.w.is_hidden(ch),
            },
        })
    }

    fn is_in(&mut self, place: Place, vnum: Value) -> Option<bool> {
        let vnum = self.value(vnum)?;
        Some(self.charged(self.w.contents(place)).any(|obj| is_obj_of(self.w, obj, vnum)))
    }

    /// Each entry of the list is met by one piece, and each piece meets one entry.
    fn count_worn(&mut self, ch: Char, vnums: &[Value]) -> i32 {
        let worn = self.w.contents(Place::Worn(ch));
        let mut pieces: SmallVec<[i32; 64]> = worn.map(|obj| self.w.vnum_of(Kind::Obj, obj.proto as u32)).collect();
        let worn = pieces.len();
        self.spend(vnums.len());
        for vnum in vnums.iter().filter_map(|&vnum| self.value(vnum)) {
            pieces.iter().position(|&piece| piece == vnum).map(|at| pieces.swap_remove(at));
        }
        (if vnums.is_empty() { worn } else { worn - pieces.len() }) as i32
    }

    fn argument_names(&mut self, target: Target) -> bool {
        let (Some(actor), meant) = (self.scene.actor, self.things(target)) else { return false };
        let (chars, objs) = meant.iter().fold((false, false), |(chars, objs), thing| {
            (chars || matches!(thing, Thing::Char(_)), objs || matches!(thing, Thing::Obj(_)))
        });
        self.naming_words().any(|word| {
            let ch = chars.then(|| self.w.find_named(actor, word)).flatten().map(Thing::Char);
            let obj = objs.then(|| self.w.find_named_obj(actor, word)).flatten().map(Thing::Obj);
            [ch, obj].iter().flatten().any(|named| meant.contains(named))
        })
    }

    /// Those who are wanted are all of that prototype, or else players in any shape.
    fn count(&self, here: Room, scope: Scope, proto: Option<u32>, wanted: impl Fn(Char, &CharFacts) -> bool) -> i32 {
        let counts = |(ch, facts): &(Char, CharFacts)| wanted(*ch, facts) && !self.is_doomed(*ch);
        if scope == Scope::Room {
            return self.charged(living_in(self.w, here)).filter(counts).count() as i32;
        }
        // A zone may have far more rooms than the world has of these.
        let all = self.charged(living_anywhere(self.w, proto));
        all.filter(|(_, facts)| self.w.zone_of(facts.room) == self.w.zone_of(here)).filter(counts).count() as i32
    }

    pub fn count_players(&self, here: Room, scope: Scope) -> i32 {
        self.count(here, scope, None, |ch, facts| self.is_mortal_player(ch, facts))
    }

    fn count_mobs(&self, here: Room, scope: Scope, vnum: i32) -> i32 {
        if scope == Scope::Room {
            return self.count(here, scope, None, |ch, facts| self.is_such_mob(ch, facts, vnum));
        }
        let Some(proto) = self.w.index_of(Kind::Mob, vnum) else { return 0 };
        match self.w.population(Kind::Mob, proto) {
            0 => 0,
            everywhere if scope == Scope::World => {
                let doomed = self.e.in_progress.doomed.borrow();
                everywhere - doomed.iter().filter(|&&(mob, _)| self.w.mob_proto(mob) == Some(proto)).count() as i32
            }
            _ => self.count(here, scope, Some(proto), |ch, facts| self.is_such_mob(ch, facts, vnum)),
        }
    }
}
