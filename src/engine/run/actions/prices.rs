//! `take` and `adjust`. After a `wait`, what they take is a price: it is paid in full, or the run ends.
//!
//! The conditions that let the run start may no longer hold by then, as when the price was dropped meanwhile.

use smallvec::{Array, SmallVec};

use super::Flow;
use super::harm::Aimed;
use crate::engine::budget::WORK_PER_QUERY;
use crate::engine::run::Run;
use crate::engine::whereabouts::{Crowd, is_alive};
use crate::lang::*;
use crate::world::{Char, Obj, Place, Thing, World};

/// The host counts a purse in an int.
const RICHEST: i64 = 2_000_000_000;

impl<W: World> Run<'_, '_, W> {
    /// After a `wait` or an activity's work; or in a run that was put off by a pulse since it tested what they have, and
    /// so may find it gone.
    pub fn is_paying_late(&self) -> bool {
        use Trait::{Carrying, Has, Wearing, Worn};
        let is_about_means = |cond: &Cond| {
            matches!(
                cond.check,
                Check::Character(
                    _,
                    Has(..) | Carrying(_) | Wearing(_) | Worn(..) | Trait::Measure(Measure::Pool(Pool::Coins), _)
                )
            )
        };
        self.scene.facts.waited
            || self.scene.facts.sent_late
            || matches!(self.trigger().event, Event::Turn | Event::Finish)
            || self.scene.past.is_some() && self.trigger().tests().flatten().any(is_about_means)
    }

    fn unpaid(&self) -> Flow {
        self.trace(|| "  that cannot be paid in full, so the run ends".into());
        Flow::Ends
    }

    /// Leaves out those whom the game's rules protect from theft. False if the run must end for that, because the line
    /// names only them or is a price: what follows would hand over something that was never taken.
    fn spare<T: Copy>(
        &mut self,
        who: Who,
        dues: &mut SmallVec<impl Array<Item = T>>,
        payer: impl Fn(T) -> Option<Char>,
    ) -> bool {
        let before = dues.len();
        dues.retain(|&mut due| payer(due).is_none_or(|ch| self.may_take_from(ch)));
        dues.len() == before || who.is_plural() && !self.is_paying_late()
    }

    /// Those of them who are alive. `None` if the line names one character, who has died or left the game.
    fn payers(&mut self, who: Who) -> Option<Crowd> {
        let mut payers = self.all(who);
        payers.retain(|&mut ch| is_alive(self.w, ch));
        (who.is_plural() || !payers.is_empty()).then_some(payers)
    }

    pub fn take(&mut self, vnum: Value, count: Value, from: Who) -> Flow {
        let mut is_price = self.is_paying_late();
        let (Some(vnum), Some(count), Some(mut payers)) = (self.value(vnum), self.value(count), self.payers(from))
        else {
            return if is_price { self.unpaid() } else { Flow::GoesOn };
        };
        if !self.spare(from, &mut payers, Some) {
            return self.unpaid();
        }
        let mut taken = SmallVec::<[Obj; 4]>::new();
        for &ch in &payers {
            let theirs = self.belongings(ch, vnum, usize::MAX);
            // What its owner can call up again for nothing pays for nothing, though `has` found it.
            is_price |= theirs.iter().any(|&obj| self.w.is_soulbound(obj));
            let pays = |&obj: &Obj| self.may_destroy(obj) && !self.w.is_soulbound(obj);
            taken.extend(theirs.into_iter().filter(pays).take(count as usize));
        }
        if is_price && taken.len() < count as usize * payers.len() {
            return self.unpaid();
        }
        taken.into_iter().for_each(|obj| self.destroy(obj));
        Flow::GoesOn
    }

    /// For `purge` and `move`, which can take an object from somebody as `take` does, and end the run as it would.
    pub fn take_each(&mut self, target: Target, mut deed: impl FnMut(&mut Self, Thing)) -> Flow {
        let (mut any_spared, mut any_taken) = (false, !self.firing.rest.is_empty());
        let names_a_price = match target {
            Target::Inventory(Which::Vnum(_) | Which::Type(_), _) | Target::ChosenObj => true,
            Target::Item => self.scene.item.is_none_or(|item| Some(item) != self.my_obj()) && !self.is_used_up(),
            _ => false,
        };
        let mut any_soulbound = false;
        self.each_thing(target, |run, thing| match thing {
            Thing::Obj(obj) if !run.may_tamper_with(obj) => any_spared = true,
            // Another run has purged it, and it only lingers.
            Thing::Obj(obj) if names_a_price && run.w.outermost(obj) == Some(Place::Nowhere) => {}
            Thing::Obj(obj) if names_a_price && run.w.is_soulbound(obj) => {
                any_soulbound = true;
                deed(run, thing);
            }
            _ => {
                any_taken = true;
                deed(run, thing);
            }
        });
        let is_late = self.is_paying_late();
        let is_price = is_late && names_a_price || any_soulbound;
        if any_spared && is_late || !any_taken && (any_spared || is_price) { self.unpaid() } else { Flow::GoesOn }
    }

    fn purse(&self, ch: Char) -> i64 {
        self.w.holding(ch, Pool::Coins).clamp(0, RICHEST)
    }

    pub fn adjust(&mut self, adjust: &Adjust) -> Flow {
        if adjust.pool != Pool::Coins {
            self.each(adjust.on, |run, ch| run.adjust_points(adjust, ch));
            return Flow::GoesOn;
        }
        let Some(from) = adjust.from else { return self.change_purses(adjust.on, adjust.by, adjust.takes, None) };
        let mut flow = Flow::GoesOn;
        self.each(adjust.on, |run, payee| {
            if flow == Flow::GoesOn {
                flow = run.change_purses(from, adjust.by, true, Some(payee));
            }
        });
        flow
    }

    fn adjust_points(&mut self, adjust: &Adjust, ch: Char) {
        let Some(amount) = self.value_against(adjust.by, self.w.holding(ch, adjust.pool)) else { return };
        let is_bodily = matches!(adjust.pool, Pool::Mana | Pool::Moves);
        let allowed = |run: &mut Self| match amount {
            ..0 => run.rules_allow_harm(ch, Aimed::ByName),
            // The evil need their alignment as much as the good do.
            _ => adjust.pool != Pool::Align || run.may_impose_on(ch),
        };
        if (!is_bodily || self.can_reach(ch)) && allowed(self) {
            if adjust.pool == Pool::Exp {
                self.charge_the_pulse(WORK_PER_QUERY);
            }
            self.w.adjust(ch, adjust.pool, amount);
        }
    }

    /// With a payee, the amount goes from each of them to the payee.
    fn change_purses(&mut self, who: Who, amount: Value, is_written_as_price: bool, payee: Option<Char>) -> Flow {
        let is_late = self.is_paying_late();
        let missing = |run: &Self| if is_late && is_written_as_price { run.unpaid() } else { Flow::GoesOn };
        let Some(owners) = self.payers(who) else { return missing(self) };
        let mut changes = SmallVec::<[(Char, i64); 4]>::new();
        for ch in owners.into_iter().filter(|&ch| Some(ch) != payee) {
            let Some(amount) = self.value_against(amount, self.purse(ch)) else { return missing(self) };
            changes.push((ch, if payee.is_some() { -i64::from(amount.max(0)) } else { amount.into() }));
        }
        if !self.spare(who, &mut changes, |(ch, change)| (change < 0).then_some(ch))
            || is_late && changes.iter().any(|&(ch, change)| -change > self.purse(ch))
        {
            return self.unpaid();
        }
        for (ch, change) in changes {
            let (before, most_taken) = (self.purse(ch), payee.map_or(RICHEST, |payee| RICHEST - self.purse(payee)));
            let change = change.clamp(-before.min(most_taken), RICHEST - before);
            if !self.spend(4) || payee.is_some_and(|payee| !is_alive(self.w, payee)) {
                return Flow::Ends;
            }
            self.w.adjust(ch, Pool::Coins, change as i32);
            // The host may refuse a debit. Only what was really paid arrives.
            let paid = (before - self.purse(ch)).clamp(0, (-change).max(0));
            payee.into_iter().for_each(|payee| self.w.adjust(payee, Pool::Coins, paid as i32));
            if paid < -change {
                return self.unpaid();
            }
        }
        Flow::GoesOn
    }
}
