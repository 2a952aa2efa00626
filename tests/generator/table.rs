//! Plays lines of a scenario, and holds the engine to the promises that every step must keep.

use std::collections::HashMap;
use std::path::Path;

use studioproc::control;
use studioproc::scenario::{Scenario, Session, Settings, Step, Stop};
use studioproc::stub::{CharId, Entry, Options};

use super::WORLD;

/// The staff's commands that the grammar uses.
const PRIVILEGED: [&str; 5] = ["goto", "purge", "load", "shutdown", "triggers"];

/// A running game. Its methods panic at a broken promise, with a scenario that repeats it.
pub struct Table {
    pub session: Session,
    options: Options,
    script: String,
    /// How often each line has been logged since the triggers were loaded.
    logged: HashMap<Vec<u8>, u32>,
    /// Whether a `panic` step has been taken.
    sabotaged: bool,
}

impl Table {
    /// `setting` is a scenario without a play. Call it on the game thread.
    pub fn open(setting: &str, options: &Options) -> Self {
        defuse();
        let counters = options.counter_order.iter().map(|order| order.escape_ascii().to_string().replace("\\n", " "));
        let script = format!(
            "{setting}== play generated\n{}",
            counters.map(|names| format!("counters {names}\n")).collect::<String>()
        );
        let scenario = Scenario::parse(format!("{setting}== play\n").as_bytes(), Path::new("generated"));
        let mut scenario = scenario.unwrap_or_else(|errors| panic!("{script}{errors:?}"));
        scenario.plays[0].host.counter_order = options.counter_order.clone();
        let settings = Settings { options: options.clone(), ..Settings::default() };
        let session = Session::boot(&scenario, &scenario.plays[0], &settings);
        let session = session.unwrap_or_else(|stop| panic!("{script}* boot failed: {stop:?}"));
        let mut table = Self { session, options: options.clone(), script, logged: HashMap::new(), sabotaged: false };
        table.judge();
        table
    }

    pub fn require(&self, holds: bool, promise: impl FnOnce() -> String) {
        assert!(holds, "{}", verdict(&self.script, &self.options, &promise()));
    }

    /// False if the step names something that is gone.
    pub fn take(&mut self, line: &str) -> bool {
        if self.is_the_hosts_own_crash(line) {
            return false;
        }
        let step = Step::parse(line.as_bytes()).unwrap_or_else(|why| panic!("`{line}` is no step: {why}"));
        self.take_step(line, &step)
    }

    /// With no trigger at all, the MUD crashes if a player in another shape dies of a spell that they cast at it.
    /// The stub does too, so players do not type that. A trigger that makes them is still caught.
    fn is_the_hosts_own_crash(&self, line: &str) -> bool {
        let Some((caster, target)) = line.split_once("> cast 'fireball' ") else { return false };
        let shape = self.session.character(caster).ok().and_then(|id| self.session.mud().character(id)?.vnum);
        let is_target =
            |vnum| WORLD.lines().any(|row| row.starts_with(&format!("mob {vnum} ")) && row.contains(target));
        shape.is_some_and(is_target)
    }

    pub fn take_all(&mut self, lines: &str) {
        lines.lines().for_each(|line| _ = self.take(line));
    }

    /// `line` stands for the step in the scenario.
    pub fn take_step(&mut self, line: &str, step: &Step) -> bool {
        self.sabotaged |= matches!(step, Step::Panic(_));
        if matches!(step, Step::Reload(_) | Step::Reboot(_)) {
            self.logged.clear();
        }
        let taken = self.session.apply(step);
        match taken {
            Err(Stop::Invalid(_)) => {}
            Err(Stop::Unmet(_)) => self.script += "wait 0\n",
            _ => self.script.extend([line, "\n"]),
        }
        if let Err(Stop::Fault(fault)) = &taken {
            self.require(false, || fault.clone());
        }
        self.judge();
        taken.is_ok()
    }

    fn judge(&mut self) {
        let staff = self.session.character("Cyd").ok();
        let journal = self.session.journal();
        // A reload logs afresh, and a lagged line may ask for one at any step.
        if journal.iter().any(|entry| matches!(entry, Entry::Typed(_, verb) if verb == "triggers")) {
            self.logged.clear();
        }
        for entry in journal {
            match entry {
                Entry::Forced(_, verb) => {
                    self.require(!PRIVILEGED.contains(&&**verb), || format!("a trigger ran {verb}"))
                }
                Entry::Swallowed(who, verb) if Some(*who) == staff && !self.was_disturbed() => {
                    self.require(!PRIVILEGED.contains(&&**verb), || format!("a trigger blocked {verb}"));
                }
                Entry::Log(line) => {
                    let times = self.logged.entry(line.clone()).or_default();
                    *times += 1;
                    let (times, line) = (*times, String::from_utf8_lossy(line));
                    let injected = self.sabotaged && line.contains("injected fault");
                    self.require(injected || !line.contains("internal fault"), || line.to_string());
                    self.require(times <= 32, || format!("this keeps being logged: {line}"));
                }
                _ => {}
            }
        }
    }

    /// Whether the hostile mode did anything in the last step.
    pub fn was_disturbed(&self) -> bool {
        self.session.journal().iter().any(|entry| matches!(entry, Entry::Mischief(_)))
    }

    /// Hundreds of mobs with triggers make a game slow, and show nothing new.
    pub fn is_crowded(&self) -> bool {
        let totals = self.session.mud().totals();
        totals.characters > 100 || totals.objects > 600
    }

    pub fn id(&self, name: &str) -> CharId {
        self.session.character(name).expect("the play has named them")
    }

    /// What they were sent in the last step.
    pub fn seen_by(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.session.seen_by(self.id(name))).into_owned()
    }

    /// Ends the game, which must have leaked nothing. Gives each trigger's label and how often it ran.
    pub fn close(self) -> Vec<(String, u64)> {
        defuse();
        let (coverage, ended) = self.session.finish();
        assert!(ended.is_ok(), "{}", verdict(&self.script, &self.options, &format!("{ended:?}")));
        coverage.into_iter().map(|trigger| (trigger.label, trigger.runs)).collect()
    }
}

/// An injected panic that has not gone off would outlast its game.
fn defuse() {
    control::inject_panic(u32::MAX);
}

fn verdict(script: &str, options: &Options, promise: &str) -> String {
    let plain = if options.plain { " --plain" } else { "" };
    let hostile = options.hostile.map(|seed| format!(" --hostile {seed}")).unwrap_or_default();
    let excuses = "expect log \"injected fault\"\nexpect log \"record skipped\"\nexpect log \"reload refused\"";
    format!("\n{script}{excuses}\n* studioproc test{plain}{hostile}\n* BROKEN: {}", promise.replace('\n', "\n* "))
}
