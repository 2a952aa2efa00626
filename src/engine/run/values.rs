//! The one evaluator of values.

use crate::engine::run::Run;
use crate::engine::whereabouts::living_in;
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

fn saturated(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl<W: World> Run<'_, '_, W> {
    /// `None` if it reads somebody or something that is not there.
    pub fn value(&mut self, value: Value) -> Option<i32> {
        self.value_against(value, 0)
    }

    /// `whole` is what a percentage is a share of.
    #[inline]
    pub fn value_against(&mut self, value: Value, whole: i64) -> Option<i32> {
        match value {
            Value::Fixed(number) => Some(number),
            Value::Computed(index) => self.work_out(index, whole),
        }
    }

    fn work_out(&mut self, index: u32, whole: i64) -> Option<i32> {
        let formula = &self.trigger().formulas[index as usize];
        let mut result = self.read(formula.first, whole)?;
        for &(operator, origin) in &formula.steps {
            result = operator.apply(result, self.read(origin, whole)?);
        }
        Some(result.clamp(*formula.range.start(), *formula.range.end()))
    }

    /// The percentage, if the value is nothing else.
    pub fn share_of(&self, value: Value) -> Option<u8> {
        match value {
            Value::Fixed(_) => None,
            Value::Computed(index) => self.trigger().formulas[index as usize].share(),
        }
    }

    /// A time that cannot be worked out is no time at all.
    pub fn pulses(&mut self, time: Value) -> u32 {
        self.value(time).map_or(0, |pulses| pulses.max(0) as u32)
    }

    /// The most that a time can come to.
    pub fn longest(&self, time: Value) -> u32 {
        match time {
            Value::Fixed(pulses) => pulses as u32,
            Value::Computed(index) => *self.trigger().formulas[index as usize].range.end() as u32,
        }
    }

    fn read(&mut self, origin: Origin, whole: i64) -> Option<i32> {
        let number = match origin {
            Origin::Number(number) => Some(number),
            Origin::Dice { count, sides, bonus } => Some(self.w.dice(count.into(), sides.into()).saturating_add(bonus)),
            Origin::Share(percent) => Some(saturated(whole.saturating_mul(percent.into()) / 100)),
            Origin::Amount => Some(self.scene.facts.amount),
            Origin::Typed => first_number(self.scene.text()),
            Origin::ChosenRoom => self.firing.chosen.room.and_then(|room| self.vnum_of(room.into())),
            Origin::Hour => Some(self.w.hour()),
            Origin::Weather(measure) => self.here().map(|here| self.weather(here, measure)),
            Origin::Players(scope) => self.here().map(|here| self.count_players(here, scope)),
            Origin::Count(target) => Some(self.things(target).len() as i32),
            Origin::Counter(counter) => self.counter(&counter),
            Origin::Character(who, measure) => self.one(who).and_then(|ch| self.measure(ch, measure)),
            Origin::ObjValue(target, nth) => self.objects(target).next().and_then(|obj| self.w.obj_value(obj, nth)),
            Origin::Cost(target) => self.objects(target).next().and_then(|obj| self.w.cost(obj)),
            Origin::Vnum(target) => self.things(target).first().and_then(|&thing| self.vnum_of(thing)),
        };
        if number.is_none() {
            self.trace(|| "  a value reads somebody or something that is not there".into());
        }
        number
    }

    pub fn measure(&self, ch: Char, measure: Measure) -> Option<i32> {
        let facts = self.w.char(ch)?;
        Some(match measure {
            Measure::Level => facts.level,
            Measure::Hp => facts.hp_percent()?,
            Measure::Hits => facts.hp,
            Measure::MaxHits => facts.max_hp,
            Measure::Pool(pool) => saturated(self.w.holding(ch, pool)),
            Measure::Stat(stat) => self.w.stat(ch, stat),
            Measure::BaseStat(stat) => self.w.base_stat(ch, stat),
            Measure::PlayerId => self.w.player_id(ch)?,
            Measure::Skill(skill) => self.w.skill(ch, skill),
            Measure::Size => self.w.size(ch),
            Measure::GroupSize if facts.group.is_none() => 1 + self.w.followers(ch) as i32,
            Measure::GroupSize => {
                let members =
                    self.charged(living_in(self.w, facts.room)).filter(|(_, other)| other.group == facts.group);
                members.filter(|&(member, _)| !self.is_doomed(member)).count() as i32
            }
        })
    }

    fn weather(&self, room: Room, measure: Weather) -> i32 {
        self.spend(self.w.rooms_of(self.w.zone_of(room)).size_hint().0);
        self.w.weather(room, measure)
    }

    fn vnum_of(&self, thing: Thing) -> Option<i32> {
        Some(match thing {
            Thing::Char(ch) if self.w.is_morph(ch) => return None,
            Thing::Char(ch) => self.w.vnum_of(Kind::Mob, self.w.mob_proto(ch)?),
            Thing::Obj(obj) => self.w.vnum_of(Kind::Obj, obj.proto.try_into().ok()?),
            Thing::Room(room) => self.w.vnum_of(Kind::Room, room.index()),
            Thing::Zone(zone) => self.w.zone_number(zone),
        })
    }

    /// The index of the prototype or room with that vnum, if there is one now.
    pub fn index_of(&mut self, kind: Kind, vnum: Value) -> Option<u32> {
        let vnum = self.value(vnum)?;
        let index = self.w.index_of(kind, vnum);
        if index.is_none() {
            self.trace(|| format!("  there is no {} with vnum {vnum}", kind.word()));
        }
        index
    }

    pub fn room(&mut self, vnum: Value) -> Option<Room> {
        self.index_of(Kind::Room, vnum).and_then(|index| self.w.room_at(index))
    }

    pub fn one_room(&mut self, choice: RoomChoice) -> Option<Room> {
        match choice {
            RoomChoice::One(vnum) => self.room(vnum),
            // The host keeps its rooms in the order of their vnums.
            RoomChoice::AnyOf(Rooms(first, last)) => {
                let (first, last) = (self.w.room(first)?.index() as i32, self.w.room(last)?.index() as i32);
                self.w.room_at(if first < last { self.w.roll(first, last).clamp(first, last) } else { first } as u32)
            }
        }
    }

    /// Rolls them, and gives the roll if it lost.
    pub fn loses(&mut self, odds: Odds) -> Option<i32> {
        let (wins, roll) = (self.value(odds.wins).unwrap_or(0), self.w.roll(1, odds.out_of));
        (roll > wins).then_some(roll)
    }
}

/// Digits within a word, as in `2.sword`, are no number. One too large saturates.
fn first_number(text: &[u8]) -> Option<i32> {
    let mut words = text.split(u8::is_ascii_whitespace).map(|word| word.strip_suffix(b".").unwrap_or(word));
    let digits = words.find(|word| !word.is_empty() && word.iter().all(u8::is_ascii_digit))?;
    Some(std::str::from_utf8(digits).ok()?.parse().unwrap_or(i32::MAX))
}
