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
    pub speech: Cell<Option<Speech>>,
}

/// Who hears the words that follow a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speech {
    Say,
    Emote,
    /// The one here whom its first word names.
    Ask,
    /// The player, anywhere, whom its first word names.
    Tell,
    /// People in other rooms.
    Broadcast,
}

const SPEECH: [(&str, Speech); 12] = [
    ("say", Speech::Say),
    ("'", Speech::Say),
    ("emote", Speech::Emote),
    (":", Speech::Emote),
    ("ask", Speech::Ask),
    ("whisper", Speech::Ask),
    ("tell", Speech::Tell),
    ("shout", Speech::Broadcast),
    ("yell", Speech::Broadcast),
    ("gsay", Speech::Broadcast),
    ("gcc", Speech::Broadcast),
    ("project", Speech::Broadcast),
];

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
        for (word, speech) in SPEECH {
            number(word).into_iter().for_each(|verb| self.get(verb).speech.set(Some(speech)));
        }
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

    /// For working out which verbs a record has a use for.
    pub fn bits(&self) -> VerbBits {
        let mut bits = VerbBits { meaning: vec![0; VERBS], asking: 0 };
        for (verb, number) in self.0.iter().zip(0..) {
            bits.meaning[usize::from(verb.known_as.get())] |= bit(number);
            if matches!(verb.speech.get(), Some(Speech::Ask | Speech::Tell)) {
                bits.asking |= bit(number);
            }
        }
        bits
    }
}

/// A set of verbs is one word, in which verbs that are 64 apart share a bit.
pub fn bit(verb: i32) -> u64 {
    1 << (verb & 63)
}

#[derive(Default)]
pub struct VerbBits {
    /// By the number that triggers know a verb by: every verb that means it.
    meaning: Vec<u64>,
    asking: u64,
}

impl VerbBits {
    pub fn wanted_by(&self, trigger: &Trigger) -> u64 {
        match (trigger.event, trigger.filter) {
            (Event::Cmd, Filter::Is(verb)) => self.meaning[verb as usize % VERBS],
            (Event::Cmd, Filter::Listed) => {
                trigger.listed().iter().fold(0, |all, &verb| all | self.meaning[verb as usize % VERBS])
            }
            (Event::Cmd, _) => u64::MAX,
            (Event::Ask, _) => self.asking,
            _ => 0,
        }
    }
}
