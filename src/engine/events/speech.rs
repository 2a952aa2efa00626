//! `SPEECH` and `ASK`: what a player says aloud, or to one mob.

use crate::engine::Cx;
use crate::engine::events::commands::first_word;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::records::verbs::Speech;
use crate::engine::run::dispatch::matches;
use crate::engine::run::line::Line;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, HostCall, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    pub fn speech(&mut self, speaker: Char, room: Room, text: &[u8]) {
        let (mut hearers, heard) = (Hearers::new(), Heard::new(text));
        self.seek_near(Event::Speech, speaker, room, &mut hearers);
        let mut scene = Scene { heard: Some(&heard), ..Scene::new(Thing::Room(room), Some(speaker)) };
        for hearer in &hearers {
            if self.slot_of(*hearer).is_some_and(|slot| slot.may_hear(&heard)) {
                let listening = |w: &W, _: &Scene| is_alive_in(w, speaker, room);
                self.broadcast(std::slice::from_ref(hearer), room, Event::Speech, &mut scene, listening);
            }
        }
    }

    /// If the command puts something to this mob that it has an answer to, carries the command out and then answers.
    pub fn asked(&mut self, slot: &Slot, me: Thing, actor: Char, verb: i32, call: &impl HostCall<W>) -> bool {
        let (Thing::Char(mob), Some(how @ (Speech::Ask | Speech::Tell))) = (me, self.e.verbs.get(verb).speech.get())
        else {
            return false;
        };
        let argument = call.argument();
        let (name, words) = first_word(&argument);
        let heard = Heard::new(words);
        let mut scene = Scene { heard: Some(&heard), ..Scene::new(me, Some(actor)) };
        scene.facts.verb = verb;
        let is_for_me = !words.is_empty()
            && self.w.player_id(actor).is_some()
            && slot.of(Event::Ask).any(|entry| matches(entry, &scene))
            && self.w.find_named(actor, name) == Some(mob)
            && self.w.can_speak(actor);
        let Some(room) = room_of(self.w, me).filter(|_| is_for_me) else { return false };
        if how == Speech::Ask {
            let quest = slot.binding().own.displaced.or_else(|| self.w.quest_proc(slot.index));
            if quest.is_none_or(|proc| call.pass_to(self.w, proc) == 0) {
                call.carry_out(self.w);
            }
        } else if self.w.tell_finds_player(actor, name) {
            // What is meant for a player is never a mob's to hear.
            return false;
        } else {
            // The host's `tell` finds no mobs, and would say that nobody has that name.
            self.confirm_tell(actor, mob, words);
        }
        if is_alive_in(self.w, actor, room) {
            self.fire(slot, Event::Ask, &mut scene);
        }
        true
    }

    fn confirm_tell(&mut self, actor: Char, mob: Char, words: &[u8]) {
        let mut line = Line::default();
        line.push(b"You tell ");
        line.push(self.w.name(Thing::Char(mob)).unwrap_or_default());
        line.push(b" '");
        line.typed(words);
        line.push(b"'");
        self.w.send(actor, line.bytes());
    }
}
