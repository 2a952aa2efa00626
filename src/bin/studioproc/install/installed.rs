//! What an earlier install, finished or not, has put in a checkout.

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::{self, Changes};
use super::engine;

/// The files in the engine's folder, without what cargo has built there.
pub fn files(root: &Path) -> Vec<PathBuf> {
    let top = root.join(engine::FOLDER);
    let mut found = Vec::new();
    let mut folders = vec![top.clone()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if !path.is_dir() || path.is_symlink() {
                found.push(path);
            } else if path != top.join("target") {
                folders.push(path);
            }
        }
    }
    found.sort();
    found
}

/// Whether the engine's folder may be replaced and removed. An install that was stopped
/// early has put nothing there but temporary files, which 0.1 named `.tmp` and six letters.
pub fn owns_folder(root: &Path) -> bool {
    let first_line = engine::NOTICE_TEXT.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_temporary = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        changes::is_leftover(path) || name.len() == 10 && name.starts_with(b".tmp")
    };
    fs::read(root.join(engine::FOLDER).join(engine::NOTICE)).is_ok_and(|text| text.starts_with(first_line))
        || files(root).iter().all(is_temporary)
}

/// Removes one of `files`. A source that loses its patch must be compiled again.
pub fn remove(root: &Path, file: PathBuf, changes: &mut Changes) {
    if let Ok(patch) = file.strip_prefix(root.join(engine::PATCHES)) {
        changes.touch(root.join("src").join(patch.with_extension("")));
    }
    changes.remove(file);
}

/// Removes the headers that 0.1 put in `src`. One without this first line is the host's own.
pub fn remove_old_headers(root: &Path, changes: &mut Changes) {
    let is_ours = |text: Vec<u8>| text.starts_with(b"/* This file belongs to `studioproc install`");
    for header in ["src/studioproc.h", "src/studioproc_hooks.h"].map(|name| root.join(name)) {
        if fs::read(&header).is_ok_and(is_ours) {
            // The flat tree's `make` stops at a `.depend` that names a missing header, and writes a new one if it is gone.
            let depend = root.join("src/.depend");
            if fs::read(&depend).is_ok_and(|text| memchr::memmem::find(&text, b" studioproc").is_some()) {
                changes.remove(depend);
            }
            changes.remove(header);
        }
    }
}
