//! Booting, checking and ending the stub world.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, io, thread};

use tempfile::TempDir;

use super::journal::{Entry, Journal};
use super::world::World;
use super::{blueprint, raw};
use crate::control;

/// Whether the stub was built in the current tree's shape, rather than the flat one's.
pub const CURRENT_SHAPE: bool = cfg!(feature = "current-host");

/// The hooks of a plain install: `STUDIOPROC_WALK` in a flat tree, none in a current one.
const PLAIN_HOOKS: u32 = if CURRENT_SHAPE { 0 } else { 1 };

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Imitates a host with only the drop-in hooks.
    pub plain: bool,
    /// Boots in the host's minimal world mode.
    pub mini: bool,
    /// Output is only counted, and commands are not journalled. For benchmarks.
    pub counting: bool,
    /// Seeds the hostile mode, in which any call from the engine that prints or changes the
    /// world may kill, move or free anything, re-enter the engine, or throw.
    pub hostile: Option<u64>,
    /// The contents of `areas/world.trg.counters`.
    pub counter_order: Option<Vec<u8>>,
    /// Where to make the MUD's folder, instead of among the system's temporary files.
    pub scratch: Option<PathBuf>,
}

static BOOTED: AtomicBool = AtomicBool::new(false);

/// The running game. A method that takes a character, item or room answers `false` or `None`
/// if there is no such thing, or no longer is. Time passes only in [`Mud::pulse`].
pub struct Mud {
    folder: TempDir,
    journal: Journal,
    same_thread: PhantomData<*const ()>,
}

impl Mud {
    /// Boots the layers as one world, an earlier one overriding a later. `triggers` is the
    /// contents of `areas/world.trg`.
    pub fn boot(layers: &[&World], triggers: Option<&[u8]>, options: &Options) -> Result<Self, String> {
        static GAME_THREAD: OnceLock<thread::ThreadId> = OnceLock::new();
        if *GAME_THREAD.get_or_init(|| thread::current().id()) != thread::current().id() {
            return Err("another thread of this process is the game thread".into());
        }
        let folder = make_folder(options).map_err(|e| format!("cannot make a folder for the game: {e}"))?;
        if BOOTED.swap(true, Ordering::Relaxed) {
            return Err("this process is running a world already".into());
        }
        let mud = Self { folder, journal: Journal::default(), same_thread: PhantomData };
        triggers.map_or(Ok(()), |triggers| mud.write_triggers(triggers))?;
        choose_hooks(options.plain);
        raw::stub_configure(options.mini, options.counting, options.hostile.is_some(), options.hostile.unwrap_or(0));
        blueprint::send(layers)?;
        mud.in_folder(|| raw::stub_boot())?;
        Ok(mud)
    }

    /// The MUD's working directory.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Replaces `areas/world.trg`, for the next reload or reboot.
    pub fn write_triggers(&self, triggers: &[u8]) -> Result<(), String> {
        fs::write(self.folder().join("areas/world.trg"), triggers).map_err(|e| format!("cannot write world.trg: {e}"))
    }

    /// Restarts the game. Only the players are kept.
    pub fn reboot(&mut self) -> Result<(), String> {
        self.in_folder(|| raw::stub_reboot())
    }

    /// Has the engine read its file again. Gives its summary, or why it refused.
    pub fn reload(&mut self) -> Result<String, Vec<String>> {
        self.in_folder(control::reload).map_err(|problem| vec![problem])?
    }

    /// Makes the MUD's folder the working directory until the result is dropped. The engine reads its
    /// files from there when it boots or reloads, and when a trace quotes a line.
    pub fn enter_folder(&self) -> Result<Visit, String> {
        let before = env::current_dir().ok();
        env::set_current_dir(self.folder()).map_err(|e| format!("cannot enter the game's folder: {e}"))?;
        Ok(Visit { before })
    }

    pub(super) fn in_folder<T>(&self, job: impl FnOnce() -> T) -> Result<T, String> {
        self.enter_folder().map(|_visit| job())
    }

    /// Ends the game, and reports memory that the engine took from the host and lost.
    pub fn shut_down(mut self) -> Result<(), String> {
        raw::stub_destroy();
        self.faults()
    }

    /// Checks the world's lists and the engine's own state, and reports any misuse of the host
    /// since the last check. Call it after each step.
    pub fn check(&mut self) -> Result<(), String> {
        raw::stub_check();
        self.faults()?;
        control::audit().map_err(|problem| format!("the engine's state is unsound: {problem}"))
    }

    fn faults(&mut self) -> Result<(), String> {
        self.journal.drain();
        let faults = std::mem::take(&mut self.journal.faults);
        if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
    }

    /// What has happened since the last call, in order.
    pub fn take_journal(&mut self) -> Vec<Entry> {
        self.journal.drain();
        std::mem::take(&mut self.journal.entries)
    }
}

/// See [`Mud::enter_folder`].
pub struct Visit {
    before: Option<PathBuf>,
}

impl Drop for Visit {
    fn drop(&mut self) {
        // A directory that has been deleted cannot be returned to, and is no loss.
        let _ = self.before.as_ref().map(env::set_current_dir);
    }
}

impl Drop for Mud {
    fn drop(&mut self) {
        raw::stub_destroy();
        self.journal.drain();
        BOOTED.store(false, Ordering::Relaxed);
    }
}

fn make_folder(options: &Options) -> io::Result<TempDir> {
    let parent = std::path::absolute(options.scratch.clone().unwrap_or_else(env::temp_dir))?;
    let folder = TempDir::with_prefix_in("studioproc-", parent)?;
    fs::create_dir(folder.path().join("areas"))?;
    if let Some(order) = &options.counter_order {
        fs::write(folder.path().join("areas/world.trg.counters"), order)?;
    }
    Ok(folder)
}

fn choose_hooks(plain: bool) {
    static COMPILED_IN: OnceLock<u32> = OnceLock::new();
    // SAFETY: after start-up, only the game thread reads or writes this word.
    unsafe {
        let all = *COMPILED_IN.get_or_init(|| raw::studioproc_hooks);
        raw::studioproc_hooks = if plain { all & PLAIN_HOOKS } else { all };
    }
}
