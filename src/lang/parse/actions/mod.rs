//! The actions. Each file holds the rows of one table of the reference.

mod body;
mod control;
mod messages;
mod places;
mod state;
mod things;

use super::arguments::Args;
use super::cursor::Outcome;
use super::rows::{Row, Topics, rows_of};
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Op>;

/// Its hazards, and how to read it. A parser adds those that depend on the arguments to the context's.
pub type Action = (Hazards, Parser);

const NONE: Hazards = Hazards::NONE;
const DISTURBS: Hazards = Hazards::DISTURBS;
const MOVES: Hazards = DISTURBS.union(Hazards::MOVES);
const COMMANDS: Hazards = MOVES.union(Hazards::COMMANDS);
const BURNS: Hazards = DISTURBS.union(Hazards::BURNS);

const fn action(
    name: &'static str,
    arguments: &'static str,
    hazards: Hazards,
    about: &'static str,
    examples: &'static str,
    parse: Parser,
) -> Row<Action> {
    Row::new(name, arguments, about, examples, (hazards, parse))
}

pub const ACTIONS: Topics<Action> = &[
    ("text", messages::ROWS),
    ("state", state::ROWS),
    ("body", body::ROWS),
    ("things", things::ROWS),
    ("places", places::ROWS),
    ("commands", control::COMMAND_ROWS),
    ("flow", control::FLOW_ROWS),
    ("activities", control::ACTIVITY_ROWS),
];

impl Args<'_, '_, '_> {
    /// `None` if the next word is no action.
    pub fn action(&mut self) -> Option<Outcome<(Op, Hazards)>> {
        let (hazards, parse) = self.keyword(Role::Action, rows_of(ACTIONS))?;
        let word = self.last.clone();
        Some(self.whole_line(|a| {
            (a.cx.role, a.cx.hazards, a.last) = (Role::Action, hazards, word.clone());
            let op = parse(a)?;
            a.end().map(|()| (op, a.cx.hazards))
        }))
    }
}

fn alive(a: &Args, what: &str) -> Outcome<()> {
    if a.cx.event == Event::Death {
        return Err(a.fault(format!("{what} needs self alive, and in DEATH it is not")));
    }
    Ok(())
}
