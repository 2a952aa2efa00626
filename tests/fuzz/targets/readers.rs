//! Any bytes as an area file, an area list, a C source and a scenario.
#![no_main]

use std::path::Path;

use studioproc::area;
use studioproc::lang::lints::framing;
use studioproc::scenario::{Scenario, Step};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    area::read_rooms(bytes);
    area::read_mobs(bytes);
    area::read_objects(bytes);
    area::read_shopkeepers(bytes);
    area::read_zones(bytes);
    area::plain(bytes);
    let names = area::read_area_list(bytes);
    if let Some(name) = names.first() {
        assert_eq!(area::file_for(name, &names), Some(name));
    }
    area::read_sources(bytes, &[bytes], &[bytes]);
    if let Err((line, _)) = framing::count_records(bytes) {
        assert!(line as usize <= bytes.len() + 1, "line {line} is not in the file");
    }

    let _ = Step::parse(bytes);
    // A `file` line is a path. Without slashes it stays in a folder that does not exist.
    let confined: Vec<_> = bytes.iter().map(|&byte| if byte == b'/' { b'_' } else { byte }).collect();
    match Scenario::parse(&confined, &Path::new(env!("CARGO_MANIFEST_DIR")).join("nowhere/a.scenario")) {
        Ok(scenario) => {
            assert!(scenario.plays.iter().all(|play| play.triggers.is_none_or(|at| at < scenario.triggers.len())));
        }
        Err(errors) => assert!((1..=50).contains(&errors.len())),
    }
});
