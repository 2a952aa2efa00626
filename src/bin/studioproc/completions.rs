//! `studioproc completions`: Tab completion for shells.

use std::process::ExitCode;

use clap::CommandFactory;

use crate::console;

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
    console::finish(console::print(script).map(|()| true))
}
