//! The files that a command means to change: listed first, then shown or made.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::engine;
use super::marks::{self, MAKE_MARK, SOURCE_MARK};

pub struct Changes {
    root: PathBuf,
    writes: Vec<(PathBuf, Vec<u8>)>,
    removals: Vec<PathBuf>,
}

impl Changes {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), writes: Vec::new(), removals: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.removals.is_empty()
    }

    /// A file that is already right keeps its date, so that `make` leaves it alone.
    pub fn write(&mut self, path: PathBuf, text: Vec<u8>) {
        if fs::read(&path).ok().as_ref() != Some(&text) {
            self.rewrite(path, text);
        }
    }

    pub fn rewrite(&mut self, path: PathBuf, text: Vec<u8>) {
        self.writes.push((path, text));
    }

    pub fn remove(&mut self, path: PathBuf) {
        if path.exists() && !self.removals.contains(&path) {
            self.removals.push(path);
        }
    }

    /// One line for each file and, `in_full`, the lines that it gains and loses.
    pub fn describe(&self, in_full: bool) -> String {
        let mut report = String::new();
        let relative = |path: &'_ PathBuf| path.strip_prefix(&self.root).unwrap_or(path).to_owned();
        let is_engine =
            |path: &PathBuf| relative(path).parent().is_some_and(|folder| folder.starts_with(engine::FOLDER));
        if self.writes.iter().map(|(path, _)| path).chain(&self.removals).any(is_engine) {
            report += &format!("  unpack  {}/\n", engine::FOLDER);
        }
        for (path, text) in self.writes.iter().filter(|(path, _)| !is_engine(path)) {
            let old = fs::read(path).ok();
            let verb = old.as_ref().map_or("create", |old| if old == text { "touch" } else { "change" });
            report += &format!("  {verb:6}  {}\n", relative(path).display());
            if let Some(old) = old.filter(|_| in_full) {
                report += &difference(&old, text, if path.ends_with("Makefile") { MAKE_MARK } else { SOURCE_MARK });
            }
        }
        for path in self.removals.iter().filter(|path| !is_engine(path)) {
            report += &format!("  remove  {}\n", relative(path).display());
        }
        report
    }

    /// Every new text is on disk before the first file is replaced, so a full disk or a
    /// read-only folder leaves the host's files as they were.
    pub fn make(self) -> Result<(), String> {
        let failed = |verb: &str, path: &Path, error: io::Error| format!("cannot {verb} {}: {error}", path.display());
        let mut staged = Vec::new();
        for (path, text) in &self.writes {
            // Write through a symbolic link, not over it.
            let path = path.canonicalize().unwrap_or_else(|_| path.clone());
            staged.push((stage(&path, text).map_err(|error| failed("write", &path, error))?, path));
        }
        for (file, path) in staged {
            file.persist(&path).map_err(|error| failed("replace", &path, error.error))?;
        }
        for path in &self.removals {
            let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
            removed.map_err(|error| failed("remove", path, error))?;
        }
        Ok(())
    }
}

fn stage(path: &Path, text: &[u8]) -> io::Result<tempfile::TempPath> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(text)?;
    if let Ok(old) = fs::metadata(path) {
        // Only root can give a file away, and only root needs to.
        let _ = chown(file.path(), Some(old.uid()), Some(old.gid()));
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file.into_temp_path())
}

/// The marked lines that only one of the texts has, numbered as the host wrote the file.
fn difference(old: &[u8], new: &[u8], mark: &str) -> String {
    let ((plain, old), (_, new)) = (marks::strip(old, mark), marks::strip(new, mark));
    let mut report = String::new();
    for (sign, lines, others) in [('-', &old, &new), ('+', &new, &old)] {
        for added in lines
            .iter()
            .filter(|added| !others.iter().any(|other| other.offset == added.offset && other.line == added.line))
        {
            let number = memchr::memchr_iter(b'\n', &plain[..added.offset.min(plain.len())]).count() + 1;
            report += &format!("{number:>10} {sign} {}\n", String::from_utf8_lossy(added.line.trim_ascii()));
        }
    }
    report
}
