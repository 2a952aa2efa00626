//! The framing that an area's file must have to be joined into `world.trg`: `#`, `T`, `~` and `S`.
//!
//! It is a little stricter than boot. `build`, `check` and `test` all apply it, so that they refuse the same files.

use crate::lang::{self, limits::LINE_BYTES};

/// Lines without any of the CRs at their ends.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lang::lines(text)
        .map(|line| &line.raw[..line.raw.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1)])
}

/// The vnum and letter of a line shaped like a record's header.
pub fn header(line: &[u8]) -> Option<(&[u8], u8)> {
    let rest = line.strip_prefix(b"#")?.trim_ascii_start();
    let (vnum, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((vnum, rest.trim_ascii_start().first()?.to_ascii_uppercase())).filter(|_| !vnum.is_empty())
}

#[derive(PartialEq, Clone, Copy)]
enum Frame {
    Outside,
    Record,
    Trigger,
}

/// How many records the file has, or else the number of its first bad line and what is wrong.
pub fn count_records(text: &[u8]) -> Result<usize, (u32, &'static str)> {
    const OPEN_TRIGGER: &str = "a trigger is not ended by ~";
    const OPEN_RECORD: &str = "a record is not ended by S";
    let is_header = |line| {
        header(line).is_some_and(|(vnum, letter)| b"MOR".contains(&letter) && vnum.iter().any(|&digit| digit != b'0'))
    };

    let (mut frame, mut records, mut number) = (Frame::Outside, 0, 0);
    for whole in lines(text) {
        number += 1;
        let line = whole.trim_ascii();
        let word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let (opens, closes) = (word.eq_ignore_ascii_case(b"T") && line != word, word.eq_ignore_ascii_case(b"S"));
        let next = match frame {
            _ if whole.len() > LINE_BYTES => Err("line too long"),
            _ if line == b"#~" => Err("\"#~\" ends the combined file; a source may not hold it"),
            _ if line.is_empty() || line.starts_with(b"*") => Ok(frame),
            _ if line.contains(&0) => Err("this line holds a NUL byte; if the file is UTF-16, save it as UTF-8"),
            Frame::Outside if is_header(line) => Ok(Frame::Record),
            Frame::Outside => Err("expected a #<vnum> <M|O|R> record header"),
            Frame::Record if opens => Ok(Frame::Trigger),
            Frame::Record if closes => Ok(Frame::Outside),
            Frame::Record => Err("expected T, S or a * comment"),
            Frame::Trigger if line == b"~" => Ok(Frame::Record),
            // No action is spelt like these, and boot would skip the record.
            Frame::Trigger if opens || closes || is_header(line) => Err(OPEN_TRIGGER),
            Frame::Trigger => Ok(frame),
        };
        let next = next.map_err(|message| (number, message))?;
        records += usize::from((frame, next) == (Frame::Outside, Frame::Record));
        frame = next;
    }
    match frame {
        Frame::Outside => Ok(records),
        Frame::Record => Err((number, OPEN_RECORD)),
        Frame::Trigger => Err((number, OPEN_TRIGGER)),
    }
}
