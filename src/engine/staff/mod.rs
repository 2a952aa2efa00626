//! The `triggers` command and the trace.

pub mod command;
pub mod trace;
