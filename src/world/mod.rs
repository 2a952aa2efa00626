//! What the engine needs from a MUD.
//!
//! Reads borrow the [`World`], and effects take it mutably, because any effect
//! may run the host's own code, which may call back and may move, kill or free
//! anything. A list that is being walked therefore cannot be acted on: collect
//! it first.

mod attributes;
mod census;
mod chars;
mod combat;
mod effects;
mod handles;
mod items;
mod objects;
mod output;
mod procs;
mod rules;
mod saves;
mod store;
mod tables;

pub use attributes::*;
pub use census::*;
pub use chars::*;
pub use combat::*;
pub use effects::*;
pub use handles::*;
pub use items::*;
pub use objects::*;
pub use output::*;
pub use procs::*;
pub use rules::*;
pub use saves::*;
pub use store::*;
pub use tables::*;

/// What an effect unwinds with when the host threw an exception.
pub struct HostThrew;

/// Runs `body` and then `undo`, even if the host throws or the engine panics in between.
pub fn undoing<C>(context: &mut C, body: impl FnOnce(&mut C), undo: impl FnOnce(&mut C)) {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| body(context)));
    undo(context);
    outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload));
}

pub trait World:
    Tables
    + Words
    + Census
    + Chars
    + Objects
    + Store
    + Saves
    + Output
    + Items
    + Effects
    + Procs
    + Rules
    + Attributes
    + Combat
{
}
