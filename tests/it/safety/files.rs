//! The commands' limits, and files as people save them.

use std::fs;
use std::path::Path;
use std::process::Command;

use studioproc::lang::limits::{DIAGNOSTICS, FILE_BYTES, LINE_BYTES};
use studioproc::stub::{Entry, Sheet, on_game_thread};

use super::boot::boot;
use crate::hamlet::Hamlet;

/// The exit status and all that was printed, under a cap on memory that is less than the largest file.
fn capped(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new("sh")
        .args(["-c", "ulimit -d 49152 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_studioproc")])
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

const PLAY: &str = "== play\nplayer Ann in 100\n";

#[test]
fn a_file_over_64_mib_is_refused_without_being_read() {
    for (file, arguments, status) in [
        ("areas/trg/mine.trg", &["check"][..], 2),
        ("areas/trg/mine.trg", &["build"], 1),
        ("areas/trg/mine.trg", &["test", "a.scenario", "--mud", "."], 2),
        ("areas/AREA", &["check"], 2),
        ("areas/AREA", &["build"], 1),
        ("a.scenario", &["test", "a.scenario"], 2),
    ] {
        let hamlet = Hamlet::new();
        hamlet.write("a.scenario", PLAY);
        fs::File::create(hamlet.root().join(file)).unwrap().set_len(FILE_BYTES + 1).unwrap();
        let (code, said) = capped(&hamlet.root(), arguments);
        assert!(code == Some(status) && said.contains("64 MiB"), "{arguments:?} on {file}: {code:?} {said}");
    }
}

#[test]
fn every_command_takes_a_line_of_8190_bytes_and_refuses_a_longer_one() {
    for (length, fits) in [(LINE_BYTES, true), (LINE_BYTES + 1, false), (4 << 20, false)] {
        let hamlet = Hamlet::new();
        hamlet.write("a.scenario", PLAY);
        hamlet.write("areas/trg/mine.trg", format!("#210 M\nT DEATH\necho {}\r\n~\nS\n", "x".repeat(length - 5)));
        for arguments in [&["check"][..], &["test", "a.scenario", "--mud", "."], &["build"]] {
            let (code, said) = capped(&hamlet.root(), arguments);
            // `test` keeps 1 for a play that fails.
            let refusal = if arguments[0] == "test" { 2 } else { 1 };
            assert_eq!(code, Some(if fits { 0 } else { refusal }), "{arguments:?}, {length} bytes: {said}");
            assert!(said.len() < 3000 && (fits || said.contains("mine.trg:3")), "{arguments:?}: {said}");
        }
    }
}

#[test]
fn the_diagnostics_printed_are_capped() {
    let hamlet = Hamlet::new();
    hamlet
        .write("areas/trg/mine.trg", "#7 R\nT what\n~\nS\n".repeat(30_000))
        .write("a.scenario", "what\n== what\n".repeat(30_000));
    let (code, said) = capped(&hamlet.root(), &["check"]);
    let printed = said.lines().filter(|line| line.starts_with("error")).count();
    assert!(code == Some(1) && (DIAGNOSTICS..DIAGNOSTICS + 3).contains(&printed), "{code:?}, {printed} errors");
    let (code, said) = capped(&hamlet.root(), &["test", "a.scenario"]);
    assert!(code == Some(2) && said.lines().count() < 60, "{code:?} {said}");
}

/// A way of saving a file. The text is Latin-1 in the last, and UTF-8 in the others.
type Saving = (&'static str, fn(&str) -> Vec<u8>);

fn each_line(text: &str, change: fn(&str) -> String) -> Vec<u8> {
    text.lines().map(|line| change(line) + "\n").collect::<String>().into()
}

/// The words of a line before its text: quoted, typed or spoken.
fn change_words(line: &str, change: fn(&str) -> String) -> String {
    let end = ["\"", ">", "say ", "echo "].iter().filter_map(|mark| Some(line.find(mark)? + mark.len())).min();
    let (words, text) = line.split_at(end.unwrap_or(line.len()));
    change(words) + text
}

const SAVINGS: [Saving; 11] = [
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("joined files, each with a mark", |text| format!("\u{feff}{}", text.replace("\nS\n", "\nS\n\u{feff}")).into()),
    ("tabs", |text| each_line(text, |line| change_words(line, |words| words.replace(' ', "\t")))),
    ("indentation", |text| each_line(text, |line| format!(" \t {line}"))),
    ("trailing blanks", |text| each_line(text, |line| format!("{line} \t"))),
    ("upper case", |text| each_line(text, |line| change_words(line, str::to_uppercase))),
    ("lower case", |text| each_line(text, |line| change_words(line, str::to_lowercase))),
    ("no last newline", |text| text.trim_end().into()),
    ("all that Windows does", |text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")).into()),
    ("Latin-1", |text| text.chars().map(|letter| letter as u8).collect()),
];

const TRIGGERS: &str = "* for the caf\u{e9}\n#100 R\nT SPEECH hello\nif level > 1\nwhen ispc\necho Caf\u{e9} is open.\nend\n\
    add Visits 1\n~\nS\n#101 R\nT LIKE 100\n~\nT CMD pull\nif counter visits > 0\necho Again, $n.\nblock\n~\nS\n";

const SCENARIO: &str = "* for the caf\u{e9}\n== play\nplayer Ann in 101 level 5\nAnn> say hello\n\
    expect Ann sees \"Caf\u{e9} is open.\"\nAnn> pull\nexpect Ann sees \"Again\"\nexpect log \"3 records\"\n";

#[test]
fn boot_reads_a_file_as_the_clean_one_however_it_was_saved() {
    let transcript = |file: Vec<u8>| {
        let mut mud = boot(Some(&file));
        let ann = mud.login(b"Ann", 101, &Sheet::player()).unwrap();
        mud.type_line(ann, b"say hello");
        mud.type_line(ann, b"pull");
        let text = |entry| if let Entry::Output(_, text) | Entry::Log(text) = entry { text } else { Vec::new() };
        let bytes: Vec<_> = mud.take_journal().into_iter().flat_map(text).collect();
        String::from_utf8(bytes).unwrap_or_else(|latin| latin.into_bytes().into_iter().map(char::from).collect())
    };
    on_game_thread(move || {
        let file = format!("{TRIGGERS}#~\n");
        let clean = transcript(file.clone().into());
        assert!(["2 records", "Caf\u{e9} is open.", "Again, Ann."].iter().all(|text| clean.contains(text)), "{clean}");
        for (saving, save) in SAVINGS {
            assert_eq!(transcript(save(&file)), clean, "{saving}");
        }
    });
}

#[test]
fn build_check_and_test_read_files_as_the_clean_ones_however_they_were_saved() {
    let results = |save: fn(&str) -> Vec<u8>| {
        let hamlet = Hamlet::new();
        hamlet.write("areas/AREA", save("* the caf\u{e9}\nvillage *1\n*closed\nmine\n"));
        hamlet.write("areas/trg/village.trg", save(TRIGGERS)).write("a.scenario", save(SCENARIO));
        hamlet.write("areas/trg/mine.trg", save("#210 M\nT DEATH\necho Alas.\n~\nS\n"));
        let run = |arguments: &[&str]| {
            let (code, said) = capped(&hamlet.root(), arguments);
            assert_eq!(code, Some(0), "{arguments:?}: {said}");
            // A finding quotes its line and column as they were saved.
            let said: Vec<_> = said.lines().filter(|line| !line.contains(" |") && !line.contains("-->")).collect();
            said.join("\n").replace(hamlet.root().to_str().unwrap(), "").to_lowercase()
        };
        let test = ["test", "a.scenario", "--mud", "."];
        let mut results = vec![run(&["check"]), run(&test), run(&["build"])];
        // Now only the file that `build` made is left.
        fs::remove_dir_all(hamlet.root().join("areas/trg")).unwrap();
        results.extend([run(&["check", "areas/world.trg"]), run(&test)]);
        results
    };
    let clean = results(|text| text.into());
    for (saving, save) in SAVINGS {
        println!("{saving}");
        assert_eq!(results(save), clean);
    }
}

#[test]
fn build_check_and_test_all_take_an_area_whose_lines_end_in_cr_alone() {
    let hamlet = Hamlet::new();
    hamlet.write("areas/trg/village.trg", TRIGGERS.replace('\n', "\r")).write("a.scenario", SCENARIO);
    for arguments in [&["check"][..], &["test", "a.scenario", "--mud", "."], &["build"]] {
        let (code, said) = capped(&hamlet.root(), arguments);
        assert_eq!(code, Some(0), "{arguments:?}: {said}");
    }
}
