//! Text with placeholders.

use std::ops::Range;

use super::arguments::Args;
use super::cursor::Outcome;
use super::rows::Row;
use super::targets::{WHAT, WHO};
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

type Parser = fn(&mut Args) -> Outcome<Part>;

type Word = Row<Parser>;

#[rustfmt::skip]
pub const PLACEHOLDERS: &[Row<Parser>] = &[
    Word::new("item", "", "The event's object.", "${item}", |_| Ok(Part::Object(Target::Item))).needs(Need::Item),
    Word::new("verb", "", "The verb that was typed, or the deed done to a door.", "${verb}", |_| Ok(Part::Verb)).needs(Need::Verb),
    Word::new("arg", "", "What was typed after the verb, said or seen.", "${arg}|${arg}${arg}${arg}", |_| Ok(Part::Arg)).needs(Need::Argument),
    Word::new("dir", "", "The event's direction.", "${dir}", |_| Ok(Part::Dir)).needs(Need::Direction),
    Word::new("amount", "", "The copper given, or the damage.", "${amount}", |_| Ok(Part::Amount)).needs(Need::Amount),
    Word::new("spell", "", "The spell being cast.", "${spell}", |_| Ok(Part::Spell)).needs(Need::Spell),
    Word::new("type", "", "The type of the damage.", "${type}", |_| Ok(Part::Type)).needs(Need::DamageType),
    Word::new("attack", "", "The name of the blow or spell.", "${attack}", |_| Ok(Part::Attack)).needs(Need::Blow),
    Word::new("mode", "", "`melee` or `spell`.", "${mode}", |_| Ok(Part::Mode)).needs(Need::Blow),
    Word::new("hour", "", "The game hour.", "${hour}", |_| Ok(Part::Hour)),
    Word::new("counter", "<name> [on <holder>]", "The counter's value.", "${counter @name@holder}", |a| {
        let (key, holder) = (a.label(Expected::Counter)?, a.holder()?);
        Ok(Part::Counter(a.counter_of(key, holder)))
    }),
    Word::new("number", "<value>", "That [value](#values).", "${number @value}", |a| a.any_value().map(Part::Number)),
    Word::new("cooling", "<name> [on <holder>]", "The time that the cooldown has left, in words: `3 minutes`.", "${cooling @name@holder}", |a| {
        Ok(Part::Cooling(NamedCooldown { name: a.cooldown_name()?, on: a.holder()? }))
    }),
    Word::new("progress", "", "How much of the activity is done, as a percentage.", "${progress}", |_| Ok(Part::Progress)).needs(Need::Activity),
    Word::new("task", "", "The name of the activity's current task.", "${task}", |_| Ok(Part::Task)).needs(Need::Activity),
];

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
        if colour::skip_codes(text).starts_with(b"${") {
            parts.push(Part::Capital);
        }
        let (mut literal, mut at) = (Vec::new(), 0);
        while let Some(&byte) = text.get(at) {
            let (part, length) = match (byte, text.get(at + 1)) {
                // The legacy engine handed an attack's texts on to the MUD, which filled in the `$n` that was left.
                (b'$', Some(b'$')) if codes == Codes::Attack && text.get(at + 2) == Some(&b'n') => {
                    (Some(Part::Struck(Form::Name)), 3)
                }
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
                    parts.extend((!literal.is_empty()).then(|| Part::Literal(literal[..].into())));
                    literal.clear();
                    parts.push(part);
                }
            }
            at += length;
        }
        parts.extend((!literal.is_empty()).then(|| Part::Literal(literal[..].into())));
        Ok(Text::Parts(parts.into()))
    }

    fn placeholder(&mut self, span: Range<usize>) -> Outcome<Part> {
        let outer = std::mem::replace(&mut self.cx.role, Role::Placeholder);
        let mut inside = self.part(span.clone());
        (inside.cursor.in_braces, inside.cursor.products) = (true, 1);
        let part = match inside.keyword_in_event(Role::Placeholder, PLACEHOLDERS)? {
            Some(parse) => parse(&mut inside).and_then(|part| inside.cursor.end().map(|()| part)),
            None => self.named_in(span),
        };
        self.cx.role = outer;
        part
    }

    /// `actor`, `actor.his`, `slot head` or `item.bare`.
    fn named_in(&mut self, span: Range<usize>) -> Outcome<Part> {
        const BARE: &[u8] = b".bare";
        let end = span.start + span.len().saturating_sub(BARE.len());
        if self.slice(end..span.end).eq_ignore_ascii_case(BARE) {
            let mut object = self.part(span.start..end);
            let target = object.target(&WHAT)?;
            if target == Target::Me && object.cx.kind != Kind::Obj {
                return Err(object.fault(format!("'.bare' is for an object, and self is a {}", object.cx.kind.word())));
            }
            return object.cursor.end().map(|()| Part::BareObject(target));
        }
        let mut whole = self.part(span.clone());
        if whole.is_at(&WHAT) && !whole.is_at(&WHO) {
            return whole.target(&WHAT).and_then(|target| whole.cursor.end().map(|()| Part::Object(target)));
        }
        let dot = self.slice(span.clone()).iter().position(|&b| b == b'.').map(|dot| span.start + dot);
        let mut name = self.part(span.start..dot.unwrap_or(span.end));
        if !name.is_at(&WHO) {
            let word = name.word();
            if PLACEHOLDERS.iter().any(|row| row.name.as_bytes().eq_ignore_ascii_case(word)) {
                return Err(name.fault(format!("{} is followed by a space, not a dot", name.quoted())));
            }
            return Err(name.unknown("placeholder", Expected::Keywords(&[Role::Placeholder, Role::Target])));
        }
        let who = name.bare_who()?;
        if who.is_plural() && !matches!(who, Who::Mob(_)) {
            return Err(
                name.fault(format!("{} can be several characters, and a text can name only one", name.quoted()))
            );
        }
        name.cursor.end()?;
        let Some(dot) = dot else { return Ok(Part::Character(who, Form::Name)) };
        let mut pronoun = self.within(dot + 1..span.end);
        let form = pronoun.named("pronoun")?;
        pronoun.end().map(|()| Part::Character(who, form))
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
