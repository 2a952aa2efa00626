//! `areas/AREA`, and the files of the areas that it names.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::lang::{lines, read_file};

/// An area's files, as absolute paths. It need not have any of them.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub name: String,
    pub rooms: Option<PathBuf>,
    pub mobs: Option<PathBuf>,
    pub objects: Option<PathBuf>,
    pub zone: Option<PathBuf>,
    pub shops: Option<PathBuf>,
    pub triggers: Option<PathBuf>,
}

/// The first word of each line that is no comment.
pub fn read_area_list(bytes: &[u8]) -> Vec<String> {
    let lines = lines(bytes).flat_map(|line| line.raw.split(|&b| b == b'\r'));
    lines
        .filter_map(|line| String::from_utf8_lossy(line).split_whitespace().next().map(String::from))
        .filter(|word| !word.starts_with('*'))
        .collect()
}

/// The exact name, else the only one that differs from it in letter case.
pub fn file_for<'a>(wanted: &str, files: &'a [String]) -> Option<&'a String> {
    let alike: Vec<_> = files.iter().filter(|file| file.eq_ignore_ascii_case(wanted)).collect();
    if let [only] = alike[..] { Some(only) } else { alike.into_iter().find(|file| *file == wanted) }
}

pub(super) fn areas(folder: &Path) -> Result<Vec<Area>, String> {
    let path = folder.join("AREA");
    let list = read_file(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    if list.contains(&0) {
        return Err(format!("{}: it holds NUL bytes; if it is UTF-16, save it as UTF-8", path.display()));
    }
    let listings = ["wld", "mob", "obj", "zon", "shp", "trg"].map(|sort| {
        let entries = fs::read_dir(folder.join(sort)).into_iter().flatten().flatten();
        let mut by_lowercase = FxHashMap::<_, Vec<_>>::default();
        for file in entries.map(|entry| entry.file_name().to_string_lossy().into_owned()) {
            by_lowercase.entry(file.to_ascii_lowercase()).or_default().push(file);
        }
        (sort, by_lowercase)
    });
    let area = |name: String| {
        let [rooms, mobs, objects, zone, shops, triggers] = listings.each_ref().map(|(sort, files)| {
            let wanted = format!("{name}.{sort}");
            Some(folder.join(sort).join(file_for(&wanted, files.get(&wanted.to_ascii_lowercase())?)?))
        });
        Area { name, rooms, mobs, objects, zone, shops, triggers }
    };
    Ok(read_area_list(&list).into_iter().map(area).collect())
}
