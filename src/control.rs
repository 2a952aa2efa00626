//! What the tools and tests ask of a running engine. Like the exports, these
//! do nothing before boot or on another thread.

pub use crate::engine::{Coverage, TRIGGER_FILE};

use crate::engine::hazard;
use crate::ffi::game;

/// Starts or stops keeping a trace of every record.
pub fn set_trace(on: bool) {
    if let Some((engine, _)) = game() {
        engine.trace_everything(on);
    }
}

/// The trace since it was last taken.
pub fn take_trace() -> Vec<String> {
    game().map(|(engine, _)| engine.take_trace()).unwrap_or_default()
}

/// As the staff command does it: the summary, or why nothing changed.
pub fn reload() -> Result<String, Vec<String>> {
    let outcome = game().and_then(|(engine, mut duris)| engine.enter(&mut duris, hazard::ALL, |cx| cx.reload()));
    outcome.unwrap_or_else(|| Err(vec!["the engine is not running".into()]))
}

pub fn coverage() -> Vec<Coverage> {
    game().map(|(engine, _)| engine.coverage()).unwrap_or_default()
}

/// Between entry points: no depth, no latch held, and no waiting run that nothing will resume.
pub fn audit() -> Result<(), String> {
    game().map_or(Ok(()), |(engine, _)| engine.audit())
}

/// Makes the engine panic instead of making a host call, after that many more.
#[cfg(stub_host)]
pub fn inject_panic(after_host_calls: u32) {
    if let Some((_, mut duris)) = game() {
        duris.inject_panic(after_host_calls);
    }
}
