//! Generates trigger programs and play from a string of bytes, for the property tests, the
//! fuzz targets and the soak. What it writes is a scenario, so `studioproc test` repeats any failure.

mod grammar;
mod program;
pub mod saved;
mod states;
mod table;

use std::collections::BTreeMap;

pub use grammar::{OPENING, WORLD};
use studioproc::lang::Kind;
pub use table::Table;

/// What may be generated. The default is the whole language.
#[derive(Clone, Copy, Default)]
pub struct Recipe {
    /// Only triggers that a host with the drop-in hooks can load.
    pub plain: bool,
    /// The first words of the events, actions and steps to leave out.
    pub without: &'static [&'static str],
    /// Rules that replace the grammar's own.
    pub rules: &'static [(&'static str, &'static str)],
}

/// Each choice takes one byte, so a small change to the bytes is a small change to the result.
pub struct Generator {
    bytes: std::vec::IntoIter<u8>,
    recipe: Recipe,
    /// The rule that `@kin` stands for: the vnums of the current record's kind.
    kin: &'static str,
}

/// Records, by letter and vnum. Each trigger is whole lines, from `T` to `~`.
#[derive(Clone, Default)]
pub struct Program(BTreeMap<(Kind, String), Vec<String>>);

pub struct Game {
    pub program: Program,
    /// The set that `reload other` and `reboot other` load.
    pub other: Program,
    pub steps: Vec<String>,
}

/// SplitMix64.
pub fn bytes_of(mut seed: u64, length: usize) -> Vec<u8> {
    seed = seed.wrapping_mul(0x2545_f491_4f6c_dd1d);
    let word = || {
        seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31).to_le_bytes()
    };
    std::iter::repeat_with(word).flatten().take(length).collect()
}

impl Generator {
    pub fn new(bytes: &[u8], recipe: Recipe) -> Self {
        Self { bytes: Vec::from(bytes).into_iter(), recipe, kin: "@mob" }
    }

    /// With enough bytes for some 70 triggers and 200 steps.
    pub fn seeded(seed: u64, recipe: Recipe) -> Self {
        Self::new(&bytes_of(seed, 4000), recipe)
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.len() == 0
    }

    /// 0 once the bytes are spent, so every rule's first alternative must be a short one.
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.bytes.next().unwrap_or(0)) % limit
    }

    /// Never, once the bytes are spent.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    /// Up to `most` bytes, as they are.
    pub fn raw(&mut self, most: usize) -> Vec<u8> {
        let length = self.below(most + 1);
        self.bytes.by_ref().take(length).collect()
    }

    /// Replaces each `@rule` with one of that rule's alternatives.
    pub fn expand(&mut self, template: &str) -> String {
        let mut pieces = template.split('@');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_lowercase).count());
            let alternative = self.alternative(name);
            text += &self.expand(alternative);
            text += rest;
        }
        text
    }

    fn alternative(&mut self, name: &str) -> &'static str {
        if name == "kin" {
            return self.kin;
        }
        let rule =
            self.recipe.rules.iter().chain(grammar::rules()).chain(states::RULES).find(|(known, _)| *known == name);
        let (_, rule) = rule.unwrap_or_else(|| panic!("the grammar has no rule @{name}"));
        let without =
            if matches!(name, "event" | "action" | "step" | "upset" | "command") { self.recipe.without } else { &[] };
        let allowed = |alternative: &&str| !without.contains(&alternative.split(' ').next().unwrap_or_default());
        let alternatives: Vec<_> = rule.split('|').filter(allowed).collect();
        alternatives[self.below(alternatives.len())]
    }

    /// One line of play, or a few that belong together.
    pub fn step(&mut self) -> String {
        let template = match self.below(18) {
            0..11 => "@typist> @command",
            11..16 => "@step",
            _ => "@upset",
        };
        self.expand(template)
    }

    /// Triggers and steps, until the bytes are spent.
    pub fn game(&mut self) -> Game {
        let mut game = Game { program: Program::default(), other: Program::default(), steps: Vec::new() };
        while !self.is_spent() {
            if !self.one_in(4) {
                game.steps.push(self.step());
                continue;
            }
            let sets = self.below(8);
            let Some((kind, vnum, trigger)) = self.trigger() else { continue };
            if sets != 7 {
                game.program.add(kind, &vnum, &trigger);
            }
            if sets >= 3 {
                game.other.add(kind, &vnum, &trigger);
            }
        }
        game
    }
}

impl Program {
    pub fn add(&mut self, kind: Kind, vnum: &str, trigger: &str) {
        let triggers = self.0.entry((kind, vnum.into())).or_default();
        if triggers.len() < program::TRIGGERS_PER_RECORD {
            triggers.push(trigger.into());
        }
    }

    /// Puts these triggers before the record's others.
    pub fn prepend(&mut self, kind: Kind, vnum: &str, triggers: &str) {
        self.0.entry((kind, vnum.into())).or_default().insert(0, triggers.into());
    }

    pub fn text(&self) -> String {
        let record = |((kind, vnum), triggers): (&(Kind, String), &Vec<String>)| {
            let triggers = triggers.concat();
            let plain_plan = |name: &&str| {
                triggers.contains(&format!("begin {name}")) && !triggers.contains(&format!("T ACTIVITY {name}"))
            };
            let plans = ["dig", "chant"].into_iter().filter(plain_plan);
            let plans: String = plans.map(|name| format!("T ACTIVITY {name}\nwork 2\n~\n")).collect();
            format!("#{vnum} {}\n{triggers}{plans}S\n", kind.letter())
        };
        self.0.iter().map(record).collect()
    }
}

impl Game {
    /// The sections of a scenario that come before its play.
    pub fn setting(&self) -> String {
        let (program, other) = (self.program.text(), self.other.text());
        format!("{WORLD}== triggers\n{program}== triggers other\n{other}== triggers first\n{program}")
    }

    /// The opening, and then its own steps.
    pub fn play(&self) -> impl Iterator<Item = &str> {
        OPENING.lines().chain(self.steps.iter().flat_map(|step| step.lines()))
    }
}
