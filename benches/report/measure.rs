//! Timing, counting instructions and counting allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
/// As malloc lays them out, with its header.
pub static BYTES_HELD: AtomicIsize = AtomicIsize::new(0);

struct Counting;

/// Only the main thread allocates, so there is no need to pay for an atomic addition.
fn note(block: *mut u8, sign: isize) {
    // SAFETY: a live block from malloc.
    let size = unsafe { libc::malloc_usable_size(block.cast()) } as isize + 8;
    BYTES_HELD.store(BYTES_HELD.load(Relaxed) + sign * size, Relaxed);
    ALLOCATIONS.store(ALLOCATIONS.load(Relaxed) + usize::from(sign > 0), Relaxed);
}

// SAFETY: every call goes to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        let block = unsafe { System.alloc(layout) };
        note(block, 1);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(block, -1);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(block, -1);
        // SAFETY: the caller's promise.
        let block = unsafe { System.realloc(block, layout, size) };
        note(block, 1);
        block
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Callgrind counts inside this function, and dumps its counts on the way out.
#[unsafe(no_mangle)]
#[inline(never)]
fn measured_loop(calls: u32, call: &mut dyn FnMut()) {
    for _ in 0..calls {
        call();
    }
}

fn timed(calls: u32, call: &mut dyn FnMut()) -> Duration {
    let start = Instant::now();
    for _ in 0..calls {
        call();
    }
    start.elapsed()
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub nanos: f64,
    pub allocations: f64,
    /// How many calls callgrind saw.
    pub calls: u32,
}

/// `batch` is the fewest calls that make a fair sample.
pub fn cost(under_callgrind: bool, batch: u32, call: &mut dyn FnMut()) -> Cost {
    timed(batch.min(20_000), call);
    if under_callgrind {
        measured_loop(batch, call);
        return Cost { calls: batch, ..Cost::default() };
    }
    let calls = batch * (Duration::from_millis(2).div_duration_f64(timed(batch, call)) as u32).max(1);
    let before = ALLOCATIONS.load(Relaxed);
    const SAMPLES: u32 = 25;
    // The least is the one that the machine's other work disturbed least.
    let best = (0..SAMPLES).map(|_| timed(calls, call)).min().unwrap_or_default();
    let allocations = (ALLOCATIONS.load(Relaxed) - before) as f64 / f64::from(calls * SAMPLES);
    Cost { nanos: best.as_secs_f64() * 1e9 / f64::from(calls), allocations, calls }
}
