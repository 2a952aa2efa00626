//! Keywords and phrases, to be matched with what players type or say.

use std::ops::Range;

use super::arguments::Args;
use super::cursor::{Cursor, Fault, Outcome};
use crate::lang::*;

/// What word processors and web pages put in: in UTF-8, in Windows-1252, and as it was meant.
const LOOKALIKES: [(&str, u8, u8); 5] = [
    ("\u{a0}", 0xa0, b' '),
    ("\u{2018}", 0x91, b'\''),
    ("\u{2019}", 0x92, b'\''),
    ("\u{201c}", 0x93, b'"'),
    ("\u{201d}", 0x94, b'"'),
];

/// The text with plain blanks and quotes, and for each of its bytes, and its end, where that was in the original.
fn straightened(text: &[u8]) -> (Vec<u8>, Vec<usize>) {
    let is_utf8 = std::str::from_utf8(text).is_ok();
    let (mut plain, mut places, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(&byte) = text.get(at) {
        let lookalike = LOOKALIKES.iter().find_map(|&(wide, narrow, meant)| match is_utf8 {
            true => text[at..].starts_with(wide.as_bytes()).then_some((meant, wide.len())),
            false => (byte == narrow).then_some((meant, 1)),
        });
        let (meant, length) = lookalike.unwrap_or((byte, 1));
        plain.push(meant);
        places.push(at);
        at += length;
    }
    places.push(at);
    (plain, places)
}

/// A keyword or a phrase.
struct Item {
    text: Vec<u8>,
    quoted: bool,
    span: Range<usize>,
}

impl Args<'_, '_, '_> {
    /// Reads items up to the end of the line, or up to one of the words in `ends`, which is left unread.
    fn items_before(&mut self, ends: &[&str]) -> Outcome<Vec<Item>> {
        let mut whole = self.cursor.clone();
        let (plain, places) = straightened(whole.rest());
        let original = |span: &Range<usize>| whole.last.start + places[span.start]..whole.last.start + places[span.end];
        let (mut words, mut items) = (Cursor::new(&plain), Vec::new());
        while !words.peek().is_empty() && !words.is_at(ends) {
            let quoted = words.peek().starts_with(b"\"");
            let text = if quoted { words.value() } else { words.word() };
            self.take(original(&words.last));
            if quoted && (text.trim_ascii().is_empty() || plain.get(words.last.end) != Some(&b'"')) {
                return Err(self.fault("a phrase needs words between two double quotes"));
            }
            items.push(Item { text: text.trim_ascii().into(), quoted, span: self.last.clone() });
        }
        words.rest();
        let unread = original(&words.last).start;
        self.take(unread..unread);
        Ok(items)
    }

    fn keywords_of(&mut self, items: &[Item]) -> Keywords {
        let is_anything = |item: &Item| item.text == b"*" && !item.quoted;
        for item in items.iter().filter(|item| !item.quoted) {
            let advice = if is_anything(item) && items.len() > 1 {
                "here * is no comment: it matches anything, so the other keywords are ignored"
            } else if item.text.len() > 1 && (item.text.starts_with(b"'") || item.text.ends_with(b",")) {
                "punctuation is part of a keyword; separate keywords with spaces, and put a phrase in double quotes"
            } else {
                continue;
            };
            self.warn(Fault { span: item.span.clone(), ..*self.fault(advice) });
        }
        let items = if items.iter().any(is_anything) { &[] } else { items };
        Keywords::new(items.iter().map(|item| (&*item.text, item.quoted)))
    }

    /// The rest of a `T` line, as substrings and `"whole phrases"`. A lone `*` matches anything.
    pub fn keyword_list(&mut self) -> Outcome<Keywords> {
        let items = self.items_before(&[])?;
        Ok(self.keywords_of(&items))
    }

    /// At least one item of a condition, which ends at a comment, `or` or `and`.
    fn items_of_condition(&mut self, what: &str) -> Outcome<Vec<Item>> {
        let items = self.items_before(&["or", "and", "*"])?;
        if items.is_empty() { Err(self.fault(format!("{what} is missing"))) } else { Ok(items) }
    }

    pub fn keywords_in_condition(&mut self) -> Outcome<Keywords> {
        let items = self.items_of_condition("a keyword")?;
        Ok(self.keywords_of(&items))
    }

    pub fn text_in_condition(&mut self) -> Outcome<Box<[u8]>> {
        let words: Vec<_> = self.items_of_condition("the text")?.into_iter().map(|item| item.text).collect();
        Ok(words.join(&b' ').into())
    }
}
