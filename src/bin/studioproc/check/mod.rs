//! `studioproc check`: finds the mistakes in trigger files without booting a MUD.

pub mod files;
pub mod shown;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use studioproc::area::Checkout;
use studioproc::lang::lints::Report;
use studioproc::lang::{Table, Vocabulary};

use crate::console::{self, wants_colour};
use files::FileSet;

/// Find the mistakes in trigger files, without booting the MUD
#[derive(clap::Args)]
#[command(after_help = "\
Files are checked together, as the MUD would load them. Inside a MUD's checkout,
vnums, exits, commands, spells and the other areas' triggers are taken into account.

Exit status: 0 if there are no errors, 1 if there are, 2 if the check could not run.

Examples:
  studioproc check areas/trg/kobold.trg       one area
  studioproc check                            every trigger file of the checkout that you are in
  studioproc check draft.trg --mud ~/duris    a file that is kept elsewhere
  studioproc check --each examples            files that have nothing to do with each other
  studioproc check --deny-warnings --format json")]
pub struct Args {
    /// Trigger files, or folders of .trg files [default: the checkout's, else this folder's]
    #[arg(value_name = "FILE_OR_FOLDER", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The MUD's checkout [default: the one that holds the files, or that you are in]
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    mud: Option<PathBuf>,
    /// Do not look for a checkout
    #[arg(long, conflicts_with = "mud")]
    no_mud: bool,
    /// Check each file apart from the others named
    #[arg(long)]
    each: bool,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Exit with status 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each problem with its line underlined
    Human,
    /// One JSON object, for tools
    Json,
}

/// The findings of a whole run.
#[derive(Default)]
pub struct Outcome {
    /// Each finding's `file` is an index into `names`.
    pub report: Report,
    pub names: Vec<String>,
    pub checked: usize,
    pub mud: Option<PathBuf>,
    /// What could not be checked.
    pub notes: Vec<String>,
}

pub fn run(args: Args) -> ExitCode {
    console::finish(check(&args).and_then(|outcome| {
        console::print(match args.format {
            Format::Human => shown::for_people(&outcome, wants_colour(&io::stdout())),
            Format::Json => shown::as_json(&outcome),
        })?;
        Ok(outcome.report.errors == 0 && !(args.deny_warnings && outcome.report.warnings > 0))
    }))
}

/// What `check` would print of these files of a checkout, if it finds anything.
pub fn problems_for_stderr(mud: &Path, paths: Vec<PathBuf>) -> Result<Option<String>, String> {
    let (mud, format) = (Some(mud.into()), Format::Human);
    let outcome = check(&Args { paths, mud, no_mud: false, each: false, format, deny_warnings: false })?;
    let any = outcome.report.errors + outcome.report.warnings > 0;
    Ok(any.then(|| shown::for_people(&outcome, wants_colour(&io::stderr()))))
}

fn check(args: &Args) -> Result<Outcome, String> {
    let here = Path::new(".");
    let root = || args.paths.iter().map(PathBuf::as_path).chain([here]).find_map(Checkout::root_of);
    let mud = args.mud.clone().or_else(|| root().filter(|_| !args.no_mud));
    let mud = mud.map(|folder| Checkout::open(&folder)).transpose()?.map(Checkout::without_descriptions);
    let default = [mud.as_ref().map_or(here, Checkout::root).to_owned()];
    let named = files::named(if args.paths.is_empty() { &default } else { &args.paths })?;

    let mut outcome = Outcome { checked: named.len(), ..Outcome::default() };
    for group in named.chunks(if args.each { 1 } else { named.len() }) {
        let set = FileSet::gather(group, mud.as_ref(), &|_| None)?;
        mud.iter().for_each(Checkout::preload);
        outcome.add(set.check(mud.as_ref()), set.files.into_iter().map(|file| file.name));
    }
    match &mud {
        None => outcome.notes.push(
            "vnums, exits, commands, spells, classes, races and flags were not checked; add --mud <the MUD's folder>"
                .into(),
        ),
        Some(mud) => {
            if let Some(problem) = mud.unreadable().into_iter().next() {
                return Err(format!("cannot read {problem}"));
            }
            let missing: Vec<_> = Table::ALL.into_iter().filter(|&t| mud.names(t).is_none()).map(Table::noun).collect();
            if !missing.is_empty() {
                let missing = missing.join(", ");
                outcome.notes.push(format!("these were not checked, as the MUD's src has no list of them: {missing}"));
            }
            outcome.mud = Some(mud.root().to_owned());
        }
    }
    // Freeing a whole world takes longer than checking an area, and the process is about to end.
    std::mem::forget(mud);
    Ok(outcome)
}

impl Outcome {
    fn add(&mut self, mut more: Report, names: impl Iterator<Item = String>) {
        more.findings.iter_mut().for_each(|finding| finding.file += self.names.len());
        self.names.extend(names);
        self.report.merge(more);
    }
}
