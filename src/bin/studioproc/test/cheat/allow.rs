//! `* cheat: allow` comments, by which a builder says that a trigger is meant to be used so.

use std::collections::HashMap;

use studioproc::lang::{self, nearest};
use studioproc::scenario::Triggers;

use super::replay::Ran;
use super::trick::Trick;

/// The tricks that are allowed, by the line of each trigger's `T`.
#[derive(Default)]
pub struct Allowances(HashMap<u32, Vec<Trick>>);

impl Allowances {
    /// A comment above a header covers the record, and one above or inside a trigger covers that.
    pub fn read(triggers: &Triggers) -> Result<Self, String> {
        let mut allowed = HashMap::<u32, Vec<Trick>>::new();
        let (mut pending, mut of_record, mut open) = (Vec::new(), Vec::new(), None);
        for line in lang::lines(triggers.body()) {
            match line.text() {
                [b'*', comment @ ..] => {
                    let tricks = tricks(comment).map_err(|problem| match triggers.origin(line.number) {
                        Some((path, line)) => format!("{}:{line}: {problem}", path.display()),
                        None => problem,
                    })?;
                    open.map_or(&mut pending, |trigger| allowed.entry(trigger).or_default()).extend(tricks);
                }
                [b'#', ..] => (of_record, open) = (std::mem::take(&mut pending), None),
                [b'T' | b't', b' ' | b'\t', ..] => {
                    open = Some(line.number);
                    allowed.insert(line.number, pending.drain(..).chain(of_record.iter().copied()).collect());
                }
                b"~" => open = None,
                _ => {}
            }
        }
        Ok(Self(allowed))
    }

    pub fn cover(&self, triggers: &[Ran], trick: Trick) -> bool {
        triggers.iter().any(|ran| self.0.get(&ran.line).is_some_and(|tricks| tricks.contains(&trick)))
    }
}

/// The tricks that a comment allows: all of them if it names none. What follows a `;` is the builder's reason.
fn tricks(comment: &[u8]) -> Result<Vec<Trick>, String> {
    let comment = String::from_utf8_lossy(comment).to_lowercase();
    let Some(rest) = comment.trim_start().strip_prefix("cheat:") else { return Ok(Vec::new()) };
    let list = rest.split(';').next().unwrap_or_default();
    let mut words = list.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
    if words.next() != Some("allow") {
        return Ok(Vec::new());
    }
    let named = |word: &str| {
        Trick::ALL.into_iter().find(|trick| trick.name() == word).ok_or_else(|| {
            let names = Trick::ALL.map(Trick::name);
            let hint = match nearest(word, names) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("put a `;` before a reason. The tricks are: {}", names.join(" ")),
            };
            format!("`{word}` is not a trick; {hint}")
        })
    };
    let tricks = words.map(named).collect::<Result<Vec<_>, _>>()?;
    Ok(if tricks.is_empty() { Trick::ALL.into() } else { tricks })
}
