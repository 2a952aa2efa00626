//! Whether a move may happen: barriers, then `ADMIT`, then `LEAVE`.

use crate::engine::Cx;
use crate::engine::events::in_progress::Passage;
use crate::engine::hearers::Hearers;
use crate::engine::records::entry::State;
use crate::engine::run::dispatch::matches;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, CharFacts, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// Runs the phases before a move. True if it was refused, or can no longer happen as planned.
    pub fn refuses_move(&mut self, ch: Char, to: Room, via: Via, dir: Option<Dir>) -> bool {
        let Some(from) = self.w.char(ch).filter(|facts| facts.alive).map(|facts| facts.room) else { return false };
        if from == to && dir.is_none() {
            return false;
        }
        let [mut barriers, mut admitting, mut leaving] = [(); 3].map(|()| Hearers::new());
        if via.on_foot() {
            self.seek_around(Event::Barrier, from, Some(ch), &mut barriers);
        }
        self.seek_around(Event::Admit, to, Some(ch), &mut admitting);
        self.seek_around(Event::Leave, from, Some(ch), &mut leaving);
        let passage = Passage { ch, from, to, via, dir };
        let heard = !(barriers.is_empty() && admitting.is_empty() && leaving.is_empty());
        let refused = heard && self.ask_leave(passage, [&barriers, &admitting, &leaving]);
        if !refused {
            self.e.in_progress.passage.set(Some(passage));
            self.keep_beating();
        }
        refused
    }

    /// Somebody is being dragged after another, by an exit if one leads there. True refuses.
    pub fn refuses_dragging(&mut self, ch: Char, to: Room) -> bool {
        let Some(from) = room_of(self.w, Thing::Char(ch)).filter(|&from| from != to) else { return false };
        let dir = Dir::ALL.iter().copied().find(|&dir| self.w.exit(from, dir).is_some_and(|exit| exit.to == Some(to)));
        self.refuses_move(ch, to, if dir.is_some() { Via::Walk } else { Via::Teleport }, dir)
    }

    fn ask_leave(&mut self, passage: Passage, [barriers, admitting, leaving]: [&[Thing]; 3]) -> bool {
        let Passage { ch, from, to, via, dir } = passage;
        let way = |w: &W| dir.and_then(|dir| w.exit(from, dir));
        let planned = way(self.w);
        let going = |w: &W, scene: &Scene| !scene.blocked && is_alive_in(w, ch, from) && way(w) == planned;
        let mut scene = self.move_scene(from, ch, via, dir);
        self.meet_barriers(barriers, ch, &mut scene);
        for (hearers, room, event, side) in
            [(admitting, to, Event::Admit, dir.map(Dir::reverse)), (leaving, from, Event::Leave, dir)]
        {
            (scene.subject, scene.facts.dir) = (via.bit(), side);
            self.broadcast(hearers, room, event, &mut scene, going);
        }
        !going(self.w, &scene)
    }

    fn meet_barriers(&mut self, hearers: &[Thing], ch: Char, scene: &mut Scene) {
        scene.subject = scene.facts.dir.map_or(u64::MAX, |dir| dir as u64);
        let mount = self.w.mount(ch);
        for &hearer in hearers {
            let Some(slot) = self.slot_of(hearer) else { continue };
            scene.turn_to(hearer);
            for entry in slot.of(Event::Barrier) {
                let Some(barrier) = entry.trigger.barrier().filter(|_| matches(entry, scene)) else { continue };
                let stops = |mover: Char| {
                    let named_in = |list: &[Alias]| {
                        self.w
                            .char(mover)
                            .is_some_and(|facts| list.iter().any(|alias| self.answers_to(mover, &facts, alias)))
                    };
                    named_in(&barrier.deny) && !named_in(&barrier.allow)
                };
                if !stops(ch) && !mount.is_some_and(stops) || self.passes_by(entry, scene).is_some() {
                    continue;
                }
                // One that cannot fire, being in the middle of firing or too deep, still holds.
                let held = entry.state() == State::RUNNING || entry.state().is_empty() && self.depth() >= limits::DEPTH;
                if held || self.attempt(slot, entry, scene) {
                    if entry.trigger.steps.is_empty() && !entry.trigger.silent {
                        self.w.send(ch, b"Something bars your way.");
                    }
                    scene.blocked = true;
                    return;
                }
            }
        }
    }

    fn answers_to(&self, ch: Char, facts: &CharFacts, alias: &Alias) -> bool {
        let mut keywords = self.w.keywords(Thing::Char(ch)).split(u8::is_ascii_whitespace);
        match &*alias.word {
            b"all" => true,
            b"pc" => self.counts_as_player(ch),
            b"npc" => !self.counts_as_player(ch),
            word => {
                keywords.any(|keyword| keyword.eq_ignore_ascii_case(word))
                    || alias.class.is_some_and(|class| self.w.has_class(ch, class))
                    || alias.race == Some(facts.race)
                    || alias.vnum.is_some_and(|vnum| self.is_such_mob(ch, facts, vnum))
            }
        }
    }
}
