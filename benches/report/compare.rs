//! Measures the engine beside C, once both have shown that they do the same job.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use studioproc::control;
use studioproc::stub::{Entry, without_colour};

use crate::Arguments;
use crate::callgrind::{counted_calls, end_of_count};
use crate::host::*;
use crate::measure::{ALLOCATIONS, repeat, timed};
use crate::world::Stage;

const SAMPLES: u32 = 25;
const SAMPLE_TIME: Duration = Duration::from_millis(2);

/// One way to do a case's job.
pub struct Side<'a> {
    call: Box<dyn FnMut() -> i32 + 'a>,
    proof: Box<dyn FnMut() + 'a>,
}

impl<'a> Side<'a> {
    /// `call` is what is measured, and gives the proc's or the hook's answer.
    pub fn new(call: impl FnMut() -> i32 + 'a) -> Self {
        Self::boxed(Box::new(call))
    }

    pub fn boxed(call: Box<dyn FnMut() -> i32 + 'a>) -> Self {
        Self { call, proof: Box::new(|| {}) }
    }

    /// For a call that shows nothing by itself: `proof` prints its counter, or sets off what it did not.
    pub fn shown_by(self, proof: impl FnMut() + 'a) -> Self {
        Self { proof: Box::new(proof), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub name: &'a str,
    /// Those who are in this room are compared afterwards.
    pub room: i32,
    /// The fewest calls that make a fair sample.
    pub batch: u32,
    /// The figures are for one job, of which a call does this many.
    pub jobs: u32,
    /// How many triggers run in a call, on average.
    pub firings: f64,
    /// The two sides roll their own dice, so only the kinds of line are compared, and not their order or number.
    pub is_random: bool,
    /// The multiple of C that the engine should stay within.
    pub target: Option<f64>,
}

impl<'a> Case<'a> {
    pub fn new(name: &'a str, room: i32, firings: f64) -> Self {
        Self { name, room, batch: 1000, jobs: 1, firings, is_random: false, target: None }
    }
}

/// What a batch of calls did, as far as anybody in the game could tell.
#[derive(Debug, PartialEq)]
struct Outcome {
    answers: i32,
    /// Each with its reader.
    lines: Vec<(String, String)>,
    people: Census,
}

pub struct Bench<'a> {
    arguments: &'a Arguments,
    pub stage: &'a mut Stage,
}

impl<'a> Bench<'a> {
    pub fn new(arguments: &'a Arguments, stage: &'a mut Stage) -> Self {
        if !arguments.under_callgrind {
            let heads = ["case", "engine ns", "allocations", "C ns", "target", "engine/C"];
            println!("{:<18}{:>12}{:>13}{:>12}{:>8}{:>10}", heads[0], heads[1], heads[2], heads[3], heads[4], heads[5]);
        }
        Self { arguments, stage }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.arguments.wants(name)
    }

    pub fn compare<'s>(&mut self, case: Case, mut engine: Side<'s>, mut c: Side<'s>) {
        if !self.wants(case.name) {
            return;
        }
        let (ours, theirs) = (self.trial(case, &mut engine), self.trial(case, &mut c));
        assert!(ours == theirs, "{}: the engine and C differ\n{}\n{}", case.name, brief(&ours), brief(&theirs));
        assert!(ours.answers != 0 || !ours.lines.is_empty(), "{}: neither side shows that it did anything", case.name);
        if self.arguments.under_callgrind {
            for (variant, side) in [("engine", &mut engine), ("c", &mut c)] {
                timed(case.batch, &mut side.call);
                counted_calls(case.batch, &mut side.call);
                end_of_count(case.name, variant, case.batch * case.jobs, 0);
            }
        } else {
            time(case, &mut engine, &mut c);
        }
        yard_restore(case.room);
    }

    /// Plays a batch with the stub's real output.
    fn trial(&mut self, case: Case, side: &mut Side) -> Outcome {
        let mud = &mut self.stage.mud;
        yard_restore(case.room);
        // The last case may have used up this pulse's budget.
        mud.pulse(1);
        mud.seed(1);
        mud.take_journal();
        yard_only_count_output(false);
        let answers = repeat(case.batch, &mut side.call);
        let people = yard_census(case.room);
        (side.proof)();
        yard_only_count_output(true);
        let mut lines = Vec::new();
        for entry in mud.take_journal() {
            match entry {
                Entry::Output(reader, text) => {
                    let text = String::from_utf8_lossy(&without_colour(&text)).into_owned();
                    lines.extend(text.lines().map(|line| (format!("{reader:?}"), line.trim().to_owned())));
                }
                Entry::Log(line) => panic!("{}: {}", case.name, String::from_utf8_lossy(&line)),
                _ => {}
            }
        }
        lines.sort_by(|one, other| one.0.cmp(&other.0));
        if case.is_random {
            lines.sort();
            lines.dedup();
        }
        Outcome { answers, lines, people }
    }
}

fn brief(outcome: &Outcome) -> String {
    let Outcome { answers, lines, people } = outcome;
    format!(
        "answers {answers}, {people:?}, {} lines: {:?} ... {:?}",
        lines.len(),
        &lines[..lines.len().min(4)],
        lines.last()
    )
}

pub fn firings() -> u64 {
    control::coverage().iter().map(|trigger| trigger.runs).sum()
}

fn time<'s>(case: Case, engine: &mut Side<'s>, c: &mut Side<'s>) {
    let [our_calls, their_calls] = [&mut *engine, &mut *c]
        .map(|side| case.batch * (SAMPLE_TIME.div_duration_f64(timed(case.batch, &mut side.call)) as u32).max(1));
    let (fired, mut allocations) = (firings(), 0);
    // The sides take turns, and each keeps the sample that the machine's other work disturbed least.
    let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
    for _ in 0..SAMPLES {
        let before = ALLOCATIONS.load(Relaxed);
        ours = ours.min(timed(our_calls, &mut engine.call));
        allocations += ALLOCATIONS.load(Relaxed) - before;
        theirs = theirs.min(timed(their_calls, &mut c.call));
    }
    let each = |total: f64| total / f64::from(our_calls * SAMPLES);
    let fired = each((firings() - fired) as f64);
    let (name, due) = (case.name, case.firings);
    assert!((fired - due).abs() <= due / 10.0, "{name}: {fired} triggers ran in a measured call, and {due} should");
    let [ours, theirs] =
        [(ours, our_calls), (theirs, their_calls)].map(|(t, n)| t.as_secs_f64() * 1e9 / f64::from(n * case.jobs));
    let target = case.target.map_or("-".into(), |target| target.to_string());
    println!(
        "{name:<18}{ours:>12.1}{:>13.2}{theirs:>12.1}{target:>8}{:>10.2}",
        each(allocations as f64 / f64::from(case.jobs)),
        ours / theirs
    );
}
