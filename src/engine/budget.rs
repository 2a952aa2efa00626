//! How much the engine may do in one event, and in one pulse.
//!
//! It counts work and not time, so that a scenario plays the same on any machine. One unit is a visit to a room, a
//! character or an object, and stands for about 100 ns of the real MUD's time.

use std::cell::Cell;

use crate::engine::Cx;
use crate::lang::limits::ACTIONS_PER_EVENT;
use crate::world::{Char, World};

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
/// The host puts a mob's words together anew for each who hears them.
pub const WORK_PER_LISTENER: usize = 20;

#[derive(Default)]
pub struct Budget {
    /// Of the event that is running, or else of the last.
    actions: Cell<u32>,
    work: Cell<u32>,
    /// Of this pulse's earlier events, and what counts against no event's own limit.
    earlier: Cell<u32>,
    /// What [`host_work`] was when the pulse began.
    first_host_work: Cell<u32>,
}

/// The host's calls and the searches of its lists so far. It wraps.
fn host_work(w: &impl World) -> u32 {
    w.epoch().wrapping_mul(WORK_PER_HOST_CALL).wrapping_add(w.objects_searched())
}

impl Budget {
    pub fn begin_pulse(&self, w: &impl World) {
        self.begin_event();
        self.earlier.set(0);
        self.first_host_work.set(host_work(w));
    }

    pub fn begin_event(&self) {
        self.earlier.set(self.earlier.get().saturating_add(self.of_this_event()));
        self.actions.set(0);
        self.work.set(0);
    }

    fn of_this_event(&self) -> u32 {
        self.work.get() + self.actions.get() * WORK_PER_ACTION
    }

    pub fn has_actions_left(&self) -> bool {
        self.actions.get() < ACTIONS_PER_EVENT && self.work.get() < WORK_PER_EVENT
    }

    /// False if the event has none left.
    pub fn take_action(&self) -> bool {
        let has_one = self.has_actions_left();
        self.actions.update(|actions| actions + u32::from(has_one));
        has_one
    }

    fn of_this_pulse(&self, w: &impl World) -> u32 {
        let in_host = host_work(w).wrapping_sub(self.first_host_work.get());
        self.earlier.get().saturating_add(self.of_this_event()).saturating_add(in_host)
    }

    pub fn is_pulse_spent(&self, w: &impl World) -> bool {
        self.of_this_pulse(w) >= WORK_PER_PULSE
    }
}

impl<W: World> Cx<'_, W> {
    /// Charges for visits. False once the event has used up its work, and with that its actions.
    pub fn spend(&self, work: usize) -> bool {
        let spent = (self.e.budget.work.get() as usize).saturating_add(work).min(WORK_PER_EVENT as usize) as u32;
        self.e.budget.work.set(spent);
        spent < WORK_PER_EVENT
    }

    pub fn extract_mob(&mut self, mob: Char) {
        self.e.budget.earlier.update(|work| work.saturating_add(WORK_PER_EXTRACTION));
        self.w.extract_mob(mob);
    }

    /// The work of this pulse, the host's share included.
    pub fn work_so_far(&self) -> u32 {
        self.e.budget.of_this_pulse(&*self.w)
    }

    pub fn has_filled_a_pulse_since(&self, work_then: u32) -> bool {
        self.work_so_far().saturating_sub(work_then) >= WORK_PER_PULSE
    }

    pub fn is_pulse_spent(&self) -> bool {
        self.e.budget.is_pulse_spent(&*self.w)
    }

    /// For work that comes first in a pulse, and must leave some for the rest.
    pub fn is_half_the_pulse_spent(&self) -> bool {
        self.work_so_far() >= WORK_PER_PULSE / 2
    }

    /// The host tells a room's mobs and objects of an event by walking their list. One that a trigger takes out and puts
    /// back is at the head again, so two of them can keep that walk going for ever. Past this, the host is told to stop.
    pub fn must_end_the_hosts_walk(&self) -> bool {
        self.work_so_far() >= 3 * WORK_PER_PULSE
    }

    pub fn must_signal_wait(&self) -> bool {
        self.e.budget.of_this_event() > WORK_OF_A_SMALL_EVENT && self.is_pulse_spent()
    }
}
