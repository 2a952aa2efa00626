//! The actions that move things, and change exits.

use super::super::targets::{WHO, WHO_OR_WHAT};
use super::*;

#[rustfmt::skip]
pub const ROWS: &[Row<Action>] = &[
    action("transfer", "<room> [on <who>]", MOVES, "Moves them past every lock, and they look. Prints `<Name> vanishes in a swirl of mist.` and `<Name> arrives in a swirl of mist.`", "transfer @roomvalue@on", |a| {
        let room = a.vnum_value(Kind::Room)?;
        Ok(forced_move(a.who_or(Who::Actor)?, room, MoveStyle::Transfer))
    }),
    action("goto", "<room>", MOVES, "Moves this mob past every lock. Prints `<Name> departs in a swirl of mist.`, and arrives as above.", "goto @roomvalue", |a| {
        Ok(forced_move(Who::Me, mobs_way(a, "goto")?, MoveStyle::Goto))
    }),
    action("move", "<who|what> [to] <room|room-room|home|here|back|outside <ovnum>|<who>> [via <kind>] [quiet]", MOVES, "Moves objects, or characters if [the locks](movement.md) allow. `to <who>` hands an object over, if it can be taken, and brings a character to their room. Prints as `transfer` does; with a kind other than `teleport` or `home`, `<Name> leaves.` and `<Name> arrives.`", "move @target @where@how|move @target @where@how|move @target to @who", relocate),
    action("walk", "<room>", COMMANDS, "This mob takes one step along the MUD's own path to that room, unless it is fighting or hunting. It opens a door that is not locked.", "walk @roomvalue", |a| mobs_way(a, "walk").map(Op::Walk)),
    action("exit", "<room> <dir> [to <room>|<room>-<room>|none] [state <open|closed|locked|secret|blocked|unblocked>] [both]", NONE, "Changes an exit, and with `both`, the one that leads back. `to <room>` also creates a missing one, and a range means any one of its rooms. An exit without a door gets none, so players cannot open what a trigger shuts. `blocked` is the MUD's flag for levers and switches: it bars the way whatever the door does, and only `unblocked` lifts it.", "exit @roomvalue @dir @change|exit @room @dir @change both", exit),
];

fn mobs_way(a: &mut Args, action: &str) -> Outcome<Value> {
    if a.cx.kind != Kind::Mob {
        return Err(a.fault(format!("{action} moves a mob; for anything else use 'move'")));
    }
    alive(a, action)?;
    a.eat("to");
    a.vnum_value(Kind::Room)
}

fn forced_move(who: Who, room: Value, style: MoveStyle) -> Op {
    let to = Destination::Room(RoomChoice::One(room));
    Op::Move(Box::new(Move { target: Target::Who(who), to, via: Via::Teleport, style }))
}

fn relocate(a: &mut Args) -> Outcome<Op> {
    let target = a.target(&WHO_OR_WHAT)?;
    if target == Target::Me {
        if a.cx.kind == Kind::Room {
            return Err(a.fault("a room cannot move itself"));
        }
        alive(a, "move")?;
    }
    a.eat("to");
    let to = if a.eat("home") {
        Destination::Home
    } else if a.eat("here") {
        Destination::Here
    } else if a.eat("back") {
        Destination::Back
    } else if a.eat("outside") {
        Destination::Outside(a.vnum_value(Kind::Obj)?)
    } else if a.is_at(&WHO) {
        Destination::Character(a.who()?)
    } else {
        Destination::Room(a.rooms()?)
    };
    let via = if to == Destination::Home { Via::Home } else { Via::Teleport };
    let mut order = Move { target, to, via, style: MoveStyle::Move };
    while let Some(option) = a.option(&["via", "quiet"])? {
        match option {
            "via" => order.via = a.named("kind of move")?,
            _ => order.style = MoveStyle::Quiet,
        }
    }
    Ok(Op::Move(Box::new(order)))
}

fn exit(a: &mut Args) -> Outcome<Op> {
    const OPTIONS: &[&str] = &["to", "state", "both"];
    let mut exit = Exit { room: a.vnum_value(Kind::Room)?, dir: a.dir()?, to: None, state: None, both: false };
    let is_meant = |a: &Args| a.resembles(a.peek(), DoorState::WORDS) || a.is_at(&["none"]);
    while let Some(option) = if is_meant(a) { a.cursor.option(OPTIONS)? } else { a.option(OPTIONS)? } {
        match option {
            "both" => exit.both = true,
            "state" => exit.state = Some(a.named("door state")?),
            _ if a.at_value() => exit.to = Some(Some(a.rooms()?)),
            _ => exit.to = a.one_of("room vnum or word", &["none"]).map(|_| Some(None))?,
        }
    }
    Ok(Op::Exit(Box::new(exit)))
}
