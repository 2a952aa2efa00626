//! `studioproc fmt`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use studioproc::lang::limits::LINE_BYTES;
use studioproc::lang::{AnyWorld, parse};

use crate::command::run;
use crate::hamlet::Hamlet;
use crate::safety::generator::{Generator, Recipe, bytes_of};

const INDENTED: &str = "\
* the gate
#110 M
T SPEECH when end
if ispc
WHEN level > 5
  * a comment
  say Pick   one,\tthen end.\x20
  pick
  option 2
    echo when

  option
    end_of_it
  end
else when level > 3
  oneof 2
  echo a
  echo b
else
  stop
end
~
S
";

fn formatted(text: impl AsRef<[u8]>) -> Vec<u8> {
    let hamlet = Hamlet::new();
    let (status, said) = run(&hamlet.write("a.trg", text).root(), &["fmt", "a.trg"]);
    assert_eq!(status, 0, "{said}");
    fs::read(hamlet.root().join("a.trg")).unwrap()
}

fn indented_with(text: &str, blanks: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("{blanks}{}\n", line.trim_start()) })
        .collect()
}

#[test]
fn blocks_are_indented_and_the_file_stays_as_it_was_saved() {
    let savings: [fn(String) -> Vec<u8>; 5] = [
        String::into_bytes,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.trim_end().into(),
        |text| text.bytes().map(|byte| if byte == b'_' { 0xe9 } else { byte }).collect(),
    ];
    for (save, blanks) in savings.into_iter().flat_map(|save| ["", "\t", "   "].map(|blanks| (save, blanks))) {
        assert_eq!(formatted(save(indented_with(INDENTED, blanks))), save(INDENTED.into()), "{blanks:?}");
    }
}

#[test]
fn the_program_is_the_same_afterwards() {
    let mut blocks = 0;
    for seed in 0..20 {
        let text = Generator::new(&bytes_of(seed, 3000), Recipe::default()).game().program.text();
        let before = indented_with(&text, " \t");
        let after = String::from_utf8(formatted(&before)).unwrap();
        let meaning = |text: &str| format!("{:?}", parse(text.as_bytes(), &AnyWorld).program.records);
        assert_eq!(meaning(&before), meaning(&after));
        assert_eq!(indented_with(&after, " \t"), before);
        blocks += after.matches("\n  ").count();
    }
    assert!(blocks > 20, "only {blocks} lines were in blocks");
}

#[test]
fn an_open_block_ends_with_its_trigger_and_a_line_at_the_limit_stays() {
    let long = format!("echo {}", "x".repeat(LINE_BYTES - 5));
    let text = format!("#1 M\nT DEATH\nwhen ispc\n{long}\n~\nT FIGHT\nend\nelse\n~\nS\n#~\n   notes\n");
    assert_eq!(formatted(&text), text.as_bytes());
    assert!(formatted("when\n".repeat(10_000)).len() < 200_000);
}

#[test]
fn check_names_the_files_and_changes_none() {
    let hamlet = Hamlet::new();
    let (flat, path) = (indented_with(INDENTED, ""), hamlet.root().join("areas/trg/mine.trg"));
    assert_eq!(run(&hamlet.root(), &["fmt", "--check"]), (0, String::new()));
    hamlet.write("areas/trg/mine.trg", &flat);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
    assert_eq!(run(&hamlet.root(), &["fmt", "--check"]), (1, "areas/trg/mine.trg:6: 12 lines to indent\n".into()));
    assert_eq!(fs::read_to_string(&path).unwrap(), flat);
    assert_eq!(run(&hamlet.root(), &["fmt"]), (0, "areas/trg/mine.trg:6: 12 lines indented\n".into()));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn what_is_no_trigger_file_is_left_alone() {
    let hamlet = Hamlet::new();
    hamlet.write("wide.trg", b"\xff\xfe \0#\0").write("a.scenario", " == play\n");
    for (file, reason) in [("wide.trg", "save it as UTF-8"), ("a.scenario", "it is a scenario")] {
        let (status, said) = run(&hamlet.root(), &["fmt", file]);
        assert!(status == 2 && said.contains(reason), "{said}");
    }
}
