//! What the tools and tests ask of a running engine. Like the exports, these
//! do nothing before boot or on another thread.

pub use crate::engine::{Coverage, TRIGGER_FILE};

use crate::ffi::with_game;
use crate::lang::Hazards;

/// Starts or stops keeping a trace of every record.
pub fn set_trace(on: bool) {
    with_game(|engine, _| {
        engine.trace_everything(on);
        Some(())
    });
}

/// The trace since it was last taken.
pub fn take_trace() -> Vec<String> {
    with_game(|engine, _| Some(engine.take_trace())).unwrap_or_default()
}

/// As the staff command does it: the summary, or why nothing changed.
pub fn reload() -> Result<String, Vec<String>> {
    let outcome = with_game(|engine, duris| engine.enter(duris, Hazards::ALL, |cx| cx.reload()));
    outcome.unwrap_or_else(|| Err(vec!["the engine is not running".into()]))
}

pub fn coverage() -> Vec<Coverage> {
    with_game(|engine, _| Some(engine.coverage())).unwrap_or_default()
}

/// Between entry points: no depth, no latch held, and no waiting run that nothing will resume.
pub fn audit() -> Result<(), String> {
    with_game(|engine, _| Some(engine.audit())).unwrap_or(Ok(()))
}

/// Makes the engine panic instead of making a host call, after that many more.
#[cfg(stub_host)]
pub fn inject_panic(after_host_calls: u32) {
    with_game(|_, duris| {
        duris.inject_panic(after_host_calls);
        Some(())
    });
}
