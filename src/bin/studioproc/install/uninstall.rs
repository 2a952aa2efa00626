//! `studioproc uninstall`: takes out all that `install` put in.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::changes::Changes;
use super::marks::{self, MAKE_MARK, SOURCE_MARK};
use super::{counters, engine, tree};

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
    super::finish(
        prepare(&args.mud),
        args.dry_run,
        "Uninstalled. Now run make in src.",
        "Not installed; nothing to change.",
    )
}

fn prepare(mud: &Path) -> Result<Changes, String> {
    let root = tree::root(mud)?;
    let src = root.join("src");
    let mut changes = Changes::new(&root);
    let sources = tree::source_paths(&root)?.into_iter().map(|path| (path, SOURCE_MARK));
    for (path, mark) in [(src.join("Makefile"), MAKE_MARK)].into_iter().chain(sources) {
        let text = tree::read(&path)?;
        if super::is_our_header(&text) {
            super::forget_dependencies(&src, &mut changes);
            changes.remove(path);
        } else if path.ends_with("studioproc.c") && !changes.is_empty() {
            // After a plain install no source changes, and make would keep the server that it has.
            changes.rewrite(path, text);
        } else {
            changes.write(path, marks::strip(&text, mark).0);
        }
    }
    let folder = root.join(engine::FOLDER);
    if super::is_our_folder(&folder) {
        changes.remove(folder);
    }
    if let Some(reason) = counters::forget(&root, &mut changes)? {
        eprintln!("note: {reason}");
    }
    Ok(changes)
}
