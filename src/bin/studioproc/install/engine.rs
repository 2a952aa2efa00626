//! The engine's sources, which the command carries so that it works outside its checkout.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

/// Where the sources go in the MUD's tree.
pub const FOLDER: &str = "studioproc";
/// Where each hooked source has its patch, under the path that the source has in `src`.
pub const PATCHES: &str = "studioproc/hooks";
/// The file that shows the folder to be ours, and so safe to replace and remove.
pub const NOTICE: &str = ".gitignore";
pub const NOTICE_TEXT: &[u8] = b"# This folder belongs to `studioproc install`, which replaces any edits.\n/target\n";

static FOLDERS: [(&str, Dir); 3] = [
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
    ("c_shim", include_dir!("$CARGO_MANIFEST_DIR/c_shim")),
    ("include", include_dir!("$CARGO_MANIFEST_DIR/include")),
];

macro_rules! top_file {
    ($name:literal) => {
        ($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $name)).as_slice())
    };
}

/// Keeps a MUD's format check, and its commit hook, off our C++.
const UNFORMATTED: (&str, &[u8]) = (".clang-format", b"DisableFormat: true\n");

/// Every file that building the archive needs, by its path within `FOLDER`. The notice is first.
pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let top =
        [(NOTICE, NOTICE_TEXT), UNFORMATTED, top_file!("Cargo.lock"), top_file!("README.md"), top_file!("build.rs")];
    let mut files: Vec<_> = top.iter().map(|(name, text)| (PathBuf::from(name), text.to_vec())).collect();
    files.push((
        "Cargo.toml".into(),
        library_manifest(&String::from_utf8_lossy(top_file!("Cargo.toml").1)).into_bytes(),
    ));
    let mut folders: Vec<_> = FOLDERS.iter().map(|(name, folder)| (Path::new(name), folder)).collect();
    while let Some((top, folder)) = folders.pop() {
        files.extend(folder.files().map(|file| (top.join(file.path()), file.contents().to_vec())));
        folders.extend(folder.dirs().map(|folder| (top, folder)));
    }
    files.retain(|(path, _)| !path.starts_with("src/bin"));
    files
}

/// The manifest without the targets whose sources stay behind, as a workspace of its own.
fn library_manifest(manifest: &str) -> String {
    let mut kept = true;
    let lines = manifest.lines().filter(|line| {
        if line.starts_with('[') {
            kept = !["[[bin]]", "[[test]]", "[[bench]]", "[[example]]", "[workspace]"].contains(&line.trim_end());
        }
        kept
    });
    lines.chain(["", "[workspace]", ""]).collect::<Vec<_>>().join("\n")
}
