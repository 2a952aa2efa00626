//! The steps of a play.

use super::expectation::Expectation;
use super::words::{Parsed, Words, shown, who};
use super::{traits, world};
use crate::lang::limits::PULSES_PER_SECOND;
use crate::lang::{Stat, Weather};
use crate::stub::{Kind, Proc, Sheet, State};

const ROUND_PULSES: u32 = 16;
const TICK_PULSES: u32 = 30;
const LONGEST_WAIT: f64 = 1_000_000.0;

/// The words that open a step.
pub const STEP_KEYWORDS: [&str; 29] = [
    "expect", "player", "spawn", "item", "name", "wait", "round", "tick", "hour", "reset", "hp", "slay", "decay",
    "teleport", "wander", "crit", "skill", "stat", "relog", "reboot", "reload", "seed", "panic", "set", "unset",
    "morph", "proc", "quirk", "weather",
];

/// Words that would be misread after `expect`.
const RESERVED: [&str; 5] = ["not", "room", "exit", "log", "world"];

#[derive(Clone, Debug)]
pub enum Step {
    Expect(Expectation),
    Type {
        who: String,
        line: Vec<u8>,
    },
    Player {
        name: String,
        room: i32,
        sheet: Sheet,
    },
    Spawn {
        vnum: i32,
        room: i32,
        name: Option<String>,
        master: Option<String>,
    },
    Item {
        vnum: i32,
        place: Whereabouts,
        name: Option<String>,
        extra: Option<(Vec<u8>, Vec<u8>)>,
    },
    /// Names the newest such mob or item in a room.
    Name {
        kind: Kind,
        vnum: i32,
        room: i32,
        name: String,
    },
    Wait {
        pulses: u32,
    },
    Hour(i32),
    Weather(Weather, i32),
    Reset(i32),
    HitPoints {
        who: String,
        value: i32,
    },
    Slay {
        who: String,
        killer: String,
    },
    Decay(String),
    Teleport {
        who: String,
        room: i32,
    },
    Wander {
        who: String,
        dir: usize,
    },
    Crit(String),
    Skill {
        who: String,
        skill: Vec<u8>,
        value: i32,
    },
    Stat {
        who: String,
        stat: Stat,
        value: i32,
    },
    /// `set` or `unset`.
    Set {
        who: String,
        state: State,
        on: bool,
    },
    Morph {
        who: String,
        vnum: i32,
    },
    /// Assigns a hand-written proc while the game runs.
    Proc(Proc),
    Relog(String),
    Reboot(Option<String>),
    Reload(Option<String>),
    Seed(u64),
    /// One of the host's rare troubles, for that many times or pulses.
    Quirk(String, i32),
    /// Makes the engine panic after this many more calls to the host.
    Panic(u32),
}

#[derive(Clone, Debug)]
pub enum Whereabouts {
    Room(i32),
    Carried(String),
    Worn(String),
    Inside(String),
}

fn new_name(words: &mut Words) -> Parsed<String> {
    let name = who(words)?;
    if RESERVED.iter().any(|word| name.eq_ignore_ascii_case(word)) || name.contains(['>', '"']) {
        return Err(format!("`{name}` cannot be a name"));
    }
    Ok(name)
}

fn in_room(words: &mut Words) -> Parsed<i32> {
    words.keyword("in")?;
    words.vnum()
}

impl Step {
    /// Whether the line is meant as a step, understood or not.
    pub fn opens(line: &[u8]) -> bool {
        let mut words = Words::new(line);
        words.peek().contains(&b'>') || STEP_KEYWORDS.iter().any(|keyword| words.eat(keyword))
    }

    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let words = &mut Words::new(line);
        if let Some(end @ 1..) = words.peek().iter().position(|&byte| byte == b'>') {
            let (who, typed) = (shown(&words.rest()[..end]), words.rest()[end + 1..].trim_ascii());
            // An editor may have turned spaces into tabs.
            let line = typed.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
            return Ok(Self::Type { who, line });
        }
        let optional_set = |words: &mut Words| (!words.is_empty()).then(|| who(words)).transpose();
        let step = match words.one_of("a step or `<name>> <command>`", &STEP_KEYWORDS)? {
            "expect" => Self::Expect(Expectation::parse(words)?),
            "player" => player(words)?,
            "spawn" => spawn(words)?,
            "item" => item(words)?,
            "name" => {
                let kind = [Kind::Mob, Kind::Object][words.index_in("a kind", &["mob", "item"])?];
                let (vnum, room) = (words.vnum()?, in_room(words)?);
                words.keyword("as")?;
                Self::Name { kind, vnum, room, name: new_name(words)? }
            }
            "wait" => Self::Wait { pulses: seconds(words)? },
            "round" => periods(words, ROUND_PULSES)?,
            "tick" => periods(words, TICK_PULSES)?,
            "hour" => Self::Hour(words.number("an hour", 0..=23)?),
            "weather" => Self::Weather(words.named("a measure of the weather")?, words.number("a number", -100..=100)?),
            "reset" => Self::Reset(words.number("a zone number", 0..=i32::MAX)?),
            "hp" => Self::HitPoints { who: who(words)?, value: words.number("hit points", -100..=i32::MAX)? },
            "slay" => Self::Slay { who: who(words)?, killer: words.keyword("by").and_then(|()| who(words))? },
            "decay" => Self::Decay(who(words)?),
            "teleport" => Self::Teleport { who: who(words)?, room: words.vnum()? },
            "wander" => Self::Wander { who: who(words)?, dir: words.direction()? },
            "crit" => Self::Crit(who(words)?),
            "skill" => Self::Skill {
                who: who(words)?,
                skill: words.name("a skill")?,
                value: words.number("a value", 0..=100)?,
            },
            "stat" => Self::Stat {
                who: who(words)?,
                // The host spells it so.
                stat: if words.eat("luk") { Stat::Luck } else { words.named("a stat")? },
                value: words.number("a value", 0..=1000)?,
            },
            step @ ("set" | "unset") => Self::Set { who: who(words)?, state: traits::state(words)?, on: step == "set" },
            "morph" => Self::Morph { who: who(words)?, vnum: words.vnum()? },
            "proc" => Self::Proc(world::proc(words)?),
            "quirk" => Self::Quirk(who(words)?, words.number("a number of times or pulses", 0..=i32::MAX)?),
            "relog" => Self::Relog(who(words)?),
            "reboot" => Self::Reboot(optional_set(words)?),
            "reload" => Self::Reload(optional_set(words)?),
            "seed" => Self::Seed(who(words).ok().and_then(|n| n.parse().ok()).ok_or("expected a whole number")?),
            "panic" => Self::Panic(words.number("a number of calls", 0..=i32::MAX)? as u32),
            other => unreachable!("the step `{other}` has no arm"),
        };
        words.end().map(|()| step)
    }

    /// Whether it only puts someone or something in place.
    pub fn is_setup(&self) -> bool {
        matches!(self, Self::Player { .. } | Self::Spawn { .. } | Self::Item { .. } | Self::Name { .. })
    }
}

fn seconds(words: &mut Words) -> Parsed<u32> {
    let word = shown(words.word("a number of seconds")?);
    let pulses = word.parse::<f64>().ok().filter(|seconds| (0.0..=LONGEST_WAIT).contains(seconds));
    let pulses = pulses.ok_or_else(|| format!("expected from 0 to {LONGEST_WAIT} seconds, found `{word}`"))?;
    Ok((pulses * f64::from(PULSES_PER_SECOND)).round() as u32)
}

fn periods(words: &mut Words, pulses: u32) -> Parsed<Step> {
    let count = if words.is_empty() { 1 } else { words.number("a count", 0..=100_000)? };
    Ok(Step::Wait { pulses: pulses * count as u32 })
}

fn player(words: &mut Words) -> Parsed<Step> {
    let (name, room, mut sheet) = (new_name(words)?, in_room(words)?, Sheet::player());
    while !words.is_empty() {
        if traits::read_trait(words, &mut sheet, &["staff"])?.is_some() {
            sheet.flags |= Sheet::STAFF;
        }
    }
    Ok(Step::Player { name, room, sheet })
}

fn spawn(words: &mut Words) -> Parsed<Step> {
    let (vnum, room, mut name, mut master) = (words.vnum()?, in_room(words)?, None, None);
    while !words.is_empty() {
        match words.one_of("an option", &["as", "pet"])? {
            "as" => name = Some(new_name(words)?),
            _ => master = Some(who(words)?),
        }
    }
    Ok(Step::Spawn { vnum, room, name, master })
}

fn item(words: &mut Words) -> Parsed<Step> {
    let (vnum, mut name, mut extra) = (words.vnum()?, None, None);
    let place = match words.one_of("a place", &["in", "carried", "worn", "inside"])? {
        "in" => Whereabouts::Room(words.vnum()?),
        "carried" => Whereabouts::Carried(who(words)?),
        "worn" => Whereabouts::Worn(who(words)?),
        _ => Whereabouts::Inside(who(words)?),
    };
    while !words.is_empty() {
        match words.one_of("an option", &["as", "extra"])? {
            "as" => name = Some(new_name(words)?),
            _ => extra = Some((words.text("a keyword")?, words.text("its text")?)),
        }
    }
    Ok(Step::Item { vnum, place, name, extra })
}
