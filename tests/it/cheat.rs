//! `studioproc test --cheat` finds planted holes, prints scenarios that repeat them, and is quiet on sound zones.

use std::collections::BTreeSet;
use std::fs;

use crate::command::{folder_with, project, test};
use crate::hamlet::{Hamlet, as_on_windows};

const HOLES: &str = "tests/fixtures/cheats/holes.scenario";

const FORGE: &str = "== world\nroom 7000 \"The Forge\"\nmob 7000 \"a smith\"\n== triggers\nfile smith.trg\n\
    == play alms\nplayer Ann in 7000\nspawn 7000 in 7000\nAnn> bow\nexpect Ann coins = 10\n";
const ALMS: &str = "#7000 M\nT CMD bow\nif ispc\nadjust coins 10\n~\nS\n";

/// The scenarios in a report, as printed, each with the title of the play that it was found from.
fn findings(report: &str) -> Vec<(&str, &str)> {
    let parts: Vec<_> = report.split("\n\n").collect();
    let found = parts.windows(2).filter(|pair| pair[1].starts_with("    * By "));
    found.map(|pair| (pair[0].rsplit_once(".scenario: ").unwrap().1, pair[1])).collect()
}

#[test]
fn each_planted_hole_is_found_by_its_trick_and_the_finding_repeats_it() {
    let (status, report) = test(project(), &["--cheat", HOLES]);
    assert_eq!(status, 1, "{report}");
    let (planted, found) = (fs::read_to_string(project().join(HOLES)).unwrap(), findings(&report));
    let mut kinds = BTreeSet::new();
    for title in planted.lines().filter_map(|line| line.strip_prefix("== play ")) {
        let trick = title.split_once(':').unwrap().0;
        let (_, finding) = found.iter().find(|(from, _)| *from == title).unwrap_or_else(|| panic!("missed: {title}"));
        let allowance = finding.split_once("`* cheat: allow ").unwrap().1.split_once('`').unwrap().0;
        assert!(allowance.split(", ").any(|named| named == trick), "{title}:\n{finding}");
        kinds.insert(trick);
    }
    let manual = fs::read_to_string(project().join("docs/cheating.md")).unwrap();
    let listed = manual.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0));
    assert_eq!(kinds, listed.collect());

    let folder = folder_with(&[]);
    for (nth, (_, finding)) in found.iter().enumerate() {
        assert!(finding.contains("\n    expect ") && finding.lines().count() < 50, "{finding}");
        fs::write(folder.path().join(format!("{nth}.scenario")), finding).unwrap();
    }
    assert_eq!(test(folder.path(), &["-q", "."]), (0, format!("\n{} passed, 0 failed\n", found.len())));
}

#[test]
fn sound_zones_the_cookbook_and_the_demo_zone_are_quiet() {
    for path in ["tests/fixtures/cheats/sound.scenario", "examples/cookbook", "examples/barrow.scenario"] {
        let (status, report) = test(project(), &["--cheat", "--quiet", path]);
        assert_eq!(status, 0, "{report}");
        assert!(report.contains("\n0 holes found; ") && !report.contains(" 0 rewards") && !report.contains(" 0 locks"));
    }
}

#[test]
fn a_finding_is_short_and_stops_passing_when_the_hole_is_mended() {
    let scenario = FORGE.replace("Ann> bow", "player Bob in 7000\nAnn> look\nwait 30\nBob> smile\nAnn> bow");
    let folder = folder_with(&[("forge.scenario", scenario.as_bytes()), ("smith.trg", ALMS.as_bytes())]);
    let (_, report) = test(folder.path(), &["--cheat", "forge.scenario"]);
    let [(_, finding)] = findings(&report)[..] else { panic!("{report}") };
    let expected = format!(
        "\
    * By doing it again, players get 30 copper for nothing.
    * Honest players get at most 10 copper for nothing.
    * See smith.trg:2: T CMD bow
    * If that is meant, write `* cheat: allow repeat` above the trigger.
    == world
    room 7000 \"The Forge\"
    mob 7000 \"a smith\"
    == triggers
    file {}
    == play cheat: doing it again
    player Ann in 7000
    spawn 7000 in 7000
    Ann> bow
    Ann> bow
    Ann> bow
    wait 1.75
    expect Ann coins = 30",
        folder.path().canonicalize().unwrap().join("smith.trg").display()
    );
    assert_eq!(finding.trim_start(), expected);

    let elsewhere = folder_with(&[("found.scenario", finding.as_bytes())]);
    assert_eq!(test(elsewhere.path(), &["."]).0, 0);
    fs::write(folder.path().join("smith.trg"), ALMS.replace("if ispc", "if ispc\nonce per actor smith_alms")).unwrap();
    assert_eq!(test(elsewhere.path(), &["."]).0, 1);
    assert_eq!(test(folder.path(), &["--cheat", "."]).0, 0);
}

#[test]
fn one_hole_is_shown_once_however_many_plays_lead_to_it() {
    let scenario = format!("{FORGE}== play too\nplayer Bob in 7000\nspawn 7000 in 7000\nBob> bow\n");
    let folder = folder_with(&[("forge.scenario", scenario.as_bytes()), ("smith.trg", ALMS.as_bytes())]);
    let (_, report) = test(folder.path(), &["--cheat", "."]);
    assert_eq!(findings(&report).len(), 1, "{report}");
    assert!(report.contains(": too\n  by a cheat that is shown above\n") && report.contains("\n1 hole found; "));
}

#[test]
fn a_comment_allows_only_its_own_trigger_and_tricks() {
    let other = "T CMD nod\nsay Good day.\n~\nT CMD bow";
    for (triggers, expected) in [
        (format!("* cheat: allow\n{ALMS}"), 0),
        (ALMS.replace("T CMD", "\t*CHEAT: Allow repeat; he is rich\n\nT CMD"), 0),
        (ALMS.replace("if ispc", "if ispc\n* cheat: allow pet,repeat"), 0),
        (ALMS.replace("T CMD", "* cheat: allow reboot\nT CMD"), 1),
        (ALMS.replace("T CMD bow", &format!("* cheat: allow\n{other}")), 1),
        (format!("* cheat: allow\n#7000 R\nT CMD nod\necho Hm.\n~\nS\n{ALMS}"), 1),
        (format!("* cheat: allow repaet\n{ALMS}"), 2),
    ] {
        let (scenario, saved) = (as_on_windows(FORGE.into()), as_on_windows(triggers.clone().into()));
        let folder = folder_with(&[("forge.scenario", &scenario), ("smith.trg", &saved)]);
        let (status, report) = test(folder.path(), &["--cheat", "forge.scenario"]);
        assert_eq!(status, expected, "{triggers}\n{report}");
        assert_eq!(status == 2, report.contains("smith.trg:1: `repaet` is not a trick; did you mean `repeat`?"));
    }
}

#[test]
fn a_scenario_without_rooms_takes_the_checkout_that_the_user_is_in() {
    let play = "== triggers\n#110 M\nT SPEECH alms\nadjust coins 10\n~\nS\n\
        == play alms\nplayer Ann in 100\nreset 1\nAnn> say alms\nexpect Ann coins = 10\n";
    let (hamlet, folder) = (Hamlet::new(), folder_with(&[("alms.scenario", play.as_bytes())]));
    // The cheats bring a bag, and this MUD is too small to have containers.
    let tables = fs::read_to_string(hamlet.root().join("src/core/tables.c")).unwrap();
    hamlet.write("src/core/tables.c", tables.replace("\"KEY\",", "\"KEY\", \"CONTAINER\","));
    let file = folder.path().join("alms.scenario");
    assert_eq!(test(folder.path(), &["alms.scenario"]).0, 2);
    assert_eq!(test(&hamlet.root().join("areas"), &[file.to_str().unwrap()]).0, 0);

    let (status, report) = test(&hamlet.root(), &["--cheat", file.to_str().unwrap()]);
    let [(_, finding)] = findings(&report)[..] else { panic!("{report}") };
    hamlet.write("found.scenario", finding);
    assert_eq!((status, test(&hamlet.root(), &["found.scenario"]).0), (1, 0), "{report}");
}

#[test]
fn a_play_that_leans_on_what_the_stub_lacks_is_noted() {
    let scenario = FORGE.replace("Ann> bow", "Ann> trip smith\nAnn> bow");
    let folder = folder_with(&[("forge.scenario", scenario.as_bytes()), ("smith.trg", ALMS.as_bytes())]);
    let (status, report) = test(folder.path(), &["forge.scenario"]);
    assert_eq!(status, 0);
    assert!(report.contains("alms\n  note: only the real MUD gives an effect to the command `trip`\n"), "{report}");
}
