//! `check` reads a checkout's files, and boot asks the running host. They must agree.

use std::collections::BTreeSet;

use studioproc::area::Checkout;
use studioproc::lang::lints::{self, Code, File, Standing};
use studioproc::lang::{Source, lines};
use studioproc::scenario::RealWorld;
use studioproc::stub::{CURRENT_SHAPE, Entry, Mud, Options, on_game_thread};

use super::generator::{Generator, Recipe, bytes_of};
use super::seeds;
use crate::hamlet::Hamlet;

/// Mostly names that the hamlet has.
const RULES: &[(&str, &str)] = &[
    ("room", "100|101|200|100|101|200|100|101|200|100|101|200|999"),
    ("mob", "110|111|112|210"),
    ("obj", "150|151"),
    ("spell", "fire|'fire shield'|marked|kick|fi"),
    ("castable", "fire|'fire shield'|fire|'fire shield'|fire|fi|mend|'lost art'|kick"),
    ("verb", "pull|any|say|n|smile|shutdown|cheat|use|sm|besiege"),
    ("apply", "str|dex|1|2"),
];

/// Changes, drops or doubles a few bytes.
fn damage(file: &mut Vec<u8>, dice: &mut Generator) {
    for _ in 0..dice.below(6) {
        let at = (dice.below(256) << 8 | dice.below(256)) % file.len();
        match dice.below(4) {
            0 => file[at] = dice.below(256) as u8,
            1 => file.insert(at, b"\n~S#T* $"[dice.below(8)]),
            2 => drop(file.drain(at..file.len().min(at + 40))),
            _ => drop(file.remove(at)),
        }
    }
}

#[test]
fn check_and_boot_agree_on_every_file() {
    on_game_thread(|| {
        // `check` takes the host to have the hooks in its sources, and the hamlet has those of a plain flat tree.
        let hamlet = Hamlet::saved_as(&|bytes| match CURRENT_SHAPE {
            true => String::from_utf8(bytes).unwrap().replace("STUDIOPROC_WALK", "may_walk").into(),
            false => bytes,
        });
        let checkout = Checkout::open(&hamlet.root()).unwrap();
        let world = RealWorld::read(&hamlet.root()).unwrap().world;
        let (mut loaded, mut skipped) = (0, 0);
        for seed in seeds(150) {
            let recipe = Recipe { plain: seed % 4 != 0, rules: RULES, ..Recipe::default() };
            let mut file = (Generator::new(&bytes_of(seed, 1200), recipe).game().program.text() + "#~\n").into_bytes();
            damage(&mut file, &mut Generator::seeded(!seed, recipe));

            let source = Source { name: "world.trg", bytes: &file, reported: true };
            let report = lints::check(&[File { source, standing: Standing::Combined }], Some(&checkout));
            let errors =
                report.findings.iter().filter(|finding| matches!(finding.code, Code::Invalid | Code::MissingHook));
            let errors: BTreeSet<_> = errors.map(|finding| finding.line).collect();

            let mut mud = Mud::boot(&[&world], Some(&file), &Options { plain: true, ..Options::default() }).unwrap();
            let log = mud.take_journal().into_iter().filter_map(|entry| match entry {
                Entry::Log(line) => Some(String::from_utf8_lossy(&line).into_owned()),
                _ => None,
            });
            let log: Vec<_> = log.collect();
            let context = || format!("seed {seed}\n{}\n{log:#?}\n{errors:?}", String::from_utf8_lossy(&file));
            // The stub has item abilities in the current shape, and the hamlet's sources have none.
            if file.windows(11).any(|word| word == b"itemability") {
                continue;
            }
            let header_of =
                |number| lines(&file).take(number as usize).filter(|line| line.text().starts_with(b"#")).count();
            let faulty: BTreeSet<_> = errors.iter().copied().map(header_of).collect();
            for line in log.iter().filter(|line| line.ends_with("record skipped")) {
                let number: u32 = line.split(" line ").nth(1).unwrap().split(':').next().unwrap().parse().unwrap();
                // A missing hook is reported where its trigger is written, not at each `LIKE` that borrows it.
                let reported = faulty.contains(&header_of(number)) || line.contains("LIKE needs a record");
                assert!(reported, "check lets the record of line {number} pass: {}", context());
                skipped += 1;
            }
            let summary = format!("STUDIOPROC: {} records, {} triggers,", report.records, report.triggers);
            assert!(log.iter().any(|line| line.starts_with(&summary)), "check expects {summary} {}", context());
            assert_eq!(mud.reload().is_ok(), errors.is_empty(), "{}", context());
            loaded += report.records;
        }
        assert!(loaded > 100 && skipped > 100, "{loaded} records loaded and {skipped} were skipped");
    });
}
