//! Replacing a file in one step, so that a MUD that boots or reloads meanwhile reads a whole one.

use std::io::{self, Write};
use std::path::Path;

/// The file keeps its permissions. A new one only its owner can read, as `make_trg` leaves it.
pub fn replace(path: &Path, text: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(text)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
