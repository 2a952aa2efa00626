//! What the commands share: finding the MUD's checkout, and printing an answer.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use studioproc::area::Checkout;

#[derive(clap::Args)]
pub struct MudFolder {
    /// The MUD's checkout [default: the one that you are in]
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    mud: Option<PathBuf>,
}

impl MudFolder {
    pub fn open(&self) -> Result<Checkout, String> {
        let folder = self.mud.clone().or_else(|| Checkout::root_of(Path::new(".")));
        Checkout::open(&folder.ok_or("you are not in a MUD's checkout; add --mud <the MUD's folder>")?)
    }
}

/// One character for each character of `bytes`, and none that a terminal would act on.
/// A byte that is not UTF-8 is shown as Latin-1.
pub fn printable(bytes: &[u8]) -> String {
    let characters =
        bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&b| b.into())));
    characters.map(|c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

pub fn wants_colour(output: &impl IsTerminal) -> bool {
    output.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// As in `1 room` and `2 rooms`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A reader that has left, such as `head`, is no failure.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), String> {
    match io::stdout().write_all(text.as_ref()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// The exit status is 0 for `true`, 1 for `false`, and 2 if the command could not run.
pub fn finish(outcome: Result<bool, String>) -> ExitCode {
    outcome.map_or_else(cannot_run, |success| ExitCode::from(u8::from(!success)))
}

pub fn cannot_run(message: String) -> ExitCode {
    message.lines().for_each(|line| eprintln!("error: {}", printable(line.as_bytes())));
    ExitCode::from(2)
}
