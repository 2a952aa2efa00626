//! How each expectation is written.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::words::{Parsed, Words, shown, who};
use super::{traits, world};
use crate::stub::{AffectFlag, Kind, Object, POSITIONS};

#[derive(Clone, Debug)]
pub struct Expectation {
    pub(super) negated: bool,
    pub(super) claim: Claim,
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Sees { who: String, text: Vec<u8>, times: Times },
    Log { text: Vec<u8>, times: Times },
    About { who: String, fact: Fact },
    Count { room: Option<i32>, kind: Kind, vnum: i32, test: Comparison },
    Counter { of: Whose, name: Vec<u8>, test: Comparison },
    Recognised { kind: Kind, vnum: i32, name: Vec<u8> },
    ExitTo { room: i32, dir: usize, to: Option<i32> },
    ExitState { room: i32, dir: usize, state: &'static str },
}

#[derive(Clone, Debug)]
pub(super) enum Fact {
    In(i32),
    Alive,
    Figure { name: &'static str, test: Comparison },
    Has { vnum: i32, worn: bool, times: Times },
    Affected(Vec<u8>),
    Fighting(Option<String>),
    Position(&'static str),
    Flag(AffectFlag),
    Lagged,
    Shopkeeper,
}

#[derive(Clone, Debug)]
pub(super) enum Whose {
    /// A character, or failing that an item.
    Named(String),
    Room(i32),
    Zone(i32),
}

pub(super) type Times = RangeInclusive<usize>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    operator: &'static str,
    value: i32,
}

impl Comparison {
    fn parse(words: &mut Words) -> Parsed<Self> {
        let operator = words.one_of("a comparison", &["=", "==", "!=", "<>", "<", "<=", ">", ">="])?;
        Ok(Self { operator, value: words.number("a number", i32::MIN..=i32::MAX)? })
    }

    pub(super) fn holds(self, actual: i32) -> bool {
        match actual.cmp(&self.value) {
            Ordering::Less => matches!(self.operator, "<" | "<=" | "!=" | "<>"),
            Ordering::Equal => matches!(self.operator, "=" | "==" | "<=" | ">="),
            Ordering::Greater => matches!(self.operator, ">" | ">=" | "!=" | "<>"),
        }
    }
}

/// `<n> times` or `<n>-<m> times`. Without either, at least once.
fn times(words: &mut Words) -> Parsed<Times> {
    if words.is_empty() {
        return Ok(1..=usize::MAX);
    }
    let word = shown(words.word("a count")?);
    let (least, most) = word.split_once('-').unwrap_or((&word, &word));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => {
            if !words.eat("time") {
                words.keyword("times")?;
            }
            Ok(least..=most)
        }
        _ => Err(format!("expected `<n> times` or `<n>-<m> times`, found `{word}`")),
    }
}

fn sought_text(words: &mut Words) -> Parsed<Vec<u8>> {
    Some(words.text("the text")?).filter(|text| !text.is_empty()).ok_or_else(|| "the text is empty".into())
}

fn counter(words: &mut Words, of: Whose) -> Parsed<Claim> {
    Ok(Claim::Counter { of, name: words.word("the counter's name")?.into(), test: Comparison::parse(words)? })
}

fn count(words: &mut Words, room: Option<i32>) -> Parsed<Claim> {
    let (kind, vnum) = match words.one_of("what to count", &["mobs", "items", "corpses"])? {
        "mobs" => (Kind::Mob, words.vnum()?),
        "items" => (Kind::Object, words.vnum()?),
        _ => (Kind::Object, Object::CORPSE_VNUM),
    };
    Ok(Claim::Count { room, kind, vnum, test: Comparison::parse(words)? })
}

fn exit(words: &mut Words) -> Parsed<Claim> {
    let (room, dir) = (words.vnum()?, words.direction()?);
    Ok(match words.one_of("`to` or a state", &["to", "open", "closed", "locked", "secret"])? {
        "to" => Claim::ExitTo { room, dir, to: if words.eat("none") { None } else { Some(words.vnum()?) } },
        state => Claim::ExitState { room, dir, state },
    })
}

fn about(words: &mut Words) -> Parsed<Claim> {
    let facts = [
        "sees",
        "in",
        "alive",
        "hp",
        "coins",
        "align",
        "exp",
        "mana",
        "moves",
        "stats",
        "has",
        "wears",
        "affected",
        "fighting",
        "position",
        "lagged",
        "shopkeeper",
        "is",
        "counter",
    ];
    let subject = who(words)?;
    let fact = match words.one_of("something to expect of them", &facts)? {
        "sees" => return Ok(Claim::Sees { who: subject, text: sought_text(words)?, times: times(words)? }),
        "counter" => return counter(words, Whose::Named(subject)),
        "in" => Fact::In(words.vnum()?),
        "alive" => Fact::Alive,
        verb @ ("has" | "wears") => Fact::Has { vnum: words.vnum()?, worn: verb == "wears", times: times(words)? },
        "affected" => Fact::Affected(words.name("a spell")?),
        "fighting" => Fact::Fighting((!words.is_empty()).then(|| who(words)).transpose()?),
        "position" => Fact::Position(words.one_of("a position", &POSITIONS)?),
        "is" => {
            let word = words.one_of("a flag", &traits::flag_words().collect::<Vec<_>>())?;
            Fact::Flag(traits::flag(word, words)?)
        }
        "lagged" => Fact::Lagged,
        "shopkeeper" => Fact::Shopkeeper,
        name => Fact::Figure { name, test: Comparison::parse(words)? },
    };
    Ok(Claim::About { who: subject, fact })
}

impl Expectation {
    pub(super) fn parse(words: &mut Words) -> Parsed<Self> {
        let negated = words.eat("not");
        let claim = if words.eat("log") {
            Claim::Log { text: sought_text(words)?, times: times(words)? }
        } else if words.eat("room") {
            let room = words.vnum()?;
            if words.eat("counter") { counter(words, Whose::Room(room))? } else { count(words, Some(room))? }
        } else if let Some(zone) = words.attempt(|words| words.keyword("zone").and_then(|()| words.vnum())) {
            words.keyword("counter")?;
            counter(words, Whose::Zone(zone))?
        } else if words.eat("world") {
            count(words, None)?
        } else if let Some((kind, vnum)) =
            words.attempt(|words| words.keyword("proc").and_then(|()| world::slot(words)))
        {
            words.keyword("is")?;
            Claim::Recognised { kind, vnum, name: world::recognised(words, kind)? }
        } else if words.eat("exit") {
            exit(words)?
        } else {
            about(words)?
        };
        Ok(Self { negated, claim })
    }

    /// The text that it wants to find in the log.
    pub(super) fn wanted_log(&self) -> Option<&[u8]> {
        match &self.claim {
            Claim::Log { text, times } if !self.negated && *times.end() > 0 => Some(text),
            _ => None,
        }
    }
}
