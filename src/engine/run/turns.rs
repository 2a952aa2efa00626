//! Doing a line's deed to each of its targets, over several pulses if that is much work.

use crate::engine::budget::MOBS_PER_READER;
use crate::engine::run::Run;
use crate::engine::whereabouts::{is_alive, room_of};
use crate::lang::*;
use crate::world::{Char, Obj, Pin, Thing, World};

/// So few targets are pinned only if the line turns out to need another pulse.
const FEW: usize = 32;

impl<W: World> Run<'_, '_, W> {
    /// Does something to each of them who is alive when their turn comes.
    pub fn each(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        self.each_even_dying(who, |run, ch| {
            if is_alive(run.w, ch) && run.spend(1) {
                deed(run, ch);
            }
        });
    }

    pub fn each_even_dying(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        if who.is_plural() || matches!(who, Who::Of(..)) {
            let crowd = self.all(who);
            self.each_of(&crowd, deed);
        } else if let Some(ch) = self.one(who).filter(|&ch| !self.is_doomed(ch)) {
            deed(self, ch);
            self.charge_for_bystanders(Some(ch.into()));
        }
    }

    pub fn each_of(&mut self, crowd: &[Char], mut deed: impl FnMut(&mut Self, Char)) {
        self.in_turn(crowd, |run, thing| {
            if let Thing::Char(ch) = thing {
                deed(run, ch);
            }
        });
    }

    pub fn each_thing(&mut self, target: Target, deed: impl FnMut(&mut Self, Thing)) {
        let things = self.things(target);
        self.in_turn(&things, deed);
    }

    pub fn each_obj(&mut self, target: Target, mut deed: impl FnMut(&mut Self, Obj)) {
        self.each_thing(target, |run, thing| {
            if let Thing::Obj(obj) = thing {
                deed(run, obj);
            }
        });
    }

    /// Does a deed so many times, or until it fails. A line calls this once, and may be split as by [`Self::in_turn`],
    /// with the room standing in `firing.rest` for each time that is left.
    pub fn repeat(&mut self, times: usize, mut deed: impl FnMut(&mut Self) -> bool) {
        let rest = std::mem::take(&mut self.firing.rest).len();
        let (mut left, may_split) = if rest == 0 { (times, times > FEW) } else { (rest, true) };
        while left > 0 && deed(self) {
            left -= 1;
            if may_split && self.has_filled_a_pulse() {
                let room = self.here().and_then(|room| self.w.pin(room.into()));
                return self.firing.rest.extend(room.into_iter().cycle().take(left));
            }
        }
    }

    /// A line calls this once. If the run has done a pulse's work before all have had their turn, the rest are left in
    /// `firing.rest`, and the line is done again at the next pulse, to them instead of its `targets`.
    fn in_turn<T: Copy + Into<Thing>>(&mut self, targets: &[T], mut deed: impl FnMut(&mut Self, Thing)) {
        if targets.len() > FEW || !self.firing.rest.is_empty() {
            let targets = targets.iter().map(|&target| target.into()).collect();
            return self.for_as_long_as_a_pulse(targets, &mut deed);
        }
        for (done, &target) in targets.iter().enumerate() {
            if done > 0 && self.has_filled_a_pulse() && self.still_here() {
                self.firing.rest = self.pin_turns(targets[done..].iter().map(|&target| target.into()).collect());
                return;
            }
            deed(self, target.into());
            self.charge_for_bystanders(Some(target.into()));
        }
    }

    fn for_as_long_as_a_pulse(&mut self, targets: Vec<Thing>, deed: &mut dyn FnMut(&mut Self, Thing)) {
        let mut rest = std::mem::take(&mut self.firing.rest);
        if rest.is_empty() {
            rest = self.pin_turns(targets);
        }
        while let Some(pin) = rest.pop() {
            let Some(thing) = self.w.find(&pin) else { continue };
            deed(self, thing);
            self.charge_for_bystanders(Some(thing));
            if self.has_filled_a_pulse() {
                break;
            }
        }
        self.firing.rest = rest;
    }

    /// In the order of `firing.rest`. Self's turn comes last, because the run ends with it.
    fn pin_turns(&mut self, targets: Vec<Thing>) -> Vec<Pin> {
        let me = self.scene.me;
        let order = targets.iter().filter(|&&one| one == me).chain(targets.iter().rev().filter(|&&one| one != me));
        order.filter_map(|&thing| self.w.pin(thing)).collect()
    }

    /// For nearly all that it does, the host goes through everybody in the room. If it has been called since the last
    /// charge, this counts those who are here, and those who are with a `target` that is elsewhere.
    pub fn charge_for_bystanders(&mut self, target: Option<Thing>) {
        let now = self.w.epoch();
        if std::mem::replace(&mut self.firing.charged_at, now) == now {
            return;
        }
        let here = if self.still_here() { self.here() } else { self.firing.elsewhere };
        let there = target.filter(|target| matches!(target, Thing::Char(_))).and_then(|ch| room_of(self.w, ch));
        let weight = |ch| if self.w.is_played(ch) { MOBS_PER_READER } else { 1 };
        let count = |room: Option<_>| room.map_or(0, |room| self.w.people(room).map(weight).sum::<usize>());
        let bystanders = count(here) + count(there.filter(|_| there != here));
        self.spend(bystanders * usize::from(self.firing.work_per_bystander));
    }
}
