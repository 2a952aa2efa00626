//! The engine belongs to the thread that booted it.

use std::cell::{Cell, UnsafeCell};

use once_cell::sync::OnceCell;

use crate::engine::Engine;
use crate::host::Duris;

struct Latch {
    thread: libc::pthread_t,
    boots: Cell<u32>,
    engine: UnsafeCell<Engine>,
}

// SAFETY: `thread` never changes, and the rest is touched only by that thread.
unsafe impl Sync for Latch {}
// SAFETY: the latch lives in a static, and is never moved or dropped.
unsafe impl Send for Latch {}

static LATCH: OnceCell<Latch> = OnceCell::new();

#[inline(always)]
fn this_thread() -> libc::pthread_t {
    // SAFETY: it always succeeds.
    unsafe { libc::pthread_self() }
}

/// The engine and the host, on the game thread after boot.
#[inline(always)]
pub fn game() -> Option<(&'static Engine, Duris)> {
    let thread = this_thread();
    let latch = LATCH.get().filter(|latch| latch.thread == thread)?;
    // SAFETY: this is the game thread, and `boot` replaces the engine only while no entry point is using it.
    Some(unsafe { (&*latch.engine.get(), Duris::new()) })
}

/// # Safety
/// [`game`] has just succeeded on this thread.
#[inline(always)]
pub unsafe fn checked() -> (&'static Engine, Duris) {
    // SAFETY: the caller's promise, and as in `game`.
    unsafe { (&*LATCH.get_unchecked().engine.get(), Duris::new()) }
}

/// Latches this thread if none is, and says which boot this is. `None` on another thread or inside an entry point.
///
/// A second boot of a world that is still bound keeps the engine's state. A world that was loaded anew gets a new engine.
pub fn boot() -> Option<u32> {
    let latch =
        LATCH.get_or_init(|| Latch { thread: this_thread(), boots: Cell::new(0), engine: UnsafeCell::default() });
    let (engine, duris) = game().filter(|(engine, _)| !engine.is_busy())?;
    if !engine.is_bound(&duris) {
        // SAFETY: this is the game thread, and no entry point is on its stack.
        unsafe { *latch.engine.get() = Engine::default() };
    }
    latch.boots.set(latch.boots.get() + 1);
    Some(latch.boots.get())
}
