//! Clocks, and an allocator that counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use studioproc::control;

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

/// The sum of the answers. The engine acts differently in a pulse that is over its budget, so a hundred calls stand
/// for a pulse.
pub fn repeat(calls: u32, call: &mut dyn FnMut() -> i32) -> i32 {
    const IN_A_PULSE: u32 = 100;
    let mut answers = 0;
    for done in (0..calls).step_by(IN_A_PULSE as usize) {
        answers += (0..IN_A_PULSE.min(calls - done)).map(|_| call()).sum::<i32>();
        control::renew_budget();
    }
    answers
}

pub fn timed(calls: u32, call: &mut dyn FnMut() -> i32) -> Duration {
    let start = Instant::now();
    repeat(calls, call);
    start.elapsed()
}

/// The processor time that this thread has used, which other work on the machine does not add to.
pub fn thread_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes only to `time`, which is live.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
