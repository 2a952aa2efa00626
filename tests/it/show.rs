//! `studioproc show` and `studioproc names`.

use insta::assert_snapshot;

use crate::command::run;
use crate::hamlet::{Hamlet, as_on_windows};

fn show(hamlet: &Hamlet, what: &[&str]) -> (i32, String) {
    run(&hamlet.root().join("areas"), &[&["show"], what].concat())
}

#[test]
fn an_area_is_listed_with_its_doors_loads_procs_and_records() {
    let hamlet = Hamlet::new();
    assert_snapshot!(show(&hamlet, &["Village"]).1);
    assert_eq!(show(&hamlet, &["trg/village.trg"]), show(&hamlet, &["village"]));
    assert_eq!(show(&Hamlet::saved_as(&as_on_windows), &["village"]), show(&hamlet, &["village"]));
}

#[test]
fn one_thing_is_shown_with_its_record_and_the_lines_that_name_it() {
    let hamlet = Hamlet::new();
    assert_snapshot!([&["110", "m"][..], &["#151 O"], &["100"]].map(|what| show(&hamlet, what).1).join("\n"));
}

#[test]
fn words_are_looked_for_in_names_and_keywords_without_their_colours() {
    let hamlet = Hamlet::new();
    assert_eq!(show(&hamlet, &["THE", "gate"]), (0, "   110 M  the warden (level 10)  [village]\n".into()));
    assert_eq!(show(&hamlet, &["green"]).1, "   100 R  The Green  [village]\n");
    assert_eq!(
        show(&hamlet, &["--search", "village"]),
        (1, "No area, room, mob or object matches 'village'.\n".into())
    );
    assert_eq!(show(&hamlet, &["110", "O"]).0, 1);
    assert!(show(&hamlet, &[]).1.contains("200-200       mine: The Mine (1 room, 1 mob, 0 objects, 1 record)\n"));
}

#[test]
fn a_record_that_will_not_load_says_so_and_no_name_can_steer_the_terminal() {
    let hamlet = Hamlet::new();
    hamlet.write("areas/trg/mine.trg", "#200 R\nT SPEECH \x1b[2J\necho \x1b[2J\n~\nT ENTER\nsya hi\n~\nS\n");
    hamlet.write("areas/wld/mine.wld", "#200\nThe \x1b[2JPit~\n~\n0 1 3\nS\n");
    let text = show(&hamlet, &["200", "R"]).1;
    assert!(text.contains("SKIPPED AT BOOT") && text.contains("sya hi") && !text.contains('\x1b'), "{text}");
}

#[test]
fn outside_a_checkout_it_asks_for_one() {
    let (folder, mud) = (tempfile::tempdir().unwrap(), Hamlet::original());
    for command in [["show", "village"], ["map", "village"], ["names", "races"]] {
        let refusal = "error: you are not in a MUD's checkout; add --mud <the MUD's folder>\n";
        assert_eq!(run(folder.path(), &command), (2, refusal.into()));
        assert_eq!(run(folder.path(), &[&command[..], &["--mud", mud.to_str().unwrap()]].concat()).0, 0);
    }
}

#[test]
fn every_name_that_is_listed_can_be_written_as_it_is_printed() {
    let hamlet = Hamlet::new();
    for (list, line, expected) in [
        ("classes", "if class", &["cleric", "warrior"][..]),
        ("spells", "affect", &["fire", "'fire shield'", "mend"]),
        ("skills", "affect", &["kick", "'lost art'", "marked"]),
        ("flags", "affect fire 1 aff", &["blind", "invis", "slow"]),
        ("races", "if race", &["PH", "PD", "A"]),
    ] {
        let printed = run(&hamlet.root(), &["names", list]).1;
        let names: Vec<_> = printed.lines().filter_map(|line| line.split("  ").next()).collect();
        assert_eq!(names, expected);
        let ticks = if line == "affect" { " 1" } else { "" };
        let lines: String = names.iter().map(|name| format!("{line} {name}{ticks}\n")).collect();
        hamlet.write("a.trg", format!("#111 M\nT DEATH\n{lines}say Done.\n~\nS\n"));
        let (status, said) = run(&hamlet.root(), &["check", "a.trg"]);
        assert_eq!(status, 0, "{said}");
    }
    assert_eq!(run(&hamlet.root(), &["names", "races"]).1, "PH  human\nPD  dwarf\nA   animal\n");
    let commands = run(&hamlet.root(), &["names", "commands"]).1;
    let barred: Vec<_> = commands.lines().filter(|line| line.contains("has a level")).map(|line| &line[..5]).collect();
    assert_eq!(barred, ["cheat", "shutd"]);
    assert!(run(&hamlet.root(), &["names", "slots"]).1.contains("\nfinger\n"));
}
