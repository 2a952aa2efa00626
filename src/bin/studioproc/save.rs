//! Replacing a file in one step, so that a MUD that boots or reloads meanwhile reads a whole one.

use std::fs::Permissions;
use std::io::{self, Write};
use std::path::Path;

/// Only its owner can read the new file.
pub fn privately(path: &Path, text: &[u8]) -> io::Result<()> {
    replace(path, text, None)
}

/// For a file that exists. One that is read-only is refused.
pub fn keeping_mode(path: &Path, text: &[u8]) -> io::Result<()> {
    let mode = path.metadata()?.permissions();
    if mode.readonly() { Err(io::Error::other("it is read-only")) } else { replace(path, text, Some(mode)) }
}

fn replace(path: &Path, text: &[u8], mode: Option<Permissions>) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(text)?;
    if let Some(mode) = mode {
        file.as_file().set_permissions(mode)?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
