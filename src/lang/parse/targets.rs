//! `<who>`, `<what>` and `<holder>`.

use std::sync::LazyLock;

use super::arguments::Args;
use super::cursor::{Outcome, integer};
use super::rows::{Row, Topics, rows_of};
use crate::lang::*;

type Parser = fn(&mut Args) -> Outcome<Target>;

type Word = Row<Parser>;

fn who(who: Who) -> Outcome<Target> {
    Ok(Target::Who(who))
}

#[rustfmt::skip]
pub const TARGETS: Topics<Parser> = &[
    ("self", &[
        Word::new("self", "", "The mob, object or room itself. On an object, whoever carries or wears it wherever a character is needed.", "self", |_| Ok(Target::Me)),
    ]),
    ("who", &[
        Word::new("actor", "", "Whoever set the trigger off. In an event without one, an object's holder.", "actor|actor|actor", |_| who(Who::Actor)),
        Word::new("holder", "", "Whoever carries or wears this object, or the bag that it is in.", "holder", |a| match a.cx.kind {
            Kind::Obj => who(Who::Holder),
            kind => Err(a.fault(format!("only an object has a holder, and self is a {}", kind.word()))),
        }),
        Word::new("victim", "", "The one killed, struck, cast at or given to.", "victim", |_| who(Who::Victim)).needs(Need::Victim),
        Word::new("killer", "", "Who struck the last blow, even if that was the actor's pet.", "killer", |_| who(Who::Killer)).needs(Need::Killer),
        Word::new("attacker", "", "Who strikes the blow or casts the spell.", "attacker", |_| who(Who::Attacker)).needs(Need::Attacker),
        Word::new("opponent", "[of <who>]", "Whom self, or its holder, is fighting.", "opponent|opponent@whose", |a| related(a, Who::Opponent, Relation::Opponent)),
        Word::new("ally", "", "The mob here with the lowest share of its hit points, self included; never an enemy or a player's pet.", "ally", |_| who(Who::Ally)),
        Word::new("random", "[of <who>]", "One mortal player here, or one of those: `random of enemies`. It is the same one all through the firing, so a trigger keeps to one form.", "random|random|random of everyone", random),
        Word::new("weakest", "[of <who>]", "Of `enemies`, or of those, the one with the fewest hit points; never staff.", "weakest|weakest of everyone|weakest of group", |a| {
            who(Who::Weakest(crowd(a)?.or(Whose::new(Who::Enemies)).expect("`enemies` is one word")))
        }),
        Word::new("named", "", "The character here whom the typed argument names.", "named", |_| who(Who::Named)).needs(Need::Argument),
        Word::new("master", "[of <who>]", "The actor's master, if the actor is a pet.", "master@whose", |a| related(a, Who::Master, Relation::Master)),
        Word::new("mount", "[of <who>]", "What the actor rides.", "mount@whose", |a| related(a, Who::Mount, Relation::Mount)),
        Word::new("leader", "[of <who>]", "Whom self, or its holder, follows.", "leader@whose", |a| related(a, Who::Leader, Relation::Leader)),
        Word::new("newmob", "", "The mob that `mload` last made in this firing, until a `wait`.", "newmob", |a| just_loaded(a, Kind::Mob, Target::Who(Who::NewMob))),
        Word::new("chosen", "", "The character that [`choose`](#choosing) last chose in this firing.", "chosen", |a| Ok(a.chosen(Kind::Mob, Target::Who(Who::Chosen)))),
    ]),
    ("several", &[
        Word::new("enemies", "[of <who>]", "Everybody here who is fighting self, or its holder.", "enemies@whose", |a| related(a, Who::Enemies, Relation::Enemies)),
        Word::new("players", "", "Every mortal player here.", "players", |_| who(Who::Players)),
        Word::new("everyone", "", "Every character here but self, its holder and staff; mobs and pets included.", "everyone", |_| who(Who::Everyone)),
        Word::new("group", "[of <who>]", "The actor's group here, or the actor alone.", "group@whose", |a| related(a, Who::Group, Relation::Group)),
        Word::new("pets", "[of <who>]", "The actor's pets here.", "pets@whose", |a| related(a, Who::Pets, Relation::Pets)),
        Word::new("followers", "[of <who>]", "Those here who follow self, or its holder.", "followers@whose", |a| related(a, Who::Followers, Relation::Followers)),
        Word::new("nearby", "[<1-5>]", "Everybody but staff in the rooms up to that many open exits away, in straight lines; by default one. Not those here.", "nearby|nearby 3", |a| {
            // A text may start with a number too, so this takes only a digit that stands alone.
            let is_distance = matches!(a.peek(), [digit] if digit.is_ascii_digit());
            who(Who::Nearby(if is_distance { a.number("a number of rooms", 1, limits::NEARBY)? as u8 } else { 1 }))
        }),
        Word::new("mob", "<mvnum>", "Every such mob here.", "mob @mob|mob 1d5+109", |a| who(Who::Mob(a.lone_vnum(Kind::Mob)?))),
        Word::new("summons", "", "The living mobs that this instance loaded, wherever they are.", "summons", |a| {
            a.cx.names_summons = true;
            who(Who::Summons)
        }),
    ]),
    ("what", &[
        Word::new("item", "", "The event's object.", "item", |_| Ok(Target::Item)).needs(Need::Item),
        Word::new("obj", "<ovnum>", "Every such object lying here.", "obj @obj", |a| Ok(Target::Obj(a.lone_vnum(Kind::Obj)?))),
        Word::new("floor", "[<type>]", "All that lies here and can be taken; or all of that type, such as `corpse`.", "floor|floor @itemtype", floor),
        Word::new("slot", "<slot> [on <who>]", "What the actor, or they, wear in that [slot](#names). In a value, write `of <who>`.", "slot @slot|slot @slot of @who", slot),
        Word::new("inventory", "[<ovnum>|<type>] [of <who>]", "What the actor, or they, carry outside any container; or all of it of that vnum or type.", "inventory|inventory @obj@whose|inventory @itemtype@whose|inventory@whose", |a| {
            let (which, owner) = (which(a)?, whose(a)?);
            Ok(Target::Inventory(which, owner.or_else(|| Whose::new(a.involve(Who::Actor))).expect("`actor` is one word")))
        }),
        Word::new("contents", "[<ovnum>|<type>] [of item]", "Likewise what is in this object, or in the event's. Never what is in a player's corpse.", "contents|contents @obj|contents of item", contents),
        Word::new("newobj", "", "The object that `oload` or `give` last made in this firing, until a `wait`.", "newobj", |a| just_loaded(a, Kind::Obj, Target::NewObj)),
        Word::new("chosenobj", "", "The object that [`choose`](#choosing) last chose in this firing.", "chosenobj", |a| Ok(a.chosen(Kind::Obj, Target::ChosenObj))),
    ]),
    ("place", &[
        Word::new("room", "", "For a counter, the room where self is. For a signal, it and everything in it.", "room", |_| Ok(Target::Room)),
        Word::new("zone", "", "For a counter, this zone. For a signal, its rooms and everything in them.", "zone", |_| Ok(Target::Zone)),
    ]),
];

/// The targets that a place in a line accepts.
pub type Accepted = LazyLock<Vec<&'static str>>;

fn names_under(topics: &[&str]) -> Vec<&'static str> {
    let tables = TARGETS.iter().filter(|(topic, _)| *topic == "self" || topics.contains(topic));
    tables.flat_map(|(_, rows)| rows.iter().map(|row| row.name)).collect()
}

pub static WHO: Accepted = LazyLock::new(|| names_under(&["who", "several"]));
pub static WHAT: Accepted = LazyLock::new(|| names_under(&["what"]));
pub static WHO_OR_WHAT: Accepted = LazyLock::new(|| names_under(&["who", "several", "what"]));
pub static ANYTHING: Accepted = LazyLock::new(|| names_under(&["who", "several", "what", "place"]));

/// `of <who>`, if that comes next. A text may follow a target, and may start with "of" too.
fn whose(a: &mut Args) -> Outcome<Option<Whose>> {
    let mut ahead = a.cursor.clone();
    if !(ahead.eat("of") && ahead.is_at(&WHO)) {
        return Ok(None);
    }
    a.word();
    // The word is read alone, so that a chain of them cannot nest without end.
    let in_chain = !ahead.word().is_empty() && ahead.eat("of") && ahead.is_at(&WHO);
    let whose = if in_chain {
        a.word();
        None
    } else {
        Whose::new(a.who()?)
    };
    whose.map(Some).ok_or_else(|| {
        a.fault("after this 'of' comes a target of one word; to reach any other, use 'signal <name> for <who>'")
    })
}

fn related(a: &mut Args, alone: Who, relation: Relation) -> Outcome<Target> {
    match whose(a)? {
        None => who(alone),
        Some(whose) if whose.who().is_plural() => {
            Err(a.fault(format!("{} can be several characters, and this needs one", a.quoted())))
        }
        Some(whose) => who(Who::Of(relation, whose)),
    }
}

/// `of <who>`, for several to choose among.
fn crowd(a: &mut Args) -> Outcome<Option<Whose>> {
    match whose(a)? {
        Some(one) if !one.who().is_plural() => {
            Err(a.fault(format!("{} is one character, so there is nothing to pick from", a.quoted())))
        }
        several => Ok(several),
    }
}

fn random(a: &mut Args) -> Outcome<Target> {
    let form = crowd(a)?.filter(|crowd| crowd.who() != Who::Players).map_or(Who::Random, Who::OneOf);
    if a.cx.picked.is_some_and(|earlier| earlier != form) {
        return Err(a.fault("a firing picks once, and an earlier 'random' of this trigger picks among others"));
    }
    if !a.cx.trial {
        a.cx.picked = Some(form);
    }
    who(form)
}

fn just_loaded(a: &mut Args, kind: Kind, target: Target) -> Outcome<Target> {
    if !a.cx.loaded[kind as usize] {
        let actions = if kind == Kind::Mob { "'mload'" } else { "'oload' or 'give'" };
        a.warn(*a.fault(format!("this names nothing: it needs an earlier {actions}, with no 'wait' between")));
    }
    Ok(target)
}

/// An item type, unless the next word belongs to the rest of the line.
fn item_type(a: &mut Args) -> Outcome<Option<i32>> {
    static MAY_FOLLOW: Accepted = LazyLock::new(|| {
        let actions = keywords().filter(|keyword| keyword.role == Role::Action);
        let brackets = actions.flat_map(|action| action.arguments.split('[').skip(1));
        let options = brackets.filter_map(|inside| inside.split([' ', ']']).next()).flat_map(|first| first.split('|'));
        let others = ["home", "here", "back", "outside", "of", "or", "and", "atmost", "atleast", "mod", "if"];
        // `worn` is an option of `oload`, and an item type as well.
        options.filter(|&option| option != "worn").chain(others).collect()
    });
    let typed = a.peek().first().is_some_and(u8::is_ascii_alphabetic) && !a.is_at(&MAY_FOLLOW) && !a.at_value();
    typed.then(|| a.name(Table::ItemTypes)).transpose()
}

fn floor(a: &mut Args) -> Outcome<Target> {
    item_type(a).map(Target::Floor)
}

fn which(a: &mut Args) -> Outcome<Which> {
    if integer(a.peek()).is_some() {
        return a.any_vnum(Kind::Obj).map(Which::Vnum);
    }
    Ok(item_type(a)?.map_or(Which::All, Which::Type))
}

fn contents(a: &mut Args) -> Outcome<Target> {
    let which = which(a)?;
    let mut ahead = a.cursor.clone();
    if ahead.eat("of") && !ahead.is_at(&["self", "item"]) {
        a.cursor = ahead;
        a.word();
        return Err(a.fault("this reads self or the event's item; to reach any other, use 'signal <name> for <what>'"));
    }
    match a.object_after("of")? {
        Target::ChosenObj => {
            Err(a.fault("this cannot read the object that is being chosen; add 'of self' or 'of item'"))
        }
        container => Ok(Target::Contents { which, of_item: container == Target::Item }),
    }
}

fn slot(a: &mut Args) -> Outcome<Target> {
    let slot = a.named("slot")?;
    // After a value, `on` names the target of the action.
    let named = a.eat("of") || a.cx.values_open == 0 && a.eat("on");
    Ok(Target::Slot(slot, if named { a.who()? } else { a.involve(Who::Actor) }))
}

impl Args<'_, '_, '_> {
    /// For one who is only named, and need not be there.
    pub fn bare_target(&mut self, accepted: &'static Accepted) -> Outcome<Target> {
        let word = self.peek();
        let rows = rows_of(TARGETS).filter(|row| row.is(word) && accepted.contains(&row.name));
        let parse = self.keyword_in_event(Role::Target, rows)?;
        parse.ok_or_else(|| self.unknown("target", Expected::Words(accepted)))?(self)
    }

    pub fn target(&mut self, accepted: &'static Accepted) -> Outcome<Target> {
        let target = self.bare_target(accepted)?;
        target.character().map(|who| self.involve(who));
        Ok(target)
    }

    /// The word just read means what a `choose` chose, so it is warned of if none has.
    pub fn chosen<T>(&mut self, kind: Kind, meaning: T) -> T {
        if !self.cx.chose[kind as usize] && self.cx.choosing != Some(kind) {
            let noun = ["a character", "an object", "a room"][kind as usize];
            self.warn(*self.fault(format!("this names nothing: it needs an earlier 'choose' of {noun}")));
        }
        meaning
    }

    /// What a condition about an object reads if it names none: the candidate of a `choose`, or else `usual`.
    pub fn object_or(&self, usual: Target) -> Target {
        if self.cx.choosing == Some(Kind::Obj) { Target::ChosenObj } else { usual }
    }

    /// Notes that the line is about them.
    pub fn involve(&mut self, who: Who) -> Who {
        self.note(Use::Character(self.cx.role, who));
        who
    }

    pub fn bare_who(&mut self) -> Outcome<Who> {
        self.eat("on");
        Ok(self.bare_target(&WHO)?.character().unwrap_or(Who::Me))
    }

    /// A `<who>`, with or without `on` before it.
    pub fn who(&mut self) -> Outcome<Who> {
        self.bare_who().map(|who| self.involve(who))
    }

    /// A `<who>` that the line may leave out. `options` are the words that may come instead.
    pub fn optional_who(&mut self, options: &'static [&'static str]) -> Outcome<Option<Who>> {
        self.refuse_unit()?;
        // The legacy engine passed over `to actor` and `at actor`.
        let mut ahead = self.cursor.clone();
        if (ahead.eat("to") || ahead.eat("at")) && ahead.is_at(&WHO) {
            self.word();
            self.warn(*self.fault(format!("{} is read as 'on'", self.quoted())));
        }
        if self.done()
            || self.is_at(options)
            || !self.is_at(&["on"]) && !self.resembles(self.peek(), &WHO) && self.passes_over(options)
        {
            return Ok(None);
        }
        self.who().map(Some)
    }

    /// A `<who>` at the end of the line, if there is one.
    pub fn who_or(&mut self, default: Who) -> Outcome<Who> {
        Ok(self.optional_who(&[])?.unwrap_or_else(|| self.involve(default)))
    }

    /// One `<who>`, or several with commas between.
    pub fn who_list(&mut self) -> Outcome<Box<[Who]>> {
        self.comma_list(Self::who).map(Vec::into_boxed_slice)
    }

    /// The `<what>` after that word, or else self, which must then be an object.
    pub fn object_after(&mut self, word: &str) -> Outcome<Target> {
        let target = if self.eat(word) { self.target(&WHAT)? } else { self.object_or(Target::Me) };
        if target == Target::Me && self.cx.kind != Kind::Obj {
            let kind = self.cx.kind.word();
            return Err(self.fault(format!("this reads an object, and self is a {kind}; add '{word} <what>'")));
        }
        Ok(target)
    }

    /// `on <holder>`, if the line has it.
    pub fn holder(&mut self) -> Outcome<Option<Target>> {
        (self.eat("on") || self.eat("of")).then(|| self.target(&ANYTHING)).transpose()
    }

    /// A counter that is read: self's, unless a holder is named.
    pub fn counter_of(&mut self, key: Key, holder: Option<Target>) -> Counter {
        let counter = Counter { key, on: holder.unwrap_or(Target::Me) };
        self.note(Use::Reads(counter));
        counter
    }
}
