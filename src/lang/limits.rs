//! Every limit that the language and the engine state.

pub const FILE_BYTES: u64 = 64 << 20;
pub const LINE_BYTES: usize = 8190;
/// Text that goes through a host command must fit the host's input buffers.
pub const COMMAND_BYTES: usize = 1000;
/// A line of text with its placeholders filled in is cut here.
pub const TEXT_BYTES: usize = 10_000;
/// Diagnostics kept for one file. Later ones are only counted.
pub const DIAGNOSTICS: usize = 1000;

pub const TRIGGERS: usize = 32;
/// The vnums that all the `ALSO` lines of a file may cover, gaps included.
pub const SHARED_VNUMS: usize = 500_000;
pub const CONDITIONS: usize = 8;
pub const ACTIONS: usize = 200;
pub const VALUE_STEPS: usize = 3;
/// The entries of a `worn` list.
pub const SET_PIECES: usize = 1000;
/// How many rooms away `nearby` reaches.
pub const NEARBY: i32 = 5;
/// The rooms of a range or a zone that one `choose` tries.
pub const ROOMS_TRIED: usize = 200;
/// The items of a list with commas.
pub const LIST_ITEMS: usize = 64;
/// `charm` gives nobody more followers than this.
pub const FOLLOWERS: usize = 20;
/// The blows of one `swing`.
pub const SWINGS: i32 = 10;
/// How deep `when` and `pick` nest.
pub const BLOCK_DEPTH: usize = 4;
pub const TASKS: usize = 24;
pub const HELPERS: i32 = 32;
/// The longest wait, cooldown or task: a year.
pub const SECONDS: u32 = 365 * 24 * 3600;

/// How deep triggers nest, deferred work included.
pub const DEPTH: u8 = 4;
pub const ACTIONS_PER_EVENT: u32 = 10_000;
pub const RUNS_PER_INSTANCE: usize = 64;
/// Live mobs of one vnum, or objects of one vnum in one place, that triggers may load up to.
pub const POPULATION: i32 = 500;
/// The characters in a room, at which triggers bring no more mobs there. The host's own work grows with its square.
pub const ROOM_CROWD: usize = 1000;
/// Objects of one vnum in the world that triggers may load up to, not counting what they hand to a player.
pub const WORLD_OBJECTS: i32 = 5000;
pub const PLAYER_COUNTERS: usize = 1000;
/// A player's cooldowns that have not ended.
pub const PLAYER_DEADLINES: usize = 300;
/// Objects that remember a player by a value on that player.
pub const PLAYER_MEMORIES: usize = 200;
/// An object's state is saved with its owner, whose file has a size limit.
pub const OBJECT_VALUES: usize = 24;
/// Players whom an object remembers by a value of its own.
pub const OBJECT_MEMORIES: usize = 4;
/// Saved affects on one character, past which `affect` adds none.
pub const AFFECTS: usize = 300;
/// Values that are never saved, on one mob or object.
pub const UNSAVED_VALUES: usize = 8192;

pub const PULSES_PER_SECOND: u32 = 4;
/// How many containers deep `oload` puts an object.
pub const CONTAINER_DEPTH: usize = 8;
/// Runs that wait, and other work that is put off, in the whole world.
pub const WAITING: usize = 100_000;
