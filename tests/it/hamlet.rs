//! A scratch copy of the tiny MUD in `tests/fixtures/hamlet`.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Hamlet(tempfile::TempDir);

fn copy(from: &Path, to: &Path, change: &dyn Fn(Vec<u8>) -> Vec<u8>) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()), change);
        } else {
            fs::write(to.join(entry.file_name()), change(fs::read(entry.path()).unwrap())).unwrap();
        }
    }
}

impl Hamlet {
    pub fn original() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/hamlet")
    }

    pub fn new() -> Self {
        Self::saved_as(&|bytes| bytes)
    }

    /// With every file passed through `change`.
    pub fn saved_as(change: &dyn Fn(Vec<u8>) -> Vec<u8>) -> Self {
        let hamlet = Self(tempfile::Builder::new().prefix("a hamlet").tempdir().unwrap());
        copy(&Self::original(), &hamlet.root(), change);
        hamlet
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().canonicalize().unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        fs::write(self.root().join(name), text).unwrap();
        self
    }
}

/// With a byte-order mark and CRLF, and no last line ending.
pub fn as_on_windows(bytes: Vec<u8>) -> Vec<u8> {
    format!("\u{feff}{}", String::from_utf8(bytes).unwrap().trim_end().replace('\n', "\r\n")).into_bytes()
}
