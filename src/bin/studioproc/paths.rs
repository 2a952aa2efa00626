//! Finding files in folders, and naming them.

use std::fs;
use std::path::{Path, PathBuf};

/// The same for every way of naming one file, which need not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}

/// Without the working directory at its start.
pub fn nearby(path: &Path) -> PathBuf {
    let (full, here) = (identity(path), identity(Path::new(".")));
    full.strip_prefix(here)
        .map_or_else(|_| path.to_owned(), |rest| if rest == Path::new("") { ".".into() } else { rest.into() })
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A file stands for itself, whatever its name, and a folder for those with the extension in it and below it, of
/// which there must be one.
pub fn files(path: &Path, extension: &str) -> Result<Vec<PathBuf>, String> {
    if !path.metadata().map_err(|error| format!("cannot read {}: {error}", path.display()))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    walk(path, extension, &mut found)?;
    if found.is_empty() { Err(format!("there are no .{extension} files in {}", path.display())) } else { Ok(found) }
}

/// Links to folders are not followed. Names that start with a dot are editors' and other tools' own.
fn walk(folder: &Path, extension: &str, found: &mut Vec<PathBuf>) -> Result<(), String> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = entries.map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        if entry.file_type().is_ok_and(|sort| sort.is_dir()) {
            walk(&path, extension, found)?;
        } else if has_extension(&path, extension) {
            found.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}
