//! studioproc

pub mod lang;
mod sys;
