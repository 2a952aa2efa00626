//! Reading C sources for what only their text can tell.

use std::fs;
use std::path::{Path, PathBuf};

use crate::tokens;

/// The files in a folder and in those directly under it, the folder's own first.
pub struct Sources {
    pub paths: Vec<PathBuf>,
}

impl Sources {
    pub fn list(top: &Path) -> Result<Self, String> {
        let entries = |folder: &Path| -> Result<Vec<PathBuf>, String> {
            let entries = fs::read_dir(folder).map_err(|e| format!("{}: {e}", folder.display()))?;
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            paths.sort();
            Ok(paths)
        };
        let (folders, mut paths): (Vec<_>, Vec<_>) = entries(top)?.into_iter().partition(|path| path.is_dir());
        paths.extend(folders.iter().flat_map(|folder| entries(folder).unwrap_or_default()));
        Ok(Self { paths })
    }

    pub fn of_shim() -> Result<Self, String> {
        Self::list("c_shim".as_ref())
    }

    pub fn named(&self, name: &str) -> Option<&PathBuf> {
        self.paths.iter().find(|path| path.ends_with(name))
    }

    pub fn headers(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "h"))
    }

    /// What these files name in `#include "..."`.
    pub fn includes(&self) -> Vec<String> {
        let words: Vec<_> = self.paths.iter().flat_map(|path| words(path)).collect();
        let names = words.windows(2).filter(|pair| pair[0] == "include").filter_map(|pair| pair[1].strip_prefix('"'));
        names.map(|name| name.trim_end_matches('"').to_owned()).collect()
    }

    /// The number that opens each row of an array of structs, in whichever source defines it.
    pub fn first_column(&self, array: &str) -> Option<Vec<u32>> {
        let mentions = |path: &&PathBuf| {
            path.extension().is_some_and(|ending| ending == "c")
                && fs::read(path).is_ok_and(|text| memchr::memmem::find(&text, array.as_bytes()).is_some())
        };
        self.paths.iter().filter(mentions).find_map(|path| {
            let words = words(path);
            let open = words.windows(5).position(|head| head == [array, "[", "]", "=", "{"])? + 4;
            println!("cargo::rerun-if-changed={}", path.display());
            let mut depth = 0;
            let mut column = Vec::new();
            for pair in words[open..].windows(2).take_while(|pair| pair[0] != ";") {
                depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
                column.extend(pair[1].parse::<u32>().ok().filter(|_| pair[0] == "{" && depth == 2));
            }
            Some(column)
        })
    }

    /// The words in the bodies of every overload of a function. Cargo builds again when that file changes.
    pub fn function(&self, file: &str, name: &str) -> Option<Vec<String>> {
        let path = self.named(file)?;
        println!("cargo::rerun-if-changed={}", path.display());
        let words = words(path);
        let past = |open: usize, pair: [&str; 2]| {
            let mut depth = 0;
            let length = words[open..].iter().position(|word| {
                depth += i32::from(word == pair[0]) - i32::from(word == pair[1]);
                depth == 0
            });
            length.map_or(words.len(), |length| open + length + 1)
        };
        let is = |at: usize, word: &str| words.get(at).is_some_and(|found| found == word);
        let heads = (0..words.len()).filter(|&at| is(at, name) && is(at + 1, "("));
        let opens = heads.map(|at| past(at + 1, ["(", ")"])).filter(|&open| is(open, "{"));
        let body: Vec<_> = opens.flat_map(|open| &words[open..past(open, ["{", "}"])]).cloned().collect();
        (!body.is_empty()).then_some(body)
    }
}

/// A file's tokens, without line breaks. One that cannot be read has none; the compiler will say why.
pub fn words(path: &Path) -> Vec<String> {
    let text = fs::read(path).unwrap_or_default();
    let words = tokens::spans(&text).map(|span| &text[span]).filter(|word| *word != b"\n");
    words.map(|word| String::from_utf8_lossy(word).into_owned()).collect()
}
