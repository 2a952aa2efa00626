//! The host's calls, turned into events. One file for each family.

pub mod arrivals;
pub mod combat;
pub mod commands;
pub mod death;
pub mod decay;
pub mod deeds;
pub mod departures;
pub mod fights;
pub mod in_progress;
pub mod items;
pub mod locks;
pub mod moves;
pub mod procs;
pub mod repop;
pub mod speech;
pub mod ticks;
mod walks;
