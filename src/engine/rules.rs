//! The game's rules on who notices and who counts as whom. Those on names are in `run/naming.rs`.

use crate::engine::Cx;
use crate::engine::records::entry::Entry;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{holder_of, is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Whether they are unable to act. A mob that its area loads asleep is not, while it merely sleeps.
    pub fn is_helpless(&self, ch: Char) -> bool {
        self.w.is_helpless(ch) && !self.sleeps_as_loaded(ch)
    }

    fn sleeps_as_loaded(&self, ch: Char) -> bool {
        self.w.is_only_asleep(ch)
            && (self.w.sleeps_by_default(ch)
                || self.slot_of(Thing::Char(ch)).is_some_and(|slot| slot.binding().loads_asleep))
    }

    /// Why the event passes this trigger by, as if it had not matched.
    pub fn passes_by(&self, entry: &Entry, scene: &Scene) -> Option<&'static str> {
        let mob = if let Thing::Char(mob) = scene.me { Some(mob) } else { None };
        if mob.is_some_and(|mob| self.w.is_morph(mob)) {
            Some("this is a player in the mob's shape")
        } else if entry.needs_noticing {
            self.why_unnoticed(mob, scene.actor.filter(|_| entry.trigger.event == Event::Verb))
        } else {
            None
        }
    }

    fn why_unnoticed(&self, mob: Option<Char>, doer: Option<Char>) -> Option<&'static str> {
        if mob.is_some_and(|mob| self.is_helpless(mob)) {
            Some("the mob is helpless, and does not notice")
        } else if doer.is_some_and(|doer| self.is_helpless(doer)) {
            Some("the actor is helpless")
        } else {
            None
        }
    }

    /// Whether anything printed would give away hidden staff: the actor, or whoever has this object.
    pub fn would_betray_staff(&self, scene: &Scene) -> bool {
        let is_hidden = |ch: Option<Char>| ch.is_some_and(|ch| self.w.is_hidden(ch));
        is_hidden(scene.actor) || is_hidden(holder_of(self.w, scene.me))
    }

    /// Them, then their master, then that one's.
    pub fn masters(&self, ch: Char) -> impl Iterator<Item = Char> {
        // The host does not rule out a ring of pets.
        const LONGEST_CHAIN: usize = 8;
        let mut last = None;
        let next = move || {
            last = Some(last.map_or(Some(ch), |pet| self.w.master_of(pet))?);
            last
        };
        std::iter::from_fn(next).take(LONGEST_CHAIN)
    }

    /// Who gets the credit for a kill: a pet's master if they are here, else whoever struck.
    pub fn credited_with_kill(&self, killer: Char) -> Char {
        let here = room_of(self.w, Thing::Char(killer));
        self.masters(killer)
            .filter(|&ch| here.is_some_and(|here| is_alive_in(self.w, ch, here)))
            .last()
            .unwrap_or(killer)
    }
}
