//! Acting on characters and exits. Where the host takes several calls, there is a check between each two.

use super::chars::{living, present};
use super::ledger::wallets;
use super::{Duris, chars, names, output, rethrow, rooms};
use crate::lang::*;
use crate::sys;
use crate::world::*;

/// `char_to_room`'s directions for no arrival: with a look, and without.
const LOOK: i32 = -1;
const NO_LOOK: i32 = -2;

/// The most that one affect may add. The host sums hit points in 32 bits and most other things in 16, and both wrap.
const MOST_HIT_POINTS: i32 = 100_000_000;
const MOST_OTHER: i32 = 10_000;

/// Whole, alive and in no room.
fn adrift(ch: Char) -> bool {
    // SAFETY: `whole` gives only a character whom the host has not freed.
    chars::whole(ch).is_some_and(|ch| unsafe {
        (*ch).in_room < 0 && (*ch).specials.position as i32 & sys::SP_STAT_MASK > sys::SP_STAT_DEAD
    })
}

fn is_in(ch: Char, room: Room) -> bool {
    chars::facts(ch).is_some_and(|facts| facts.alive && facts.room == room)
}

/// Leaves nobody in no room, even if the host throws.
fn land(host: &mut Duris, ch: Char, room: Room, dir: i32) -> bool {
    let mut returned = true;
    for _ in 0..4 {
        if adrift(ch) {
            // SAFETY: `adrift` shows that they are whole and in no room, as the host requires, and a `Room` is in range.
            returned &=
                host.attempt(|| unsafe { sys::sp_char_to_room(chars::pointer(ch), room.index() as i32, dir) }).1;
        }
    }
    if !returned {
        rethrow();
    }
    is_in(ch, room)
}

/// The host walks a mob out of a safe room by recursion, which among safe rooms may never end.
fn traps_mobs(room: Room) -> bool {
    // SAFETY: a `Room` is always an index into the host's table.
    let is_safe = |room: Room| unsafe { sys::sp_is_safe(room.index() as i32) };
    is_safe(room) && Dir::ALL.iter().filter_map(|&dir| rooms::exit(room, dir)?.to).any(is_safe)
}

/// The host lets players and pets stay in a safe room.
fn would_be_trapped(ch: Char, room: Room) -> bool {
    traps_mobs(room)
        && chars::proto(ch).is_some()
        && with!(present(ch), sp_master()).is_some_and(|master| master.is_null())
}

/// Whether a step may take them into such a room. `ways` has a bit for each direction that it may go in.
pub fn may_lead_into_trap(ch: Char, ways: u32) -> bool {
    let Some(here) = chars::facts(ch).filter(|_| ways != 0).map(|facts| facts.room) else { return false };
    let may_take = Dir::ALL.iter().filter(|&&dir| ways & 1 << dir as u32 != 0);
    may_take.filter_map(|&dir| rooms::exit(here, dir)?.to).any(|room| would_be_trapped(ch, room))
}

/// What another shape gains or loses is gone when the player changes back, so their lasting pools are their own body's.
fn owner_of(ch: Char, pool: Pool) -> Char {
    let lasts = matches!(pool, Pool::Coins | Pool::Exp | Pool::Align);
    with!(present(ch), sp_true_self()).filter(|_| lasts).and_then(chars::handle).unwrap_or(ch)
}

/// Who can safely cast this spell for `caster`.
pub fn fit_caster(host: &mut Duris, caster: Char, spell: i32) -> Option<Char> {
    if !is_other_shape(caster) {
        return Some(caster);
    }
    host.effect(|| with!(living(caster), sp_fit_caster(spell))).and_then(chars::handle)
}

fn is_other_shape(ch: Char) -> bool {
    present(ch).is_some() && chars::original(ch).is_some()
}

impl Effects for Duris {
    fn is_mob_turn(&self) -> bool {
        // SAFETY: it reads the event that the host is running, if any.
        unsafe { sys::sp_is_mob_turn() }
    }

    fn command(&mut self, ch: Char, verb: i32, argument: &[u8]) -> Option<&'static str> {
        if !names::is_verb(verb) || names::privileged(verb) {
            return Some("may not use that command");
        }
        // SAFETY: the shim only compares the number.
        if may_lead_into_trap(ch, unsafe { sys::sp_ways_of_verb(verb) }) {
            return Some("could walk into safe rooms that adjoin, where a mob can crash the MUD");
        }
        let mut refusal = Some("is dead or gone");
        output::as_typed(self, ch, argument, verb == sys::SP_CMD_SAY, |ch, text| {
            // SAFETY: `as_typed` gives a living character and a writable C string, and the verb is in range.
            refusal = match unsafe { sys::sp_command(ch, verb, text) } {
                sys::SP_OUT_OF_POSITION => Some("is in no position to"),
                sys::SP_NEEDS_LINK => Some("is not a connected player, as that command needs"),
                _ => None,
            };
        });
        refusal
    }

    fn cast(&mut self, caster: Char, target: Char, spell: i32, level: Option<i32>) {
        let traits = names::spell(spell);
        if traits.castable && !traits.needs_object {
            let Some(fit) = fit_caster(self, caster, spell) else { return };
            let target = if target == caster { fit } else { target };
            let (Some(from), Some(at)) = (living(fit), living(target)) else { return };
            // SAFETY: `living` has just checked both characters, and the traits say that the spell takes one.
            self.effect(|| unsafe {
                match level {
                    None => sys::sp_mob_cast(from, at, spell),
                    Some(level) => sys::sp_cast(from, at, spell, level),
                }
            });
        }
    }

    fn load_mob(&mut self, proto: u32, room: Room) -> Option<Char> {
        let proto = rooms::checked(Kind::Mob, proto as i32).filter(|_| !traps_mobs(room))?;
        // SAFETY: `checked` has shown that the prototype is in the host's table.
        let mob = chars::handle(self.effect(|| unsafe { sys::sp_read_mobile(proto as i32) }))?;
        // SAFETY: a `Char` is readable. The host sends strays back to their birthplace.
        unsafe { (*chars::pointer(mob)).player.birthplace = rooms::vnum_of(Kind::Room, room.index()) };
        land(self, mob, room, NO_LOOK).then_some(mob)
    }

    fn move_char(&mut self, ch: Char, room: Room, quiet: bool) -> bool {
        let Some(pointer) = chars::living(ch) else { return false };
        if would_be_trapped(ch, room) {
            return false;
        }
        // SAFETY: `living` gave the pointer, and no effect has run since.
        let ((), returned) = self.attempt(|| unsafe { sys::sp_char_from_room(pointer) });
        let arrived = land(self, ch, room, if quiet { NO_LOOK } else { LOOK });
        if !returned {
            rethrow();
        }
        arrived
    }

    fn keep_place(&mut self, ch: Char, next: Option<Char>) {
        let Some(room) = chars::facts(ch).map(|facts| facts.room) else { return };
        let is_still_behind = next.is_none_or(|next| chars::after(ch).any(|other| other == next));
        let last_overtaken = chars::after(ch).take_while(|&other| is_still_behind && Some(other) != next).last();
        let (Some(last_overtaken), ch) = (last_overtaken.map(chars::pointer), chars::pointer(ch)) else { return };
        // SAFETY: whoever is in a room's list is live, `ch` is in this one, and it keeps the same members.
        unsafe {
            let mut link = &raw mut (*rooms::room(room)).people;
            while !(*link).is_null() && *link != ch {
                link = &raw mut (**link).next_in_room;
            }
            if *link == ch {
                *link = (*ch).next_in_room;
                (*ch).next_in_room = std::mem::replace(&mut (*last_overtaken).next_in_room, ch);
            }
        }
    }

    fn extract_mob(&mut self, mob: Char) {
        self.effect(|| chars::proto(mob).and_then(|_| with!(living(mob), sp_extract_char())));
    }

    fn set_exit(&mut self, room: Room, dir: Dir, to: Option<Option<Room>>, state: Option<DoorState>) {
        if rooms::way(room, dir).is_null() && to.flatten().is_some() {
            // SAFETY: a `Room` and a `Dir` are always indexes into the host's tables.
            self.effect(|| unsafe { sys::sp_make_exit(room.index() as i32, dir as i32) });
        }
        // SAFETY: an exit is null or live, and the reference ends before the next effect.
        let Some(way) = (unsafe { rooms::way(room, dir).as_mut() }) else { return };
        if let Some(to) = to {
            // The host indexes its rooms with `to_room` unchecked, so an exit to nowhere is a blocked loop.
            let blocked = sys::SP_EX_BLOCKED as u64;
            let (was_blocked, info) = (way.exit_info as u64 & blocked, way.exit_info as u64 & !blocked);
            way.exit_info = match to {
                None => info | blocked,
                Some(_) if way.to_room == room.index() as i32 => info,
                Some(_) => info | was_blocked,
            } as _;
            way.to_room = to.unwrap_or(room).index() as i32;
        }
        if let Some(state) = state {
            // An exit without a door stays without one, so that players cannot open what a trigger shut.
            let shut = sys::SP_EX_CLOSED;
            let door = shut | sys::SP_EX_LOCKED | sys::SP_EX_SECRET;
            let (changed, bits) = match state {
                DoorState::Open => (door, 0),
                DoorState::Closed => (door, shut),
                DoorState::Locked => (door, shut | sys::SP_EX_LOCKED),
                DoorState::Secret => (door, shut | sys::SP_EX_SECRET),
                DoorState::Blocked => (0, sys::SP_EX_BLOCKED),
                // An exit to nowhere stays so.
                DoorState::Unblocked if way.to_room == room.index() as i32 => (0, 0),
                DoorState::Unblocked => (sys::SP_EX_BLOCKED, 0),
            };
            way.exit_info = (way.exit_info as u64 & !changed as u64 | bits as u64) as _;
        }
        // SAFETY: a `Room` is always an index into the host's table.
        self.effect(|| unsafe { sys::sp_exits_changed(room.index() as i32) });
    }

    fn damage(&mut self, attacker: Char, victim: Char, amount: i32, kind: DamageType) {
        self.effect(|| {
            living(victim)
                .and_then(|victim| with!(living(attacker), sp_damage(victim, amount, sys::sp_damage_type(kind as i32))))
        });
    }

    fn set_hp(&mut self, ch: Char, hp: i32) {
        self.effect(|| with!(living(ch), sp_set_hit(hp)));
    }

    fn holding(&self, ch: Char, pool: Pool) -> i64 {
        let owner = owner_of(ch, pool);
        // SAFETY: `present` gives a character who is not freed, and no effect runs while the reference lasts.
        let Some(data) = present(owner).map(|owner| unsafe { &*owner }) else { return 0 };
        match pool {
            Pool::Coins => {
                wallets::spendable(owner, data.points.cash.iter().rev().fold(0, |sum, &coins| sum * 10 + coins as i64))
            }
            Pool::Align => data.specials.alignment as i64,
            Pool::Exp => data.points.curr_exp as i64,
            Pool::Mana => data.points.mana as i64,
            Pool::Moves => data.points.vitality as i64,
        }
    }

    fn adjust(&mut self, ch: Char, pool: Pool, amount: i32) {
        let Some(owner) = living(ch).map(|_| owner_of(ch, pool)) else { return };
        self.effect(|| {
            if pool != Pool::Coins || !wallets::change(owner, amount) {
                with!(living(owner), sp_adjust(pool as i32, amount));
            }
        });
    }

    fn lag(&mut self, ch: Char, pulses: u32) {
        self.effect(|| with!(living(ch), sp_lag(pulses as i32)));
    }

    fn engage(&mut self, ch: Char, victim: Char) {
        self.effect(|| living(victim).and_then(|victim| with!(living(ch), sp_engage(victim))));
    }

    fn hunt(&mut self, mob: Char, victim: Char) {
        if chars::facts(victim).is_some_and(|victim| would_be_trapped(mob, victim.room)) {
            return;
        }
        self.effect(|| chars::proto(mob).and(living(victim)).and_then(|victim| with!(living(mob), sp_hunt(victim))));
    }

    /// The host wants an affect for each apply. The first also carries the flags.
    fn add_affect(&mut self, ch: Char, affect: &Affect, level: i32) {
        let applies = if affect.applies.is_empty() { &[(0, 0)][..] } else { &affect.applies };
        for (nth, &(location, modifier)) in applies.iter().enumerate() {
            let Some(pointer) = chars::living(ch) else { return };
            let most = match i32::from(location) {
                // Losing them, now or when the affect ends, would be a death by their own doing, which crashes the host.
                sys::SP_APPLY_HIT if is_other_shape(ch) => 0,
                sys::SP_APPLY_HIT => MOST_HIT_POINTS,
                _ => MOST_OTHER,
            };
            let modifier = modifier.clamp(-most, most);
            // SAFETY: the host clears this plain struct with memset too.
            let mut data: sys::affected_type = unsafe { std::mem::zeroed() };
            (data.type_, data.level, data.location, data.modifier) =
                (affect.spell as _, level as _, location as _, modifier);
            (data.duration, data.flags) = match affect.duration {
                Duration::Ticks(ticks) => (ticks, 0),
                Duration::Pulses(pulses) => (pulses as i32, sys::SP_AFFTYPE_SHORT as _),
            };
            if nth == 0 {
                [data.bitvector, data.bitvector2, data.bitvector3, data.bitvector4, data.bitvector5] =
                    affect.bits.map(|bits| bits as _);
            }
            // SAFETY: `living` has just checked them, and the host copies the affect before `data` ends.
            self.effect(|| unsafe { sys::sp_affect_to_char(pointer, &mut data) });
        }
    }

    fn remove_affect(&mut self, ch: Char, spell: i32) {
        self.effect(|| with!(living(ch), sp_affect_from_char(spell)));
    }
}
