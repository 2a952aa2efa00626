//! The `T` line: an event and its own arguments.

use std::ops::RangeInclusive;

use super::arguments::Args;
use super::cursor::Outcome;
use crate::lang::*;

impl Args<'_, '_, '_> {
    pub fn event(&mut self) -> Outcome<Event> {
        let event =
            Event::from_word(self.word()).ok_or_else(|| self.unknown("event", Expected::Keywords(&[Role::Event])))?;
        self.mention(Subject::Keyword(Role::Event, event.word()));
        Ok(event)
    }

    /// What follows the name of the context's event.
    pub fn event_arguments(&mut self) -> Outcome<(Filter, Rare)> {
        let event = self.cx.event;
        if !event.allowed_on(self.cx.kind) {
            let kinds: Vec<_> = Kind::ALL
                .iter()
                .filter(|&&kind| event.allowed_on(kind))
                .map(|&kind| format!("{} ({})", ["a mob", "an object", "a room"][kind as usize], kind.letter()))
                .collect();
            return Err(self.fault(format!("{} belongs in {} record", event.word(), kinds.join(" or "))));
        }
        let mut listed = Vec::new();
        let filter = self.filter(event, &mut listed)?;
        let keywords = match event {
            Event::Speech | Event::Ask | Event::Act if self.peek().is_empty() => {
                self.word();
                return Err(self.wanted("a keyword, or * for anything,"));
            }
            Event::Speech | Event::Ask | Event::Act | Event::Cmd | Event::Verb => self.keyword_list()?,
            _ => Keywords::default(),
        };
        let shared_with = if event == Event::Also { self.vnum_ranges()? } else { Vec::new() };
        self.end()?;
        Ok((filter, Rare { keywords, listed, shared_with, ..Rare::default() }))
    }

    /// A vnum by itself must exist. A range may have gaps.
    fn vnum_ranges(&mut self) -> Outcome<Vec<RangeInclusive<i32>>> {
        let mut ranges = Vec::new();
        for span in self.list("vnum, range of vnums or 'zone'")? {
            let (word, kind) = (self.take(span.clone()), self.cx.kind);
            let mut part =
                |span| Args { cursor: self.cursor.within(span), cx: &mut *self.cx }.number("a vnum", 0, i32::MAX);
            let range = match word.iter().position(|&byte| byte == b'-') {
                Some(dash) => part(span.start..span.start + dash)?..=part(span.start + dash + 1..span.end)?,
                None if word.eq_ignore_ascii_case(b"zone") => self.cx.vocabulary.zone_vnums(self.cx.vnum),
                None => Args { cursor: self.within(span), cx: &mut *self.cx }.vnum(kind).map(|vnum| vnum..=vnum)?,
            };
            if range.is_empty() {
                return Err(self.fault("a range goes from the lower vnum to the higher"));
            }
            ranges.push(range);
        }
        Ok(ranges)
    }

    fn filter(&mut self, event: Event, listed: &mut Vec<u64>) -> Outcome<Filter> {
        use Event::*;
        let is = |n: i32| Filter::Is(n as u64);
        Ok(match event {
            Cmd | Give | Offer | Hour | Barrier | Damaged | Hurt | Admit | Leave | Enter | Moved | Door | Cast
                if self.eat("any") =>
            {
                Filter::Any
            }
            Damaged | Hurt if self.eat("all") => {
                self.warn(*self.fault("'all' is read as 'any'"));
                Filter::Any
            }
            Offer | Damaged | Hurt | Admit | Leave | Moved | Door | Cast | Bribe if self.done() => Filter::Any,
            Speech | Ask | Act | Also => Filter::Any,
            Cmd | Verb => match self.comma_list(if event == Cmd { Self::verb } else { Self::new_verb })? {
                verbs if verbs.len() == 1 => Filter::Is(verbs[0]),
                verbs => {
                    *listed = verbs;
                    Filter::Listed
                }
            },
            Give | Offer => is(self.vnum(Kind::Obj)?),
            Like => is(self.any_vnum(self.cx.kind)?),
            Hour => is(self.number("an hour", 0, 23)?),
            Barrier => is(self.dir()? as i32),
            Damaged | Hurt => is(self.named::<Mode>("kind of blow")? as i32),
            Cast => is(self.name(Table::Spells)?),
            Bribe => Filter::AtLeast(self.number("an amount of copper", 0, i32::MAX)? as u64),
            Enter if self.done() => Filter::AnyBit(Via::DIRECTED),
            Admit | Leave | Enter | Moved => Filter::AnyBit(self.bits::<Via>("kind of move")?),
            Door => Filter::AnyBit(self.bits::<DoorDeed>("deed")?),
            Pulse if self.done() => Filter::Every(1),
            Pulse => Filter::Every(self.number("a number of ticks", 0, i32::MAX)?.max(1)),
            HpBelow => Filter::Below(self.number("a percentage", 1, 99)?),
            Signal => Filter::Is(self.label(Expected::Signal)?.bits()),
            Activity | Start | Turn | Finish | Cancel => Filter::Is(self.label(Expected::Activity)?.bits()),
            Death | Kill | Repop | Search | Decay | Hit | Fight => {
                self.ignore_rest();
                Filter::Any
            }
            Get | Drop | Wear | Remove | Consume | Empty | Aggro | Crit | Peace | Reset | Login => Filter::Any,
        })
    }

    /// A command of the MUD. `nw` is `northwest`.
    fn verb(&mut self) -> Outcome<u64> {
        let long = Dir::SHORT.iter().find(|(short, _)| short.as_bytes().eq_ignore_ascii_case(self.peek()));
        let verb = self.name(Table::Verbs)?;
        Ok(long.and_then(|(_, dir)| self.look_up(Table::Verbs, dir.word().as_bytes())).unwrap_or(verb) as u64)
    }

    fn new_verb(&mut self) -> Outcome<u64> {
        let word = self.word();
        if word.is_empty() {
            return Err(self.wanted("the word"));
        }
        if self.cx.vocabulary.names(Table::Verbs).is_some_and(|verbs| verbs.exact(word).is_some()) {
            return Err(self.fault(format!("{} is a command of the MUD; use T CMD for it", self.quoted())));
        }
        Ok(Key::named(word).bits())
    }

    /// The rest of the line as a set of words, with or without commas.
    pub fn bits<T: Named>(&mut self, noun: &str) -> Outcome<u64> {
        let mut bits = 0;
        for span in self.list(noun)? {
            bits |= 1 << self.within(span).one_of(noun, T::WORDS)?;
        }
        Ok(bits)
    }

    /// The places of the items, at least one, in a list that fills the rest of the line.
    pub fn list(&mut self, noun: &str) -> Outcome<Vec<std::ops::Range<usize>>> {
        let mut spans = Vec::new();
        while !self.done() {
            let word = self.word();
            let mut start = self.last.start;
            for item in word.split(|&b| b == b',') {
                spans.extend((!item.is_empty()).then_some(start..start + item.len()));
                start += item.len() + 1;
            }
        }
        if spans.is_empty() {
            self.word();
            return Err(self.fault(format!("the {noun} is missing")));
        }
        Ok(spans)
    }
}
