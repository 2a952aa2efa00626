//! [`World`](crate::world::World) for Duris, over the bindings and the shim.
//!
//! Every `unsafe` block here rests on the same facts:
//!
//! - A [`Duris`] exists only on the game thread, inside an entry point.
//! - A `Char` points at a `char_data` that stays readable until the next pulse
//!   at least. Its `only` pointer and its strings do not, so they are read only
//!   while the character is [`present`](chars::present).
//! - An `Obj` is dereferenced only through [`locate`](objects::locate).
//! - The host's pools never give memory back, so a character's `only` and an object's `prev` can be read at any
//!   time, and say whether anything lives at that address.
//! - A `Room` or `Zone` is in range, and the host's tables never shrink.
//! - No reference to host memory outlives the borrow of the `Duris` that read it.
//!
//! Field types differ between trees, so casts that are idle in one are needed in another.
#![allow(clippy::unnecessary_cast, clippy::useless_conversion)]

/// Calls a shim that takes one character, if that character passes `$check`.
macro_rules! with {
    ($check:ident($ch:ident), $shim:ident($($argument:expr),*)) => {
        // SAFETY: the character passed the check, and the shim takes any value of the rest.
        $check($ch).map(|ch| unsafe { sys::$shim(ch, $($argument),*) })
    };
}

mod acts;
mod attributes;
mod calls;
mod census;
mod chars;
mod combat;
mod effects;
pub mod globals;
mod identity;
mod items;
mod ledger;
mod moves;
mod names;
mod objects;
mod output;
mod procs;
mod rooms;
mod rules;
mod store;

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::ops::Deref;

use crate::sys;
use crate::world::{HostThrew, World};

pub use calls::{ProcArgs, ProcCall};
pub use names::is_verb;

/// Permission to touch the host.
pub struct Duris {
    not_send: PhantomData<*mut ()>,
}

impl World for Duris {}

/// State that only the holder of a [`Duris`] touches.
struct GameThread<T>(T);

// SAFETY: these statics are private to this module, and are reached only from
// code that holds a `Duris`, which exists only on the game thread.
unsafe impl<T> Sync for GameThread<T> {}

impl<T> Deref for GameThread<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Counts effects, so that a handle knows whether anything can have happened since it was taken.
static EPOCH: GameThread<Cell<u32>> = GameThread(Cell::new(0));
static ON_PULSE: GameThread<Cell<Option<unsafe extern "C" fn(u32)>>> = GameThread(Cell::new(None));

/// Effects left before the injected panic; 0 is none.
#[cfg(stub_host)]
static FUSE: GameThread<Cell<u32>> = GameThread(Cell::new(0));

/// The same for reads.
#[cfg(stub_host)]
static READ_FUSE: GameThread<Cell<u32>> = GameThread(Cell::new(0));

impl Duris {
    /// # Safety
    /// Only on the game thread, with the host's tables loaded.
    pub unsafe fn new() -> Self {
        Self { not_send: PhantomData }
    }

    /// Sets what the host's event queue calls for `next_pulse`.
    pub fn on_pulse(&mut self, callback: unsafe extern "C" fn(u32)) {
        ON_PULSE.set(Some(callback));
        census::forget();
        store::forget_all();
        items::forget_refusals();
        ledger::forget();
    }

    /// No handle is older than this moment.
    pub fn begin_pulse(&mut self) {
        objects::forget_ended();
        moves::forget_passes();
        store::forget_measures();
    }

    /// What is wrong with the census, between entry points. It walks the host's lists.
    pub fn audit(&self) -> Result<(), String> {
        census::audit()
    }

    #[cfg(stub_host)]
    pub fn inject_panic(&mut self, in_read: bool, after: u32) {
        if in_read { &READ_FUSE } else { &FUSE }.set(after.wrapping_add(1));
    }

    /// Runs host code, and says whether it returned rather than threw.
    fn attempt<R>(&mut self, call: impl FnOnce() -> R) -> (R, bool) {
        let result = call();
        EPOCH.set(EPOCH.get().wrapping_add(1));
        // SAFETY: only the game thread touches the shim's flag.
        let threw = unsafe { sys::sp_threw };
        if threw {
            // SAFETY: only the game thread touches the shim's flag.
            unsafe { sys::sp_threw = false };
        }
        (result, !threw)
    }

    /// Runs host code. If it throws, unwinds with [`HostThrew`].
    fn effect<R>(&mut self, call: impl FnOnce() -> R) -> R {
        #[cfg(stub_host)]
        burn(&FUSE);
        let (result, returned) = self.attempt(call);
        if !returned {
            rethrow();
        }
        result
    }
}

fn rethrow() -> ! {
    std::panic::resume_unwind(Box::new(HostThrew))
}

#[cfg(stub_host)]
fn burn(fuse: &Cell<u32>) {
    if fuse.get() != 0 {
        fuse.set(fuse.get() - 1);
        assert!(fuse.get() != 0, "injected fault");
    }
}

/// Where a test may make a read panic. A release build has nothing here.
fn reading() {
    #[cfg(all(stub_host, debug_assertions))]
    burn(&READ_FUSE);
}

/// # Safety
/// `text` is null, or a C string that outlives `'a`.
pub unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller promises a C string that outlives `'a`, and it is not null.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// Walks one of the host's linked lists.
fn linked<T>(first: *mut T, next: impl Fn(*mut T) -> *mut T) -> impl Iterator<Item = *mut T> {
    let (mut at, mut started) = (first, false);
    std::iter::from_fn(move || {
        if std::mem::replace(&mut started, true) && !at.is_null() {
            at = next(at);
        }
        (!at.is_null()).then_some(at)
    })
}
