//! Completion. A word that means nothing is put at the cursor, and the parser's error says what may stand there.

use std::collections::BTreeSet;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Documentation, TextEdit};
use studioproc::area::{Checkout, plain};
use studioproc::lang::{Expected, Kind, Named, Subject, as_written, keywords};

use super::document::{CursorLine, Document, range};
use super::hover::usage;

/// The most vnums, or names that builders chose, in one answer. The editor asks again as the word grows.
const MOST: usize = 200;

pub fn complete(document: &Document, at: usize) -> CompletionList {
    let line = document.line_at(at);
    let start = word_start(&line.text[..line.column]);
    let (before, typed) = (&line.text[..start], String::from_utf8_lossy(&line.text[start..line.column]).to_lowercase());
    let mud = document.mud.as_deref();
    let mut partial = true;
    let mut items = match expected(&line, start) {
        _ if before.trim_ascii() == b"#" => {
            Kind::ALL.iter().flat_map(|&kind| vnums(mud, kind, &typed, None, true)).collect()
        }
        Some(Expected::Vnum(kind)) => vnums(mud, kind, &typed, line.record_vnum(), false),
        Some(Expected::Counter) => labels(document, &["set", "add", "counter", "actor"], &typed),
        Some(Expected::Cooldown) => labels(document, &["cool", "cooling", "cooldown"], &typed),
        Some(Expected::Signal) => labels(document, &["signal"], &typed),
        Some(Expected::Activity) => labels(document, &["activity"], &typed),
        Some(set) => {
            partial = false;
            fixed(document, &line, start, set)
        }
        None => Vec::new(),
    };
    let place = range(line.number, line.text, start..line.column);
    for item in &mut items {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(TextEdit::new(place, text).into());
    }
    CompletionList { is_incomplete: partial, items }
}

fn item(label: impl Into<String>, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.into(), kind: Some(kind), ..CompletionItem::default() }
}

/// A name in quotes may hold blanks.
fn word_start(before: &[u8]) -> usize {
    let is_quote = |byte: &u8| b"'\"".contains(byte);
    let plain = before.iter().rposition(|b| b" \t{!#,.".contains(b) || is_quote(b)).map_or(0, |at| at + 1);
    let opens = |&at: &usize| at > 0 && before[at - 1].is_ascii_whitespace() && !before[at..].contains(&b'{');
    before.iter().rposition(is_quote).filter(opens).map_or(plain, |at| at + 1)
}

fn expected(line: &CursorLine, start: usize) -> Option<Expected> {
    let before = &line.text[..start];
    let nonsense: &[u8] =
        if line.text[start..line.column].first().is_some_and(u8::is_ascii_digit) { b"9zq" } else { b"zq9" };
    let in_braces = before.iter().rfind(|b| b"{}".contains(b)) == Some(&b'{');
    let (diagnostics, mentions) = line.parse(&[before, nonsense, if in_braces { b"}" } else { b"" }].concat());
    let chosen =
        mentions.iter().filter(|mention| mention.span.start == start).find_map(|mention| match mention.subject {
            Subject::Counter(_) => Some(Expected::Counter),
            Subject::Cooldown(_) => Some(Expected::Cooldown),
            Subject::Signal(_) => Some(Expected::Signal),
            Subject::Activity(_) => Some(Expected::Activity),
            _ => None,
        });
    chosen.or_else(|| diagnostics.iter().filter(|d| d.span.start == start).find_map(|d| d.expected))
}

/// The words of the language, and the MUD's names.
fn fixed(document: &Document, line: &CursorLine, start: usize, set: Expected) -> Vec<CompletionItem> {
    let before = &line.text[..start];
    if let Expected::Keywords(roles) = set {
        // An event that this kind of record cannot have is refused at its own name.
        let fits = |name: &str| {
            let refusals = line.parse(&[before, name.as_bytes()].concat()).0;
            !refusals.iter().any(|d| d.span.start == start && d.message.contains(" belongs in "))
        };
        let found = keywords().filter(|keyword| roles.contains(&keyword.role) && fits(keyword.name));
        return found
            .map(|k| CompletionItem {
                detail: Some(usage(&k)),
                documentation: Some(Documentation::String(k.help())),
                ..item(k.name, CompletionItemKind::KEYWORD)
            })
            .collect();
    }
    let vocabulary = document.vocabulary();
    let quote = before.last().filter(|last| b"'\"".contains(last)).map(|&quote| char::from(quote));
    let names: BTreeSet<_> = set.candidates(vocabulary).into_iter().collect();
    let offer = |name: &str| {
        let text = match quote {
            Some(quote) if !line.text[line.column..].contains(&(quote as u8)) => format!("{name}{quote}"),
            Some(_) => name.into(),
            None => as_written(name),
        };
        CompletionItem {
            filter_text: Some(name.into()),
            insert_text: Some(text),
            ..item(name, CompletionItemKind::VALUE)
        }
    };
    names.into_iter().map(offer).collect()
}

/// Those that start with the typed digits or have the typed word in their name, nearest to the record first.
fn vnums(mud: Option<&Checkout>, kind: Kind, typed: &str, near: Option<i32>, with_letter: bool) -> Vec<CompletionItem> {
    let Some(mud) = mud else { return Vec::new() };
    let name = |vnum| mud.describe(kind, vnum).map_or(&[][..], |(name, _)| name);
    let number = typed.parse::<i32>().ok();
    let matches = |&vnum: &i32| match number {
        _ if typed.is_empty() => true,
        Some(number) => std::iter::successors(Some(vnum), |&n| (n > 9).then_some(n / 10)).any(|n| n == number),
        None => plain(name(vnum)).to_lowercase().contains(typed),
    };
    let mut all: Vec<_> = mud.vnums(kind).collect();
    all.sort_by_key(|&vnum| vnum.abs_diff(near.unwrap_or(0)));
    let offer = |(rank, vnum): (usize, i32)| {
        let text = if with_letter { format!("{vnum} {}", kind.letter()) } else { vnum.to_string() };
        let name = plain(name(vnum));
        // Editors hide an item whose filter does not start like the typed word.
        let filter = if number.is_some() || typed.is_empty() { &text } else { typed };
        CompletionItem {
            detail: Some(kind.word().into()),
            filter_text: Some(format!("{filter} {name}")),
            sort_text: Some(format!("{rank:03}")),
            insert_text: Some(text.clone()),
            ..item(format!("{text} {name}"), CompletionItemKind::REFERENCE)
        }
    };
    all.into_iter().filter(matches).take(MOST).enumerate().map(offer).collect()
}

/// The names in this file that follow one of these words. Parsing it all would be too slow for a keystroke.
fn labels(document: &Document, leads: &[&str], typed: &str) -> Vec<CompletionItem> {
    let text = document.text.to_ascii_lowercase();
    let mut names = BTreeSet::new();
    for lead in leads {
        for at in memchr::memmem::find_iter(&text, &format!("{lead} ")) {
            let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
            let before = text[start..at].trim_ascii();
            let is_test = || [&b"if"[..], b"when", b"else", b"require"].iter().any(|word| before.starts_with(word));
            let fits = match *lead {
                "actor" => before == b"once per",
                "counter" | "cooling" => before.ends_with(b"${") || is_test(),
                _ => before.is_empty() || before == b"t",
            };
            let rest = text[at + lead.len()..].split(|byte| b"\n}*".contains(byte)).next().unwrap_or_default();
            let mut words = rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let name = match *lead {
                "cooldown" => words.skip(1).filter(|word| !matches!(*word, b"per" | b"actor")).last(),
                _ => words.next(),
            };
            let goes_on = |name: &&[u8]| name.len() > typed.len() && name.starts_with(typed.as_bytes());
            names.extend(name.filter(|name| fits && goes_on(name) && names.len() < MOST));
        }
    }
    names.into_iter().map(|name| item(String::from_utf8_lossy(name), CompletionItemKind::VARIABLE)).collect()
}
