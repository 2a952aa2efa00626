//! The integration tests, as one binary.

mod area;
mod build;
mod check;
mod hamlet;
mod header;
mod install;
mod language;
mod lsp;
mod play;
mod scenario_format;
mod stub;
