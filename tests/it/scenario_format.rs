//! `studioproc test`: the committed scenarios, the format, the output and the exit status.

use std::fs;
use std::path::Path;

use studioproc::scenario::Scenario;
use tempfile::TempDir;

use crate::command::{folder_with, project, test};

pub const GATE: &str = "\
== world
room 5100 \"The Gatehouse\" east 5101
room 5101 \"The Courtyard\" west 5100
mob 5100 \"a gate guard\"
obj 5101 \"a silver sigil\"

== triggers
#5100 M
T CMD east
if !carrying 5101
say You do not pass.
block
~
T DEATH
echo Alas.
~
S

== play the guard
player Ann in 5100
spawn 5100 in 5100 as guard
Ann> east
";

fn test_text(text: impl AsRef<[u8]>, args: &[&str]) -> (i32, String) {
    test(folder_with(&[("a.scenario", text.as_ref())]).path(), &[&["a.scenario"], args].concat())
}

fn committed(args: &[&str]) {
    let (status, output) = test(project(), &[&["-q", "tests/scenarios", "examples"], args].concat());
    assert_eq!(status, 0, "{output}");
}

#[test]
fn every_committed_scenario_passes() {
    committed(&[]);
}

#[test]
fn every_committed_scenario_is_safe_in_a_hostile_host() {
    ["1", "2", "3"].iter().for_each(|seed| committed(&["--hostile", seed]));
}

#[test]
fn a_pass_names_the_play() {
    let (status, output) = test_text(format!("{GATE}expect Ann in 5100\n"), &[]);
    assert_eq!((status, &*output), (0, "ok      a.scenario: the guard\n\n1 passed, 0 failed\n"));
}

#[test]
fn a_failure_shows_the_line_what_happened_and_the_trace() {
    let (status, output) = test_text(format!("{GATE}expect Ann sees \"Welcome\"\n"), &[]);
    let shown = "FAILED  a.scenario: the guard
  a.scenario:23: expect Ann sees \"Welcome\"
  but Ann saw only this:
    | A gate guard says 'You do not pass.'
  trace of the last step:
";
    assert_eq!(status, 1);
    assert!(output.starts_with(shown), "{output}");
    assert!(output.contains("    #5100 M a.scenario:9 [T CMD east] does line 12: block\n"), "{output}");
    assert!(output.ends_with("\n0 passed, 1 failed\n"), "{output}");
}

#[test]
fn each_expectation_can_fail() {
    let false_claims = [
        ("Ann sees \"pass\" 2 times", "Ann saw it once"),
        ("Ann sees \"pass\" 2-5 times", "Ann saw it once"),
        ("Ann sees \"PASS\"", "Ann saw only this"),
        ("not Ann sees \"pass\"", "Ann saw it once"),
        ("Ann in 5101", "Ann is in 5100"),
        ("not guard alive", "guard is alive"),
        ("Ann hp < 100", "Ann has hp 100"),
        ("Ann coins != 0", "Ann has coins 0"),
        ("Ann has 5101", "Ann has 0"),
        ("Ann wears 5101", "Ann wears 0"),
        ("Ann affected 'cure light'", "Ann is not affected"),
        ("Ann fighting guard", "Ann is not fighting"),
        ("Ann position prone", "Ann is standing"),
        ("Ann is invisible", "Ann does not have that flag"),
        ("Ann counter visits > 0", "the counter is 0"),
        ("room 5100 counter visits = 1", "the counter is 0"),
        ("zone 51 counter visits = 1", "the counter is 0"),
        ("5101 counter visits = 0", "its owner is dead or gone"),
        ("proc obj 5101 is epic_stone", "the host finds something else"),
        ("Ann lagged", "Ann is not lagged"),
        ("guard shopkeeper", "guard is not a shopkeeper"),
        ("room 5100 mobs 5100 > 1", "the count is 1"),
        ("room 5100 items 5101 >= 1", "the count is 0"),
        ("room 5100 corpses = 1", "the count is 0"),
        ("world mobs 5100 <= 0", "the count is 1"),
        ("exit 5100 east to none", "it leads to 5101"),
        ("exit 5100 west to 5101", "it leads nowhere"),
        ("exit 5100 east locked", "it is open"),
        ("log \"9 records\"", "the log has only this"),
    ];
    let (head, play) = GATE.split_at(GATE.find("== play").unwrap());
    let plays: String = false_claims.iter().map(|(claim, _)| format!("{play}expect {claim}\n")).collect();
    let (status, output) = test_text(format!("{head}{plays}"), &[]);
    assert_eq!(status, 1);
    for (claim, fact) in false_claims {
        assert!(output.contains(&format!("expect {claim}\n  but {fact}")), "{claim}: {output}");
    }
}

#[test]
fn a_skipped_record_fails_a_play_that_does_not_expect_it() {
    let broken = GATE.replace("echo Alas.", "ehco Alas.");
    let (status, output) = test_text(&broken, &[]);
    assert_eq!(status, 1);
    assert!(output.contains("line 8:") && output.contains("at a.scenario:15\n"), "{output}");
    assert_eq!(test_text(format!("{broken}expect log \"vnum 5100 line 8:\"\n"), &[]).0, 0);
    assert_eq!(test_text(format!("{broken}expect log \"0 records\"\n"), &[]).0, 1);
}

#[test]
fn a_refused_reload_fails_a_play_that_does_not_expect_it() {
    let text = format!(
        "{GATE}reload bad\nAnn> east\nexpect Ann in 5100\nEXPECT\n== triggers bad\n#5100 M\nT DEATH\nehco\n~\nS\n"
    );
    assert_eq!(test_text(text.replace("EXPECT", ""), &[]).0, 1);
    let (status, output) = test_text(text.replace("EXPECT", "expect log \"ehco\""), &[]);
    assert_eq!(status, 0, "{output}");
}

#[test]
fn mistakes_are_all_reported_with_their_lines() {
    let text = "== world\nroom 1 \"a\" drak\nroom 2 \"b\nmob 1 \"c\" hp 0\nobj 1 \"d\"\nobj 1 \"e\"\n== paly x\nnoise\n\
                == play y\nspwan 1 in 1\nexpect Ann hp about 3\nwait soon\nreboot other\nhost plain\n";
    let errors: Vec<_> =
        Scenario::parse(text.as_bytes(), Path::new("f")).unwrap_err().iter().map(|e| e.to_string()).collect();
    let wanted = [
        "f:2: expected an option or an exit, found `drak`; did you mean `dark`?",
        "f:3: the quotes around a name are not closed",
        "f:4: expected hit points from 1 to 2000000000, found `0`",
        "f:6: object 1 is defined twice",
        "f:7: expected a section, found `paly`; did you mean `play`?",
        "f:10: expected a step or `<name>> <command>`, found `spwan`; did you mean `spawn`?",
        "f:11: expected a comparison, found `about`; the choices are: = == != <> < <= > >=",
        "f:12: expected from 0 to 1000000 seconds, found `soon`",
        "f:14: this line belongs before the play's first step",
        "f:13: there is no `== triggers other`",
    ];
    assert_eq!(errors, wanted);
}

#[test]
fn what_cannot_be_read_or_understood_exits_with_2() {
    let unknown = [
        ("expect not Anne alive", "nobody is named `Anne`"),
        ("expect not Ann in 5999", "there is no room 5999"),
        ("expect not Ann affected 'blss'", "there is no spell or skill `blss`"),
        ("spawn 7 in 5100", "there is no mob 7"),
        ("player Bob in 5100 class plumber", "there is no class `plumber`"),
        ("expect not Anne counter x = 0", "nobody and nothing is named `Anne`"),
        ("expect not zone 7 counter x = 0", "there is no zone 7"),
        ("set Ann aff glowing", "there is no affect flag `glowing`"),
        ("set guard linkdead", "`guard` is not a player"),
        ("proc mob 5100 is epic_stone", "expected a proc that the host recognises"),
        ("wait\u{a0}1", "holds a non-breaking space"),
        ("frobnicate", "a.scenario:23: expected a step"),
    ];
    for (line, message) in unknown {
        let (status, output) = test_text(format!("{GATE}{line}\n"), &[]);
        assert!(status == 2 && output.contains(message), "{line}: {output}");
    }
    let folder =
        folder_with(&[("good.scenario", GATE.as_bytes()), ("empty/notes.txt", b""), ("none.scenario", b"* nothing")]);
    for (bad, said) in [
        ("missing.scenario", "cannot read missing.scenario: "),
        ("empty", "there are no .scenario files in empty"),
        ("none.scenario", "none.scenario: it has no `== play"),
    ] {
        let (status, output) = test(folder.path(), &[bad, "good.scenario"]);
        assert!(status == 2 && output.contains(&format!("error: {said}")) && output.contains("1 passed"), "{output}");
    }
}

#[test]
fn oversized_files_and_lines_are_refused() {
    let (status, output) = test_text(format!("{GATE}* {}\n", "x".repeat(8189)), &[]);
    assert!(status == 2 && output.contains(":23: this line is longer than 8190 bytes"), "{output}");
    assert_eq!(test_text(format!("{GATE}* {}\n", "x".repeat(8188)), &[]).0, 0);

    let folder = TempDir::new().unwrap();
    fs::File::create(folder.path().join("big.scenario")).unwrap().set_len((64 << 20) + 1).unwrap();
    let (status, output) = test(folder.path(), &["."]);
    assert!(status == 2 && output.contains("larger than 64 MiB"), "{output}");
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let clean = format!("{GATE}expect Ann sees \"do not pass\" 1 times\nexpect Ann in 5100\n");
    let each_line = |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<String>().into_bytes();
    let shouted = ["room", "mob", "east", "player", "spawn", " in ", "expect", "sees", "times", "world", "triggers"];
    let variants = [
        each_line(&|line| format!("{line}\r\n")),
        each_line(&|line| format!(" \t{line}  \n")),
        format!("\u{feff}{clean}").into(),
        clean.trim_end().into(),
        clean.replace(" 51", "\t51").replace("> ", ">\t").into(),
        shouted.iter().fold(clean.clone(), |text, word| text.replace(word, &word.to_uppercase())).into(),
        clean.replace("pass", "p\u{e4}ss").into(),
        clean.replace("pass", "p\u{e4}ss").chars().map(|letter| letter as u8).collect(),
    ];
    for variant in variants {
        assert_eq!(test_text(&variant, &[]), (0, test_text(&clean, &[]).1), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_file_that_is_not_lines_of_text_is_refused_with_the_cause() {
    let utf16: Vec<_> = GATE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [(utf16, "UTF-16"), ((GATE.replace('\n', "\r") + "\n").into(), "carriage return")] {
        let (status, output) = test_text(bytes, &[]);
        assert!(status == 2 && output.contains(cause), "{output}");
    }
}

#[test]
fn coverage_names_the_file_and_line_of_each_trigger_that_never_ran() {
    let (world, rest) = GATE.split_once("== triggers\n").unwrap();
    let (records, play) = rest.split_once("== play").unwrap();
    let scenario =
        format!("{world}== triggers\n* two files\nfile ../trg/room.trg\nfile ../trg/guard.trg\n== play{play}");
    let folder = folder_with(&[
        ("tests/a.scenario", scenario.as_bytes()),
        ("trg/room.trg", b"#5101 R\nT ENTER\necho Hello.\n~\nS\n#~\n"),
        ("trg/guard.trg", records.as_bytes()),
    ]);
    let (status, output) = test(folder.path(), &["tests", "--coverage", "-q"]);
    let listed = "\n1 of 3 triggers ran\nnever ran: trg/guard.trg:7: #5100 M T DEATH\nnever ran: trg/room.trg:2: #5101 R T ENTER\n";
    assert_eq!((status, output), (0, format!("{listed}\n1 passed, 0 failed\n")));
}

#[test]
fn a_plain_host_lacks_the_later_hooks() {
    let text = GATE.replace("T DEATH", "T CRIT");
    assert_eq!(test_text(&text, &[]).0, 0);
    let (status, output) = test_text(&text, &["--plain"]);
    assert!(status == 1 && output.contains("record skipped"), "{output}");
    assert_eq!(test_text(text.replace("player Ann", "host plain\nplayer Ann"), &[]).0, 1);
    let (status, output) = test_text(text.replace("player Ann", "host full\nplayer Ann"), &["--plain"]);
    assert!(status == 0 && output.contains("0 failed, 1 skipped"), "{output}");
}

#[test]
fn a_play_that_outlasts_the_time_limit_fails_at_its_line() {
    let endless = format!("{GATE}{}== play next\nplayer Bob in 5100\n", "wait 1000000\n".repeat(5000));
    let (status, output) = test_text(endless, &["--timeout", "1", "--only", "guard"]);
    assert!(status == 1 && output.contains("the game hung") && output.contains("0 passed, 1 failed"), "{output}");
}

/// Two rooms, a door that its zone locks, a guard with a sigil, and a verb and a spell that the stub lacks.
pub fn checkout() -> TempDir {
    folder_with(&[
        ("areas/AREA", b"keep\n"),
        ("areas/zon/keep.zon", b"#51\nThe Keep~\n5199 2 0 40 50 1\nM 0 5100 1 5100 100 0 0 0\nG 1 5101 1 0 100 0 0 0\nD 0 5100 1 2 100 0 0 0\nS\n"),
        ("areas/wld/keep.wld", b"#5100\nThe Real Gate~\nMoss.\n~\n51 0 0\nD1\n~\ngate~\n1 5101 5101\nS\n#5101\nThe Real Yard~\n~\n51 0 0\nS\n"),
        ("areas/mob/keep.mob", b"#5100\nsentry guard~\na real sentry~\nA sentry.\n~\n~\n2 0 0 0 0 0 0 0 0 S\nPH 0 1 0 0\n10 0 0 1d1+50 1d1+1\n0.0.0.0 0\n8 8 1\n"),
        ("areas/obj/keep.obj", b"#5101\nsigil~\na real sigil~\nA sigil.~\n~\n12 0 0 0 0 0 0 1 0 0 0\n0 0 0 0 0 0 0 0\n1 1 100\n"),
        ("areas/trg/keep.trg", b"#5100 M\nT CMD yoohoo\naffect 'odd luck' 3\nsay Hush.\nblock\n~\nS\n"),
        ("src/Makefile", b"OBJS = interp.o skills.o\n"),
        ("src/spells.h", b"#define SPELL_ODD_LUCK 300\n"),
        ("src/skills.c", b"void initialize_skills()\n{\n  SPELL_CREATE(\"odd luck\", SPELL_ODD_LUCK, 4, TAR_CHAR_ROOM, spell_odd_luck);\n}\n"),
        ("src/interp.c", b"const char *command[MAX_CMD] = {\n\"north\", \"east\", \"south\", \"west\", \"up\", \"down\", \"look\", \"yoohoo\", \"\\n\"\n};\n"),
    ])
}

#[test]
fn a_checkout_gives_the_world_the_names_and_the_triggers() {
    let text = "== play real\nplayer Ann in 5100\nexpect Ann sees \"Moss.\"\nexpect exit 5100 east locked\n\
                expect room 5100 mobs 5100 = 0\nreset 51\nname mob 5100 in 5100 as sentry\nexpect sentry has 5101\n\
                Ann> yoo\nexpect Ann sees \"A real sentry says 'Hush.'\"\nexpect Ann affected 'odd luck'\n";
    let mud = checkout();
    let (status, output) = test_text(text, &["--mud", mud.path().to_str().unwrap()]);
    assert_eq!(status, 0, "{output}");
    let (status, output) = test_text(text, &[]);
    assert!(status == 2 && output.contains("--mud"), "{output}");
}

#[test]
fn a_checkouts_affect_flags_past_the_thirty_second_are_known() {
    let mud = checkout();
    let flags: String = (0..64).map(|bit| format!("{{ \"FLAG{bit}\", \"A flag\" }}, ")).collect();
    fs::write(mud.path().join("src/common.c"), format!("flagDef affected1_bits[] = {{ {flags}{{ 0 }} }};\n")).unwrap();
    let text = "== triggers\n#5100 R\nT CMD yoohoo\nif aff flag63\necho Marked.\n~\nS\n\
                == play\nplayer Ann in 5100\nAnn> yoohoo\nexpect not Ann sees \"Marked.\"\n\
                set Ann aff flag63\nAnn> yoohoo\nexpect Ann sees \"Marked.\"\n";
    let (status, output) = test_text(text, &["--mud", mud.path().to_str().unwrap()]);
    assert_eq!(status, 0, "{output}");
}

#[test]
fn a_checkouts_area_spell_needs_no_target_and_is_said_to_have_no_effect() {
    let mud = checkout();
    let spell =
        "void initialize_skills()\n{\n  SPELL_CREATE(\"odd luck\", SPELL_ODD_LUCK, 4, TAR_AREA, spell_odd_luck);\n}\n";
    fs::write(mud.path().join("src/skills.c"), spell).unwrap();
    fs::write(mud.path().join("src/spells.h"), "#define SPELL_ODD_LUCK 300\n#define TAR_AREA 16384\n").unwrap();
    let text = "== triggers\n#5100 M\nT CMD look\ncast 'odd luck' none\n~\nS\n\
                == play area\nplayer Ann in 5100\nspawn 5100 in 5100\nAnn> look\nwait 3\n";
    let (status, output) = test_text(text, &["--mud", mud.path().to_str().unwrap()]);
    assert!(status == 0 && output.contains("gives an effect to the spell `odd luck`"), "{output}");
}

#[test]
fn a_checkouts_races_are_shown_by_name() {
    let text = "== world\nroom 1 \"a\"\n== triggers\n== play sides\nplayer Ann in 1\nplayer Bob in 1 side evil\n\
                Ann> say hi\nexpect Bob sees \"A Human says\"\n";
    let hamlet = project().join("tests/fixtures/hamlet");
    let (status, output) = test_text(text, &["--mud", hamlet.to_str().unwrap()]);
    assert_eq!(status, 0, "{output}");
}

#[test]
fn an_editors_own_files_in_a_folder_are_passed_over() {
    let folder = folder_with(&[("gate.scenario", GATE.as_bytes()), ("._gate.scenario", b"\0\x05")]);
    assert_eq!(test(folder.path(), &["."]), (0, "ok      gate.scenario: the guard\n\n1 passed, 0 failed\n".into()));
}

#[test]
fn a_stat_has_the_name_that_triggers_know_it_by() {
    for name in ["luck", "luk"] {
        let text = GATE
            .replace("if !carrying 5101", "if stat luck = 7")
            .replace("Ann> east", &format!("stat Ann {name} 7\nAnn> east"));
        let (status, output) = test_text(text + "expect Ann in 5100\n", &[]);
        assert_eq!(status, 0, "{output}");
    }
}
