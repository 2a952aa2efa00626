//! Words that load, but that mean something else here than in the languages that builders know.

use std::ops::Range;

use super::Code;
use super::report::{Focus, Reporter};
use crate::lang::*;

/// Commands that a builder is apt to list together, where none is a likely argument of another.
const KINDRED: &[&[&str]] = &[
    &["get", "take", "drag"],
    &["wear", "wield", "hold", "grab"],
    &["eat", "drink", "quaff", "sip", "taste"],
    &["push", "pull", "press", "tug", "touch", "rub"],
    &["kill", "hit", "murder", "bash", "backstab"],
    &["look", "examine", "read"],
    &["open", "close", "unlock"],
    &["sit", "rest", "sleep", "kneel"],
    &["flee", "retreat"],
];

/// The codes of the host's own `act`, and what stands for them here.
const ACT_CODES: &[(&[u8], &str)] = &[
    (b"pPoOqQ", "the event's object is ${item}"),
    (b"N", "the event's other character is ${victim}, and self is ${self}"),
    (b"eE", "he or she is ${actor.he}, ${victim.he} or ${self.he}"),
    (b"sS", "his or her is ${actor.his}, ${victim.his} or ${self.his}"),
    (b"M", "him or her is ${actor.him}, ${victim.him} or ${self.him}"),
    (b"TF", "what was typed is ${arg}"),
];

/// The direction that a player who types this word goes in.
pub fn typed_direction(word: &str) -> Option<Dir> {
    let word = word.to_ascii_lowercase();
    let diagonal = Dir::SHORT.iter().find(|(short, _)| *short == word).map(|&(_, dir)| dir);
    diagonal.or_else(|| Dir::ALL.iter().copied().find(|dir| !word.is_empty() && dir.word().starts_with(&word)))
}

pub fn lint(trigger: &Trigger, out: &mut Reporter) {
    if trigger.event == Event::Cmd && trigger.keywords().is_some() {
        second_verb(trigger.line, out);
    }
    for (line, op) in trigger.actions() {
        let text = out.text(line);
        if let Some(span) = script_variable(text) {
            let message = format!("{} is printed as it stands", String::from_utf8_lossy(&text[span.clone()]));
            let help = "a placeholder is written as in ${actor}, ${actor.his} or ${self}";
            out.advise(Code::Unfilled, line, Focus::Span(span.start, span.end), message, help);
        }
        if op.parts().next().is_some() {
            act_codes(line, op, out);
        }
    }
}

/// The words of a line, parted by blanks or commas, up to any comment.
pub fn words_of(text: &[u8]) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut end = 0;
    let words = text.split(|&byte| byte.is_ascii_whitespace() || byte == b',').map(move |word| {
        end += word.len() + 1;
        (end - 1 - word.len()..end - 1, str::from_utf8(word).unwrap_or("?"))
    });
    words.filter(|(_, word)| !word.is_empty()).take_while(|(_, word)| !word.starts_with('*'))
}

/// `T CMD north south` waits for a player to type both words.
fn second_verb(line: u32, out: &mut Reporter) {
    let text = out.text(line);
    let mut words = words_of(text).skip(2).peekable();
    let Some((mut last, verb)) = words.next() else { return };
    // With commas between them, they are a list of commands.
    while let Some((next, _)) = words.next_if(|(next, _)| text[last.end..next.start].contains(&b',')) {
        last = next;
    }
    let is_in = |group: &[&str], word: &str| group.iter().any(|known| known.eq_ignore_ascii_case(word));
    let is_kindred = |word: &str| {
        typed_direction(verb).and(typed_direction(word)).is_some()
            || KINDRED.iter().any(|group| is_in(group, verb) && is_in(group, word))
    };
    if let Some((span, word)) = words.find(|(_, word)| is_kindred(word)) {
        let message = format!("'{word}' is a keyword here, not a second command: this fires on '{verb} {word}'");
        out.advise(Code::SecondVerb, line, Focus::Span(span.start, span.end), message, "join the commands with commas");
    }
}

/// A variable of DG Scripts, such as `%actor.name%`.
fn script_variable(text: &[u8]) -> Option<Range<usize>> {
    const OWNERS: &[&[u8]] = &[b"actor", b"self", b"victim", b"random", b"object", b"arg", b"speech", b"direction"];
    memchr::memchr_iter(b'%', text).find_map(|start| {
        let rest = &text[start + 1..];
        let length = rest.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"._()".contains(byte))?;
        let owner = rest[..length].split(|&byte| byte == b'.').next()?;
        let is_variable = rest[length] == b'%' && OWNERS.iter().any(|known| known.eq_ignore_ascii_case(owner));
        is_variable.then_some(start..start + length + 2)
    })
}

/// Which codes a text fills depends on its action, so this looks for those that the parser left as letters.
fn act_codes(line: u32, op: &Op, out: &mut Reporter) {
    let literals = op.parts().flat_map(|part| if let Part::Literal(bytes) = part { &bytes[..] } else { b" " });
    let left: Vec<u8> = literals.copied().collect();
    let (text, mut at) = (out.text(line), 0);
    while let Some(code @ [_, letter]) = memchr::memchr(b'$', &text[at..]).and_then(|skipped| {
        at += skipped + 2;
        text.get(at - 2..at)
    }) {
        if let Some((_, help)) = ACT_CODES.iter().find(|(letters, _)| letters.contains(letter))
            && memchr::memmem::find(&left, code).is_some()
        {
            let message = format!("${} is printed as it stands", char::from(*letter));
            return out.advise(Code::Unfilled, line, Focus::Span(at - 2, at), message, help);
        }
    }
}
