//! Running the `studioproc` command, in a scratch folder or in the project's own.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_studioproc");

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn start(folder: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, and standard output followed by standard error.
pub fn run(folder: &Path, args: &[&str]) -> (i32, String) {
    run_with_input(folder, args, "")
}

pub fn run_with_input(folder: &Path, args: &[&str], input: &str) -> (i32, String) {
    let mut child = start(folder, args);
    // It may refuse to start, and never read this.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// `studioproc test`.
pub fn test(folder: &Path, args: &[&str]) -> (i32, String) {
    run(folder, &[&["test"], args].concat())
}

pub fn assert_passes(scenario: &str) {
    let (status, said) = test(folder_with(&[("a.scenario", scenario.as_bytes())]).path(), &["a.scenario"]);
    assert!(status == 0 && said.starts_with("ok"), "{said}");
}
