//! `CMD` and `VERB`: what a character types.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::records::slot::Slot;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::{is_alive_in, room_of};
use crate::lang::*;
use crate::world::{Char, HostCall, Thing, World};

impl<W: World> Cx<'_, W> {
    /// A command was passed to self's proc. True swallows it.
    pub fn command(&mut self, slot: &Slot, call: &impl HostCall<W>) -> bool {
        let Some(actor) = call.actor() else { return false };
        self.offer_command(slot, actor, call)
            || slot.has(Event::Ask) && self.asked(slot, call.me(), actor, call.verb(), call)
    }

    fn offer_command(&mut self, slot: &Slot, actor: Char, call: &impl HostCall<W>) -> bool {
        let (me, typed) = (call.me(), call.verb());
        let verb = self.e.verbs.get(typed);
        let (known_as, dir, privileged) = (verb.known_as.get(), verb.dir.get(), verb.privileged.get());
        if slot.stands_in {
            self.stand_in_for_hooks(slot, me, actor, dir.filter(|_| call.is_step()));
        }
        if !slot.may_want_verb(typed) || dir.is_some_and(|dir| call.has_seen_move(actor, dir)) {
            return false;
        }
        let Some(facts) = self.w.char(actor).filter(|facts| facts.alive) else { return false };
        // A privileged command goes on whatever happens, so nothing may happen to the lists that the host is walking.
        let forbid = match () {
            () if privileged => Hazards::ALL,
            () if facts.is_player() => Hazards::NONE,
            () => Hazards::EXTRACTS,
        };
        let argument = call.argument();
        let heard = Heard::new(&argument);
        let mut scene = Scene { subject: known_as.into(), heard: Some(&heard), ..Scene::new(me, Some(actor)) };
        (scene.facts.verb, scene.facts.dir) = (known_as.into(), dir);
        let (before, walk) = (self.w.moment(me), self.note_walk(me));
        self.forbidding(forbid, |cx| cx.fire(slot, Event::Cmd, &mut scene));
        if privileged {
            return false;
        }
        // After anything has moved, the host's walk over procs would go on through the wrong list.
        let swallowed = scene.blocked
            || self.w.anything_since(before)
                && (!is_alive_in(self.w, actor, facts.room)
                    || self.w.has_moved(me, before)
                    || self.is_doomed(actor)
                    || scene.ended
                    || !self.mend_walk(me, actor, walk));
        if let (false, Some(dir)) = (swallowed, dir) {
            call.let_move_through(actor, dir);
        }
        swallowed
    }

    /// A line was typed. True swallows it.
    pub fn typed(&mut self, ch: Char, verb: Option<i32>, line: &[u8]) -> bool {
        let Some(room) = room_of(self.w, Thing::Char(ch)) else { return false };
        self.e.in_progress.typed.set(verb.map(|verb| (ch, verb)));
        self.interrupt(ch, Interrupt::Command);
        if verb.is_some_and(|verb| self.e.verbs.get(verb).privileged.get())
            && self.w.char(ch).is_some_and(|facts| facts.staff)
        {
            return false;
        }
        if verb.is_some_and(|verb| self.w.is_put(verb)) && self.put_would_overload(ch, room, line) {
            return true;
        }
        let mut hearers = Hearers::new();
        self.seek_near(Event::Verb, ch, room, &mut hearers);
        if hearers.is_empty() {
            return false;
        }
        let (word, argument) = first_word(line);
        let heard = Heard::new(argument);
        let mut scene = Scene {
            subject: Key::named(word).bits(),
            heard: Some(&heard),
            label: word,
            ..Scene::new(Thing::Room(room), Some(ch))
        };
        self.broadcast(&hearers, room, Event::Verb, &mut scene, |w, scene| !scene.blocked && is_alive_in(w, ch, room));
        scene.matched || scene.stirred && !is_alive_in(self.w, ch, room)
    }
}

/// The first word of a typed line, and the rest.
pub fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let line = line.trim_ascii();
    let (word, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}
