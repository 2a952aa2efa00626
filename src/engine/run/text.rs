//! Filling in a text's placeholders.

use crate::engine::run::Run;
use crate::engine::run::line::Line;
use crate::engine::run::naming::Message;
use crate::engine::scene::Name;
use crate::lang::*;
use crate::world::{Char, Seen, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// Works out a text. `struck` is whom an attack's text is about.
    pub fn compose(&mut self, text: &Text, struck: Option<Char>) -> Message {
        let mut message =
            if text.parts().first() == Some(&Part::Capital) { Message::sentence() } else { Message::default() };
        self.append(&mut message, text, struck);
        message
    }

    /// For words that stand inside a sentence of the host's.
    pub fn compose_words(&mut self, text: &Text) -> Message {
        let mut message = Message::default();
        self.append(&mut message, text, None);
        message
    }

    pub fn append(&mut self, message: &mut Message, text: &Text, struck: Option<Char>) {
        match text {
            Text::Plain(bytes) => message.push(bytes),
            Text::Parts(parts) => parts.iter().for_each(|part| self.append_part(message, part, struck)),
        }
    }

    pub fn append_my_name(&self, message: &mut Message) {
        match self.scene.past.and_then(|past| past.my_name.as_ref()) {
            Some(remembered) => message.push_lasting_name(remembered),
            None => message.push_name(self.scene.me),
        }
    }

    fn append_char(&self, message: &mut Message, ch: Option<Char>, form: Form, remembered: Option<&Name>) {
        match (form, ch.and_then(|ch| Some((ch, self.w.char(ch)?)))) {
            (Form::Name, Some((ch, _))) => message.push_name(Thing::Char(ch)),
            (Form::Name, None) => match remembered {
                Some(name) => message.push_lasting_name(name),
                None => message.push(b"someone"),
            },
            // The host hides no pronoun, even of somebody unseen.
            (_, Some((_, facts))) => message.push(facts.sex.pronouns()[form as usize - 1].as_bytes()),
            (_, None) => message.push(["they", "them", "their"][form as usize - 1].as_bytes()),
        }
    }

    /// What a mob saw, with a gap for each name in it.
    fn append_sight(&mut self, message: &mut Message) {
        for piece in self.scene.label.trim_ascii().split_inclusive(|byte| Seen::MARKS.contains(byte)) {
            let (part, text) = match piece {
                [text @ .., Seen::ACTOR] => (Some(Part::Character(Who::Actor, Form::Name)), text),
                [text @ .., Seen::VICTIM] => (Some(Part::Character(Who::Victim, Form::Name)), text),
                [text @ .., Seen::ITEM] => (Some(Part::Object(Target::Item)), text),
                text => (None, text),
            };
            message.line.typed(text);
            part.iter().for_each(|part| self.append_part(message, part, None));
        }
    }

    fn append_word(&self, line: &mut Line, table: Table, id: i32) {
        let loaded = self.e.loaded.borrow();
        line.push(loaded.vocabulary.names(table).and_then(|names| names.name(id)).unwrap_or_default().as_bytes());
    }

    fn append_part(&mut self, message: &mut Message, part: &Part, struck: Option<Char>) {
        let line = &mut message.line;
        let (facts, label) = (self.scene.facts, self.scene.label);
        let mut word = |word: Option<&str>| line.push(word.unwrap_or_default().as_bytes());
        match *part {
            Part::Dir => word(facts.dir.map(Dir::word)),
            Part::Type => word(facts.damage_type.map(DamageType::word)),
            Part::Mode => word(facts.mode.map(Mode::word)),
            Part::Literal(ref bytes) => line.push(bytes),
            Part::Capital => {}
            Part::Character(Who::Me, Form::Name) | Part::Striker => self.append_my_name(message),
            Part::Character(Who::Me, form) if self.my_mob().is_none() => {
                word(Some(Sex::Neutral.pronouns()[form as usize - 1]))
            }
            Part::Character(who, form) => {
                let remembered =
                    self.scene.past.filter(|_| who == Who::Actor).and_then(|past| past.actor_name.as_ref());
                let ch = self.one(who);
                self.append_char(message, ch, form, remembered);
            }
            Part::Struck(form) => self.append_char(message, struck, form, None),
            Part::Counter(ref counter) => line.number(self.counter(counter).unwrap_or(0)),
            Part::Number(value) => line.number(self.value(value).unwrap_or(0)),
            Part::Cooling(cooldown) => line.push(time_in_words(self.cooling_left(cooldown).unwrap_or(0)).as_bytes()),
            Part::Object(target) => match self.objects(target).next() {
                Some(obj) => message.push_name(Thing::Obj(obj)),
                None => line.push(b"something"),
            },
            Part::BareObject(target) => match self.objects(target).next() {
                Some(obj) => message.push_bare_name(Thing::Obj(obj)),
                None => line.push(b"thing"),
            },
            Part::Arg if self.entry.trigger.event == Event::Act => self.append_sight(message),
            Part::Arg => line.typed(self.scene.text().trim_ascii()),
            Part::Verb if facts.verb != 0 => self.append_word(line, Table::Verbs, facts.verb),
            Part::Verb if matches!(self.entry.trigger.event, Event::Verb | Event::Door) => line.typed(label),
            Part::Spell | Part::Attack if facts.spell != 0 => self.append_word(line, Table::Spells, facts.spell),
            Part::Attack if facts.mode.is_some() => line.push(if label.is_empty() {
                facts.damage_type.map_or("blow", attack_word).as_bytes()
            } else {
                label
            }),
            Part::Task
                if matches!(self.entry.trigger.event, Event::Start | Event::Turn | Event::Finish | Event::Cancel) =>
            {
                line.push(label)
            }
            Part::Verb | Part::Spell | Part::Attack | Part::Task => {}
            Part::Amount => line.number(facts.amount),
            Part::Hour => line.number(self.w.hour()),
            Part::Progress => line.number(facts.progress.into()),
        }
    }
}

/// For damage that came with no name.
fn attack_word(kind: DamageType) -> &'static str {
    match kind {
        DamageType::Physical => "blow",
        DamageType::Generic => "magic",
        kind => kind.word(),
    }
}
