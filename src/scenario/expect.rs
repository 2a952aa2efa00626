//! Expectations: how each is written and when it holds.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use memchr::memmem;

use super::session::{Session, Stop};
use super::step::who;
use super::words::{Parsed, Words, shown};
use super::{traits, world};
use crate::stub::{AffectFlag, Character, Exit, Kind, Object, POSITIONS};

/// The most lines of evidence that a failure quotes.
const QUOTED_LINES: usize = 40;

#[derive(Clone, Debug)]
pub struct Expectation {
    negated: bool,
    claim: Claim,
}

#[derive(Clone, Debug)]
enum Claim {
    Sees { who: String, text: Vec<u8>, times: Times },
    Log { text: Vec<u8>, times: Times },
    About { who: String, fact: Fact },
    Count { room: Option<i32>, kind: Kind, vnum: i32, test: Comparison },
    Recognised { kind: Kind, vnum: i32, name: Vec<u8> },
    ExitTo { room: i32, dir: usize, to: Option<i32> },
    ExitState { room: i32, dir: usize, state: &'static str },
}

#[derive(Clone, Debug)]
enum Fact {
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

type Times = RangeInclusive<usize>;

#[derive(Clone, Copy, Debug)]
struct Comparison {
    operator: &'static str,
    value: i32,
}

impl Comparison {
    fn parse(words: &mut Words) -> Parsed<Self> {
        let operator = words.one_of("a comparison", &["=", "==", "!=", "<>", "<", "<=", ">", ">="])?;
        Ok(Self { operator, value: words.number("a number", i32::MIN..=i32::MAX)? })
    }

    fn holds(self, actual: i32) -> bool {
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
        "has",
        "wears",
        "affected",
        "fighting",
        "position",
        "lagged",
        "shopkeeper",
        "is",
    ];
    let subject = who(words)?;
    let fact = match words.one_of("something to expect of them", &facts)? {
        "sees" => return Ok(Claim::Sees { who: subject, text: sought_text(words)?, times: times(words)? }),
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

/// Whether a claim is true, and what is so.
type Finding = (bool, String);

fn search(source: &str, haystack: &[u8], text: &[u8], times: &Times) -> Finding {
    let found = memmem::find_iter(haystack, text).count();
    let haystack = shown(haystack);
    let lines: Vec<_> = haystack.lines().collect();
    let mut account = match (lines.len(), found) {
        (0, _) => format!("{source} nothing"),
        (_, 0) => format!("{source} only this:"),
        (_, 1) => format!("{source} it once:"),
        _ => format!("{source} it {found} times:"),
    };
    for line in lines.iter().take(QUOTED_LINES) {
        account += &format!("\n  | {line}");
    }
    if lines.len() > QUOTED_LINES {
        account += &format!("\n  and {} more lines", lines.len() - QUOTED_LINES);
    }
    (times.contains(&found), account)
}

fn state_of(exit: Exit) -> &'static str {
    let states = [(Exit::SECRET, "secret"), (Exit::LOCKED, "locked"), (Exit::CLOSED, "closed")];
    states.iter().find(|(bit, _)| exit.state & bit != 0).map_or("open", |(_, name)| name)
}

fn figure(ch: &Character, name: &str) -> i32 {
    match name {
        "hp" => ch.hit_points,
        "coins" => ch.coins,
        "align" => ch.align,
        "exp" => ch.exp,
        "mana" => ch.mana,
        _ => ch.moves,
    }
}

impl Fact {
    fn examine(&self, who: &str, session: &Session) -> Result<Finding, Stop> {
        let (id, mud) = (session.character(who)?, session.mud());
        // A name that means nothing is a mistake whether or not they are still here.
        let (mut spell, mut foe) = (0, None);
        match self {
            Self::In(room) => session.require(Kind::Room, *room)?,
            Self::Has { vnum, .. } => session.require(Kind::Object, *vnum)?,
            Self::Affected(name) => spell = mud.spell(name).map_err(Stop::Invalid)?,
            Self::Fighting(Some(name)) => foe = Some(session.character(name)?),
            _ => {}
        }
        let Some(ch) = mud.character(id) else { return Ok((false, format!("{who} is dead or gone"))) };
        let is = |so: bool, what: &str| (so, format!("{who} is {}{what}", if so { "" } else { "not " }));
        Ok(match self {
            Self::In(room) => (ch.room == *room, format!("{who} is in {}", ch.room)),
            Self::Alive => is(true, "alive"),
            Self::Figure { name, test } => {
                (test.holds(figure(&ch, name)), format!("{who} has {name} {}", figure(&ch, name)))
            }
            Self::Has { vnum, worn, times } => {
                let held = if *worn { mud.count_worn(id, *vnum) } else { mud.count_held(id, *vnum) };
                (times.contains(&(held as usize)), format!("{who} {} {held}", if *worn { "wears" } else { "has" }))
            }
            Self::Affected(_) => is(mud.affected(id, spell), "affected by it"),
            Self::Fighting(_) => match ch.opponent {
                Some(other) => {
                    (foe.is_none_or(|foe| foe == other), format!("{who} is fighting {}", session.name_of(other)))
                }
                None => is(false, "fighting"),
            },
            Self::Position(position) => (ch.position == *position, format!("{who} is {}", ch.position)),
            Self::Flag(flag) => is(mud.has_flag(id, flag).map_err(Stop::Invalid)?, "so"),
            Self::Lagged => is(ch.lagged, "lagged"),
            Self::Shopkeeper => is(ch.shopkeeper, "a shopkeeper"),
        })
    }
}

impl Expectation {
    pub(super) fn parse(words: &mut Words) -> Parsed<Self> {
        let negated = words.eat("not");
        let claim = if words.eat("log") {
            Claim::Log { text: sought_text(words)?, times: times(words)? }
        } else if words.eat("room") {
            let room = words.vnum()?;
            count(words, Some(room))?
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

    pub(super) fn judge(&self, session: &Session) -> Result<(), Stop> {
        let mud = session.mud();
        let exit = |room: i32, dir| session.require(Kind::Room, room).map(|()| mud.exit(room, dir));
        let (holds, account) = match &self.claim {
            Claim::Sees { who, text, times } => {
                search(&format!("{who} saw"), &session.seen_by(session.character(who)?), text, times)
            }
            Claim::Log { text, times } => search("the log has", session.log(), text, times),
            Claim::About { who, fact } => fact.examine(who, session)?,
            Claim::Count { room, kind, vnum, test } => {
                room.map_or(Ok(()), |room| session.require(Kind::Room, room))?;
                session.require(*kind, *vnum)?;
                let count = mud.count(*kind, *vnum, *room);
                (test.holds(count), format!("the count is {count}"))
            }
            Claim::Recognised { kind, vnum, name } => {
                session.require(*kind, *vnum)?;
                let found = mud.recognises(*kind, *vnum, name);
                (found, format!("the host finds {} in its slot", if found { "that" } else { "something else" }))
            }
            Claim::ExitTo { room, dir, to } => match exit(*room, *dir)?.map(|exit| exit.to).filter(|&to| to >= 0) {
                Some(actual) => (*to == Some(actual), format!("it leads to {actual}")),
                None => (to.is_none(), "it leads nowhere".into()),
            },
            Claim::ExitState { room, dir, state } => match exit(*room, *dir)? {
                Some(exit) => {
                    let holds = match *state {
                        "open" => exit.state & Exit::CLOSED == 0,
                        "closed" => exit.state & Exit::CLOSED != 0,
                        "locked" => exit.state & Exit::LOCKED != 0,
                        _ => exit.state & Exit::SECRET != 0,
                    };
                    (holds, format!("it is {}", state_of(exit)))
                }
                None => (false, "there is no such exit".into()),
            },
        };
        if holds == self.negated { Err(Stop::Unmet(account)) } else { Ok(()) }
    }
}
