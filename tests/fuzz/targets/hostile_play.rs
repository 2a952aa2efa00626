//! A generated program and play. One game in four is calm, because some faults cannot be told from mischief.
#![no_main]

#[allow(dead_code)]
#[path = "../../generator/mod.rs"]
mod generator;

use generator::{Generator, Recipe, Table};
use studioproc::stub::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[host, seed], bytes)) = bytes.split_first_chunk() else { return };
    let options =
        Options { plain: host % 3 == 2, hostile: (host % 4 != 3).then_some(seed.into()), ..Options::default() };
    let game = Generator::new(bytes, Recipe { plain: options.plain, ..Recipe::default() }).game();
    let mut table = Table::open(&game.setting(), &options);
    game.play().for_each(|step| _ = table.is_crowded() || table.take(step));
    table.close();
});
