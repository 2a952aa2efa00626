//! Whether an expectation holds, and what is so if it does not.

use memchr::memmem;

use super::expectation::{Claim, Expectation, Fact, Times, Whose};
use super::session::{Session, Stop};
use super::words::shown;
use crate::stub::{Character, Exit, Holder, Kind};

/// The most lines of evidence that a failure quotes.
const QUOTED_LINES: usize = 40;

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
        "stats" => ch.stats,
        "moves" => ch.moves,
        other => unreachable!("the figure `{other}` has no arm"),
    }
}

/// The counter's value, or `None` if its owner is dead or gone.
fn read_counter(session: &Session, of: &Whose, name: &[u8]) -> Result<Option<i32>, Stop> {
    let read = |holder| session.mud().counter(holder, name);
    let missing = |noun, number| Stop::Invalid(format!("there is no {noun} {number}"));
    match of {
        Whose::Room(vnum) => read(Holder::Room(*vnum)).map(Some).ok_or_else(|| missing("room", vnum)),
        Whose::Zone(number) => read(Holder::Zone(*number)).map(Some).ok_or_else(|| missing("zone", number)),
        Whose::Named(owner) => match (session.character(owner), session.item(owner)) {
            (Ok(who), _) => Ok(read(Holder::Character(who))),
            (_, Ok(item)) => Ok(read(Holder::Item(item))),
            (_, Err(Stop::Unmet(_))) => Ok(None),
            (_, Err(no_such_object)) if owner.parse::<i32>().is_ok() => Err(no_such_object),
            _ => Err(Stop::Invalid(format!("nobody and nothing is named `{owner}`; name it with `as`"))),
        },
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
            Self::Flag(flag) => {
                let has = mud.has_flag(id, flag).map_err(Stop::Invalid)?;
                (has, format!("{who} {} that flag", if has { "has" } else { "does not have" }))
            }
            Self::Lagged => is(ch.lagged, "lagged"),
            Self::Shopkeeper => is(ch.shopkeeper, "a shopkeeper"),
        })
    }
}

impl Expectation {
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
            Claim::Counter { of, name, test } => match read_counter(session, of, name)? {
                Some(value) => (test.holds(value), format!("the counter is {value}")),
                None => (false, "its owner is dead or gone".into()),
            },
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
