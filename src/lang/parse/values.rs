//! Values: one source, and up to three steps.

use std::ops::RangeInclusive;

use super::arguments::Args;
use super::cursor::{Cursor, Fault, Outcome, integer};
use super::rows::Row;
use super::targets::{ANYTHING, WHO_OR_WHAT};
use crate::lang::limits::{POPULATION, PULSES_PER_SECOND, SECONDS, VALUE_STEPS};
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Origin>;

pub const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const AMOUNT: &str = "an amount such as 2d6+3, 20 or 10%";

type Word = Row<Parser>;

#[rustfmt::skip]
pub const SOURCES: &[Row<Parser>] = &[
    Word::new("amount", "", "The copper given, or the damage.", "amount", |_| Ok(Origin::Amount)).needs(Need::Amount),
    Word::new("arg", "", "The first whole number in what was typed or said. It has no sign.", "arg", |_| Ok(Origin::Typed)).needs(Need::Argument),
    Word::new("counter", "<name> [of <holder>]", "A counter; unset is 0.", "counter @name|counter @name of @keeper", |a| {
        let (key, holder) = (a.label(Expected::Counter)?, a.eat("of").then(|| a.target(&ANYTHING)).transpose()?);
        Ok(Origin::Counter(a.counter_of(key, holder)))
    }),
    Word::new("level", "[of <who>]", "Their level.", "level@of", |a| of(a, Measure::Level)),
    Word::new("hits", "[of <who>]", "Their hit points.", "hits@of", |a| of(a, Measure::Hits)),
    Word::new("maxhits", "[of <who>]", "Their maximum hit points.", "maxhits@of", |a| of(a, Measure::MaxHits)),
    Word::new("hp", "[of <who>]", "Their hit points as a percentage, rounded down.", "hp@of", |a| of(a, Measure::Hp)),
    Word::new("mana", "[of <who>]", "Their mana.", "mana@of", |a| of(a, Measure::Pool(Pool::Mana))),
    Word::new("moves", "[of <who>]", "Their movement points.", "moves@of", |a| of(a, Measure::Pool(Pool::Moves))),
    Word::new("coins", "[of <who>]", "The money that they carry, in copper.", "coins@of", |a| of(a, Measure::Pool(Pool::Coins))),
    Word::new("align", "[of <who>]", "Their alignment.", "align@of", |a| of(a, Measure::Pool(Pool::Align))),
    Word::new("stat", "<name> [of <who>]", "One of their [stats](#names).", "stat luck@of", |a| a.named("stat").and_then(|stat| of(a, Measure::Stat(stat)))),
    Word::new("basestat", "<name> [of <who>]", "That stat before race, equipment and spells, which is what `adjust` changes.", "basestat luck@of", |a| a.named("stat").and_then(|stat| of(a, Measure::BaseStat(stat)))),
    Word::new("skill", "<name> [of <who>]", "How well they know it.", "skill @skill@of", |a| a.name(Table::Spells).and_then(|skill| of(a, Measure::Skill(skill)))),
    Word::new("size", "[of <who>]", "Their size, from 1 (`tiny`) to 7 (`gargantuan`).", "size@of", |a| of(a, Measure::Size)),
    Word::new("groupsize", "[of <who>]", "As the condition counts it.", "groupsize@of", |a| of(a, Measure::GroupSize)),
    Word::new("id", "[of <who>]", "The number that the MUD gave that player, which never changes. A mob has none. Keep it in a counter to know them again.", "id@of", |a| of(a, Measure::PlayerId)),
    Word::new("value", "<0-7> [of <what>]", "That one of the object's values.", "value 0|value 7 of @what", |a| {
        let nth = a.number("the number of a value", 0, 7)? as u8;
        Ok(Origin::ObjValue(a.object_after("of")?, nth))
    }),
    Word::new("cost", "[of <what>]", "What the object is worth, in copper.", "cost|cost of @what", |a| a.object_after("of").map(Origin::Cost)),
    Word::new("vnum", "[of <who>|<what>|room|zone]", "The vnum of a mob, object or room, or a zone's number. A player has none.", "vnum|vnum of @keeper", |a| {
        Ok(Origin::Vnum(if a.eat("of") { a.target(&ANYTHING)? } else { a.object_or(Target::Me) }))
    }),
    Word::new("chosenroom", "", "The vnum of the room that [`choose`](#choosing) last chose in this firing.", "chosenroom", |a| Ok(a.chosen(Kind::Room, Origin::ChosenRoom))),
    Word::new("hour", "", "The game hour.", "hour", |_| Ok(Origin::Hour)),
    Word::new("weather", "<rain|clouds|temperature|wind>", "In this region, even from indoors. `rain` is 0 when dry and over 30 when hard, and is snow at a `temperature` of 0 Celsius or less. `clouds` is over 55 when cloudy, and `wind` is 20 when windy and 70 in a gale.", "weather rain|weather wind", |a| a.named("measure of the weather").map(Origin::Weather)),
    Word::new("pcs", "[zone]", "How many mortal players are here, or in the zone.", "pcs|pcs zone", |a| Ok(Origin::Players(if a.eat("zone") { Scope::Zone } else { Scope::Room }))),
    Word::new("count", "of <who>|<what>", "How many of them there are: `count of enemies`.", "count of @target", |a| {
        a.one_of("word", &["of"])?;
        a.target(&WHO_OR_WHAT).map(Origin::Count)
    }),
];

fn of(a: &mut Args, measure: Measure) -> Outcome<Origin> {
    Ok(Origin::Character(if a.eat("of") { a.who()? } else { a.involve(Who::Me) }, measure))
}

/// What `10%` means where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Percent {
    /// A tenth of what the action changes.
    Share,
    /// Just 10, as in `hp < 10%`.
    Ignored,
}

fn is_number(word: &[u8], percent: Percent) -> bool {
    integer(word.strip_suffix(b"%").filter(|_| percent == Percent::Ignored).unwrap_or(word)).is_some()
}

fn is_dice(word: &[u8]) -> bool {
    word.iter().find(|byte| !byte.is_ascii_digit()).is_some_and(|byte| byte.eq_ignore_ascii_case(&b'd'))
        && word[0].is_ascii_digit()
}

impl Cursor<'_> {
    pub fn at_value(&self) -> bool {
        self.at_number() || SOURCES.iter().any(|row| row.is(self.peek()))
    }

    fn operator(&self) -> Option<Operator> {
        Operator::from_word(self.peek()).filter(|&operator| operator != Operator::Times || self.products > 0)
    }

    /// Whether a plain number comes next, with no step after it.
    fn at_fixed(&self, percent: Percent) -> bool {
        let mut ahead = self.clone();
        is_number(ahead.word(), percent) && (ahead.operator().is_none() || ahead.at_remark_of_number())
    }

    /// `* 2` after a plain number has always been a comment.
    fn at_remark_of_number(&self) -> bool {
        let mut ahead = self.clone();
        !self.in_braces && ahead.eat("*") && integer(ahead.word()).is_some()
    }

    /// Whether what comes next must be worked out when the line runs.
    pub fn at_formula(&self) -> bool {
        let word = self.peek();
        let stepped = is_number(word, Percent::Ignored) && !self.at_fixed(Percent::Ignored);
        stepped || is_dice(word) || SOURCES.iter().any(|row| row.is(word))
    }

    /// `NdS`, `NdS+B` or `NdS-B`.
    fn dice(&mut self, what: &str) -> Outcome<Origin> {
        let word = self.word();
        let (count, rest) = word.split_at(word.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let (sides, bonus) = rest[1..].split_at(rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count());
        let bonus = if bonus.is_empty() { Some(0) } else { integer(bonus).and_then(|bonus| bonus.try_into().ok()) };
        match (integer(count), integer(sides), bonus) {
            (Some(count @ 1..=100), Some(sides @ 1..=1000), Some(bonus)) => {
                Ok(Origin::Dice { count: count as u8, sides: sides as u16, bonus })
            }
            (Some(_), Some(_), Some(_)) => Err(self.fault("dice go from 1d1 to 100d1000")),
            _ => Err(self.wanted(what)),
        }
    }

    /// The `+ 3` or `+3` of `2d6 + 3`. It belongs to the dice, so that a minus before them takes it too.
    fn spaced_bonus(&mut self) -> Option<i32> {
        let mut ahead = self.clone();
        let sign = [(b'+', 1), (b'-', -1)].into_iter().find(|&(byte, _)| ahead.eat_byte(byte))?.1;
        let bonus = ahead.any_number().ok()?.checked_mul(sign)?;
        *self = ahead;
        Some(bonus)
    }
}

impl Args<'_, '_, '_> {
    fn source(&mut self, what: &str, percent: Percent) -> Outcome<Origin> {
        // A source may name a target, and a target a vnum, which is a source again.
        const DEEPEST: u8 = 2;
        let word = self.peek();
        if is_number(word, percent) {
            return self.any_number().map(Origin::Number);
        }
        if is_number(word, Percent::Ignored) {
            return Ok(Origin::Share(self.number("a percentage", 1, 100)? as u8));
        }
        if is_dice(word) {
            return self.dice(what);
        }
        let Some(parse) = self.keyword_in_event(Role::Source, SOURCES)? else { return Err(self.no_value(what)) };
        if self.cx.values_open == DEEPEST {
            return Err(self.fault(format!("values nest at most {DEEPEST} deep")));
        }
        self.cx.values_open += 1;
        let source = parse(self);
        self.cx.values_open -= 1;
        source
    }

    /// The word just read starts no value.
    fn no_value(&self, what: &str) -> Box<Fault> {
        let (word, mut fault) = (self.slice(self.last.clone()), self.wanted(what));
        if word.iter().skip(1).any(|byte| b"+-*/".contains(byte)) {
            fault.message += "; a step needs a space on each side of its sign, as in 'level / 2'";
        } else if word.first().is_some_and(u8::is_ascii_alphabetic) {
            fault.expected = Some(Expected::Keywords(&[Role::Source]));
        }
        fault
    }

    fn steps(&mut self) -> Outcome<Vec<(Operator, Origin)>> {
        let mut steps = Vec::new();
        while let Some(operator) = self.operator() {
            self.word();
            if steps.len() == VALUE_STEPS {
                return Err(
                    self.fault(format!("a value has at most {VALUE_STEPS} steps; keep a part of it in a counter"))
                );
            }
            self.cursor.products -= u8::from(operator == Operator::Times && !self.in_braces);
            let source = self.source("a number, dice or a source such as 'level'", Percent::Ignored)?;
            if matches!((operator, source), (Operator::Over | Operator::Remainder, Origin::Number(0))) {
                return Err(self.fault("this divides by 0"));
            }
            steps.push((operator, source));
        }
        let mut ahead = self.cursor.clone();
        if ahead.eat("*") && ahead.at_value() && !self.cx.trial {
            self.warn(*ahead.fault("this is read as a comment, because the rest of the line does not fit a product"));
        }
        Ok(steps)
    }

    fn store(&mut self, formula: Formula) -> Value {
        self.cx.formulas.push(formula);
        Value::Computed(self.cx.formulas.len() as u32 - 1)
    }

    fn formula(&mut self, what: &str, range: RangeInclusive<i32>, percent: Percent) -> Outcome<Formula> {
        let signed = *range.start() < 0 && !is_number(self.peek(), percent);
        let negative = signed && !self.eat_byte(b'+') && self.eat_byte(b'-');
        let mut first = self.source(what, percent)?;
        if let Origin::Dice { bonus: bonus @ 0, .. } = &mut first {
            *bonus = self.spaced_bonus().unwrap_or(0);
        }
        let minus = negative.then_some((Operator::Times, Origin::Number(-1)));
        Ok(Formula { first, steps: minus.into_iter().chain(self.steps()?).collect(), range })
    }

    /// A plain number must be in the range. Any other value is held within it, except that it may come to 0 where
    /// the range starts at 1: no damage, or no mobs.
    fn value_with(&mut self, what: &str, range: RangeInclusive<i32>, percent: Percent) -> Outcome<Value> {
        let (least, most) = range.into_inner();
        let starts_with_digit = self.peek().first().is_some_and(u8::is_ascii_digit);
        let is_fraction = starts_with_digit && self.peek().contains(&b'.');
        if !self.at_fixed(percent) && !is_fraction {
            return self.formula(what, least.min(0)..=most, percent).map(|formula| self.store(formula));
        }
        let number = self.number(what, least, most)?;
        self.warn_of_remark();
        Ok(Value::Fixed(number))
    }

    fn warn_of_remark(&mut self) {
        let mut ahead = self.cursor.clone();
        if self.at_remark_of_number() && ahead.eat("*") && !ahead.word().is_empty() && ahead.peek().is_empty() {
            self.warn(*ahead.fault("after a plain number, * and a number are a comment; write the product itself"));
        }
    }

    pub fn value_in(&mut self, what: &str, range: RangeInclusive<i32>) -> Outcome<Value> {
        self.value_with(what, range, Percent::Ignored)
    }

    pub fn any_value(&mut self) -> Outcome<Value> {
        self.value_in("a number", ANY)
    }

    /// A value that may be a share, and is not below 0.
    pub fn amount(&mut self) -> Outcome<Value> {
        self.value_with(AMOUNT, 1..=i32::MAX, Percent::Share)
    }

    /// A value that may be a share, and may have a minus.
    pub fn signed_amount(&mut self) -> Outcome<Value> {
        let what = if self.peek().is_empty() || is_number(self.peek(), Percent::Share) { "a number" } else { AMOUNT };
        self.value_with(what, ANY, Percent::Share)
    }

    /// The share that is all of something.
    pub fn whole(&mut self) -> Value {
        self.store(Formula { first: Origin::Share(100), steps: Vec::new(), range: ANY })
    }

    /// How many to load or take; by default one.
    pub fn how_many(&mut self) -> Outcome<Value> {
        if self.at_value() { self.value_in("the number", 1..=POPULATION) } else { Ok(Value::Fixed(1)) }
    }

    /// Seconds, as pulses.
    pub fn time(&mut self) -> Outcome<Value> {
        if self.at_formula() {
            return self.value_in("a number of seconds", 0..=i32::MAX).map(|seconds| self.seconds_as_pulses(seconds));
        }
        let pulses = self.seconds()?;
        self.warn_of_remark();
        Ok(Value::Fixed(pulses as i32))
    }

    /// For a number that turns out to be seconds.
    pub fn seconds_as_pulses(&mut self, seconds: Value) -> Value {
        const MOST: i32 = (SECONDS * PULSES_PER_SECOND) as i32;
        match seconds {
            Value::Fixed(seconds) => {
                return Value::Fixed(seconds.saturating_mul(PULSES_PER_SECOND as i32).clamp(0, MOST));
            }
            Value::Computed(index) => {
                let formula = &mut self.cx.formulas[index as usize];
                formula.steps.push((Operator::Times, Origin::Number(PULSES_PER_SECOND as i32)));
                formula.range = 0..=MOST;
            }
        }
        seconds
    }

    /// A vnum that no area need have.
    pub fn any_vnum_value(&mut self, kind: Kind) -> Outcome<Value> {
        if self.at_formula() { self.computed_vnum() } else { self.any_vnum(kind).map(Value::Fixed) }
    }

    pub fn vnum_value(&mut self, kind: Kind) -> Outcome<Value> {
        if self.at_formula() { self.computed_vnum() } else { self.vnum(kind).map(Value::Fixed) }
    }

    /// It is not held to a range, because a vnum below 0 must not become room 0.
    pub fn computed_vnum(&mut self) -> Outcome<Value> {
        self.formula("a vnum", ANY, Percent::Ignored).map(|formula| self.store(formula))
    }

    /// A vnum without steps, for places where text or another value's steps may follow.
    pub fn lone_vnum(&mut self, kind: Kind) -> Outcome<Value> {
        if integer(self.peek()).is_some() || !self.at_formula() {
            return self.any_vnum(kind).map(Value::Fixed);
        }
        let first = self.source("a vnum", Percent::Ignored)?;
        Ok(self.store(Formula { first, steps: Vec::new(), range: ANY }))
    }

    /// Two vnums with a dash between, if that is what comes next.
    pub fn vnum_range(&mut self, vnum: fn(&mut Args) -> Outcome<i32>) -> Outcome<Option<[i32; 2]>> {
        let dash = self.peek().iter().skip(1).position(|&byte| byte == b'-');
        let Some(dash) = dash.filter(|_| self.at_number() && !self.at_formula()) else { return Ok(None) };
        self.word();
        let (whole, dash) = (self.last.clone(), self.last.start + dash + 1);
        let [first, last] = [whole.start..dash, dash + 1..whole.end].map(|part| vnum(&mut self.part(part)));
        let (first, last) = (first?, last?);
        if first > last {
            return Err(self.fault("a range goes from the lower vnum to the higher"));
        }
        Ok(Some([first, last]))
    }

    /// A room, or a range of them.
    pub fn rooms(&mut self) -> Outcome<RoomChoice> {
        match self.vnum_range(|a| a.vnum(Kind::Room))? {
            Some([first, last]) => Ok(RoomChoice::AnyOf(Rooms(first, last))),
            None => self.vnum_value(Kind::Room).map(RoomChoice::One),
        }
    }

    /// Any steps for what the condition reads, and the operator.
    pub fn comparing(&mut self) -> Outcome<impl FnOnce(Value) -> Cmp + use<>> {
        let steps = self.steps()?;
        let worked = (!steps.is_empty()).then(|| self.store(Formula { first: Origin::Share(100), steps, range: ANY }));
        let operator = Cmp::OPERATORS[self.one_of("operator", Cmp::OPERATORS)?];
        Ok(move |with| Cmp { worked, ..Cmp::new(operator, with) })
    }

    pub fn comparison(&mut self) -> Outcome<Cmp> {
        let compared = self.comparing()?;
        self.any_value().map(compared)
    }

    pub fn at_comparison(&self) -> bool {
        self.peek().first().is_some_and(|first| b"<>=!".contains(first)) || self.operator().is_some()
    }

    /// A percentage, or odds such as `1/30`.
    pub fn odds(&mut self) -> Outcome<Odds> {
        const ALLOWED: &str = "a whole percentage from 1 to 100, or odds such as 1/30";
        let mut ahead = self.cursor.clone();
        if let Some(wins) = ahead.digits().filter(|_| ahead.eat_byte(b'/')) {
            let out_of = integer(ahead.word()).and_then(|out_of| i32::try_from(out_of).ok());
            self.cursor = ahead;
            let out_of = out_of.filter(|&out_of| (1..=out_of.into()).contains(&wins));
            let odds = out_of.map(|out_of| Odds { wins: Value::Fixed(wins as i32), out_of });
            return odds.ok_or_else(|| self.fault("odds are two whole numbers, the smaller first, such as 1/30"));
        }
        if !self.at_formula()
            && !integer(self.peek().strip_suffix(b"%").unwrap_or(self.peek())).is_some_and(|n| (1..=100).contains(&n))
        {
            self.word();
            return Err(self.wanted(ALLOWED));
        }
        let wins = self.value_in(ALLOWED, 1..=100)?;
        if self.is_at(&["percent"]) {
            self.ignore_word();
        }
        Ok(Odds { wins, out_of: 100 })
    }
}
