//! A safe driver for the stub world in `legacy_stub`, the small MUD in which the tools and
//! tests run the engine.
//!
//! A process has one [`Mud`] at a time, always on the same thread. Rooms are vnums here.

mod census;
mod colour;
mod process;
mod raw;
mod world;

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, io, ptr, thread};

pub use census::{Belonging, Census, Resident};
pub use colour::{with_ansi, without_colour};
pub use process::{Child, Death, on_game_thread};
use raw::Deed;
use tempfile::TempDir;
pub use world::*;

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

/// A player, through all their logins, or one mob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharId(u64);

impl CharId {
    pub fn is_player(self) -> bool {
        self.0 >= raw::FIRST_PLAYER
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId(u64);

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Room(i32),
    Carried(CharId),
    Worn(CharId),
    Inside(ItemId),
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// What a player or a watched mob was sent, colour codes included.
    Output(CharId, Vec<u8>),
    /// A line of the status log.
    Log(Vec<u8>),
    /// The interpreter ran this verb.
    Typed(CharId, String),
    /// The engine ran this verb.
    Forced(CharId, String),
    /// A proc or a hook kept this verb from running.
    Swallowed(CharId, String),
    /// What the hostile mode did.
    Mischief(String),
    /// This command or spell of the host was used, and the stub has only its name.
    Pretended(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// `None` for a player.
    pub vnum: Option<i32>,
    pub room: i32,
    pub zone: i32,
    pub hit_points: i32,
    pub max_hit_points: i32,
    pub coins: i32,
    pub align: i32,
    pub exp: i32,
    pub mana: i32,
    pub moves: i32,
    /// One of [`POSITIONS`].
    pub position: &'static str,
    pub opponent: Option<CharId>,
    pub lagged: bool,
    pub staff: bool,
    /// Whether the host still takes it for one.
    pub shopkeeper: bool,
}

pub const POSITIONS: [&str; 6] = ["prone", "sitting", "kneeling", "standing", "resting", "sleeping"];

/// In the order that [`Mud::set_stat`] numbers them.
pub const STATS: [&str; 10] = ["str", "dex", "agi", "con", "pow", "int", "wis", "cha", "kar", "luk"];

/// Sums over everything that is in the game.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub characters: i64,
    pub objects: i64,
    /// In copper, in purses and in piles.
    pub coins: i64,
    pub hit_points: i64,
    /// Events waiting in the host's queue.
    pub events: i64,
    pub bytes_sent: i64,
    pub pulses: i64,
}

static BOOTED: AtomicBool = AtomicBool::new(false);

/// The running game. A method that takes a character, item or room answers `false` or `None`
/// if there is no such thing, or no longer is. Time passes only in [`Mud::pulse`].
pub struct Mud {
    folder: TempDir,
    journal: Journal,
    same_thread: PhantomData<*const ()>,
}

#[derive(Default)]
struct Journal {
    entries: Vec<Entry>,
    faults: Vec<String>,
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
        world::send(layers)?;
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

    fn in_folder<T>(&self, job: impl FnOnce() -> T) -> Result<T, String> {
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

    /// Lets that many quarter seconds pass.
    pub fn pulse(&mut self, count: u32) {
        (0..count).for_each(|_| raw::stub_pulse());
    }

    pub fn login(&mut self, name: &[u8], room: i32, sheet: &Sheet) -> Result<CharId, String> {
        let sheet = sheet.resolve()?;
        // SAFETY: the stub copies the name.
        let id = unsafe { raw::stub_login(c_text(name).as_ptr(), room, &sheet) };
        some(id).map(CharId).ok_or_else(|| format!("there is no room {room}"))
    }

    pub fn spawn(&mut self, vnum: i32, room: i32) -> Option<CharId> {
        some(raw::stub_spawn(vnum, room)).map(CharId)
    }

    /// With `extra`, a keyword and its text, it is a saved item that has this extra description.
    pub fn item(&mut self, vnum: i32, place: Place, extra: Option<(&[u8], &[u8])>) -> Option<ItemId> {
        let (place, at) = match place {
            Place::Room(room) => (raw::Place::Room, room as u64),
            Place::Carried(who) => (raw::Place::Carried, who.0),
            Place::Worn(who) => (raw::Place::Worn, who.0),
            Place::Inside(container) => (raw::Place::Inside, container.0),
        };
        let extra = extra.map(|(keyword, text)| (c_text(keyword), c_text(text)));
        let (keyword, text) = extra.as_ref().map_or((ptr::null(), ptr::null()), |(k, t)| (k.as_ptr(), t.as_ptr()));
        // SAFETY: the stub copies both strings, and takes a null keyword for no extra description.
        some(unsafe { raw::stub_item(vnum, place, at, keyword, text) }).map(ItemId)
    }

    /// A lagged player's line waits its turn.
    pub fn type_line(&mut self, who: CharId, line: &[u8]) -> bool {
        // SAFETY: the stub copies the line.
        let send = || unsafe { raw::stub_type(who.0, c_text(line).as_ptr()) };
        // Only staff can ask for a reload.
        if self.character(who).is_some_and(|ch| ch.staff) { self.in_folder(send).unwrap_or(false) } else { send() }
    }

    /// Journals a mob's output, as a player's always is.
    pub fn watch(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Watch, who.0, 0, 0, 0)
    }

    /// At 0 or less, they die.
    pub fn set_hit_points(&mut self, who: CharId, hit_points: i32) -> bool {
        raw::stub_deed(Deed::SetHit, who.0, 0, hit_points, 0)
    }

    pub fn slay(&mut self, who: CharId, killer: CharId) -> bool {
        raw::stub_deed(Deed::Slay, who.0, killer.0, 0, 0)
    }

    /// As the spell does.
    pub fn teleport(&mut self, who: CharId, room: i32) -> bool {
        raw::stub_deed(Deed::Teleport, who.0, 0, room, 0)
    }

    /// A step of a mob's own accord, which no interpreter sees.
    pub fn wander(&mut self, who: CharId, dir: usize) -> bool {
        raw::stub_deed(Deed::Wander, who.0, 0, dir as i32, 0)
    }

    /// Their next blow is a critical hit.
    pub fn make_critical(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Crit, who.0, 0, 0, 0)
    }

    pub fn tame(&mut self, pet: CharId, master: CharId) -> bool {
        raw::stub_deed(Deed::Tame, pet.0, master.0, 0, 0)
    }

    pub fn set_skill(&mut self, who: CharId, skill: i32, value: i32) -> bool {
        raw::stub_deed(Deed::SetSkill, who.0, 0, skill, value)
    }

    pub fn set_stat(&mut self, who: CharId, stat: usize, value: i32) -> bool {
        raw::stub_deed(Deed::SetStat, who.0, 0, stat as i32, value)
    }

    /// Only a player can be link-dead. The error is for a flag that the host does not have.
    pub fn set_state(&mut self, who: CharId, state: &State, on: bool) -> Result<bool, String> {
        let (deed, number) = match state {
            State::Flag(flag) => (Deed::SetAffect, flag.number()?),
            State::Asleep => (Deed::SetAsleep, 0),
            State::Dying => (Deed::SetDying, 0),
            State::LinkDead => (Deed::SetLinkDead, 0),
        };
        Ok(raw::stub_deed(deed, who.0, 0, number, on.into()))
    }

    pub fn has_flag(&self, who: CharId, flag: &AffectFlag) -> Result<bool, String> {
        Ok(raw::stub_has_flag(who.0, flag.number()?))
    }

    /// Gives a player the shape of that mob. Their id then means the mob, until they change back.
    pub fn morph(&mut self, who: CharId, vnum: i32) -> bool {
        raw::stub_deed(Deed::Morph, who.0, 0, vnum, 0)
    }

    /// Overwrites the vnum's slot, as the host does for a new ship or guildhall.
    pub fn assign_proc(&mut self, proc: &Proc) -> Result<(), String> {
        proc.send()
    }

    /// Whether the host would find the proc of that name in the vnum's slot.
    pub fn recognises(&self, kind: Kind, vnum: i32, name: &[u8]) -> bool {
        // SAFETY: the name is a C string that outlives the call, and the stub keeps no pointer to it.
        unsafe { raw::stub_recognises(kind, vnum, c_text(name).as_ptr()) }
    }

    /// Saves, frees and loads a player. One who died or quit is only loaded.
    pub fn relog(&mut self, who: CharId) -> bool {
        raw::stub_deed(Deed::Relog, who.0, 0, 0, 0)
    }

    pub fn decay(&mut self, item: ItemId) -> bool {
        raw::stub_deed(Deed::Decay, item.0, 0, 0, 0)
    }

    pub fn set_hour(&mut self, hour: i32) {
        raw::stub_deed(Deed::Hour, 0, 0, hour, 0);
    }

    /// `zone` is its number.
    pub fn reset_zone(&mut self, zone: i32) -> bool {
        raw::stub_deed(Deed::Reset, 0, 0, zone, 0)
    }

    pub fn seed(&mut self, seed: u64) {
        raw::stub_deed(Deed::Seed, 0, seed, 0, 0);
    }

    /// The `nth` character from 0, newest first, of that vnum or any, in that room or anywhere.
    pub fn find_character(&self, vnum: Option<i32>, room: Option<i32>, nth: i32) -> Option<CharId> {
        some(raw::stub_find(Kind::Mob, vnum.unwrap_or(-1), room.unwrap_or(-1), nth)).map(CharId)
    }

    /// Like [`Mud::find_character`]. With a room, only its floor is searched.
    pub fn find_item(&self, vnum: Option<i32>, room: Option<i32>, nth: i32) -> Option<ItemId> {
        some(raw::stub_find(Kind::Object, vnum.unwrap_or(-1), room.unwrap_or(-1), nth)).map(ItemId)
    }

    pub fn character(&self, who: CharId) -> Option<Character> {
        const SLEEPING: c_int = 32;
        const RESTING: c_int = 64;
        let mut view = raw::CharView::default();
        raw::stub_view(who.0, &mut view).then(|| Character {
            vnum: (view.vnum >= 0).then_some(view.vnum),
            room: view.room,
            zone: view.zone,
            hit_points: view.hit,
            max_hit_points: view.max_hit,
            coins: view.coins,
            align: view.align,
            exp: view.exp,
            mana: view.mana,
            moves: view.moves,
            position: match view.position & !3 {
                SLEEPING => "sleeping",
                RESTING => "resting",
                _ => POSITIONS[(view.position & 3) as usize],
            },
            opponent: some(view.opponent).map(CharId),
            lagged: view.lagged,
            staff: view.staff,
            shopkeeper: view.shopkeeper,
        })
    }

    /// Mobs standing, or objects lying, in a room or anywhere in the game.
    pub fn count(&self, kind: Kind, vnum: i32, room: Option<i32>) -> i32 {
        room.map_or_else(|| raw::stub_count_live(kind, vnum), |room| raw::stub_count_in_room(kind, vnum, room))
    }

    /// Carried or worn, not inside a container.
    pub fn count_held(&self, who: CharId, vnum: i32) -> i32 {
        raw::stub_count_held(who.0, vnum, false)
    }

    pub fn count_worn(&self, who: CharId, vnum: i32) -> i32 {
        raw::stub_count_held(who.0, vnum, true)
    }

    /// Whether the world has this prototype or room.
    pub fn has(&self, kind: Kind, vnum: i32) -> bool {
        raw::stub_exists(kind, vnum)
    }

    /// The number of a spell or skill.
    pub fn spell(&self, name: &[u8]) -> Result<i32, String> {
        require(Table::Spells, "spell or skill", name)
    }

    pub fn affected(&self, who: CharId, spell: i32) -> bool {
        raw::stub_affected(who.0, spell)
    }

    pub fn exit(&self, room: i32, dir: usize) -> Option<Exit> {
        let mut exit = Exit { dir, ..Exit::default() };
        raw::stub_exit(room, dir as i32, &mut exit.to, &mut exit.state).then_some(exit)
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        raw::stub_totals(&mut totals);
        totals
    }

    /// Its `char_data`, or null. For calling the engine's exports directly.
    pub fn character_address(&self, who: CharId) -> *mut c_void {
        raw::stub_address(Kind::Mob, who.0)
    }

    /// Its `obj_data`, or null.
    pub fn item_address(&self, item: ItemId) -> *mut c_void {
        raw::stub_address(Kind::Object, item.0)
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

fn some(id: u64) -> Option<u64> {
    (id != 0).then_some(id)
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

impl Journal {
    fn drain(&mut self) {
        extern "C" fn take(context: *mut c_void, entry: c_int, who: u64, text: *const u8, length: usize) {
            // SAFETY: `context` is the journal that `drain` borrows, and `text` is `length` live bytes.
            let (journal, text) =
                unsafe { (&mut *context.cast::<Journal>(), std::slice::from_raw_parts(text, length)) };
            let (who, words) = (CharId(who), || String::from_utf8_lossy(text).into_owned());
            // The order of `enum Entry` in driver.h.
            journal.entries.push(match entry {
                0 => Entry::Output(who, text.to_vec()),
                1 => Entry::Log(text.to_vec()),
                2 => return journal.faults.push(words()),
                3 => Entry::Typed(who, words()),
                4 => Entry::Forced(who, words()),
                5 => Entry::Swallowed(who, words()),
                6 => Entry::Mischief(words()),
                _ => Entry::Pretended(words()),
            });
        }
        // SAFETY: `take` is only called before `stub_drain` returns.
        unsafe { raw::stub_drain(take, ptr::from_mut(self).cast()) }
    }
}
