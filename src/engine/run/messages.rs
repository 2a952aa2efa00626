//! The actions that print a builder's text.

use crate::engine::run::Run;
use crate::engine::run::text::{Line, Usage};
use crate::engine::whereabouts::Crowd;
use crate::lang::*;
use crate::world::{Char, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// The mob, if it can use the host's own commands: alive, and really here.
    fn speaker(&self) -> Option<Char> {
        self.my_mob()
            .filter(|_| self.scene.firing.elsewhere.is_none() && !self.scene.facts.dying && !self.scene.facts.muted)
    }

    pub fn say(&mut self, text: &Text) {
        match (self.speaker(), text) {
            (Some(mob), Text::Plain(plain)) => self.w.say_plain(mob, plain),
            (Some(mob), _) => self.with_text(text, Usage::Quoted, |run, text| run.w.say(mob, text)),
            (None, _) => self.narrate(b" says '", text, b"'"),
        }
    }

    pub fn emote(&mut self, text: &Text) {
        match self.speaker() {
            Some(mob) => self.with_text(text, Usage::Quoted, |run, text| run.w.emote(mob, text)),
            None => self.narrate(b" ", text, b""),
        }
    }

    /// Self's name and the text; from a room, the text alone.
    fn narrate(&mut self, before: &[u8], text: &Text, after: &[u8]) {
        let mut line = Line::default();
        if let Thing::Room(_) = self.scene.me {
            self.write(&mut line, text, Usage::Sentence);
        } else {
            line.push(self.my_name());
            line.capitalise();
            line.push(before);
            self.write(&mut line, text, Usage::Quoted);
            line.push(after);
        }
        self.echo(line.bytes());
    }

    /// Hidden staff still see what they set off.
    pub fn echo(&mut self, text: &[u8]) {
        let Some(here) = self.here() else { return };
        if !self.scene.facts.muted {
            self.spend(self.w.people(here).count());
            self.w.echo(here, text);
        } else if let Some(actor) =
            self.scene.actor.filter(|&actor| self.w.char(actor).is_some_and(|facts| facts.room == here))
        {
            self.w.send(actor, text);
        }
    }

    pub fn zone_echo(&mut self, text: &[u8]) {
        match self.here() {
            Some(here) if !self.scene.facts.muted && self.spend(100) => {
                let zone = self.w.zone_of(here);
                self.w.zone_echo(zone, text);
            }
            _ => self.echo(text),
        }
    }

    /// The dying can still read.
    pub fn send(&mut self, who: Who, text: &Text) {
        self.with_text(text, Usage::Sentence, |run, text| {
            run.each_even_dying(who, |run, ch| {
                if !run.scene.facts.muted || Some(ch) == run.scene.actor {
                    run.w.send(ch, text);
                }
            });
        });
    }

    /// Once to each onlooker, however many are meant.
    pub fn around(&mut self, who: Who, text: &Text) {
        if self.scene.facts.muted {
            return;
        }
        let subjects = self.all(who);
        let mut rooms: smallvec::SmallVec<[_; 8]> =
            subjects.iter().filter_map(|&ch| Some(self.w.char(ch)?.room)).collect();
        rooms.sort_unstable();
        rooms.dedup();
        self.with_text(text, Usage::Sentence, |run, text| {
            for room in rooms {
                let awake = |ch: &Char| run.w.char(*ch).is_some_and(|facts| facts.awake) && !subjects.contains(ch);
                let onlookers: Crowd = run.w.people(room).filter(awake).collect();
                run.spend(onlookers.len());
                onlookers.into_iter().for_each(|ch| run.w.send(ch, text));
            }
        });
    }
}
