//! Warnings that depend on what the areas say of a door, a weapon or a mob.

use super::report::{Focus, Reporter};
use super::spelling::words_of;
use super::{Code, Effect};
use crate::lang::Event::*;
use crate::lang::*;

/// What the warnings need to know about a MUD, beyond what the parser does.
pub trait Areas: Vocabulary {
    fn has_exit(&self, room: i32, dir: Dir) -> bool;
    fn has_zone(&self, number: i32) -> bool;
    /// The name of a hand-written proc.
    fn proc_of(&self, kind: Kind, vnum: i32) -> Option<&str>;
    /// Any number that differs from area to area.
    fn area_of(&self, kind: Kind, vnum: i32) -> Option<usize>;
    /// The room behind this door, if it has a door that leads back.
    fn far_side(&self, room: i32, dir: Dir) -> Option<i32>;
    /// Whether the host casts this weapon's own spell in place of calling its proc.
    fn has_own_spell(&self, weapon: i32) -> bool;
    fn loads_asleep(&self, mob: i32) -> bool;
}

/// The parser refuses a header for such a proc, so this is for a vnum that an `ALSO` reaches.
pub fn lint_shared(record: &Record, areas: &dyn Areas, out: &mut Reporter) {
    let (kind, vnum) = (record.kind, record.vnum);
    if out.header_of(record.line) != record.line
        && let Some(reason) = areas.own_proc(kind, vnum).and_then(|proc| recognised::reason(&proc))
    {
        let message = format!("{} {vnum} gets none of these triggers: {reason}", kind.word());
        out.warn(Code::NoEffect, record.line, Focus::Subject(Subject::Vnum(kind, vnum)), message);
    }
}

/// For every trigger of a record, those that it borrows included.
pub fn lint_use(record: &Record, trigger: &Trigger, areas: &dyn Areas, out: &mut Reporter) {
    let vnum = record.vnum;
    let is_own = out.header_of(trigger.line) == record.line;
    let (line, focus) =
        if is_own { (trigger.line, Focus::Text(trigger.event.word())) } else { (record.line, Focus::Line) };
    if trigger.event == Hit && areas.has_own_spell(vnum) {
        let message = format!("object {vnum} holds a spell of its own, which the MUD casts in place of HIT");
        out.advise(
            Code::NoEffect,
            line,
            focus,
            message,
            "set the weapon's value 5 to 0, and 'cast' the spell in the trigger",
        );
    }
    let is_noticed = matches!(trigger.event, Speech | Ask | Act | Verb | Door | Enter | Leave | Admit | Barrier);
    let wakes = |(_, op): (u32, &Op)| match op.effect() {
        Some(Effect::Do { who: Who::Me, verb }) => {
            areas.names(Table::Verbs).and_then(|verbs| verbs.name(verb)) == Some("wake")
        }
        _ => false,
    };
    if record.kind == Kind::Mob
        && is_noticed
        && !trigger.asleep_too
        && trigger.actions().any(wakes)
        && !areas.loads_asleep(vnum)
    {
        let message =
            format!("a sleeping mob does not notice {}, so this trigger cannot wake it", trigger.event.word());
        out.advise(Code::ChangedDefault, line, focus, message, "add the line 'asleep too' before the first action");
    }
}

/// For a trigger where it is written.
pub fn lint(kind: Kind, trigger: &Trigger, areas: &dyn Areas, out: &mut Reporter) {
    if trigger.event == Barrier {
        aliases(trigger.line, areas, out);
    }
    let effects = || trigger.actions().filter_map(|(line, op)| Some((line, op.effect()?)));
    for (line, effect) in effects() {
        match effect {
            // A door is often secret on one side alone.
            Effect::Exit { room, dir, to: None, state: Some(state), both: false } if state != DoorState::Secret => {
                let Some(far) = areas.far_side(room, dir) else { continue };
                let back = dir.reverse();
                if !effects()
                    .any(|(_, other)| matches!(other, Effect::Exit { room, dir, .. } if (room, dir) == (far, back)))
                {
                    let message =
                        format!("this changes one side of the door: {} from room {far} stays as it was", back.word());
                    out.advise(Code::OneSidedDoor, line, Focus::Line, message, "add 'both' to the end of the line");
                }
            }
            Effect::Cast { spell, aimed: false }
                if kind == Kind::Obj && !matches!(trigger.event, Hit | Crit) && areas.spell(spell).hostile =>
            {
                let message = "with no target, an object's hostile spell goes to its holder's opponent, or to nobody";
                let help = "to strike whoever set it off, write 'actor' after the spell; else write 'opponent'";
                out.advise(Code::ChangedDefault, line, Focus::Line, message.into(), help);
            }
            _ => {}
        }
    }
}

/// A number on a `deny` or `allow` line is a mob's vnum.
fn aliases(first: u32, areas: &dyn Areas, out: &mut Reporter) {
    let lines = (first + 1..).map_while(|line| Some((line, out.text_if_any(line)?)));
    let lines: Vec<_> = lines
        .take_while(|(_, text)| !matches!(text.trim_ascii(), [b'~' | b'#', ..] | [b'T' | b't', b' ', ..]))
        .collect();
    for (line, text) in lines {
        let mut words = words_of(text);
        if !words.next().is_some_and(|(_, word)| ["deny", "allow"].iter().any(|list| list.eq_ignore_ascii_case(word))) {
            continue;
        }
        for (span, vnum) in words.filter_map(|(span, word)| Some((span, word.parse().ok()?))) {
            if !areas.exists(Kind::Mob, vnum) {
                out.warn(
                    Code::UnknownVnum,
                    line,
                    Focus::Span(span.start, span.end),
                    format!("there is no mob with vnum {vnum}"),
                );
            }
        }
    }
}
