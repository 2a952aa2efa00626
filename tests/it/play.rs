//! `studioproc play`, through a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::command::{folder_with, run, run_with_input, start};
use crate::scenario_format::{GATE, checkout};

fn play_gate(input: &str) -> (i32, String) {
    run_with_input(folder_with(&[("gate.scenario", GATE.as_bytes())]).path(), &["play", "gate.scenario"], input)
}

#[test]
fn with_no_argument_it_opens_the_built_in_zone() {
    let (status, output) = run_with_input(folder_with(&[]).path(), &["play"], "north\nnorth\nhelp\nquit\nsouth\n");
    assert_eq!(status, 0, "{output}");
    for text in ["The Old Road", "Ann> north\nThe Barrow Gate", "No token, no barrow.", "trace on|off"] {
        assert!(output.contains(text), "{text}: {output}");
    }
    assert!(!output.contains("Ann> south") && !output.contains('\x1b') && !output.contains("&+"), "{output}");
}

#[test]
fn commands_and_steps_mix() {
    let (status, output) = play_gate("east\r\nitem 5101 carried Ann\neast\nexpect Ann in 5101\nas guard\nlook\n");
    assert_eq!(status, 0, "{output}");
    assert_eq!(output.matches("You do not pass.").count(), 1, "{output}");
    assert!(output.contains("expect Ann in 5101\nok\n") && output.contains("guard> look\nThe Gatehouse"), "{output}");
}

#[test]
fn the_exit_status_tells_what_went_wrong() {
    let (status, output) = play_gate("expect Ann in 5101\nlook\n");
    assert!(status == 1 && output.contains("no: Ann is in 5100") && output.contains("Ann> look"), "{output}");
    let (status, output) = play_gate("spawn 9 in 5100\n");
    assert!(status == 2 && output.contains("error: there is no mob 9"), "{output}");
    assert_eq!(play_gate(&"x".repeat(9000)).0, 2);
    let (status, output) = run(folder_with(&[]).path(), &["play", "missing.scenario"]);
    assert!(status == 2 && output.contains("missing.scenario: cannot read it"), "{output}");
}

#[test]
fn the_trace_shows_only_while_it_is_on() {
    let (_, output) = play_gate("east\ntrace on\neast\ntrace off\neast\n");
    let traced: Vec<_> = output.split("Ann> east").skip(1).map(|part| part.contains("trace: ")).collect();
    assert_eq!(traced, [false, true, false], "{output}");
}

#[test]
fn a_dead_player_comes_back() {
    let (status, output) = play_gate("slay Ann by guard\nexpect Ann alive\nexpect room 5100 corpses = 1\n");
    assert!(status == 0 && output.contains("You have died."), "{output}");
}

#[test]
fn what_was_typed_is_saved_as_a_scenario_that_passes() {
    let folder = folder_with(&[("gate.scenario", GATE.as_bytes())]);
    let typed = "east\nexpect Ann sees \"not pass\"\nexpect Ann in 5101\nsave gate\nsave walk\nwait 2\nsave walk\n";
    let (_, output) = run_with_input(folder.path(), &["play", "gate.scenario"], typed);
    assert!(output.contains("cannot write gate.scenario"), "{output}");
    assert_eq!(fs::read_to_string(folder.path().join("gate.scenario")).unwrap(), GATE);
    let saved = fs::read_to_string(folder.path().join("walk.scenario")).unwrap();
    assert!(saved.ends_with("Ann> east\nexpect Ann sees \"not pass\"\nwait 2\n"), "{saved}");
    let (status, output) = run(folder.path(), &["test", "walk.scenario"]);
    assert_eq!(status, 0, "{output}");
}

#[test]
fn saving_the_file_reloads_the_triggers_unless_they_are_broken() {
    let folder = folder_with(&[("gate.scenario", GATE.as_bytes())]);
    let mut child = start(folder.path(), &["play", "gate.scenario"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut walk_east = || {
        input.write_all(b"east\nexpect Ann alive\n").unwrap();
        output.by_ref().map(Result::unwrap).take_while(|line| line != "ok").collect::<Vec<_>>().join("\n")
    };
    assert!(walk_east().contains("You do not pass."));
    fs::write(folder.path().join("gate.scenario"), GATE.replace("You do not pass.", "Halt!")).unwrap();
    assert!(walk_east().contains("says 'Halt!'"));
    fs::write(folder.path().join("gate.scenario"), GATE.replace("say You", "sya You")).unwrap();
    let shown = walk_east();
    assert!(
        shown.contains("refused") && shown.contains("gate.scenario:11") && shown.contains("says 'Halt!'"),
        "{shown}"
    );
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_checkout_is_stocked_as_it_is_walked() {
    let mud = checkout();
    let (status, output) = run_with_input(mud.path(), &["play", "--mud", ".", "--room", "5100"], "yoohoo\n");
    assert!(status == 0 && output.contains("A real sentry stands here.") && output.contains("Hush."), "{output}");
}

#[test]
fn inside_a_checkout_its_world_is_found_unasked() {
    let mud = checkout();
    let (status, output) = run(mud.path(), &["play", "--room", "5100"]);
    assert!(status == 0 && output.contains("A real sentry stands here."), "{output}");
    let play = "== play\nplayer Ann in 5100\nreset 51\nAnn> yoohoo\nexpect Ann sees \"Hush.\"\n";
    std::fs::write(mud.path().join("sentry.scenario"), play).unwrap();
    let (status, output) = run(mud.path(), &["test", "sentry.scenario"]);
    assert!(status == 0 && output.contains("1 passed"), "{output}");
}

#[test]
fn an_areas_first_trigger_file_is_noticed_and_saved_by_a_relative_path() {
    let mud = checkout();
    let (file, aside) = (mud.path().join("areas/trg/keep.trg"), mud.path().join("aside"));
    fs::rename(&file, &aside).unwrap();
    let mut child = start(mud.path(), &["play", "--room", "5100"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut answer = |typed: &str| {
        writeln!(input, "{typed}\nexpect Builder alive").unwrap();
        output.by_ref().map(Result::unwrap).take_while(|line| line != "ok").collect::<String>()
    };
    assert!(!answer("yoohoo").contains("Hush."));
    fs::rename(&aside, &file).unwrap();
    assert!(answer("yoohoo").contains("Hush."));
    answer("save areas/call");
    drop(input);
    assert!(child.wait().unwrap().success());
    let saved = fs::read_to_string(mud.path().join("areas/call.scenario")).unwrap();
    assert!(saved.starts_with("== triggers\nfile trg/keep.trg\n"), "{saved}");
}

#[test]
fn the_trace_says_when_an_action_had_no_effect() {
    let text = GATE.replace("say You do not pass.", "take 5101\nsay You do not pass.");
    let folder = folder_with(&[("gate.scenario", text.as_bytes())]);
    let (_, output) = run_with_input(folder.path(), &["play", "gate.scenario", "--trace"], "east\n");
    let after_take = output.lines().skip_while(|line| !line.ends_with("take 5101")).nth(1).unwrap();
    assert!(after_take.ends_with("had no effect") && output.matches("no effect").count() == 1, "{output}");
}

#[test]
fn a_scenario_with_its_own_rooms_does_not_get_its_neighbours_checkout() {
    let mud = checkout();
    fs::write(mud.path().join("a.scenario"), "== play\nplayer Ann in 5100\n").unwrap();
    let own = "== world\nroom 7 \"A cell\"\n== play\nplayer Ann in 7\nspawn 5100 in 7\n";
    fs::write(mud.path().join("b.scenario"), own).unwrap();
    let (status, output) = run(mud.path(), &["test", "a.scenario", "b.scenario"]);
    assert!(status == 2 && output.contains("1 passed") && output.contains("there is no mob 5100"), "{output}");
}

#[test]
fn a_trigger_file_is_played_in_the_checkout_that_holds_it() {
    let mud = checkout();
    let (status, output) = run_with_input(mud.path(), &["play", "--triggers", "areas/trg/keep.trg"], "yoohoo\n");
    assert!(status == 0 && output.contains("Hush."), "{output}");
    let (status, output) = run(mud.path(), &["play", "areas/trg/keep.trg"]);
    assert!(status == 2 && output.contains("this looks like a trigger file, not a scenario"), "{output}");
}
