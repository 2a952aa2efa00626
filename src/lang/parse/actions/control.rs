//! The actions that steer the MUD's commands, the run itself, other triggers and activities.

use super::super::targets::{ANYTHING, WHO, WHO_OR_WHAT};
use super::super::text::Codes;
use super::*;

#[rustfmt::skip]
pub const COMMAND_ROWS: &[Row<Action>] = &[
    action("block", "", NONE, "Refuses the command, deed, move or blow; see each [event](#events).", "block", |a| { a.ignore_rest(); Ok(Op::Block) }),
    action("do", "[<who>] <command>", COMMANDS, "Self, or they, run a command of the MUD. `group` and `mount` are commands too, so for those targets write `do on group ...`.", "do @command|do @who @command|do @who @forbidden|do actor say ${arg}", command),
    action("itemability", "<id>", DISTURBS, "Starts one of the MUD's item abilities, if it has them. It must be the only line of an object's `HIT` or `CMD use`.", "itemability 1", item_ability),
];

// What a signal or an activity sets off is held to the same limits as the line itself, so they have no hazards.
#[rustfmt::skip]
pub const FLOW_ROWS: &[Row<Action>] = &[
    action("stop", "", NONE, "Ends this run.", "stop", |_| Ok(Op::Stop)),
    action("wait", "<secs>", NONE, "The rest [runs later](triggers.md#waiting).", "wait @secs|wait @secs|wait @time", |a| {
        let time = a.time()?;
        a.cx.loaded = [false; 2];
        Ok(Op::Wait(time))
    }),
    action("signal", "<name> [<who>|<what>|room|zone|<vnum> <M|O|R>] [for <who>|<what>]", NONE, "Fires `T SIGNAL <name>` there, with the same actor and item; by default on self. With `for`, once for each of those, as the actor or the item, which is how to test each of a crowd alone. `room` and `zone` reach their mobs and objects too, and a vnum every instance.", "signal @signal@hearer|signal @signal@hearer|signal @signal@hearer for @target", signal),
    action("choose", "<who>|<what>|<room>-<room>|zone|exits [if <condition> [and|or <condition>]...]", NONE, "[Chooses](#choosing) one at random of those for whom the conditions hold. If there is none, the run ends.", "choose @several|choose @several if @tests|choose @what|choose inventory if @tests|choose 100-200 if @tests|choose zone|choose exits if @test", choose),
    action("at", "<room>|<room>-<room> <action>", NONE, "One action, as if self stood in that room, or in any one of those.", "at @roomvalue @action|at @room @action|at 100-103 @action", at),
];

#[rustfmt::skip]
pub const ACTIVITY_ROWS: &[Row<Action>] = &[
    action("begin", "<activity> [on <who>]", NONE, "Sets them to an activity of this record, unless they are helpless.", "begin @activity@on|begin @activity|begin dig|begin dig|begin dig", |a| {
        Ok(Op::Begin(a.label(Expected::Activity)?, a.who_or(Who::Actor)?))
    }),
    action("cancel", "[on <who>]", NONE, "Ends their activity.", "cancel@on", |a| Ok(Op::Cancel(a.who_or(Who::Actor)?))),
];

fn signal(a: &mut Args) -> Outcome<Op> {
    let name = a.label(Expected::Signal)?;
    let target = if a.done() || a.is_at(&["for"]) {
        Target::Me
    } else if a.at_value() {
        every_instance(a)?
    } else {
        a.target(&ANYTHING)?
    };
    Ok(Op::Signal(name, target, a.option(&["for"])?.map(|_| a.target(&WHO_OR_WHAT)).transpose()?))
}

fn every_instance(a: &mut Args) -> Outcome<Target> {
    const LETTERS: &[&str] = &["M", "O", "R"];
    if a.at_formula() {
        let vnum = a.computed_vnum()?;
        return Ok(Target::Every(Kind::ALL[a.one_of("record letter", LETTERS)?], vnum));
    }
    // The letter says what the vnum before it must be.
    let mut ahead = a.cursor.clone();
    ahead.word();
    let kind = Kind::ALL[ahead.one_of("record letter", LETTERS)?];
    let vnum = a.vnum(kind)?;
    a.cursor = ahead;
    Ok(Target::Every(kind, Value::Fixed(vnum)))
}

fn choose(a: &mut Args) -> Outcome<Op> {
    let candidates = if a.eat("zone") {
        Candidates::Zone
    } else if a.eat("exits") {
        Candidates::Exits
    } else if a.at_value() {
        Candidates::Rooms(a.rooms()?)
    } else {
        Candidates::Things(a.target(&WHO_OR_WHAT)?)
    };
    if candidates == Candidates::Things(Target::Me) {
        return Err(a.fault("there is only one self, so there is nothing to choose among"));
    }
    a.cx.choosing = Some(candidates.kind());
    let conditions = if a.eat("if") { a.joined_conditions() } else { Ok(Vec::new()) };
    (a.cx.choosing, a.cx.role) = (None, Role::Action);
    a.cx.chose[candidates.kind() as usize] |= !a.cx.trial;
    Ok(Op::Choose(candidates, conditions?.into()))
}

fn at(a: &mut Args) -> Outcome<Op> {
    let rooms = a.rooms()?;
    if ["at", "wait", "stop", "itemability", "walk", "swing"].iter().any(|word| a.eat(word)) {
        return Err(a.fault(format!("{} cannot follow 'at'", a.quoted())));
    }
    let row = a.keyword(Role::Action, rows_of(ACTIONS));
    let (hazards, parse) = row.ok_or_else(|| a.unknown("action", Expected::Keywords(&[Role::Action])))?;
    a.cx.hazards |= hazards;
    Ok(Op::At(rooms, Box::new(parse(a)?)))
}

fn command(a: &mut Args) -> Outcome<Op> {
    let names_who = a.is_at(&["on"]) || a.is_at(&WHO) && !a.is_at(&["group", "mount"]);
    let who = if names_who { a.who()? } else { a.involve(Who::Me) };
    let mut whole = a.cursor.clone();
    if whole.rest().is_empty() {
        return Err(whole.wanted("the command"));
    }
    Args { cursor: whole, cx: &mut *a.cx }.fits_command()?;
    let verb = a.name(Table::Verbs);
    if a.slice(a.last.clone()).windows(2).any(|pair| pair == b"${") {
        return Err(a.fault("the verb of a 'do' must be written out"));
    }
    let verb = match verb {
        Ok(verb) if !a.cx.vocabulary.privileged(verb) => Some(verb),
        Ok(verb) => {
            let why = "is privileged: the MUD gives that command a level, so this 'do' never runs";
            let instead =
                if a.look_up(Table::Verbs, b"tell") == Some(verb) { "; write 'tell <who> <text>'" } else { "" };
            a.warn(*a.fault(format!("{} {why}{instead}", a.quoted())));
            None
        }
        Err(mut fault) => {
            fault.message += ", so this 'do' never runs";
            a.warn(*fault);
            None
        }
    };
    let emotes = who == Who::Me && a.cx.kind == Kind::Mob && verb == a.look_up(Table::Verbs, b"emote");
    a.rest();
    let argument = a.last_as_text(if emotes { Codes::Emote } else { Codes::Basic })?;
    Ok(Op::Do(Box::new(Command { who, verb, argument })))
}

fn item_ability(a: &mut Args) -> Outcome<Op> {
    let hit = a.cx.event == Event::Hit;
    let on_use = a.cx.event == Event::Cmd
        && a.look_up(Table::Verbs, b"use").is_some_and(|verb| a.cx.filter == Filter::Is(verb as u64));
    if a.cx.kind != Kind::Obj || !(hit || on_use) {
        return Err(a.fault("itemability belongs in an object's HIT or CMD use"));
    }
    let argument = a.rest();
    let id = a.cx.vocabulary.item_ability(a.cx.vnum, hit, argument);
    id.map(Op::ItemAbility).map_err(|why| a.fault(format!("itemability: {why}")))
}
