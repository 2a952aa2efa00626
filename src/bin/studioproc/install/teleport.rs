//! The teleport hook, which has no single home: each spell moves its target by itself.

use super::function::{BODY, Function, Kind};
use super::lines;
use super::marks::Added;
use super::pattern::{self, Names};

/// A hook for each `char_from_room` and the `char_to_room` that follows it, placed
/// before the mover is announced as gone.
pub fn hooks(function: &Function) -> Option<Vec<Added>> {
    let none = Names::new();
    let each: Option<Vec<_>> =
        function.find(BODY, "char_from_room ( @who )", &none).map(|from| hook(function, &from)).collect();
    Some(each?.concat())
}

fn hook(function: &Function, from: &pattern::Match) -> Option<Vec<Added>> {
    let source = function.source;
    let rest = from.tokens.end..function.tokens(BODY).end;
    let to = pattern::find(source, rest, "char_to_room ( @who , @room ,", &from.names).next()?;
    let (who, mut room) = (&to.names["@who"], to.names["@room"].clone());
    let mut id = function.around(from.tokens.start).next()?;

    // A destination drawn only once the mover is out of its room: a loop that draws
    // until it has one can run early, and then finds nothing left to do.
    let mut code = String::new();
    if function.writes(from.tokens.end..to.tokens.start, &room) {
        let draw = function.around(function.tokens(id).end).next()?;
        let is_draw = source.word(function.tokens(draw).start) == "while";
        (is_draw && !function.writes(function.tokens(draw).end..to.tokens.start, &room)).then_some(())?;
        code = source.text(function.tokens(draw)) + "\n";
    }

    // `if (who->in_room != room) { move }` comes after the message.
    let mut moves = String::new();
    if let Some(outer) = function.around(from.tokens.start).nth(1) {
        let start = function.tokens(outer).start;
        let is_test =
            pattern::find(source, start..start + 1, "if ( @who -> in_room != @room )", &to.names).next().is_some();
        if is_test && function.earlier(id).all(|earlier| function.is_passable(earlier)) {
            id = outer;
            moves = format!("{who}->in_room != {room} && ");
        }
    }

    let mut run = function.lead_in(id, &format!("{who} {room} {code}"));
    // `room = <no call>;` need not stop the hook: it can name that value itself.
    if let Some(stopper) = function.earlier(run[0]).next().filter(|&stopper| function.kind(stopper) == Kind::Simple) {
        let tokens = function.tokens(stopper);
        let is_copy = source.word(tokens.start) == room
            && source.word(tokens.start + 1) == "="
            && !source.has(tokens.clone(), &["(", "?", "++", "--"]);
        if is_copy && moves.is_empty() && code.is_empty() {
            let value = source.text(tokens.start + 2..tokens.end - 1);
            let earlier = function.lead_in(stopper, &format!("{who} {value}"));
            if earlier.iter().any(|&id| source.has(function.tokens(id), &["act"])) {
                (run, room) = (earlier, value);
            }
        }
    }

    // A proc returns TRUE for a command that it has dealt with.
    let leave = if function.is_void { "return;" } else { "return TRUE;" };
    code += &match function.enclosing_loop(id) {
        // The loop's list node is freed if the mover dies or its group breaks up.
        Some(the_loop) => {
            let listed =
                if source.has(function.tokens(the_loop), &["group", "gl"]) { " && sp_mover->group" } else { "" };
            format!(
                "{{ P_char sp_mover = {who}; if ({moves}STUDIOPROC_TELEPORT(sp_mover, {room})) {{ if (IS_ALIVE(sp_mover){listed}) continue; else {leave} }} }}"
            )
        }
        None => format!("if ({moves}STUDIOPROC_TELEPORT({who}, {room})) {leave}"),
    };
    lines::before(function, &run, from.tokens.start, &code)
}
