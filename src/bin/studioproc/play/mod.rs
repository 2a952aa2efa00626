//! `studioproc play`: walk a zone at a prompt, or from a pipe.

mod console;
mod game;
mod source;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use console::{Console, Input};
use game::Game;
use source::Source;

/// Walk a zone in the stub world, typing commands and scenario steps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  studioproc play                               Open the built-in zone
  studioproc play gate.scenario                 Its world and triggers, set up as its first play is
  studioproc play --mud ~/duris --room 5100     That checkout's own world and triggers
  printf 'east\\nlook\\n' | studioproc play       Pipe the lines in

At a terminal time passes by itself; from a pipe, only as in a scenario. Saving the scenario or
a trigger file reloads the triggers. Type `help` at the prompt for the rest.

Exit status from a pipe: 0, or 1 if an expectation failed, or 2 if a line was not understood.")]
pub struct Args {
    /// A scenario that gives the world and the triggers
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: Option<PathBuf>,
    /// Take rooms, mobs, objects and names from this Duris checkout
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    mud: Option<PathBuf>,
    /// Use this trigger file instead of the scenario's or the checkout's; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    triggers: Vec<PathBuf>,
    /// Start from the first play whose title holds this text
    #[arg(long, value_name = "TEXT")]
    from: Option<String>,
    /// Start as a new player in this room
    #[arg(long, value_name = "VNUM")]
    room: Option<i32>,
    /// Imitate a host that has only the drop-in hooks
    #[arg(long)]
    plain: bool,
    /// Start with the trace on
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args) -> ExitCode {
    play(&args).map_or_else(crate::console::cannot_run, ExitCode::from)
}

fn play(args: &Args) -> Result<u8, String> {
    let source = Source::open(args)?;
    let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let console = if interactive { Console::terminal()? } else { Console::pipe() };
    let mut game = Game::start(source, console, args)?;
    loop {
        let input = game.next_input();
        game.reload_if_saved();
        match input {
            Input::Line(line) if game.obey(&line) => {}
            Input::Idle => game.idle(),
            Input::Line(_) | Input::End => return Ok(if interactive { 0 } else { game.status() }),
        }
    }
}
