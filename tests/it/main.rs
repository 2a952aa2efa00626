//! The integration tests, as one binary.

mod build;
mod install;
