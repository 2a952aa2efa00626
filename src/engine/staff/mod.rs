//! The `triggers` command and the trace.

pub mod command;
mod source;
mod targets;
pub mod trace;
mod values;
