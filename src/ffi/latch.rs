//! The engine belongs to the thread that booted it.

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::sync::OnceCell;

use crate::engine::Engine;
use crate::hint::likely;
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
    // SAFETY: this is the thread that made the latch, and the engine is changed only while nothing is using it.
    likely(this_thread() == GAME_THREAD.load(Relaxed))
        .then(|| unsafe { (&*LATCH.get_unchecked().engine.get(), Duris::new()) })
}

/// Changes the engine, on the game thread and outside any entry point. Says whether it could.
pub fn between_calls(change: impl FnOnce(&mut Engine, &Duris)) -> bool {
    let Some((_, duris)) = game().filter(|(engine, _)| !engine.is_busy()) else { return false };
    // SAFETY: this is the game thread, no entry point is on its stack, and `change` cannot call the host.
    change(unsafe { &mut *LATCH.get_unchecked().engine.get() }, &duris);
    true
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
    let renewed = between_calls(|engine, duris| {
        if !engine.is_bound(duris) {
            *engine = Engine::default();
        }
    });
    renewed.then(|| latch.boots.replace(latch.boots.get() + 1) + 1)
}
