//! The engine belongs to the thread that booted it.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use once_cell::sync::OnceCell;

use crate::engine::Engine;
use crate::host::Duris;

struct Latch {
    thread: libc::pthread_t,
    boots: Cell<u32>,
    /// Each entry point on the stack shares it, so it can be changed only between them.
    engine: RefCell<Engine>,
}

// SAFETY: other threads read only `thread`, which never changes.
unsafe impl Sync for Latch {}
// SAFETY: the latch lives in a static, and is never moved or dropped.
unsafe impl Send for Latch {}

static LATCH: OnceCell<Latch> = OnceCell::new();

fn this_thread() -> libc::pthread_t {
    // SAFETY: it takes nothing and always succeeds.
    unsafe { libc::pthread_self() }
}

/// Runs `body` on the game thread after boot. Anywhere else, or if it panics, gives `None`.
fn latched<R>(body: impl FnOnce(&Latch, &mut Duris) -> Option<R>) -> Option<R> {
    let latch = LATCH.get().filter(|latch| latch.thread == this_thread())?;
    // SAFETY: this is the thread that booted, which the host does once its tables are loaded.
    catch_unwind(AssertUnwindSafe(|| body(latch, &mut unsafe { Duris::new() }))).ok()?
}

/// Lends the engine and the host to `body`.
pub fn with_game<R>(body: impl FnOnce(&Engine, &mut Duris) -> Option<R>) -> Option<R> {
    latched(|latch, duris| body(&*latch.engine.try_borrow().ok()?, duris))
}

/// Changes the engine, unless an entry point is on the stack. Says whether it could.
pub fn between_calls(change: impl FnOnce(&mut Engine, &Duris)) -> bool {
    latched(|latch, duris| latch.engine.try_borrow_mut().ok().map(|mut engine| change(&mut engine, duris))).is_some()
}

/// Latches this thread if none is, and says which boot this is. `None` on another thread or inside an entry point.
///
/// A second boot of a world that is still bound keeps the engine's state. A world that was loaded anew gets a new engine.
pub fn boot() -> Option<u32> {
    let latch = LATCH.get_or_init(|| Latch { thread: this_thread(), boots: Cell::new(0), engine: RefCell::default() });
    let renewed = between_calls(|engine, duris| {
        if !engine.is_bound(duris) {
            *engine = Engine::default();
        }
    });
    renewed.then(|| latch.boots.replace(latch.boots.get() + 1) + 1)
}
