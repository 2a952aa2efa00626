//! The cookbook is clean and indexed, and the manual's table of DG Scripts has a play for each row.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::command::{project, run};

fn files(folder: &str, extension: &str) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(project().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn recipes() -> BTreeSet<PathBuf> {
    let recipes = files("examples/cookbook", "trg");
    assert!(!recipes.is_empty());
    recipes
}

fn assert_clean(paths: &[PathBuf]) {
    let paths: Vec<_> = paths.iter().map(|path| path.to_str().unwrap()).collect();
    let (status, said) = run(project(), &[&["check", "--deny-warnings"], &paths[..]].concat());
    assert_eq!(status, 0, "{paths:?}:\n{said}");
}

#[test]
fn the_cookbook_gives_no_warning_recipe_by_recipe_or_whole() {
    for recipe in recipes() {
        // The journal reads the counters of the recipes that its scenario loads beside it.
        let scenario = fs::read_to_string(recipe.with_extension("scenario")).unwrap();
        let names = scenario.lines().filter_map(|line| line.strip_prefix("file "));
        assert_clean(&names.map(|name| recipe.with_file_name(name)).collect::<Vec<_>>());
    }
    assert_clean(&[project().join("examples/cookbook")]);
}

#[test]
fn each_recipe_has_a_comment_a_scenario_with_a_cheat_and_a_row_in_the_index() {
    let index = fs::read_to_string(project().join("docs/cookbook.md")).unwrap();
    for recipe in recipes() {
        let name = recipe.file_name().unwrap().to_str().unwrap();
        assert!(fs::read_to_string(&recipe).unwrap().starts_with("* "), "{name} does not say what it does");
        let scenario = fs::read_to_string(recipe.with_extension("scenario")).unwrap();
        assert!(scenario.lines().any(|line| line == format!("file {name}")), "{name} is not loaded by its scenario");
        assert!(scenario.contains("\n== play cheat: "), "nobody tries to cheat {name}");
        assert!(index.contains(&format!("(../examples/cookbook/{name})")), "{name} is not in the index");
    }
    assert_eq!(index.matches(".trg)").count(), recipes().len());
}

#[test]
fn each_dg_trigger_type_has_a_row_and_a_play() {
    let manual = fs::read_to_string(project().join("docs/dg-scripts.md")).unwrap();
    let mut types = 0;
    for (heading, file) in [("Mob", "mobs"), ("Object", "objects"), ("Room", "rooms")] {
        let section =
            manual.split("\n## ").find(|section| section.starts_with(&format!("{heading} triggers"))).unwrap();
        let rows: Vec<_> = section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next()).collect();
        let scenario = fs::read_to_string(project().join(format!("tests/scenarios/dg/{file}.scenario"))).unwrap();
        let plays: Vec<_> =
            scenario.lines().filter_map(|line| line.strip_prefix("== play ")?.split(':').next()).collect();
        assert_eq!(rows[1..], plays, "{heading} triggers");
        types += plays.len();
    }
    assert_eq!(types, 43);
}
