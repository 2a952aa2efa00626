//! Runs scripts, each in a copy of one booted game, and records what came of them.

use std::collections::{BTreeMap, HashMap};
use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use studioproc::control;
use studioproc::lang::{Event, Kind};
use studioproc::scenario::{Session, Step, Stop};
use studioproc::stub::{Census, CharId, Child, DIRECTIONS, Entry, Exit};

use super::accounts::Accounts;
use super::goods::{Good, Goods};
use super::script::Line;

/// One step, and the game just after it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Moment {
    pub change: Goods,
    /// The command that was typed, in full, if it reached the game.
    pub verb: Option<String>,
    pub ran: Vec<Ran>,
    /// The mortals who are in the game, by their names in lower case.
    pub players: BTreeMap<String, Player>,
    /// The mobs beside them, pets aside.
    pub mobs: Vec<Mob>,
}

/// A trigger that ran.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ran {
    /// Its line of `world.trg`.
    pub line: u32,
    pub mob: Option<i32>,
    /// Whether time set it off, rather than anybody's deed.
    pub timed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub room: i32,
    pub coins: i32,
    pub exp: i32,
    pub stats: i32,
    /// The vnums of their objects.
    pub carried: Vec<i32>,
    pub worn: Vec<i32>,
    pub packed: Vec<i32>,
    pub ways: Vec<Way>,
}

/// An exit of a player's room.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Way {
    pub dir: usize,
    pub to: i32,
    pub closed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mob {
    pub vnum: i32,
    pub room: i32,
    pub takings: Goods,
}

/// How a whole script ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    /// All that the players gained and paid.
    pub account: Goods,
    /// The players, and the cheater's beast.
    pub players: BTreeMap<String, Player>,
    /// How many of each object are in the game.
    pub stock: Goods,
    /// The rooms that players were in, and the lines of the triggers that ran.
    pub rooms: Vec<i32>,
    pub triggers: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Ended(Ending),
    /// A step could not be taken, as when it names somebody whom the cheat got killed.
    Impossible,
    /// The engine crashed or did harm.
    Fault(String),
}

pub struct Game {
    pub session: Session,
    /// The names of the second player and the beast that some cheats bring in.
    pub accomplice: String,
    pub beast: String,
    pub timeout: u32,
}

impl Game {
    /// Each step's moment. With a seed the dice fall otherwise than in the play.
    pub fn survey(&mut self, script: &[Line], seed: Option<u64>) -> io::Result<Result<Vec<Moment>, String>> {
        self.in_copy(|game| {
            let mut replay = Replay::begin(game, seed);
            // With a payment left out or other dice, a later step may name somebody who is gone.
            let moment = |line| {
                let change = replay.take(line).unwrap_or_default();
                replay.moment(line, change)
            };
            script.iter().map(moment).collect()
        })
    }

    pub fn outcome(&mut self, script: &[Line], seed: Option<u64>) -> io::Result<Outcome> {
        let outcome = self.in_copy(|game| match Replay::begin(game, seed).finish(script) {
            Ok(ending) => Outcome::Ended(ending),
            Err(Stop::Fault(fault)) => Outcome::Fault(fault),
            Err(Stop::Invalid(_) | Stop::Unmet(_)) => Outcome::Impossible,
        });
        Ok(outcome?.unwrap_or_else(Outcome::Fault))
    }

    /// Forking saves booting again, which for a real checkout is most of the work.
    fn in_copy<T: Serialize + DeserializeOwned>(
        &mut self,
        job: impl FnOnce(&mut Self) -> T,
    ) -> io::Result<Result<T, String>> {
        let child = Child::spawn(self.timeout, |_| serde_json::to_vec(&job(self)).unwrap_or_default())?;
        Ok(match child.wait()? {
            Ok(answer) => Ok(serde_json::from_slice(&answer)?),
            Err(death) => Err(death.to_string()),
        })
    }
}

struct Replay<'a> {
    game: &'a mut Game,
    seed: Option<u64>,
    accounts: Accounts,
    census: Census,
    names: HashMap<CharId, String>,
    /// How often each trigger had run, by its line and its record's vnum.
    runs: HashMap<(u32, i32), u64>,
}

impl<'a> Replay<'a> {
    fn begin(game: &'a mut Game, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            // A fault here would show again at the first step.
            let _ = game.session.apply(&Step::Seed(seed));
        }
        let census = game.session.mud().census();
        Self { game, seed, accounts: Accounts::open(&census), census, names: HashMap::new(), runs: HashMap::new() }
    }

    fn take(&mut self, line: &Line) -> Result<Goods, Stop> {
        let step = match line.step().map_err(Stop::Invalid)? {
            Step::Seed(own) => Step::Seed(self.seed.unwrap_or(own)),
            step => step,
        };
        let session = &mut self.game.session;
        session.apply(&step)?;
        if let Step::Player { name, .. } = &step {
            self.names.insert(session.character(name)?, name.clone());
        }
        for entry in session.journal() {
            if let Entry::Typed(who, verb) | Entry::Forced(who, verb) = entry
                && verb == "quit"
            {
                self.accounts.note_quit(*who);
            }
        }
        self.census = session.mud().census();
        Ok(self.accounts.update(&step, &self.census, session.character(&self.game.accomplice).ok()))
    }

    fn finish(mut self, script: &[Line]) -> Result<Ending, Stop> {
        let (mut account, mut rooms, mut triggers) = (Goods::default(), Vec::new(), Vec::new());
        for line in script {
            // A reboot forgets which triggers have run.
            if let Ok(Step::Reboot(_)) = line.step() {
                triggers.extend(self.ran().iter().map(|ran| ran.line));
            }
            account.add_all(&self.take(line)?, 1);
            rooms.extend(self.census.residents.iter().filter(|ch| ch.id().is_player()).map(|ch| ch.room));
            rooms.sort_unstable();
            rooms.dedup();
        }
        triggers.extend(self.ran().iter().map(|ran| ran.line));
        self.names.extend(self.game.session.character(&self.game.beast).map(|id| (id, self.game.beast.clone())));
        let stock = self.census.belongings.iter().map(|object| (Good::Item(object.vnum), 1)).collect();
        Ok(Ending { account, players: self.players(), stock, rooms, triggers })
    }

    fn moment(&mut self, line: &Line, change: Goods) -> Moment {
        let session = &self.game.session;
        let typist = if let Ok(Step::Type { who, .. }) = line.step() { session.character(&who).ok() } else { None };
        let verb = session.journal().iter().find_map(|entry| match entry {
            Entry::Typed(who, verb) | Entry::Swallowed(who, verb) if Some(*who) == typist => Some(verb.clone()),
            _ => None,
        });
        let players = self.players();
        let beside = self.census.residents.iter().filter(|ch| {
            !ch.id().is_player() && ch.master().is_none() && players.values().any(|player| player.room == ch.room)
        });
        let mobs = beside.map(|ch| Mob { vnum: ch.vnum, room: ch.room, takings: self.accounts.takings(ch.id()) });
        Moment { change, verb, mobs: mobs.collect(), players, ran: self.ran() }
    }

    /// The triggers that have run since this was last asked.
    fn ran(&mut self) -> Vec<Ran> {
        let (before, mut ran) = (std::mem::take(&mut self.runs), Vec::new());
        for trigger in control::coverage().into_iter().filter(|trigger| trigger.runs > 0) {
            let key = (trigger.line, trigger.vnum);
            self.runs.insert(key, trigger.runs);
            if before.get(&key) != Some(&trigger.runs) {
                ran.push(Ran {
                    line: trigger.line,
                    mob: (trigger.kind == Kind::Mob).then_some(trigger.vnum),
                    timed: matches!(trigger.event, Event::Pulse | Event::Hour | Event::Fight | Event::Turn),
                });
            }
        }
        ran
    }

    fn players(&self) -> BTreeMap<String, Player> {
        let mud = self.game.session.mud();
        let player = |(&id, name): (&CharId, &String)| {
            let ch = mud.character(id).filter(|ch| !ch.staff)?;
            let objects = |worn: bool, packed: bool| {
                let theirs = self.census.belongings.iter().filter(|object| object.holder() == Some(id));
                theirs
                    .filter(|object| (object.worn, object.packed) == (worn, packed))
                    .map(|object| object.vnum)
                    .collect()
            };
            let exits = (0..DIRECTIONS.len()).filter_map(|dir| mud.exit(ch.room, dir)).filter(|exit| exit.to >= 0);
            let ways = exits.map(|exit| Way { dir: exit.dir, to: exit.to, closed: exit.state & Exit::CLOSED != 0 });
            let player = Player {
                name: name.clone(),
                room: ch.room,
                coins: ch.coins,
                exp: ch.exp,
                stats: ch.stats,
                carried: objects(false, false),
                worn: objects(true, false),
                packed: objects(false, true),
                ways: ways.collect(),
            };
            Some((name.to_lowercase(), player))
        };
        self.names.iter().filter_map(player).collect()
    }
}
