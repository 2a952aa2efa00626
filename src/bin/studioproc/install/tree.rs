//! The MUD's checkout, read once.

use std::fs;
use std::path::{Path, PathBuf};

use super::function::Function;
use super::source::{Definition, Source};

/// A body, an apology and a `return`.
const STAND_IN_STATEMENTS: usize = 3;

pub struct Tree {
    pub root: PathBuf,
    pub makefile: Vec<u8>,
    /// In path order, without the legacy engine, which leaves the build.
    pub sources: Vec<Source>,
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// The checkout's top folder, given that or its `src`.
pub fn root(mud: &Path) -> Result<PathBuf, String> {
    let full = mud.canonicalize().map_err(|error| format!("{}: {error}", mud.display()))?;
    let candidates = [Some(full.as_path()), full.parent().filter(|_| full.ends_with("src"))];
    let mut candidates = candidates.into_iter().flatten();
    if let Some(root) = candidates.clone().find(|root| root.join("src/Makefile").is_file()) {
        return Ok(root.to_owned());
    }
    Err(match candidates.find_map(makefile_template) {
        Some(template) => format!(
            "{} has no src/Makefile, only src/{template}. Copy that to src/Makefile, see that the MUD builds, and run this again",
            mud.display()
        ),
        None => format!("{} is not a Duris checkout: it has no src/Makefile", mud.display()),
    })
}

/// Some checkouts come with `Makefile.linux` and the like, and leave the choice to whoever builds them.
fn makefile_template(root: &Path) -> Option<String> {
    let names = fs::read_dir(root.join("src")).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with("Makefile.")).min_by_key(|name| (name != "Makefile.linux", name.clone()))
}

/// The C and C++ files in `src` and the folders under it.
pub fn source_paths(root: &Path) -> Result<Vec<PathBuf>, String> {
    let mut paths = Vec::new();
    let mut folders = vec![root.join("src")];
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        for entry in entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file()
                && path.extension().is_some_and(|ending| ["c", "cc", "cpp", "h"].iter().any(|known| ending == *known))
            {
                paths.push(path);
            }
        }
    }
    paths.sort();
    Ok(paths)
}

impl Tree {
    pub fn load(root: PathBuf) -> Result<Self, String> {
        let is_engine = |path: &PathBuf| ["studioproc.c", "studioproc_hooks.h"].iter().any(|name| path.ends_with(name));
        let paths = source_paths(&root)?.into_iter().filter(|path| !is_engine(path));
        let sources = paths.map(|path| read(&path).map(|text| Source::new(path, &text))).collect::<Result<_, _>>()?;
        Ok(Self { makefile: read(&root.join("src/Makefile"))?, root, sources })
    }

    pub fn show<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }

    /// The sources that are compiled, with their indices.
    pub fn code(&self) -> impl Iterator<Item = (usize, &Source)> {
        self.sources
            .iter()
            .enumerate()
            .filter(|(_, source)| source.path.extension().is_some_and(|ending| ending != "h"))
    }

    /// A function and its source's index. Of several, one that the Makefile names beats
    /// a leftover, and the overload that does the work beats those that forward to it.
    pub fn function(&self, name: &str) -> Option<(usize, Function<'_>)> {
        let named =
            self.code().flat_map(|(n, source)| source.functions.iter().map(move |definition| (n, source, definition)));
        let rank = |source: &Source, definition: &Definition| (self.is_listed(&source.path), definition.body.len());
        let (n, source, definition) = named
            .filter(|(_, source, definition)| source.is_named(definition, name))
            .max_by_key(|(_, source, definition)| rank(source, definition))?;
        Some((n, Function::parse(source, definition)))
    }

    /// The function, and its counterpart for a build without a database if that is more than a stand-in.
    pub fn versions(&self, name: &str) -> Vec<(usize, Function<'_>)> {
        let Some((n, function)) = self.function(name) else { return Vec::new() };
        let counterpart = function.source.for_files.as_deref().and_then(|source| {
            let named = source.functions.iter().filter(|definition| source.is_named(definition, name));
            let other = Function::parse(source, named.max_by_key(|definition| definition.body.len())?);
            (other.span() != function.span() && other.statements.len() > STAND_IN_STATEMENTS).then_some(other)
        });
        [Some(function), counterpart].into_iter().flatten().map(|function| (n, function)).collect()
    }

    /// Whether the host's own code calls `name`.
    pub fn calls(&self, name: &str) -> bool {
        let in_body =
            |source: &Source| source.functions.iter().any(|definition| source.has(definition.body.clone(), &[name]));
        self.code().any(|(_, source)| source.mentions(name) && in_body(source))
    }

    pub fn is_listed(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        let words = self.makefile.split(|byte| byte.is_ascii_whitespace() || b"/\\=".contains(byte));
        words
            .filter_map(|word| word.strip_prefix(stem))
            .any(|ending| matches!(ending, b".o" | b".c" | b".cc" | b".cpp"))
    }
}
