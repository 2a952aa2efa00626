//! `studioproc test`: runs scenarios, each play in a process of its own.

mod cheat;

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::thread;

use serde::{Deserialize, Serialize};
use studioproc::area::Checkout;
use studioproc::scenario::{self, Failure, Outcome, Play, RealWorld, Report, Scenario, Settings, Stop};
use studioproc::stub::{Child, Options};

use crate::console::count;
use crate::paths;

/// The most lines of trace that a failure shows, from the end.
const TRACE_LINES: usize = 60;

/// Run scenarios in the stub world, without booting the MUD
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  studioproc test gate.scenario                 Run one file's plays
  studioproc test zones/ --coverage             Run a folder, and list triggers that never ran
  studioproc test gate.scenario --mud ~/duris   Use that checkout's rooms, mobs, objects and names
  studioproc test gate.scenario --only sigil    Run the plays with `sigil` in their titles
  studioproc test gate.scenario --cheat         Also try to cheat at each play

Exit status: 0 all passed, 1 a play failed or was cheated, 2 a file could not be read or understood.")]
pub struct Args {
    /// Scenario files, or folders to search for .scenario files
    #[arg(required = true, value_name = "FILE OR FOLDER")]
    paths: Vec<PathBuf>,
    /// Take rooms, mobs, objects and names from this Duris checkout [default, for a scenario
    /// without rooms: the one that holds it, or that you are in]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    mud: Option<PathBuf>,
    /// List the triggers that no play ran
    #[arg(long)]
    coverage: bool,
    /// Replay each play as a cheating player would, and print the cheats that work
    #[arg(long, conflicts_with = "hostile")]
    cheat: bool,
    /// Imitate a host that has only the drop-in hooks
    #[arg(long)]
    plain: bool,
    /// Let the host kill, move and free things at will, and judge only the engine's safety
    #[arg(long, value_name = "SEED")]
    hostile: Option<u64>,
    /// Run only the plays whose titles hold this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Fail a play that runs longer than this, in real time
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// How many plays to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Name only the plays that fail
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> ExitCode {
    match test(&args) {
        Ok(tally) if tally.unreadable + tally.invalid > 0 => ExitCode::from(2),
        Ok(tally) => ExitCode::from(u8::from(tally.failed + tally.cheats.len() > 0)),
        Err(problem) => {
            if problem.kind() != io::ErrorKind::BrokenPipe {
                eprintln!("error: {problem}");
            }
            ExitCode::from(2)
        }
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
    /// Plays that name something that does not exist.
    invalid: usize,
    unreadable: usize,
    /// Whether each trigger ran, by its file, line and label.
    triggers: BTreeMap<(String, u32, String), bool>,
    /// How much `--cheat` found to try, and the identities of the cheats that worked.
    rewards: usize,
    locks: usize,
    variations: usize,
    cheats: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Verdict {
    Passed,
    Skipped,
    Failed,
    /// The play names something that does not exist.
    Invalid,
}

/// What the process that ran a play says of it.
#[derive(Serialize, Deserialize)]
struct Answer {
    verdict: Verdict,
    /// What follows the play's title.
    details: String,
    /// The commands and spells that it used, and that do nothing in the stub.
    pretended: Vec<String>,
    /// Each trigger's file, line and label, and whether it ran.
    triggers: Vec<(String, u32, String, bool)>,
    search: cheat::Search,
}

impl Answer {
    fn new(verdict: Verdict, details: String) -> Self {
        Self { verdict, details, pretended: Vec::new(), triggers: Vec::new(), search: cheat::Search::default() }
    }
}

fn test(args: &Args) -> io::Result<Tally> {
    let mut tally = Tally::default();
    let mut files = Vec::new();
    for path in &args.paths {
        match paths::files(path, "scenario") {
            Ok(found) => files.extend(found),
            Err(problem) => {
                eprintln!("error: {problem}");
                tally.unreadable += 1;
            }
        }
    }
    let mud = args.mud.clone().or_else(|| checkout_for(&files));
    let real = mud.as_deref().map(RealWorld::read).transpose().map_err(io::Error::other)?;
    let triggers = real.as_ref().map_or(Ok(None), RealWorld::triggers).map_err(io::Error::other)?;
    // A child that crashes cannot clear up after itself.
    let scratch = tempfile::TempDir::with_prefix("studioproc-test-")?;

    Child::prepare_for_many();
    let jobs = args.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let mut running = VecDeque::new();
    for file in files {
        let Some(scenario) = read(&file).map(Rc::new) else {
            tally.unreadable += 1;
            continue;
        };
        let real = real.as_ref().filter(|_| args.mud.is_some() || !scenario.has_rooms());
        let settings = Settings {
            world: real.map(|real| &real.world),
            triggers: real.and_then(|_| triggers.clone()),
            options: Options {
                plain: args.plain,
                hostile: args.hostile,
                scratch: Some(scratch.path().into()),
                ..Options::default()
            },
        };
        for (index, play) in scenario.plays.iter().enumerate() {
            if args.only.as_ref().is_some_and(|text| !play.title.contains(text)) {
                continue;
            }
            if running.len() == jobs {
                running.pop_front().map_or(Ok(()), |oldest| tally.add(oldest, args))?;
            }
            let child = Child::spawn(args.timeout, |progress| {
                let report = scenario::run(&scenario, play, &settings, &|line| progress.store(line, Ordering::Relaxed));
                progress.store(play.line, Ordering::Relaxed);
                serde_json::to_vec(&answer(&scenario, play, &settings, report, args)).unwrap_or_default()
            });
            running.push_back((scenario.clone(), index, child?));
        }
    }
    running.into_iter().try_for_each(|play| tally.add(play, args))?;
    if let (Some(text), 0) = (&args.only, tally.passed + tally.failed + tally.skipped + tally.invalid) {
        return Err(io::Error::other(format!("no play has `{text}` in its title")));
    }
    tally.summarise(args).map(|()| tally)
}

/// The checkout that holds a scenario with no rooms of its own, or else that the user is in.
fn checkout_for(files: &[PathBuf]) -> Option<PathBuf> {
    let lacks_rooms = |file: &PathBuf| Scenario::read(file).is_ok_and(|scenario| !scenario.has_rooms());
    let here = || Checkout::root_of(Path::new(".")).filter(|_| files.iter().any(lacks_rooms));
    files.iter().find_map(|file| RealWorld::around(file)).or_else(here)
}

fn read(file: &Path) -> Option<Scenario> {
    match Scenario::read(file) {
        Ok(scenario) if !scenario.plays.is_empty() => return Some(scenario),
        Ok(_) => eprintln!("error: {}: it has no `== play <title>` section", file.display()),
        Err(errors) => errors.iter().for_each(|error| eprintln!("error: {error}")),
    }
    None
}

fn answer(scenario: &Scenario, play: &Play, settings: &Settings, report: Report, args: &Args) -> Answer {
    let mut answer = match &report.outcome {
        Outcome::Passed if args.cheat => match cheat::search(scenario, play, settings, args.timeout) {
            Ok(search) => Answer { search, ..Answer::new(Verdict::Passed, String::new()) },
            Err(problem) => Answer::new(Verdict::Invalid, format!("\n  error: {problem}\n")),
        },
        Outcome::Passed => Answer::new(Verdict::Passed, String::new()),
        Outcome::Skipped(reason) => Answer::new(Verdict::Skipped, format!(" ({reason})")),
        Outcome::Failed(failure) => {
            let verdict = if let Stop::Invalid(_) = failure.stop { Verdict::Invalid } else { Verdict::Failed };
            Answer::new(verdict, explain(scenario, play, failure))
        }
    };
    answer.pretended = report.pretended;
    for trigger in report.coverage.into_iter().filter(|_| args.coverage) {
        // Two scenarios may reach one file by different paths.
        let path = if trigger.path == scenario.path { trigger.path.display().to_string() } else { tidy(&trigger.path) };
        answer.triggers.push((path, trigger.line, trigger.label, trigger.runs > 0));
    }
    answer
}

/// The place and text of a line of the play.
fn quote(scenario: &Scenario, play: &Play, line: u32) -> String {
    let written = play.steps.iter().find(|written| written.line == line);
    let text = written
        .map_or_else(|| format!("== play {}", play.title).into(), |written| String::from_utf8_lossy(&written.text));
    format!("\n  {}:{line}: {text}\n", scenario.path.display())
}

fn explain(scenario: &Scenario, play: &Play, failure: &Failure) -> String {
    let account = match &failure.stop {
        Stop::Invalid(problem) => format!("error: {problem}"),
        Stop::Unmet(fact) => format!("but {fact}"),
        Stop::Fault(faults) => format!("this would have harmed the MUD:\n  | {}", faults.replace('\n', "\n  | ")),
    };
    let mut text = quote(scenario, play, failure.line) + "  " + &account.replace('\n', "\n  ") + "\n";
    if matches!(failure.stop, Stop::Invalid(_)) || failure.line == play.line {
        return text;
    }
    let left_out = failure.trace.len().saturating_sub(TRACE_LINES);
    text += &match (failure.trace.len(), left_out) {
        (0, _) => "  trace of the last step: no trigger matched\n".into(),
        (_, 0) => "  trace of the last step:\n".into(),
        _ => format!("  trace of the last step, without its first {left_out} lines:\n"),
    };
    text.extend(failure.trace[left_out..].iter().map(|line| format!("    {line}\n")));
    text
}

impl Tally {
    fn add(&mut self, (scenario, index, child): (Rc<Scenario>, usize, Child), args: &Args) -> io::Result<()> {
        let play = &scenario.plays[index];
        let Answer { verdict, details, pretended, triggers, search } = match child.wait()? {
            Ok(answer) => serde_json::from_slice(&answer)?,
            Err(death) => {
                let place = quote(&scenario, play, death.progress.max(play.line));
                Answer::new(Verdict::Failed, format!("{place}  {death}\n"))
            }
        };
        for (path, line, label, ran) in triggers {
            *self.triggers.entry((path, line, label)).or_default() |= ran;
        }
        let (total, word) = match verdict {
            Verdict::Passed => (&mut self.passed, if search.findings.is_empty() { "ok" } else { "CHEATED" }),
            Verdict::Skipped => (&mut self.skipped, "skipped"),
            Verdict::Failed => (&mut self.failed, "FAILED"),
            Verdict::Invalid => (&mut self.invalid, "ERROR"),
        };
        *total += 1;
        self.rewards += search.rewards;
        self.locks += search.locks;
        self.variations += search.variations;
        if args.quiet && matches!(verdict, Verdict::Passed | Verdict::Skipped) && search.findings.is_empty() {
            return Ok(());
        }

        let mut out = io::BufWriter::new(io::stdout());
        writeln!(out, "{word:<7} {}: {}{details}", scenario.path.display(), play.title)?;
        if !pretended.is_empty() {
            writeln!(out, "  note: only the real MUD gives an effect to {}", pretended.join(", "))?;
        }
        for finding in search.findings {
            if !self.cheats.insert(finding.identity) {
                writeln!(out, "  by a cheat that is shown above")?;
                continue;
            }
            writeln!(out)?;
            for line in finding.scenario.split_inclusive(|&byte| byte == b'\n') {
                out.write_all(&[b"    ", line].concat())?;
            }
            writeln!(out)?;
        }
        out.flush()
    }

    fn summarise(&self, args: &Args) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout());
        if args.coverage {
            let idle: Vec<_> = self.triggers.iter().filter(|(_, ran)| !**ran).map(|(trigger, _)| trigger).collect();
            writeln!(out, "\n{} of {} triggers ran", self.triggers.len() - idle.len(), self.triggers.len())?;
            idle.iter().try_for_each(|(path, line, label)| writeln!(out, "never ran: {path}:{line}: {label}"))?;
        }
        write!(out, "\n{} passed, {} failed", self.passed, self.failed)?;
        for (count, what) in [(self.skipped, "skipped"), (self.invalid + self.unreadable, "not understood")] {
            if count > 0 {
                write!(out, ", {count} {what}")?;
            }
        }
        writeln!(out)?;
        if args.cheat {
            let (rewards, locks) = (count(self.rewards, "reward"), count(self.locks, "lock"));
            let (cheats, variations) = (count(self.cheats.len(), "hole"), count(self.variations, "cheat"));
            writeln!(out, "{cheats} found; tried {variations} on {rewards} and {locks}")?;
        }
        out.flush()
    }
}

/// Without links and `..`, and relative to the working directory if it is inside that.
fn tidy(path: &Path) -> String {
    paths::nearby(&paths::identity(path)).display().to_string()
}
