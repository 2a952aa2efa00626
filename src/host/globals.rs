//! The exported variables. The host reads them, perhaps on any thread.
#![allow(non_upper_case_globals)]

use std::sync::atomic::{AtomicI32, AtomicU32};

/// Triggers loaded. 0 means that the engine is idle.
#[unsafe(no_mangle)]
pub static studioproc_count: AtomicI32 = AtomicI32::new(0);

/// One bit for each hook compiled into the host. Set before `main`.
#[unsafe(no_mangle)]
pub static studioproc_hooks: AtomicU32 = AtomicU32::new(0);

/// The hooks that the loaded triggers need.
#[unsafe(no_mangle)]
pub static studioproc_listening: AtomicU32 = AtomicU32::new(0);
