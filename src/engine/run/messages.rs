//! The actions that print a builder's text, and who reads each.

use smallvec::SmallVec;

use crate::engine::Cx;
use crate::engine::budget::{MOBS_PER_READER, WORK_PER_QUERY};
use crate::engine::records::verbs::Speech;
use crate::engine::run::Run;
use crate::engine::run::naming::{Message, View};
use crate::engine::whereabouts::{Crowd, room_of};
use crate::lang::*;
use crate::world::{Audience, Char, Obj, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// The mob, if it can use the host's own commands: alive, and really here.
    fn speaker(&self) -> Option<Char> {
        self.my_mob().filter(|_| self.firing.elsewhere.is_none() && !self.scene.facts.dying && !self.scene.facts.muted)
    }

    pub fn is_speechless(&self) -> bool {
        let may_be_helpless = self.trigger().asleep_too || self.scene.facts.dying;
        let is_speechless = !may_be_helpless && self.my_mob().is_some_and(|mob| self.is_helpless(mob));
        if is_speechless {
            self.trace(|| "  skipped: the mob is helpless".into());
        }
        is_speechless
    }

    /// A `do` goes round the host's interpreter, which is what stops the paralysed. A mere sleeper may `do wake`.
    fn is_held_fast(&self, mob: Char) -> bool {
        let is_exempt = self.trigger().asleep_too || self.scene.facts.dying || self.counts_as_player(mob);
        !is_exempt && self.w.is_helpless(mob) && !self.w.is_only_asleep(mob)
    }

    pub fn say(&mut self, text: &Text) {
        if self.is_speechless() {
            return;
        }
        match self.speaker() {
            Some(mob) => self.utter(mob, text, Speech::Say),
            None => self.narrate(b" says '", text, b"'"),
        }
    }

    pub fn emote(&mut self, text: &Text) {
        match self.speaker() {
            Some(mob) => self.utter(mob, text, Speech::Emote),
            None => self.narrate(b" ", text, b""),
        }
    }

    fn utter(&mut self, mob: Char, text: &Text, how: Speech) {
        match text {
            Text::Plain(plain) if how == Speech::Emote => self.w.emote(mob, plain),
            Text::Plain(plain) => self.w.say_plain(mob, plain),
            Text::Parts(_) => self.utter_parts(mob, text, how == Speech::Emote),
        }
    }

    /// The host's own command gives everybody the same words, so it serves only where those name nobody.
    ///
    /// Which way is taken never depends on who is listening, or it would give a hidden listener away.
    fn utter_parts(&mut self, mob: Char, text: &Text, is_emote: bool) {
        let message = &self.compose_words(text);
        let can = || if is_emote { self.w.can_emote(mob) } else { self.w.can_speak(mob) };
        if !message.has_names() || !can() {
            // The host tells of a vain attempt in its own words.
            let line = self.fill_in(message, |_| View::Public(mob));
            return if is_emote { self.w.emote(mob, line.bytes()) } else { self.w.say(mob, line.bytes()) };
        }
        // Every mob hears the same words.
        let mut for_mobs = None;
        for listener in self.people_with(mob) {
            let view = if !self.w.is_played(listener) && !is_emote {
                let line = for_mobs.get_or_insert_with(|| self.fill_in(message, |_| View::Public(mob)));
                self.w.speak_to(mob, listener, line.bytes(), is_emote);
                continue;
            } else if !self.w.is_played(listener) {
                View::Public(listener)
            } else if is_emote {
                View::Reader(listener)
            } else {
                View::Overheard { speaker: mob, listener }
            };
            let line = self.fill_in(message, |_| view);
            self.w.speak_to(mob, listener, line.bytes(), is_emote);
        }
    }

    /// Self's name and the text; from a room, the text alone.
    fn narrate(&mut self, before: &[u8], text: &Text, after: &[u8]) {
        if let Thing::Room(_) = self.scene.me {
            return self.echo(text);
        }
        let mut message = Message::sentence();
        self.append_my_name(&mut message);
        message.push(before);
        self.append(&mut message, text, None);
        message.push(after);
        self.here().into_iter().for_each(|here| self.tell_room(here, &message));
    }

    pub fn echo(&mut self, text: &Text) {
        let Some(here) = self.here() else { return };
        match self.as_it_is(text) {
            Some(line) => self.w.echo(here, line),
            None => {
                let message = self.compose(text, None);
                self.tell_room(here, &message);
            }
        }
    }

    /// The text, if it has nothing to fill in and anybody may read it.
    fn as_it_is<'t>(&self, text: &'t Text) -> Option<&'t Plain> {
        match text {
            Text::Plain(line) if !self.scene.facts.muted => Some(line),
            _ => None,
        }
    }

    /// While a run is muted, only the hidden staff who set it off read anything.
    fn tell_each(&mut self, readers: &[Char], message: &Message) {
        for &reader in readers {
            if !self.scene.facts.muted || self.is_hidden_cause(reader) {
                let line = self.fill_in(message, |_| View::Reader(reader));
                self.w.send(reader, line.bytes());
            }
        }
    }

    fn is_hidden_cause(&self, ch: Char) -> bool {
        (Some(ch) == self.scene.actor || Some(ch) == self.my_char()) && self.w.is_hidden(ch)
    }

    fn tell_room(&mut self, room: Room, message: &Message) {
        if message.has_names() || message.capital || self.scene.facts.muted {
            let (mut readers, mut people) = (Crowd::new(), 0);
            for ch in self.w.people(room) {
                people += 1;
                if self.w.is_played(ch) {
                    readers.push(ch);
                }
            }
            self.spend(people);
            self.tell_each(&readers, message);
        } else {
            self.w.echo(room, message.line.bytes());
        }
    }

    pub fn zone_echo(&mut self, text: &Text) {
        let Some(zone) = self.here().filter(|_| self.spend(100)).map(|here| self.w.zone_of(here)) else { return };
        let message = self.compose(text, None);
        let readers = self.w.played_in(zone);
        self.spend(readers.len() * MOBS_PER_READER);
        if message.has_names() || message.capital || self.scene.facts.muted {
            self.tell_each(&readers, &message);
        } else {
            self.w.zone_echo(zone, message.line.bytes());
        }
    }

    /// The dying can still read.
    pub fn send(&mut self, who: Who, text: &Text) {
        if let Some(line) = self.as_it_is(text) {
            return self.each_even_dying(who, |run, ch| run.w.send(ch, line));
        }
        let message = self.compose(text, None);
        self.each_even_dying(who, |run, ch| run.tell_each(&[ch], &message));
    }

    /// Once to everybody who is awake and with any of them, but not to them.
    pub fn around(&mut self, whom: &[Who], text: &Text) {
        let subjects: Crowd = whom.iter().flat_map(|&who| self.all(who)).collect();
        let mut rooms: SmallVec<[_; 8]> = subjects.iter().filter_map(|&ch| Some(self.w.char(ch)?.room)).collect();
        rooms.sort_unstable();
        rooms.dedup();
        let message = self.compose(text, None);
        for room in rooms {
            let looks_on = |ch: &Char| {
                self.w.is_played(*ch) && self.w.char(*ch).is_some_and(|facts| facts.awake) && !subjects.contains(ch)
            };
            let onlookers: Crowd = self.w.people(room).filter(looks_on).collect();
            self.spend(self.w.people(room).count());
            self.tell_each(&onlookers, &message);
        }
    }

    /// One of an attack's texts, for the one struck or for those who see them.
    pub fn show_blow(&mut self, text: &Text, struck: Char, audience: Audience) {
        if let Some(line) = self.as_it_is(text) {
            self.w.show_plain(struck, line, audience);
        } else if !self.scene.facts.muted {
            let message = self.compose(text, Some(struck));
            self.show(&message, struck, audience);
        }
    }

    /// What the victim of an attack without a `hit` text reads.
    pub fn strike_plainly(&mut self, struck: Char) {
        let mut message = Message::default();
        message.push(b"&+r");
        self.append_my_name(&mut message);
        message.push(b" strikes you!&n");
        self.show(&message, struck, Audience::Subject);
    }

    /// An object is about to be destroyed.
    pub fn tell_of_crumbling(&mut self, obj: Obj) {
        let mut message = Message::sentence();
        message.push_name(Thing::Obj(obj));
        message.push(b" crumbles to dust.");
        if let Some(room) = room_of(self.w, Thing::Obj(obj)).filter(|_| self.is_loud()) {
            self.tell_room(room, &message);
        }
    }

    /// Has `doer` give a command whose argument is a builder's text.
    pub fn order(&mut self, doer: Char, verb: i32, text: &Text) {
        if self.is_held_fast(doer) {
            return self.trace(|| "  skipped: the mob is helpless".into());
        }
        let speech = self.e.verbs.get(verb).speech.get();
        if let Some(how @ (Speech::Say | Speech::Emote)) = speech
            && !self.w.is_player(doer)
            && matches!(text, Text::Parts(_))
        {
            if self.trigger().asleep_too || !self.is_helpless(doer) {
                self.utter(doer, text, how);
            }
            return;
        }
        let message = self.compose_words(text);
        let line = self.fill_in(&message, |before| match speech {
            Some(Speech::Ask | Speech::Tell) if before.trim_ascii().is_empty() => View::Doer(doer),
            Some(_) => View::Public(doer),
            None => View::Doer(doer),
        });
        let from = self.w.char(doer).map(|facts| facts.room);
        self.charge_if_played(doer, WORK_PER_QUERY);
        let refusal = self.w.command(doer, verb, line.bytes());
        self.trace_command(doer, verb, from, refusal);
    }
}

impl<W: World> Cx<'_, W> {
    /// Shows a sentence about `subject` to them, or to those who are awake and see them.
    pub fn show(&mut self, message: &Message, subject: Char, audience: Audience) {
        if audience == Audience::Subject || !message.has_names() {
            let line = self.fill_in(message, |_| View::Reader(subject));
            return self.w.show(subject, line.bytes(), audience);
        }
        for onlooker in self.people_with(subject) {
            let view = if self.w.is_played(onlooker) {
                View::Reader(onlooker)
            } else if self.slot_of(onlooker.into()).is_some_and(|slot| slot.has(Event::Act)) {
                View::Public(onlooker)
            } else {
                continue;
            };
            let line = self.fill_in(message, |_| view);
            self.w.show(subject, line.bytes(), Audience::Onlooker(onlooker));
        }
    }

    /// The others in their room.
    fn people_with(&self, ch: Char) -> Crowd {
        let room = room_of(self.w, Thing::Char(ch));
        let others: Crowd =
            room.into_iter().flat_map(|room| self.w.people(room)).filter(|&other| other != ch).collect();
        self.spend(others.len());
        others
    }
}
