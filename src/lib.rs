//! studioproc

#[cfg(feature = "cli")]
pub mod area;
pub mod lang;
mod sys;
