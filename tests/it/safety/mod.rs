//! The promises of `docs/safety.md`, each in a test named after it.

mod agreement;
mod boot;
mod exports;
mod files;
#[path = "../../generator/mod.rs"]
pub mod generator;
#[cfg(debug_assertions)]
mod panics;
mod properties;
mod rules;
mod walks;

use std::ops::Range;

use studioproc::stub::{Options, on_game_thread};

/// The seeds of a property. `STUDIOPROC_SEEDS=100..5000` widens the search.
fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = std::env::var("STUDIOPROC_SEEDS") else { return 0..usual };
    let (first, end) = range.split_once("..").expect("STUDIOPROC_SEEDS is a range such as 0..500");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Gives each seed one of the four hosts in turn: calm or hostile, with every hook or the drop-in ones.
fn in_every_host<T: Send + 'static>(usual: u64, case: fn(u64, &Options) -> T) -> Vec<T> {
    let options =
        |seed| Options { hostile: (seed % 2 == 1).then_some(seed), plain: seed % 4 >= 2, ..Options::default() };
    seeds(usual).map(|seed| on_game_thread(move || case(seed, &options(seed)))).collect()
}
