//! A `== triggers` section, and the `world.trg` that it stands for.

use std::path::{Path, PathBuf};

use crate::lang::{self, limits::FILE_BYTES};

#[derive(Clone, Debug, Default)]
pub struct Triggers {
    /// The records, without the closing `#~`.
    body: Vec<u8>,
    lines: u32,
    parts: Vec<Part>,
}

/// A stretch of the body that comes from one file.
#[derive(Clone, Debug)]
struct Part {
    path: PathBuf,
    /// Lines before it, in the body and in its own file.
    before_in_body: u32,
    before_in_file: u32,
    whole_file: bool,
}

impl Triggers {
    /// A section whose records follow line `header` of the scenario at `path`.
    pub(super) fn inline(path: &Path, header: u32) -> Self {
        let part = Part { path: path.into(), before_in_body: 0, before_in_file: header, whole_file: false };
        Self { parts: vec![part], ..Self::default() }
    }

    pub(super) fn push_line(&mut self, line: &[u8]) {
        self.body.extend(line);
        self.body.push(b'\n');
        self.lines += 1;
    }

    pub fn from_files(paths: &[impl AsRef<Path>]) -> Result<Self, String> {
        let mut triggers = Self::default();
        paths.iter().try_for_each(|path| triggers.push_file(path.as_ref())).map(|()| triggers)
    }

    /// Appends a trigger file, up to its `#~` if it has one.
    pub(super) fn push_file(&mut self, path: &Path) -> Result<(), String> {
        let bytes = lang::read_file(path).map_err(|e| format!("cannot read {}: {e}", path.display()))?;
        if (self.body.len() + bytes.len()) as u64 > FILE_BYTES {
            return Err(format!("with {} the triggers pass {} MiB", path.display(), FILE_BYTES >> 20));
        }
        self.parts.push(Part { path: path.into(), before_in_body: self.lines, before_in_file: 0, whole_file: true });
        lang::lines(&bytes).take_while(|line| line.text() != b"#~").for_each(|line| self.push_line(line.raw));
        Ok(())
    }

    /// The files that it was read from, if it is made of `file` lines.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().filter(|part| part.whole_file).map(|part| &*part.path)
    }

    pub fn body(&self) -> &[u8] {
        &self.body
    }

    pub fn world_trg(&self) -> Vec<u8> {
        [&self.body[..], b"#~\n"].concat()
    }

    /// The file and line where a line of `world.trg` was written.
    pub fn origin(&self, line: u32) -> Option<(&Path, u32)> {
        let part = self.parts[..self.parts.partition_point(|part| part.before_in_body < line)].last()?;
        Some((&part.path, line - part.before_in_body + part.before_in_file))
    }
}
