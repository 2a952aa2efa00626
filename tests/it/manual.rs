//! The manual: its examples work, its reference is complete, and its links lead somewhere.

mod word_lists;

use std::fs;
use std::path::PathBuf;

use studioproc::lang::{AnyWorld, parse};

use crate::command::{assert_passes, project};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let paths = paths.chain(["README.md", "CHANGELOG.md"].map(|name| project().join(name)));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The fenced blocks in that language, each with its page.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for (path, text) in pages() {
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        found.extend(fenced.filter(|(name, _)| name.trim() == language).map(|(_, body)| (path.clone(), body.into())));
    }
    assert!(!found.is_empty(), "the manual has no {language} block");
    found
}

fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

#[test]
fn every_trigger_example_parses_cleanly() {
    for (page, example) in blocks("trg") {
        let parsed = parse(format!("{example}#~\n").as_bytes(), &AnyWorld);
        assert_eq!(parsed.diagnostics, [], "{}:\n{example}", page.display());
    }
}

#[test]
fn every_scenario_example_passes() {
    blocks("scenario").iter().for_each(|(_, example)| assert_passes(example));
}

/// As GitHub makes them from headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        // A heading may itself be a link.
        let heading = heading.split_once("](").map_or(heading, |(text, _)| text);
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_relative_link_resolves() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let text = prose(&text);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|known| known == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_legacy_fault_has_a_line_and_a_play() {
    let page = fs::read_to_string(project().join("docs/differences.md")).unwrap();
    let files = fs::read_dir(project().join("tests/scenarios/drop-in")).unwrap();
    let plays: String = files.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    for fault in 1..=23 {
        assert!(page.contains(&format!("\n| {fault} | ")), "fault {fault} has no line");
        assert!(plays.contains(&format!("== play fault {fault}: ")), "fault {fault} has no play");
    }
}
