//! What can be said of a player or a mob: the traits that they start with, and the states that a step sets.

use super::words::{Parsed, Words};
use crate::lang::MobFlag;
use crate::stub::{AffectFlag, Sheet, State};

const MOST: i32 = 1_000_000_000;

const TRAITS: [&str; 15] = [
    "level", "hp", "class", "race", "sex", "align", "coins", "hits", "frail", "tough", "saves", "side", "size",
    "asleep", "mobflag",
];

/// The affect flags that have a word of their own, with their word and bit in the host.
const FLAGS: [(&str, AffectFlag); 12] = [
    ("blind", AffectFlag::Bit(0, 0)),
    ("invisible", AffectFlag::Bit(0, 1)),
    ("see_invisible", AffectFlag::Bit(0, 3)),
    ("unconscious", AffectFlag::Bit(0, 12)),
    ("bound", AffectFlag::Bit(0, 14)),
    ("hidden", AffectFlag::Bit(0, 20)),
    ("infravision", AffectFlag::Bit(0, 25)),
    ("flying", AffectFlag::Bit(0, 27)),
    ("ultravision", AffectFlag::Bit(1, 1)),
    ("paralysed", AffectFlag::Bit(1, 9)),
    ("silenced", AffectFlag::Bit(1, 16)),
    ("stunned", AffectFlag::Bit(1, 19)),
];

/// The words that [`flag`] takes.
pub fn flag_words() -> impl Iterator<Item = &'static str> {
    FLAGS.into_iter().map(|(word, _)| word).chain(["aff"])
}

/// The flag that `word` has opened. After `aff` comes a name of the host's.
pub fn flag(word: &str, words: &mut Words) -> Parsed<AffectFlag> {
    match FLAGS.into_iter().find(|(known, _)| *known == word) {
        Some((_, flag)) => Ok(flag),
        None => words.name("an affect flag").map(AffectFlag::Named),
    }
}

pub fn state(words: &mut Words) -> Parsed<State> {
    let choices: Vec<_> = ["asleep", "dying", "linkdead"].into_iter().chain(flag_words()).collect();
    Ok(match words.one_of("a state", &choices)? {
        "asleep" => State::Asleep,
        "dying" => State::Dying,
        "linkdead" => State::LinkDead,
        word => State::Flag(flag(word, words)?),
    })
}

/// Reads one trait into the sheet. If it is one of `own`, gives it to the caller instead.
pub fn read_trait(words: &mut Words, sheet: &mut Sheet, own: &[&'static str]) -> Parsed<Option<&'static str>> {
    let choices: Vec<_> = TRAITS.into_iter().chain(flag_words()).chain(own.iter().copied()).collect();
    match words.one_of("an option", &choices)? {
        "level" => sheet.level = words.number("a level", 1..=62)?,
        "hp" => sheet.hit_points = words.number("hit points", 1..=2 * MOST)?,
        "class" => sheet.class = words.name("a class")?,
        "race" => sheet.race = words.name("a race")?,
        "sex" => sheet.sex = words.index_in("a sex", &["n", "m", "f", "neutral", "male", "female"])? as i32 % 3,
        "align" => sheet.align = words.number("an alignment", -1000..=1000)?,
        "coins" => sheet.coins = words.number("a number of coins", 0..=2 * MOST)?,
        "hits" => sheet.hits = words.number("an amount of damage", 0..=MOST)?,
        "frail" => sheet.frail = words.number("a multiplier", 0..=1000)?,
        "side" => sheet.side = Some(words.named("a side")?),
        "size" => sheet.size = words.named("a size")?,
        "saves" => {
            sheet.flags |= Sheet::SAVES;
            if matches!(words.peek(), [b'0'..=b'9' | b'-', ..]) {
                sheet.hardest_save = words.number("a modifier", -100..=100)?;
            }
        }
        "mobflag" => sheet.mob_flags |= words.named::<MobFlag>("a mob flag")?.bit(),
        "tough" => sheet.flags |= Sheet::TOUGH,
        "asleep" => sheet.flags |= Sheet::ASLEEP,
        // For staff this is not the flag but the host's own invisibility.
        "hidden" => sheet.flags |= Sheet::HIDDEN,
        word if own.contains(&word) => return Ok(Some(word)),
        word => sheet.innate.push(flag(word, words)?),
    }
    Ok(None)
}
