//! The actions on counters and named cooldowns.

use crate::engine::run::Run;
use crate::engine::run::cooldowns::named_cooldown;
use crate::engine::whereabouts::Things;
use crate::lang::*;
use crate::world::{Keep, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// Of the first holder, if there are several.
    #[inline]
    pub fn counter(&mut self, counter: &Counter) -> Option<i32> {
        if let Target::Me = counter.on {
            return Some(self.get(self.scene.me, counter.key));
        }
        self.first_owner(counter.on).map(|owner| self.get(owner, counter.key))
    }

    /// `set`, or else `add`.
    pub fn change_counters(&mut self, counter: &Counter, amount: Value, adds: bool) {
        let change = |run: &mut Self, owner| run.change_counter(owner, counter.key, amount, adds);
        match counter.on {
            Target::Me => change(self, self.scene.me),
            on if on.is_plural() => self.owners(on).into_iter().for_each(|owner| change(self, owner)),
            on => self.first_owner(on).into_iter().for_each(|owner| change(self, owner)),
        }
    }

    fn change_counter(&mut self, owner: Thing, key: Key, amount: Value, adds: bool) {
        let amount = amount.fixed().or_else(|| self.value_against(amount, self.get(owner, key).into()));
        if let Some(amount) = amount {
            self.store(owner, key, Keep::Saved, move |old| if adds { old.saturating_add(amount) } else { amount });
        }
    }

    #[inline(never)]
    fn first_owner(&mut self, on: Target) -> Option<Thing> {
        match on {
            Target::Who(who) => self.one(who).filter(|&ch| self.w.char(ch).is_some()).map(Thing::Char),
            _ => self.owners(on).first().copied(),
        }
    }

    /// The pulses that it has left, if it is running.
    pub fn cooling_left(&mut self, cooldown: NamedCooldown) -> Option<u32> {
        let holders = match cooldown.on {
            Some(on) => self.cooldown_holders(on),
            None => self.answering_for_actor().map(Thing::Char).into_iter().chain([self.scene.me]).collect(),
        };
        holders.into_iter().filter_map(|holder| self.cooling(holder, cooldown.name)).max()
    }

    pub fn cool(&mut self, cooldown: NamedCooldown, time: Value) {
        let pulses = self.pulses(time);
        for holder in self.cooldown_holders(cooldown.on.unwrap_or(Target::Me)) {
            self.start_deadline(holder, named_cooldown(cooldown.name), pulses);
        }
    }

    /// As for `cooldown ... per actor`, a pet that is the actor counts as its master.
    fn cooldown_holders(&mut self, on: Target) -> Things {
        match on {
            Target::Who(Who::Actor) => self.answering_for_actor().map(Thing::Char).into_iter().collect(),
            _ => self.owners(on),
        }
    }
}
