//! `studioproc completions`: Tab completion for shells.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

/// Print a script that makes a shell complete studioproc's commands with Tab
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'source <(studioproc completions bash)' >> ~/.bashrc
  echo 'source <(studioproc completions zsh)' >> ~/.zshrc
  studioproc completions fish > ~/.config/fish/completions/studioproc.fish")]
pub struct Args {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "studioproc", &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the script: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
