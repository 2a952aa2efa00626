//! A safe driver for the stub world in `legacy_stub`, the small MUD in which the tools and
//! tests run the engine.
//!
//! A process has one [`Mud`] at a time, always on the same thread. Rooms are vnums here.

mod blueprint;
mod census;
mod colour;
mod deeds;
mod ids;
mod journal;
mod mud;
mod process;
mod raw;
mod views;
mod world;

pub use census::{Belonging, Census, Resident};
pub use colour::{with_ansi, without_colour};
pub use deeds::Place;
pub use ids::{CharId, ItemId};
pub use journal::Entry;
pub use mud::{CURRENT_SHAPE, Mud, Options, Visit};
pub use process::{Child, Death, on_game_thread};
pub use raw::{Kind, Table, Totals};
pub use views::{Character, Holder, POSITIONS};
pub use world::*;
