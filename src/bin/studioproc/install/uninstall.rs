//! `studioproc uninstall`: takes out all that `install` put in.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::changes::{self, Changes};
use super::marks::{self, MAKE_MARK, SOURCE_MARK};
use super::{counters, engine, installed, tree};

/// Restore every file that `install` changed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  studioproc uninstall ~/duris --dry-run    show every line that would go
  studioproc uninstall ~/duris")]
pub struct Args {
    /// The MUD's checkout: the folder that holds src and areas
    #[arg(value_hint = clap::ValueHint::DirPath)]
    mud: PathBuf,
    /// Show what would change, and change nothing
    #[arg(long, short = 'n')]
    dry_run: bool,
}

pub fn run(args: Args) -> ExitCode {
    let (done, idle) = ("Uninstalled. Now run make in src.", "Not installed; nothing to change.");
    changes::finish(prepare(&args.mud), args.dry_run, done, idle)
}

fn prepare(mud: &Path) -> Result<Changes, String> {
    let root = tree::root(mud)?;
    let mut changes = Changes::new(&root);
    let sources = tree::source_paths(&root)?.into_iter().map(|path| (path, SOURCE_MARK));
    for (path, mark) in [(root.join("src/Makefile"), MAKE_MARK)].into_iter().chain(sources) {
        // After a plain install no source changes, and make would keep the server that it has.
        if path.ends_with("studioproc.c") {
            changes.touch(path.clone());
        }
        let text = tree::read(&path)?;
        changes.write(path, marks::strip(&text, mark).0);
    }
    installed::remove_old_headers(&root, &mut changes);
    if let Some(reason) = counters::forget(&root, &mut changes)? {
        eprintln!("note: {reason}");
    }
    if installed::owns_folder(&root) {
        // The notice goes last: if this is interrupted, the next run still knows the folder.
        let folder = root.join(engine::FOLDER);
        let notice = folder.join(engine::NOTICE);
        for file in installed::files(&root).into_iter().filter(|file| *file != notice) {
            installed::remove(&root, file, &mut changes);
        }
        changes.remove(folder.join("target"));
        changes.remove(folder);
    }
    Ok(changes)
}
