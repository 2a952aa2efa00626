//! The integration tests, as one binary.

mod build;
mod install;
mod play;
mod scenario_format;
mod stub;
mod header;
