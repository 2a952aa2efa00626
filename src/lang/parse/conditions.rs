//! The conditions of `if`, `when`, `require` and `speed`.

use super::arguments::Args;
use super::cursor::Outcome;
use super::{Entry, Role};
use crate::lang::limits::CONDITIONS as MOST;
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Check>;

/// A condition about a character; [`Args::condition`] fills in whom.
fn is(found: Trait) -> Outcome<Check> {
    Ok(Check::Character(Who::Me, found))
}

#[rustfmt::skip]
pub const CONDITIONS: &[Entry<Parser>] = &[
    ("counter", "<name> <op> <n>", "The counter compares so; unset is 0. Self's, unless `on` names a holder.", |a| {
        let (key, cmp) = (a.label(Expected::Counter)?, a.comparison()?);
        Ok(Check::Counter(Counter { key, on: a.holder()? }, cmp))
    }),
    ("carrying", "<ovnum>", "It is in their inventory, not in a container.", |a| is(Trait::Carrying(a.any_vnum(Kind::Obj)?))),
    ("wearing", "<ovnum>", "It is equipped.", |a| is(Trait::Wearing(a.any_vnum(Kind::Obj)?))),
    ("has", "<ovnum> [<op> <n>]", "It is carried or worn; or that many of it are.", has),
    ("worn", "<ovnum,ovnum,...|any> <op> <n>", "They wear that many of these vnums, or of anything.", worn),
    ("class", "<name>", "They are of that class.", |a| is(Trait::Class(a.name(Table::Classes)?))),
    ("race", "<code>", "They are of that race.", |a| is(Trait::Race(a.name(Table::Races)?))),
    ("sex", "<m|f|n>", "They are of that sex.", sex),
    ("ispc", "", "They are a player.", |_| is(Trait::IsPc)),
    ("staff", "", "They are staff.", |_| is(Trait::Staff)),
    ("vnum", "<mvnum>", "They are that mob.", |a| is(Trait::Vnum(a.any_vnum(Kind::Mob)?))),
    ("level", "<op> <n>", "Their level.", |a| is(Trait::Level(a.comparison()?))),
    ("align", "<op> <n>", "Their alignment.", |a| is(Trait::Align(a.comparison()?))),
    ("hp", "<op> <n>", "Their hit points, as a whole percentage rounded down.", |a| is(Trait::Hp(a.comparison()?))),
    ("hits", "<op> <n>", "Their hit points themselves.", |a| is(Trait::Hits(a.comparison()?))),
    ("mana", "<op> <n>", "Their mana.", |a| is(Trait::Pool(Pool::Mana, a.comparison()?))),
    ("moves", "<op> <n>", "Their movement points.", |a| is(Trait::Pool(Pool::Moves, a.comparison()?))),
    ("coins", "<op> <n>", "The money that they carry, in copper.", |a| is(Trait::Pool(Pool::Coins, a.comparison()?))),
    ("stat", "<name> <op> <n>", "One of str dex agi con pow int wis cha kar luck.", |a| is(Trait::Stat(a.named("stat")?, a.comparison()?))),
    ("skill", "<name> <op> <n>", "How well they know it.", |a| is(Trait::Skill(a.name(Table::Spells)?, a.comparison()?))),
    ("affect", "<spell>", "They are affected by it.", |a| is(Trait::Affect(a.name(Table::Spells)?))),
    ("position", "<name>", "One of prone sitting kneeling standing sleeping resting.", |a| is(Trait::Position(a.named("position")?))),
    ("fighting", "", "They have an opponent.", |_| is(Trait::Fighting)),
    ("groupsize", "<op> <n>", "Their group's members in the room; without a group, 1 plus followers.", |a| is(Trait::GroupSize(a.comparison()?))),
    ("cansee", "", "Self sees them.", |_| is(Trait::CanSee)),
    ("remembers", "", "This instance remembers them.", |_| is(Trait::Remembered)),
    ("busy", "[activity]", "They are at an activity, or at that one.", busy),
    ("chance", "<1-100>", "A roll.", |a| Ok(Check::Chance(a.number("a chance", 1, 100)? as u8))),
    ("room", "<vnum>", "Self, or whoever `on` names, is in that room.", |a| Ok(Check::Room(a.any_vnum(Kind::Room)?))),
    ("zone", "<n>", "Self is in the zone with that number.", |a| Ok(Check::Zone(a.any_number()?))),
    ("hour", "<op> <n>", "The game hour.", |a| Ok(Check::Hour(a.comparison()?))),
    ("light", "", "The room is not dark.", |_| Ok(Check::Light)),
    ("pcs", "[zone] <op> <n>", "Mortal players in the room, or in the zone.", |a| {
        let scope = if a.eat("zone") { Scope::Zone } else { a.eat("room"); Scope::Room };
        Ok(Check::Pcs(scope, a.comparison()?))
    }),
    ("mobs", "<mvnum> [room|zone|world] <op> <n>", "Live mobs of that vnum; by default in the room.", |a| {
        let vnum = a.any_vnum(Kind::Mob)?;
        let scope = if a.peek().first().is_some_and(u8::is_ascii_alphabetic) { a.named("scope")? } else { Scope::Room };
        Ok(Check::Mobs(vnum, scope, a.comparison()?))
    }),
    ("objs", "<ovnum> <op> <n>", "Objects of that vnum lying in the room.", |a| Ok(Check::Objs(a.any_vnum(Kind::Obj)?, a.comparison()?))),
    ("door", "<room> <dir> <open|closed|locked|secret>", "The exit is in that state; a locked or secret one is also closed.", |a| {
        Ok(Check::Door(a.any_vnum(Kind::Room)?, a.dir()?, a.named("door state")?))
    }),
    ("where", "<worn|carried|floor>", "Where this object is.", |a| Ok(Check::Where(a.named("place")?))),
    ("item", "<ovnum|type>", "The event's object has that vnum or type.", |a| {
        a.need_item()?;
        Ok(if a.at_number() { Check::ItemVnum(a.any_vnum(Kind::Obj)?) } else { Check::ItemType(a.name(Table::ItemTypes)?) })
    }),
    ("amount", "<op> <n>", "The copper given, or the damage.", |a| Ok(Check::Amount(a.comparison()?))),
    ("type", "<damage type>", "The damage is of that type.", |a| Ok(Check::Type(a.named("damage type")?))),
    ("dir", "<dir>", "The event's direction.", |a| Ok(Check::Dir(a.dir()?))),
    ("via", "<kind>", "The kind of the move.", |a| Ok(Check::Via(a.named("kind of move")?))),
];

fn has(a: &mut Args) -> Outcome<Check> {
    let vnum = a.any_vnum(Kind::Obj)?;
    let counted = a.peek().first().is_some_and(|first| b"<>=!".contains(first));
    is(if counted { Trait::HasMany(vnum, a.comparison()?) } else { Trait::Has(vnum) })
}

fn worn(a: &mut Args) -> Outcome<Check> {
    let (mut vnums, any) = (Vec::new(), a.eat("any"));
    while !any && (vnums.is_empty() || a.at_number() || a.peek().starts_with(b",")) {
        if a.word().is_empty() {
            return Err(a.wanted("a list of object vnums"));
        }
        let list = a.last.clone();
        let mut start = list.start;
        for piece in a.slice(list).split(|&b| b == b',') {
            if !piece.is_empty() {
                vnums.push(Args { cursor: a.within(start..start + piece.len()), cx: &mut *a.cx }.any_vnum(Kind::Obj)?);
            }
            start += piece.len() + 1;
        }
    }
    vnums.sort_unstable();
    vnums.dedup();
    is(Trait::Worn(Box::new(WornSet { vnums, count: a.comparison()? })))
}

fn sex(a: &mut Args) -> Outcome<Check> {
    const WORDS: &[&str] = &["m", "f", "n", "male", "female", "neutral", "man", "fem", "neuter"];
    let found = a.one_of("sex", WORDS).map_err(|_| a.unknown("sex", Expected::Words(&WORDS[..3])))?;
    is(Trait::Sex(Sex::ALL[found % 3]))
}

fn busy(a: &mut Args) -> Outcome<Check> {
    let bare = a.done() || ["on", "or", "and"].iter().any(|word| word.as_bytes().eq_ignore_ascii_case(a.peek()));
    is(Trait::Busy(if bare { None } else { Some(a.label(Expected::Activity)?) }))
}

impl Args<'_, '_, '_> {
    fn condition(&mut self) -> Outcome<Cond> {
        let negated = self.eat_byte(b'!');
        let parse = self
            .keyword(Role::Condition, CONDITIONS)
            .ok_or_else(|| self.unknown("condition", Expected::Keywords(&[Role::Condition])))?;
        let mut check = parse(self)?;
        // Rounds had no actor once, and their conditions still read self.
        let of_round = matches!(self.cx.event, Event::Fight | Event::HpBelow);
        let named = self.eat("on").then(|| self.who()).transpose()?;
        if named.is_some_and(|who| who != Who::Me) && matches!(check, Check::Room(_) | Check::Zone(_) | Check::Light) {
            check = Check::Character(Who::Me, Trait::Surroundings(Box::new(check)));
        }
        let who = match named {
            None if of_round => Who::Me,
            None | Some(Who::Actor) => Who::ActorOrMe,
            Some(who) => who,
        };
        if let Check::Character(whom, _) = &mut check {
            *whom = who;
        }
        Ok(Cond { line: self.cx.line, negated, or_next: false, check })
    }

    /// Appends the rest of the line: conditions joined by `and` or by `or`.
    pub fn conditions(&mut self, list: &mut Vec<Cond>) -> Outcome<()> {
        let mut first_joint = None;
        for _ in 0..MOST {
            let mut cond = self.condition()?;
            let joint = self.option(&["or", "and"])?;
            cond.or_next = joint == Some("or");
            list.push(cond);
            let Some(joint) = joint else { return Ok(()) };
            if *first_joint.get_or_insert(joint) != joint {
                return Err(self.fault("a line joins its conditions with 'and' or with 'or', not both"));
            }
        }
        Err(self.fault(format!("a line holds at most {MOST} conditions")))
    }
}
