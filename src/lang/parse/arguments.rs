//! The kinds of argument that many lines share: vnums and names.

use std::collections::hash_map::Entry;
use std::ops::{Deref, DerefMut};

use super::Context;
use super::cursor::{Cursor, Fault, Outcome};
use crate::lang::*;

/// A cursor that knows which MUD, record and trigger its line belongs to.
pub struct Args<'a, 'c, 'v> {
    pub cursor: Cursor<'a>,
    pub cx: &'c mut Context<'v>,
}

impl<'a> Deref for Args<'a, '_, '_> {
    type Target = Cursor<'a>;

    fn deref(&self) -> &Cursor<'a> {
        &self.cursor
    }
}

impl DerefMut for Args<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

impl<'a, 'v> Args<'a, '_, 'v> {
    /// The same, over part of the line.
    pub fn part(&mut self, span: std::ops::Range<usize>) -> Args<'a, '_, 'v> {
        Args { cursor: self.within(span), cx: &mut *self.cx }
    }

    /// Tells the warnings what this line relies on.
    pub fn note(&mut self, found: Use) {
        if self.cx.listener.is_some() && !self.cx.trial {
            self.cx.uses.note(self.cx.trigger, self.cx.line, found);
        }
    }

    /// Reports the word just read to an editor.
    pub fn mention(&mut self, subject: Subject) {
        if let Some(listener) = self.cx.listener.as_mut().filter(|_| !self.cx.trial) {
            listener(Mention { line: self.cx.line, span: self.cursor.last.clone(), subject });
        }
    }

    /// Warns at the word just read.
    pub fn warn(&mut self, fault: Fault) {
        self.cx.warned = true;
        if !self.cx.trial {
            self.cx.report(&self.cursor, Fault { problem: Problem::Warning, ..fault });
        }
    }

    /// A vnum that no area need have.
    pub fn any_vnum(&mut self, kind: Kind) -> Outcome<i32> {
        let what = ["a mob vnum", "an object vnum", "a room vnum"][kind as usize];
        let vnum =
            self.number(what, 0, i32::MAX).map_err(|fault| Fault { expected: Some(Expected::Vnum(kind)), ..*fault })?;
        self.mention(Subject::Vnum(kind, vnum));
        Ok(vnum)
    }

    pub fn vnum(&mut self, kind: Kind) -> Outcome<i32> {
        let vnum = self.any_vnum(kind)?;
        if !self.cx.vocabulary.exists(kind, vnum) {
            let fault = self.fault(format!("there is no {} with vnum {vnum}", kind.word()));
            return Err(Box::new(Fault { expected: Some(Expected::Vnum(kind)), ..*fault }));
        }
        Ok(vnum)
    }

    /// The id of a name, which for verbs and spells may be abbreviated. Where
    /// the vocabulary has no such table, any name is its own id.
    pub fn look_up(&self, table: Table, word: &[u8]) -> Option<i32> {
        match self.cx.vocabulary.names(table) {
            _ if word.is_empty() => None,
            None => Some((Key::named(word).bits() >> 30) as i32 | 1 << 30),
            Some(names) if matches!(table, Table::Verbs | Table::Spells) => names.abbreviated(word),
            Some(names) => names.exact(word),
        }
    }

    pub fn name(&mut self, table: Table) -> Outcome<i32> {
        let word = if table == Table::Verbs { self.word() } else { self.value() };
        let id = self.look_up(table, word).ok_or_else(|| self.unknown(table.noun(), Expected::Names(table)))?;
        self.mention(Subject::Name(table, id));
        Ok(id)
    }

    /// The name of a counter, signal, cooldown or activity.
    pub fn label(&mut self, kind: Expected) -> Outcome<Key> {
        let word = self.word();
        let key = Key::named(word);
        let (noun, subject, names) = match kind {
            Expected::Counter => ("counter's name", Subject::Counter(key), &mut self.cx.program.counters),
            Expected::Signal => ("signal's name", Subject::Signal(key), &mut self.cx.program.labels),
            Expected::Cooldown => ("cooldown's name", Subject::Cooldown(key), &mut self.cx.program.labels),
            _ => ("activity's name", Subject::Activity(key), &mut self.cx.program.labels),
        };
        if word.is_empty() {
            return Err(self.cursor.unknown(noun, kind));
        }
        match names.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert(word.to_ascii_lowercase().into())),
            Entry::Occupied(entry) if entry.get().eq_ignore_ascii_case(word) => {}
            Entry::Occupied(entry) => {
                let other = String::from_utf8_lossy(entry.get());
                return Err(self.cursor.fault(format!("this name has the same stored key as '{other}'; rename one")));
            }
        }
        self.mention(subject);
        Ok(key)
    }

    pub fn dir(&mut self) -> Outcome<Dir> {
        match Dir::SHORT.iter().find(|(word, _)| self.cursor.eat(word)) {
            Some(&(_, dir)) => Ok(dir),
            None => self.named("direction"),
        }
    }

    pub fn cooldown_name(&mut self) -> Outcome<Key> {
        self.label(Expected::Cooldown)
    }

    /// One item, or several with commas between.
    pub fn comma_list<T>(&mut self, item: fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        self.cursor.splits_at_commas = true;
        let mut items = vec![item(self)?];
        // After a blank, a comma is the start of what follows the list.
        while self.touches(b',') && self.eat_byte(b',') {
            if items.len() == limits::LIST_ITEMS {
                return Err(self.fault(format!("this list holds at most {} items", limits::LIST_ITEMS)));
            }
            items.push(item(self)?);
        }
        self.cursor.splits_at_commas = false;
        Ok(items)
    }
}
