//! The framing of a file: records, their triggers, and recovery after a bad line.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arguments::Args;
use super::cursor::{Cursor, Fault, Outcome, integer};
use super::trigger::Draft;
use super::{Context, lines_after};
use crate::lang::limits::{LINE_BYTES, TRIGGERS};
use crate::lang::*;

enum State {
    BetweenRecords,
    /// After a line that belongs nowhere, up to the next header.
    Lost,
    BetweenTriggers,
    /// `None` if the event is unknown, so that its lines cannot be judged.
    InTrigger(u32, Option<Box<Draft>>),
}

pub struct Reader<'c, 'v> {
    cx: &'c mut Context<'v>,
    state: State,
    triggers: Vec<Rc<Trigger>>,
    /// `T` lines in this record, sound or not.
    seen: usize,
    /// The header line of the record that won each target.
    winners: FxHashMap<(Kind, i32), u32>,
}

impl<'c, 'v> Reader<'c, 'v> {
    pub fn read(cx: &'c mut Context<'v>) {
        let mut reader =
            Self { cx, state: State::BetweenRecords, triggers: Vec::new(), seen: 0, winners: FxHashMap::default() };
        for (at, file) in reader.cx.files.iter().enumerate() {
            reader.file(lines_after(reader.cx.offsets[at], file.bytes));
        }
    }

    fn file<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>) {
        self.state = State::BetweenRecords;
        // Where some lines end in CR alone, a first comment would hide the whole file.
        let mut lines = lines.filter(|line| line.has_content() || line.text().windows(2).any(|pair| pair == b"\r#"));
        for line in lines.by_ref().take_while(|line| line.text() != b"#~") {
            self.line(line);
        }
        self.end_unended();
        if let Some(line) = lines.find(|line| line.text() != b"#~") {
            (self.cx.vnum, self.cx.record) = (0, 0);
            self.cx.flag(line.number, Problem::Warning, "nothing after #~ is read".into());
        }
    }

    fn line(&mut self, line: Line) {
        let mut cursor = Cursor::new(line.raw);
        self.cx.line = line.number;
        self.cx.line_length = line.raw.trim_ascii_end().len();
        let outcome = if line.raw.len() > LINE_BYTES {
            Err(cursor.fault(format!("this line is longer than {LINE_BYTES} bytes")))
        } else if let Some(at) = memchr::memchr2(0, b'\r', line.text()) {
            Err(cursor.fault(match line.text()[at] {
                0 => "this line holds a NUL byte; if the file is UTF-16, save it as UTF-8",
                _ => "this line holds a carriage return; save the file with LF or CRLF line ends",
            }))
        } else {
            self.words(&mut cursor)
        };
        let Err(fault) = outcome else { return };
        match &mut self.state {
            State::Lost => return,
            State::BetweenRecords => (self.state, self.cx.vnum, self.cx.record) = (State::Lost, 0, line.number),
            State::InTrigger(_, Some(draft)) => draft.flawed = true,
            _ => {}
        }
        self.cx.report(&cursor, *fault);
    }

    fn words(&mut self, cursor: &mut Cursor) -> Outcome<()> {
        if cursor.eat_byte(b'#') {
            self.end_unended();
            self.state = State::BetweenRecords;
            return self.header(cursor);
        }
        let first = match cursor.peek() {
            [only] => only.to_ascii_uppercase(),
            _ => 0,
        };
        match (&mut self.state, first) {
            (State::Lost, b'S') => self.state = State::BetweenRecords,
            (State::BetweenRecords | State::Lost, _) => {
                cursor.word();
                return Err(cursor.wanted("a record header such as #5100 M"));
            }
            (State::InTrigger(..), b'~') => self.end_trigger(),
            (_, b'S') => {
                self.end_unended_trigger();
                self.end_record();
            }
            (_, b'T') => {
                self.end_unended_trigger();
                cursor.word();
                return self.begin_trigger(cursor);
            }
            (State::InTrigger(_, Some(draft)), _) => {
                let mut args = Args { cursor: cursor.clone(), cx: self.cx };
                return draft.line(&mut args);
            }
            (State::InTrigger(_, None), _) => {}
            (State::BetweenTriggers, _) => {
                self.state = State::InTrigger(0, None);
                cursor.word();
                return Err(cursor.wanted("T <EVENT> or S"));
            }
        }
        Ok(())
    }

    /// Anything may follow the letter, as in `#5100 Mob, the guard`.
    fn header(&mut self, cursor: &mut Cursor) -> Outcome<()> {
        let word = cursor.word();
        let digits = cursor.last.start..cursor.last.start + word.iter().take_while(|b| b.is_ascii_digit()).count();
        let vnum = integer(cursor.slice(digits.clone())).and_then(|vnum| i32::try_from(vnum).ok());
        let vnum = vnum.ok_or_else(|| cursor.wanted("a vnum after #"))?;
        cursor.take(digits.clone());
        (self.cx.vnum, self.cx.record, self.cx.failed) = (vnum, self.cx.line, false);
        if cursor.peek().starts_with(b"-") && cursor.peek().get(1).is_some_and(u8::is_ascii_digit) {
            cursor.word();
            self.state = State::Lost;
            let advice = "a header has one vnum; to share its triggers, add a trigger such as 'T ALSO 1202-1210'";
            self.cx.report(cursor, *cursor.fault(advice));
            return Ok(());
        }
        let Some(kind) = cursor.word().first().and_then(|&letter| Kind::from_letter(letter)) else {
            self.state = State::Lost;
            self.cx.report(cursor, *cursor.unknown("record letter", Expected::Words(&["M", "O", "R"])));
            return Ok(());
        };
        (self.cx.kind, self.state, self.seen) = (kind, State::BetweenTriggers, 0);
        let mut args = Args { cursor: cursor.within(digits), cx: self.cx };
        args.vnum(kind)?;
        if let Some(reason) = args.cx.vocabulary.own_proc(kind, vnum).and_then(|proc| recognised::reason(&proc)) {
            return Err(args.fault(reason));
        }
        match self.winners.get(&(kind, vnum)) {
            Some(&first) => {
                let first = args.cx.place(first);
                Err(args.fault(format!("duplicate record: {first} already has the triggers of this {}", kind.word())))
            }
            None => Ok(()),
        }
    }

    fn begin_trigger(&mut self, cursor: &Cursor) -> Outcome<()> {
        self.state = State::InTrigger(self.cx.line, None);
        self.seen += 1;
        let mut a = Args { cursor: cursor.clone(), cx: self.cx };
        if self.seen == TRIGGERS + 1 {
            return Err(a.fault(format!("a record has at most {TRIGGERS} triggers")));
        }
        let event = a.event()?;
        (a.cx.event, a.cx.trigger, a.cx.names_summons) = (event, a.cx.line, false);
        (a.cx.picked, a.cx.loaded, a.cx.chose) = (None, [false; 2], [false; 3]);
        a.cx.formulas.clear();
        let name = a.last.clone();
        let (filter, rare, outcome) = match a.event_arguments() {
            Ok((filter, rare)) => (filter, rare, Ok(())),
            Err(fault) => (Filter::Any, Rare::default(), Err(fault)),
        };
        a.cx.filter = filter;
        // State follows the words of the T line, and then the place among triggers with the same ones.
        let record = (a.cx.vnum as u64) << 2 | a.cx.kind as u64;
        let words = a.slice(name.end..a.cx.line_length).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let root = Key::new(KeyKind::Mark, event.word().as_bytes()).child(KeyKind::Mark, record);
        let root = words.fold(root, |key, word| key.child(KeyKind::Mark, Key::named(word).bits()));
        let is_taken = |&place: &u64| self.triggers.iter().any(|other| other.key == root.child(KeyKind::Mark, place));
        let place = (0..).take_while(is_taken).count() as u64;
        let key = root.child(KeyKind::Mark, place);
        self.state = State::InTrigger(a.cx.line, Some(Box::new(Draft::new(&a, key, filter, rare))));
        if event == Event::Activity && place > 0 {
            return Err(Box::new(Fault { span: name, ..*a.fault("this record already has an activity of that name") }));
        }
        outcome
    }

    fn end_trigger(&mut self) {
        let State::InTrigger(_, Some(draft)) = std::mem::replace(&mut self.state, State::BetweenTriggers) else {
            return;
        };
        if draft.flawed || self.seen > TRIGGERS {
            return;
        }
        let trigger = match draft.finish(self.cx) {
            Ok(trigger) => trigger,
            Err((line, message)) => return self.cx.flag(line, Problem::Error, message),
        };
        let needed = trigger.hooks(self.cx.kind);
        if needed != 0
            && let Some(&hook) =
                Hook::ALL.iter().find(|&&hook| needed & hook.bit() != 0 && !self.cx.vocabulary.has_hook(hook))
        {
            let message = format!(
                "this {} needs the hook STUDIOPROC_{}, which this MUD lacks ('studioproc install' adds it)",
                trigger.event.word(),
                hook.word()
            );
            self.cx.flag(trigger.line, Problem::MissingHook(hook), message);
        }
        self.triggers.push(Rc::new(trigger));
    }

    fn end_unended_trigger(&mut self) {
        if let State::InTrigger(line, _) = self.state {
            if line != 0 {
                self.cx.flag(line, Problem::Error, "this trigger is not ended by ~".into());
            }
            self.end_trigger();
        }
    }

    fn end_unended(&mut self) {
        self.end_unended_trigger();
        if matches!(self.state, State::BetweenTriggers) {
            self.cx.flag(self.cx.record, Problem::Error, "this record is not ended by S".into());
            self.end_record();
        }
    }

    fn end_record(&mut self) {
        let cx = &mut *self.cx;
        self.state = State::BetweenRecords;
        if self.seen == 0 && !cx.failed {
            cx.flag(cx.record, Problem::Error, "this record has no triggers".into());
        }
        let record =
            Record { kind: cx.kind, vnum: cx.vnum, line: cx.record, triggers: self.triggers.drain(..).collect() };
        if !cx.failed {
            self.winners.insert((cx.kind, cx.vnum), cx.record);
            cx.program.records.push(record);
        } else if cx.listener.is_some() {
            cx.skipped.push(record);
        }
    }
}
