//! Counters on a player and an object, saved and loaded beside damaged entries.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../generator/mod.rs"]
mod generator;

use generator::{Generator, Recipe, saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut dice = Generator::new(bytes, Recipe::default());
    let plain = dice.one_in(2);
    saved::reads_back_whole(&mut dice, plain);
});
