//! The tutorial is followed from the top: its files are saved, its changes made, and its commands answer as printed.

use std::fs;
use std::path::Path;

use crate::command::{folder_with, project, run_with_input};

const PROMPT: &str = "Builder> ";

/// A MUD with only what the tutorial names, under the vnums that Duris has them by.
fn valley() -> tempfile::TempDir {
    let mob = |vnum, keywords, short, level| {
        format!(
            "#{vnum}\n{keywords}~\n{short}~\nSomebody is here.\n~\n~\n2 0 0 0 S\nH 0 1 -1\n{level} 0 0 2d5+20 1d4+0\n0.0.0.0 10\n8 8 1\n"
        )
    };
    let mobs = mob(2011, "magician evil", "an evil magician", 4) + &mob(2026, "esroh hermit", "Esroh the hermit", 11);
    let ball = "#2006\nshiny crystal ball~\na shiny crystal ball~\nA ball.~\n~\n12 0 0 0 0 0 0 1 0 0 0\n0 0 0 0 0 0 0 0\n1 5 100\n";
    let rooms = "#2007\nThe Valley~\n~\n0 0 1\nS\n#2066\nThe Cottage~\n~\n0 0 1\nS\n";
    let zone = "#20\nThe Valley~\n2099 2 0 15 25 1\nM 0 2011 1 2007 100 0 0 0\nM 0 2026 1 2066 100 0 0 0\nS\n";
    folder_with(&[
        ("areas/AREA", b"valley_crushk\n"),
        ("areas/mob/valley_crushk.mob", mobs.as_bytes()),
        ("areas/obj/valley_crushk.obj", ball.as_bytes()),
        ("areas/wld/valley_crushk.wld", rooms.as_bytes()),
        ("areas/zon/valley_crushk.zon", zone.as_bytes()),
    ])
}

/// Whether the answer is as shown, where `...` stands for anything.
fn reads_as(answer: &str, shown: &str) -> bool {
    let mut pieces = shown.split("...").map(|piece| piece.trim_matches('\n'));
    let mut rest = answer.strip_prefix(pieces.next().unwrap());
    for piece in pieces {
        rest = rest.and_then(|rest| Some(rest.split_once(piece)?.1));
    }
    rest.is_some_and(|rest| rest.trim().is_empty() || shown.trim_end().ends_with("..."))
}

fn type_in(mud: &Path, command: &str, shown: &str) {
    let mut words = command.split(' ');
    assert_eq!(words.next(), Some("studioproc"));
    let typed: String = shown.split_inclusive('\n').filter_map(|line| line.strip_prefix(PROMPT)).collect();
    let (status, answer) = run_with_input(mud, &words.collect::<Vec<_>>(), &typed);
    assert!(reads_as(&answer, shown), "`{command}` should answer\n{shown}\nbut answers\n{answer}");
    assert_eq!(status == 0, !shown.starts_with("error") && !shown.starts_with("CHEATED"), "{answer}");
}

#[test]
fn the_tutorial_works_as_written() {
    let tutorial = fs::read_to_string(project().join("docs/tutorial.md")).unwrap();
    let valley = valley();
    let mud = valley.path();
    fs::create_dir(mud.join("areas/trg")).unwrap();
    for (label, body) in tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        if let Some((_, name)) = label.split_once(" file=") {
            fs::write(mud.join(name), body).unwrap();
        } else if let Some((_, name)) = label.split_once(" change=") {
            let marked =
                |mark| -> String { body.split_inclusive('\n').filter_map(|line| line.strip_prefix(mark)).collect() };
            let text = fs::read_to_string(mud.join(name)).unwrap();
            assert_eq!(text.matches(&marked("- ")).count(), 1, "{body}");
            fs::write(mud.join(name), text.replace(&marked("- "), &marked("+ "))).unwrap();
        } else if label == "console" {
            for exchange in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = exchange.split_once('\n').unwrap();
                type_in(mud, command, shown);
            }
        }
    }
    assert!(fs::read_to_string(mud.join("areas/world.trg")).unwrap().contains("T OFFER 2006\n"));
}
