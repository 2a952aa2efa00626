//! The engine belongs to the thread that booted it.

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::sync::OnceCell;

use crate::engine::Engine;
use crate::host::Duris;

struct Latch {
    boots: Cell<u32>,
    engine: UnsafeCell<Engine>,
}

// SAFETY: it is touched only by the thread that made it.
unsafe impl Sync for Latch {}
// SAFETY: the latch lives in a static, and is never moved or dropped.
unsafe impl Send for Latch {}

static LATCH: OnceCell<Latch> = OnceCell::new();
/// The thread that made the latch, or 0. Only that thread can find itself here, so no ordering is needed.
static GAME_THREAD: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
fn this_thread() -> usize {
    // SAFETY: it always succeeds.
    unsafe { libc::pthread_self() as usize }
}

/// The engine and the host, on the game thread after boot.
#[inline(always)]
pub fn game() -> Option<(&'static Engine, Duris)> {
    // SAFETY: this is the game thread.
    (this_thread() == GAME_THREAD.load(Relaxed)).then(|| unsafe { checked() })
}

/// # Safety
/// This is the game thread.
#[inline(always)]
pub unsafe fn checked() -> (&'static Engine, Duris) {
    // SAFETY: that thread made the latch, and `boot` replaces the engine only while no entry point is using it.
    unsafe { (&*LATCH.get_unchecked().engine.get(), Duris::new()) }
}

/// Latches this thread if none is, and says which boot this is. `None` on another thread or inside an entry point.
///
/// A second boot of a world that is still bound keeps the engine's state. A world that was loaded anew gets a new engine.
pub fn boot() -> Option<u32> {
    let latch = LATCH.get_or_init(|| {
        let latch = Latch { boots: Cell::new(0), engine: UnsafeCell::default() };
        GAME_THREAD.store(this_thread(), Relaxed);
        latch
    });
    let (engine, duris) = game().filter(|(engine, _)| !engine.is_busy())?;
    if !engine.is_bound(&duris) {
        // SAFETY: this is the game thread, and no entry point is on its stack.
        unsafe { *latch.engine.get() = Engine::default() };
    }
    latch.boots.set(latch.boots.get() + 1);
    Some(latch.boots.get())
}
