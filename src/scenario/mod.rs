//! Scenario files: scripted play in the stub world, with expectations.
//!
//! [`Scenario::parse`] reads one, [`run`] runs one of its plays in this process, and a
//! [`Session`] takes steps one at a time.
#![forbid(unsafe_code)]

// Reading.
mod checkout;
mod expectation;
mod file;
mod reader;
mod step;
mod traits;
mod triggers;
mod words;
mod world;

// Playing.
mod judge;
mod perform;
mod run;
mod session;

pub use checkout::RealWorld;
pub use expectation::Expectation;
pub use file::{Error, Host, Play, Scenario, WorldSection, WrittenStep};
pub use run::{Failure, Outcome, Report, run};
pub use session::{Session, Settings, Stop, TriggerRuns};
pub use step::{STEP_KEYWORDS, Step, Whereabouts};
pub use triggers::Triggers;
