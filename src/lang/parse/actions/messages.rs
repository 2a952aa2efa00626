//! The actions that print a builder's text.

use super::super::text::Codes;
use super::*;

#[rustfmt::skip]
pub const ROWS: &[Row<Action>] = &[
    action("say", "<text>", NONE, "A mob says it, unless it is helpless. An object prints `<Name> says '<text>'`, and a room prints the text.", "say @text", |a| Ok(Op::Say(spoken(a, Codes::Basic)?))),
    action("emote", "<text>", NONE, "A mob or object prints `<Name> <text>`, and a room prints the text.", "emote @text", |a| Ok(Op::Emote(spoken(a, Codes::Emote)?))),
    action("echo", "<text>", NONE, "Prints to the room.", "echo @text", |a| Ok(Op::Echo(a.rest_as_text(Codes::Basic)?))),
    action("zecho", "<text>", NONE, "Prints to the zone.", "zecho @text", |a| Ok(Op::ZoneEcho(a.rest_as_text(Codes::Basic)?))),
    action("send", "<who> <text>", NONE, "Prints to them only.", "send @who @text", |a| Ok(Op::Send(a.who()?, a.rest_as_text(Codes::Basic)?))),
    action("tell", "<who> <text>", NONE, "They alone read `<Name> tells you '<text>'`, wherever they are, unless the mob is helpless. From a room, they read just the text.", "tell @who @text", tell),
    action("around", "<who>[,<who>]... <text>", NONE, "Prints to everybody in their room but them.", "around @who @text|around @who,@who @text", |a| Ok(Op::Around(a.who_list()?, a.rest_as_text(Codes::Basic)?))),
    action("show", "<room> [on <who>]", DISTURBS, "They see that room and who is in it, as through a window, if they would on standing there.", "show @roomvalue@on", |a| Ok(Op::Show(a.vnum_value(Kind::Room)?, a.who_or(Who::Actor)?))),
];

fn tell(a: &mut Args) -> Outcome<Op> {
    if a.cx.kind == Kind::Room {
        return Ok(Op::Send(a.who()?, a.rest_as_text(Codes::Basic)?));
    }
    let literal = |text: &[u8]| Part::Literal(text.into());
    let who = a.who()?;
    let mut parts =
        vec![Part::Capital, literal(b"&+W"), Part::Character(Who::Me, Form::Name), literal(b"&+W tells you '")];
    match a.rest_as_text(Codes::Basic)? {
        Text::Plain(words) => parts.push(literal(&words)),
        Text::Parts(words) => parts.extend(words.into_iter().filter(|part| *part != Part::Capital)),
    }
    parts.push(literal(b"&+W'&n"));
    Ok(Op::Tell(who, Text::Parts(parts.into())))
}

fn spoken(a: &mut Args, codes: Codes) -> Outcome<Text> {
    let by_mob = a.cx.kind == Kind::Mob;
    let text = a.rest_as_text(if by_mob { codes } else { Codes::Basic })?;
    if by_mob {
        a.fits_command()?;
    }
    Ok(text)
}
