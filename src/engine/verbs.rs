//! What the engine must know about each of the host's verbs.

use std::cell::Cell;

use crate::lang::{Dir, Named, Table, Vocabulary};

#[derive(Clone, Copy, Default)]
pub struct Verb {
    /// The verb that triggers know it by: `nw` is `northwest`.
    pub known_as: u16,
    /// Where it goes, if it is a move.
    pub dir: Option<Dir>,
    pub privileged: bool,
}

/// More than any host has.
const VERBS: usize = 1024;

pub struct Verbs([Cell<Verb>; VERBS]);

impl Default for Verbs {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Cell::default()))
    }
}

impl Verbs {
    pub fn learn(&self, vocabulary: &dyn Vocabulary) {
        for (cell, verb) in self.0.iter().zip(0u16..) {
            cell.set(Verb { known_as: verb, dir: None, privileged: vocabulary.privileged(verb.into()) });
        }
        let number = |word: &str| vocabulary.names(Table::Verbs)?.exact(word.as_bytes());
        for (word, dir) in Dir::ALL.iter().map(|&dir| (dir.word(), dir)).chain(Dir::SHORT) {
            if let (Some(verb), Some(long)) = (number(word), number(dir.word())) {
                self.0[verb as usize % VERBS].set(Verb { known_as: long as u16, dir: Some(dir), ..self.get(verb) });
            }
        }
    }

    #[inline]
    pub fn get(&self, verb: i32) -> Verb {
        self.0[verb as usize % VERBS].get()
    }

    /// The verbs that are known as another, each after that other.
    pub fn synonyms(&self) -> Vec<(i32, i32)> {
        (0..VERBS as i32)
            .map(|verb| (self.get(verb).known_as.into(), verb))
            .filter(|(known_as, verb)| known_as != verb)
            .collect()
    }
}
