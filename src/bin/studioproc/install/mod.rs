//! `studioproc install`: puts the engine into a MUD's checkout.
//!
//! The host's files only ever gain whole lines, each ending in a mark. Installing starts
//! from the files without those lines, so it is repeatable, and uninstalling is exact.

mod changes;
mod counters;
mod engine;
mod function;
mod lex;
mod makefile;
mod marks;
mod pattern;
mod place;
mod plan;
mod sites;
mod source;
mod staff;
mod teleport;
mod tree;
pub mod uninstall;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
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
    finish(prepare(&args), args.dry_run, done, "Already installed; nothing to change.")
}

fn prepare(args: &Args) -> Result<Changes, String> {
    let tree = Tree::load(tree::root(&args.mud)?)?;
    let mut plan = Plan::new(&tree, args.plain);
    let makefile = makefile::install(&tree.makefile).map_err(|advice| plan.missing.push(advice));
    let (Ok(makefile), true) = (makefile, plan.missing.is_empty()) else {
        let advice: String = plan.missing.iter().map(|advice| format!("\n- {advice}")).collect();
        let plain = if args.plain { "" } else { ", or leave the optional hooks out with --plain" };
        return Err(format!(
            "found no safe place for these lines, so nothing was changed:\n{advice}\n\nAdd them by hand and install again{plain}."
        ));
    };
    for warning in &plan.warnings {
        eprintln!("warning: {warning}");
    }

    let src = tree.root.join("src");
    let mut changes = Changes::new(&tree.root);
    unpack_engine(&tree.root, &mut changes)?;
    changes.write(src.join("Makefile"), makefile);

    let mut is_upgrade = false;
    for (name, text) in [("studioproc.h", engine::DROP_IN_HEADER), ("studioproc_hooks.h", engine::HOOKS_HEADER)] {
        let path = src.join(name);
        let include = format!("#include \"{name}\" {}", marks::SOURCE_MARK).into_bytes();
        let is_wanted = plan.lines.values().flatten().any(|added| added.line == include);
        let old = fs::read(&path).ok();
        if old.as_ref().is_some_and(|old| !is_our_header(old)) {
            continue;
        }
        if is_wanted {
            let text = [HEADER_NOTICE, text].concat();
            is_upgrade |= old.is_some_and(|old| old != text);
            changes.write(path, text);
        } else if old.is_some() {
            forget_dependencies(&src, &mut changes);
            changes.remove(path);
        }
    }
    for (n, source) in tree.sources.iter().enumerate() {
        let lines = plan.lines.get(&n).map_or(&[][..], Vec::as_slice);
        // The flat tree's make may not know that these files read our headers.
        if is_upgrade && !lines.is_empty() {
            changes.rewrite(source.path.clone(), marks::insert(&source.plain, lines));
        } else if !lines.is_empty() || !source.marked.is_empty() {
            changes.write(source.path.clone(), marks::insert(&source.plain, lines));
        }
    }
    counters::record(&tree.root, &mut changes)?;
    Ok(changes)
}

/// The first line of a header that we put in `src`. One without it is the host's own.
const HEADER_NOTICE: &[u8] = b"/* This file belongs to `studioproc install`, which replaces any edits. */\n";

fn is_our_header(text: &[u8]) -> bool {
    text.starts_with(HEADER_NOTICE.trim_ascii_end())
}

fn is_our_folder(folder: &Path) -> bool {
    let first_line = engine::NOTICE_TEXT.split(|&byte| byte == b'\n').next().unwrap_or_default();
    fs::read(folder.join(engine::NOTICE)).is_ok_and(|text| text.starts_with(first_line))
}

fn unpack_engine(root: &Path, changes: &mut Changes) -> Result<(), String> {
    let folder = root.join(engine::FOLDER);
    let files = engine::files();
    let mut found = Vec::new();
    let mut folders = vec![folder.clone()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.is_dir() && !path.is_symlink() {
                folders.extend((!path.ends_with("target")).then_some(path))
            } else {
                found.push(path)
            }
        }
    }
    if !found.is_empty() && !is_our_folder(&folder) {
        return Err(format!(
            "{} is in the way: the engine's sources go there. Move it, then install again",
            folder.display()
        ));
    }
    // Files of an older version.
    found
        .into_iter()
        .filter(|old| !files.iter().any(|(path, _)| folder.join(path) == *old))
        .for_each(|old| changes.remove(old));
    files.into_iter().for_each(|(path, text)| changes.write(folder.join(path), text));
    Ok(())
}

/// The flat tree's `make` stops at a `.depend` that names a missing header, and writes a new one if it is gone.
fn forget_dependencies(src: &Path, changes: &mut Changes) {
    let path = src.join(".depend");
    let names_ours = |text: Vec<u8>| memchr::memmem::find(&text, b" studioproc").is_some();
    if fs::read(&path).is_ok_and(names_ours) {
        changes.remove(path);
    }
}

fn finish(changes: Result<Changes, String>, dry_run: bool, done: &str, idle: &str) -> ExitCode {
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
