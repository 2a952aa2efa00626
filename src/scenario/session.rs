//! A booted world that takes steps and remembers what they showed.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Once};

use super::words::shown;
use super::{Play, Scenario, Settings, Step, Triggers, Whereabouts};
use crate::control;
use crate::lang::{Named, limits::PULSES_PER_SECOND};
use crate::stub::{self, CharId, Entry, ItemId, Kind, Mud, Options, Place, State};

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
    mud: Mud,
    sets: HashMap<String, Arc<Triggers>>,
    /// What is in the MUD's folder, and what the engine has loaded. A refused reload parts them.
    written: Option<Arc<Triggers>>,
    loaded: Option<Arc<Triggers>>,
    characters: HashMap<String, (String, CharId)>,
    items: HashMap<String, ItemId>,
    /// Since the last step began.
    journal: Vec<Entry>,
    /// Since boot.
    log: Vec<u8>,
    refusals: Vec<String>,
    coverage: Vec<TriggerRuns>,
    pretended: BTreeSet<String>,
}

/// A panic that a step asked for is reported by the engine's log line alone.
fn hush_injected_panics() {
    static HUSHED: Once = Once::new();
    HUSHED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if panic.payload().downcast_ref::<&str>() != Some(&"injected fault") {
                report(panic);
            }
        }));
    });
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

    /// Judges an expectation, or takes any other step and lets a pulse pass.
    pub fn apply(&mut self, step: &Step) -> Result<(), Stop> {
        if let Step::Expect(expectation) = step {
            return expectation.judge(self);
        }
        self.journal.clear();
        self.refusals.clear();
        let _visit = self.mud.enter_folder().map_err(Stop::Invalid)?;
        let taken = self.take(step);
        if !matches!(taken, Err(Stop::Invalid(_))) {
            self.mud.pulse(1);
        }
        self.settle().and(taken)
    }

    fn settle(&mut self) -> Result<(), Stop> {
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

    fn take(&mut self, step: &Step) -> Result<(), Stop> {
        let done = match step {
            Step::Expect(_) => true,
            Step::Type { who, line } if self.mud.type_line(self.present(who)?, line) => true,
            Step::Type { who, .. } => return Err(Stop::Unmet(format!("{who} has lost their link"))),
            Step::Set { who, state, on } => {
                let id = self.present(who)?;
                if *state == State::LinkDead && !id.is_player() {
                    return Err(Stop::Invalid(format!("`{who}` is not a player")));
                }
                self.mud.set_state(id, state, *on).map_err(Stop::Invalid)?
            }
            Step::Morph { who, vnum } => {
                self.require(Kind::Mob, *vnum)?;
                let changed = self.mud.morph(self.present(who)?, *vnum);
                return changed
                    .then_some(())
                    .ok_or_else(|| Stop::Unmet(format!("{who} is not a player in their own shape")));
            }
            Step::Proc(proc) => {
                self.require(proc.kind, proc.vnum)?;
                return self.mud.assign_proc(proc).map_err(Stop::Invalid);
            }
            Step::Player { name, room, sheet } => {
                if self.character(name).is_ok() {
                    return Err(Stop::Invalid(format!("`{name}` is taken; `relog {name}` brings a player back")));
                }
                let id = self.mud.login(name.as_bytes(), *room, sheet).map_err(Stop::Invalid)?;
                self.name_character(Some(name), id);
                true
            }
            Step::Spawn { vnum, room, name, master } => {
                self.require(Kind::Mob, *vnum).and(self.require(Kind::Room, *room))?;
                let master = master.as_ref().map(|master| self.present(master)).transpose()?;
                self.mud.spawn(*vnum, *room).is_some_and(|id| {
                    self.name_character(name.as_ref(), id);
                    master.is_none_or(|master| self.mud.tame(id, master))
                })
            }
            Step::Item { vnum, place, name, extra } => {
                self.require(Kind::Object, *vnum)?;
                let extra = extra.as_ref().map(|(keyword, text)| (&keyword[..], &text[..]));
                let id = self.mud.item(*vnum, self.place(place)?, extra);
                self.items.extend(name.as_ref().map(|name| name.to_lowercase()).zip(id));
                id.ok_or(Stop::Unmet("there is no free place for it there".into())).map(|_| true)?
            }
            Step::Name { kind, vnum, room, name } => {
                self.require(*kind, *vnum).and(self.require(Kind::Room, *room))?;
                let none = || Stop::Unmet(format!("there is no {} {vnum} in {room}", kind.noun()));
                if *kind == Kind::Mob {
                    let id = self.mud.find_character(Some(*vnum), Some(*room), 0).ok_or_else(none)?;
                    self.name_character(Some(name), id);
                } else {
                    self.items
                        .insert(name.to_lowercase(), self.mud.find_item(Some(*vnum), Some(*room), 0).ok_or_else(none)?);
                }
                true
            }
            Step::Wait { pulses } => {
                self.mud.pulse(*pulses);
                true
            }
            Step::Hour(hour) => {
                self.mud.set_hour(*hour);
                self.mud.pulse(5 * PULSES_PER_SECOND);
                true
            }
            Step::Reset(zone) if self.mud.reset_zone(*zone) => true,
            Step::Reset(zone) => return Err(Stop::Invalid(format!("there is no zone {zone}"))),
            Step::HitPoints { who, value } => self.mud.set_hit_points(self.present(who)?, *value),
            Step::Slay { who, killer } => self.mud.slay(self.present(who)?, self.present(killer)?),
            Step::Decay(item) => self.mud.decay(self.item(item)?),
            Step::Teleport { who, room } => {
                self.require(Kind::Room, *room)?;
                self.mud.teleport(self.present(who)?, *room)
            }
            Step::Wander { who, dir } => self.mud.wander(self.present(who)?, *dir),
            Step::Crit(who) => self.mud.make_critical(self.present(who)?),
            Step::Skill { who, skill, value } => {
                self.mud.set_skill(self.present(who)?, self.mud.spell(skill).map_err(Stop::Invalid)?, *value)
            }
            Step::Stat { who, stat, value } => self.mud.set_stat(self.present(who)?, *stat, *value),
            Step::Relog(who) if self.mud.relog(self.character(who)?) => true,
            Step::Relog(who) => return Err(Stop::Invalid(format!("`{who}` is not a player"))),
            Step::Reboot(set) => return self.reboot(set.as_deref()),
            Step::Reload(set) => return self.reload(set.as_deref()),
            Step::Seed(seed) => {
                self.mud.seed(*seed);
                true
            }
            Step::Panic(calls) => {
                hush_injected_panics();
                control::inject_panic(*calls);
                true
            }
        };
        if done { Ok(()) } else { Err(Stop::Unmet("it is gone".into())) }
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

    fn reboot(&mut self, set: Option<&str>) -> Result<(), Stop> {
        self.choose_set(set)?;
        self.coverage.extend(self.runs_so_far());
        self.log.clear();
        self.loaded = self.written.clone();
        self.mud.reboot().map_err(Stop::Invalid)
    }

    fn reload(&mut self, set: Option<&str>) -> Result<(), Stop> {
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

    fn name_character(&mut self, name: Option<&String>, id: CharId) {
        if let Some(name) = name {
            self.mud.watch(id);
            self.characters.insert(name.to_lowercase(), (name.clone(), id));
        }
    }

    fn place(&self, place: &Whereabouts) -> Result<Place, Stop> {
        Ok(match place {
            Whereabouts::Room(room) => self.require(Kind::Room, *room).map(|()| Place::Room(*room))?,
            Whereabouts::Carried(who) => Place::Carried(self.present(who)?),
            Whereabouts::Worn(who) => Place::Worn(self.present(who)?),
            Whereabouts::Inside(item) => Place::Inside(self.item(item)?),
        })
    }

    /// By its name, or the newest of a vnum.
    fn item(&self, name: &str) -> Result<ItemId, Stop> {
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

    fn present(&self, name: &str) -> Result<CharId, Stop> {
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
