//! Running one play to its verdict.

use memchr::memmem;

use super::file::{Play, Scenario};
use super::session::{Session, Settings, Stop, TriggerRuns};
use super::step::Step;
use super::words::shown;
use crate::control;
use crate::stub::{CURRENT_SHAPE, Entry};

/// Log lines with these in them fail a play that does not expect them.
const ALARMS: [&[u8]; 2] = [b"record skipped", b"internal fault"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// It is for another kind of host.
    Skipped(&'static str),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The step's line, or the play's own for boot and shutdown.
    pub line: u32,
    pub stop: Stop,
    /// What the engine, and the hostile mode, did in the last step.
    pub trace: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub coverage: Vec<TriggerRuns>,
    /// What the play used of which the stub has only the name, such as "the command `trip`".
    pub pretended: Vec<String>,
}

/// Runs a play on this thread, which must be the game thread. `progress` is told each line
/// before it is run.
pub fn run(scenario: &Scenario, play: &Play, settings: &Settings, progress: &dyn Fn(u32)) -> Report {
    let skipped = match (play.host.current, play.host.plain) {
        _ if play.host.ledger && !cfg!(feature = "ledger-host") => Some("needs the host with a ledger"),
        (Some(true), _) if !CURRENT_SHAPE => Some("needs the current host"),
        (Some(false), _) if CURRENT_SHAPE => Some("needs the flat host"),
        (_, Some(false)) if settings.options.plain => Some("needs every hook"),
        _ => None,
    };
    if let Some(reason) = skipped {
        return Report { outcome: Outcome::Skipped(reason), coverage: Vec::new(), pretended: Vec::new() };
    }
    // A play runs as it would in the MUD, untraced. It is deterministic, so a failure is run again for its trace.
    let attempt = |traced| Attempt { scenario, play, settings, progress, traced }.run();
    let mut report = attempt(false);
    if let Outcome::Failed(failure @ Failure { stop: Stop::Unmet(_) | Stop::Fault(_), .. }) = &mut report.outcome
        && let Outcome::Failed(again) = attempt(true).outcome
        && again.line == failure.line
    {
        failure.trace = again.trace;
    }
    report
}

struct Attempt<'a> {
    scenario: &'a Scenario,
    play: &'a Play,
    settings: &'a Settings<'a>,
    progress: &'a dyn Fn(u32),
    traced: bool,
}

impl Attempt<'_> {
    fn run(&self) -> Report {
        let at_play = |stop| Failure { line: self.play.line, stop, trace: Vec::new() };
        (self.progress)(self.play.line);
        let mut pretended = Vec::new();
        let (coverage, result) = match Session::boot(self.scenario, self.play, self.settings) {
            Ok(mut session) => {
                let played = self.play_through(&mut session);
                control::set_trace(false);
                pretended = session.pretended();
                let (coverage, ended) = session.finish();
                (coverage, played.and(ended.map_err(at_play)))
            }
            Err(stop) => (Vec::new(), Err(at_play(stop))),
        };
        Report { outcome: result.map_or_else(Outcome::Failed, |()| Outcome::Passed), coverage, pretended }
    }

    fn play_through(&self, session: &mut Session) -> Result<(), Failure> {
        let judged = self.settings.options.hostile.is_none();
        let expectations = self.play.steps.iter().filter_map(|written| match &written.step {
            Step::Expect(expectation) => expectation.wanted_log(),
            _ => None,
        });
        let wanted: Vec<_> = expectations.collect();
        let mut trace = Vec::new();
        let fail = |line, stop, trace| Err(Failure { line, stop, trace });
        if let Err(stop) = unexpected(session, &wanted) {
            return fail(self.play.line, stop, trace);
        }
        for written in &self.play.steps {
            let expects = matches!(written.step, Step::Expect(_));
            if expects && !judged {
                continue;
            }
            (self.progress)(written.line);
            control::set_trace(self.traced);
            let result = session.apply(&written.step);
            if !expects {
                trace = session.take_trace();
                trace.extend(session.journal().iter().filter_map(|entry| match entry {
                    Entry::Mischief(deed) => Some(format!("the hostile host {deed}")),
                    _ => None,
                }));
            }
            // Mischief may take away what a step names, or what an earlier one was to name.
            let result =
                result.or_else(|stop| if judged || matches!(stop, Stop::Fault(_)) { Err(stop) } else { Ok(()) });
            if let Err(stop) = result.and_then(|()| if expects { Ok(()) } else { unexpected(session, &wanted) }) {
                return fail(written.line, stop, trace);
            }
        }
        Ok(())
    }
}

/// Objects to a skipped record, a panic or a refused reload that no `expect log` matches.
fn unexpected(session: &Session, wanted: &[&[u8]]) -> Result<(), Stop> {
    let holds_any = |line: &[u8], texts: &[&[u8]]| texts.iter().any(|text| memmem::find(line, text).is_some());
    let mut complaints = Vec::new();
    for line in session.new_log_lines().filter(|line| holds_any(line, &ALARMS) && !holds_any(line, wanted)) {
        let origin = session.origin_of(line).map(|origin| format!("\n    at {origin}")).unwrap_or_default();
        complaints.push(format!("\n  | {}{origin}", shown(line)));
    }
    if !complaints.is_empty() {
        return Err(Stop::Unmet(format!(
            "the engine logged this, and no `expect log` matches it:{}",
            complaints.concat()
        )));
    }
    if !session.refusals().is_empty() && !session.new_log_lines().any(|line| holds_any(line, wanted)) {
        return Err(Stop::Unmet(format!("the reload was refused:\n  | {}", session.refusals().join("\n  | "))));
    }
    Ok(())
}
