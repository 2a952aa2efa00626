//! The integration tests, as one binary.

mod area;
mod build;
mod cheat;
mod check;
mod command;
mod cookbook;
#[cfg(feature = "current-host")]
mod copyover;
mod fmt;
mod hamlet;
mod header;
mod install;
mod language;
mod lsp;
mod manual;
mod map;
mod play;
mod safety;
mod scenario_format;
mod show;
mod state;
mod stub;
mod tutorial;
