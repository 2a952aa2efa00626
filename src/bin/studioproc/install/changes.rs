//! The files that a command means to change: listed first, then shown or made.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use super::engine;
use super::marks::{self, MAKE_MARK, SOURCE_MARK};

/// The ending of a new text that has not yet replaced its file. It is always the same, so that
/// the next run finds what an interrupted one left.
const STAGED: &str = ".studioproc-new";

/// Made in this order: dates, texts and removals, each as it was listed.
pub struct Changes {
    root: PathBuf,
    touches: Vec<PathBuf>,
    writes: Vec<(PathBuf, Vec<u8>)>,
    removals: Vec<PathBuf>,
}

pub fn is_leftover(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(STAGED.as_bytes())
}

impl Changes {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), touches: Vec::new(), writes: Vec::new(), removals: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.removals.is_empty()
    }

    /// A file that is already right keeps its date, so that `make` leaves it alone.
    pub fn write(&mut self, path: PathBuf, text: Vec<u8>) {
        self.remove(staged(&path));
        if fs::read(&path).ok().as_ref() != Some(&text) {
            self.writes.push((path, text));
        }
    }

    /// Gives a source today's date, so that `make` compiles it again.
    pub fn touch(&mut self, path: PathBuf) {
        self.touches.extend(path.is_file().then_some(path));
    }

    pub fn remove(&mut self, path: PathBuf) {
        if path.exists() && !self.removals.contains(&path) {
            self.removals.push(path);
        }
    }

    /// One line for each file and, `in_full`, the lines that it gains and loses.
    fn describe(&self, in_full: bool) -> String {
        let mut report = String::new();
        let relative = |path: &'_ PathBuf| path.strip_prefix(&self.root).unwrap_or(path).to_owned();
        let is_engine = |path: &PathBuf| {
            let path = relative(path);
            !path.starts_with(engine::PATCHES) && path.parent().is_some_and(|folder| folder.starts_with(engine::FOLDER))
        };
        if self.writes.iter().any(|(path, _)| is_engine(path)) {
            report += &format!("  unpack  {}/\n", engine::FOLDER);
        }
        for (path, text) in self.writes.iter().filter(|(path, _)| !is_engine(path)) {
            let old = fs::read(path).ok();
            report += &format!("  {}  {}\n", if old.is_some() { "change" } else { "create" }, relative(path).display());
            match old {
                _ if !in_full => {}
                _ if relative(path).starts_with(engine::PATCHES) => report += &String::from_utf8_lossy(text),
                Some(old) if path.ends_with("Makefile") => report += &difference(&old, text, MAKE_MARK),
                Some(old) => report += &difference(&old, text, SOURCE_MARK),
                None => {}
            }
        }
        for path in self.removals.iter().filter(|path| !is_engine(path)) {
            report += &format!("  remove  {}\n", relative(path).display());
        }
        report
    }

    /// Every new text is on disk before the first file is replaced, so a full disk or a
    /// read-only folder leaves the host's files as they were.
    fn make(&self) -> Result<(), String> {
        let failed = |verb: &str, path: &Path, error: io::Error| format!("cannot {verb} {}: {error}", path.display());
        for (n, (path, text)) in self.writes.iter().enumerate() {
            if let Err(error) = stage(path, text) {
                // The error to report is the first one, and the next run removes whatever stays.
                self.writes[..=n].iter().for_each(|(path, _)| drop(fs::remove_file(staged(path))));
                return Err(failed("write", path, error));
            }
        }
        for path in &self.touches {
            let touched = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
            touched.map_err(|error| failed("change the date of", path, error))?;
        }
        for (path, _) in &self.writes {
            fs::rename(staged(path), followed(path)).map_err(|error| failed("replace", path, error))?;
        }
        for path in self.removals.iter().filter(|path| path.exists()) {
            let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
            removed.map_err(|error| failed("remove", path, error))?;
        }
        Ok(())
    }
}

/// Shows or makes the changes, and reports. `done` and `idle` are for when there are some and none.
pub fn finish(changes: Result<Changes, String>, dry_run: bool, done: &str, idle: &str) -> ExitCode {
    let report = changes.and_then(|changes| {
        let list = changes.describe(dry_run);
        match (changes.is_empty(), dry_run) {
            (true, _) => Ok(idle.to_owned()),
            (false, true) => Ok(list + "Dry run; nothing was changed."),
            (false, false) => changes.make().map(|()| list + done),
        }
    });
    match report {
        Ok(report) => {
            // The work is done, even if nobody reads the report.
            let _ = writeln!(io::stdout(), "{report}");
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

/// A file is written through a symbolic link, not over it.
fn followed(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
}

pub fn staged(path: &Path) -> PathBuf {
    let mut name = followed(path).into_os_string();
    name.push(STAGED);
    name.into()
}

fn stage(path: &Path, text: &[u8]) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};

    let staged = staged(path);
    fs::create_dir_all(staged.parent().unwrap_or(Path::new(".")))?;
    // A leftover may have the permissions of a read-only file.
    let _ = fs::remove_file(&staged);
    File::create_new(&staged)?.write_all(text)?;
    if let Ok(old) = fs::metadata(path) {
        // Only root can give a file away, and only root needs to.
        let _ = chown(&staged, Some(old.uid()), Some(old.gid()));
        fs::set_permissions(&staged, old.permissions())?;
    }
    Ok(())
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
