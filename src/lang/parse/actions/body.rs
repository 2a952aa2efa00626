//! The actions on a character's body: damage, healing, spells and fights.

use super::super::cursor::{Fault, integer};
use super::super::targets::WHO;
use super::super::text::Codes;
use super::super::values::ANY;
use super::*;
use crate::lang::limits::{CONDITIONS, SWINGS};

#[rustfmt::skip]
pub const ROWS: &[Row<Action>] = &[
    action("damage", "<amount> [on <who>]", DISTURBS, "Damage that nothing resists. A percentage is exact. The MUD scales any other amount as it does all damage, and in Duris a player loses about a quarter of it. Prints `You are wracked by unseen forces!`", "damage @amount@on", |a| Ok(Op::Damage(a.amount()?, a.who_or(Who::Actor)?))),
    action("attack", "<amount> [on <who>] [type <t>] [scope <s>] [save <v> [half]] [cd <secs>] [hit|miss|room \"<text>\"]", DISTURBS, "[A blow](#attack) with a type, a saving throw and your own words. Without those it prints `<Name> strikes you!`", "attack @amount@blow@blow@blow", attack),
    action("swing", "[<n>] [on <who>]", BURNS.union(Hazards::COMMANDS), "Up to 10 extra blows with this wielded weapon, or this mob's; by default one, at the opponent. They are the MUD's own, so they can miss and kill. They set off no `swing`.", "swing|swing 3|swing @value@on", swing),
    action("heal", "<amount|full> [on <who>] [upto <percent>]", DISTURBS, "Restores hit points; by default self's, and up to their maximum. `upto` may be as much as 200% of that, as for a draining weapon. Prints `<Name> glows briefly with renewed vigor.`", "heal @amount@on|heal full@on|heal @amount upto 150%@on", heal),
    action("cast", "'<spell>' [<who>|none] [level <n>] [penalty <n>]", BURNS, "[Casts](#spells) at once, from a mob, object or room. `none` is no target, as for an area spell. Each point of `penalty` makes the target's saving throws against it 5% harder; at 40 hardly anybody saves.", "cast @castable|cast @castable @who|cast @castable @who level 40|cast @castable level @value|cast @castable @who penalty @value|cast earthquake none", cast),
    action("affect", "<spell> <ticks|<n>s> [on <who>] [save <v>] [apply <name> <n>]... [aff <name>]...", DISTURBS, "Adds an affect for that many of the MUD's affect ticks, or seconds: `30s`, `level * 2 seconds`. Skipped if they have it already, or save. The name of a skill will do too (`studioproc names skills`), but not `racechange` or `draconic apotheosis`.", "affect @spell 2@effect@effect|affect @spell 3s@effect@effect|affect @spell @value seconds@effect", affect),
    action("unaffect", "<spell> [mine] [on <who>]", DISTURBS, "Removes it. With `mine`, only if this record, or one that it is `LIKE`, put it there; a spell that was cast stays.", "unaffect @spell@on|unaffect @spell mine@on", unaffect),
    action("adjust", "<coins|align|exp|mana|moves|stat> <amount> [on <who>] [from <who>]", DISTURBS, "Adds, or with a minus takes; a percentage is of what they have. Coins are copper, and stop at 0. With `from`, the coins come out of that purse, as far as it goes: `adjust coins 10% on self from actor`. A [stat](#names) changes for good, within 1 to 100, and its loss never kills: `adjust str 1`.", "adjust @pool @sum@on|adjust luck @sum@on|adjust con @sum@on|adjust coins @amount@on from @who", adjust),
    action("lag", "<secs> [on <who>]", DISTURBS, "Holds their commands for that long.", "lag 0.5@on", |a| Ok(Op::Lag(a.time()?, a.who_or(Who::Actor)?))),
    action("stun", "<secs> [on <who>]", DISTURBS, "Stuns them, as the MUD does and with its messages. Elite mobs are immune.", "stun 1@on", |a| Ok(Op::Stun(a.time()?, a.who_or(Who::Actor)?))),
    action("knockdown", "[sitting|kneeling] [on <who>]", DISTURBS, "Puts them flat on the ground, or in that position, and never raises them. Prints `You are knocked to the ground!`", "knockdown@on|knockdown sitting@on|knockdown kneeling", |a| {
        let posture = if a.resembles(a.peek(), Posture::WORDS) { a.named("position")? } else { Posture::Prone };
        Ok(Op::Knockdown(posture, a.who_or(Who::Actor)?))
    }),
    action("frighten", "[on <who>]", COMMANDS, "They try to flee, unless the MUD finds them fearless, as it does an elite mob. It rolls no saving throw.", "frighten@on", |a| Ok(Op::Frighten(a.who_or(Who::Actor)?))),
    action("hide", "[on <who>]", DISTURBS, "They are hidden as by the skill, until they move or act; by default self. Nobody hides while fighting or riding.", "hide@on", |a| Ok(Op::Hide(a.who_or(Who::Me)?))),
    action("engage", "<who> [by <who>]", BURNS, "Self, or those after `by`, start fighting them.", "engage @who|engage @who by @who", |a| pair(a).map(|(whom, by)| Op::Engage { whom, by })),
    action("disengage", "<who>", DISTURBS, "Takes them out of the fight, on both sides, and out of casting.", "disengage @who", |a| Ok(Op::Disengage(a.who()?))),
    action("charm", "<who> <ticks> [by <who>]", DISTURBS, "Those mobs become the pets of the actor, or of whoever is after `by`, for that many of the MUD's affect ticks; a mob keeps its pets. They lose their coins and are worth no experience. Never a player, a shopkeeper, a mob that follows somebody, is fighting or breaks charms, nor for one with 20 followers.", "charm @who 2|charm @who @value by @who", |a| {
        let (pets, ticks) = (a.who()?, a.value_in("a number of ticks", 1..=10_000)?);
        Ok(Op::Charm { pets, ticks, by: if a.option(&["by"])?.is_some() { a.who()? } else { a.involve(Who::Actor) } })
    }),
    action("hunt", "<who> [by <who>]", DISTURBS, "Self, or those mobs, hunt them down.", "hunt @who|hunt @who by @who", |a| pair(a).map(|(whom, by)| Op::Hunt { whom, by })),
    action("scale", "<percent> | to <n>", NONE, "In `HURT`, rewrites the damage.", "scale @percent|scale 10000|scale to 0|scale to @value", |a| {
        Ok(if a.eat("to") { Op::ScaleTo(a.value_in("the damage", 0..=32_000)?) } else { Op::ScalePercent(a.value_in("a percentage", 0..=10_000)?) })
    }),
];

fn pair(a: &mut Args) -> Outcome<(Who, Who)> {
    let whom = a.who()?;
    Ok((whom, if a.option(&["by"])?.is_some() { a.who()? } else { a.involve(Who::Me) }))
}

fn adjust(a: &mut Args) -> Outcome<Op> {
    static THINGS: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| [Pool::WORDS, Stat::WORDS].concat());
    let found = a.one_of("thing to adjust", &THINGS)?;
    let Some(&pool) = Pool::ALL.get(found) else {
        return Ok(Op::AdjustStat(Stat::ALL[found - Pool::ALL.len()], a.signed_amount()?, a.who_or(Who::Actor)?));
    };
    let (takes, by) = (a.peek().starts_with(b"-"), a.signed_amount()?);
    let on = a.optional_who(&["from"])?.unwrap_or_else(|| a.involve(Who::Actor));
    let mut adjust = Adjust { pool, by, takes, on, from: None };
    if a.option(&["from"])?.is_some() {
        if pool != Pool::Coins || takes {
            return Err(a.fault("'from' hands coins over, so it needs 'coins' and an amount without a minus"));
        }
        adjust.from = Some(a.who()?);
    }
    Ok(Op::Adjust(Box::new(adjust)))
}

fn swing(a: &mut Args) -> Outcome<Op> {
    if a.cx.kind == Kind::Room {
        return Err(a.fault("a room has nothing to swing; use 'attack'"));
    }
    alive(a, "swing")?;
    let blows = if a.at_value() { a.value_in("the number of blows", 1..=SWINGS)? } else { Value::Fixed(1) };
    let struck = if matches!(a.cx.event, Event::Hit | Event::Crit) { Who::Victim } else { Who::Opponent };
    Ok(Op::Swing(blows, a.who_or(struck)?))
}

/// Refuses the spell just read if it is one of these, which nothing in the MUD's tables marks as unsafe.
fn refuse(a: &Args, spell: i32, unsafe_ones: &[&str], why: &str) -> Outcome<()> {
    let name = a.cx.vocabulary.names(Table::Spells).and_then(|names| names.name(spell));
    match unsafe_ones.iter().find(|known| name.is_some_and(|name| name.eq_ignore_ascii_case(known))) {
        Some(name) => Err(a.fault(format!("'{name}' {why}"))),
        None => Ok(()),
    }
}

fn cast(a: &mut Args) -> Outcome<Op> {
    const OPTIONS: &[&str] = &["level", "penalty"];
    let beacons = ["thought beacon", "frost beacon", "wormhole"];
    let spell = a.name(Table::Spells);
    let spell = spell.map_err(|fault| Fault { expected: fault.expected.and(Some(Expected::Castable)), ..*fault })?;
    refuse(a, spell, &beacons, "is for players to cast: from a mob it crashes the MUD")?;
    refuse(
        a,
        spell,
        &["heart toxin"],
        "kills seconds later, which crashes the MUD if they have changed shape by then",
    )?;
    let SpellTraits { castable, hostile, needs_object, untargeted } = a.cx.vocabulary.spell(spell);
    if !castable {
        return Err(a.fault(format!("{} is not a spell that can be cast", a.quoted())));
    }
    if needs_object {
        return Err(a.fault(format!("{} can be cast only at an object", a.quoted())));
    }
    let mut at = if a.eat("none") { Aim::Nowhere } else { a.optional_who(OPTIONS)?.map_or(Aim::Default, Aim::At) };
    if at == Aim::Nowhere && !untargeted {
        return Err(
            a.fault("this spell needs a target; only an area spell, or one that ignores its target, takes 'none'")
        );
    }
    if matches!(at, Aim::Default | Aim::Nowhere | Aim::At(Who::Me)) {
        alive(a, "cast without another target")?;
        a.involve(Who::ActorOrMe);
    }
    // The legacy engine gave a combat round no actor, so a friendly spell there means self.
    if at == Aim::Default && !hostile && matches!(a.cx.event, Event::Fight | Event::HpBelow) {
        at = Aim::At(Who::Me);
    }
    let (mut level, mut penalty) = (None, None);
    while let Some(option) = a.option(OPTIONS)? {
        match option {
            "level" if level.is_none() => level = Some(a.value_in("a level", 1..=62)?),
            "penalty" if at == Aim::Nowhere => return Err(a.fault("a penalty needs a target, and 'none' names nobody")),
            "penalty" if penalty.is_none() => penalty = Some(a.value_in("a penalty", -100..=100)?),
            _ => return Err(a.fault(format!("this line has a {option} already"))),
        }
    }
    Ok(Op::Cast(Box::new(Cast { spell, hostile, at, level, penalty })))
}

fn heal(a: &mut Args) -> Outcome<Op> {
    let amount = if a.eat("full") { a.whole() } else { a.amount()? };
    let limit = |a: &mut Args| a.eat("upto").then(|| a.value_in("a percentage", 1..=200)).transpose();
    let (first, who) = (limit(a)?, a.optional_who(&["upto"])?.unwrap_or_else(|| a.involve(Who::Me)));
    let up_to = limit(a)?.or(first).unwrap_or(Value::Fixed(100));
    if who == Who::Me {
        if a.cx.kind == Kind::Room {
            return Err(a.fault("a room has no hit points; add 'on <who>'"));
        }
        alive(a, "heal")?;
    }
    Ok(Op::Heal { amount, on: who, up_to })
}

fn attack(a: &mut Args) -> Outcome<Op> {
    let mut attack = Attack {
        amount: a.amount()?,
        on: None,
        damage_type: DamageType::Physical,
        spread: Spread::One,
        save: None,
        half: false,
        cooldown: None,
        hit: None,
        miss: None,
        room: None,
    };
    // Passing over `fire` or `group` would lose what the builder meant.
    const OPTIONS: &[&str] = &["type", "scope", "save", "half", "cd", "hit", "miss", "room", "on"];
    let is_meant = |a: &Args| [DamageType::WORDS, Spread::WORDS, Save::WORDS, &WHO].iter().any(|words| a.is_at(words));
    while let Some(option) = if is_meant(a) { a.cursor.option(OPTIONS)? } else { a.option(OPTIONS)? } {
        match option {
            "type" if a.asks_for_default(&["none", "normal"]) => attack.damage_type = DamageType::Physical,
            "type" => attack.damage_type = a.named("damage type")?,
            "scope" if a.asks_for_default(&["single", "target"]) => attack.spread = Spread::One,
            "scope" => attack.spread = a.named("scope")?,
            "save" => attack.save = save(a)?,
            "half" => attack.half = true,
            "cd" => attack.cooldown = Some(a.time()?).filter(|&pulses| pulses != Value::Fixed(0)),
            "on" => attack.on = Some(a.who()?),
            _ => {
                a.value();
                let text = Some(a.last_as_text(Codes::Attack)?);
                match option {
                    "hit" => attack.hit = text,
                    "miss" => attack.miss = text,
                    _ => attack.room = text,
                }
            }
        }
    }
    if attack.damage_type != DamageType::Physical {
        a.cx.hazards |= BURNS;
    }
    if attack.on.is_none() && attack.spread == Spread::One {
        a.involve(Who::ActorOrMe);
    }
    Ok(Op::Attack(Box::new(attack)))
}

fn save(a: &mut Args) -> Outcome<Option<Save>> {
    if a.asks_for_default(&["none"]) { Ok(None) } else { a.named("saving throw").map(Some) }
}

/// Stands for the record that the line is written in.
fn giver(a: &Args) -> i32 {
    a.cx.vnum.wrapping_mul(4) | (a.cx.kind as i32 + 1)
}

/// The time, and whether it is in pulses rather than ticks.
fn duration(a: &mut Args) -> Outcome<(Value, bool)> {
    if a.done() {
        return Ok((Value::Fixed(1), false));
    }
    if !a.at_formula() && a.peek().last().is_some_and(|last| last.eq_ignore_ascii_case(&b's')) {
        return Ok((a.time()?, true));
    }
    let length = a.value_in("a duration such as 5 (ticks) or 30s", ANY)?;
    let in_seconds = a.eat("seconds") || a.eat("s");
    Ok((if in_seconds { a.seconds_as_pulses(length) } else { length }, in_seconds))
}

fn affect(a: &mut Args) -> Outcome<Op> {
    let forms = ["racechange", "draconic apotheosis"];
    let spell = a.name(Table::Spells)?;
    refuse(a, spell, &forms, "is where the MUD keeps a race, and would change theirs for good")?;
    let (duration, in_pulses) = duration(a)?;
    let (mut on, mut save_against, mut applies, mut bits) = (None, None, Vec::new(), [0; 5]);
    const OPTIONS: &[&str] = &["on", "save", "apply", "aff"];
    while let Some(option) = if a.is_at(&WHO) { a.cursor.option(OPTIONS)? } else { a.option(OPTIONS)? } {
        match option {
            "on" => on = Some(a.who()?),
            "save" => save_against = save(a)?,
            "apply" if applies.len() == CONDITIONS => {
                return Err(a.fault(format!("an affect holds at most {CONDITIONS} applies")));
            }
            "apply" => {
                let most = a.cx.vocabulary.names(Table::Applies).and_then(|t| t.iter().map(|(_, id)| id).max());
                let numbered = integer(a.peek()).is_some();
                let apply =
                    if numbered { a.number("an apply type", 0, most.unwrap_or(255))? } else { a.name(Table::Applies)? };
                applies.push((apply, a.any_value()?));
            }
            _ => {
                let bit = a.name(Table::Affs)? as usize;
                bits[bit / 64 % 5] |= 1 << (bit % 64);
            }
        }
    }
    Ok(Op::Affect(Box::new(AddAffect {
        spell,
        hostile: a.cx.vocabulary.spell(spell).hostile,
        duration,
        in_pulses,
        on: on.unwrap_or_else(|| a.involve(Who::Actor)),
        save: save_against,
        applies,
        bits,
        giver: giver(a),
        claimed: a.cx.claimed.entry(spell).or_default().clone(),
    })))
}

fn unaffect(a: &mut Args) -> Outcome<Op> {
    let (spell, mut mine) = (a.name(Table::Spells)?, a.eat("mine"));
    let from = a.optional_who(&["mine"])?.unwrap_or_else(|| a.involve(Who::Actor));
    mine |= a.option(&["mine"])?.is_some();
    if mine {
        a.cx.claimed.entry(spell).or_default().set(true);
    }
    Ok(Op::Unaffect { spell, from, mine: mine.then(|| giver(a)) })
}
