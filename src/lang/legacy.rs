//! The order in which the legacy engine numbered counters.
//!
//! It saved an object's counter as `_sp_c<slot>`, with slots given to names as
//! it first met them. It stopped reading a record at its first bad line, so
//! finding the order means knowing which lines it took for bad. It was laxer
//! than we are about values, and stricter about layout.

use super::{Diagnostic, Expected, Kind, Named, Problem, Role, Table, Vocabulary, lines, parse};

/// Beside `world.trg`: one name a line, slot 0 first.
pub const ORDER_FILE: &str = "areas/world.trg.counters";
const SLOTS: usize = 250;
const MOST_ACTIONS: usize = 24;

const EVENTS: &str = "death kill speech give enter leave repop search decay hit fight damaged pulse hpbelow hour cmd";
const CONDITIONS: &str = "carrying wearing class race sex room zone affect chance ispc fighting counter mobs level align hour hp groupsize pcs";
const ACTIONS: &str = "itemability say emote echo zecho cast mload oload give transfer goto damage attack affect unaffect do set add rset radd oneof exit heal block purge";

/// The names in an order file.
pub fn read_order(bytes: &[u8]) -> Vec<Vec<u8>> {
    lines(bytes).filter(|line| line.has_content()).map(|line| line.text().to_ascii_lowercase()).collect()
}

/// The counters' names in a trigger file, in lower case, slot 0 first.
pub fn counter_order(bytes: &[u8], vocabulary: &dyn Vocabulary) -> Vec<Vec<u8>> {
    let diagnostics = parse(bytes, vocabulary).diagnostics;
    let mut names: Vec<Vec<u8>> = Vec::new();
    let mut loaded = rustc_hash::FxHashSet::default();
    let mut place = Place::Outside;
    let mut record = (Kind::Mob, 0);
    for (number, raw) in (1..).zip(bytes.split(|&b| b == b'\n')) {
        let raw = &raw[..raw.iter().rposition(|&b| b != b'\r').map_or(0, |last| last + 1)];
        if raw.is_empty() || raw[0] == b'*' {
            continue;
        }
        let text = String::from_utf8_lossy(raw).to_ascii_lowercase();
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        let word = |at: usize| words.get(at).copied().unwrap_or_default();
        let ends_record = raw == b"S" || raw.starts_with(b"S ");
        let ours =
            diagnostics[diagnostics.partition_point(|d| d.line < number)..].iter().take_while(|d| d.line == number);
        let sound =
            !ours.into_iter().any(|diagnostic| legacy_refused(diagnostic, word(0), word(1))) && !is_ours_alone(&words);
        let mut mention = |at: usize| {
            let name = raw
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .nth(at)
                .unwrap_or_default()
                .to_ascii_lowercase();
            let known = names.contains(&name);
            let fits = known || !name.is_empty() && names.len() < SLOTS;
            names.extend((fits && !known).then_some(name));
            fits
        };
        place = match place {
            Place::Outside | Place::Skipping if raw == b"#~" => break,
            Place::Skipping if ends_record => Place::Outside,
            Place::Outside => {
                match header(&text).filter(|found| vocabulary.exists(found.0, found.1) && !loaded.contains(found)) {
                    Some(found) => {
                        record = found;
                        Place::Record { triggers: 0 }
                    }
                    None => Place::Skipping,
                }
            }
            Place::Record { triggers } if ends_record => {
                loaded.extend((triggers > 0).then_some(record));
                Place::Outside
            }
            Place::Record { triggers }
                if raw.starts_with(b"T ")
                    && sound
                    && among(EVENTS, word(1))
                    && (record.0 == Kind::Room || !among("leave hour", word(1))) =>
            {
                Place::Trigger { triggers: triggers + 1, actions: 0 }
            }
            Place::Trigger { triggers, actions: 1.. } if raw == b"~" => Place::Record { triggers },
            Place::Trigger { actions: 0, .. } if text.starts_with("chance ") && sound => place,
            Place::Trigger { actions: 0, .. } if text.starts_with("if ") => {
                let condition = word(1).strip_prefix('!').unwrap_or(word(1));
                if among(CONDITIONS, condition) && (condition != "counter" || mention(2)) && sound {
                    place
                } else {
                    Place::Skipping
                }
            }
            Place::Trigger { triggers, actions } if among(ACTIONS, word(0)) => {
                let named = match word(0) {
                    "set" | "add" => mention(1),
                    "rset" | "radd" => sound && mention(2),
                    "cast" | "heal" => record.0 == Kind::Mob,
                    _ => true,
                };
                if named && sound && actions < MOST_ACTIONS {
                    Place::Trigger { triggers, actions: actions + 1 }
                } else {
                    Place::Skipping
                }
            }
            _ => Place::Skipping,
        };
    }
    names
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    Record {
        triggers: usize,
    },
    Trigger {
        triggers: usize,
        actions: usize,
    },
    /// Up to the next `S`.
    Skipping,
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn header(text: &str) -> Option<(Kind, i32)> {
    let text = text.strip_prefix('#')?.trim_start();
    let (vnum, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((Kind::from_letter(rest.trim_start().bytes().next()?)?, vnum.parse().ok().filter(|&vnum| vnum > 0)?))
}

/// Whether a line has a value where the legacy engine insisted on a number, or a saving throw that it did not know.
fn is_ours_alone(words: &[&str]) -> bool {
    match *words {
        ["heal", "full", ..] => false,
        ["attack", ..] if words.windows(2).any(|pair| pair == ["save", "none"]) => true,
        [first, second, ..] => {
            among("chance oneof heal damage attack", first) && second.starts_with(|c: char| c.is_ascii_alphabetic())
        }
        _ => false,
    }
}

/// Whether the legacy engine also refused what we refuse here, in a line that starts with these two words.
fn legacy_refused(diagnostic: &Diagnostic, first: &str, second: &str) -> bool {
    let says = |part: &str| diagnostic.message.contains(part);
    if diagnostic.problem != Problem::Error {
        // We only warn of a spare word, but it knew every option of these lines.
        return says("means nothing here") && among("if attack affect", first);
    }
    let keyword = if among("t if", first) { second.trim_start_matches('!') } else { first };
    // A word where a value should start is a bad number, whatever we suggest in its place.
    match diagnostic.expected.filter(|&expected| expected != Expected::Keywords(&[Role::Source])) {
        Some(Expected::Names(table)) => table != Table::ItemTypes,
        Some(Expected::Vnum(_)) => {
            keyword != "room" && keyword != "mobs" && !(keyword == "exit" && diagnostic.span.start > 8)
        }
        // Operators, directions, an attack's saving throw and option words were checked; other words had a default.
        Some(Expected::Words(words)) => {
            words == super::Cmp::OPERATORS
                || words == super::Dir::WORDS
                || keyword == "attack" && words == super::Save::WORDS
                || says("unknown word") && among("if attack affect", first)
        }
        Some(_) => !says("placeholder"),
        // Numbers were checked only where they had a range, and lines that are ours alone were not checked at all.
        None if says("not ended by")
            || says("${")
            || says(" event has no")
            || says("at most 1000 bytes")
            || says("unexpected") =>
        {
            false
        }
        None if says("expected a") || says("must be from") || says("a number is missing") || says("an hour") => {
            among("chance hpbelow oneof heal damage attack", keyword) && !says("seconds")
        }
        None => true,
    }
}
