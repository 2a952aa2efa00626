//! How much the engine may do in one event, and in one pulse.
//!
//! It counts work and not time, so that a scenario plays the same on any machine. One unit is a visit to a room, a
//! character or an object, and stands for about 100 ns of the real MUD's time.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::engine::{Cx, Engine};
use crate::lang::Op;
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::world::{Char, Thing, World};

const WORK_PER_EVENT: u32 = 500_000;
/// Past this, whatever can wait goes on in a later pulse.
const WORK_PER_PULSE: u32 = 80_000;
/// What an event may do before its signals wait, however busy the pulse is. So a veto that asks another trigger by a
/// signal gets its answer.
const WORK_OF_A_SMALL_EVENT: u32 = 1_000;
const WORK_PER_ACTION: u32 = 2;
const WORK_PER_HOST_CALL: u32 = 30;
/// To extract a mob, the host walks its list of all characters.
const WORK_PER_EXTRACTION: u32 = 1_500;
/// A mob with `ENTER` is told of each arrival, if only so that its run can be put off.
pub const WORK_PER_GREETER: u32 = 10;
/// The host puts together and queues a text for each who is played, where it passes over a mob.
pub const MOBS_PER_READER: usize = 4;
/// A run that goes on later takes memory, which the system may first have to find.
pub const WORK_PER_WAIT: u32 = 40;
/// A player is shown a room.
pub const WORK_PER_VIEW: u32 = 300;
/// A player's command, or a gain of experience. The host may ask its database, or write a file.
pub const WORK_PER_QUERY: u32 = 3_000;

/// For each who is in the room when the host does this there. Its commands and spells go through them several times.
pub fn work_per_bystander(action: &Op) -> u8 {
    use Op::*;
    match action {
        Say(_) | Emote(_) | Do(_) | Walk(_) | Frighten(_) | Cast(_) | Swing(..) | ItemAbility(_) => 8,
        Attack(..) | Damage(..) | Heal { .. } => 2,
        _ => 1,
    }
}

/// Work is read off meters that only go up, and wrap.
#[derive(Default)]
pub struct Budget {
    /// Of the event that is running, or else of the last.
    actions: Cell<u32>,
    /// The engine's own work.
    work: Cell<u32>,
    /// What `work` read when the event began, plus what has since counted only against the pulse.
    event_began: Cell<u32>,
    /// What [`Budget::all_work`] read when the pulse began.
    pulse_began: Cell<u32>,
    /// By the addresses of a thing and of who set it off, once the pulse is far over its budget.
    stirs: RefCell<FxHashMap<(usize, usize), u8>>,
}

impl Budget {
    pub fn begin_pulse(&self, w: &impl World) {
        self.begin_event();
        self.pulse_began.set(self.all_work(w));
        self.stirs.take();
    }

    /// Counts one more time that this character has set this thing off, and returns the count.
    pub fn count_stir(&self, thing: Thing, actor: Char) -> u8 {
        let mut stirs = self.stirs.borrow_mut();
        let count = stirs.entry((thing.address(), actor.address())).or_default();
        *count = count.saturating_add(1);
        *count
    }

    pub fn begin_event(&self) {
        self.actions.set(0);
        self.event_began.set(self.work.get());
    }

    /// With the host's calls and the steps of the census.
    pub fn all_work(&self, w: &impl World) -> u32 {
        self.work.get().wrapping_add(w.epoch().wrapping_mul(WORK_PER_HOST_CALL)).wrapping_add(w.list_steps())
    }

    fn of_this_event(&self) -> u32 {
        self.work.get().wrapping_sub(self.event_began.get())
    }

    fn of_this_pulse(&self, w: &impl World) -> u32 {
        self.all_work(w).wrapping_sub(self.pulse_began.get())
    }

    fn add(&self, work: u32) {
        self.work.update(|done| done.wrapping_add(work));
    }

    pub fn has_actions_left(&self) -> bool {
        self.actions.get() < ACTIONS_PER_EVENT
    }

    /// False if the event has none left.
    pub fn take_action(&self) -> bool {
        let has_one = self.has_actions_left();
        if has_one {
            self.actions.update(|actions| actions + 1);
            self.add(WORK_PER_ACTION);
        }
        has_one
    }

    pub fn is_pulse_spent(&self, w: &impl World) -> bool {
        self.of_this_pulse(w) >= WORK_PER_PULSE
    }
}

impl Engine {
    pub fn renew_budget(&self, w: &impl World) {
        self.budget.begin_pulse(w);
    }
}

impl<W: World> Cx<'_, W> {
    /// Charges for visits. False once the event has used up its work, and with that its actions.
    pub fn spend(&self, work: usize) -> bool {
        let budget = &self.e.budget;
        let left = WORK_PER_EVENT.saturating_sub(budget.of_this_event());
        if work < left as usize {
            budget.add(work as u32);
            return true;
        }
        budget.add(left);
        budget.actions.set(ACTIONS_PER_EVENT);
        false
    }

    /// Charges for each step of a walk, whether or not it finds what is sought there.
    pub fn charged<T>(&self, walk: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        walk.inspect(|_| _ = self.spend(1))
    }

    /// For work that the trigger is not to blame for, and that must not cost it the rest of its lines.
    pub fn charge_the_pulse(&self, work: u32) {
        self.e.budget.add(work);
        self.e.budget.event_began.update(|began| began.wrapping_add(work));
    }

    /// For what the host does only for somebody who is played.
    pub fn charge_if_played(&self, ch: Char, work: u32) {
        if self.w.is_played(ch) {
            self.charge_the_pulse(work);
        }
    }

    /// It counts when the mob is purged, even if it goes only later.
    pub fn charge_for_extraction(&self) {
        self.charge_the_pulse(WORK_PER_EXTRACTION);
    }

    pub fn extract_mob(&mut self, mob: Char) {
        self.charge_for_extraction();
        self.w.extract_mob(mob);
    }

    /// A reading for [`Self::has_filled_a_pulse_since`].
    pub fn work_so_far(&self) -> u32 {
        self.e.budget.all_work(&*self.w)
    }

    pub fn has_filled_a_pulse_since(&self, work_then: u32) -> bool {
        self.work_so_far().wrapping_sub(work_then) >= WORK_PER_PULSE
    }

    pub fn is_pulse_spent(&self) -> bool {
        self.e.budget.is_pulse_spent(&*self.w)
    }

    /// Past this, even what mobs set off by their moves and commands goes on later.
    pub fn is_pulse_overspent(&self) -> bool {
        self.e.budget.of_this_pulse(&*self.w) >= WORK_PER_PULSE * 3 / 2
    }

    /// For work that comes first in a pulse, and must leave some for the rest.
    pub fn is_half_the_pulse_spent(&self) -> bool {
        self.e.budget.of_this_pulse(&*self.w) >= WORK_PER_PULSE / 2
    }

    pub fn is_pulse_far_over(&self) -> bool {
        self.e.budget.of_this_pulse(&*self.w) >= 3 * WORK_PER_PULSE
    }

    pub fn must_signal_wait(&self) -> bool {
        self.e.budget.of_this_event() > WORK_OF_A_SMALL_EVENT && self.is_pulse_spent()
    }
}
