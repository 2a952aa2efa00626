//! What a scenario file holds.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::step::Step;
use super::triggers::Triggers;
use crate::stub::World;

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub path: PathBuf,
    pub worlds: Vec<WorldSection>,
    /// The unnamed trigger sections.
    pub triggers: Vec<Arc<Triggers>>,
    /// The named ones, by their names in lower case.
    pub sets: HashMap<String, Arc<Triggers>>,
    pub plays: Vec<Play>,
}

#[derive(Clone, Debug, Default)]
pub struct WorldSection {
    pub world: World,
    /// Its lines as written.
    pub source: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Play {
    pub title: String,
    pub line: u32,
    /// Indices of the scenario's sections.
    pub world: usize,
    pub triggers: Option<usize>,
    pub host: Host,
    pub steps: Vec<WrittenStep>,
}

/// What a play's `host` and `counters` lines ask for.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// Runs only in the current shape, or only in the flat one.
    pub current: Option<bool>,
    /// Runs only in the shape that has a ledger.
    pub ledger: bool,
    /// Needs the plain hooks, or all of them.
    pub plain: Option<bool>,
    pub mini: bool,
    pub counter_order: Option<Vec<u8>>,
}

impl Host {
    /// The lines that ask for it.
    pub fn lines(&self) -> Vec<Vec<u8>> {
        let shape = self.current.map(|current| if current { "host current" } else { "host flat" });
        let hooks = self.plain.map(|plain| if plain { "host plain" } else { "host full" });
        let mut lines: Vec<_> = [shape, hooks, self.ledger.then_some("host ledger"), self.mini.then_some("host mini")]
            .into_iter()
            .flatten()
            .map(Vec::from)
            .collect();
        let names =
            self.counter_order.iter().map(|order| order.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
        lines.extend(names.map(|names| b"counters ".iter().copied().chain(names).collect()));
        lines
    }
}

#[derive(Clone, Debug)]
pub struct WrittenStep {
    pub line: u32,
    pub text: Vec<u8>,
    pub step: Step,
}

/// Why a scenario could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub path: PathBuf,
    pub line: Option<u32>,
    pub message: String,
}

impl Error {
    /// One on each line.
    pub fn list(errors: Vec<Self>) -> String {
        errors.iter().map(|error| format!("{error}\n")).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.path.display(), self.message)
    }
}

impl Scenario {
    pub fn has_rooms(&self) -> bool {
        self.worlds.iter().any(|section| !section.world.rooms.is_empty())
    }

    pub fn set(&self, name: &str) -> Result<&Arc<Triggers>, String> {
        self.sets.get(&name.to_lowercase()).ok_or_else(|| format!("there is no `== triggers {name}`"))
    }
}
