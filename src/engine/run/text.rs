//! Filling in a text's placeholders.

use std::io::Write;

use arrayvec::ArrayVec;

use crate::engine::run::Run;
use crate::lang::limits::TEXT_BYTES;
use crate::lang::*;
use crate::world::{Char, Thing, World};

/// A line being put together, on the stack. What does not fit is dropped.
#[derive(Default)]
pub struct Line(ArrayVec<u8, TEXT_BYTES>);

impl Line {
    pub fn push(&mut self, bytes: &[u8]) {
        let fitting = &bytes[..bytes.len().min(self.0.remaining_capacity())];
        let _ = self.0.try_extend_from_slice(fitting);
    }

    pub fn number(&mut self, number: i32) {
        let _ = write!(self.0, "{number}");
    }

    /// What a player typed. The host doubled each `$`; an `&` must not start a colour.
    fn typed(&mut self, mut text: &[u8]) {
        while let [byte, rest @ ..] = text {
            text = if *byte == b'$' { rest.strip_prefix(b"$").unwrap_or(rest) } else { rest };
            match byte {
                b'&' => self.push(b"&&"),
                _ if byte.is_ascii_control() => self.push(b" "),
                _ => self.push(&[*byte]),
            }
        }
    }

    /// The first letter after any colour codes.
    pub fn capitalise(&mut self) {
        let first = self.0.len() - colour::skip_codes(&self.0).len();
        if let Some(first) = self.0.get_mut(first) {
            first.make_ascii_uppercase();
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// How a text is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// Inside a sentence of somebody else's.
    Quoted,
    Sentence,
    /// An attack's text about this victim, for them.
    Felt(Char),
    /// An attack's text about this victim, for the onlookers.
    Watched(Char),
}

impl<W: World> Run<'_, '_, W> {
    /// Hands the finished text to `deliver`.
    pub fn with_text(&mut self, text: &Text, usage: Usage, deliver: impl FnOnce(&mut Self, &[u8])) {
        match text {
            Text::Plain(bytes) => deliver(self, bytes),
            Text::Parts(_) => self.with_line(text, usage, deliver),
        }
    }

    fn with_line(&mut self, text: &Text, usage: Usage, deliver: impl FnOnce(&mut Self, &[u8])) {
        let mut line = Line::default();
        self.write(&mut line, text, usage);
        deliver(self, line.bytes());
    }

    pub fn write(&mut self, line: &mut Line, text: &Text, usage: Usage) {
        match text {
            Text::Plain(bytes) => line.push(bytes),
            Text::Parts(parts) => parts.iter().for_each(|part| self.write_part(line, part, usage)),
        }
        if usage == Usage::Sentence && text.parts().first() == Some(&Part::Capital) {
            line.capitalise();
        }
    }

    pub fn my_name(&self) -> &[u8] {
        let remembered = self.scene.past.and_then(|past| past.my_name.as_deref());
        remembered.or_else(|| self.w.name(self.scene.me)).unwrap_or(b"something")
    }

    fn write_char(&self, line: &mut Line, ch: Option<Char>, form: Form, remembered: Option<&[u8]>) {
        let pronouns =
            ch.and_then(|ch| self.w.char(ch)).map_or(["they", "them", "their"], |facts| facts.sex.pronouns());
        line.push(match form {
            Form::Name => ch.and_then(|ch| self.w.name(Thing::Char(ch))).or(remembered).unwrap_or(b"someone"),
            _ => pronouns[form as usize - 1].as_bytes(),
        });
    }

    fn write_name(&self, line: &mut Line, table: Table, id: i32) {
        let loaded = self.e.loaded.borrow();
        line.push(loaded.vocabulary.names(table).and_then(|names| names.name(id)).unwrap_or_default().as_bytes());
    }

    pub fn write_part(&mut self, line: &mut Line, part: &Part, usage: Usage) {
        let (facts, label) = (self.scene.facts, self.scene.label);
        let mut word = |word: Option<&str>| line.push(word.unwrap_or_default().as_bytes());
        let struck = if let Usage::Felt(ch) | Usage::Watched(ch) = usage { Some(ch) } else { None };
        match *part {
            Part::Dir => word(facts.dir.map(Dir::word)),
            Part::Type => word(facts.damage_type.map(DamageType::word)),
            Part::Mode => word(facts.mode.map(Mode::word)),
            Part::Literal(ref piece) => line.push(piece.bytes()),
            Part::Capital => {}
            Part::Striker
                if self
                    .my_mob()
                    .zip(struck)
                    .is_some_and(|(me, ch)| usage == Usage::Felt(ch) && !self.w.can_see(ch, me)) =>
            {
                word(Some("someone"))
            }
            Part::Character(Who::Me, Form::Name) | Part::Striker => line.push(self.my_name()),
            Part::Character(Who::Me, form) if self.my_mob().is_none() => {
                word(Some(Sex::Neutral.pronouns()[form as usize - 1]))
            }
            Part::Character(who, form) => {
                let remembered =
                    self.scene.past.filter(|_| who == Who::Actor).and_then(|past| past.actor_name.as_deref());
                let ch = self.one(who);
                self.write_char(line, ch, form, remembered);
            }
            Part::Struck(form) => self.write_char(line, struck, form, None),
            Part::Counter(counter) => {
                let owner = self.owners(counter.on).first().copied();
                line.number(owner.map_or(0, |owner| self.get(owner, counter.key)));
            }
            Part::Item => {
                line.push(self.scene.item.and_then(|item| self.w.name(Thing::Obj(item))).unwrap_or(b"something"))
            }
            Part::Arg => line.typed(self.scene.text().trim_ascii()),
            Part::Verb if facts.verb != 0 => self.write_name(line, Table::Verbs, facts.verb),
            Part::Verb if matches!(self.entry.trigger.event, Event::Verb | Event::Door) => line.typed(label),
            Part::Spell | Part::Attack if facts.spell != 0 => self.write_name(line, Table::Spells, facts.spell),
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
