//! The trigger engine of the Duris MUD.
//!
//! The MUD links the static library and calls the C exports of [`ffi`]. The
//! other public modules serve the `studioproc` command and the tests.

#[cfg(all(feature = "cli", stub_host))]
pub mod area;
pub mod control;
mod engine;
pub mod ffi;
mod host;
pub mod lang;
#[cfg(all(feature = "cli", stub_host))]
pub mod scenario;
#[cfg(all(feature = "cli", stub_host))]
pub mod stub;
mod sys;
mod world;
