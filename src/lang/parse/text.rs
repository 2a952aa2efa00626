//! Text with placeholders, and lists of keywords.

use std::ops::Range;

use super::arguments::{Args, WHO};
use super::cursor::Outcome;
use super::{Keyword, Role};
use crate::lang::limits::COMMAND_BYTES;
use crate::lang::*;

/// Which of the host's one-letter codes a text knows besides `$n`, `$m` and `$$`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codes {
    Basic,
    /// `$e` and `$s` are the mob's.
    Emote,
    /// Lower case is the one struck, upper case is self.
    Attack,
}

const PLACEHOLDERS: &[(&str, Part, &str)] = &[
    ("item", Part::Item, "The event's object."),
    ("dir", Part::Dir, "The event's direction."),
    ("arg", Part::Arg, "What was typed after the verb, said or seen."),
    ("verb", Part::Verb, "The verb that was typed, or the deed done to a door."),
    ("amount", Part::Amount, "The copper given, or the damage."),
    ("spell", Part::Spell, "The spell being cast."),
    ("type", Part::Type, "The type of the damage."),
    ("attack", Part::Attack, "The name of the blow or spell."),
    ("mode", Part::Mode, "`melee` or `spell`."),
    ("hour", Part::Hour, "The game hour."),
    ("progress", Part::Progress, "How much of the activity is done, as a percentage."),
    ("task", Part::Task, "The name of the activity's current task."),
];

pub fn keywords() -> impl Iterator<Item = Keyword> {
    let counter = Keyword {
        role: Role::Placeholder,
        name: "counter",
        arguments: "<name> [on <holder>]",
        about: "The counter's value.",
    };
    PLACEHOLDERS
        .iter()
        .map(|&(name, _, about)| Keyword { role: Role::Placeholder, name, arguments: "", about })
        .chain([counter])
}

impl Args<'_, '_, '_> {
    /// The rest of the line, which may not be empty.
    pub fn rest_as_text(&mut self, codes: Codes) -> Outcome<Text> {
        if self.rest().is_empty() {
            return Err(self.wanted("the text"));
        }
        self.last_as_text(codes)
    }

    /// What was just read must fit a command of the host.
    pub fn fits_command(&self) -> Outcome<()> {
        if self.last.len() > COMMAND_BYTES {
            return Err(self
                .fault(format!("this goes through a command of the MUD, which takes at most {COMMAND_BYTES} bytes")));
        }
        Ok(())
    }

    pub fn last_as_text(&mut self, codes: Codes) -> Outcome<Text> {
        let span = self.last.clone();
        let text = self.slice(span.clone());
        if let Some(plain) = Plain::new(text) {
            return Ok(Text::Plain(plain));
        }
        let mut parts = Vec::new();
        if text.starts_with(b"${") {
            parts.push(Part::Capital);
        }
        let (mut literal, mut at) = (Vec::new(), 0);
        while let Some(&byte) = text.get(at) {
            let (part, length) = match (byte, text.get(at + 1)) {
                (b'$', Some(b'$')) => (None, 2),
                (b'$', Some(b'{')) => {
                    let start = span.start + at;
                    let Some(length) = memchr::memchr(b'}', &text[at..]) else {
                        self.take(start..span.end);
                        return Err(self.fault("this ${ is not closed by }; write $$ for a dollar sign"));
                    };
                    (Some(self.placeholder(start + 2..start + length)?), length + 1)
                }
                (b'$', Some(&letter)) => code(letter, codes).map_or((None, 1), |part| (Some(part), 2)),
                _ => (None, 1),
            };
            match part {
                None => literal.push(byte),
                Some(part) => {
                    parts.extend(Piece::all_of(&literal));
                    literal.clear();
                    parts.push(part);
                }
            }
            at += length;
        }
        parts.extend(Piece::all_of(&literal));
        Ok(Text::Parts(parts.into()))
    }

    fn placeholder(&mut self, span: Range<usize>) -> Outcome<Part> {
        let mut inside = Args { cursor: self.within(span.clone()), cx: &mut *self.cx };
        let part = if inside.eat("counter") {
            inside.mention(Subject::Keyword(Role::Placeholder, "counter"));
            Part::Counter(Counter { key: inside.label(Expected::Counter)?, on: inside.holder()? })
        } else if let Some((name, part, _)) = PLACEHOLDERS.iter().find(|(name, ..)| inside.eat(name)) {
            inside.mention(Subject::Keyword(Role::Placeholder, name));
            if *part == Part::Item {
                inside.need_item()?;
            }
            part.clone()
        } else {
            let dot = inside.slice(span.clone()).iter().position(|&b| b == b'.').map(|dot| span.start + dot);
            inside.cursor = inside.within(span.start..dot.unwrap_or(span.end));
            if !WHO.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(inside.peek())) {
                inside.word();
                return Err(inside.unknown("placeholder", Expected::Keywords(&[Role::Placeholder, Role::Target])));
            }
            let who = inside.who()?;
            if who.is_plural() && !matches!(who, Who::Mob(_)) {
                return Err(inside
                    .fault(format!("{} can be several characters, and a text can name only one", inside.quoted())));
            }
            inside.end()?;
            let form = dot.map(|dot| self.cursor.within(dot + 1..span.end));
            return Ok(Part::Character(
                who,
                form.map_or(Ok(Form::Name), |mut form| {
                    let found = form.named("pronoun")?;
                    form.end().map(|()| found)
                })?,
            ));
        };
        inside.end().map(|()| part)
    }

    /// The rest of the line as substrings and `"whole phrases"`. A lone `*` matches anything.
    pub fn keyword_list(&mut self) -> Outcome<Keywords> {
        let mut items = Vec::new();
        while !self.peek().is_empty() {
            let phrase = self.peek().starts_with(b"\"");
            let item = if phrase { self.value() } else { self.word() };
            if phrase && (item.is_empty() || self.cx.line_length == self.last.end) {
                return Err(self.fault("a phrase needs words between two double quotes"));
            }
            if item == b"*" && !phrase && !(items.is_empty() && self.peek().is_empty()) {
                self.warn(*self.fault("here * is no comment: it matches anything, so the other keywords are ignored"));
            }
            if !phrase && item.len() > 1 && (item.starts_with(b"'") || item.ends_with(b",")) {
                let advice = "punctuation is part of a keyword; separate keywords with spaces, and put a phrase in double quotes";
                self.warn(*self.fault(advice));
            }
            items.push((item, phrase));
        }
        if items.contains(&(b"*", false)) {
            items.clear();
        }
        Ok(Keywords::new(items.into_iter()))
    }
}

fn code(letter: u8, codes: Codes) -> Option<Part> {
    Some(match (letter, codes) {
        (b'n', Codes::Attack) => Part::Struck(Form::Name),
        (b'e', Codes::Attack) => Part::Struck(Form::He),
        (b's', Codes::Attack) => Part::Struck(Form::His),
        (b'N', Codes::Attack) => Part::Striker,
        (b'M', Codes::Attack) => Part::Character(Who::Me, Form::Him),
        (b'E', Codes::Attack) | (b'e', Codes::Emote) => Part::Character(Who::Me, Form::He),
        (b'S', Codes::Attack) | (b's', Codes::Emote) => Part::Character(Who::Me, Form::His),
        (b'n', _) => Part::Character(Who::Actor, Form::Name),
        (b'm', _) => Part::Character(Who::Me, Form::Name),
        _ => return None,
    })
}
