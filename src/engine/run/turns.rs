//! Doing a line's deed to each of its targets, over several pulses if they are very many.

use crate::engine::run::Run;
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, Obj, Thing, World};

/// No deed to so few can take much of a pulse.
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
        if targets.len() <= FEW && self.firing.rest.is_empty() {
            targets.iter().for_each(|&target| deed(self, target.into()));
        } else {
            self.for_as_long_as_a_pulse(&targets.iter().map(|&target| target.into()).collect::<Vec<_>>(), &mut deed);
        }
    }

    fn for_as_long_as_a_pulse(&mut self, targets: &[Thing], deed: &mut dyn FnMut(&mut Self, Thing)) {
        let mut rest = std::mem::take(&mut self.firing.rest);
        if rest.is_empty() {
            // Self comes last, because the run ends with it.
            let me = self.scene.me;
            let order = targets.iter().filter(|&&one| one == me).chain(targets.iter().rev().filter(|&&one| one != me));
            rest = order.filter_map(|&thing| self.w.pin(thing)).collect();
        }
        // To act on one of a crowd, the host nearly always goes through all of it.
        let crowd = targets.len().max(rest.len());
        while let Some(pin) = rest.pop() {
            let Some(thing) = self.w.find(&pin) else { continue };
            let before = self.w.epoch();
            deed(self, thing);
            if self.w.epoch() != before && matches!(thing, Thing::Char(_)) {
                self.spend(crowd / 2);
            }
            if self.has_filled_a_pulse() {
                break;
            }
        }
        self.firing.rest = rest;
    }
}
