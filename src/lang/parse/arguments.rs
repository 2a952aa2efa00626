//! The kinds of argument that many lines share: vnums, names, targets, dice.

use std::collections::hash_map::Entry;
use std::ops::{Deref, DerefMut};

use super::Context;
use super::cursor::{Cursor, Fault, Outcome, integer};
use crate::lang::*;

/// A cursor that knows which MUD, record and trigger its line belongs to.
pub struct Args<'a, 'c, 'v> {
    pub cursor: Cursor<'a>,
    pub cx: &'c mut Context<'v>,
}

impl<'a> Deref for Args<'a, '_, '_> {
    type Target = Cursor<'a>;

    fn deref(&self) -> &Cursor<'a> {
        &self.cursor
    }
}

impl DerefMut for Args<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

macro_rules! who_words {
    ($($more:literal),*) => {
        &["self", "actor", "ally", "victim", "opponent", "enemies", "random", "players", "group", "named", "mob", "summons", $($more),*]
    };
}
pub const WHO: &[&str] = who_words!();
pub const WHO_OR_WHAT: &[&str] = who_words!("item", "obj", "floor");
const HOLDERS: &[&str] = who_words!("item", "obj", "room", "zone");
pub const HEARERS: &[&str] = who_words!("item", "obj", "floor", "room", "zone");
pub const WHAT: &[&str] = &["self", "item", "obj", "floor"];

impl Args<'_, '_, '_> {
    /// Reports the word just read to an editor.
    pub fn mention(&mut self, subject: Subject) {
        if let Some(listener) = &mut self.cx.listener {
            listener(Mention { line: self.cx.line, span: self.cursor.last.clone(), subject });
        }
    }

    /// Warns at the word just read.
    pub fn warn(&mut self, fault: Fault) {
        self.cx.report(&self.cursor, Fault { problem: Problem::Warning, ..fault });
    }

    /// A vnum that no area need have.
    pub fn any_vnum(&mut self, kind: Kind) -> Outcome<i32> {
        let what = ["a mob vnum", "an object vnum", "a room vnum"][kind as usize];
        let vnum =
            self.number(what, 0, i32::MAX).map_err(|fault| Fault { expected: Some(Expected::Vnum(kind)), ..*fault })?;
        self.mention(Subject::Vnum(kind, vnum));
        Ok(vnum)
    }

    pub fn vnum(&mut self, kind: Kind) -> Outcome<i32> {
        let vnum = self.any_vnum(kind)?;
        if !self.cx.vocabulary.exists(kind, vnum) {
            let fault = self.fault(format!("there is no {} with vnum {vnum}", kind.word()));
            return Err(Box::new(Fault { expected: Some(Expected::Vnum(kind)), ..*fault }));
        }
        Ok(vnum)
    }

    /// The id of a name, which for verbs and spells may be abbreviated. Where
    /// the vocabulary has no such table, any name is its own id.
    pub fn look_up(&self, table: Table, word: &[u8]) -> Option<i32> {
        match self.cx.vocabulary.names(table) {
            _ if word.is_empty() => None,
            None => Some((Key::named(word).bits() >> 30) as i32 | 1 << 30),
            Some(names) if matches!(table, Table::Verbs | Table::Spells) => names.abbreviated(word),
            Some(names) => names.exact(word),
        }
    }

    pub fn name(&mut self, table: Table) -> Outcome<i32> {
        let word = if table == Table::Verbs { self.word() } else { self.value() };
        let id = self.look_up(table, word).ok_or_else(|| self.unknown(table.noun(), Expected::Names(table)))?;
        self.mention(Subject::Name(table, id));
        Ok(id)
    }

    /// The name of a counter, signal or activity.
    pub fn label(&mut self, kind: Expected) -> Outcome<Key> {
        let word = self.word();
        let key = Key::named(word);
        let (noun, subject, names) = match kind {
            Expected::Counter => ("counter's name", Subject::Counter(key), &mut self.cx.program.counters),
            Expected::Signal => ("signal's name", Subject::Signal(key), &mut self.cx.program.labels),
            _ => ("activity's name", Subject::Activity(key), &mut self.cx.program.labels),
        };
        if word.is_empty() {
            return Err(self.cursor.unknown(noun, kind));
        }
        match names.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert(word.to_ascii_lowercase().into())),
            Entry::Occupied(entry) if entry.get().eq_ignore_ascii_case(word) => {}
            Entry::Occupied(entry) => {
                let other = String::from_utf8_lossy(entry.get());
                return Err(self.cursor.fault(format!("this name has the same stored key as '{other}'; rename one")));
            }
        }
        self.mention(subject);
        Ok(key)
    }

    pub fn dir(&mut self) -> Outcome<Dir> {
        match Dir::SHORT.iter().find(|(word, _)| self.cursor.eat(word)) {
            Some(&(_, dir)) => Ok(dir),
            None => self.named("direction"),
        }
    }

    pub fn comparison(&mut self) -> Outcome<Cmp> {
        let operator = Cmp::OPERATORS[self.one_of("operator", Cmp::OPERATORS)?];
        Ok(Cmp::new(operator, self.any_number()?))
    }

    /// The word just read needs the event to have an item.
    pub fn need_item(&self) -> Outcome<()> {
        self.need(self.cx.event.has_item(), "item")
    }

    fn need(&self, present: bool, what: &str) -> Outcome<()> {
        if present { Ok(()) } else { Err(self.fault(format!("the {} event has no {what}", self.cx.event.word()))) }
    }

    /// One of `words`, which are among those of [`HEARERS`].
    pub fn target(&mut self, words: &'static [&'static str]) -> Outcome<Target> {
        let word = words[self.one_of("target", words)?];
        self.mention(Subject::Keyword(Role::Target, word));
        Ok(Target::Who(match word {
            "self" => return Ok(Target::Me),
            "item" => return self.need_item().map(|()| Target::Item),
            "obj" => return Ok(Target::Obj(self.any_vnum(Kind::Obj)?)),
            "floor" => return Ok(Target::Floor),
            "room" => return Ok(Target::Room),
            "zone" => return Ok(Target::Zone),
            "actor" => Who::Actor,
            "ally" => Who::Ally,
            "victim" => self.need(self.cx.event.has_victim(), "victim").map(|()| Who::Victim)?,
            "opponent" => Who::Opponent,
            "enemies" => Who::Enemies,
            "random" => Who::Random,
            "players" => Who::Players,
            "group" => Who::Group,
            "named" => Who::Named,
            "mob" => Who::Mob(self.any_vnum(Kind::Mob)?),
            _ => {
                self.cx.names_summons = true;
                Who::Summons
            }
        }))
    }

    /// A `<who>`, with or without `on` before it.
    pub fn who(&mut self) -> Outcome<Who> {
        self.eat("on");
        Ok(if let Target::Who(who) = self.target(WHO)? { who } else { Who::Me })
    }

    /// A `<who>` at the end of the line, if there is one.
    pub fn who_or(&mut self, default: Who) -> Outcome<Who> {
        if self.done() { Ok(default) } else { self.who() }
    }

    /// Whose counter: `on <holder>`, or self's.
    pub fn holder(&mut self) -> Outcome<Target> {
        if self.eat("on") { self.target(HOLDERS) } else { Ok(Target::Me) }
    }

    /// A room's vnum, or two with a dash between.
    pub fn rooms(&mut self) -> Outcome<Rooms> {
        let Some(dash) = self.peek().iter().skip(1).position(|&byte| byte == b'-') else {
            return self.vnum(Kind::Room).map(|vnum| Rooms(vnum, vnum));
        };
        self.word();
        let (whole, dash) = (self.last.clone(), self.last.start + dash + 1);
        let [first, last] = [whole.start..dash, dash + 1..whole.end]
            .map(|part| Args { cursor: self.within(part), cx: &mut *self.cx }.vnum(Kind::Room));
        let rooms = Rooms(first?, last?);
        if rooms.0 <= rooms.1 {
            Ok(rooms)
        } else {
            Err(self.fault("a range of rooms goes from the lower vnum to the higher"))
        }
    }

    /// A whole number as `Ok`; any other amount, perhaps after a minus, as `Err`.
    pub fn signed(&mut self) -> Outcome<Result<i32, Signed>> {
        if self.peek().is_empty() || integer(self.peek()).is_some() {
            return self.any_number().map(Ok);
        }
        let negative = !self.eat_byte(b'+') && self.eat_byte(b'-');
        Ok(Err(Signed { amount: self.amount()?, negative }))
    }

    /// `NdS`, `NdS+B`, `NdS-B`, a plain number, a percentage, `amount` or `counter <name>`.
    pub fn amount(&mut self) -> Outcome<Amount> {
        const WHAT: &str = "an amount such as 2d6+3, 20 or 10%";
        if self.eat("amount") {
            return Ok(Amount::OfEvent);
        }
        if self.eat("counter") {
            return self.label(Expected::Counter).map(Amount::Counter);
        }
        if self.peek().ends_with(b"%") {
            return Ok(Amount::Percent(self.number("a percentage", 1, 100)? as u8));
        }
        let Some(d) = self.peek().iter().position(|b| b.eq_ignore_ascii_case(&b'd')) else {
            return Ok(Amount::Dice { count: 0, sides: 0, bonus: self.number(WHAT, 1, i32::MAX)? });
        };
        let word = self.word();
        let (sides, bonus) = word[d + 1..].split_at(word[d + 1..].iter().take_while(|b| b.is_ascii_digit()).count());
        let bonus = match bonus {
            [] if self.eat_byte(b'+') => Some(self.any_number()?.into()),
            [] if self.eat_byte(b'-') => Some(-i64::from(self.any_number()?)),
            [] => Some(0),
            _ => integer(bonus),
        };
        match (integer(&word[..d]), integer(sides), bonus.and_then(|bonus| i32::try_from(bonus).ok())) {
            (Some(count @ 1..=100), Some(sides @ 1..=1000), Some(bonus)) => {
                Ok(Amount::Dice { count: count as u8, sides: sides as u16, bonus })
            }
            (Some(_), Some(_), Some(_)) => Err(self.fault("dice go from 1d1 to 100d1000")),
            _ => Err(self.wanted(WHAT)),
        }
    }
}
