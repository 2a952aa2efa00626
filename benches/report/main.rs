//! What the engine costs. `docs/performance.md` explains the modes.
//!
//!     cargo bench --bench report [-- <mode>] [--records <n>] [--profiles <folder>] [<case>...]

mod callgrind;
mod cases;
mod compare;
mod counts;
mod hooks;
mod host;
mod measure;
mod storms;
mod words;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use clap::Parser;

use compare::Bench;
use world::Stage;

#[derive(Parser)]
pub struct Arguments {
    /// Counts each case's instructions, and fails if they have grown past the recorded figures
    #[arg(long, group = "mode")]
    instructions: bool,
    /// Counts them, and rewrites the recorded figures
    #[arg(long, group = "mode", conflicts_with_all = ["cases", "records"])]
    record: bool,
    /// Counts the engine's own instructions for each action, condition and event
    #[arg(long, group = "mode")]
    words: bool,
    /// Times the pulses of trigger files that ask for too much
    #[arg(long, group = "mode")]
    storms: bool,
    /// The size of the trigger file
    #[arg(long, default_value_t = 2000)]
    records: i32,
    /// Keeps callgrind's profile of each case in this folder
    #[arg(long)]
    profiles: Option<PathBuf>,
    /// Only these cases; a `*` at the end stands for anything
    cases: Vec<String>,
    /// Set when this program runs itself under callgrind
    #[arg(long, hide = true)]
    under_callgrind: bool,
    /// Cargo passes it to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

impl Arguments {
    pub fn wants(&self, name: &str) -> bool {
        let names = |case: &String| case.strip_suffix('*').map_or(case == name, |start| name.starts_with(start));
        self.cases.is_empty() || self.cases.iter().any(names)
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = if arguments.under_callgrind || !(arguments.words || arguments.instructions || arguments.record) {
        play(&arguments);
        Ok(())
    } else if arguments.words {
        words::report(&callgrind::run(&arguments))
    } else if arguments.record {
        counts::record(&callgrind::run(&arguments))
    } else {
        counts::guard(&callgrind::run(&arguments))
    };
    outcome.inspect_err(|problem| eprintln!("{problem}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play(arguments: &Arguments) {
    let mut stage = Stage::new(arguments.records);
    host::yard_start_instrumenting();
    if arguments.words {
        words::play(arguments, &mut stage);
    } else if arguments.storms {
        storms::play(arguments, &mut stage);
    } else {
        let mut bench = Bench::new(arguments, &mut stage);
        for group in [cases::with_targets, cases::drop_in, cases::procs, cases::language, hooks::all] {
            group(&mut bench);
        }
        if !arguments.under_callgrind && arguments.wants("loading") {
            loading(&mut stage);
        }
    }
    stage.mud.check().expect("the world is sound");
}

/// Boot and reload, which have no counterpart in C.
fn loading(stage: &mut Stage) {
    println!();
    let _folder = stage.mud.enter_folder().unwrap();
    for records in [2000, 20_000] {
        let (text, triggers) = (world::ordinary(records), records as isize * 3);
        let boot = |_| {
            stage.mud.write_triggers(b"").unwrap();
            // The boot that drops the records takes a census, which the next one frees.
            host::studioproc_boot();
            host::studioproc_boot();
            stage.mud.write_triggers(text.as_bytes()).unwrap();
            let (held, start) = (measure::BYTES_HELD.load(Relaxed), Instant::now());
            host::studioproc_boot();
            (start.elapsed(), (measure::BYTES_HELD.load(Relaxed) - held) / triggers)
        };
        let (time, bytes) = (0..9).map(boot).min().unwrap();
        assert!(bytes > 0, "something else was freed meanwhile");
        assert_eq!(studioproc::control::coverage().len() as isize, triggers, "boot loads every trigger");
        let reload = |_| {
            let start = Instant::now();
            stage.mud.reload().unwrap();
            start.elapsed()
        };
        let reload = (0..5).map(reload).min().unwrap();
        println!("{triggers} triggers: boot {time:.1?}, {bytes} bytes a trigger, reload {reload:.1?}");
    }
}
