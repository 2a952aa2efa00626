//! What the engine needs from a MUD.
//!
//! Reads borrow the [`World`], and effects take it mutably, because any effect
//! may run the host's own code, which may call back and may move, kill or free
//! anything. A list that is being walked therefore cannot be acted on: collect
//! it first.
#![forbid(unsafe_code)]

use std::ffi::CStr;
use std::num::NonZeroUsize;

use crate::lang::{Affect, DamageType, Dir, DoorState, Key, Kind, Plain, Pool, Position, Save, Sex, Stat, Vocabulary};

/// A character. The host keeps one readable for ten seconds after it has gone,
/// so a handle is good until the next pulse; to keep one longer, [`Pin`] it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Char(pub(crate) NonZeroUsize);

/// An object. The host frees these at once, so every use after an effect first
/// finds it again. Good until the entry point returns.
#[derive(Clone, Copy, Debug)]
pub struct Obj {
    pub(crate) address: NonZeroUsize,
    /// Its prototype's index, or -1.
    pub proto: i32,
    /// How many effects there had been when it was last seen.
    pub(crate) seen: u32,
    /// Where to look first, in the host layer's own terms.
    pub(crate) near: usize,
}

impl PartialEq for Obj {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address && self.proto == other.proto
    }
}

/// A room's index, known to be in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Room(pub(crate) u32);

/// A zone's index, known to be in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Zone(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
// A whole word of tag keeps copies aligned with the stores that made them.
#[repr(u64)]
pub enum Thing {
    Char(Char),
    Obj(Obj),
    Room(Room),
    Zone(Zone),
}

impl From<Char> for Thing {
    #[inline]
    fn from(ch: Char) -> Self {
        Self::Char(ch)
    }
}

impl From<Obj> for Thing {
    #[inline]
    fn from(obj: Obj) -> Self {
        Self::Obj(obj)
    }
}

impl From<Room> for Thing {
    #[inline]
    fn from(room: Room) -> Self {
        Self::Room(room)
    }
}

impl Thing {
    /// Tells apart all things that exist at one moment.
    pub fn address(self) -> usize {
        match self {
            Self::Char(ch) => ch.0.get(),
            Self::Obj(obj) => obj.address.get(),
            Self::Room(room) => (room.0 as usize) << 2 | 1,
            Self::Zone(zone) => (zone.0 as usize) << 2 | 3,
        }
    }
}

/// An identity that may be kept for any time, and is never mistaken for a
/// later thing at the same address.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub(crate) thing: Thing,
    pub(crate) serial: i32,
    /// Where to look first.
    pub(crate) room: Option<Room>,
    /// When it was last found, by the host layer's clock.
    pub(crate) seen: u32,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub(crate) epoch: u32,
    pub(crate) place: usize,
}

pub type Identity = (usize, i32);

impl Pin {
    pub fn identity(&self) -> Identity {
        (self.thing.address(), self.serial)
    }
}

/// A character who is in the world, though perhaps in the middle of dying.
#[derive(Clone, Copy)]
pub struct CharFacts {
    pub room: Room,
    pub alive: bool,
    /// A mob's prototype index; `None` for a player.
    pub proto: Option<u32>,
    pub staff: bool,
    pub level: i32,
    pub align: i32,
    pub hp: i32,
    pub max_hp: i32,
    pub race: i32,
    pub sex: Sex,
    pub awake: bool,
    pub coins: i64,
    pub opponent: Option<Char>,
    /// Equal for members of one group.
    pub group: Option<NonZeroUsize>,
}

impl CharFacts {
    pub fn is_player(&self) -> bool {
        self.proto.is_none()
    }

    pub fn is_mortal(&self) -> bool {
        self.is_player() && !self.staff
    }

    /// Rounded down.
    pub fn hp_percent(&self) -> Option<i32> {
        (self.max_hp > 0).then(|| (i64::from(self.hp) * 100 / i64::from(self.max_hp)) as i32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u64)]
pub enum Place {
    Nowhere,
    Floor(Room),
    Carried(Char),
    Worn(Char),
    Inside(Obj),
}

impl Place {
    pub fn holder(self) -> Option<Char> {
        if let Self::Carried(ch) | Self::Worn(ch) = self { Some(ch) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct ObjFacts {
    /// The handle, brought up to date.
    pub obj: Obj,
    pub place: Place,
    pub item_type: i32,
    pub takeable: bool,
    pub container: bool,
    pub player_corpse: bool,
    /// Its extra descriptions are saved with it, or were restored with it.
    pub strung: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExitFacts {
    pub to: Option<Room>,
    pub closed: bool,
    pub locked: bool,
    pub secret: bool,
}

/// A hand-written proc that had a slot before we did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwnProcs {
    /// Runs before the data.
    pub first: Option<NonZeroUsize>,
    /// A shopkeeper's quest proc, whose own slot now marks the mob as a shopkeeper. Runs after the data.
    pub displaced: Option<NonZeroUsize>,
}

/// Whether a stored value is saved with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Saved,
    Transient,
}

/// The owner holds as many values as it may.
#[derive(Clone, Copy)]
pub struct Full;

/// What an effect unwinds with when the host threw an exception.
pub struct HostThrew;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The character alone.
    Subject,
    /// The others in the room who can see them.
    Onlookers,
}

/// Text is bytes. Only a [`World::announce`] template is ever read for `$` codes.
pub trait World {
    fn vocabulary(&self, hooks: u32) -> Box<dyn Vocabulary>;
    fn is_mini(&self) -> bool;
    fn hour(&self) -> i32;
    fn unix_time(&self) -> i64;
    /// From `low` to `high`, both included.
    fn roll(&self, low: i32, high: i32) -> i32;
    fn dice(&self, count: i32, sides: i32) -> i32;

    /// How many prototypes, or rooms, there are.
    fn count(&self, kind: Kind) -> u32;
    fn index_of(&self, kind: Kind, vnum: i32) -> Option<u32>;
    fn vnum_of(&self, kind: Kind, index: u32) -> i32;
    /// Live instances of a prototype.
    fn population(&self, kind: Kind, index: u32) -> i32;
    fn zone_of(&self, room: Room) -> Zone;
    fn zone_number(&self, zone: Zone) -> i32;
    /// The zone whose range of vnums holds this one.
    fn zone_of_vnum(&self, vnum: i32) -> Option<Zone>;
    fn rooms_of(&self, zone: Zone) -> impl Iterator<Item = Room> + Clone;
    /// Whether any proc is in its slot.
    fn has_proc(&self, room: Room) -> bool;
    fn is_light(&self, room: Room) -> bool;
    fn exit(&self, room: Room, dir: Dir) -> Option<ExitFacts>;

    fn room(&self, vnum: i32) -> Option<Room> {
        self.index_of(Kind::Room, vnum).map(Room)
    }

    /// `None` once they have left the world, and between rooms.
    fn char(&self, ch: Char) -> Option<CharFacts>;
    /// The prototype of a mob that the host has not freed.
    fn mob_proto(&self, ch: Char) -> Option<u32>;
    /// `None` once it is freed or purged.
    fn obj(&self, obj: Obj) -> Option<ObjFacts>;
    /// Whether it is live and in some place. It brings the handle up to date.
    fn still_in_world(&self, obj: &mut Obj) -> bool;
    fn name(&self, thing: Thing) -> Option<&[u8]>;
    fn keywords(&self, thing: Thing) -> &[u8];
    fn people(&self, room: Room) -> impl Iterator<Item = Char>;
    /// One bit for each equipment slot that is in use.
    fn filled_slots(&self, ch: Char) -> u64;
    /// What is in a place; for `Worn`, the character's equipment.
    fn contents(&self, place: Place) -> impl Iterator<Item = Obj>;
    /// Newest first, with its prototype's index if it is a mob. Some may be in no room.
    fn all_chars(&self) -> impl Iterator<Item = (Char, Option<u32>)>;
    /// Newest first.
    fn all_objs(&self) -> impl Iterator<Item = Obj>;

    /// Whether in a room or not.
    fn is_player(&self, ch: Char) -> bool;

    /// Where a thing is now, for the two questions below.
    fn moment(&self, thing: Thing) -> Moment;
    /// Whether there has been any effect since.
    fn anything_since(&self, moment: Moment) -> bool;
    /// Whether it has gone, or is in another place.
    fn has_moved(&self, thing: Thing, since: Moment) -> bool;

    // These take a character who is in the world.
    fn has_class(&self, ch: Char, bit: i32) -> bool;
    /// How much of it they have now.
    fn holding(&self, ch: Char, pool: Pool) -> i64;
    fn stat(&self, ch: Char, stat: Stat) -> i32;
    fn skill(&self, ch: Char, skill: i32) -> i32;
    fn in_position(&self, ch: Char, position: Position) -> bool;
    fn affected(&self, ch: Char, spell: i32) -> bool;
    fn can_see(&self, ch: Char, other: Char) -> bool;
    fn followers(&self, ch: Char) -> usize;
    fn player_id(&self, ch: Char) -> Option<i32>;
    /// Staff whom mortals cannot see.
    fn is_hidden(&self, ch: Char) -> bool;
    fn is_player_pet(&self, ch: Char) -> bool;
    fn mount(&self, ch: Char) -> Option<Char>;
    fn home(&self, ch: Char) -> Option<Room>;
    /// The room that they were in before this one.
    fn came_from(&self, ch: Char) -> Option<Room>;
    /// Whom `ch` would mean by typing `name`.
    fn find_named(&self, ch: Char, name: &[u8]) -> Option<Char>;

    /// A character's or object's stored value; 0 if it has none.
    fn stored(&self, owner: Thing, key: Key) -> i32;
    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)>;
    /// Replaces a value by what `change` makes of it, and gives the old one.
    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full>;
    /// Removes what the legacy engine stored, and gives its counters by slot.
    fn take_legacy_counters(&mut self, obj: Obj) -> Vec<(usize, i32)>;

    /// `None` if it has gone.
    fn pin(&mut self, thing: Thing) -> Option<Pin>;
    /// Its identity, if it was ever pinned.
    fn identity(&self, thing: Thing) -> Option<Identity>;
    /// Forgets the identity that a restored object brought with it.
    fn unpin(&mut self, obj: Obj);
    /// Looks everywhere if need be, and notes in the pin where and when it was found.
    fn find(&self, pin: &mut Pin) -> Option<Thing>;

    fn log(&mut self, line: &str);
    fn send(&mut self, ch: Char, text: &[u8]);
    fn echo(&mut self, room: Room, text: &[u8]);
    fn zone_echo(&mut self, zone: Zone, text: &[u8]);
    /// Shows a sentence to those who are awake.
    fn show(&mut self, ch: Char, text: &[u8], audience: Audience);
    /// One of our own messages, where `$n` is `ch` and `$p` is `obj`.
    fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience);
    fn say(&mut self, ch: Char, text: &[u8]);
    fn say_plain(&mut self, ch: Char, text: &Plain);
    fn emote(&mut self, ch: Char, text: &[u8]);
    /// Does nothing if the command is privileged or they are in no position to.
    fn command(&mut self, ch: Char, verb: i32, argument: &[u8]);
    /// Without a level, as a mob casts, with its chant and lag; with one, as a wand does.
    fn cast(&mut self, caster: Char, target: Char, spell: i32, level: Option<i32>);

    fn load_mob(&mut self, proto: u32, room: Room) -> Option<Char>;
    /// What cannot be worn is carried. `None` if the host refused or destroyed it.
    fn load_obj(&mut self, proto: u32, place: Place) -> Option<Obj>;
    /// Whether they are now there. A quiet move is no arrival, and they do not look.
    fn move_char(&mut self, ch: Char, room: Room, quiet: bool) -> bool;
    fn move_obj(&mut self, obj: Obj, place: Place);
    fn extract_mob(&mut self, mob: Char);
    /// Takes it out of the world now, and has the host free it on the next pulse.
    fn discard(&mut self, obj: Obj, for_good: bool);
    fn set_timer(&mut self, obj: Obj, pulses: u32);
    /// `to` of `Some(Some(_))` creates a missing exit.
    fn set_exit(&mut self, room: Room, dir: Dir, to: Option<Option<Room>>, state: Option<DoorState>);

    /// Never kills, but the host may multiply it.
    fn damage(&mut self, attacker: Char, victim: Char, amount: i32, kind: DamageType);
    fn saves(&mut self, ch: Char, save: Save) -> bool;
    fn set_hp(&mut self, ch: Char, hp: i32);
    fn adjust(&mut self, ch: Char, pool: Pool, amount: i32);
    fn lag(&mut self, ch: Char, pulses: u32);
    fn knock_down(&mut self, ch: Char);
    fn engage(&mut self, ch: Char, victim: Char);
    fn hunt(&mut self, mob: Char, victim: Char);
    fn add_affect(&mut self, ch: Char, affect: &Affect, level: i32);
    fn remove_affect(&mut self, ch: Char, spell: i32);
    /// Whether the ability took the use over.
    fn item_ability(&mut self, id: u32, obj: Obj, user: Option<Char>, struck: Option<Char>, arguments: &[u8]) -> bool;
    /// What is wrong with the abilities' file, if anything.
    fn reload_abilities(&mut self) -> Option<String>;

    /// Puts our proc into a slot that does not hold it.
    fn bind(&mut self, kind: Kind, index: u32) -> OwnProcs;
    fn is_bound(&self, kind: Kind, index: u32) -> bool;
    /// Asks a room's hand-written proc what the host asked it at boot.
    fn wants_ticks(&mut self, proc: NonZeroUsize, room: Room) -> bool;
    /// Gives a slot back, if our proc is still in it.
    fn unbind(&mut self, kind: Kind, index: u32, own: OwnProcs);
    /// The proc that the host would have given this new instance had its slot been empty.
    fn default_proc(&self, thing: Thing) -> Option<NonZeroUsize>;
    /// Whether the host calls this mob's proc in combat.
    fn set_has_proc(&mut self, mob: Char, has: bool);
    /// Whether the host will call this mob's proc instead of making a corpse.
    fn dies_specially(&self, mob: Char) -> bool;
    fn set_dies_specially(&mut self, mob: Char, specially: bool);
    /// Starts the host's ticks. False if a mob or object already had them.
    fn start_ticks(&mut self, thing: Thing) -> bool;
    /// Has the engine's pulse called with `token` a quarter of a second from now.
    fn next_pulse(&mut self, token: u32);
    /// Tells the hooks whether to call, and the host how many triggers there are.
    fn publish(&mut self, hooks: u32, triggers: usize);
}

/// Why the host called a proc.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// `argument` is `None` on a move's second pass.
    Command {
        verb: i32,
        argument: Option<&'a [u8]>,
    },
    /// A mob or object was just made, and is nowhere yet; or the host's events are starting.
    Birth,
    Tick,
    Round,
    /// Their blow is about to be rolled.
    Swing(Option<Char>),
    /// Their spell's damage is about to be dealt.
    Nuke(Option<Char>, Option<(i32, DamageType)>),
    /// This weapon struck them.
    Struck(Option<Char>),
    Death,
    Decay,
    Found,
    /// To a room: somebody came, going this way.
    Arrival(Dir),
    /// To each mob in it, after that.
    Entrant,
    Departure,
    Other,
}
