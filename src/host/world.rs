//! The trait itself. Whatever takes more than a line or two is in a sibling module.

use std::ffi::CStr;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::chars::{living, present};
use super::*;
use crate::lang::{Affect, DamageType, Dir, DoorState, Key, Kind, Plain, Pool, Position, Save, Stat, Vocabulary};
use crate::world::*;

/// Calls a shim that takes one character, if that character passes `$check`.
macro_rules! with {
    ($check:ident($ch:ident), $shim:ident($($argument:expr),*)) => {
        // SAFETY: the character passed the check, and the shim takes any value of the rest.
        $check($ch).map(|ch| unsafe { sys::$shim(ch, $($argument),*) })
    };
}

impl World for Duris {
    fn vocabulary(&self, hooks: u32) -> Box<dyn Vocabulary> {
        Box::new(names::Names::new(hooks))
    }

    fn is_mini(&self) -> bool {
        // SAFETY: a plain integer.
        unsafe { sys::mini_mode == 1 }
    }

    #[inline]
    fn hour(&self) -> i32 {
        // SAFETY: a plain integer.
        unsafe { sys::time_info.hour as i32 }
    }

    fn unix_time(&self) -> i64 {
        // SAFETY: it takes nothing.
        unsafe { sys::sp_time() as i64 }
    }

    #[inline]
    fn roll(&self, low: i32, high: i32) -> i32 {
        // SAFETY: it takes any range.
        unsafe { sys::sp_number(low, high) }
    }

    fn dice(&self, count: i32, sides: i32) -> i32 {
        // SAFETY: the parser bounds both.
        unsafe { sys::sp_dice(count, sides) }
    }

    fn count(&self, kind: Kind) -> u32 {
        rooms::count(kind)
    }

    fn index_of(&self, kind: Kind, vnum: i32) -> Option<u32> {
        rooms::index_of(kind, vnum)
    }

    #[inline(always)]
    fn vnum_of(&self, kind: Kind, index: u32) -> i32 {
        rooms::vnum_of(kind, index)
    }

    fn population(&self, kind: Kind, index: u32) -> i32 {
        // SAFETY: `prototype` checks the range.
        if kind == Kind::Room { 1 } else { unsafe { (*rooms::prototype(kind, index)).number } }
    }

    #[inline]
    fn zone_of(&self, room: Room) -> Zone {
        rooms::zone_of(room)
    }

    fn zone_number(&self, zone: Zone) -> i32 {
        // SAFETY: a `Zone` is in range.
        unsafe { (*rooms::zone(zone)).number }
    }

    fn zone_of_vnum(&self, vnum: i32) -> Option<Zone> {
        rooms::zone_of_vnum(vnum)
    }

    #[inline]
    fn rooms_of(&self, zone: Zone) -> impl Iterator<Item = Room> + Clone {
        rooms::rooms_of(zone)
    }

    #[inline(always)]
    fn has_proc(&self, room: Room) -> bool {
        // SAFETY: a `Room` is in range.
        unsafe { (*rooms::room(room)).funct }.is_some()
    }

    #[inline(always)]
    fn mob_proto(&self, ch: Char) -> Option<u32> {
        chars::proto(ch)
    }

    #[inline(always)]
    fn moment(&self, thing: Thing) -> Moment {
        let place = match thing {
            // SAFETY: a `Char` is readable.
            Thing::Char(ch) => (unsafe { (*chars::pointer(ch)).in_room }) as usize,
            Thing::Obj(mut obj) => {
                if objects::renew(&mut obj) {
                    obj.near
                } else {
                    usize::MAX
                }
            }
            Thing::Room(_) | Thing::Zone(_) => 0,
        };
        Moment { epoch: EPOCH.get(), place }
    }

    #[inline(always)]
    fn anything_since(&self, moment: Moment) -> bool {
        moment.epoch != EPOCH.get()
    }

    #[inline(always)]
    fn has_moved(&self, thing: Thing, since: Moment) -> bool {
        self.moment(thing).place != since.place
    }

    fn is_light(&self, room: Room) -> bool {
        // SAFETY: a `Room` is in range.
        unsafe { sys::sp_is_light(room.0 as i32) }
    }

    fn exit(&self, room: Room, dir: Dir) -> Option<ExitFacts> {
        rooms::exit(room, dir)
    }

    #[inline(always)]
    fn char(&self, ch: Char) -> Option<CharFacts> {
        chars::facts(ch)
    }

    #[inline(always)]
    fn obj(&self, obj: Obj) -> Option<ObjFacts> {
        objects::facts(obj)
    }

    #[inline(always)]
    fn still_in_world(&self, obj: &mut Obj) -> bool {
        objects::renew(obj) && obj.near != 0
    }

    fn filled_slots(&self, ch: Char) -> u64 {
        // SAFETY: a `Char` is readable.
        let slots = unsafe { &(*chars::pointer(ch)).equipment };
        slots.iter().fold(0, |bits, slot| bits.rotate_left(1) | u64::from(!slot.is_null()))
    }

    fn name(&self, thing: Thing) -> Option<&[u8]> {
        // SAFETY: each owner is live, and keeps its strings until the next effect.
        unsafe {
            bytes(match thing {
                Thing::Char(ch) if chars::proto(ch).is_some() => (*chars::pointer(ch)).player.short_descr,
                Thing::Char(ch) => (*chars::whole(ch)?).player.name,
                Thing::Obj(obj) => (*objects::locate(obj)?).short_description,
                Thing::Room(room) => (*rooms::room(room)).name,
                Thing::Zone(zone) => (*rooms::zone(zone)).name,
            })
        }
    }

    fn keywords(&self, thing: Thing) -> &[u8] {
        // SAFETY: as for `name`.
        let words = unsafe {
            match thing {
                Thing::Char(ch) => chars::whole(ch).and_then(|ch| bytes((*ch).player.name)),
                Thing::Obj(obj) => objects::locate(obj).and_then(|obj| bytes((*obj).name)),
                Thing::Room(_) | Thing::Zone(_) => None,
            }
        };
        words.unwrap_or_default()
    }

    #[inline(always)]
    fn people(&self, room: Room) -> impl Iterator<Item = Char> {
        chars::people(room)
    }

    #[inline(always)]
    fn contents(&self, place: Place) -> impl Iterator<Item = Obj> {
        objects::handles_in(place)
    }

    fn all_chars(&self) -> impl Iterator<Item = (Char, Option<u32>)> {
        chars::all().map(|ch| (ch, chars::proto(ch)))
    }

    fn all_objs(&self) -> impl Iterator<Item = Obj> {
        // SAFETY: objects from the host's list.
        objects::all().filter_map(|obj| unsafe { objects::handle(obj) })
    }

    fn is_player(&self, ch: Char) -> bool {
        !chars::has_flag(ch, sys::SP_ACT_ISNPC)
    }

    fn has_class(&self, ch: Char, bit: i32) -> bool {
        with!(present(ch), sp_has_class(1u32.checked_shl(bit as u32).unwrap_or(0))) == Some(true)
    }

    fn holding(&self, ch: Char, pool: Pool) -> i64 {
        let Some(facts) = chars::facts(ch) else { return 0 };
        // SAFETY: a `Char` is readable, and the reference ends with this function.
        let points = unsafe { &(*chars::pointer(ch)).points };
        match pool {
            Pool::Coins => facts.coins,
            Pool::Align => facts.align.into(),
            Pool::Exp => points.curr_exp as i64,
            Pool::Mana => points.mana as i64,
            Pool::Moves => points.vitality as i64,
        }
    }

    fn stat(&self, ch: Char, stat: Stat) -> i32 {
        with!(present(ch), sp_stat(stat as i32)).unwrap_or(0)
    }

    fn skill(&self, ch: Char, skill: i32) -> i32 {
        with!(living(ch), sp_skill(skill)).unwrap_or(0)
    }

    fn in_position(&self, ch: Char, position: Position) -> bool {
        chars::in_position(ch, position)
    }

    fn affected(&self, ch: Char, spell: i32) -> bool {
        with!(present(ch), sp_affected(spell)) == Some(true)
    }

    fn can_see(&self, ch: Char, other: Char) -> bool {
        present(other).and_then(|other| with!(present(ch), sp_can_see(other))) == Some(true)
    }

    fn followers(&self, ch: Char) -> usize {
        chars::followers(ch)
    }

    fn player_id(&self, ch: Char) -> Option<i32> {
        if chars::proto(ch).is_some() { None } else { with!(present(ch), sp_player_id()) }
    }

    #[inline]
    fn is_hidden(&self, ch: Char) -> bool {
        chars::facts(ch).is_some_and(|facts| facts.staff) && with!(present(ch), sp_hidden()) == Some(true)
    }

    fn is_player_pet(&self, ch: Char) -> bool {
        let master = with!(present(ch), sp_master()).and_then(chars::handle);
        master.and_then(chars::facts).is_some_and(|master| master.is_player())
    }

    fn mount(&self, ch: Char) -> Option<Char> {
        chars::handle(with!(present(ch), sp_mount())?)
    }

    fn home(&self, ch: Char) -> Option<Room> {
        self.room(with!(present(ch), sp_home_vnum())?)
    }

    fn came_from(&self, ch: Char) -> Option<Room> {
        // SAFETY: a `Char` is readable.
        self.room(unsafe { (*chars::pointer(ch)).specials.was_in_room })
    }

    fn find_named(&self, ch: Char, name: &[u8]) -> Option<Char> {
        output::find_named(ch, name)
    }

    #[inline(always)]
    fn stored(&self, owner: Thing, key: Key) -> i32 {
        store::get(owner, key)
    }

    fn all_stored(&self, owner: Thing) -> Vec<(Key, i32, Keep)> {
        store::all(owner)
    }

    #[inline(always)]
    fn update(&mut self, owner: Thing, key: Key, keep: Keep, change: impl FnOnce(i32) -> i32) -> Result<i32, Full> {
        store::update(self, owner, key, keep, change)
    }

    fn take_legacy_counters(&mut self, obj: Obj) -> Vec<(usize, i32)> {
        // SAFETY: just located.
        objects::locate(obj).map_or_else(Vec::new, |obj| unsafe { extras::take_legacy(obj) })
    }

    fn pin(&mut self, thing: Thing) -> Option<Pin> {
        identity::pin(self, thing)
    }

    fn identity(&self, thing: Thing) -> Option<Identity> {
        let serial = store::get(thing, identity::SERIAL);
        (serial != 0 || matches!(thing, Thing::Room(_) | Thing::Zone(_))).then_some((thing.address(), serial))
    }

    fn unpin(&mut self, obj: Obj) {
        let _ = store::update(self, Thing::Obj(obj), identity::SERIAL, Keep::Transient, |_| 0);
    }

    #[inline(always)]
    fn find(&self, pin: &mut Pin) -> Option<Thing> {
        identity::find(pin)
    }

    fn log(&mut self, line: &str) {
        output::log(self, line);
    }

    fn send(&mut self, ch: Char, text: &[u8]) {
        output::send(self, ch, text);
    }

    fn echo(&mut self, room: Room, text: &[u8]) {
        output::echo(self, room, text);
    }

    fn zone_echo(&mut self, zone: Zone, text: &[u8]) {
        output::zone_echo(self, zone, text);
    }

    fn show(&mut self, ch: Char, text: &[u8], audience: Audience) {
        output::show(self, ch, text, audience);
    }

    fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience) {
        let Some(obj) = obj.map_or(Some(std::ptr::null_mut()), objects::locate) else { return };
        // SAFETY: our own template, which names an object only when it is given one.
        unsafe { output::act(self, template.as_ptr(), ch, obj, audience) };
    }

    #[inline]
    fn say(&mut self, ch: Char, text: &[u8]) {
        // SAFETY: as for `emote`.
        output::as_typed(self, ch, text, true, |ch, text| unsafe { sys::sp_say(ch, text) });
    }

    #[inline(always)]
    fn say_plain(&mut self, ch: Char, text: &Plain) {
        output::say_plain(self, ch, text);
    }

    fn emote(&mut self, ch: Char, text: &[u8]) {
        // SAFETY: `as_typed` gives a living character and a writable C string.
        output::as_typed(self, ch, text, false, |ch, text| unsafe { sys::sp_emote(ch, text) });
    }

    fn command(&mut self, ch: Char, verb: i32, argument: &[u8]) {
        if names::is_verb(verb) && !names::privileged(verb) {
            // SAFETY: as for `emote`, and the verb is in range.
            output::as_typed(self, ch, argument, verb == sys::SP_CMD_SAY, |ch, text| unsafe {
                sys::sp_command(ch, verb, text)
            });
        }
    }

    fn cast(&mut self, caster: Char, target: Char, spell: i32, level: Option<i32>) {
        effects::cast(self, caster, target, spell, level);
    }

    fn load_mob(&mut self, proto: u32, room: Room) -> Option<Char> {
        effects::load_mob(self, proto, room)
    }

    fn load_obj(&mut self, proto: u32, place: Place) -> Option<Obj> {
        effects::load_obj(self, proto, place)
    }

    fn move_char(&mut self, ch: Char, room: Room, quiet: bool) -> bool {
        effects::move_char(self, ch, room, quiet)
    }

    fn move_obj(&mut self, obj: Obj, place: Place) {
        effects::move_obj(self, obj, place);
    }

    fn extract_mob(&mut self, mob: Char) {
        self.effect(|| chars::proto(mob).and_then(|_| with!(living(mob), sp_extract_char())));
    }

    fn discard(&mut self, obj: Obj, for_good: bool) {
        effects::discard(self, obj, for_good);
    }

    fn set_timer(&mut self, obj: Obj, pulses: u32) {
        let locate = objects::locate;
        self.effect(|| with!(locate(obj), sp_set_timer(pulses as i32)));
    }

    fn set_exit(&mut self, room: Room, dir: Dir, to: Option<Option<Room>>, state: Option<DoorState>) {
        effects::set_exit(self, room, dir, to, state);
    }

    fn damage(&mut self, attacker: Char, victim: Char, amount: i32, kind: DamageType) {
        self.effect(|| {
            living(victim)
                .and_then(|victim| with!(living(attacker), sp_damage(victim, amount, sys::sp_damage_type(kind as i32))))
        });
    }

    fn saves(&mut self, ch: Char, save: Save) -> bool {
        self.effect(|| with!(living(ch), sp_saves(save as i32))) == Some(true)
    }

    fn set_hp(&mut self, ch: Char, hp: i32) {
        self.effect(|| with!(living(ch), sp_set_hit(hp)));
    }

    fn adjust(&mut self, ch: Char, pool: Pool, amount: i32) {
        self.effect(|| with!(living(ch), sp_adjust(pool as i32, amount)));
    }

    fn lag(&mut self, ch: Char, pulses: u32) {
        self.effect(|| with!(living(ch), sp_lag(pulses as i32)));
    }

    fn knock_down(&mut self, ch: Char) {
        self.effect(|| with!(living(ch), sp_knock_down()));
    }

    fn engage(&mut self, ch: Char, victim: Char) {
        self.effect(|| living(victim).and_then(|victim| with!(living(ch), sp_engage(victim))));
    }

    fn hunt(&mut self, mob: Char, victim: Char) {
        self.effect(|| chars::proto(mob).and(living(victim)).and_then(|victim| with!(living(mob), sp_hunt(victim))));
    }

    fn add_affect(&mut self, ch: Char, affect: &Affect, level: i32) {
        effects::add_affect(self, ch, affect, level);
    }

    fn remove_affect(&mut self, ch: Char, spell: i32) {
        self.effect(|| with!(living(ch), sp_affect_from_char(spell)));
    }

    fn item_ability(&mut self, id: u32, obj: Obj, user: Option<Char>, struck: Option<Char>, arguments: &[u8]) -> bool {
        let (Some(obj), Ok(arguments)) = (objects::locate(obj), std::ffi::CString::new(arguments)) else {
            return false;
        };
        let [user, victim] = [user, struck].map(|ch| chars::pointer_or_null(ch.filter(|&ch| living(ch).is_some())));
        let (hit, arguments) = (struck.is_some(), if struck.is_some() { std::ptr::null() } else { arguments.as_ptr() });
        // SAFETY: a located object, living characters or nulls, and a C string or null.
        self.effect(|| unsafe { sys::sp_ability_begin(id, hit, obj, user, victim, arguments) })
    }

    fn reload_abilities(&mut self) -> Option<String> {
        // SAFETY: null, or a C string that lasts until the next call.
        let complaint = self.attempt(|| unsafe { bytes(sys::sp_abilities_reload()) }).0;
        complaint.map(|text| String::from_utf8_lossy(text).into_owned())
    }

    fn bind(&mut self, kind: Kind, index: u32) -> OwnProcs {
        self.effect(|| procs::bind(kind, index)).unwrap_or_default()
    }

    fn is_bound(&self, kind: Kind, index: u32) -> bool {
        procs::is_bound(kind, index)
    }

    fn wants_ticks(&mut self, proc: NonZeroUsize, room: Room) -> bool {
        let args = ProcArgs { actor: std::ptr::null_mut(), cmd: sys::SP_CMD_SET_PERIODIC, arg: std::ptr::null_mut() };
        // SAFETY: the room's own proc, with the arguments that the host gives it at boot.
        unsafe { self.call_own(proc, Thing::Room(room), room.0 as i32, args) != 0 }
    }

    fn unbind(&mut self, kind: Kind, index: u32, own: OwnProcs) {
        procs::unbind(kind, index, own);
    }

    fn default_proc(&self, thing: Thing) -> Option<NonZeroUsize> {
        procs::default_proc(thing)
    }

    fn set_has_proc(&mut self, mob: Char, has: bool) {
        chars::set_flag(mob, sys::SP_ACT_SPEC, has);
    }

    fn dies_specially(&self, mob: Char) -> bool {
        chars::has_flag(mob, sys::SP_ACT_SPEC_DIE)
    }

    fn set_dies_specially(&mut self, mob: Char, specially: bool) {
        chars::set_flag(mob, sys::SP_ACT_SPEC_DIE, specially);
    }

    fn start_ticks(&mut self, thing: Thing) -> bool {
        let locate = objects::locate;
        let started = self.effect(|| match thing {
            Thing::Char(mob) => with!(living(mob), sp_tick_mob()),
            Thing::Obj(obj) => with!(locate(obj), sp_tick_obj()),
            // SAFETY: a `Room` is in range.
            Thing::Room(room) => Some(unsafe { sys::sp_tick_room(room.0 as i32) }),
            Thing::Zone(_) => None,
        });
        started != Some(false)
    }

    fn next_pulse(&mut self, token: u32) {
        // If the host throws, the clock stays stopped.
        let was_running = census::stop_clock();
        // SAFETY: the callback is one of our exports.
        self.effect(|| unsafe { sys::sp_next_pulse(ON_PULSE.get(), token) });
        census::start_clock(was_running);
    }

    fn publish(&mut self, hooks: u32, triggers: usize) {
        globals::studioproc_listening.store(hooks, Relaxed);
        globals::studioproc_count.store(triggers as i32, Relaxed);
    }
}
