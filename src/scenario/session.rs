//! A booted world, with the names that a play has given and what its steps showed.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use super::file::{Play, Scenario};
use super::triggers::Triggers;
use super::words::shown;
use crate::control;
use crate::lang::Named;
use crate::stub::{self, CharId, Entry, ItemId, Kind, Mud, Options, World};

#[derive(Clone, Default)]
pub struct Settings<'a> {
    /// A world under the scenario's own, such as a real checkout's.
    pub world: Option<&'a World>,
    /// For a play with no triggers section above it.
    pub triggers: Option<Arc<Triggers>>,
    /// In the hostile mode only faults fail a play.
    pub options: Options,
}

/// Why a step did not go through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The step names something that does not exist.
    Invalid(String),
    /// An expectation does not hold, or the step's subject is gone. Says what is so.
    Unmet(String),
    /// The engine did something that would have harmed a real MUD.
    Fault(String),
}

impl Stop {
    pub fn into_text(self) -> String {
        let (Self::Invalid(text) | Self::Unmet(text) | Self::Fault(text)) = self;
        text
    }
}

/// How often one trigger ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TriggerRuns {
    pub path: PathBuf,
    pub line: u32,
    /// Its record and event.
    pub label: String,
    pub runs: u64,
}

pub struct Session {
    pub(super) mud: Mud,
    sets: HashMap<String, Arc<Triggers>>,
    /// What is in the MUD's folder, and what the engine has loaded. A refused reload parts them.
    written: Option<Arc<Triggers>>,
    loaded: Option<Arc<Triggers>>,
    pub(super) characters: HashMap<String, (String, CharId)>,
    pub(super) items: HashMap<String, ItemId>,
    /// Since the last step began.
    journal: Vec<Entry>,
    /// Since boot.
    log: Vec<u8>,
    refusals: Vec<String>,
    coverage: Vec<TriggerRuns>,
    pretended: BTreeSet<String>,
}

impl Session {
    pub fn boot(scenario: &Scenario, play: &Play, settings: &Settings) -> Result<Self, Stop> {
        let own_world = scenario.worlds.get(play.world).map(|section| &section.world);
        let layers: Vec<_> = own_world.into_iter().chain(settings.world).collect();
        if layers.iter().all(|world| world.rooms.is_empty()) {
            return Err(Stop::Invalid(
                "there are no rooms: add a `== world` section, or name a checkout with --mud".into(),
            ));
        }
        let own_triggers = play.triggers.and_then(|index| scenario.triggers.get(index));
        let triggers = own_triggers.or(settings.triggers.as_ref()).cloned();
        let options = Options {
            plain: play.host.plain.unwrap_or(settings.options.plain),
            mini: play.host.mini,
            counter_order: play.host.counter_order.clone(),
            ..settings.options.clone()
        };
        let file = triggers.as_ref().map(|triggers| triggers.world_trg());
        let mut session = Self {
            mud: Mud::boot(&layers, file.as_deref(), &options).map_err(Stop::Invalid)?,
            sets: scenario.sets.clone(),
            written: triggers.clone(),
            loaded: triggers,
            characters: HashMap::new(),
            items: HashMap::new(),
            journal: Vec::new(),
            log: Vec::new(),
            refusals: Vec::new(),
            coverage: Vec::new(),
            pretended: BTreeSet::new(),
        };
        if let Some(world) = own_world {
            world.procs.iter().try_for_each(|proc| session.require(proc.kind, proc.vnum))?;
            for spell in world.objects.iter().filter_map(|obj| obj.spell.as_ref()) {
                session.mud.spell(spell).map_err(Stop::Invalid)?;
            }
            for load in &world.loads {
                session.require(load.kind, load.vnum).and(session.require(Kind::Room, load.room))?;
            }
        }
        session.settle().map(|()| session)
    }

    pub(super) fn begin_step(&mut self) {
        self.journal.clear();
        self.refusals.clear();
    }

    /// Checks the world for faults, and collects what has happened.
    pub(super) fn settle(&mut self) -> Result<(), Stop> {
        let checked = self.mud.check();
        self.collect();
        checked.map_err(Stop::Fault)
    }

    fn collect(&mut self) {
        for entry in self.mud.take_journal() {
            match &entry {
                Entry::Log(line) => self.log.extend(line.iter().chain(b"\n")),
                Entry::Pretended(what) => drop(self.pretended.insert(what.clone())),
                _ => {}
            }
            self.journal.push(entry);
        }
    }

    /// Puts these triggers in the MUD's folder, for the next `reload` or `reboot`.
    pub fn write_triggers(&mut self, triggers: Arc<Triggers>) -> Result<(), Stop> {
        self.mud.write_triggers(&triggers.world_trg()).map_err(Stop::Invalid)?;
        self.written = Some(triggers);
        Ok(())
    }

    /// Takes the named sets from a scenario that has been read again.
    pub fn replace_sets(&mut self, scenario: &Scenario) {
        self.sets = scenario.sets.clone();
    }

    fn choose_set(&mut self, set: Option<&str>) -> Result<(), Stop> {
        let Some(name) = set else { return Ok(()) };
        let missing = || Stop::Invalid(format!("there is no `== triggers {name}`"));
        self.write_triggers(self.sets.get(&name.to_lowercase()).ok_or_else(missing)?.clone())
    }

    pub(super) fn reboot(&mut self, set: Option<&str>) -> Result<(), Stop> {
        self.choose_set(set)?;
        self.coverage.extend(self.runs_so_far());
        self.log.clear();
        self.loaded = self.written.clone();
        self.mud.reboot().map_err(Stop::Invalid)
    }

    pub(super) fn reload(&mut self, set: Option<&str>) -> Result<(), Stop> {
        self.choose_set(set)?;
        let runs = self.runs_so_far();
        match self.mud.reload() {
            Ok(_) => {
                self.coverage.extend(runs);
                self.loaded = self.written.clone();
            }
            Err(reasons) => self.refusals = reasons,
        }
        Ok(())
    }

    fn runs_so_far(&self) -> Vec<TriggerRuns> {
        let Some(triggers) = &self.loaded else { return Vec::new() };
        let located = control::coverage().into_iter().filter_map(|trigger| {
            let (path, line) = triggers.origin(trigger.line)?;
            let label = format!("#{} {} T {}", trigger.vnum, trigger.kind.letter(), trigger.event.word());
            Some(TriggerRuns { path: path.into(), line, label, runs: trigger.runs })
        });
        located.collect()
    }

    /// Ends the game. Gives the runs of every trigger that was loaded, once for each load.
    pub fn finish(mut self) -> (Vec<TriggerRuns>, Result<(), Stop>) {
        self.coverage.extend(self.runs_so_far());
        (self.coverage, self.mud.shut_down().map_err(Stop::Fault))
    }

    /// By its name, or the newest of a vnum.
    pub(super) fn item(&self, name: &str) -> Result<ItemId, Stop> {
        match (self.items.get(&name.to_lowercase()), name.parse()) {
            (Some(id), _) => Ok(*id),
            (None, Ok(vnum)) => {
                self.require(Kind::Object, vnum)?;
                self.mud
                    .find_item(Some(vnum), None, 0)
                    .ok_or_else(|| Stop::Unmet(format!("no object {vnum} is in the game")))
            }
            (None, Err(_)) => Err(Stop::Invalid(format!("no item is named `{name}`; name one with `as`"))),
        }
    }

    pub fn character(&self, name: &str) -> Result<CharId, Stop> {
        let unknown = || Stop::Invalid(format!("nobody is named `{name}`; add a `player`, or name a mob with `as`"));
        self.characters.get(&name.to_lowercase()).map(|(_, id)| *id).ok_or_else(unknown)
    }

    pub(super) fn present(&self, name: &str) -> Result<CharId, Stop> {
        let id = self.character(name)?;
        self.mud.character(id).map(|_| id).ok_or_else(|| Stop::Unmet(format!("{name} is dead or gone")))
    }

    pub fn name_of(&self, id: CharId) -> &str {
        let names = self.characters.values().filter(|(_, known)| *known == id);
        names.map(|(name, _)| name.as_str()).min().unwrap_or("an unnamed mob")
    }

    pub(super) fn require(&self, kind: Kind, vnum: i32) -> Result<(), Stop> {
        if self.mud.has(kind, vnum) {
            Ok(())
        } else {
            Err(Stop::Invalid(format!("there is no {} {vnum}", kind.noun())))
        }
    }

    pub fn mud(&self) -> &Mud {
        &self.mud
    }

    /// What has happened since the last step began.
    pub fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// What they were sent since the last step began, without colour.
    pub fn seen_by(&self, who: CharId) -> Vec<u8> {
        let sent = self.journal.iter().flat_map(|entry| match entry {
            Entry::Output(id, text) if *id == who => &text[..],
            _ => &[],
        });
        stub::without_colour(&sent.copied().collect::<Vec<_>>())
    }

    /// The commands and spells used so far of which the stub has only the name, in order of name.
    pub fn pretended(&self) -> Vec<String> {
        self.pretended.iter().cloned().collect()
    }

    /// The status log since boot.
    pub fn log(&self) -> &[u8] {
        &self.log
    }

    /// The lines that the last step, or boot, added to it.
    pub fn new_log_lines(&self) -> impl Iterator<Item = &[u8]> {
        self.journal.iter().filter_map(|entry| if let Entry::Log(line) = entry { Some(&line[..]) } else { None })
    }

    /// Why the last step's reload was refused. Empty if it was not.
    pub fn refusals(&self) -> &[String] {
        &self.refusals
    }

    /// The engine's trace since it was last taken, with lines numbered as in the files that they came from.
    pub fn take_trace(&self) -> Vec<String> {
        // As in `#5100 M line 2 [T CMD east] does line 4: block`.
        let relocate = |text: &str, named: bool| {
            let (before, rest) = text.split_once(" line ")?;
            let (number, after) = rest.split_at(rest.find([' ', ':'])?);
            let (path, line) = self.loaded.as_ref()?.origin(number.parse().ok()?)?;
            let file = if named { format!("{}:", path.file_name()?.display()) } else { "line ".into() };
            Some(format!("{before} {file}{line}{after}"))
        };
        let whole = |text: &str| {
            let (trigger, deed) = text.split_once("] ")?;
            Some(format!("{}] {}", relocate(trigger, true)?, relocate(deed, false).as_deref().unwrap_or(deed)))
        };
        control::take_trace().into_iter().map(|text| whole(&text).unwrap_or(text)).collect()
    }

    /// Where the line that a log line names was written.
    pub fn origin_of(&self, log_line: &[u8]) -> Option<String> {
        let log_line = shown(log_line);
        let (number, _) = log_line.split_once(" line ")?.1.split_once(':')?;
        let (path, line) = self.written.as_ref()?.origin(number.parse().ok()?)?;
        Some(format!("{}:{line}", path.display()))
    }
}
