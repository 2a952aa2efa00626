//! The `studioproc` command: builders' and maintainers' tools.

mod atlas;
mod build;
mod check;
mod completions;
mod console;
mod fmt;
mod install;
mod lsp;
mod map;
mod names;
mod paths;
mod play;
mod save;
mod show;
mod test;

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
    Check(check::Args),
    Test(test::Args),
    Play(play::Args),
    Show(show::Args),
    Map(map::Args),
    Names(names::Args),
    Fmt(fmt::Args),
    Build(build::Args),
    Install(install::Args),
    Uninstall(install::uninstall::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    match Cli::parse().command {
        Command::Check(args) => check::run(args),
        Command::Test(args) => test::run(args),
        Command::Play(args) => play::run(args),
        Command::Show(args) => show::run(args),
        Command::Map(args) => map::run(args),
        Command::Names(args) => names::run(args),
        Command::Fmt(args) => fmt::run(args),
        Command::Lsp(args) => lsp::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Build(args) => build::run(args),
        Command::Install(args) => install::run(args),
        Command::Uninstall(args) => install::uninstall::run(args),
    }
}
