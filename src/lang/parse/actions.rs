//! The actions.

use super::arguments::{Args, HEARERS, WHAT, WHO, WHO_OR_WHAT};
use super::cursor::{Fault, Outcome, integer};
use super::text::Codes;
use super::{Entry, Role};
use crate::lang::limits::{CONDITIONS, POPULATION};
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Op>;

#[rustfmt::skip]
pub const ACTIONS: &[Entry<Parser>] = &[
    ("say", "<text>", "A mob or object says it; a room prints it.", |a| Ok(Op::Say(spoken(a, Codes::Basic)?))),
    ("emote", "<text>", "A mob or object does it; a room prints it.", |a| Ok(Op::Emote(spoken(a, Codes::Emote)?))),
    ("echo", "<text>", "Prints to the room.", |a| Ok(Op::Echo(a.rest_as_text(Codes::Basic)?))),
    ("zecho", "<text>", "Prints to the zone.", |a| Ok(Op::ZoneEcho(a.rest_as_text(Codes::Basic)?))),
    ("send", "<who> <text>", "Prints to them only.", |a| Ok(Op::Send(a.who()?, a.rest_as_text(Codes::Basic)?.into()))),
    ("around", "<who> <text>", "Prints to the others in their room.", |a| Ok(Op::Around(a.who()?, a.rest_as_text(Codes::Basic)?.into()))),
    ("block", "", "Refuses the command, deed, move or blow.", |a| { a.ignore_rest(); Ok(Op::Block) }),
    ("set", "<name> <amount> [on <holder>]", "Sets a counter; by default self's.", |a| count(a, None, false)),
    ("add", "<name> <amount> [on <holder>]", "Adds to a counter; by default self's.", |a| count(a, None, true)),
    ("rset", "<vnum> <name> <amount>", "Sets a counter of the newest live mob, else object, of that vnum.", |a| remote(a, false)),
    ("radd", "<vnum> <name> <amount>", "Adds to a counter of the newest live mob, else object, of that vnum.", |a| remote(a, true)),
    ("remember", "[<who>]", "This instance remembers them; by default the actor.", |a| Ok(Op::Remember(a.who_or(Who::Actor)?))),
    ("forget", "[<who>|all]", "This instance forgets them; by default the actor, and in an event without one, everybody.", |a| {
        let everybody = a.eat("all") || a.done() && !a.cx.event.has_actor();
        Ok(Op::Forget(if everybody { None } else { Some(a.who_or(Who::Actor)?) }))
    }),
    ("stop", "", "Ends this run.", |_| Ok(Op::Stop)),
    ("wait", "<seconds>", "The rest runs later; quarter seconds count.", |a| Ok(Op::Wait(a.seconds()?.max(1)))),
    ("signal", "<name> [<who>|<what>|room|zone|<vnum> <M|O|R>] [for <who>]", "Fires `T SIGNAL <name>` there, by default on self: with the same actor, or once for each of those as the actor.", signal),
    ("at", "<room> <action>", "One action, as if self stood there.", at),
    ("do", "[<who>] <command>", "Self, or they, run a command of the MUD.", command),
    ("cast", "'<spell>' [<who>] [level <n>]", "Casts at once; by default at the actor if here, else at self.", cast),
    ("damage", "<amount> [on <who>]", "Unresisted damage; by default to the actor.", |a| Ok(Op::Damage(a.amount()?, a.who_or(Who::Actor)?))),
    ("attack", "<amount> [on <who>] [type <t>] [scope <s>] [save <v> [half]] [cd <seconds>] [hit|miss|room \"<text>\"]", "A blow with a type, a saving throw and words of its own.", attack),
    ("heal", "<amount|full> [on <who>]", "Restores hit points; by default self's.", heal),
    ("scale", "<percent> | to <n>", "In `HURT`, rewrites the damage.", |a| {
        Ok(if a.eat("to") { Op::ScaleTo(a.number("the damage", 0, 32_000)?) } else { Op::ScalePercent(a.number("a percentage", 0, 10_000)?) })
    }),
    ("affect", "<spell> <ticks|<n>s> [on <who>] [save <v>] [apply <name> <n>]... [aff <name>]...", "Adds an affect, unless they have it or save; by default to the actor.", affect),
    ("unaffect", "<spell> [on <who>]", "Removes an affect; by default from the actor.", |a| Ok(Op::Unaffect(a.name(Table::Spells)?, a.who_or(Who::Actor)?))),
    ("adjust", "<coins|align|exp|mana|moves> <amount> [on <who>] [from <who>]", "Adds or takes; by default the actor's. Coins are copper, and may come out of another's purse.", adjust),
    ("lag", "<seconds> [on <who>]", "They cannot act for that long; by default the actor.", |a| Ok(Op::Lag(a.seconds()?, a.who_or(Who::Actor)?))),
    ("knockdown", "[on <who>]", "Puts them on the ground; by default the actor.", |a| Ok(Op::Knockdown(a.who_or(Who::Actor)?))),
    ("engage", "<who> [by <who>]", "Self, or those named, start fighting them.", |a| pair(a).map(|(whom, by)| Op::Engage { whom, by })),
    ("hunt", "<who> [by <who>]", "Self, or those mobs, hunt them down.", |a| pair(a).map(|(whom, by)| Op::Hunt { whom, by })),
    ("mload", "<mvnum> [n]", "Loads mobs into the room.", |a| Ok(Op::LoadMob { vnum: a.vnum(Kind::Mob)?, count: how_many(a)? })),
    ("oload", "<ovnum> [n] [carried|worn <who>] [inside <ovnum>]", "Loads objects onto the floor, a character or into a container.", load_obj),
    ("give", "<ovnum> [on <who>]", "A new object appears in their hands; by default the actor's.", |a| Ok(Op::Give(a.vnum(Kind::Obj)?, a.who_or(Who::Actor)?))),
    ("take", "<ovnum> [n] [on <who>]", "Destroys objects that they carry or wear; by default one of the actor's.", |a| {
        Ok(Op::Take { vnum: a.any_vnum(Kind::Obj)?, count: how_many(a)?, from: a.who_or(Who::Actor)? })
    }),
    ("purge", "[<who>|<what>]", "Removes mobs or objects, never a player or a player's corpse; by default self.", purge),
    ("timer", "<seconds> [on <what>]", "An object decays after that long; by default self.", |a| {
        let pulses = a.seconds()?.max(1);
        Ok(Op::Timer(pulses, if a.eat("on") { a.target(WHAT)? } else { Target::Me }))
    }),
    ("become", "<vnum>", "Turns self into another mob or object, keeping its counters.", |a| {
        may_end_self(a, "become")?;
        Ok(Op::Become(a.vnum(a.cx.kind)?))
    }),
    ("move", "<who|what> <room|room-room|home|here|back|outside <ovnum>> [via <kind>] [quiet]", "Moves characters, asking the locks, or objects.", relocate),
    ("transfer", "<room> [on <who>]", "Moves them past every lock; by default the actor.", |a| {
        let room = a.vnum(Kind::Room)?;
        Ok(forced_move(a.who_or(Who::Actor)?, room, MoveStyle::Transfer))
    }),
    ("goto", "<room>", "Moves this mob past every lock.", |a| {
        if a.cx.kind != Kind::Mob {
            return Err(a.fault("goto moves a mob; for anything else use 'move'"));
        }
        alive(a, "goto")?;
        Ok(forced_move(Who::Me, a.vnum(Kind::Room)?, MoveStyle::Goto))
    }),
    ("exit", "<room> <dir> [to <room>|<room>-<room>|none] [state <open|closed|locked|secret>]", "Changes an exit; `to <room>` creates a missing one.", exit),
    ("begin", "<activity> [on <who>]", "Sets them to an activity of this record; by default the actor.", |a| {
        Ok(Op::Begin(a.label(Expected::Activity)?, a.who_or(Who::Actor)?))
    }),
    ("cancel", "[on <who>]", "Ends their activity; by default the actor's.", |a| Ok(Op::Cancel(a.who_or(Who::Actor)?))),
    ("itemability", "<id>", "Starts one of the MUD's item abilities, as the only line of an object's `HIT` or `CMD use`.", item_ability),
];

impl Args<'_, '_, '_> {
    /// `None` if the next word is no action.
    pub fn action(&mut self) -> Option<Outcome<Op>> {
        let parse = self.keyword(Role::Action, ACTIONS)?;
        Some(parse(self).and_then(|op| self.end().map(|()| op)))
    }

    /// For lines that take no argument, where extra words have always been let pass.
    pub fn ignore_rest(&mut self) {
        if !self.done() {
            self.rest();
            self.warn(*self.fault(format!("{} means nothing here and is ignored", self.quoted())));
        }
    }
}

fn spoken(a: &mut Args, codes: Codes) -> Outcome<Text> {
    let by_mob = a.cx.kind == Kind::Mob;
    let text = a.rest_as_text(if by_mob { codes } else { Codes::Basic })?;
    if by_mob {
        a.fits_command()?;
    }
    Ok(text)
}

fn count(a: &mut Args, on: Option<Target>, adds: bool) -> Outcome<Op> {
    let (key, by) = (a.label(Expected::Counter)?, a.signed()?);
    let counter = Counter { key, on: on.map_or_else(|| a.holder(), Ok)? };
    Ok(match by {
        Ok(n) if adds => Op::Add(counter, n),
        Ok(n) => Op::Set(counter, n),
        Err(by) => Op::Reckon(Box::new(Reckon { counter, adds, by })),
    })
}

fn adjust(a: &mut Args) -> Outcome<Op> {
    let (pool, by) = (a.named("thing to adjust")?, a.signed()?);
    let fixed =
        |n: i32| Signed { amount: Amount::Dice { count: 0, sides: 0, bonus: n.saturating_abs() }, negative: n < 0 };
    let mut adjust = Adjust { pool, by: by.map_or_else(|by| by, fixed), on: Who::Actor, from: None };
    if !a.done() && !a.peek().eq_ignore_ascii_case(b"from") {
        adjust.on = a.who()?;
    }
    if a.option(&["from"])?.is_some() {
        if pool != Pool::Coins || adjust.by.negative {
            return Err(a.fault("'from' hands coins over, so it needs 'coins' and an amount without a minus"));
        }
        adjust.from = Some(a.who()?);
    }
    Ok(Op::Adjust(Box::new(adjust)))
}

fn remote(a: &mut Args, adds: bool) -> Outcome<Op> {
    let vnum = a.number("a mob or object vnum", 0, i32::MAX);
    let vnum = vnum.map_err(|fault| Fault { expected: Some(Expected::Vnum(Kind::Mob)), ..*fault })?;
    let kind = [Kind::Mob, Kind::Obj].into_iter().find(|&kind| a.cx.vocabulary.exists(kind, vnum));
    let kind = kind.ok_or_else(|| a.fault(format!("there is no mob or obj with vnum {vnum}")))?;
    a.mention(Subject::Vnum(kind, vnum));
    count(a, Some(Target::First(kind, vnum)), adds)
}

fn how_many(a: &mut Args) -> Outcome<i32> {
    if a.at_number() { a.number("the number", 1, POPULATION) } else { Ok(1) }
}

fn pair(a: &mut Args) -> Outcome<(Who, Who)> {
    let whom = a.who()?;
    Ok((whom, if a.option(&["by"])?.is_some() { a.who()? } else { Who::Me }))
}

fn alive(a: &Args, what: &str) -> Outcome<()> {
    if a.cx.event == Event::Death {
        return Err(a.fault(format!("{what} needs self alive, and in DEATH it is not")));
    }
    Ok(())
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

fn purge(a: &mut Args) -> Outcome<Op> {
    let target = if a.done() { Target::Me } else { a.target(WHO_OR_WHAT)? };
    if target == Target::Me {
        may_end_self(a, "purge")?;
    }
    Ok(Op::Purge(target))
}

fn signal(a: &mut Args) -> Outcome<Op> {
    let name = a.label(Expected::Signal)?;
    let target = if a.done() || a.peek().eq_ignore_ascii_case(b"for") {
        Target::Me
    } else if a.at_number() {
        every_instance(a)?
    } else {
        a.target(HEARERS)?
    };
    let actors = a.option(&["for"])?.map(|_| a.who()).transpose()?;
    Ok(Op::Signal(name, target, actors.map(Box::new)))
}

fn every_instance(a: &mut Args) -> Outcome<Target> {
    let mut ahead = a.cursor.clone();
    ahead.word();
    let kind = Kind::ALL[ahead.one_of("record letter", &["M", "O", "R"])?];
    let vnum = a.vnum(kind)?;
    a.cursor = ahead;
    Ok(Target::Every(kind, vnum))
}

fn at(a: &mut Args) -> Outcome<Op> {
    let room = a.vnum(Kind::Room)?;
    if ["at", "wait", "stop", "itemability"].iter().any(|word| a.eat(word)) {
        return Err(a.fault(format!("{} cannot follow 'at'", a.quoted())));
    }
    let op = a.action().unwrap_or_else(|| Err(a.unknown("action", Expected::Keywords(&[Role::Action]))))?;
    Ok(Op::At(room, Box::new(op)))
}

fn command(a: &mut Args) -> Outcome<Op> {
    // `group` is also a command of the MUD, so as a target it needs `on`.
    let first = a.peek();
    let names_who =
        WHO.iter().chain(&["on"]).any(|&word| word != "group" && word.as_bytes().eq_ignore_ascii_case(first));
    let who = if names_who { a.who()? } else { Who::Me };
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
        Ok(_) => {
            a.warn(*a.fault(format!(
                "{} is privileged: the MUD gives that command a level, so this 'do' never runs",
                a.quoted()
            )));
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

/// A spell, unless it is one of these, which nothing in the MUD's tables marks as unsafe.
fn spell_except(a: &mut Args, unsafe_ones: &[&str], why: &str) -> Outcome<i32> {
    let spell = a.name(Table::Spells)?;
    let name = a.cx.vocabulary.names(Table::Spells).and_then(|names| names.name(spell));
    match unsafe_ones.iter().find(|known| name.is_some_and(|name| name.eq_ignore_ascii_case(known))) {
        Some(name) => Err(a.fault(format!("'{name}' {why}"))),
        None => Ok(spell),
    }
}

fn cast(a: &mut Args) -> Outcome<Op> {
    let beacons = ["thought beacon", "frost beacon", "wormhole"];
    let spell = spell_except(a, &beacons, "is for players to cast: from a mob it crashes the MUD")?;
    let traits = a.cx.vocabulary.spell(spell);
    if !traits.castable {
        return Err(a.fault(format!("{} is not a spell that can be cast", a.quoted())));
    }
    if traits.needs_object {
        return Err(a.fault(format!("{} can be cast only at an object", a.quoted())));
    }
    let mut at = if a.done() || a.peek().eq_ignore_ascii_case(b"level") { None } else { Some(a.who()?) };
    if at.is_none_or(|who| who == Who::Me) {
        alive(a, "cast without another target")?;
    }
    // Rounds had no actor once, and a friendly spell there still means self.
    if at.is_none() && !traits.hostile && matches!(a.cx.event, Event::Fight | Event::HpBelow) {
        at = Some(Who::Me);
    }
    let level = a.option(&["level"])?.map(|_| a.number("a level", 1, 62)).transpose()?;
    Ok(Op::Cast { spell, at, level: level.map(|level| level as u8) })
}

fn heal(a: &mut Args) -> Outcome<Op> {
    let amount = if a.eat("full") { Amount::Percent(100) } else { a.amount()? };
    let who = a.who_or(Who::Me)?;
    if who == Who::Me {
        if a.cx.kind == Kind::Room {
            return Err(a.fault("a room has no hit points; add 'on <who>'"));
        }
        alive(a, "heal")?;
    }
    Ok(Op::Heal(amount, who))
}

fn attack(a: &mut Args) -> Outcome<Op> {
    let mut attack = Attack {
        amount: a.amount()?,
        on: None,
        damage_type: DamageType::Physical,
        spread: Spread::One,
        save: None,
        half: false,
        cooldown: 0,
        hit: None,
        miss: None,
        room: None,
    };
    while let Some(option) = a.option(&["type", "scope", "save", "half", "cd", "hit", "miss", "room", "on"])? {
        match option {
            "type" => attack.damage_type = a.named("damage type")?,
            "scope" => attack.spread = a.named("scope")?,
            "save" => attack.save = Some(a.named("saving throw")?),
            "half" => attack.half = true,
            "cd" => attack.cooldown = a.seconds()?,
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
    Ok(Op::Attack(Box::new(attack)))
}

fn affect(a: &mut Args) -> Outcome<Op> {
    let forms = ["racechange", "draconic apotheosis"];
    let spell = spell_except(a, &forms, "is where the MUD keeps a race, and would change theirs for good")?;
    let duration = if a.done() {
        Duration::Ticks(1)
    } else if a.peek().last().is_some_and(|last| last.eq_ignore_ascii_case(&b's')) {
        Duration::Pulses(a.seconds()?.max(1))
    } else {
        Duration::Ticks(a.number("a duration such as 5 (ticks) or 30s", i32::MIN, i32::MAX)?.max(1))
    };
    let mut affect = Affect { spell, duration, on: Who::Actor, save: None, applies: Vec::new(), bits: [0; 5] };
    while let Some(option) = a.option(&["on", "save", "apply", "aff"])? {
        match option {
            "on" => affect.on = a.who()?,
            "save" => affect.save = Some(a.named("saving throw")?),
            "apply" if affect.applies.len() == CONDITIONS => {
                return Err(a.fault(format!("an affect holds at most {CONDITIONS} applies")));
            }
            "apply" => {
                let most = a.cx.vocabulary.names(Table::Applies).and_then(|t| t.iter().map(|(_, id)| id).max());
                let numbered = integer(a.peek()).is_some();
                let apply =
                    if numbered { a.number("an apply type", 0, most.unwrap_or(255))? } else { a.name(Table::Applies)? };
                affect.applies.push((apply, a.any_number()?));
            }
            _ => {
                let bit = a.name(Table::Affs)? as usize;
                affect.bits[bit / 64 % 5] |= 1 << (bit % 64);
            }
        }
    }
    Ok(Op::Affect(Box::new(affect)))
}

fn load_obj(a: &mut Args) -> Outcome<Op> {
    let mut load = LoadObj { vnum: a.vnum(Kind::Obj)?, count: how_many(a)?, holder: None, worn: false, inside: None };
    while let Some(option) = a.option(&["carried", "worn", "inside"])? {
        if option == "inside" {
            load.inside = Some(a.vnum(Kind::Obj)?);
        } else {
            load.worn = option == "worn";
            load.holder = Some(a.who()?);
        }
    }
    Ok(Op::LoadObj(Box::new(load)))
}

fn forced_move(who: Who, room: i32, style: MoveStyle) -> Op {
    Op::Move(Box::new(Move {
        target: Target::Who(who),
        to: Destination::Room(Rooms(room, room)),
        via: Via::Teleport,
        style,
    }))
}

fn relocate(a: &mut Args) -> Outcome<Op> {
    let target = a.target(WHO_OR_WHAT)?;
    if target == Target::Me {
        if a.cx.kind == Kind::Room {
            return Err(a.fault("a room cannot move itself"));
        }
        alive(a, "move")?;
    }
    a.eat("to");
    let (to, via) = if a.eat("home") {
        (Destination::Home, Via::Home)
    } else if a.eat("here") {
        (Destination::Here, Via::Teleport)
    } else if a.eat("back") {
        (Destination::Back, Via::Teleport)
    } else if a.eat("outside") {
        (Destination::Outside(a.vnum(Kind::Obj)?), Via::Teleport)
    } else {
        (Destination::Room(a.rooms()?), Via::Teleport)
    };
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
    let mut exit = Exit { room: a.vnum(Kind::Room)?, dir: a.dir()?, to: None, state: None };
    while let Some(option) = a.option(&["to", "state"])? {
        match option {
            "state" => exit.state = Some(a.named("door state")?),
            _ if a.at_number() => exit.to = Some(Some(a.rooms()?)),
            _ => exit.to = a.one_of("room vnum or word", &["none"]).map(|_| Some(None))?,
        }
    }
    Ok(Op::Exit(Box::new(exit)))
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
