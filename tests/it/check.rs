//! `studioproc check`, and `completions`.

use std::fs;
use std::path::Path;

use insta::assert_snapshot;
use serde_json::Value;
use studioproc::lang::lints::Code;
use studioproc::lang::{Named, Role, keywords};

use crate::command::run;
use crate::hamlet::{Hamlet, as_on_windows};

const VILLAGE: &str = "areas/trg/village.trg";

fn json(hamlet: &Hamlet, args: &[&str]) -> Value {
    serde_json::from_str(&run(&hamlet.root(), &[&["check", "--format", "json"], args].concat()).1).unwrap()
}

/// One line for each finding.
fn findings(hamlet: &Hamlet, args: &[&str]) -> String {
    let line = |d: &Value| {
        let text = |key: &str| d[key].as_str().unwrap_or_default();
        let (file, suggestion) = (text("file").rsplit('/').next().unwrap(), text("suggestion"));
        let suggestion = if suggestion.is_empty() { String::new() } else { format!(" -> {suggestion}") };
        format!("{file}:{}:{} {}: {}{suggestion}\n", d["line"], d["column"], text("code"), text("message"))
    };
    json(hamlet, args)["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

/// What is found in the village's file, written with `;` for each line break, when the mine has no triggers.
fn lint(text: &str) -> String {
    findings(Hamlet::new().write("areas/trg/mine.trg", "").write(VILLAGE, text.replace("; ", "\n")), &[])
}

#[test]
fn every_problem_is_shown_in_its_line() {
    let hamlet = Hamlet::new();
    hamlet.write(VILLAGE, "#110 M\nT FIGHT\n\tcast 'fire sheild'\nset phase\n~\nT PULSE\nblock\n~\nS\n");
    let (status, text) = run(&hamlet.root(), &["check", VILLAGE]);
    assert_eq!(status, 1);
    assert_snapshot!(text);
}

#[test]
fn json_has_the_same_facts() {
    let hamlet = Hamlet::new();
    hamlet.write("a.trg", "#1 M\nT DEATH\necho é ${actr}\n~\nS\n");
    assert_snapshot!(run(&hamlet.root(), &["check", "a.trg", "--no-mud", "--format", "json"]).1);
}

#[test]
fn exit_status_tells_warnings_errors_and_failure_apart() {
    let hamlet = Hamlet::new();
    let check = |args: &[&str]| run(&hamlet.root().join("areas"), &[&["check"], args].concat());
    let clean = "Checked 2 files: no problems. Would load 2 records with 3 triggers.\n";
    assert_eq!(check(&["--deny-warnings"]), (0, clean.into()));
    hamlet.write(VILLAGE, "");
    assert_eq!((check(&[]).0, check(&["--deny-warnings"]).0), (0, 1));
    assert_eq!(check(&["wld"]), (2, "error: there are no .trg files in wld\n".into()));
    assert_eq!([&["absent.trg"][..], &["--mud", "absent"], &["--format", "xml"]].map(|args| check(args).0), [2; 3]);
    fs::File::create(hamlet.root().join("areas/huge.trg")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_eq!(check(&["huge.trg"]), (2, "error: cannot read huge.trg: it is larger than 64 MiB\n".into()));
}

#[test]
fn without_a_mud_it_says_once_what_was_not_checked() {
    let folder = tempfile::tempdir().unwrap();
    for vnum in [1, 2] {
        fs::write(folder.path().join(format!("{vnum}.trg")), format!("#{vnum} M\nT FIGHT\ncast any\n~\nS\n")).unwrap();
    }
    let (status, text) = run(folder.path(), &["check", "."]);
    assert_eq!((status, text.matches("were not checked").count()), (0, 1));
    let (status, text) = run(folder.path(), &["check", ".", "--mud", Hamlet::original().to_str().unwrap()]);
    assert_eq!((status, text.matches("were not checked").count()), (1, 0));
}

#[test]
fn names_and_vnums_are_the_muds_own() {
    assert_snapshot!(lint(
        "#110 M; T CMD smiel; if class warior; if race PX; cast kick; cast mend; mload 150; \
         affect fire 2 aff blnid; affect fire 2 apply strr 1; do shutdown; do smil3; ~; \
         T DEATH; if carrying 159; if zone 7; if door 100 up open; exit 100 south state open; \
         exit 100 down to 200; exit 100 down state closed; ~; S; \
         #150 O; T GET; block; ~; S; #111 M; T CMD cheat; block; ~; S; #101 R; T BARRIER west; deny all; ~; S"
    ));
}

#[test]
fn counters_signals_and_activities_need_both_halves() {
    assert_snapshot!(lint(
        "#110 M; T SPEECH a; if counter phaes = 1; if counter met = 1; set phase 1; set met 1 on actor; \
         signal bell; signal alrm zone; ~; T SIGNAL unsent; say a; ~; S; \
         #100 R; T SIGNAL bell; echo a; ~; T SIGNAL alarm; if busy diging; echo a; ~; T ACTIVITY digging; ~; S; \
         #200 R; T FINISH digging; echo a; ~; S"
    ));
}

#[test]
fn conditions_that_cannot_hold_are_found() {
    assert_snapshot!(lint(
        "#110 M; T SPEECH a; if level > 50; if ispc; if level <= 50; if !ispc; if room 100; if room 101; say a; ~; \
         T HOUR 5; if hour >= 6; if pcs < 0; when hp > 50 and hp < 51; say a; end; ~; \
         T GIVE 150; if item 151; if hour >= 22; if hour != 22; if hour != 23; if worn 150,151 < 0; say a; ~; S"
    ));
}

#[test]
fn lines_that_do_nothing_are_found() {
    assert_snapshot!(lint(
        "#110 M; T PULSE; if amount > 1; if where worn; say Hello $n; echo ${dir}; give 150; block; scale 50; \
         timer 5; attack 1d6 half; exit 100 north; lag 1 on named; ~; \
         T DEATH now; when ispc; stop; else; stop; end; echo a; echo b; ~; T BARRIER any; allow pc; ~; T SPEECH hi * greets; say a; ~; S; \
         #100 R; T HOUR 3; if ispc; do smile; attack 1d6; ~; S"
    ));
}

#[test]
fn reasonable_triggers_give_no_warning() {
    let text = "#110 M; T SPEECH a; once per actor met; if hour < 6 or hour > 20; if chance 50; if !chance 50; \
        if level > 20 on players; if level < 10 on players; if level > 20; if level < 10 on self; \
        rset 151 lit 1; add visits 1 on zone; mload 210; set rank 2 on summons; signal wake summons; \
        when counter met = 1 on actor; stop; end; pick; option; stop; option; say a; end; become 210; ~; \
        T DEATH; set lives 1; ~; S; \
        #210 M; T SIGNAL wake; if counter rank = 2; if counter marked = 1; say ${counter lives}; ~; \
        T PULSE; if hp < 50; attack 1d6; forget; ~; S; \
        #151 O; T PULSE; if counter lit = 1; send actor ${counter visits on zone}; ~; S; \
        #100 R; T ENTER; set marked 1 on actor; ~; T ACTIVITY dig; work 5; ~; T CMD pull; begin dig; block; ~; S; \
        #200 R; T LIKE 100; ~; T TURN dig; send actor ${progress}; ~; S";
    assert_eq!(lint(text), "");
}

#[test]
fn a_comment_allows_a_warning_for_a_line_a_trigger_or_a_record() {
    let text = "* check: allow hand-written-proc, never-read; #111 M; T PULSE; set a 1; * check: allow no-effect; block; \
        block; ~; * Check: allow no-effect invalid; T PULSE; block; bogus; ~; T PULSE; block; ~; S; #112 M; T PULSE; say a; ~; S";
    let lines: Vec<_> = lint(text).lines().map(|line| line.split(' ').take(2).collect::<String>()).collect();
    let wanted = ["7:1no-effect:", "12:1invalid:", "15:1no-effect:", "18:2hand-written-proc:"];
    assert_eq!(lines, wanted.map(|line| format!("village.trg:{line}")));
}

#[test]
fn an_error_is_not_echoed_by_warnings_about_its_record() {
    let text =
        "#110 M; T DEATH; set slain 1 on zone; bogus; ~; S; #100 R; T ENTER; if counter slain = 1 on zone; block; ~; S";
    assert_eq!(lint(text).lines().count(), 1);
}

#[test]
fn areas_are_checked_as_boot_joins_them() {
    let hamlet = Hamlet::new();
    assert_eq!(findings(&hamlet, &["areas/trg/mine.trg"]), "");
    hamlet.write(
        "areas/trg/mine.trg",
        "#210 M\nT LIKE 110\n~\nT DEATH\nset errand 2 on actor\n~\nS\n#110 M\nT DEATH\nblock",
    );
    hamlet.write("areas/trg/closed.trg", "\n#200 R\nT ENTER\nif counter errand = 1 on actor\nblock\n~\nS\n#~\n");
    hamlet.write(
        "areas/world.trg",
        "* generated by make_trg from areas/trg; edit those files\n#110 M\nT DEATH\nblock\n~\nS\n#~\n",
    );
    assert_snapshot!(findings(&hamlet, &["areas"]));
    assert_eq!(findings(&hamlet, &["areas/world.trg"]), "");
    assert!(findings(&hamlet, &[VILLAGE]).lines().all(|line| line.starts_with("village.trg:")));
}

#[test]
fn a_draft_stands_in_for_its_area_and_each_keeps_files_apart() {
    let hamlet = Hamlet::new();
    let record = "#110 M\nT DEATH\nblock\n~\nS\n";
    hamlet.write("village.trg", record).write("other.trg", record);
    assert_eq!(findings(&hamlet, &["village.trg"]), "");
    assert!(findings(&hamlet, &["other.trg"]).contains("duplicate record: line 1 of areas/trg/village.trg"));
    assert_eq!(json(&hamlet, &["--no-mud", "village.trg", "other.trg", "./other.trg"])["errors"], 1);
    assert_eq!(json(&hamlet, &["--no-mud", "--each", "village.trg", "other.trg"])["errors"], 0);
}

#[test]
fn a_combined_file_is_divided_into_areas_by_its_vnums() {
    let hamlet = Hamlet::new();
    let record = |header| format!("{header}\nT ENTER\nonce per actor seen\necho a\n~\nS\n");
    hamlet.write("areas/world.trg", record("#100 R") + &record("#110 M"));
    assert_eq!(findings(&hamlet, &["areas/world.trg"]), "");
    hamlet.write("areas/world.trg", record("#100 R") + &record("#200 R"));
    assert_eq!(findings(&hamlet, &["areas/world.trg"]).matches("shared-counter").count(), 2);
}

#[test]
fn the_report_is_capped_and_errors_come_through() {
    let hamlet = Hamlet::new();
    let records = |body: &str| (1..=1500).map(|vnum| format!("#{vnum} M\nT PULSE\n{body}\n~\nS\n")).collect::<String>();
    hamlet.write("a.trg", records("block") + "oops");
    let report = json(&hamlet, &["--no-mud", "a.trg"]);
    assert_eq!([&report["errors"], &report["warnings"], &report["omitted"]], [1, 1500, 501]);
    assert_eq!(report["diagnostics"][999]["severity"], "error");
    hamlet.write(VILLAGE, records("bogus")).write("areas/trg/mine.trg", "oops");
    assert!(findings(&hamlet, &["areas/trg/mine.trg"]).starts_with("mine.trg:1:1 invalid"));
}

#[test]
fn odd_bytes_garble_neither_the_terminal_nor_the_columns() {
    let hamlet = Hamlet::new();
    hamlet.write(VILLAGE, b"#110 M\nT DEATH\necho caf\xe9 \x1b[2J\x9b \xe6\x97\xa5 ${actr}\n\x07ell\n~\nS\n");
    assert_snapshot!(run(&hamlet.root(), &["check", VILLAGE]).1);
}

#[test]
fn files_saved_on_other_systems_give_the_same_report() {
    let text = "#110 M\nT DEATH\n  mload 9\n~\nS\n#111 M\nT PULSE\nblock\n~\nS\n";
    let (clean, saved) = (Hamlet::new(), Hamlet::saved_as(&as_on_windows));
    clean.write(VILLAGE, text);
    saved.write(VILLAGE, as_on_windows(text.into()));
    assert_eq!(run(&saved.root(), &["check"]), run(&clean.root(), &["check"]));
    saved.write(VILLAGE, text.replace('\n', "\r"));
    assert_eq!(run(&saved.root(), &["check"]), run(&clean.root(), &["check"]));
}

#[test]
fn the_manual_lists_every_warning() {
    let manual = include_str!("../../docs/checking.md");
    assert_eq!(Code::WORDS.iter().find(|code| !manual.contains(&format!("| `{code}` |"))), None);
}

#[test]
fn shells_can_complete_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        let (status, script) = run(Path::new("."), &["completions", shell]);
        assert!(status == 0 && script.contains("deny-warnings"), "{shell}");
    }
}

#[test]
fn triggers_that_would_stay_silent_are_found() {
    let found = lint(
        "#110 M; T SPEECH 'open sesame'; say a; ~; T SPEECH hello, hi; say a; ~; T PULSE; once per actor met; say a; ~; S",
    );
    assert_eq!(found.matches("punctuation is part of a keyword").count(), 2, "{found}");
    assert!(found.contains("'once per actor' never lets it fire"), "{found}");
}

/// The line and the code of each finding about these triggers of the mob 110, whose `T` line is line 2.
fn codes(triggers: &str) -> String {
    let place = |finding: &str| {
        let [_, line, rest, ..] = finding.split(':').collect::<Vec<_>>()[..] else { panic!("{finding}") };
        format!("{line} {}", rest.split(' ').nth(1).unwrap())
    };
    lint(&format!("#110 M; {triggers}; ~; S")).lines().map(place).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_price_and_its_reward_must_not_be_parted_by_a_wait() {
    for (trigger, expected) in [
        ("T SPEECH a; if has 150; wait 2; give 151; take 150", "5 reward-before-price"),
        ("T SPEECH a; give 151; wait 2; adjust coins -5", "3 reward-before-price"),
        ("T SPEECH a; wait 2; oload 151; when ispc; take 150; end", "4 reward-before-price"),
        ("T SPEECH a; wait 2; adjust coins -5; give 151; take 150", "5 reward-before-price"),
        ("T SPEECH a; take 150; wait 2; give 151; give 151", "5 lost-reward"),
        ("T SPEECH a; adjust coins -5; pick; option; wait 2; option; end; adjust exp 5", "9 lost-reward"),
        ("T GIVE 150; wait 1; give 151", "4 lost-reward"),
        ("T SPEECH a; wait 60; take 150; take 151", "4 changed-default"),
        ("T SPEECH a; wait 2; take 150; give 151", ""),
        ("T SPEECH a; give 151; take 150; wait 2; say Done.", ""),
        ("T SPEECH a; give 151; wait 60; take 151", ""),
        ("T SPEECH a; take 150; give 151; wait 2; adjust coins -5; adjust exp 5", ""),
        ("T SPEECH a; wait 2; when ispc; give 151; else; take 150; end", ""),
        ("T SPEECH a; if has 150; if has 151; wait 2; take 150; take 151", ""),
        ("T GIVE 150; give 151; wait 1; say Enjoy it.; adjust exp 5", ""),
        ("T GIVE 150; wait 1; take 150 on self; oload 151", ""),
    ] {
        assert_eq!(codes(trigger), expected, "{trigger}");
    }
}

#[test]
fn lines_that_mean_something_else_than_they_seem_to_are_found() {
    assert_snapshot!(lint(
        "#110 M; T CMD north south; block; ~; T CMD pull lever push; block; ~; T CMD pull chain; block; ~; \
         T GIVE 150; say Thanks for $p, %actor.name%.; say That is 5% of $$p or 10%, $n.; emote drops $s pike.; \
         echo $s pike falls.; ~; \
         T BARRIER north; deny 111,119 all * not 118; allow 117; ~; \
         T DEATH; exit 100 north state open; ~; T FIGHT; exit 100 north state open; exit 101 south state open; \
         exit 100 north state secret; exit 100 east state closed; ~; T CMD north,n; block; ~; S"
    ));
}

#[test]
fn what_the_areas_say_of_a_weapon_or_a_mob_is_heeded() {
    let hamlet = Hamlet::saved_as(&|bytes| {
        String::from_utf8(bytes).unwrap().replace("\"use\"", "\"use\", \"wake\"").replace("8 8 2", "4 4 2").into()
    });
    let triggers = "#150 O; T HIT; cast fire; ~; T SEARCH; cast fire; cast fire actor; cast 'fire shield'; ~; S; \
        #151 O; T HIT; echo a; ~; T ENTER; cast fire; cast fire opponent; ~; T CRIT; cast fire; ~; S; \
        #210 M; T SPEECH a; do wake; ~; T SPEECH b; asleep too; do wake; ~; T HOUR 6; do wake; ~; S; \
        * check: allow hand-written-proc; #111 M; T SPEECH a; do wake; ~; S";
    assert_snapshot!(findings(
        hamlet.write("areas/trg/mine.trg", "").write(VILLAGE, triggers.replace("; ", "\n")),
        &[]
    ));
}

#[test]
fn check_build_and_test_accept_and_refuse_the_same_files() {
    const RECORD: &str = "#110 M\nT DEATH\necho Ow.\n~\nS\n";
    for (text, is_sound) in [
        (RECORD.replace('\n', "\r"), true),
        (RECORD.replace('\n', "\r\r\n"), true),
        (format!("* a\0b\n{RECORD}"), true),
        (format!("* a\rb\n{RECORD}"), true),
        (RECORD.replace("Ow", "O\0w"), false),
        (format!("* {}\n{RECORD}", "x".repeat(9000)), false),
        (RECORD.replace('~', "~ * done"), false),
        (format!("{RECORD}#~\n"), false),
    ] {
        let hamlet = Hamlet::new();
        hamlet.write("areas/trg/mine.trg", "").write(VILLAGE, &text);
        hamlet.write(
            "a.scenario",
            "== play\nplayer Ann in 100\nspawn 110 in 100 as warden\nslay warden by Ann\nexpect Ann sees \"Ow.\"\n",
        );
        // The second build reads what the first wrote, and checking that is checking what boot reads.
        let then: &[&[&str]] = if is_sound { &[&["build"], &["check", "areas/world.trg"]] } else { &[] };
        for command in [&["check"][..], &["test", "a.scenario", "--mud", "."], &["build"]].iter().chain(then) {
            let (status, said) = run(&hamlet.root(), command);
            assert_eq!(status == 0, is_sound, "{command:?} on {text:.60?}: {said:.2000}");
        }
    }
}

#[test]
fn build_prints_what_check_finds_and_still_builds() {
    let hamlet = Hamlet::new();
    hamlet.write(VILLAGE, "#110 M\nT DEATH\nsya Ow.\n~\nS\n");
    let ((_, found), (status, said)) = (run(&hamlet.root(), &["check"]), run(&hamlet.root(), &["build"]));
    assert!(status == 0 && found.contains("unknown action 'sya'") && said.ends_with(&found), "{said}");
}

#[test]
fn a_when_is_compared_with_the_gates_until_something_may_have_changed() {
    for (trigger, expected) in [
        ("T SPEECH a; if level > 50; say a; when level < 10; say b; end", "5 contradiction"),
        ("T SPEECH a; if ispc; when level < 10; say a; else when !ispc; say b; end", "6 contradiction"),
        ("T HOUR 3; when hour = 4; say a; end", "3 contradiction"),
        (
            "T SPEECH a; if counter a = 0; add b 1; when counter a = 1; set a 1; end; say ${counter b}",
            "5 contradiction",
        ),
        ("T SPEECH a; if worn 150,151 >= 3; say a", "3 contradiction"),
        ("T SPEECH a; if worn 150,150,151 >= 3; say a", ""),
        ("T SPEECH a; if counter a = 0; add a 1; when counter a = 1; say a; end", ""),
        ("T SPEECH a; if has 150; wait 5; when !has 150; say a; end", ""),
        ("T SPEECH a; if hp > 50; damage 9; when hp < 50; say a; end", ""),
        ("T SPEECH a; if level > 50 or ispc; when level < 10; say a; end", ""),
        ("T SPEECH a; when level > 50; say a; end; when level < 10; say b; end", ""),
    ] {
        assert_eq!(codes(trigger), expected, "{trigger}");
    }
}

#[test]
fn both_sides_of_a_door_can_be_changed_by_one_line() {
    assert_eq!(codes("T DEATH; exit 100 north state open both"), "");
}

#[test]
fn an_object_with_more_counters_than_it_can_keep_is_found() {
    let with = |counters: usize| {
        let trigger = |n| format!("T PULSE; if counter c{n} = 0; set c{n} 1; ~; ");
        lint(&format!("#151 O; {}S", (0..counters).map(trigger).collect::<String>()))
    };
    assert_eq!((with(24), with(25).contains("too-much-state: this object has 25 counters")), (String::new(), true));
}

#[test]
fn a_proc_that_the_mud_looks_for_by_address_rules_out_a_record() {
    let hamlet = Hamlet::new();
    hamlet.write("src/stones.c", "void f(void) { obj_index[real_object0(151)].func.obj = epic_stone; }");
    let found = |text: &str| findings(hamlet.write("areas/trg/mine.trg", "").write(VILLAGE, text), &[]);
    let reason =
        "this has the hand-written proc epic_stone, and with a record the MUD would no longer find it as an epic stone";
    assert!(found("#151 O\nT PULSE\necho a\n~\nS\n").starts_with(&format!("village.trg:1:2 invalid: {reason}\n")));
    let shared = found("#150 O\nT ALSO zone\n~\nT PULSE\necho a\n~\nS\n");
    assert!(shared.contains(&format!("no-effect: obj 151 gets none of these triggers: {reason}\n")), "{shared}");
}

#[test]
fn a_suggestion_is_close_and_works_as_printed() {
    for (line, wrong, suggestion) in [
        ("tel actor Hello.", "tel", Some("tell")),
        ("smile", "smile", Some("do smile")),
        ("shutdown", "shutdown", None),
        ("cast fire_shield", "fire_shield", Some("'fire shield'")),
        ("cast 'fire sheild'", "fire sheild", Some("fire shield")),
        ("cast kik", "kik", None),
        ("if race dwarv", "dwarv", Some("dwarf")),
        ("if race pdq4", "pdq4", None),
    ] {
        let hamlet = Hamlet::new();
        let check =
            |line: &str| json(hamlet.write("a.trg", format!("#200 R\nT SPEECH a\n{line}\necho a\n~\nS\n")), &["a.trg"]);
        assert_eq!(check(line)["diagnostics"][0]["suggestion"].as_str(), suggestion, "{line}");
        if let Some(suggestion) = suggestion {
            assert_eq!(check(&line.replace(wrong, suggestion))["errors"], 0, "{line}");
        }
    }
}

#[test]
fn every_action_that_prints_has_its_text_checked() {
    let printing = keywords().filter(|word| word.role == Role::Action && word.arguments.ends_with("<text>"));
    let mut checked = 0;
    for word in printing {
        let line = format!("{} {}", word.name, if word.arguments.starts_with("<who>") { "random" } else { "" });
        assert_eq!(codes(&format!("T PULSE; {line} Mind $p.; {line} Hello, $n.")), "3 unfilled, 4 no-actor", "{line}");
        checked += 1;
    }
    assert!(checked >= 7, "{checked}");
}

#[test]
fn a_warning_has_the_code_of_its_cause() {
    assert_eq!(codes("T DEATH; mload 210 do; do shutdown"), "3 ignored, 4 refused-command");
    assert_eq!(codes("T DEATH; if zone 7 on actor; echo a"), "3 unknown-vnum");
}

#[test]
fn a_reason_may_follow_what_a_comment_allows() {
    assert_eq!(codes("T PULSE; * check: allow no-effect;meant; block"), "");
    assert_eq!(codes("T PULSE; * check: allow no-exit;but not no-effect; block"), "4 no-effect");
}

#[test]
fn a_cooldown_that_nothing_starts_is_found() {
    assert_eq!(codes("T SPEECH a; if !cooling gfit; cool gift 60; say ${cooling gitf}"), "3 never-set, 5 never-set");
    assert_eq!(codes("T SPEECH a; if !cooling gift; cool gift 60; say ${cooling gift}"), "");
    assert_eq!(codes("T SPEECH a; cooldown 60 per actor gift; say a; ~; T SPEECH b; if cooling gift; say b"), "");
}
