//! `KILL` and `DEATH`.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, Place, Thing, World};

const DIED: Key = Key::new(KeyKind::Mark, b"died");
/// The value of [`DIED`] when the record has had its turn and the hand-written proc has not. After both it is 1.
const OWN_PROC_TO_COME: i32 = 2;

impl<W: World> Cx<'_, W> {
    /// The victim is dead, and the host has yet to choose between a corpse and the mob's proc.
    pub fn killed(&mut self, killer: Option<Char>, victim: Char) {
        if let Some((killer, room)) =
            killer.and_then(|killer| Some((killer, self.w.char(killer).filter(|facts| facts.alive)?.room)))
        {
            let mut scene =
                Scene { victim: Some(victim), killer: Some(killer), ..Scene::new(Thing::Char(killer), Some(victim)) };
            self.fire_on(Thing::Char(killer), Event::Kill, &mut scene);
            let mut hearers = Hearers::new();
            self.seek_in(Event::Kill, Place::Worn(killer), &mut hearers);
            self.seek(Event::Kill, [room], &mut hearers);
            scene.actor = Some(killer);
            self.broadcast(&hearers, room, Event::Kill, &mut scene, |w, _| is_alive(w, killer));
        }
        let Some(slot) = self.slot_of(Thing::Char(victim)).filter(|slot| slot.has(Event::Death)) else { return };
        // A hand-written death proc keeps its place, and the data then runs after it.
        let left_to_own = slot.binding().own.first.is_some() && self.w.dies_specially(victim);
        if !left_to_own && !self.has_died(Thing::Char(victim)) {
            let blocked = self.death(slot, victim, killer);
            self.w.set_dies_specially(victim, blocked);
        } else if slot.binding().own.keeps_shop && self.get(victim.into(), DIED) == 0 {
            // A shop's proc claims every death, only to destroy the stock. It must still do that.
            self.death(slot, victim, killer);
            self.mark(victim.into(), DIED, OWN_PROC_TO_COME);
        }
    }

    pub fn has_died(&self, mob: Thing) -> bool {
        self.get(mob, DIED) == 1
    }

    /// False if that was already known.
    pub fn note_death(&mut self, mob: Thing) -> bool {
        self.mark(mob, DIED, 1) == 0
    }

    /// Whether to leave no corpse.
    pub fn death(&mut self, slot: &Slot, mob: Char, killer: Option<Char>) -> bool {
        let killer = killer.filter(|&killer| killer != mob);
        let actor = killer.map(|killer| self.credited_with_kill(killer));
        let mut scene =
            Scene { killer, ..Scene::new(Thing::Char(mob), actor.filter(|&actor| actor != mob).or(killer)) };
        scene.facts.dying = true;
        if slot.has(Event::Death) && self.note_death(scene.me) {
            self.fire(slot, Event::Death, &mut scene);
        }
        scene.blocked
    }
}
