//! The `studioproc` command: builders' and maintainers' tools.

mod build;
mod install;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "studioproc", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Install(install::Args),
    Uninstall(install::uninstall::Args),
}

fn main() -> ExitCode {
    match Cli::parse().command {
        Command::Build(args) => build::run(args),
        Command::Install(args) => install::run(args),
        Command::Uninstall(args) => install::uninstall::run(args),
    }
}
