//! What the engine must know about each of the host's verbs.

use std::cell::Cell;

use crate::lang::*;

#[derive(Default)]
pub struct Verb {
    /// The verb that triggers know it by: `nw` is `northwest`.
    pub known_as: Cell<u16>,
    /// Where it goes, if it is a move.
    pub dir: Cell<Option<Dir>>,
    pub privileged: Cell<bool>,
}

/// More than any host has.
const VERBS: usize = 1024;

pub struct Verbs([Verb; VERBS]);

impl Default for Verbs {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Verb::default()))
    }
}

impl Verbs {
    pub fn learn(&self, vocabulary: &dyn Vocabulary) {
        for (verb, number) in self.0.iter().zip(0u16..) {
            verb.known_as.set(number);
            verb.privileged.set(vocabulary.privileged(number.into()));
        }
        let number = |word: &str| vocabulary.names(Table::Verbs)?.exact(word.as_bytes());
        for (word, dir) in Dir::ALL.iter().map(|&dir| (dir.word(), dir)).chain(Dir::SHORT) {
            if let (Some(verb), Some(long)) = (number(word), number(dir.word())) {
                self.get(verb).known_as.set(long as u16);
                self.get(verb).dir.set(Some(dir));
            }
        }
    }

    pub fn get(&self, verb: i32) -> &Verb {
        &self.0[verb as usize % VERBS]
    }

    /// The verbs that are known as another, each after that other.
    pub fn synonyms(&self) -> Vec<(i32, i32)> {
        (0..VERBS as i32)
            .map(|verb| (self.get(verb).known_as.get().into(), verb))
            .filter(|(known_as, verb)| known_as != verb)
            .collect()
    }
}
