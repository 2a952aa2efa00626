//! The actions on counters, cooldowns and memories.

use super::super::cursor::Fault;
use super::*;

#[rustfmt::skip]
pub const ROWS: &[Row<Action>] = &[
    action("set", "<name> <amount> [on <holder>]", NONE, "Sets a counter; by default self's. The amount may have a minus, and a percentage is of the counter itself.", "set @name @sum@holder", |a| change(a, None, Op::Set)),
    action("add", "<name> <amount> [on <holder>]", NONE, "Adds to a counter, likewise.", "add @name @sum@holder", |a| change(a, None, Op::Add)),
    action("rset", "<vnum> <name> <amount>", NONE, "Sets a counter of the newest live mob or object of that vnum. If the vnum is both, it means the mob.", "rset @mobvalue @name @sum", |a| remote(a, Op::Set)),
    action("radd", "<vnum> <name> <amount>", NONE, "Adds to such a counter.", "radd @obj @name @sum", |a| remote(a, Op::Add)),
    action("cool", "<name> <secs> [on <holder>]", NONE, "Starts the cooldown of that name, or with 0 ends it; by default self's. For one that is `per actor`, add `on actor`.", "cool @name @time@holder", |a| {
        let (name, pulses) = (a.cooldown_name()?, a.time()?);
        Ok(Op::Cool(NamedCooldown { name, on: a.holder()? }, pulses))
    }),
    action("remember", "[<who>]", NONE, "This instance remembers that player.", "remember|remember @who", |a| Ok(Op::Remember(a.who_or(Who::Actor)?))),
    action("forget", "[<who>|all]", NONE, "It forgets them. In an event without an actor, the default is `all`.", "forget|forget all|forget @who", |a| {
        let everybody = a.eat("all") || a.done() && !a.cx.event.has_actor();
        Ok(Op::Forget(if everybody { None } else { Some(a.who_or(Who::Actor)?) }))
    }),
];

fn change(a: &mut Args, on: Option<Target>, op: fn(Counter, Value) -> Op) -> Outcome<Op> {
    let (key, by) = (a.label(Expected::Counter)?, a.signed_amount()?);
    let on = if on.is_some() { on } else { a.holder()? };
    if on.is_none() && a.is_at(&super::super::targets::ANYTHING) {
        a.word();
        return Err(a.fault(format!("write 'on' before {}", a.quoted())));
    }
    let counter = Counter { key, on: on.unwrap_or(Target::Me) };
    a.note(Use::Writes(counter));
    Ok(op(counter, by))
}

fn remote(a: &mut Args, op: fn(Counter, Value) -> Op) -> Outcome<Op> {
    if a.at_formula() {
        let vnum = a.computed_vnum()?;
        return change(a, Some(Target::Newest(vnum)), op);
    }
    let vnum = a.number("a mob or object vnum", 0, i32::MAX);
    let vnum = vnum.map_err(|fault| Fault { expected: Some(Expected::Vnum(Kind::Mob)), ..*fault })?;
    let kind = [Kind::Mob, Kind::Obj].into_iter().find(|&kind| a.cx.vocabulary.exists(kind, vnum));
    let kind = kind.ok_or_else(|| a.fault(format!("there is no mob or obj with vnum {vnum}")))?;
    a.mention(Subject::Vnum(kind, vnum));
    change(a, Some(Target::Newest(Value::Fixed(vnum))), op)
}
