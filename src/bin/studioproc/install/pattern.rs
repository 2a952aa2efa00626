//! Anchors: short token patterns that pick out a place and the names used there.
//!
//! A pattern's words are separated by spaces. `@name` stands for an expression (at the
//! start of a pattern, for one identifier) and keeps it; `@_` does not keep it; `@obj`
//! is never a null pointer. `$1` is the function's first parameter.

use std::collections::BTreeMap;
use std::ops::Range;

use studioproc::area::c::tokens::is_word_byte;

use super::source::Source;

/// What `@name` and `$n` stand for, keyed with the sigil.
pub type Names = BTreeMap<String, String>;

pub struct Match {
    pub tokens: Range<usize>,
    pub names: Names,
}

/// Every match that starts within `tokens` and agrees with the names already known.
pub fn find<'a>(
    source: &'a Source,
    tokens: Range<usize>,
    pattern: &'a str,
    known: &'a Names,
) -> impl Iterator<Item = Match> + 'a {
    let words: Vec<_> = pattern.split(' ').collect();
    tokens.filter_map(move |start| match_at(source, start, &words, known))
}

fn match_at(source: &Source, start: usize, words: &[&str], known: &Names) -> Option<Match> {
    let is_variable = |word: &str| word.starts_with(['@', '$']);
    if !is_variable(words[0]) && source.word(start) != words[0] {
        return None;
    }
    // `list.get(` is no call of `get`.
    if words.get(1) == Some(&"(") && [".", "->", "::"].contains(&source.word(start.wrapping_sub(1))) {
        return None;
    }
    let mut names = Names::new();
    let mut at = start;
    for (n, &word) in words.iter().enumerate() {
        if !is_variable(word) {
            (source.word(at) == word).then_some(())?;
            at += 1;
            continue;
        }
        let end = if n == 0 {
            source.is_name(at).then_some(at + 1)?
        } else {
            expression_end(source, at, words.get(n + 1).copied())?
        };
        let text = source.text(at..end);
        at = end;
        let agrees = match known.get(word).or(names.get(word)) {
            Some(earlier) => earlier.replace(' ', "") == text.replace(' ', ""),
            None => word.starts_with('@') && (word != "@obj" || !["0", "NULL", "nullptr"].contains(&text.as_str())),
        };
        agrees.then_some(())?;
        if word != "@_" {
            names.insert(word.to_owned(), text);
        }
    }
    names.extend(known.clone());
    Some(Match { tokens: start..at, names })
}

fn expression_end(source: &Source, start: usize, stop: Option<&str>) -> Option<usize> {
    let mut at = start;
    while at < source.all().end {
        match source.word(at) {
            "," | ";" | ")" | "]" | "}" => break,
            word if at > start && Some(word) == stop => break,
            "(" | "[" | "{" => at = source.past_brackets(at),
            _ => at += 1,
        }
    }
    (at > start).then_some(at)
}

/// The template with every name put in, or `None` if one is unknown.
pub fn fill(template: &str, names: &Names) -> Option<String> {
    fill_with(template, |name| names.get(name).cloned())
}

/// The template as an instruction: an unknown name shows as `<name>`.
pub fn sketch(template: &str, names: &Names) -> String {
    let unknown = |name: &str| match name.split_at(1) {
        ("$", n) => format!("<parameter {n}>"),
        (_, "skip" | "stop") => "return;".to_owned(),
        (_, name) => format!("<{name}>"),
    };
    fill_with(template, |name| Some(names.get(name).cloned().unwrap_or_else(|| unknown(name)))).unwrap_or_default()
}

fn fill_with(mut template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut text = String::new();
    while let Some(at) = template.find(['@', '$']) {
        let end = at + 1 + template[at + 1..].bytes().take_while(|&byte| is_word_byte(byte)).count();
        text = text + &template[..at] + &value(&template[at..end])?;
        template = &template[end..];
    }
    Some(text + template)
}
