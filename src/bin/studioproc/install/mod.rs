//! `studioproc install`: puts the engine into a MUD's checkout.
//!
//! The host's sources are not edited, so its own tests and its format check see what they saw before.
//! Each source that needs hooks gets a patch, which `make` applies on the way to the compiler. The
//! Makefile gains whole lines that end in a mark, so installing is repeatable and uninstalling is exact.

mod changes;
mod counters;
mod engine;
mod function;
mod installed;
mod lines;
mod makefile;
mod marks;
mod patch;
mod pattern;
mod place;
mod plan;
mod preprocess;
mod rule;
mod sites;
mod source;
mod staff;
mod symbols;
mod teleport;
mod tree;
pub mod uninstall;

use std::path::PathBuf;
use std::process::ExitCode;

use changes::Changes;
use plan::Plan;
use tree::Tree;

/// Make a MUD's own `make` build and link this engine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  studioproc install ~/duris --dry-run    show every line that would be added
  studioproc install ~/duris              the engine, its hooks and the `triggers` command
  studioproc install ~/duris --plain      only what the legacy engine's events need")]
pub struct Args {
    /// The MUD's checkout: the folder that holds src and areas
    #[arg(value_hint = clap::ValueHint::DirPath)]
    mud: PathBuf,
    /// Leave out the optional hooks and the staff command
    #[arg(long)]
    plain: bool,
    /// Show what would change, and change nothing
    #[arg(long, short = 'n')]
    dry_run: bool,
}

pub fn run(args: Args) -> ExitCode {
    let done = "Installed. Now run make in src; it needs cargo and libclang.";
    changes::finish(prepare(&args), args.dry_run, done, "Already installed; nothing to change.")
}

fn prepare(args: &Args) -> Result<Changes, String> {
    let tree = Tree::load(tree::root(&args.mud)?)?;
    let (root, folder) = (&tree.root, tree.root.join(engine::FOLDER));
    if !installed::owns_folder(root) {
        let folder = folder.display();
        return Err(format!("{folder} is in the way: the engine's sources go there. Move it, then install again"));
    }
    let unmet = symbols::unmet(&tree);
    if !unmet.is_empty() {
        return Err(format!(
            "the server would not link, so nothing was changed:\n- {}\nTake that use out, or define the function outside studioproc.c, and install again.",
            unmet.join("\n- ")
        ));
    }
    let plan = Plan::new(&tree, args.plain)?;
    let makefile = makefile::install(&tree.makefile, !plan.added.is_empty())?;
    for warning in &plan.warnings {
        eprintln!("warning: {}", warning.replace('\n', "\n  "));
    }

    let mut files: Vec<_> = engine::files().into_iter().map(|(path, text)| (folder.join(path), text)).collect();
    let kept = |n: usize| plan.kept.get(&n).map_or(&[][..], Vec::as_slice);
    for (&n, added) in &plan.added {
        let source = &tree.sources[n];
        let name = tree.show(&source.path).to_string();
        let path = root.join(engine::PATCHES).join(format!("{}.patch", name.strip_prefix("src/").unwrap_or(&name)));
        files.push((path, patch::diff(&name, &source.plain, kept(n), added)));
    }

    let mut changes = Changes::new(root);
    for old in installed::files(root).into_iter().filter(|old| files.iter().all(|(path, _)| path != old)) {
        installed::remove(root, old, &mut changes);
    }
    files.into_iter().for_each(|(path, text)| changes.write(path, text));
    counters::record(root, &mut changes)?;
    // 0.1 wrote its hooks into the sources, from where they now move to the patches.
    for (n, source) in tree.sources.iter().enumerate().filter(|(_, source)| !source.marked.is_empty()) {
        changes.write(source.path.clone(), marks::insert(&source.plain, kept(n)));
    }
    installed::remove_old_headers(root, &mut changes);
    // Until this last file is replaced, the MUD builds as it did.
    changes.write(root.join("src/Makefile"), makefile);
    Ok(changes)
}
