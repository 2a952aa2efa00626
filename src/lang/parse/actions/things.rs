//! The actions that make, change and destroy mobs and objects.

use std::sync::LazyLock;

use super::super::targets::{WHAT, WHO, WHO_OR_WHAT};
use super::*;

#[rustfmt::skip]
pub const ROWS: &[Row<Action>] = &[
    action("mload", "<mvnum> [<n>]", DISTURBS, "Loads mobs into the room. The MUD throws a mob out of a safe room, so none is loaded or moved into one that leads to another.", "mload @mobvalue@count", |a| Ok(Op::LoadMob { vnum: loaded(a, Kind::Mob)?, count: a.how_many()? })),
    action("oload", "<ovnum> [<n>] [carried|worn <who>] [inside <ovnum>]", DISTURBS, "Loads objects onto the floor, a character, or into a container, up to 8 deep: self, else one on the floor, else one that self or the actor holds.", "oload @objvalue@count@place", load_obj),
    action("give", "<ovnum> [on <who>]", DISTURBS, "A new object appears in their hands. Prints `<Object> materializes in your hands.`", "give @objvalue@on", |a| Ok(Op::Give(loaded(a, Kind::Obj)?, a.who_or(Who::Actor)?))),
    action("take", "<ovnum> [<n>] [on <who>]", DISTURBS, "Destroys that many that they carry or wear, in a container or not; by default one.", "take @objvalue@count@on", |a| {
        Ok(Op::Take { vnum: a.any_vnum_value(Kind::Obj)?, count: a.how_many()?, from: a.who_or(Who::Actor)? })
    }),
    action("purge", "[<who>|<what>] [spill]", DISTURBS, "Removes mobs or objects, never a player or a player's corpse; by default self. With `spill`, what an object held falls out. Prints `<Mob> dissolves into wisps of nothing.` or `<Object> crumbles to dust.`", "purge|purge @target|purge @target spill", purge),
    action("die", "", Hazards::ALL, "This mob dies, with its `DEATH` and its corpse. Nobody has killed it, so nobody gains experience. A player in its shape does not die.", "die", |a| {
        if a.cx.kind != Kind::Mob {
            return Err(a.fault("only a mob can die; for an object use 'purge'"));
        }
        alive(a, "die").map(|()| Op::Die)
    }),
    action("equip", "[<what>]", MOVES, "Whoever carries it puts it on, if they have a free place for it; by default self. On a player or a pet it puts only self, and only if they could wear it. Prints `You start using <object>.`", "equip|equip @what", |a| Ok(Op::Equip(object(a, "equip")?))),
    action("unequip", "<what>", MOVES, "Takes it off whoever wears it, cursed or not, and leaves it in their inventory. Prints `You stop using <object>.`", "unequip @what", |a| Ok(Op::Unequip(object(a, "unequip")?))),
    action("flag", "<name> <on|off> [on <what>|room]", DISTURBS, "Changes a [flag](#names) of an object, by default self, or of this room. A room's lasts until a reboot.", "flag glow on|flag no_drop off on @what|flag secret on on @what|flag lit on on @what|flag locked on on @what|flag dark on on room|flag no_magic on|flag dark off", flag),
    action("mobflag", "<name> <on|off> [on <who>]", DISTURBS, "Changes a [flag](#names) of a mob, by default self, for as long as it lives: `mobflag mount on on newmob`.", "mobflag sentinel off@on|mobflag mount on on @who|mobflag hunter on@on", |a| {
        let flag = MobFlag::ALL[a.spelled_as("mob flag", &MobFlag::WORDS[..MobFlag::CHANGEABLE.len()])?];
        let on = a.one_of("word", &["off", "on"])? == 1;
        Ok(Op::MobFlag(flag, on, a.who_or(Who::Me)?))
    }),
    action("alter", "<property> <n> [on <who>|<what>] | sector <name>", DISTURBS, "[Changes](#altering) an object or a mob, by default self; or this room's ground.", "alter cost @value on @what|alter charges 2|alter dice @value on @target|alter sides 3|alter destination @roomvalue on @what|alter damroll @value on @target|alter hitroll 4|alter level @value@on|alter maxhits @value@on|alter sector field", alter),
    action("timer", "<secs> [on <what>]", DISTURBS, "The object decays after that long; by default self.", "timer @time|timer @secs on @what", |a| {
        let pulses = a.time()?;
        Ok(Op::Timer(pulses, if a.eat("on") || a.is_at(&WHAT) { a.target(&WHAT)? } else { Target::Me }))
    }),
    action("become", "<vnum>", DISTURBS, "Self turns into another mob or object, and keeps its place, belongings, counters, memory and summons. A `get` or `wear` of the old object is given up.", "become @kin|become @kin", |a| {
        may_end_self(a, "become")?;
        if a.cx.kind == Kind::Mob {
            a.cx.hazards |= Hazards::EXTRACTS;
        }
        Ok(Op::Become(a.vnum_value(a.cx.kind)?))
    }),
];

/// The vnum of what the line loads.
fn loaded(a: &mut Args, kind: Kind) -> Outcome<Value> {
    let vnum = a.vnum_value(kind)?;
    a.cx.loaded[kind as usize] = true;
    Ok(vnum)
}

fn may_end_self(a: &Args, what: &str) -> Outcome<()> {
    if a.cx.kind == Kind::Room {
        return Err(a.fault(format!("a room cannot {what} itself")));
    }
    let refused =
        a.cx.event == Event::Death || what == "purge" && matches!(a.cx.event, Event::HpBelow | Event::Damaged);
    if refused {
        return Err(a.fault(format!("{what} on self is not allowed in {}", a.cx.event.word())));
    }
    Ok(())
}

/// A word that is not understood is never passed over here, because self would go instead of what it names.
fn purge(a: &mut Args) -> Outcome<Op> {
    let target = if a.done() || a.is_at(&["spill"]) { Target::Me } else { a.target(&WHO_OR_WHAT)? };
    if target == Target::Me {
        may_end_self(a, "purge")?;
    }
    Ok(Op::Purge { target, spill: a.option(&["spill"])?.is_some() })
}

fn object(a: &mut Args, action: &str) -> Outcome<Target> {
    let target = if a.done() { Target::Me } else { a.target(&WHAT)? };
    if target == Target::Me && a.cx.kind != Kind::Obj {
        return Err(a.fault(format!("this {action} is about an object, and self is a {}", a.cx.kind.word())));
    }
    Ok(target)
}

fn flag(a: &mut Args) -> Outcome<Op> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let of_objects = ObjFlag::CHANGEABLE.iter().map(|flag| flag.word());
        of_objects.chain(RoomFlag::CHANGEABLE.iter().map(|flag| flag.word())).collect()
    });
    let found = a.spelled_as("flag", &NAMES)?;
    let on = a.one_of("word", &["off", "on"])? == 1;
    let aimed = a.eat("on");
    let flag = match found.checked_sub(ObjFlag::CHANGEABLE.len()) {
        None => Flag::Obj(ObjFlag::CHANGEABLE[found], object(a, "flag")?),
        Some(found) => {
            if aimed || !a.done() {
                a.one_of("target of a room's flag", &["room", "self"])?;
            }
            Flag::Room(RoomFlag::CHANGEABLE[found])
        }
    };
    Ok(Op::Flag(flag, on))
}

fn alter(a: &mut Args) -> Outcome<Op> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| [Property::WORDS, &["sector"]].concat());
    static GROUNDS: LazyLock<Vec<&str>> = LazyLock::new(|| Sector::FIRM.iter().map(|sector| sector.word()).collect());
    let Some(&property) = Property::ALL.get(a.one_of("thing to alter", &NAMES)?) else {
        return Ok(Op::AlterSector(Sector::FIRM[a.spelled_as("firm ground", &GROUNDS)?]));
    };
    let number = match property {
        // A shop multiplies it in 32 bits.
        Property::Cost => a.value_in("a cost in copper", 0..=10_000_000)?,
        Property::Charges => a.value_in("a number of charges", 0..=1000)?,
        Property::Destination => a.vnum_value(Kind::Room)?,
        Property::Dice | Property::Sides => a.value_in("a number", 1..=100)?,
        Property::Hitroll | Property::Damroll => a.value_in("a bonus", -100..=100)?,
        // Above that come the levels of staff.
        Property::Level => a.value_in("a level", 1..=56)?,
        Property::MaxHits => a.value_in("a number of hit points", 1..=1_000_000)?,
    };
    a.eat("on");
    let target = if a.done() { Target::Me } else { a.target(&WHO_OR_WHAT)? };
    let kind = match target {
        Target::Me => a.cx.kind,
        Target::Who(_) => Kind::Mob,
        _ => Kind::Obj,
    };
    if !property.is_of(kind) {
        let noun = ["a character", "an object", "a room"][kind as usize];
        return Err(a.fault(format!("{noun} has no {} to alter; add 'on' and what has", property.word())));
    }
    Ok(Op::Alter(property, number, target))
}

fn load_obj(a: &mut Args) -> Outcome<Op> {
    const OPTIONS: &[&str] = &["carried", "worn", "inside"];
    let (vnum, count) = (loaded(a, Kind::Obj)?, a.how_many()?);
    let mut load = LoadObj { vnum, count, holder: None, worn: false, inside: None };
    while let Some(option) = if a.is_at(&WHO) { a.cursor.option(OPTIONS)? } else { a.option(OPTIONS)? } {
        if option == "inside" {
            load.inside = Some(a.vnum_value(Kind::Obj)?);
        } else {
            load.worn = option == "worn";
            load.holder = Some(a.who()?);
        }
    }
    if load.worn {
        a.cx.hazards |= MOVES;
    }
    Ok(Op::LoadObj(Box::new(load)))
}
