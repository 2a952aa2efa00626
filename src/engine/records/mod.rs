//! The loaded file: reading it, binding its records to the host's prototypes and rooms, and finding them again.

pub mod binding;
pub mod entry;
pub mod homes;
pub mod hooks;
pub mod index;
pub mod load;
pub mod replaceable;
pub mod slot;
pub mod verbs;
