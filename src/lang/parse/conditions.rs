//! The conditions of `if`, `when`, `require` and `speed`.

use super::arguments::Args;
use super::cursor::Outcome;
use super::rows::{Row, Topics, rows_of};
use super::targets::{WHAT, WHO_OR_WHAT};
use crate::lang::limits::CONDITIONS as MOST;
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Check>;

type Word = Row<Parser>;

/// A condition about a character; [`Args::condition`] fills in whom.
fn is(found: Trait) -> Outcome<Check> {
    Ok(Check::Character(Who::ActorOrMe, found))
}

#[rustfmt::skip]
pub const CONDITIONS: Topics<Parser> = &[
    ("character", &[
        Word::new("carrying", "<ovnum>", "It is in their inventory, and not in a container.", "carrying @obj", |a| is(Trait::Carrying(a.any_vnum_value(Kind::Obj)?))),
        Word::new("wearing", "<ovnum>", "It is equipped.", "wearing @obj", |a| is(Trait::Wearing(a.any_vnum_value(Kind::Obj)?))),
        Word::new("has", "<ovnum> [<op> <n>]", "They carry or wear it, in a container or not; or that many of it.", "has @obj|has @objvalue @op @value", has),
        Word::new("worn", "<ovnum,ovnum,...|any> <op> <n>", "They wear that many of these, as for a set bonus, or of anything. Each entry counts once, so list a ring twice for a pair.", "worn any @op @n|worn @obj,@obj @op @n", worn),
        Word::new("class", "<name>", "They are of that class.", "class @class", |a| is(Trait::Class(a.name(Table::Classes)?))),
        Word::new("race", "<name|code|family>", "They are of that race, such as `ogre` or `PO`, or [family](#names), such as `undead` or `dragon`. A family may also stand alone: `if undead`.", "race @race|race @family|@family", race),
        Word::new("side", "<good|evil|undead|neutral>", "They are on that side of the racewar. A pet is on its master's.", "side good|side evil", |a| is(Trait::Side(a.named("side")?))),
        Word::new("name", "<word>", "That is their name, or one of a mob's keywords. It sees through any disguise, so pair it with `cansee`. With `on <what>`, it is a keyword of one of those objects: `name shovel on slot held`.", "name ann|name guard|name sword on @what", name),
        Word::new("sex", "<m|f|n>", "They are of that sex.", "sex f", sex),
        Word::new("ispc", "", "They are a player.", "ispc", |_| is(Trait::IsPc)),
        Word::new("staff", "", "They are staff.", "staff", |_| is(Trait::Staff)),
        Word::new("pet", "", "They are somebody's pet.", "pet", |_| is(Trait::Pet)),
        Word::new("mobflag", "<name>", "They are a mob with that [flag](#names), such as `elite`.", "mobflag sentinel|mobflag elite", |a| is(Trait::MobFlag(a.spelled("mob flag")?))),
        Word::new("vnum", "<mvnum>", "They are that mob.", "vnum @mob", vnum),
        Word::new("level", "<op> <n>", "Their level.", "level @op @value|level@of@steps @op @value", |a| measured(a, Measure::Level)),
        Word::new("align", "<op> <n>", "Their alignment.", "align @op @n", |a| measured(a, Measure::Pool(Pool::Align))),
        Word::new("hp", "<op> <n>", "Their hit points, as a percentage rounded down.", "hp @op @n", |a| measured(a, Measure::Hp)),
        Word::new("hits", "<op> <n>", "Their hit points themselves.", "hits @op @value", |a| measured(a, Measure::Hits)),
        Word::new("maxhits", "<op> <n>", "Their maximum hit points.", "maxhits @op @n", |a| measured(a, Measure::MaxHits)),
        Word::new("mana", "<op> <n>", "Their mana.", "mana @op @n", |a| measured(a, Measure::Pool(Pool::Mana))),
        Word::new("moves", "<op> <n>", "Their movement points.", "moves @op @n", |a| measured(a, Measure::Pool(Pool::Moves))),
        Word::new("coins", "<op> <n>", "The money that they carry, in copper.", "coins @op @n", |a| measured(a, Measure::Pool(Pool::Coins))),
        Word::new("stat", "<name> <op> <n>", "One of their [stats](#names).", "stat luck @op @n", |a| a.named("stat").and_then(|stat| measured(a, Measure::Stat(stat)))),
        Word::new("skill", "<name> <op> <n>", "How well they know it.", "skill @skill @op @n", |a| a.name(Table::Spells).and_then(|skill| measured(a, Measure::Skill(skill)))),
        Word::new("size", "<op> <name>", "Their [size](#names), with any spell that changes it.", "size @op large|size tiny|size @op size", size),
        Word::new("groupsize", "<op> <n>", "Their group's members in the room; without a group, 1 plus followers; of nobody, 0.", "groupsize @op @n", |a| measured(a, Measure::GroupSize)),
        Word::new("affect", "<spell>", "They are affected by it.", "affect @spell", |a| is(Trait::Affect(a.name(Table::Spells)?))),
        Word::new("aff", "<flag>", "They have that flag, from any source: `fly`, `hide`, `invis`.", "aff @aff", |a| is(Trait::Aff(a.name(Table::Affs)?))),
        Word::new("saves", "<save> [<modifier>]", "They make that [saving throw](#names). As in the MUD, each point of the modifier makes it 5% harder.", "saves @save|saves @save @value", |a| {
            is(Trait::Saves(a.named("saving throw")?, if a.at_value() { a.value_in("a modifier", -100..=100)? } else { Value::Fixed(0) }))
        }),
        Word::new("position", "<name>", "They are in that [position](#names).", "position standing|position prone", |a| is(Trait::Position(a.named("position")?))),
        Word::new("awake", "", "They can act: they are not asleep, unconscious or paralysed.", "awake", |_| is(Trait::Awake)),
        Word::new("fighting", "", "They have an opponent.", "fighting", |_| is(Trait::Fighting)),
        Word::new("riding", "", "They are on a mount.", "riding", |_| is(Trait::Riding)),
        Word::new("hunting", "", "They are a mob that is hunting somebody.", "hunting", |_| is(Trait::Hunting)),
        Word::new("cansee", "", "Self sees them.", "cansee", |_| is(Trait::CanSee)),
        Word::new("remembers", "", "This instance [remembers](#counters-and-memory) them.", "remembers", |_| is(Trait::Remembered)),
        Word::new("among", "<who>", "They are that one, or one of those: `among group of holder`.", "among @who", |a| is(Trait::Among(a.who()?))),
        Word::new("busy", "[<activity>]", "They are at an activity, or at that one.", "busy|busy @activity", busy),
    ]),
    ("room", &[
        Word::new("room", "<room>", "It is that room.", "room @room", |a| Ok(Check::Place(Surroundings::Room(a.any_vnum_value(Kind::Room)?)))),
        Word::new("zone", "<n>", "It is in the zone with that number.", "zone 1", |a| Ok(Check::Place(Surroundings::Zone(a.any_value()?)))),
        Word::new("light", "", "It is not dark.", "light", |_| Ok(Check::Place(Surroundings::Light))),
        Word::new("roomflag", "<name>", "It has that [flag](#names), such as `no_magic`.", "roomflag dark|roomflag no_magic", |a| Ok(Check::Place(Surroundings::Flag(a.spelled("room flag")?)))),
        Word::new("sector", "<name>", "It is of that [kind of ground](#names), such as `forest`.", "sector inside", |a| Ok(Check::Place(Surroundings::Sector(a.spelled("sector")?)))),
    ]),
    ("world", &[
        Word::new("counter", "<name> <op> <n> [on <holder>]", "Self's counter, or that [holder's](#targets), compares so. Unset is 0.", "counter @name @op @n@holder|counter @name@steps @op @value", |a| {
            let (key, of, cmp) = (a.label(Expected::Counter)?, a.holder()?, a.comparison()?);
            let holder = if of.is_some() { of } else { a.holder()? };
            Ok(Check::Counter(a.counter_of(key, holder), cmp))
        }),
        Word::new("cooling", "<name> [on <holder>]", "The cooldown of that name is running: self's or the actor's, or else that holder's.", "cooling @name@holder", |a| {
            Ok(Check::Cooling(NamedCooldown { name: a.cooldown_name()?, on: a.holder()? }))
        }),
        Word::new("chance", "<1-100>|<n>/<n>", "A roll succeeds, so many times in a hundred, or with `1/30`, once in thirty.", "chance @percent|chance 2/3|chance @value", |a| a.odds().map(Check::Chance)),
        Word::new("hour", "<op> <n>", "The game hour.", "hour @op @n", |a| Ok(Check::Hour(a.comparison()?))),
        Word::new("pcs", "[zone] <op> <n>", "Mortal players in the room, or in the zone.", "pcs @op @n|pcs zone @op @n", |a| {
            let scope = if a.eat("zone") { Scope::Zone } else { a.eat("room"); Scope::Room };
            Ok(Check::Pcs(scope, a.comparison()?))
        }),
        Word::new("mobs", "<mvnum> [room|zone|world] <op> <n>", "Live mobs of that vnum; by default in the room.", "mobs @mob @op @n|mobs @mob zone @op @n|mobs @mobvalue world @op @n", |a| {
            let vnum = a.any_vnum_value(Kind::Mob)?;
            let scope = if a.peek().first().is_some_and(u8::is_ascii_alphabetic) { a.named("scope")? } else { Scope::Room };
            Ok(Check::Mobs(vnum, scope, a.comparison()?))
        }),
        Word::new("objs", "<ovnum> <op> <n>", "Objects of that vnum lying in the room.", "objs @obj @op @n", |a| Ok(Check::Objs(a.any_vnum_value(Kind::Obj)?, a.comparison()?))),
        Word::new("door", "<room> <dir> <open|closed|locked|secret|blocked|unblocked>", "That exit is so. A locked or secret one is also closed.", "door @roomvalue @dir @state", |a| {
            Ok(Check::Door(a.any_vnum_value(Kind::Room)?, a.dir()?, a.named("door state")?))
        }),
        Word::new("item", "<ovnum|ovnum-ovnum|type|any>[,...] [on <what>]", "The event's object, or one of those, has one of these vnums, or a type such as `weapon`. `item any on slot head` asks whether anything is worn there.", "item @obj|item @itemtype|item any on @what|item 150-152,@itemtype,@obj on @what", item),
        Word::new("flag", "<name> [on <what>]", "This object, or one of those, has that [flag](#names).", "flag glow|flag no_drop on @what", |a| {
            let flag = Sort::Flag(a.spelled("object flag")?);
            Ok(Check::Objects(a.object_after("on")?, [flag].into()))
        }),
        Word::new("grants", "<flag> [on <what>]", "This object, or one of those, gives its wearer that `aff` flag.", "grants @aff|grants @aff on @what", |a| {
            let aff = Sort::Grants(a.name(Table::Affs)?);
            Ok(Check::Objects(a.object_after("on")?, [aff].into()))
        }),
        Word::new("where", "<worn|carried|floor|slot>", "This object is there, or is worn in that [slot](#names), such as `primary`.", "where worn|where floor|where carried|where @slot", place),
    ]),
    ("event", &[
        Word::new("arg", "<keywords> | is <text> | empty | names <who|what>", "What was typed or said has one of the keywords, as on a `T` line; is just that text, case and outer punctuation aside; is nothing; or has a word that the MUD takes to mean that one, such as `2.sword`.", "arg hello lever|arg \"open sesame\"|arg is lever|arg empty|arg names @target", argument).needs(Need::Argument),
        Word::new("amount", "<op> <n>", "The copper given, or the damage.", "amount @op @n", |a| Ok(Check::Amount(a.comparison()?))).needs(Need::Amount),
        Word::new("type", "<damage type>", "The damage is of that [type](#names).", "type @type", |a| Ok(Check::Type(a.named("damage type")?))).needs(Need::DamageType),
        Word::new("dir", "<dir>", "The door's direction or the way out; in `ADMIT` and `ENTER`, the side that they come from.", "dir @dir", |a| Ok(Check::Dir(a.dir()?))).needs(Need::Direction),
        Word::new("via", "<kind>", "The move is of that [kind](#names).", "via @via", |a| Ok(Check::Via(a.named("kind of move")?))).needs(Need::Move),
    ]),
];

const JOINTS: &[&str] = &["or", "and"];

/// `level of victim > 5` is `level > 5 on victim`.
fn subject(a: &mut Args) -> Outcome<Who> {
    if a.eat("of") { a.bare_who() } else { Ok(Who::ActorOrMe) }
}

fn measured(a: &mut Args, measure: Measure) -> Outcome<Check> {
    Ok(Check::Character(subject(a)?, Trait::Measure(measure, a.comparison()?)))
}

fn size(a: &mut Args) -> Outcome<Check> {
    let named = |a: &mut Args| a.named::<Size>("size").map(|size| Value::Fixed(size as i32 + 1));
    let who = subject(a)?;
    let cmp = if a.at_comparison() {
        a.comparing()?(if a.at_value() { a.any_value()? } else { named(a)? })
    } else {
        Cmp::equal(named(a)?)
    };
    Ok(Check::Character(who, Trait::Measure(Measure::Size, cmp)))
}

fn has(a: &mut Args) -> Outcome<Check> {
    let vnum = a.any_vnum_value(Kind::Obj)?;
    is(Trait::Has(vnum, if a.at_comparison() { Some(a.comparison()?) } else { None }))
}

fn worn(a: &mut Args) -> Outcome<Check> {
    let mut vnums = Vec::new();
    if !a.eat("any") {
        a.cursor.splits_at_commas = true;
        while vnums.is_empty() || a.at_value() && !a.at_comparison() {
            if vnums.len() == limits::SET_PIECES {
                return Err(a.fault(format!("a list holds at most {} objects", limits::SET_PIECES)));
            }
            vnums.push(a.lone_vnum(Kind::Obj)?);
            while a.eat_byte(b',') {}
        }
        a.cursor.splits_at_commas = false;
    }
    is(Trait::Worn(vnums.into(), a.comparison()?))
}

fn item(a: &mut Args) -> Outcome<Check> {
    let word = a.last.clone();
    let sorts = a.comma_list(sort)?;
    let target = if a.eat("on") || a.eat("of") { a.target(&WHAT)? } else { a.object_or(Target::Item) };
    if target == Target::Item && !a.cx.event.has_item() {
        a.last = word;
        return Err(a.fault(format!("the {} event has no item", a.cx.event.word())));
    }
    Ok(Check::Objects(target, sorts.into()))
}

fn sort(a: &mut Args) -> Outcome<Sort> {
    Ok(if a.eat("any") {
        Sort::Any
    } else if let Some([first, last]) = a.vnum_range(|a| a.number("an object vnum", 0, i32::MAX))? {
        Sort::Between(first, last)
    } else if a.at_value() {
        Sort::Vnum(a.any_vnum_value(Kind::Obj)?)
    } else {
        Sort::Type(a.name(Table::ItemTypes)?)
    })
}

fn name(a: &mut Args) -> Outcome<Check> {
    let word = a.value();
    if word.is_empty() {
        return Err(a.wanted("the name"));
    }
    let mut ahead = a.cursor.clone();
    let is_of_object = match ahead.eat("on") {
        true => ahead.is_at(&WHAT) && !ahead.is_at(&["self"]),
        false => a.cx.choosing == Some(Kind::Obj),
    };
    if is_of_object {
        return Ok(Check::Keyword(a.object_after("on")?, word.into()));
    }
    is(Trait::Name(word.into()))
}

fn race(a: &mut Args) -> Outcome<Check> {
    is(if a.is_at(Family::WORDS) { Trait::Family(a.named("family")?) } else { Trait::Race(a.name(Table::Races)?) })
}

fn sex(a: &mut Args) -> Outcome<Check> {
    const WORDS: &[&str] = &["m", "f", "n", "male", "female", "neutral", "man", "fem", "neuter"];
    let found = a.one_of("sex", WORDS).map_err(|_| a.unknown("sex", Expected::Words(&WORDS[..3])))?;
    is(Trait::Sex(Sex::ALL[found % 3]))
}

fn vnum(a: &mut Args) -> Outcome<Check> {
    is(Trait::Vnum(a.any_vnum_value(Kind::Mob)?))
}

fn busy(a: &mut Args) -> Outcome<Check> {
    let bare = a.done() || a.is_at(&["on"]) || a.is_at(JOINTS);
    is(Trait::Busy(if bare { None } else { Some(a.label(Expected::Activity)?) }))
}

fn place(a: &mut Args) -> Outcome<Check> {
    static PLACES: std::sync::LazyLock<Vec<&str>> =
        std::sync::LazyLock::new(|| [Location::WORDS, WearSlot::WORDS].concat());
    let found = a.one_of("place", &PLACES)?;
    Ok(match found.checked_sub(Location::ALL.len()) {
        None => Check::Where(Location::ALL[found]),
        Some(slot) => Check::WornAt(WearSlot::ALL[slot]),
    })
}

fn argument(a: &mut Args) -> Outcome<Check> {
    Ok(Check::Argument(if a.eat("empty") {
        Argument::Is(Box::default())
    } else if a.eat("names") {
        Argument::Names(a.target(&WHO_OR_WHAT)?)
    } else if a.eat("is") {
        Argument::Is(a.text_in_condition()?)
    } else {
        Argument::Has(a.keywords_in_condition()?)
    }))
}

impl Args<'_, '_, '_> {
    /// Whether a value starts here that has no condition of its own, as in `cost of item > 100` and `1d6 > 4`.
    /// `vnum` and `arg` are both, and are values when a comparison or `of` follows.
    fn at_compared_value(&self) -> bool {
        let mut ahead = self.cursor.clone();
        if ahead.eat("vnum") || ahead.eat("arg") {
            return ahead.is_at(&["of"]) || ahead.is_at(Cmp::OPERATORS) || ahead.is_at(&["+", "-", "/", "mod"]);
        }
        self.at_value() && !rows_of(CONDITIONS).any(|row| row.is(self.peek()))
    }

    fn check(&mut self) -> Outcome<Check> {
        if self.is_at(Family::WORDS) {
            return race(self);
        }
        if self.at_compared_value() {
            return Ok(Check::Value(self.any_value()?, self.comparison()?));
        }
        let parse = self.keyword_in_event(Role::Condition, rows_of(CONDITIONS))?;
        parse.ok_or_else(|| self.unknown("condition", Expected::Keywords(&[Role::Condition])))?(self)
    }

    fn condition(&mut self) -> Outcome<Cond> {
        self.cx.role = Role::Condition;
        let negated = self.eat_byte(b'!');
        let mut check = self.check()?;
        let mut named = self.eat("on").then(|| self.bare_who()).transpose()?;
        if self.cx.choosing == Some(Kind::Mob) && matches!(check, Check::Place(_) | Check::Character(Who::ActorOrMe, _))
        {
            named = named.or(Some(Who::Chosen));
        }
        match (&mut check, named) {
            (&mut Check::Place(surroundings), Some(who)) if who != Who::Me => {
                check = Check::Character(Who::ActorOrMe, Trait::In(surroundings));
            }
            (Check::Value(..), Some(_)) => {
                return Err(self.fault("in a value, say whose with 'of', as in 'cost of item'"));
            }
            _ => {}
        }
        if let Check::Character(whom, _) = &mut check {
            *whom = match named {
                // The legacy engine gave a combat round no actor, so its conditions read self.
                None if *whom == Who::ActorOrMe && matches!(self.cx.event, Event::Fight | Event::HpBelow) => Who::Me,
                None => *whom,
                Some(Who::Actor) => Who::ActorOrMe,
                Some(who) => who,
            };
            self.involve(*whom);
        }
        Ok(Cond { line: self.cx.line, negated, or_next: false, check })
    }

    /// Appends the rest of the line: conditions joined by `and` or by `or`.
    pub fn conditions(&mut self, list: &mut Vec<Cond>) -> Outcome<()> {
        list.extend(self.whole_line(Self::joined_conditions)?);
        Ok(())
    }

    pub fn joined_conditions(&mut self) -> Outcome<Vec<Cond>> {
        let (mut list, mut first_joint) = (Vec::new(), None);
        for _ in 0..MOST {
            let mut cond = self.condition()?;
            // A second condition without its `and` must not be passed over.
            let another = self.is_at(Family::WORDS) || rows_of(CONDITIONS).any(|row| row.is(self.peek()));
            let unjoined = another || self.is_at(&WHO_OR_WHAT);
            let joint = if unjoined { self.cursor.option(JOINTS)? } else { self.option(JOINTS)? };
            cond.or_next = joint == Some("or");
            list.push(cond);
            let Some(joint) = joint else { return Ok(list) };
            if *first_joint.get_or_insert(joint) != joint {
                return Err(self.fault("a line joins its conditions with 'and' or with 'or', not both"));
            }
        }
        Err(self.fault(format!("a line holds at most {MOST} conditions")))
    }
}
