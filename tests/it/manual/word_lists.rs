//! The reference's tables and the editor's lists of keywords are made from the language's rows.
//!
//! `WRITE_WORD_LISTS=1 cargo test --test it word_lists` rewrites them.

use std::fs;

use studioproc::lang::*;

use crate::command::project;

fn assert_current(file: &str, remake: impl FnOnce(&str) -> String) {
    let path = project().join(file);
    let old = fs::read_to_string(&path).unwrap();
    let new = remake(&old);
    if std::env::var_os("WRITE_WORD_LISTS").is_some() {
        fs::write(&path, new).unwrap();
    } else {
        assert!(new == old, "{file} is out of date: run WRITE_WORD_LISTS=1 cargo test --test it word_lists");
    }
}

/// Replaces what lies between each `open`, a label and `then`, and the next `close`.
fn refill(text: &str, [open, then, close]: [&str; 3], mut fill: impl FnMut(&str) -> String) -> String {
    let mut pieces = text.split(open);
    let mut new = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (label, rest) = piece.split_once(then).unwrap();
        new.extend([open, label, then, &fill(label), &rest[rest.find(close).unwrap()..]]);
    }
    new
}

fn is_named(role: Role, name: &str) -> bool {
    format!("{role:?}") == name
}

fn line(cells: &[&str]) -> String {
    cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|")).replace("|  ", "| ")).collect::<String>() + "|\n"
}

fn heading(cells: &[&str]) -> String {
    line(cells) + &"|---".repeat(cells.len()) + "|\n"
}

fn row(keyword: &Keyword) -> String {
    let usage = [keyword.name, keyword.arguments].join(" ");
    let usage = usage.trim_end();
    if let (Role::Event, Some(event)) = (keyword.role, Event::from_word(keyword.name.as_bytes())) {
        let EventInfo { on, actor, block, .. } = event.info();
        let usage = format!("`{usage}`{}", if event.hook().is_some() { " †" } else { "" });
        let letters: Vec<_> = on.chars().map(String::from).collect();
        return line(&[&usage, &letters.join(" "), keyword.about, actor, block]);
    }
    let events = keyword.needs.map_or(String::new(), |need| {
        let events: Vec<_> =
            Event::ALL.iter().filter(|&&event| need.is_met_in(event)).map(|event| event.word()).collect();
        format!(" Only in `{}`.", events.join(" "))
    });
    let usage = if keyword.role == Role::Placeholder { format!("`${{{usage}}}`") } else { format!("`{usage}`") };
    line(&[&usage, &(keyword.about.to_owned() + &events)])
}

fn names() -> String {
    let changeable: Vec<_> = RoomFlag::CHANGEABLE.iter().map(|flag| flag.word()).collect();
    let changeable_of_objects: Vec<_> = ObjFlag::CHANGEABLE.iter().map(|flag| flag.word()).collect();
    let lists = [
        ("direction", Dir::WORDS),
        ("kind of move", Via::WORDS),
        ("damage type", DamageType::WORDS),
        ("saving throw", Save::WORDS),
        ("stat", Stat::WORDS),
        ("position", Position::WORDS),
        ("size", Size::WORDS),
        ("family", Family::WORDS),
        ("slot", WearSlot::WORDS),
        ("sector", Sector::WORDS),
        ("room flag", RoomFlag::WORDS),
        ("room flag that `flag` changes", &changeable),
        ("mob flag", MobFlag::WORDS),
        ("mob flag that `mobflag` changes", &MobFlag::WORDS[..MobFlag::CHANGEABLE.len()]),
        ("object flag", ObjFlag::WORDS),
        ("object flag that `flag` changes", &changeable_of_objects),
    ];
    let rows = lists.map(|(noun, words)| line(&[noun, &format!("`{}`", words.join(" "))]));
    heading(&["A", "Is one of"]) + &rows.concat()
}

#[test]
fn the_reference_has_every_row() {
    let mut unlisted: Vec<_> = keywords().collect();
    assert_current("docs/reference.md", |page| {
        refill(page, ["<!-- table: ", " -->\n", "<!-- end -->"], |label| {
            let (role, topics) = label.split_once(' ').unwrap_or((label, ""));
            let belongs =
                |row: &mut Keyword| is_named(row.role, role) && topics.split(' ').any(|topic| topic == row.topic);
            let head: &[&str] = match role {
                "Names" => return names(),
                "Event" => &["Event", "On", "Fires when", "Actor", "`block`"],
                "Condition" => &["Condition", "Holds when"],
                "Action" => &["Action", "Effect"],
                "Placeholder" => &["In text", "Becomes"],
                "Flow" | "Barrier" | "Activity" => &["Line", "Meaning"],
                _ => &[role, "Meaning"],
            };
            unlisted.extract_if(.., belongs).fold(heading(head), |table, keyword| table + &row(&keyword))
        })
    });
    assert!(unlisted.is_empty(), "the reference has no table for {unlisted:#?}");
}

/// Each list in the grammar starts with a comment that names its roles, as in `((?#Barrier Activity)deny|allow|...)`.
#[test]
fn the_editor_knows_every_row() {
    let mut unlisted: Vec<_> = keywords().collect();
    assert_current("editors/vscode/syntaxes/studioproc.tmLanguage.json", |grammar| {
        refill(grammar, ["(?#", ")", ")"], |roles| {
            let belongs = |row: &Keyword| roles.split(' ').any(|role| is_named(row.role, role));
            unlisted.retain(|row| !belongs(row));
            let mut words: Vec<_> = keywords().filter(belongs).map(|row| row.name).collect();
            words.sort_unstable();
            words.dedup();
            words.join("|")
        })
    });
    assert!(unlisted.is_empty(), "the grammar has no list for {unlisted:#?}");
}
